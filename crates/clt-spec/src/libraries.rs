//! Reads the libraries that specs import, so that loading needs no file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use clt_syntax::FileId;
use clt_syntax::document::Node;
use serde::{Deserialize, Serialize};

use crate::{FileText, Format, limits, paths};

/// A file that a spec imports, directly or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Library {
    /// The importing file's folder, joined with what `import` says.
    pub asked: PathBuf,
    /// The way to its folder from the spec's.
    pub way: String,
    /// With its real path; or why it cannot be read.
    pub file: Result<Arc<FileText>, String>,
}

/// What the top of a file says about libraries. Its mistakes are left for loading to report.
#[derive(Default)]
pub(crate) struct Heading {
    pub imports: Vec<String>,
    pub is_library: bool,
    pub has_cases: bool,
}

impl Heading {
    pub fn of(text: &str, format: Format) -> Self {
        // Most files are then parsed only once.
        if format == Format::Piglit || !text.contains("import") && !text.contains("library") {
            return Self::default();
        }
        let Some(root) = format.read(text, FileId::default(), &mut Vec::new()) else { return Self::default() };
        let get = |key: &str| Some(&root.as_pairs()?.iter().find(|pair| pair.key.as_str() == key)?.value);
        let imports = get("import").map(Node::items).unwrap_or_default().iter().filter_map(Node::as_text);
        Self {
            imports: imports.map(|path| path.as_str().to_owned()).collect(),
            is_library: get("library").and_then(Node::as_text).is_some_and(|word| word.as_str() == "true"),
            has_cases: get("cases").is_some(),
        }
    }
}

/// A library's text, and what it imports.
type Read = Rc<(Arc<FileText>, Vec<String>)>;

/// Reads each file once, however many specs import it.
#[derive(Default)]
pub(crate) struct Shelf(HashMap<PathBuf, Result<Read, String>>);

impl Shelf {
    /// All that `spec` needs, in the order found. Messages name them from the folder `here`.
    pub fn libraries(&mut self, spec: &FileText, imports: &[String], here: &Path) -> Vec<Library> {
        if imports.is_empty() {
            return Vec::new();
        }
        let home = spec.folder().canonicalize().unwrap_or_else(|_| spec.folder().to_owned());
        let in_folder_of = |file: &FileText, imports: &[String]| -> Vec<PathBuf> {
            imports.iter().rev().map(|written| file.folder().join(written)).collect()
        };
        let (mut pending, mut found) = (in_folder_of(spec, imports), Vec::<Library>::new());
        while let Some(asked) = pending.pop().filter(|_| found.len() < limits::LIBRARIES) {
            if found.iter().any(|library| library.asked == asked) {
                continue;
            }
            let read = self.read(&asked, here);
            pending.extend(read.iter().flat_map(|read| in_folder_of(&read.0, &read.1)));
            let way = read.as_ref().map(|read| paths::relative(read.0.folder(), &home)).unwrap_or_default();
            found.push(Library { asked, way, file: read.map(|read| read.0.clone()) });
        }
        found
    }

    fn read(&mut self, asked: &Path, here: &Path) -> Result<Read, String> {
        let path = asked.canonicalize().map_err(|error| error.to_string())?;
        let read = |path: &PathBuf| {
            let format = Format::of(path).ok_or("a library's name ends in .yaml, .yml or .toml")?;
            path.to_str().ok_or("its path is not UTF-8")?;
            let text = FileText::read(path.strip_prefix(here).unwrap_or(path)).map_err(|finding| finding.title)?;
            let imports = Heading::of(&text.text, format).imports;
            Ok(Rc::new((Arc::new(FileText { path: path.clone(), ..text }), imports)))
        };
        self.0.entry(path).or_insert_with_key(read).clone()
    }
}
