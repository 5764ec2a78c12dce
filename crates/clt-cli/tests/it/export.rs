//! `clt export c`: the programs compile cleanly, and reach clt's verdicts.

use std::os::unix::process::ExitStatusExt;
use std::process::Output;

use clt_spec::{Options, Spec, discover};

use crate::support::{Driver, Project, library, repository};

const MARK: &str = "source: 'kernel void mark(global int *y) { y[get_global_id(0)] = 1; }'\n\
                    buffers: {y: 'int[4]'}\nrun: mark(y)\nglobal: 4\nexpect: {y: 1}\n";

fn compile(project: &Project) {
    let compiler =
        project.command("cc").args("-Wall -Werror repro.c -lOpenCL -lm -o repro".split(' ')).output().unwrap();
    assert!(compiler.status.success(), "{}", String::from_utf8_lossy(&compiler.stderr));
}

/// Runs it in another folder than the spec's.
fn start(project: &Project) -> Output {
    project.write("elsewhere/.keep", "");
    project.command(project.path("repro")).current_dir(project.path("elsewhere")).output().unwrap()
}

fn reproduce(project: &Project, arguments: &str) -> Output {
    project.clt(&format!("export c {arguments} -o repro.c")).exits(0);
    compile(project);
    start(project)
}

#[track_caller]
fn ends(output: Output, code: i32, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(code) && said.contains(words), "{}:\n{said}", output.status);
}

/// Each case of a file in `tests/verdicts` gets the status that its description names. Gives the others' ids.
fn refused_in(file: &str, driver: Driver) -> Vec<String> {
    let path = repository().join("crates/clt-cli/tests/verdicts").join(file);
    let (spec, _) = Spec::load(&discover(std::slice::from_ref(&path), &Options::default()).0[0]);
    let (mistaken, valid): (Vec<_>, Vec<_>) = spec.entries().partition(|entry| entry.description.starts_with("error"));
    let filters = valid.iter().map(|entry| format!("--filter {}", shlex::try_quote(&entry.id).unwrap()));
    let selection =
        format!("{} {}", shlex::try_quote(path.to_str().unwrap()).unwrap(), filters.collect::<Vec<_>>().join(" "));
    let output = reproduce(&Project::on(&[driver]).env("POCL_MEMORY_LIMIT", "1"), &format!("{selection} --keep-going"));
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(mistaken.len() < valid.len() && output.status.code() == Some(1), "{said}");
    let mut refused = Vec::new();
    for entry in valid {
        let Some(part) = said.split("== ").find_map(|part| part.strip_prefix(&format!("{}\n", entry.id))) else {
            refused.push(entry.id.rsplit("::").next().unwrap().to_owned());
            continue;
        };
        let status = entry.description.split(':').next().unwrap().to_uppercase();
        assert!(part.lines().any(|line| line.starts_with(&status)), "{} must get {status}:\n{part}", entry.id);
        assert!(!part.contains("killed"), "{}:\n{part}", entry.id);
    }
    refused
}

#[test]
fn translated_conditions_and_bounds_keep_their_verdicts() {
    assert_eq!(refused_in("exports.yaml", Driver::fastest()), [""; 0]);
}

#[test]
fn data_keeps_its_verdicts() {
    assert_eq!(refused_in("data.yaml", Driver::pocl()), [""; 0]);
}

#[test]
fn steps_keep_their_verdicts() {
    assert_eq!(refused_in("steps.yaml", Driver::pocl()), [""; 0]);
}

#[test]
fn calls_keep_their_verdicts() {
    assert_eq!(refused_in("calls.yaml", Driver::pocl()), [""; 0]);
}

#[test]
fn poison_flushing_contexts_and_limits_keep_their_verdicts() {
    assert_eq!(refused_in("trust.yaml", Driver::pocl()), [""; 0]);
}

#[test]
fn nested_steps_keep_their_verdicts() {
    assert_eq!(refused_in("nesting.yaml", Driver::pocl()), ["a failure in a callback after the last step"]);
}

