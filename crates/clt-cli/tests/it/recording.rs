//! `clt record`, on `application.c`.

use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use clt_outcome::Status::{Crash, Fail, Pass, Skip};

use crate::support::{Driver, Project, Ran, repository};

static APPLICATION: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Another test process may be running the last one.
    let new = folder.join(format!("application-{}", std::process::id()));
    let mut compiler = Command::new("cc");
    compiler.arg(repository().join("crates/clt-cli/tests/it/application.c")).args(["-lOpenCL", "-pthread", "-o"]);
    assert!(compiler.arg(&new).status().unwrap().success());
    fs::rename(new, folder.join("application")).unwrap();
    folder.join("application")
});

/// `application` in the arguments is the application.
fn record(project: &Project, arguments: &str) -> Ran {
    let path = format!("{} ", shlex::try_quote(APPLICATION.to_str().unwrap()).unwrap());
    project.clt(&format!("record {}", arguments.replace("application ", &path)))
}

/// The spec, which passes, and fails if any kernel does nothing.
#[track_caller]
fn replayed(project: Project, arguments: &str) -> String {
    record(&project, &format!("--out rec {arguments}")).exits(0).says("holds the application's source and data");
    project.run("rec").gives(&[Pass]).says_times("warning:", 0..=0);
    let spec = project.read("rec/application.yaml");
    project.fault("founding.kernel-not-run").run("rec").gives(&[Fail]);
    spec
}

#[track_caller]
fn assert_has(spec: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(spec.contains(part), "`{part}` is not in:\n{spec}"));
}

fn on_pocl() -> Project {
    Project::on(&[Driver::pocl()])
}

#[test]
fn calls_become_named_steps_without_noise() {
    let spec = replayed(Project::new(), "application plain");
    let parts = [
        "source_file: programs/1.cl",
        "x: float[2048] = 0",
        "clSetKernelArg(scale, 1, arg_value = float(0.1))",
        "y[0..4]: [-2, 5, 12, 19]",
        "error: CL_INVALID_VALUE",
    ];
    assert_has(&spec, &parts);
    assert!(["clGet", "Retain", "Context", "CL_TRUE"].iter().all(|noise| !spec.contains(noise)), "{spec}");
}

#[test]
fn the_application_keeps_its_input_output_and_status() {
    let project = Project::new();
    let mut command = project.clt_command("record --out rec");
    command.arg(&*APPLICATION).args(["plain", "7"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"z").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(7), &b"-2 122\n"[..]));
    let mut names = Vec::from_iter(fs::read_dir(project.path("rec")).unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["application.yaml", "data", "programs"]);
}

#[test]
fn sub_buffers_rectangles_maps_and_images_are_followed() {
    assert_has(&replayed(Project::new(), "application parts"), &["clCreateSubBuffer", "int3(1, 2, -3)"]);
    assert_has(&replayed(Project::new(), "application maps"), &["write:\n      y_mapped:", "expect:\n      y_mapped:"]);
    assert_has(&replayed(Project::new(), "application images"), &["CL_ADDRESS_CLAMP_TO_EDGE", "row_pitch = 48"]);
}

#[test]
fn memory_that_the_host_changes_without_a_call_is_followed() {
    assert_has(&replayed(on_pocl(), "application host_pointer"), &["without mapping it", "[101, 9, 16, 23]"]);
    let spec = replayed(on_pocl(), "application svm");
    assert_has(&spec, &["address(y[1])", "y[4..12]: [0, 9, 0, 0, 0, 0, 0, 0]"]);
    assert_eq!(spec.matches("expect:").count(), 4, "{spec}");
}

#[test]
fn what_the_host_writes_does_not_put_a_wrong_result_right() {
    for way in ["mapped", "svm", "on_svm"] {
        let spec = replayed(on_pocl(), &format!("application amends {way}"));
        assert!(!spec.contains("without mapping it"), "{spec}");
    }
    assert_has(&replayed(on_pocl(), "application amends host"), &["y[0..1]: ", "y[3..4]: "]);
    record(&on_pocl(), "--out rec application amends scattered").exits(0).says("A wrong result there goes unseen");
}

#[test]
fn unfinished_commands_take_from_mappings_and_fill_them() {
    assert_has(&replayed(on_pocl(), "application pinned takes"), &["ptr = address(y_mapped[2])"]);
    assert_has(
        &replayed(on_pocl(), "application pinned fills"),
        &["ptr = address(buffer_mapped[4])", "_mapped[12..64]: "],
    );
    assert_has(&replayed(on_pocl(), "application pinned unready"), &["ptr = address(buffer_mapped[4])"]);
}

