//! Files as text, ready to be loaded or sent to a worker.

use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clt_outcome::{Finding, Note};
use clt_syntax::document::{self, Node};
use clt_syntax::{Diagnostic, FileId, SourceFile, Sources};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::{Library, limits, suite};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Yaml,
    Toml,
    /// Loaded by `clt-piglit`.
    Piglit,
}

impl Format {
    /// By the path's ending, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        match &*ending(path)? {
            "yaml" | "yml" => Some(Self::Yaml),
            "toml" => Some(Self::Toml),
            _ => None,
        }
    }

    /// There is a tree unless a mistake hides the file's structure.
    pub fn read(self, text: &str, file: FileId, mistakes: &mut Vec<Diagnostic>) -> Option<Node> {
        let read = if self == Self::Toml { document::toml } else { document::yaml };
        read(text, file, mistakes)
    }
}

pub(crate) fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

pub(crate) fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// A finding that has no place inside a file.
pub(crate) fn about_path(path: impl AsRef<Path>, title: String, help: &str) -> Finding {
    let path = Some(path.as_ref().display().to_string());
    Finding { title, path, notes: vec![Note::Help(help.to_owned())], ..Finding::default() }
}

pub(crate) fn unreadable(path: &Path, cause: impl Display) -> Finding {
    about_path(path, format!("cannot read {}: {cause}", path.display()), "check the path and its permissions")
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileText {
    /// The path as messages show it.
    pub name: String,
    /// Absolute.
    pub path: PathBuf,
    /// Without a byte-order mark, and with `\n` for `\r\n` and `\r`.
    pub text: String,
}

impl FileText {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        Self { name: name.to_owned(), path: std::path::absolute(name).unwrap_or_else(|_| name.into()), text }
    }

    pub fn read(path: &Path) -> Result<Self, Finding> {
        let name = path.display().to_string();
        // Without a byte-order mark, UTF-16 passes for UTF-8 that is full of NULs. YAML and TOML allow none.
        let is_text = |text: &String| Format::of(path).is_none() || !text.contains('\0');
        match String::from_utf8(Self::bytes(path)?).ok().filter(is_text) {
            Some(text) => Ok(Self::new(&name, &text)),
            None => Err(about_path(path, format!("{name} is not UTF-8 text"), "save it as UTF-8")),
        }
    }

    /// For OpenCL C, whose comments may be in any encoding.
    pub fn read_code(path: &Path) -> Result<Self, Finding> {
        Ok(Self::new(&path.display().to_string(), &String::from_utf8_lossy(&Self::bytes(path)?)))
    }

    fn bytes(path: &Path) -> Result<Vec<u8>, Finding> {
        let name = path.display();
        let metadata = path.metadata().map_err(|error| unreadable(path, error))?;
        if !metadata.is_file() {
            return Err(about_path(
                path,
                format!("{name} is not an ordinary file"),
                "save the text in a file, and name that",
            ));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(about_path(
                path,
                format!("{name} is larger than {} MiB", limits::FILE_BYTES >> 20),
                "load large data with `file(\"data.npy\")`; if this is no spec, list it under `ignore` in clt.toml",
            ));
        }
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(limits::FILE_BYTES).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| unreadable(path, error))
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// For [`clt_syntax::Sources`].
    pub fn source(&self) -> Arc<SourceFile> {
        Arc::new(SourceFile { name: self.name.clone(), text: self.text.clone() })
    }
}

/// All that loading a spec needs: it reads no file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpecText {
    /// The file's part of its cases' ids.
    pub id: String,
    pub file: FileText,
    pub format: Format,
    /// The nearest `clt.toml` above it.
    pub suite: Option<Arc<FileText>>,
    pub libraries: Vec<Library>,
    /// The working directory of the command that found it.
    pub started_in: PathBuf,
}

impl SpecText {
    /// A spec outside any suite, whose id is `name` without its ending. It is YAML unless `name` says otherwise.
    pub fn new(name: &str, text: &str) -> Self {
        let path = Path::new(name);
        let (id, format) = (path.with_extension("").display().to_string(), Format::of(path).unwrap_or(Format::Yaml));
        Self {
            id,
            file: FileText::new(name, text),
            format,
            suite: None,
            libraries: Vec::new(),
            started_in: std::env::current_dir().unwrap_or_default(),
        }
    }

    /// Its own file, its suite's and its libraries.
    pub fn files(&self) -> impl Iterator<Item = &FileText> {
        let libraries = self.libraries.iter().filter_map(|library| library.file.as_deref().ok());
        [&self.file].into_iter().chain(self.suite.as_deref()).chain(libraries)
    }

    /// The start of its id, which the path inside the suite follows.
    pub fn suite_name(&self) -> Option<&str> {
        let depth = self.file.path.strip_prefix(self.suite.as_ref()?.folder()).ok()?.iter().count();
        self.id.rsplitn(depth + 1, '/').last()
    }

    /// Its suite's table of former ids.
    pub fn renamed_file(&self) -> Option<PathBuf> {
        let text = self.suite.as_deref()?;
        let suite = suite::Suite::read(text, Sources::default().add(text.source()), &mut Vec::new());
        Some(Path::new(&text.name).with_file_name(suite.renamed_file()?))
    }

    /// The files under its suite's `known/`, in order.
    pub fn known_files(&self) -> Vec<PathBuf> {
        let Some(suite) = &self.suite else { return Vec::new() };
        let walk = WalkDir::new(Path::new(&suite.name).with_file_name(suite::KNOWN_FOLDER)).follow_links(true);
        let entries = walk.sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
        // An entry that cannot be read stays in, so that reading it gives the reason.
        let paths = entries.filter_map(|entry| {
            entry.map_or_else(|error| error.path().map(Into::into), |entry| Some(entry.into_path()))
        });
        paths.filter(|path| Format::of(path).is_some() && !path.is_dir()).collect()
    }
}