#[test]
fn atomics_and_tallies_keep_their_verdicts() {
    let elsewhere = [
        "a second context",
        "a second device",
        "a wrong result on a second device",
        "no second device",
        "a sampler follows its kernel into another context",
    ];
    assert_eq!(refused_in("races.yaml", Driver::pocl()), elsewhere);
}

#[test]
fn a_variable_reaches_the_driver_of_its_own_test_only() {
    let spec = "check: device.max_work_group_size == 32
cases: [{name: a, env: {POCL_MAX_WORK_GROUP_SIZE: 32}}, {name: b}]";
    let project = Project::on(&[Driver::pocl()]).file("t.yaml", spec);
    ends(reproduce(&project, "t.yaml --filter *::a"), 0, "PASS");
    ends(reproduce(&project, "t.yaml"), 1, "PASS\n== ");
}

#[test]
fn a_driver_that_aborts_as_the_process_ends_fails_the_program() {
    let aborting = "#include <stdlib.h>\n__attribute__((destructor)) static void end(void) { abort(); }";
    let project = Project::new().file("a.yaml", MARK);
    ends(reproduce(&project, "a.yaml"), 0, "PASS");
    assert_eq!(start(&project.env("LD_PRELOAD", library("aborting-export", aborting))).status.signal(), Some(6));
}

#[test]
fn a_program_fails_only_where_the_fault_is_and_shows_it() {
    let project = Project::on(&[Driver::pocl()]).file(
        "a.yaml",
        MARK.replace("id(0)", "id(2)")
            .replace("global: 4", "global: [1, 1, 2]\noffset: [0, 0, 2]")
            .replace("{y: 1}", "{'y[2..4]': 1}"),
    );
    ends(reproduce(&project, "a.yaml --via binary"), 0, "PASS");
    ends(start(&project.fault("runtime.global-offset-z-ignored")), 1, "y[2] is 2071690107, expected 1");
}

#[test]
fn crashes_hangs_and_exits_are_exported_and_never_pass() {
    let spec = |number| format!("timeout: 1s\ncall: clCreateBuffer(size = {})\n", 770_000 + number);
    let project = Project::new().fault("runner.markers");
    let project = project.file("crash.yaml", spec(1)).file("hang.yaml", spec(3)).file("exit.yaml", spec(6));
    assert_eq!(reproduce(&project, "crash.yaml").status.signal(), Some(11));
    ends(reproduce(&project, "hang.yaml"), 124, "timed out");
    ends(reproduce(&project, "exit.yaml"), 1, "the driver called exit");
}

#[test]
fn a_skip_exits_77_and_is_warned_of() {
    let project = Project::new().file("a.yaml", format!("requires: has(\"cl_acme_nothing\")\n{MARK}"));
    project.clt("export c a.yaml -o repro.c").exits(0).says("is skipped on this device");
    compile(&project);
    ends(start(&project), 77, "cl_acme_nothing");
}

#[test]
fn sizes_from_the_device_are_checked_where_the_program_runs() {
    let spec = "let: {N: 'min(2, device.max_work_item_dimensions)'}\nbuffers: {y: 'int[N] = 1'}\nexpect: {y: 1}\n";
    let project = Project::new().file("a.yaml", spec);
    ends(reproduce(&project, "a.yaml"), 0, "PASS");
    project.write("repro.c", project.read("repro.c").replace("exact_min(2, ", "exact_min(1, "));
    compile(&project);
    ends(start(&project), 77, "written for a device where");
}

#[test]
fn the_calls_are_those_of_the_trace() {
    let project = Project::new().file("a.yaml", MARK);
    let functions = |text: &str| -> Vec<String> {
        let calls = text.split('(').filter_map(|before| before.rsplit([' ', '\n']).next());
        calls.filter(|name| name.starts_with("cl") && !name.starts_with("cl_")).map(str::to_owned).collect()
    };
    let (traced, exported) = (project.clt("run a.yaml --trace").stderr, project.clt("export c a.yaml").stdout);
    assert!(functions(&traced).len() > 10, "{traced}");
    assert_eq!(functions(exported.split_once("void test(").unwrap().1), functions(&traced));
}