#[test]
fn a_write_takes_what_the_host_put_there_before_it_set_a_user_event() {
    for way in ["plain", "read"] {
        assert_has(&replayed(on_pocl(), &format!("application held {way}")), &["when that event was set", "[501, "]);
    }
    assert!(!replayed(on_pocl(), "application held untouched").contains("when that event was set"));
    let project = on_pocl();
    record(&project, "--out rec application held svm").exits(0).says("whose command waits for a user event");
    project.run("rec").gives(&[Skip]);
}

#[test]
fn one_launch_warns_of_variables_that_earlier_ones_may_have_changed() {
    let Some(oclgrind) = Driver::oclgrind() else { return };
    let project = Project::on(&[oclgrind]);
    record(&project, "--out a --launch 1 application counts").exits(0).says_times("warning:", 0..=0);
    record(&project, "--out b --launch 2 application counts").exits(0).says("has variables of its own");
}

#[test]
fn one_launch_finds_zeros_in_new_memory() {
    assert_has(&replayed(on_pocl(), "--launch 1 application fresh"), &["y: int[16] = 0 with"]);
}

#[test]
fn a_process_that_outlives_the_application_is_named() {
    record(&Project::new(), "--out rec application outlived").exits(0).says("application, outlives the application");
}

#[test]
fn results_are_taken_however_the_application_learns_of_them() {
    let spec = replayed(on_pocl(), "application events");
    assert_has(&spec, &["Nothing is expected of 1 read", "ptr = y_read", "CL_COMPLETE"]);
    assert_eq!(spec.matches("expect:").count(), 4, "{spec}");
}

#[test]
fn headers_are_kept_as_they_were_at_each_build() {
    let project =
        Project::new().file("include/outer.h", "#include \"value.h\"").file("include/named.h", "#define NAMED 10");
    record(&project, "--out rec application headers").exits(0);
    fs::remove_dir_all(project.path("include")).unwrap();
    fs::rename(project.path("rec"), project.path("moved")).unwrap();
    project.run("moved").gives(&[Pass]);
    assert_eq!(project.read("moved/headers/2/include/value.h"), "#define VALUE 2\n");
}

#[test]
fn each_process_has_a_spec_and_a_binary_stands_for_its_source_if_that_was_seen() {
    let project = Project::new();
    record(&project, "--out forked application forks").exits(0);
    project.run("forked").gives(&[Pass, Pass]);

    record(&project, "--out both sh -c '$0 cached && $0 cached' application ").exits(0).says_times("warning:", 0..=0);
    assert_has(&project.read("both/application-2.yaml"), &["source_file: programs/1.cl", "options: -DSTEP=4"]);
    record(&project, "--out second application cached").exits(0).says("whose source was not seen");
    assert_has(&project.read("second/application.yaml"), &["clCreateProgramWithBinary"]);
    project.run("both second").gives(&[Pass; 3]);
}

#[test]
fn a_crash_leaves_a_spec_that_ends_in_the_last_call() {
    let project = Project::new().fault("runner.markers");
    record(&project, "--out rec application ends").exits(128 + 11);
    let spec = project.read("rec/application.yaml");
    assert!(
        spec.ends_with("in this call.\n    call: clEnqueueNDRangeKernel(kernel = clt_crash, global_work_size = [1])\n")
    );
    project.run("rec").gives(&[Crash]);
    record(&project, "--out one --kernel clt_crash application ends").exits(128 + 11);
    project.run("one").gives(&[Crash]);
}

#[test]
fn an_interrupt_ends_the_application_and_leaves_a_spec() {
    let project = Project::new();
    let mut command = project.clt_command("record --out rec");
    let output = command.arg(&*APPLICATION).args(["ends", "interrupted"]).process_group(0).output().unwrap();
    assert_eq!(output.status.code(), Some(128 + 2));
    project.run("rec").gives(&[Pass]);
}

#[test]
fn what_cannot_be_followed_is_named_and_the_spec_never_passes() {
    let project = on_pocl();
    record(&project, "--out a application native")
        .exits(0)
        .says("ends early, because clt cannot follow a call of clEnqueueNativeKernel");
    record(&project, "--out b application svm pointer").exits(0).says("holds a pointer into SVM");
    record(&project, "--out c --limit 9K application plain").exits(0).says("the size that --limit allows");
    assert_has(&project.read("c/application.yaml"), &["# INCOMPLETE"]);
    project.run("a b c").gives(&[Skip; 3]);
    project.fault("founding.kernel-not-run").run("a").gives(&[Fail]);
}

