//! Tells specs from the other YAML and TOML files in a folder. In doubt, a file is a spec: then its mistakes are seen.

use std::path::Path;

use clt_syntax::document::{Kind, Node, Pair};
use clt_syntax::{FileId, nearest};

use crate::Format;
use crate::keys::{Key, Table, is_spec_key};

/// The key of the first release that `name` is, or is a misspelling of. Later ones, such as `env`, must not make specs
/// of the files that were passed over before.
fn meant(table: Table, name: &str) -> Option<&'static Key> {
    let misspelt = || table.key(nearest(name, table.keys().map(|key| key.name).filter(|name| is_spec_key(name)))?);
    table.key(name).filter(|_| is_spec_key(name)).or_else(misspelt)
}

/// Whether this shows a file to be a spec, if it has no key that a spec cannot have.
fn is_hint(Pair { key, value }: &Pair) -> bool {
    let mut texts = value.items().iter().filter_map(Node::as_text).map(|text| text.as_str().trim_end());
    match key.as_str() {
        "check" | "wait" | "while" | "for" | "il" | "source_file" | "reference_file" | "tally" | "leave_running" => {
            true
        }
        "do" | "reference" | "atomic" => texts.any(|text| text.ends_with(')')),
        "import" => texts.any(|text| Format::of(Path::new(text)).is_some()),
        "functions" | "procedures" => {
            value.as_pairs().unwrap_or_default().iter().any(|pair| pair.key.as_str().ends_with(')'))
        }
        "steps" | "setup" => value.items().iter().filter_map(Node::as_pairs).any(|step| is_hinted(Table::Step, step)),
        _ => false,
    }
}

fn is_hinted(table: Table, pairs: &[Pair]) -> bool {
    let could_be_key = |name| table.key(name).is_some() || nearest(name, table.keys().map(|key| key.name)).is_some();
    pairs.iter().all(|pair| could_be_key(pair.key.as_str())) && pairs.iter().any(is_hint)
}

/// Whether few files but specs have this key, with a value like this.
fn is_telling(table: Table, Pair { key, value }: &Pair) -> bool {
    let holds_steps = |items: &[Node]| {
        let mut pairs = items.iter().filter_map(Node::as_pairs).flatten();
        pairs.any(|pair| is_telling(Table::Step, pair))
    };
    match (meant(table, key.as_str()).map_or("", |key| key.name), &value.kind) {
        ("source" | "source_file" | "il_file" | "call", Kind::Scalar(_)) => true,
        ("clt", _) => key.as_str() == "clt",
        ("run" | "check", Kind::Scalar(scalar)) => scalar.text.as_str().trim_end().ends_with(')'),
        ("buffers" | "expect", Kind::Map(_)) | ("cases", Kind::List(_)) => true,
        ("steps" | "setup", Kind::List(items)) => holds_steps(items),
        _ => false,
    }
}

/// What a line starts with, if that could be a key.
fn line_key(line: &str) -> Option<&str> {
    Some(line.trim_start_matches([' ', '-', '[', '{']).split_once([':', '=', ']'])?.0.trim())
}

pub fn is_spec(text: &str, format: Format) -> bool {
    let lines = || text.lines().map(str::trim_end);
    if text.contains("kernel void") || lines().any(|line| line == "cases:" || line == "[[cases]]") {
        return true;
    }
    match format.read(text, FileId::default(), &mut Vec::new()) {
        Some(Node { kind: Kind::Map(pairs), .. }) => {
            let is_known = |pair: &Pair| meant(Table::File, pair.key.as_str()).is_some();
            pairs.iter().any(|pair| is_telling(Table::File, pair))
                || pairs.iter().all(is_known)
                || is_hinted(Table::File, &pairs)
        }
        Some(root) => {
            root.items().iter().filter_map(Node::as_pairs).flatten().any(|pair| is_telling(Table::Case, pair))
        }
        None => {
            let mut keys = lines().filter(|line| !line.starts_with('#')).filter_map(line_key).peekable();
            let telling =
                ["clt", "source", "source_file", "il_file", "run", "call", "buffers", "expect", "check", "cases"];
            keys.peek().is_none() || keys.any(|key| telling.contains(&key))
        }
    }
}
