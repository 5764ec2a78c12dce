//! The defaults that a file's `import` gives it.

use std::collections::HashMap;
use std::path::Path;

use clt_syntax::document::Node;
use clt_syntax::{Diagnostic, FileId, Sources, Text};

use crate::defaults::overlay;
use crate::keys::Table;
use crate::{Fields, FileText, Format, Library, SpecText, limits};

/// The keys that say something about a file, and nothing about its cases.
pub const FILE_KEYS: [&str; 4] = ["clt", "cases", "import", "library"];

pub struct Importer<'a> {
    libraries: &'a [Library],
    sources: &'a mut Sources,
    mistakes: &'a mut Vec<Diagnostic>,
    /// The files whose imports are being followed, outermost first.
    open: Vec<&'a FileText>,
    /// By its real path, each library's keys over those of its own imports.
    merged: HashMap<&'a Path, Fields>,
    /// Of each library in another folder than the spec, the way there.
    pub ways: HashMap<FileId, String>,
}

pub fn is_library(top: &Fields) -> bool {
    top.text("library").is_some_and(|word| word.as_str() == "true")
}

/// Refuses what belongs to a case, or to a file of cases.
pub fn check_library(top: &Fields, mistakes: &mut Vec<Diagnostic>) {
    mistakes.extend(top.among(&["cases", "name"]).map(|field| {
        Diagnostic::error(field.span, format!("a library holds no case, so it cannot have `{}`", field.key.name))
            .help("move that to a spec which imports this file, or remove `library`")
    }));
}

impl<'a> Importer<'a> {
    pub fn new(spec: &'a SpecText, sources: &'a mut Sources, mistakes: &'a mut Vec<Diagnostic>) -> Self {
        let (merged, ways) = Default::default();
        Self { libraries: &spec.libraries, sources, mistakes, open: vec![&spec.file], merged, ways }
    }

    /// What the libraries that `top` imports give together. `top` is of the innermost file that is open.
    pub fn defaults(&mut self, top: &Fields) -> Fields {
        let paths = top.items("import");
        if let Some(excess) = paths.get(limits::LIBRARIES) {
            self.mistakes.push(too_many(excess));
            return Fields::default();
        }
        let mut defaults = Fields::default();
        for node in paths {
            match node.text().and_then(|written| self.library(written, node)) {
                Ok(library) => defaults = overlay(&defaults, &library),
                Err(mistake) => self.mistakes.push(mistake),
            }
        }
        defaults
    }

    fn library(&mut self, written: &Text, node: &Node) -> Result<Fields, Diagnostic> {
        let refusal =
            |why: &str| Diagnostic::error(written.whole(), format!("cannot import `{}`: {why}", written.as_str()));
        let asked = self.open.last().map(|file| file.folder().join(written.as_str())).unwrap_or_default();
        let library = self.libraries.iter().find(|library| library.asked == asked).ok_or_else(|| {
            if self.libraries.len() < limits::LIBRARIES { refusal("it was not read") } else { too_many(node) }
        })?;
        let file = library.file.as_ref().map_err(|why| {
            refusal(why).help("give the path from this file's folder; no value can be pasted into it")
        })?;
        if let Some(start) = self.open.iter().position(|open| open.path == file.path) {
            let circle: Vec<_> = self.open[start..].iter().map(|open| &*open.name).chain([&*file.name]).collect();
            return Err(refusal("the imports form a circle")
                .note(format!("the circle is {}", circle.join(", ")))
                .help("move what these files share into a library of its own"));
        }
        if let Some(merged) = self.merged.get(&*file.path) {
            return Ok(merged.clone());
        }

        let (id, before) = (self.sources.add(file.source()), self.mistakes.len());
        if library.way != "." {
            self.ways.insert(id, library.way.clone());
        }
        let root = Format::of(&file.path).unwrap_or(Format::Yaml).read(&file.text, id, self.mistakes);
        let mut top = root.map(|root| Table::File.fields(&root, self.mistakes)).unwrap_or_default();
        if is_library(&top) {
            check_library(&top, self.mistakes);
        } else if self.mistakes.len() == before {
            let help = format!("put `library: true` at the top of {}", file.name);
            self.mistakes.push(refusal("it is no library").help(help));
        }
        self.open.push(file);
        let beneath = self.defaults(&top);
        self.open.pop();
        top.0.retain(|field| !FILE_KEYS.contains(&field.key.name));
        Ok(self.merged.entry(&file.path).or_insert(overlay(&beneath, &top)).clone())
    }
}

fn too_many(import: &Node) -> Diagnostic {
    Diagnostic::error(import.span, format!("a spec cannot import more than {} libraries", limits::LIBRARIES))
        .help("join some of them")
}
