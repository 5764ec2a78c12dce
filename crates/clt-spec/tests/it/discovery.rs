use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use clt_outcome::Severity;
use clt_spec::{Format, Options, OtherFormat, Spec, SpecText, discover, limits, matches_glob};
use tempfile::TempDir;

use crate::{outlines, show};

const SPEC: &str = "source: s\n";

pub struct Tree(TempDir);

impl Tree {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            std::fs::create_dir_all(tree.path(name).parent().unwrap()).unwrap();
            std::fs::write(tree.path(name), text).unwrap();
        }
        tree
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn specs(&self, names: &[&str]) -> (Vec<SpecText>, String) {
        let (specs, findings) =
            discover(&names.iter().map(|name| self.path(name)).collect::<Vec<_>>(), &Options::default());
        (specs, show(&findings).replace(&self.path("").display().to_string(), ""))
    }

    /// The ids with spaces between, and the findings.
    pub fn find(&self, names: &[&str]) -> [String; 2] {
        let (specs, findings) = self.specs(names);
        [specs.iter().map(|spec| &*spec.id).collect::<Vec<_>>().join(" "), findings]
    }
}

#[test]
fn the_nearest_suite_gives_the_id_however_the_file_is_reached() {
    let tree = Tree::new(&[
        ("s/clt.toml", "name = 'acme'"),
        ("s/b/é x.v1.YML", SPEC),
        ("s/a.toml", "source = 's'"),
        ("s/inner/clt.toml", ""),
        ("s/inner/c.yaml", SPEC),
        ("loose/d.yaml", SPEC),
    ]);
    assert_eq!(tree.find(&[""]), ["loose/d acme/a acme/b/é x.v1 inner/c", ""]);
    assert_eq!(tree.find(&["s/b/../b/é x.v1.YML", "loose/d.yaml", "s/b", "loose/."]), ["acme/b/é x.v1 loose/d", ""]);
}

#[test]
fn a_suite_gives_defaults_and_its_own_api() {
    let suite = "tags = ['a']\nrequires = 'x'\ntimeout = '5s'\n[api]\nconstants = { CL_ACME = 0x10 }\n\
                 queries = { CL_DEVICE_SIZE_ACME = { value = 0x7777, object = 'device', type = 'cl_uint' } }\n\
                 functions = ['cl_int clGoACME(cl_context context)']";
    let tree = Tree::new(&[("s/clt.toml", suite), ("s/t.yaml", "source: s\nrequires: y\ntags: b")]);
    let sent = serde_json::to_string(&tree.specs(&["s/t.yaml"]).0[0]).unwrap();
    let (spec, _) = Spec::load(&serde_json::from_str(&sent).unwrap());
    assert_eq!(outlines(&spec), ["s/t; timeout 5s; requires x; requires y; source s; {}"]);
    assert_eq!(*spec.entry(0).tags, ["a", "b"]);
    let case = spec.case(0).unwrap();
    assert_eq!(["CL_ACME", "CL_DEVICE_SIZE_ACME"].map(|name| case.api.constant(name)), [Some(16), Some(0x7777)]);
    assert!(case.api.function("clGoACME").is_some());
    assert_eq!(case.folder, tree.path("s").canonicalize().unwrap());
}

#[test]
fn a_mistake_of_the_suite_spoils_its_cases() {
    let tree = Tree::new(&[("clt.toml", "require = 'x'"), ("t.yaml", SPEC)]);
    let wanted = "1:1 «require» unknown key `require` | did you mean `requires`?";
    assert_eq!(outlines(&Spec::load(&tree.specs(&[""]).0[0]).0), [wanted]);
    assert_eq!(tree.find(&["clt.toml"]), ["", wanted]);
}

#[test]
fn hidden_ignored_and_known_files_are_left_out() {
    let mut files =
        vec![("clt.toml", "name = 's'\nignore = ['old/', '*.draft.yaml', 'a/x*']"), ("target/CACHEDIR.TAG", "")];
    let names =
        [".t.yaml", ".git/t.yaml", "known/k.yaml", "a/old/t.yaml", "a/t.draft.yaml", "a/x1.yaml", "target/t.yaml"];
    files.extend(names.into_iter().chain(["a/known/t.yaml", "b/a/x1.yaml"]).map(|name| (name, SPEC)));
    let tree = Tree::new(&files);
    assert_eq!(tree.find(&[""]), ["s/a/known/t s/b/a/x1", ""]);
    assert_eq!(tree.find(&["a/old", "a/x1.yaml", ".t.yaml"]), ["s/a/old/t s/a/x1 s/.t", ""]);
    assert_eq!(
        tree.find(&["known/k.yaml"])[1],
        "known/k.yaml lists known results, and is not a spec | its suite's specs use it when they run"
    );
    assert_eq!(tree.specs(&["b"]).0[0].known_files(), [tree.path("known/k.yaml").canonicalize().unwrap()]);
}

#[test]
fn unrelated_files_are_passed_over_but_no_spec_with_a_mistake_is() {
    let tree = Tree::new(&[
        ("p/Cargo.toml", "[package]\nname = 'x'"),
        ("p/ci.yml", "name: CI\non: push\njobs: {test: {steps: [run: make]}}"),
        ("p/azure.yml", "trigger: [main]\nsteps: [script: make]"),
        ("p/meta.yaml", "package: {name: x}\nsource: {url: u}"),
        ("p/template.yaml", "kind: {{ .Kind }}: x"),
        ("p/a.yaml", "sorce: s\nbufers: {x: 'int[1]'}\nextra: 1"),
        ("p/b.yaml", "step:\n  - cal: f()\nextra: 1"),
        ("p/c.yaml", "check: a: b"),
        ("p/d.toml", "call = f()"),
        ("p/e.yaml", ""),
        ("p/f.yaml", "code: kernel void k() {}"),
        ("p/g.yaml", "- name: a\n  call: f()"),
    ]);
    assert_eq!(tree.find(&["p"]), ["p/a p/b p/c p/d p/e p/f p/g", ""]);
    assert_eq!(tree.find(&["p", "p/ci.yml"])[0], "p/a p/b p/c p/d p/e p/f p/g p/ci");
}

