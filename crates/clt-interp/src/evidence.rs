//! `--artifacts`: both sides of an expectation that fails, for NumPy.

use clt_syntax::Diagnostic;
use clt_syntax::ast::Expected;
use clt_value::{Array, npy};

use crate::expressions::slice::Slice;
use crate::frame::Frame;
use crate::memory::cut;

/// Writes them at the top of the mirror, from where they travel to the case's folder.
pub fn keep(frame: &Frame, slice: &Slice, expected: &Expected, actual: Option<&Array>) {
    let run = frame.run();
    let Some(folder) = run.backend.observer().mirror().filter(|_| run.settings.keeps_data) else { return };
    let Some((actual, window)) = actual.zip(slice.window.as_ref()) else { return };
    let wanted = frame.evaluate(|it| it.example(&expected.data, &slice.target())).ok().flatten();
    let name = slice.name.replace(|letter: char| !letter.is_alphanumeric(), "_");
    for (side, array) in [("actual", Some(cut(actual, window))), ("expected", wanted)] {
        let file = format!("{name}.{side}.npy");
        let bytes = array.and_then(|array| npy::encode(&array).ok());
        if bytes.is_none_or(|bytes| std::fs::write(folder.join(&file), bytes).is_err()) {
            run.findings.warn(Diagnostic::warning(expected.span, format!("`{file}` could not be kept")));
        }
    }
}
