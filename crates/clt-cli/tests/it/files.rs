//! Files and folders as people really have them.

use std::os::unix::fs::symlink;

use clt_outcome::Status::{Fail, Pass};

use crate::support::{Driver, Project};

const YAML: &str = "# Größe\nsource: &text |\n  kernel void k(global int *y) {\n  \t*y = 7; // größer\n  }\ntexts: {copy: *text}\n\
                    buffers:\n  y: int[1]\nrun: k(y)\nexpect:\n  y: 7\ncheck: len(lines(copy)) == 3\n";
const TOML: &str = "# Größe\nsource = '''\nkernel void k(global int *y) {\n\t*y = 7;\n}\n'''\n\
                    buffers.y = 'int[1]'\nrun = 'k(y)'\nexpect.y = 7\n";

fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn a_spec_is_the_same_however_it_was_saved() {
    let project = Project::new()
        .file("my tests/clt.toml", from_windows("name = 'süß'\n"))
        .file(
            "my tests/known/ALL.TOML",
            from_windows("[[known]]\ncases = '*wrong'\nstatus = 'fail'\nreason = 'Größe'\n"),
        )
        .file("my tests/a b.YAML", from_windows(YAML))
        .file("my tests/é.Toml", from_windows(TOML))
        .file("my tests/old.yml", YAML.replace('\n', "\r"))
        .file("my tests/older.toml", TOML.replace('\n', "\r"))
        .file("my tests/wrong.yaml", from_windows(&YAML.replace("  y: 7", "  y: 8")));
    let ran = project.run("'my tests'").exits(0).gives(&[Pass, Pass, Pass, Fail, Pass]).says_times("warning", 0..=0);
    assert_eq!(ran.results[0].id, "süß/a b");
    let place = &ran.result("wrong").outcome.findings[0].excerpts[0];
    assert_eq!((place.line, place.column), (11, 6));
}

#[test]
fn a_source_file_from_windows_builds_and_its_errors_have_their_place() {
    let project = Project::on(&[Driver::pocl()])
        .file("bad.yaml", "source_file: my kernels/Bad.CL")
        .file("good.yaml", "source_file: my kernels/Good.CL")
        .file("my kernels/Bad.CL", from_windows("// Größe\nkernel void k() {\n\tnothing;\n}\n"))
        .file("my kernels/Good.CL", from_windows("// Größe\nkernel void k() {\n}\n"));
    project.run(".").gives(&[Fail, Pass]).says("my kernels/Bad.CL:3:2");
}

#[test]
fn a_folder_gives_each_spec_once_and_nothing_else() {
    let project = Project::on(&[])
        .file("p/a.yaml", "check: true")
        .file("p/.hidden.yaml", "check: true")
        .file("p/.github/workflows/ci.yml", "steps:\n  - run: make()")
        .file("p/Cargo.toml", "[package]\nname = 'p'")
        .file("p/compose.yaml", "services:\n  web: {image: nginx}")
        .file("p/kernel.cl", "kernel void k() {}");
    for (link, target) in [("p/again.yaml", "a.yaml"), ("p/circle", "."), ("p/self", "self"), ("p/.#a.yaml", "gone")] {
        symlink(target, project.path(link)).unwrap();
    }
    let ran = project.clt("list p p/a.yaml ./p/../p/again.yaml").exits(0);
    assert_eq!((&*ran.stdout, ran.stderr.contains("warning")), ("p/a\n", false));
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    let utf_16: Vec<u8> = "\u{feff}check: true".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let project = Project::on(&[])
        .file("wide.yaml", utf_16)
        .file("tabs.yaml", "buffers:\n\ty: int[1]\n")
        .file("pasted.yaml", "name: a\ncheck:\u{a0}true\nlet: {a: 1}\n")
        .file("pasted.toml", "check =\u{a0}'true'\n");
    symlink("loop.yaml", project.path("loop.yaml")).unwrap();
    symlink("gone", project.path("dangling.yaml")).unwrap();
    for (file, cause) in [
        ("wide.yaml", "save it as UTF-8"),
        ("tabs.yaml", "indent with spaces"),
        ("pasted.yaml", "line 2 has the special space U+00A0"),
        ("pasted.toml", "line 1 has the special space U+00A0"),
        ("loop.yaml", "symbolic links"),
        ("dangling.yaml", "No such file"),
    ] {
        project.clt(&format!("check {file}")).exits(2).says(cause);
    }
}

#[test]
fn a_full_disk_stops_the_run_before_it_starts() {
    let project = Project::new().file("a.yaml", "check: true");
    for format in ["json", "junit", "html"] {
        let ran = project.clt(&format!("run a.yaml --{format} /dev/full")).exits(2);
        ran.says("cannot write /dev/full: No space left on device").says_times("PASS", 0..=0);
    }
    // This format has nothing to write before the first result.
    project.clt("run a.yaml --csv /dev/full").exits(2).says("No space left on device");
}

#[test]
fn a_report_whose_name_was_forgotten_overwrites_no_input() {
    let project = Project::new().file("a.yaml", "check: true").file("b.yaml", "check: true");
    project.run("b.yaml").exits(0);
    project.write("other.jsonl", project.read("results.jsonl"));
    project.clt("run --json a.yaml b.yaml").exits(2).says("would overwrite a.yaml");
    project.clt("report --html other.jsonl results.jsonl").exits(2).says("would overwrite other.jsonl");
    assert_eq!(project.read("a.yaml"), "check: true");
    assert_eq!(project.read("other.jsonl"), project.read("results.jsonl"));
}