#[test]
fn in_a_suite_an_unrelated_file_gets_a_warning() {
    let tree = Tree::new(&[("clt.toml", ""), ("ci.yml", "jobs: x")]);
    let (specs, findings) = discover(&[tree.path("")], &Options::default());
    assert_eq!((specs.len(), findings.len(), findings[0].severity), (0, 1, Severity::Warning));
}

#[test]
fn links_are_followed_once() {
    let tree = Tree::new(&[("s/clt.toml", ""), ("s/real/t.yaml", SPEC), ("outside/u.yaml", SPEC)]);
    for (target, link) in
        [("..", "s/real/loop"), ("real", "s/again"), ("real/t.yaml", "s/alias.yaml"), ("../outside", "s/shared")]
    {
        symlink(target, tree.path(link)).unwrap();
    }
    symlink("nowhere", tree.path("s/broken.txt")).unwrap();
    symlink("nowhere", tree.path("s/.#lock.yaml")).unwrap();
    assert_eq!(tree.find(&["s"]), ["s/real/t s/shared/u", ""]);
    assert_eq!(tree.find(&["s/shared/u.yaml", "s/alias.yaml"]), ["s/shared/u s/real/t", ""]);
    symlink("self.yaml", tree.path("s/self.yaml")).unwrap();
    assert!(tree.find(&["s"])[1].starts_with("cannot read s/self.yaml: "));
}

#[test]
fn what_is_linked_into_two_suites_has_an_id_in_each() {
    let tree = Tree::new(&[("a/clt.toml", ""), ("b/clt.toml", ""), ("one/t.yaml", SPEC), ("many/u.yaml", SPEC)]);
    for suite in ["a", "b"] {
        symlink("../one/t.yaml", tree.path(&format!("{suite}/t.yaml"))).unwrap();
        symlink("../many", tree.path(&format!("{suite}/more"))).unwrap();
    }
    assert_eq!(tree.find(&["a", "b", "b/t.yaml"]), ["a/more/u a/t b/more/u b/t", ""]);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let tree = Tree::new(&[("p/t.yaml", "")]);
        std::fs::write(tree.path("p/t.yaml"), Vec::from_iter(SPEC.encode_utf16().flat_map(unit))).unwrap();
        assert_eq!(tree.find(&["p"]), ["", "p/t.yaml is not UTF-8 text | save it as UTF-8"]);
    }
}

#[test]
fn ids_are_never_shared() {
    let tree =
        Tree::new(&[("p/t.toml", "source = 's'"), ("p/t.yaml", SPEC), ("a/q/t.yaml", SPEC), ("b/q/t.yaml", SPEC)]);
    let wanted = "p/t.toml and p/t.yaml have the same id, `p/t` | rename one of the files or, if they are in two suites, one of those";
    assert_eq!(tree.find(&["p"]), ["p/t", wanted]);
    let (specs, _) = tree.specs(&["a", "b"]);
    assert!(specs[0].id.ends_with("/a/q/t") && specs[1].id.ends_with("/b/q/t"));
}

#[test]
fn a_path_that_gives_no_spec_says_why() {
    let tree = Tree::new(&[("k.txt", ""), ("large.yaml", "")]);
    std::fs::write(tree.path("latin.yaml"), b"source: \xe9").unwrap();
    std::fs::File::create(tree.path("large.yaml")).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    assert_eq!(
        tree.find(&["k.txt"])[1],
        "k.txt is not a spec | a spec's name ends in .yaml, .yml or .toml, and a piglit test's in .cl or .program_test"
    );
    assert_eq!(tree.find(&["latin.yaml"])[1], "latin.yaml is not UTF-8 text | save it as UTF-8");
    assert!(tree.find(&["large.yaml"])[1].starts_with("large.yaml is larger than 32 MiB"));
    assert!(tree.find(&["absent"])[1].starts_with("cannot read absent: "));
    assert_eq!(discover(&["absent".into()], &Options::default()).1[0].path.as_deref(), Some("absent"));
}

#[test]
fn another_format_decides_in_folders_only() {
    let tree = Tree::new(&[("p/a.CL", "test"), ("p/b.cl", ""), ("p/c.cl", "")]);
    let counts = |path: &Path| std::fs::read(path).unwrap() == b"test";
    let options = Options { other_format: Some(OtherFormat { format: Format::Toml, endings: &["cl"], counts }) };
    let (specs, _) = discover(&[tree.path("p"), tree.path("p/c.cl")], &options);
    assert_eq!(specs.iter().map(|spec| &*spec.id).collect::<Vec<_>>(), ["p/a", "p/c"]);
}

#[test]
fn only_a_star_is_a_wildcard() {
    assert!(
        [("*", ""), ("a*c*c", "abcc"), ("t[N=*]", "t[N=1]")].iter().all(|(pattern, text)| matches_glob(pattern, text))
    );
    assert!(
        ![("a", "ab"), ("a*a", "a"), ("a?", "ab"), ("*b*b", "ab")]
            .iter()
            .any(|(pattern, text)| matches_glob(pattern, text))
    );
}