#[test]
fn one_launch_becomes_a_short_run() {
    let spec = replayed(Project::new(), "--kernel bump --launch 2 application plain");
    assert!(spec.ends_with("run: bump(y, int(-3))\nglobal: 16\nexpect:\n  y: file(\"data/2.bin\")\n"), "{spec}");
    assert_has(&replayed(Project::new(), "--launch 1 application parts"), &["clCreateSubBuffer(whole", "offset: 2"]);
    assert_has(&replayed(Project::new(), "--kernel flip application images"), &["images:", "global: [5, 3]"]);
    assert_has(&replayed(Project::new(), "--launch 1 application linked"), &["clLinkProgram", "program: bump_program"]);
}

#[test]
fn launches_are_listed() {
    record(&Project::new(), "--list application plain").exits(0).says("  1       scale   8\n  2-3     bump    16\n");
}

#[test]
fn it_says_why_there_is_no_spec() {
    let project = Project::new().file("full/notes.txt", "mine");
    record(&project, "--out a true").exits(2).says("was not seen to use OpenCL");
    record(&project, "--out b false").exits(1);
    record(&project, "--out c application asks").exits(2).says("only asks OpenCL questions");
    record(&project, "--out d --kernel bump --launch 3 application plain").exits(2).says("launches `bump` 2 times");
    record(&project, "--out e ./absent").exits(2).says("cannot run ./absent");
    record(&project, "--out full application plain").exits(2).says("is not empty");
    record(&project, "--out f --limit 5 true").exits(2).says("such as 500M");
}

#[test]
fn a_long_run_becomes_a_loop() {
    let spec = replayed(Project::new(), "application loop 300");
    assert!(spec.contains("for: turn in 0..49") && spec.lines().count() < 120, "{spec}");
}

#[test]
fn a_run_in_no_regular_order_becomes_a_loop_that_chooses() {
    let spec = replayed(Project::new(), "--most-steps 1100 application jumble 400");
    assert_has(&spec, &["when: choice_by_turn[turn] == 0"]);
    let project = Project::new();
    record(&project, "--out rec --most-steps 1001 application jumble 400")
        .says("more different steps than a spec can hold");
}

#[test]
fn threads_become_one() {
    assert_eq!(replayed(on_pocl(), "application threads").matches("expect:").count(), 80);
}

#[test]
fn the_manual_leads_from_an_application_to_a_reduced_spec_and_a_c_file() {
    let Some(oclgrind) = Driver::oclgrind() else { return };
    let project =
        Project::on(&[oclgrind]).file("blend.c", fs::read(repository().join("examples/record/blend.c")).unwrap());
    let succeeds = |project: &Project, command: &str| {
        project.command("sh").args(["-c", command]).output().unwrap().status.success()
    };
    assert!(succeeds(&project, "cc blend.c -o blend -lOpenCL"));
    project.clt("record --out rec ./blend").exits(0);
    project.clt("record --out one --kernel blend ./blend").exits(0);
    let project = project.fault("compiler.hadd-overflows");
    project.run("rec").gives(&[Fail]).says("516 of 4096 elements differ");
    project.clt("reduce rec --against-env CLT_FAULT=control.prefix --keep-source").exits(0);
    let manual = fs::read_to_string(repository().join("docs/recording.md")).unwrap();
    for name in ["rec/blend.yaml", "one/blend.yaml", "rec-reduced.yaml"] {
        let spec = String::from_iter(project.read(name).split_inclusive('\n').filter(|line| !line.starts_with('#')));
        assert!(manual.contains(&spec), "{spec}");
    }
    project.clt("export c rec-reduced.yaml -o repro.c").exits(0);
    assert!(succeeds(&project, "cc repro.c -lOpenCL -lm && CLT_FAULT= ./a.out && ! ./a.out"));
}

#[test]
fn checking_allows_for_what_the_turns_that_it_passes_over_bind() {
    let spec = "steps:
  - let: {made: NULL}
  - for: turn in 0..100
    carry: [made]
    steps:
      - {when: turn == 50, call: made = clCreateBuffer(size = 4)}
      - {when: turn == 99, write: {made: 1}, expect: {made: 1}}";
    let project = Project::new().file("a.yaml", spec).file("b.yaml", spec.replace("0..100", "99..100"));
    project.run("a.yaml").gives(&[Pass]);
    project.clt("check b.yaml").exits(2);
}