#[test]
fn the_seed_decides_the_data() {
    let project = Project::new().file("a.yaml", "buffers: {y: 'uint[1] = random()'}\nexpect: {y: 0}\n");
    let actual = project.run("a.yaml --seed 5").results[0].outcome.findings[0].mismatch.clone().unwrap().window[0]
        .actual
        .clone();
    ends(reproduce(&project, "a.yaml --seed 5"), 1, &format!("y[0] is {actual},"));
}

#[test]
fn texts_stay_text_and_headers_come_along() {
    let spec = r##"
description: "*/ #error ??/\n/* \u202e \\"
options: -I ../include
source: |
  #include "say.h"
  // "*/ ??/ é \0 %s ( x )
  kernel void say() { printf(WORDS); }
cases:
  - name: "*/ \"%s ??) \\"
    run: say()
    stdout: "\"*/ ( é )\\ ?\n"
    check: '!contains(stdout, "*/ %n ??/")'
"##;
    let project = Project::new()
        .file("specs/a.yaml", spec)
        .file("include/say.h", "#include \"more/words.h\"\n")
        .file("include/more/words.h", "#define WORDS \"\\\"*/ ( %s )\\\\ ?\\n\", \"é\"\n");
    project.clt("export c specs -o repro.c").exits(0);
    std::fs::remove_dir_all(project.path("include")).unwrap();
    compile(&project);
    ends(start(&project), 0, "PASS");
}

#[test]
fn what_cannot_be_exported_is_refused_by_name() {
    let spec = "buffers: {y: 'int[4] = 0'}\ncases:\n\
        - {name: a, steps: [{for: n in 0..y.size, threads: true, steps: [{call: clFinish()}]}]}\n\
        - {name: b, write: {y: y.size}}\n\
        - {name: c, check: 'sin(y.size) > 0'}\n\
        - {name: d, source: \"#define H 1\\n#include H\\n\", call: clFinish(), check: program != NULL}\n\
        - {name: e, host: {h: 'int[1]'}, expect: {y: 'address(h[0]) % 4'}}\n\
        - {name: f, expect: {y: 0}}\n";
    let project = Project::new().file("a.yaml", spec);
    let ran = project.clt("export c a.yaml -o repro.c").exits(2).says("5 of 6 cases").says("a.yaml:4:");
    ran.says("`threads`").says("depends on `size`").says("`sin(y.size)`").says("macro H").says("from an address");
    assert!(!project.path("repro.c").exists());
    ends(reproduce(&project, "a.yaml --keep-going"), 0, "PASS");
    project.clt("export c a.yaml -o a.yaml").exits(2).says("the spec itself");
    project.write("b.yaml", "source_file: b.cl");
    project.write("b.cl", "kernel void k() {}");
    project.clt("export c b.yaml -o b.cl").exits(2).says("the spec reads");
    project.clt("export c a.yaml --filter z").exits(3);
    project.write("big.yaml", "host: {y: 'float[1 << 22]'}\nexpect: {y: sin(i) within 4 ulp}\n");
    project.clt("export c big.yaml").exits(2).says("more than 32 MiB of C");
}

#[test]
fn the_header_has_the_constants_that_it_is_taken_to_have() {
    let api = clt_api::Api::core();
    let names = api.constant_names().filter(|name| clt_export::header_has_constant(name));
    let uses: String = names.map(|name| format!("(void){name};\n")).collect();
    let source = format!("#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/cl.h>\nint main(void) {{\n{uses}}}\n");
    assert!(uses.contains("CL_DEVICE_EXTENSIONS"));
    compile(&Project::new().file("repro.c", source));
}

#[test]
fn the_program_finds_a_device_by_the_text_that_clt_takes() {
    let project = Project::on(&[Driver::pocl()]).file("a.yaml", "call: clFinish()");
    reproduce(&project, "a.yaml");
    let on = |text| project.command(project.path("repro")).arg(text).output().unwrap();
    ends(on("pocl"), 0, "device:");
    ends(on("no such driver"), 77, "no such OpenCL device");
}
