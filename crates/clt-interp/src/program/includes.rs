//! The headers of a program, found as a compiler would find them, but without regard to `#if`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::limits::{INCLUDE_DEPTH, INCLUDED_BYTES};

/// Where headers are looked for.
pub struct Includes {
    folders: Vec<PathBuf>,
    /// Every path that was tried, found or not: making a missing one changes the program too.
    pub tried: BTreeSet<PathBuf>,
    /// The headers that are being expanded, outermost first.
    open: Vec<PathBuf>,
    room: usize,
}

impl Includes {
    /// `folder` is the compiler's working directory, to which `-I` in `options` is relative.
    pub fn new(folder: &Path, options: &str) -> Self {
        let mut folders: Vec<_> = clt_api::option_values(options, "-I").iter().map(|name| folder.join(name)).collect();
        folders.push(folder.to_owned());
        Self { folders, tried: BTreeSet::new(), open: Vec::new(), room: INCLUDED_BYTES }
    }

    /// The code, with the text of each header that is found in place of its `#include`.
    pub fn expand(&mut self, code: &str) -> String {
        let code = code.trim_start_matches('\u{feff}');
        let (mut expanded, mut copied) = (String::new(), 0);
        for include in clt_api::includes(code).filter(|include| !include.is_macro) {
            if let Some(header) = self.header(include.name) {
                expanded.extend([&code[copied..include.place.start], &header]);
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
        let path = path.canonicalize().ok()?;
        if self.open.contains(&path) {
            return Some(String::new());
        }
        let size = usize::try_from(path.metadata().ok()?.len()).ok()?;
        self.room = self.room.checked_sub(size).filter(|_| self.open.len() < INCLUDE_DEPTH)?;
        let text = String::from_utf8_lossy(&std::fs::read(&path).ok()?).into_owned();
        self.open.push(path);
        let text = self.expand(&text);
        self.open.pop();
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_byte_order_mark_hides_no_include() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.h"), "\u{feff}#include <b.h>").unwrap();
        std::fs::write(folder.path().join("b.h"), "int b;").unwrap();
        assert_eq!(super::Includes::new(folder.path(), "").expand("\u{feff}#include \"a.h\""), "int b;");
    }
}
