use clt_outcome::Status::{Crash, Pass};

use crate::support::{Driver, Project, library};

const SPEC: &str = "check: opencl >= 1.0";

#[test]
fn with_no_driver_it_says_what_to_install() {
    let project = Project::on(&[]).file("a.yaml", SPEC);
    project.clt("devices").exits(4).says("pocl-opencl-icd").says("has none");
    project.run("a.yaml").exits(4).says("pocl-opencl-icd");
    project.clt("check a.yaml").exits(0);
}

#[test]
fn an_entry_whose_library_is_missing_is_named() {
    let ran = Project::new().icd("gone", "/nowhere/libgone.so").clt("devices").exits(0);
    ran.says("gone.icd names the library `/nowhere/libgone.so`").says("no such file").says_times("warning", 1..=1);
}

#[test]
fn a_driver_that_crashes_while_loading_hides_no_other() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\n\
                  __attribute__((constructor)) void load(void) { fputs(\"no firmware\\n\", stderr); abort(); }";
    let project = Project::new().icd("a-bad", library("crashing", source)).file("a.yaml", SPEC);
    project.clt("devices").exits(0).says("crashed with SIGABRT while loading").says("no firmware");
    project.run("a.yaml").exits(0).gives(&[Pass]).says("a-bad.icd");
    let ran = project.run("a.yaml --device all").exits(1);
    assert_eq!(ran.result("/a").outcome.status, Pass);
    assert_eq!(ran.result("crashing.so").outcome.status, Crash);
}

#[test]
fn a_driver_that_hangs_while_loading_is_given_up() {
    let source = "#include <unistd.h>\n__attribute__((constructor)) void load(void) { for (;;) pause(); }";
    let project = Project::on(&[]).icd("bad", library("hanging", source));
    project.clt("devices --load-timeout 300ms").exits(4).says("hanging.so timed out after 300ms while loading");
}

#[test]
fn several_devices_make_one_run() {
    let project = Project::on(&[Driver::pocl()]).env("POCL_DEVICES", "basic basic").file("a.yaml", SPEC);
    project.run("a.yaml").gives(&[Pass]);
    let ran = project.run("a.yaml --device all").exits(0).gives(&[Pass, Pass]);
    assert_ne!(ran.results[0].device, ran.results[1].device);
    project.clt("run a.yaml --device abacus").exits(4).says("no device matches `abacus`").says("1: ");
}
