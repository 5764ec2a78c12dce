//! A case as it must be written in another folder, so that it names the same files.

use std::path::Path;
use std::sync::LazyLock;

use clt_print::{Entry, Printer, Value};
use clt_spec::Case;
use clt_syntax::Span;
use clt_syntax::ast::Template;
use regex::{Captures, Regex};

use super::edit;
use crate::files;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// In printed expressions: the start of a relative path, or a name that holds a path.
static FILE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\bfile\((?:"([^/])|([^"()]+)\))"#));
/// In build options, alone or in quotes: up to the start of a relative path.
static HEADERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"((?:^|[\s"])(?:-I\s*|-include\s+)(?:\\?")?)([^/\s"\\])"#));

/// `folder` is a real path.
pub fn entries_in(case: &Case, folder: &Path) -> Vec<Entry> {
    let mut entries = Printer::default().case(case);
    let way = files::relative(&case.folder.canonicalize().unwrap_or(case.folder.clone()), folder);
    if way == "." {
        return entries;
    }
    let call = edit::file(&format!("{way}/")).to_string();
    let (call, way) = (call.trim_end_matches("\")"), Template::plain(way, Span::default()));
    let file = |found: &Captures| match found.get(2) {
        Some(name) => format!("{call}${{{}}}\")", name.as_str()),
        None => format!("{call}{}", &found[1]),
    };
    let headers = |text: &str| HEADERS.replace_all(text, |it: &Captures| format!("{}{way}/{}", &it[1], &it[2])).into();
    let has_headers = clt_interp::survey(case).source.is_some_and(|it| clt_source::includes(&it).next().is_some());
    if has_headers && case.options.is_none() {
        entries.push(Entry::new("options", Value::text("")));
    }
    for entry in &mut entries {
        entry.value.each_scalar(&mut |scalar| match scalar {
            Value::Expression(text) => *text = headers(&FILE.replace_all(text, file)),
            Value::Text(text) if text.contains("${") => *text = FILE.replace_all(text, file).into(),
            _ => {}
        });
        match (&*entry.key, &mut entry.value) {
            ("source_file" | "il_file", Value::Text(path)) if !path.starts_with('/') => *path = format!("{way}/{path}"),
            // A compiler also looks in its working directory, which was the spec's folder.
            ("options", Value::Text(text)) if has_headers => {
                *text = format!("{} -I {way}", headers(text)).trim().into()
            }
            ("options", Value::Text(text)) => *text = headers(text),
            _ => {}
        }
    }
    entries
}
