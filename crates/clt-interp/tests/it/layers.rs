//! `lib.rs` lists the modules of the interpreter and of the export in an order that has no circles.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each as `module uses other`.
fn upward_uses(source: &Path) -> Vec<String> {
    let (listing, using) = (Regex::new(r"mod (\w+);").unwrap(), Regex::new(r"crate::(\w+|\{[^}]*\})").unwrap());
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    let modules: Vec<_> = listing.captures_iter(&lib).map(|found| found[1].to_owned()).collect();
    let mut upward = Vec::new();
    for (at, module) in modules.iter().enumerate() {
        let text: String = files(source.join(module)).iter().map(|file| fs::read_to_string(file).unwrap()).collect();
        let words = |found: regex::Match| {
            found.as_str().split([':', '{', '}', ',', ' ']).map(str::to_owned).collect::<Vec<_>>()
        };
        let later = using.find_iter(&text).flat_map(words).filter(|word| modules[at + 1..].contains(word));
        upward.extend(later.map(|other| format!("{module} uses {other}")));
    }
    upward
}

#[test]
fn no_module_uses_a_later_one() {
    for source in ["src", "../clt-export/src"] {
        assert_eq!(upward_uses(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source)), [""; 0]);
    }
}

#[test]
fn a_circle_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("lib.rs", "mod a;\nmod b;"), ("a.rs", "use crate::{b, x};"), ("b.rs", "use crate::a::A;")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(upward_uses(folder.path()), ["a uses b"]);
}
