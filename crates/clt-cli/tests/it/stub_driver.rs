//! What the specification allows or forbids, but no installed driver does.

use clt_outcome::Status::{Fail, Pass, Skip};

use crate::support::{Project, library};

const STUB: &str = include_str!("stub_driver.c");
const ICD_2_TAG: &str = "0x4F50454E434C3331";

fn stub(name: &str, devices: usize, first_slot: &str) -> Project {
    let source = format!("#define DEVICES {devices}\n#define FIRST_SLOT {first_slot}\n{STUB}");
    Project::on(&[]).icd("stub", library(name, &source))
}

#[test]
fn a_platform_with_no_device_is_explained() {
    stub("stub-empty", 0, "0").clt("devices").exits(4).says("the platform Stub has no device").says("hardware");
}

#[test]
fn a_library_that_is_no_driver_is_named() {
    let project = Project::on(&[]).icd("other", library("no-driver", "int other;"));
    project.clt("devices").exits(4).says("other.icd names the library").says("does not load or has no platform");
}

#[test]
fn a_driver_that_loads_only_alone_is_named() {
    // Whichever the loader takes first shuts the other out.
    let rival = |name: &str| {
        let source = format!(
            r#"#include <stdlib.h>
#define DEVICES 1
#define FIRST_SLOT 0
#define NAME "{name}"
#define REFUSES_TO_LOAD (setenv("FIRST_STUB", NAME, 0), strcmp(getenv("FIRST_STUB"), NAME))
{STUB}"#
        );
        library(name, &source)
    };
    let project = Project::on(&[]).icd("a", rival("rival-a")).icd("b", rival("rival-b")).file("a.yaml", "check: true");
    for command in ["devices", "run a.yaml --device all"] {
        let warnings = project.clt(command).stderr;
        assert_eq!(warnings.matches("loads alone but not beside the other drivers").count(), 1, "{warnings}");
    }
}

#[test]
fn a_driver_that_is_named_twice_is_no_conflict() {
    let driver = library("stub-twice", &format!("#define DEVICES 1\n#define FIRST_SLOT 0\n{STUB}"));
    assert_eq!(Project::on(&[]).icd("a", &driver).icd("b", &driver).clt("devices").exits(0).stderr, "");
}

#[test]
fn an_empty_slot_is_a_fault_unless_the_loader_dispatches() {
    let run = |project: Project| project.file("a.yaml", "call: clUnloadPlatformCompiler()").run("a.yaml --direct");
    run(stub("stub-icd-1", 1, "0")).gives(&[Fail]).says("dispatch table has no");
    run(stub("stub-icd-2", 1, ICD_2_TAG)).gives(&[Skip]).says("only through the loader");
}

#[test]
fn rare_answers_are_read_as_the_specification_has_them() {
    let spec = r#"
cases:
  - name: a list of texts
    check: device.spirv_extensions == ["SPV_first", "SPV_second"]
  - name: b the room gives the dimensions
    call: shape = clGetKernelSubGroupInfo(NULL, device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, input_value = size_t(1))
    check: shape == [8, 1, 1]
  - name: c a time that was never written
    call: time = clGetHostTimer()
    check: time > 0
"#;
    let ran = stub("stub-answers", 1, "0").file("a.yaml", spec).run("a.yaml --direct");
    ran.gives(&[Pass, Pass, Fail]).says("gave no `host_timestamp`");
}
