//! Each founding test passes on a driver that is right, and fails under each fault that the layer plants in it.

use std::collections::BTreeSet;
use std::process::Command;

use clt_outcome::Status;

use crate::support::{Driver, Project, Ran, argument, fault_layer, repository};

/// Where a case runs and passes.
#[derive(Clone, Copy)]
enum Host {
    Fastest,
    Pocl,
    PoclWithTwoDevices,
    /// Left out unless installed, or named by `CLT_TEST_INTEL`.
    Intel,
}

/// A case of a founding test, and the faults that it must notice.
struct Claim(Host, &'static str, &'static [&'static str]);

use Host::{Fastest, Intel, Pocl, PoclWithTwoDevices};

const BINARY_PROGRAMS: &[Claim] = &[
    Claim(
        PoclWithTwoDevices,
        "::run on every device",
        &[
            "binary-missing",
            "binary-refused",
            "binary-status-unwritten",
            "binary-build-fails",
            "binary-kernel-not-run",
            "binary-second-device-idle",
        ],
    ),
    Claim(Pocl, "::cannot be compiled", &["binary-compile-accepted"]),
];

const SELF_CHECKING_KERNELS: &[Claim] = &[
    Claim(Fastest, "FILE=sizeof*", &["sizeof-wrong", "include-path-ignored", "output-lost", "stray-output"]),
    Claim(Fastest, "FILE=as_type*", &["as-type-wrong", "no-kernels-found", "last-kernel-missed", "kernel-not-run"]),
    Claim(Pocl, "FILE=convert_type*", &["convert-type-wrong"]),
    Claim(Fastest, "FILE=bitselect*", &["bitselect-wrong", "finish-fails", "unload-fails"]),
    Claim(Fastest, "FILE=fabs*", &["fabs-wrong", "kernel-release-fails", "program-release-fails"]),
    Claim(Fastest, "FILE=hadd*", &["hadd-wrong"]),
    Claim(Fastest, "FILE=rotate*", &["rotate-wrong"]),
    Claim(Intel, "FILE=blocks*", &["block-result-wrong"]),
];

const WORK_GROUP_INFO: &[Claim] = &[
    Claim(Fastest, "=CL_KERNEL_WORK_GROUP_SIZE*", &["work-group-size-width"]),
    Claim(Fastest, "=CL_KERNEL_COMPILE_WORK_GROUP_SIZE*", &["work-group-required-width"]),
    Claim(Fastest, "=CL_KERNEL_LOCAL_MEM_SIZE*", &["work-group-local-width"]),
    Claim(Fastest, "=CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE*", &["work-group-multiple-width"]),
    Claim(Fastest, "=CL_KERNEL_PRIVATE_MEM_SIZE*", &["work-group-private-width"]),
    Claim(Fastest, "::too little room", &["work-group-short-room-accepted"]),
    Claim(Fastest, "::the largest group", &["work-group-size-zero", "work-group-size-huge"]),
    Claim(Fastest, "::the preferred multiple", &["work-group-multiple-zero"]),
    Claim(Fastest, "::the required size", &["work-group-required-reversed"]),
    Claim(Fastest, "::no required size", &["work-group-required-ones"]),
    Claim(Fastest, "::local memory", &["work-group-local-zero"]),
    Claim(Fastest, "::the global size*", &["work-group-global-size-accepted"]),
    Claim(Fastest, "::a wrong query name", &["work-group-wrong-name-accepted"]),
    Claim(Fastest, "::a NULL kernel", &["work-group-null-kernel"]),
    Claim(Pocl, "::a NULL device where there is one", &["work-group-null-device-refused"]),
    Claim(PoclWithTwoDevices, "::a NULL device where there are two", &["work-group-null-device-accepted"]),
];

const CONSTRUCTORS: &[Claim] = &[
    Claim(Intel, "::one runs*=source]", &["constructors-not-run"]),
    Claim(Intel, "::several*=source]", &["constructors-first-only", "constructors-templates-not-run"]),
    Claim(Intel, "::they run only once*=source]", &["program-state-reset"]),
];

const PROGRAM_VARIABLES: &[Claim] = &[Claim(Intel, "", &["program-state-reset"])];

const ASYNCHRONOUS_BUILD: &[Claim] = &[
    Claim(
        Fastest,
        "::a build",
        &[
            "async-stays-in-progress",
            "async-ends-in-error",
            "build-callback-dropped",
            "build-callback-twice",
            "build-callback-program",
            "build-callback-data",
        ],
    ),
    Claim(Fastest, "::a failing build", &["async-failure-hidden", "build-callback-dropped-on-failure"]),
    Claim(
        Fastest,
        "::a compile",
        &["compile-callback-dropped", "compile-callback-twice", "compile-callback-program", "compile-callback-data"],
    ),
    Claim(Pocl, "::a failing compile", &["compile-callback-dropped-on-failure"]),
    Claim(
        Fastest,
        "::a link",
        &["link-callback-dropped", "link-callback-twice", "link-callback-program", "link-callback-data"],
    ),
    Claim(Pocl, "::a failing link", &["link-callback-dropped-on-failure"]),
];

impl Host {
    fn project(self) -> Option<Project> {
        Some(match self {
            Fastest => Project::new(),
            Pocl => Project::on(&[Driver::pocl()]),
            PoclWithTwoDevices => Project::on(&[Driver::pocl()]).env("POCL_DEVICES", "pthread basic"),
            Intel => Project::on(&[Driver::intel()?]),
        })
    }
}

fn run(project: &Project, file: &str, case: &str, timeout: &str) -> Ran {
    let path = argument(&format!("specs/founding/{file}"));
    project.run(&format!("{path} --filter '*{case}' --no-known -j 1 --timeout {timeout}"))
}

fn verify(file: &str, claims: &[Claim]) {
    for Claim(host, case, faults) in claims {
        let Some(mut project) = host.project() else { continue };
        run(&project, file, case, "60s").gives(&[Status::Pass]);
        for fault in *faults {
            project = project.fault(&format!("founding.{fault}"));
            // What never comes is waited for until the time-out, so that starts short, and grows on a busy machine.
            let mut runs = ["1s", "5s", "60s"].into_iter().map(|time| run(&project, file, case, time));
            let ran = runs.find(|ran| ran.result("").outcome.status != Status::Timeout).expect(fault);
            assert_eq!(ran.result("").outcome.status, Status::Fail, "{fault}:\n{}", ran.stdout);
        }
    }
}

#[test]
fn binary_programs() {
    verify("binary-programs.yaml", BINARY_PROGRAMS);
}

#[test]
fn self_checking_kernels() {
    verify("self-checking-kernels.yaml", SELF_CHECKING_KERNELS);
}

#[test]
fn a_file_without_a_kernel_fails() {
    let spec = std::fs::read(repository().join("specs/founding/self-checking-kernels.yaml")).unwrap();
    let project = Project::new().file("checks.yaml", spec).file("self-check/hadd.cl", "int helper() { return 1; }");
    project.run("checks.yaml --filter *hadd*").gives(&[Status::Fail]).says("len(kernels)");
}

#[test]
fn work_group_info() {
    verify("work-group-info.yaml", WORK_GROUP_INFO);
}

#[test]
fn constructors() {
    verify("constructors.yaml", CONSTRUCTORS);
    verify("program-variables.yaml", PROGRAM_VARIABLES);
}

#[test]
fn constructors_are_skipped_where_there_are_no_program_variables() {
    let project = Project::on(&[Driver::pocl()]);
    let ran = run(&project, "constructors.yaml", "", "60s").gives(&[Status::Skip; 8]);
    assert!(ran.result("").outcome.message.contains("program_scope_global_variables"));
}

#[test]
fn asynchronous_build() {
    verify("asynchronous-build.yaml", ASYNCHRONOUS_BUILD);
}

#[test]
fn every_founding_fault_is_planted() {
    let mut list = Command::new("make");
    list.arg("-sC").arg(repository().join("tests/layer")).arg("list");
    let list = list.arg(format!("OUT={}", fault_layer().parent().unwrap().display())).output().unwrap();
    let list = String::from_utf8(list.stdout).unwrap();
    let listed: BTreeSet<_> =
        list.lines().filter_map(|line| line.strip_prefix("founding.")?.split('\t').next()).collect();

    let tests =
        [BINARY_PROGRAMS, SELF_CHECKING_KERNELS, WORK_GROUP_INFO, CONSTRUCTORS, PROGRAM_VARIABLES, ASYNCHRONOUS_BUILD];
    let planted: BTreeSet<_> = tests.into_iter().flatten().flat_map(|Claim(_, _, faults)| *faults).copied().collect();
    // No driver passes the case about the constructors' range, so a fault there would prove nothing.
    assert_eq!(&listed - &planted, BTreeSet::from(["constructors-see-wider-range"]));
}
