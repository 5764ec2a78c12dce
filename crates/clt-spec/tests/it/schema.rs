use std::path::{Path, PathBuf};

use boon::{Compiler, Schemas};
use clt_spec::{FileText, Format, Options, SchemaKind, discover, schema};
use clt_syntax::FileId;
use clt_syntax::document::{Kind, Node};
use serde_json::Value;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// As an editor types it: a value without quotes may be a number, a boolean or null.
fn typed(node: &Node, source: &str) -> Value {
    match &node.kind {
        Kind::Scalar(scalar) => {
            let plain = source[node.span.bytes()].to_lowercase().parse().ok();
            plain
                .filter(|value: &Value| value.is_number() || value.is_boolean() || value.is_null())
                .unwrap_or_else(|| scalar.text.as_str().into())
        }
        Kind::List(items) => items.iter().map(|item| typed(item, source)).collect(),
        Kind::Map(pairs) => pairs.iter().map(|pair| (pair.key.as_str(), typed(&pair.value, source))).collect(),
    }
}

fn validator(kind: SchemaKind) -> impl Fn(&FileText) -> Result<(), String> {
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:clt", schema(kind).parse().unwrap()).unwrap();
    let index = compiler.compile("urn:clt", &mut schemas).unwrap();
    move |file| {
        let root = Format::of(&file.path).unwrap().read(&file.text, FileId(0), &mut Vec::new());
        let value = typed(&root.ok_or_else(|| format!("{} does not parse", file.name))?, &file.text);
        schemas.validate(&value, index).map_err(|error| format!("{}: {error:#}", file.name))
    }
}

#[test]
fn the_committed_schemas_are_current() {
    for kind in SchemaKind::ALL {
        let path = repository().join("schema").join(kind.file_name());
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(&path, schema(kind)).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == schema(kind), "run `UPDATE_SCHEMA=1 cargo test -p clt-spec`");
    }
}

#[test]
fn the_schemas_accept_every_bundled_file() {
    let [spec, suite, known] = SchemaKind::ALL.map(validator);
    let (mut specs, findings) =
        discover(&["specs", "examples"].map(|folder| repository().join(folder)), &Options::default());
    assert_eq!(crate::show(&findings), "");
    assert!(!specs.is_empty());
    specs.iter().for_each(|text| spec(&text.file).unwrap());
    specs.dedup_by(|a, b| a.suite == b.suite);
    for text in &specs {
        text.suite.iter().for_each(|file| suite(file).unwrap());
        text.known_files().iter().for_each(|path| known(&FileText::read(path).unwrap()).unwrap());
    }
}

#[test]
fn the_schemas_refuse_wrong_keys_and_shapes() {
    let [spec, suite, known] = SchemaKind::ALL.map(validator);
    let file = |text| FileText::new("t.yaml", text);
    spec(&file("clt: 1\nvia: ${V}\nsteps: [{for: n in x, threads: true, steps: [write: {x: [[1, NULL]]}]}]")).unwrap();
    for text in ["expcet: {y: 1}", "via: il", "cases: [source: s]", "steps: [steps: [source: s]]", "buffers: [x]"] {
        assert!(spec(&file(text)).is_err(), "{text}");
    }
    assert!(suite(&file("api: {queries: {Q: {value: 1}}}")).is_err());
    assert!(known(&file("known: [{cases: a, status: error, reason: r}]")).is_err());
}
