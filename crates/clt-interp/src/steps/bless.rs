//! `--bless`: writes the file that an expectation names, from the device's result.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clt_eval::{Result, Value};
use clt_syntax::ast::Expr;
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON, file};

use super::slice::Slice;
use crate::driver::failure;
use crate::memory::cut;
use crate::scope::Scope;
use crate::state::lock;

/// The files that a run has blessed so far, from the list that [`crate::Settings::bless`] names.
pub fn blessed(list: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(fs::read_to_string(list)?.split_terminator('\0').map(PathBuf::from).collect())
}

/// Only the first to name a file writes it. Later cases and runs must match that, or they would hide each other's
/// results. Workers take turns by locking the list.
fn write_once(list: &Path, path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut list = File::options().read(true).append(true).open(list)?;
    list.lock()?;
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let path = folder.canonicalize()?.join(path.file_name().unwrap_or_default());
    let (name, mut names) = (path.to_string_lossy(), String::new());
    list.read_to_string(&mut names)?;
    if names.split('\0').any(|earlier| earlier == name) {
        return Ok(());
    }
    fs::write(&path, contents)?;
    list.write_all(format!("{name}\0").as_bytes())
}

impl Scope<'_> {
    /// Readies the file that an expectation names, and returns whether there is one to compare with.
    pub(super) fn ready_file(&self, name: &Expr, slice: &Slice, actual: Option<&Array>) -> Result<bool> {
        let Value::Text(text) = self.value(name)? else { return Ok(true) };
        let path = self.run.case.folder.join(&*text);
        let Some(list) = &self.run.settings.bless else {
            if path.exists() {
                return Ok(true);
            }
            lock(&self.run.files_read).insert(path);
            let mistake = Diagnostic::error(name.span, format!("cannot read `{text}`: there is no such file"));
            let mistake = mistake.note("a path starts from the spec's own folder");
            return Err(mistake.help("`clt run --bless` writes it from the device's result").into());
        };
        // Overwriting what the case has read would change the case.
        if lock(&self.run.files_read).contains(&path) {
            return Ok(true);
        }
        let (Some(actual), Some(window)) = (actual, &slice.window) else { return Ok(false) };
        let result = cut(actual, window);
        self.refuse_unwritten(&result, slice, name.span)?;
        let unwritable = |why: String| Diagnostic::error(name.span, format!("cannot write `{text}`: {why}"));
        let contents = file::encode(&text, &result).map_err(|error| unwritable(error.to_string()))?;
        write_once(list, &path, &contents).map_err(|error| unwritable(error.to_string()))?;
        Ok(true)
    }

    /// Once poison is in the file, a kernel that writes nothing there passes for good.
    fn refuse_unwritten(&self, result: &Array, slice: &Slice, span: Span) -> Result<()> {
        let elements = result.bytes.chunks_exact(result.element.size());
        let unwritten = elements.filter(|element| element.iter().all(|byte| *byte == POISON)).count();
        let title = format!("{unwritten} of {} elements of `{}` were never written", result.len(), slice.name);
        if unwritten == result.len() {
            return Err(failure(Diagnostic::error(span, title).note("such a result is not blessed")));
        }
        // Narrower elements hold poison's bytes by chance too often.
        if unwritten > 0 && result.element.size() >= size_of::<u32>() {
            let help = "they are blessed as they are; if the kernel should write them, mend it or `global`";
            lock(&self.run.diagnostics).push(Diagnostic::warning(span, title).help(help));
        }
        Ok(())
    }
}
