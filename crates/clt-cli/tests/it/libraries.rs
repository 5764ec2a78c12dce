//! Specs that import libraries, in the commands that read or write files.

use clt_outcome::Status::{Fail, Pass};

use crate::support::Project;

#[test]
fn a_library_finds_its_own_source_headers_and_data() {
    let library = "library = true\nsource_file = 'k.cl'\noptions = '-I ${FOLDER}'\nrun = 'k(y)'\n\
                   [let]\nFOLDER = '\"inc\"'\nNAME = '\"y.bin\"'\n[buffers]\ny = 'uchar[1]'\n[expect]\ny = 'file(NAME)'";
    let project = Project::new()
        .file("t/a.yaml", "import: ../lib/l.toml")
        .file("lib/l.toml", library)
        .file("lib/k.cl", "#include \"v.h\"\nkernel void k(global uchar *y) { *y = V; }")
        .file("lib/inc/v.h", "#define V 7")
        .file("lib/y.bin", [7]);
    project.run(".").gives(&[Pass]);
    project.write("lib/y.bin", [8]);
    project.run(".").gives(&[Fail]).says("lib/l.toml:11");
    project.run("t --bless").gives(&[Pass]).says("blessed lib/y.bin");
    project.clt("run lib/l.toml").exits(3).says("is a library, and holds no case");
}

#[test]
fn a_changed_library_makes_results_stale() {
    let project =
        Project::new().file("a.yaml", "import: l.yaml\ncheck: N == 1").file("l.yaml", "library: true\nlet: {N: 1}");
    project.run("a.yaml").gives(&[Pass]);
    project.clt("run a.yaml --resume results.jsonl").exits(0).says_times("stale", 0..=0);
    project.write("l.yaml", "library: true\nlet: {N: 2}");
    project.clt("run a.yaml --resume results.jsonl").exits(1).says("may be stale");
}

#[test]
fn blessing_never_writes_a_library() {
    let library = "library: true";
    let spec = "import: l.yaml\nbuffers: {y: 'uchar[13] = 1'}\nexpect: {y: 'file(\"l.yaml\")'}";
    let project = Project::new().file("a.yaml", spec).file("l.yaml", library);
    project.run("a.yaml --bless").gives(&[Fail]).says("wrote no file");
    assert_eq!(project.read("l.yaml"), library);
}

#[test]
fn a_reduced_spec_needs_no_library_and_keeps_its_random_data() {
    let library = "library: true
source: 'kernel void k(global uint *y, global uint *x) { y[0] = hadd(x[0], x[1]); }'
functions:
  mean(a, b): half_of(a + b)
  half_of(a): a / 2
  idle(a): a
procedures:
  judge():
    - run: k(y, x)
      check: result(y)[0] == mean(x[0], x[1])
  dawdle(turns):
    - { for: n in 0..turns, steps: [check: idle(n) >= 0] }";
    let spec = "import: lib/l.yaml
matrix: { LOW: { high: UINT_MAX - 99 } }
env: { UNUSED: 1 }
rule: c:integer-functions
buffers: { x: 'uint[2]', y: 'uint[1]' }
steps:
  - do: dawdle(2)
  - { while: 'false', steps: [check: true] }
  - steps:
      - write: { x: 'random(LOW, UINT_MAX)' }
      - do: judge()";
    let project = Project::new().fault("compiler.hadd-overflows").file("a.yaml", spec).file("lib/l.yaml", library);
    project.clt("reduce a.yaml --keep-source -o b.yaml").exits(0);
    let reduced = project.read("b.yaml");
    for word in ["import", "idle", "dawdle", "judge", "while", "UNUSED"] {
        assert!(!reduced.contains(word), "`{word}` is in:\n{reduced}");
    }
    for line in ["half_of(a): a / 2", "/a[high]", "rule: c:integer-functions"] {
        assert!(reduced.contains(line), "`{line}` is not in:\n{reduced}");
    }
    let alone = Project::new().file("other.yaml", reduced);
    alone.run("other.yaml").gives(&[Pass]);
    alone.fault("compiler.hadd-overflows").run("other.yaml").gives(&[Fail]);
}
