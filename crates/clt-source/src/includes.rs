//! The headers of a program, found as a compiler would find them, but without regard to `#if`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rucc_base::Interner;
use rucc_lex::{PpTokenKind, Punct};

use crate::tokens::{self, place};
use crate::{Build, limits};

pub struct Include<'a> {
    /// The bytes of the directive.
    pub place: Range<usize>,
    pub name: &'a str,
    /// `name` is no file, but expands to one.
    pub is_macro: bool,
}

/// The `#include` lines of a text.
pub fn includes(source: &str) -> impl Iterator<Item = Include<'_>> {
    let mut names = Interner::new();
    let tokens = if source.contains("include") { tokens::read(source, &mut names) } else { Vec::new() };
    let include = |line| {
        let ("include", [first, ..]) = tokens::directive(line, &names)? else { return None };
        let Range { start, end } = place(first);
        let name = match first.kind {
            PpTokenKind::Ident => start..end,
            PpTokenKind::StringLit => start + 1..end - 1,
            PpTokenKind::Punct(Punct::Lt) => end..end + source.get(end..)?.find(['>', '\n'])?,
            _ => return None,
        };
        let is_macro = first.kind == PpTokenKind::Ident;
        let place = place(&line[0]).start..name.end + usize::from(!is_macro);
        source.get(place.clone()).and(Some(Include { place, name: source.get(name)?, is_macro }))
    };
    Vec::from_iter(tokens::lines(&tokens).filter_map(include)).into_iter()
}

/// Reads headers until the limits are reached.
#[derive(Default)]
pub(crate) struct Allowance {
    bytes: u64,
    files: usize,
}

impl Allowance {
    /// `path` is a plain file.
    pub fn read(&mut self, path: &Path) -> Option<String> {
        self.bytes = self.bytes.saturating_add(path.metadata().ok()?.len());
        self.files += 1;
        let bytes = (!self.is_spent()).then(|| std::fs::read(path).ok())??;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn is_spent(&self) -> bool {
        self.bytes > limits::INCLUDED_BYTES as u64 || self.files > limits::INCLUSIONS
    }
}

/// Where headers are looked for.
pub struct Includes {
    folders: Vec<PathBuf>,
    /// Every path that was tried, found or not: making a missing one changes the program too.
    pub tried: BTreeSet<PathBuf>,
    /// The headers that are being expanded, outermost first.
    open: Vec<PathBuf>,
    allowance: Allowance,
}

impl Includes {
    /// `folder` is the compiler's working directory, to which `-I` in `options` is relative.
    pub fn new(folder: &Path, options: &str) -> Self {
        let folders = Build { folder, options, macros: &[] }.header_folders();
        Self { folders, tried: BTreeSet::new(), open: Vec::new(), allowance: Allowance::default() }
    }

    /// The code, with the text of each header that is found in place of its `#include`.
    pub fn expand(&mut self, code: &str) -> String {
        let code = code.trim_start_matches('\u{feff}');
        let (mut expanded, mut copied) = (String::new(), 0);
        for include in includes(code).filter(|include| !include.is_macro) {
            if let Some((before, header)) = code.get(copied..include.place.start).zip(self.header(include.name)) {
                expanded.extend([before, &header]);
                copied = include.place.end;
            }
        }
        expanded + &code[copied..]
    }

    fn header(&mut self, name: &str) -> Option<String> {
        let beside = self.open.last().and_then(|including| including.parent());
        let mut candidates =
            beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path)).map(|it| it.join(name));
        let path = candidates.find(|path| {
            self.tried.insert(path.clone());
            path.is_file()
        })?;
        let path = path.canonicalize().ok().filter(|_| self.open.len() < limits::INCLUDE_DEPTH)?;
        if self.open.contains(&path) {
            return Some(String::new());
        }
        let text = self.allowance.read(&path)?;
        self.open.push(path);
        let text = self.expand(&text);
        self.open.pop();
        Some(text)
    }
}
