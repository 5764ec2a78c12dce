//! Input past a limit is refused, with the figure that `docs/limits.md` gives.

use std::fs::{self, File};

use clt_outcome::Status::Pass;

use crate::support::{Project, repository};

/// `count` lines, each of which may name the one before it.
fn chain(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|number| line(number, number - 1) + "\n").collect()
}

fn tenfold(item: String) -> String {
    vec![item; 10].join(", ")
}

fn repeated(over: &str, threads: bool, step: &str) -> String {
    format!("{{for: n in {over}, threads: {threads}, steps: [{step}]}}")
}

/// The start of a row of the page, and a spec that is past its limit.
fn excesses() -> Vec<(&'static str, String)> {
    let aliases = |first: &str, count| {
        format!(
            "a0: &a0 {first}\n{}",
            chain(count, |n, last| format!("a{n}: &a{n} [{}]", tenfold(format!("*a{last}"))))
        )
    };
    let pasted = |first: &str, count| {
        format!("  A0: {first}\n{}", chain(count, |n, last| format!("  A{n}: '{}'", tenfold(format!("${{A{last}}}")))))
    };
    let lists = chain(9, |n, last| format!("  a{n}: [{}]", tenfold(format!("a{last}"))));
    let forward = chain(70, |n, last| format!("  a{last}: a{n}")) + "  a70: 1\n";
    let long = "x".repeat(100_000);
    let threads = repeated("0..20", true, &repeated("0..20", true, "{check: n >= 0}"));
    vec![
        ("Lists and maps", format!("check: {}", "[".repeat(1000))),
        ("Keys and values", aliases("1", 9)),
        ("Text in a file", aliases(&long, 4)),
        ("Combinations", "matrix: {A: 0..3000, B: 0..3000}\ncheck: A < B".into()),
        ("Combinations", "matrix: {A: 0..3000000}\nwhere: A < 2\ncheck: A < 2\ncases: [name: a, name: b]".into()),
        ("Names in a matrix", format!("check: true\nmatrix:\n{}", chain(33, |n, _| format!("  A{n}: [1]")))),
        (
            "Matrix values",
            format!("source: ${{A3}}\nmatrix:\n{}", pasted(&long, 3).replace('\n', "]\n").replace(": ", ": [")),
        ),
        ("Definitions that a matrix", format!("matrix: {{N: 0..a0}}\ncheck: N == 0\nlet:\n{forward}")),
        ("Definitions that wait", format!("check: a0 == 1\nlet:\n{forward}")),
        ("A time-out", "check: true\ntimeout: 1001h".into()),
        ("Levels of an expression", format!("check: 0 < 1{}", " + 1".repeat(100))),
        ("Comprehensions", format!("check: 0 < {}1{}", "sum(".repeat(17), " for p in 0..2)".repeat(17))),
        ("Turns of one expression", "check: sum(p for p in 0..1 << 40) > 0".into()),
        ("Turns of one expression", "host:\n  a: long[1 << 20] = sum(p for p in 0..i)\nexpect: {a: 1}".into()),
        ("Entries of `sorted`", "check: sorted(p for p in 0..1 << 29)[0] == 0".into()),
        ("Entries that a list", format!("check: a9 == a9\nlet:\n  a0: [1, 2]\n{lists}")),
        ("A text", format!("source: ${{A4}}\ntexts:\n{}", pasted(&long, 4))),
        ("A regular expression", "check: matches(\"a\", \"((a{999}){999}){999}\")".into()),
        ("Memory", "host: {a: 'char[5 << 30] = 1', b: 'char[5 << 30] = 1'}\nexpect: {a: b}".into()),
        ("Memory", "let: {a: 'char[5 << 30] = 1', b: 'char[5 << 30] = 1'}\ncheck: a[0] == b[0]".into()),
        ("Memory", "let: {a: 'char[9 << 30] = 1'}\nmatrix: {N: '0..a[0]'}\ncheck: N == 0".into()),
        ("Scalars in a struct", "types: {S: 'struct { char a[70000]; }'}\ncheck: sizeof(S) > 0".into()),
        ("A source, IL or data file", "source_file: large.bin".into()),
        ("Turns of a `for`", format!("steps: [{}]", repeated("0..1 << 20", false, "{check: n >= 0}"))),
        ("Threads", format!("steps: [{threads}]")),
    ]
}

#[test]
fn each_refusal_has_the_documented_figure() {
    let page = fs::read_to_string(repository().join("docs/limits.md")).unwrap();
    let project = Project::on(&[]);
    for name in ["large.bin", "large.yaml"] {
        File::create(project.path(name)).unwrap().set_len(2 << 30).unwrap();
    }
    let refuses = |row: &str, file: &str| {
        let line = page.lines().find(|line| line.starts_with(&format!("| {row}"))).expect(row);
        let figure = line.split('|').nth(2).unwrap().trim_end().replace(',', "");
        let ran = project.clt(&format!("check {file}")).exits(2);
        let mut messages = ran.stderr.lines().filter(|line| line.contains("error: ") || line.contains("the limit is"));
        assert!(messages.any(|line| line.contains(&figure)), "{row}:{figure}\n{}", ran.stderr);
    };
    for (row, spec) in excesses() {
        project.write("a.yaml", spec);
        refuses(row, "a.yaml");
    }
    refuses("A spec, suite or known file", "large.yaml");
    project.write("a.toml", format!("check = [{}]", "1,".repeat(700_000)));
    refuses("Keys and values", "a.toml");
}

#[test]
fn evaluation_is_not_the_drivers_time_even_in_threads() {
    let slow = "{check: 'count(p % 3 == 3 + n for p in 0..6000000 + device.address_bits) == 0'}";
    let spec = format!("timeout: 500ms\nsteps: [{}]", repeated("0..2", true, slow));
    Project::new().file("a.yaml", spec).run(".").gives(&[Pass]);
}

#[test]
fn slow_evaluation_in_any_key_is_not_the_drivers_time_out() {
    // The query keeps checking from computing it too.
    let slow = "count(n % 3 == 3 for n in 0..6000000 + device.address_bits)";
    let spec = format!(
        "timeout: 500ms\ncases:
  - {{ name: a, requires: '{slow} == 0', check: true }}
  - {{ name: b, steps: [{{ when: '{slow} == 0', check: true }}] }}
  - {{ name: c, steps: [{{ for: 'm in {slow}..1', steps: [{{ check: m == 0 }}] }}] }}
  - {{ name: d, call: 'clCreateBuffer(size = 4 + {slow})' }}
  - {{ name: e, host: {{ y: 'int[1] = 1' }}, expect: {{ 'y[{slow}]': 1 }} }}"
    );
    Project::new().file("a.yaml", spec).run("a.yaml -j 1").gives(&[Pass; 5]);
}
