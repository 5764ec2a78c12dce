//! `import` and `library`.

use std::path::Path;

use clt_spec::Spec;

use crate::discovery::Tree;
use crate::outlines;

/// The cases of the first file, which is in the folder `s`.
fn cases(files: &[(&str, &str)]) -> Vec<String> {
    outlines(&Spec::load(&Tree::new(files).specs(&[files[0].0]).0[0]).0)
}

/// The one mistake of the first file, with the name of the file that it is in.
fn mistake(files: &[(&str, &str)]) -> String {
    let (spec, findings) = Spec::load(&Tree::new(files).specs(&[files[0].0]).0[0]);
    assert!(findings.len() == 1 && spec.case(0).is_err(), "{}", crate::show(&findings));
    format!("{} {}", Path::new(&findings[0].excerpts[0].file).file_name().unwrap().display(), crate::show(&findings))
}

#[test]
fn a_library_lies_beneath_the_file_and_a_later_one_wins() {
    let files = [
        ("s/t.yaml", "import: [a.toml, b.yaml]\nlet: {z: 3}\nrequires: t\ncases: [{name: c, requires: c}]"),
        ("s/a.toml", "library = true\nrequires = 'a'\nsource = 'a'\noptions = '-a'\n[let]\nx = 1\ny = 1\nz = 1"),
        ("s/b.yaml", "library: true\nrequires: b\nil: b\nlet: {y: 2, z: 2}"),
    ];
    let wanted =
        "s/t::c; requires a; requires b; requires t; requires c; let x: 1; let y: 2; let z: 3; il b; options -a; {}";
    assert_eq!(cases(&files), [wanted]);
}

#[test]
fn the_keys_of_a_library_may_go_unused_and_those_of_the_file_may_not() {
    let library = ("s/l.yaml", "library: true\noptions: -w\nrun: k()\nglobal: 2");
    assert_eq!(cases(&[("s/t.toml", "import = 'l.yaml'\ncall = 'f()'"), library]), ["s/t; options -w; {call f()}"]);
    let spec = ("s/t.yaml", "import: l.yaml\nlocal: 1\ncases: [{name: a, source: s}]");
    assert_eq!(cases(&[spec, library]), ["s/t::a; source s; options -w; {run k(); global 2; local 1}"]);
    let spec = ("s/t.yaml", "import: l.yaml\nlocal: 1\ncases: [{name: a, call: f()}]");
    assert!(mistake(&[spec, library]).starts_with("t.yaml 2:1 «local» the top-level `local` reaches no case"));
}

#[test]
fn an_imported_matrix_is_part_of_the_id() {
    let files =
        [("s/t.yaml", "import: l.yaml\nmatrix: {N: 1}\ncheck: T"), ("s/l.yaml", "library: true\nmatrix: {T: [a, b]}")];
    assert_eq!(cases(&files), ["s/t[T=a,N=1]; {check a}", "s/t[T=b,N=1]; {check b}"]);
}

#[test]
fn a_path_starts_from_the_file_in_which_it_is_written() {
    let library = "library: true\nimport: deep/m.yaml\nsource_file: [k.cl, /k.cl]\noptions: -I . -I/usr -I ${scratch} -DA\n\
                   procedures: {p(): [check: 'len(file(\"x\"))']}";
    let files = [
        ("s/t.yaml", "import: ../lib/l.yaml\nlet: {a: file(\"a\")}\ndo: p()"),
        ("lib/l.yaml", library),
        ("lib/deep/m.yaml", "library: true\nreference_file: r.py"),
    ];
    let wanted = "s/t; let a: file(\"a\"); procedure p {check len(file(\"../lib/x\"))}; reference_file ../lib/deep/r.py; \
                  source_file ../lib/k.cl + /k.cl; options -I ../lib/. -I/usr -I ${scratch} -DA; {do p()}";
    assert_eq!(cases(&files), [wanted]);
}

/// Libraries of which each imports the next twice, and a spec that imports the first.
fn diamonds(count: usize) -> Vec<(String, String)> {
    let library =
        |n: usize| (format!("s/l{n}.yaml"), format!("library: true\nimport: [l{0}.yaml, ./l{0}.yaml]", n + 1));
    let last = (format!("s/l{count}.yaml"), "library: true\nrequires: once".into());
    [("s/t.yaml".into(), "import: l0.yaml\ncheck: 1".into()), last].into_iter().chain((0..count).map(library)).collect()
}

#[test]
fn a_library_that_is_reached_in_many_ways_counts_once() {
    let borrowed = |files: &[(String, String)], test: fn(&[(&str, &str)])| {
        test(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
    };
    borrowed(&diamonds(60), |files| assert_eq!(cases(files), ["s/t; requires once; {check 1}"]));
    borrowed(&diamonds(70), |files| assert!(cases(files)[0].contains("cannot import more than 64 libraries")));
}

#[test]
fn mistakes_are_shown_in_their_own_file() {
    for (library, wanted) in [
        ("library: true\nlet: {a: 1 +}", "l.yaml 2:12 «+» expected a value"),
        ("library: true\nimport: l.yaml", "l.yaml 2:9 «l.yaml» cannot import `l.yaml`: the imports form a circle"),
        ("library: true\nimport: t.yaml", "l.yaml 2:9 «t.yaml» cannot import `t.yaml`: the imports form a circle"),
        ("library: true\nimport: none.yaml", "l.yaml 2:9 «none.yaml» cannot import `none.yaml`: No such file"),
        ("library: true\nimport: .", "l.yaml 2:9 «.» cannot import `.`: a library's name ends in"),
        ("library: true\ncases: [name: a]", "l.yaml 2:1 «cases» a library holds no case"),
        ("library: true\nlett: {a: 1}", "l.yaml 2:1 «lett» unknown key `lett`"),
        ("check: true", "t.yaml 1:9 «l.yaml» cannot import `l.yaml`: it is no library | put `library: true`"),
    ] {
        let got = mistake(&[("s/t.yaml", "import: l.yaml\ncheck: true"), ("s/l.yaml", library)]);
        assert!(got.starts_with(wanted), "{library}\n{got}");
    }
}

#[test]
fn a_search_passes_over_libraries_and_finds_specs_with_only_later_keys() {
    let tree = Tree::new(&[
        ("s/clt.toml", ""),
        ("s/l.yaml", "library: true\nsource: kernel void k() {}"),
        ("s/lost.toml", "library = true\n[[cases]]\nname = 'a'"),
        ("s/a.yaml", "import: l.yaml"),
        ("s/b.yaml", "env: {A: 1}\ncheck: 1 == 1"),
        ("s/c.yaml", "seed: a\nsteps: [do: p()]"),
        ("other/ci.yaml", "env: {A: 1}\nsteps: [command: make]"),
        ("other/settings.yaml", "name: a\nenv: {A: 1}"),
    ]);
    assert_eq!(tree.find(&[""]), ["s/a s/b s/c s/lost", ""]);
    assert_eq!(
        tree.find(&["s/l.yaml"]),
        ["", "s/l.yaml is a library, and holds no case | name a spec that imports it"]
    );
}
