//! A case as it must be written in another folder, so that it names the same files.

use std::path::Path;

use clt_print::{Entry, Printer, Value};
use clt_spec::{Case, paths};
use clt_syntax::Span;
use clt_syntax::ast::Template;

/// `folder` is a real path.
pub fn entries_in(case: &Case, folder: &Path) -> Vec<Entry> {
    let way = paths::relative(&case.folder.canonicalize().unwrap_or(case.folder.clone()), folder);
    if way == "." {
        return Printer::default().case(case);
    }
    let mut moved = case.clone();
    paths::rebase(&mut moved, |_| Some(&way));
    // A compiler also looks in its working directory, which was the spec's folder.
    if clt_interp::survey(case).source.is_some_and(|it| clt_source::includes(&it).next().is_some()) {
        let space = if moved.options.is_some() { " " } else { "" };
        let added = Template::plain(format!("{space}{}", paths::include_option(&way)), Span::default());
        let parts = moved.options.iter().chain([&added]).flat_map(|options| options.parts.iter().cloned()).collect();
        moved.options = Some(Template { parts, ..added });
    }
    let mut entries = Printer::default().case(&moved);
    // The options that a `call` passes.
    for entry in &mut entries {
        entry.value.each_scalar(&mut |scalar| {
            if let Value::Expression(text) = scalar {
                *text = paths::rebase_headers(text, &way, "\\\"");
            }
        });
    }
    entries
}
