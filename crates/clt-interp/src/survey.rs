//! What a case is made from, as far as that shows without a device.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clt_reference::Language;
use clt_source::{Build, Includes, Program, option_values};
use clt_spec::Case;
use clt_syntax::ast::ExprKind;
use walkdir::{DirEntry, WalkDir};

use crate::Settings;
use crate::expressions::source;
use crate::outline::any_expression;
use crate::session::checked;

#[derive(Default)]
pub struct Survey {
    /// The sources, headers and data files that it reads or looks for.
    pub files: BTreeSet<PathBuf>,
    /// Those of them that it reads other than as a whole expectation.
    pub inputs: BTreeSet<PathBuf>,
    pub options: Option<String>,
    /// The program's text, with its values inserted.
    pub source: Option<String>,
    /// The same, with its headers pasted in.
    pub whole_source: Option<String>,
}

pub fn survey(case: &Case) -> Survey {
    let frame = checked(case, &Settings::default());
    let recipe = source::recipe(&frame, case.span).ok().flatten().filter(|recipe| !recipe.is_il);
    let options = case.options.as_ref().and_then(|options| frame.evaluate(|it| it.text(options)).ok()?);
    // A `call` may build a source of its own, with options of its own.
    let texts = Vec::from_iter(case.texts.iter().map(|(_, text)| text.to_string()).chain(texts_in_steps(case)));
    let with_folders = texts.iter().filter(|text| !option_values(text, "-I").is_empty());
    let all_options = Vec::from_iter(options.iter().chain(with_folders).map(String::as_str)).join(" ");
    let mut includes = Includes::new(&case.folder, &all_options);
    let source = recipe.map(|recipe| String::from_utf8_lossy(&recipe.code).into_owned());
    let whole_source = source.as_ref().map(|source| includes.expand(source));
    let expanded = Vec::from_iter(texts.iter().map(|text| includes.expand(text)));
    let mut inputs = &frame.run().files.inputs() | &includes.tried;
    // Only the preprocessor can tell a header that a macro names.
    for code in whole_source.iter().chain(&expanded).filter(|code| clt_source::includes(code).any(|it| it.is_macro)) {
        let program = Program::read(code, Build { folder: &case.folder, options: &all_options, macros: &[] });
        inputs.extend(program.into_iter().flat_map(|program| program.headers));
    }
    let reference = case.reference_file.as_ref().and_then(|name| frame.evaluate(|it| it.text(name)).ok()?);
    inputs.extend(reference.iter().flat_map(|name| used_by_reference(&case.folder.join(name))));
    Survey { files: &inputs | &frame.run().files.golden(), inputs, options, source, whole_source }
}

fn texts_in_steps(case: &Case) -> Vec<String> {
    let texts = RefCell::new(Vec::new());
    any_expression(case, &|expr| {
        expr.walk(&mut |part| {
            if let ExprKind::Text(text) = &part.kind {
                texts.borrow_mut().push(text.to_string());
            }
        });
        false
    });
    texts.into_inner()
}

/// The headers of a file in C, or the modules and packages that one in Python could import from beside it.
fn used_by_reference(file: &Path) -> BTreeSet<PathBuf> {
    let folder = file.parent().unwrap_or(file);
    if Language::of(file) == Some(Language::C) {
        let mut includes = Includes::new(folder, "");
        includes.expand(&String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()));
        return includes.tried;
    }
    let is_searched =
        |it: &DirEntry| it.depth() == 0 || !it.file_type().is_dir() || it.path().join("__init__.py").exists();
    let paths = WalkDir::new(folder).into_iter().filter_entry(is_searched).flatten().map(DirEntry::into_path);
    paths.filter(|path| Language::of(path) == Some(Language::Python)).collect()
}
