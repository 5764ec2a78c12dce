//! piglit's program tests, run as they are and after `clt convert`.

use std::fs;
use std::path::PathBuf;

use clt_outcome::Status::{self, Error, Fail, Pass, Skip};

use crate::support::{Driver, Project, Ran, repository};

const KERNEL: &str = "kernel void k(global int *y) { *y = 1; }\n";
const TEST: &str = "[test]\nkernel_name: k\narg_out: 0 buffer int[1] 1\n";

fn marked(config: &str, source: &str) -> String {
    format!("/*!\n[config]\n{config}\n!*/\n{source}")
}

fn verdicts(ran: &Ran) -> Vec<(&str, Status)> {
    ran.results.iter().map(|result| (&*result.id, result.outcome.status)).collect()
}

/// Runs the folder `p`, and holds the converted specs to the same ids and results.
fn run_both_ways(project: &Project) -> Ran {
    let original = project.run("p");
    project.clt("convert p --out yaml --force").exits(0);
    assert_eq!(verdicts(&project.run("yaml")), verdicts(&original));
    original
}

fn gets_the_results_in_its_names(name: &str) {
    let text = fs::read_to_string(repository().join("crates/clt-cli/tests/piglit").join(name)).unwrap();
    let ran = run_both_ways(&Project::new().file(&format!("p/{name}"), &text));
    assert_eq!(ran.results.len(), text.matches("[test]").count());
    let wrong = ran.results.iter().filter(|result| !result.id.contains(&format!("::{} ", result.outcome.status)));
    let wrong: Vec<_> = wrong.map(|result| format!("{}: {}", result.id, result.outcome.message)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn data() {
    gets_the_results_in_its_names("data.cl");
}

#[test]
fn launches() {
    gets_the_results_in_its_names("launch.program_test");
}

#[test]
fn requirements_and_builds() {
    let needs = |version| format!("#if __OPENCL_C_VERSION__ != {version}\n#error\n#endif\n{KERNEL}");
    let files = [
        ("clc_version_min: 12", &*needs(120), Pass),
        ("clc_version_max: 11", &needs(110), Pass),
        ("clc_version_max: 20", &needs(120), Pass),
        ("build_options: -cl-std=CL1.1", &needs(110), Pass),
        ("clc_version_min: 20", KERNEL, Skip),
        ("platform_regex: [[:alpha:]]+\ndevice_regex: .[\\d]*", KERNEL, Pass),
        ("platform_regex: ^$", KERNEL, Skip),
        ("device_regex: ^$", KERNEL, Skip),
        ("require_platform_extensions: cl_khr_icd\nneed_image_support: 1", KERNEL, Pass),
        ("require_device_extensions: cl_khr_byte_addressable_store cl_acme_absent", KERNEL, Skip),
        ("expect_build_fail: true", "wrong", Pass),
        ("expect_build_fail: true", KERNEL, Fail),
        ("expect_build_fail: false", "wrong", Fail),
    ];
    let project = Project::new();
    for (number, (config, source, _)) in files.iter().enumerate() {
        project.write(&format!("p/{number:02}.cl"), marked(config, source));
    }
    run_both_ways(&project).gives(&files.map(|(.., status)| status)).says("p/12.cl:5:1");
}

#[test]
fn a_feature_is_required_from_opencl_3_on() {
    let project = Project::on(&[Driver::pocl()])
        .file("p/a.cl", marked("require_device_features: images", KERNEL))
        .file("p/b.cl", marked("require_device_features: images pipes", KERNEL));
    project.run("p").gives(&[Pass, Skip]);
}

#[test]
fn a_folder_gives_only_marked_sources_unless_all_are_asked_for() {
    let project = Project::new()
        .file("p/marked.cl", marked("", KERNEL))
        .file("p/marked.program_test", "[config]\nprogram_source_file: plain.cl\n")
        .file("p/plain.cl", format!("/*! Documented. */\n{KERNEL}"));
    assert_eq!(project.clt("list p").exits(0).stdout, "p/marked.cl\np/marked\n");
    assert_eq!(project.clt("list p --piglit").exits(0).stdout, "p/marked.cl\np/marked\np/plain\n");
    project.run("p/plain.cl").gives(&[Pass]);
    project.write("p/unclosed.cl", marked(TEST, KERNEL).replace("!*/", "*/"));
    project.clt("check p").exits(2).says("p/unclosed.cl:2:1");
}

#[test]
fn headers_are_found_from_the_callers_folder_and_sources_from_the_tests() {
    let project = Project::new()
        .file("p/a.program_test", format!("[config]\nprogram_source_file: a.inc\nbuild_options: -I headers\n{TEST}"))
        .file("p/a.inc", "#include \"a.h\"\n")
        .file("headers/a.h", KERNEL);
    run_both_ways(&project).gives(&[Pass]);
    project.clt("convert p").exits(0).says("are now absolute");
}

#[test]
fn a_binary_can_be_the_program() {
    let saving = format!(
        "source: '{KERNEL}'\nexpect: {{y: 'file(\"p/k.bin\")'}}\nhost: {{y: 'uchar[len(program.binaries[0])] = program.binaries[0]'}}\n"
    );
    let project = Project::new()
        .file("save.yaml", saving)
        .file("p/a.program_test", format!("[config]\nprogram_binary_file: k.bin\n{TEST}"))
        .file("p/b.program_test", format!("[config]\n{TEST}[program binary]\nno binary\n"));
    project.run("save.yaml --bless").exits(0);
    run_both_ways(&project).gives(&[Pass, Fail]);
    project.write("p/k.bin", "");
    project.run("p").gives(&[Error, Fail]);
}

#[test]
fn a_file_is_built_once_whatever_its_language_and_never_for_another_file() {
    let file = format!("[config]\nbuild_options: -cl-std=CL3.0\nprogram_source_file: k.inc\n{}", TEST.repeat(3));
    let project = Project::on(&[Driver::pocl()]).file("p/k.inc", KERNEL).file("p/a.program_test", &file);
    project.run("p --trace -j 2").gives(&[Pass; 3]).says_times("clBuildProgram(", 1..=1);
    project.write("p/b.program_test", file);
    project.run("p --trace").gives(&[Pass; 6]).says_times("clBuildProgram(", 2..=2);
}

#[test]
fn a_wrong_test_spoils_only_itself_and_is_not_converted() {
    let project = Project::new().file("p/a.cl", marked(&format!("{TEST}{}", TEST.replace("[1]", "[2]")), KERNEL));
    project.run("p").exits(2).gives(&[Pass, Error]).says("p/a.cl:8:26");
    project.clt("convert p --out yaml").exits(2).says("p/a.cl:8:26");
    assert!(!project.path("yaml").exists());
}

#[test]
fn converting_replaces_nothing_unasked() {
    let project = Project::new().file("p/a.cl", marked("", KERNEL)).file("p/b.cl", marked("", KERNEL));
    project.clt("convert p").exits(2).says("--out");
    project.write("yaml/p/b.yaml", "mine");
    project.clt("convert p --out yaml").exits(2).says("--force");
    assert_eq!(project.read("yaml/p/b.yaml"), "mine");
    assert!(!project.path("yaml/p/a.yaml").exists());
}

/// Debian's package.
fn installed() -> PathBuf {
    let mut roots = fs::read_dir("/usr/lib").unwrap().flatten().map(|entry| entry.path().join("piglit"));
    roots.find(|root| root.join("tests/cl").is_dir()).expect("this test needs piglit; `make test` installs it")
}

#[test]
fn the_installed_tests_are_valid_and_run() {
    let root = installed();
    let project = Project::new();
    for folder in ["tests", "generated_tests"] {
        std::os::unix::fs::symlink(root.join(folder), project.path(folder)).unwrap();
    }
    project.clt("check tests/cl/program generated_tests/cl").exits(0).says(": 0 invalid");
    let some = ["build/macro-definitions.cl", "execute/local-memory.cl", "execute/scalar-load-int.program_test"];
    let ran = project.run(&some.map(|file| format!("tests/cl/program/{file}")).join(" ")).exits(0);
    assert!(ran.results.len() > some.len() && ran.results.iter().all(|result| result.outcome.status == Pass));
    project.clt("convert tests/cl/program/execute/builtin generated_tests/cl/vstore --out yaml").exits(0);
    project.clt("check yaml").exits(0);
}
