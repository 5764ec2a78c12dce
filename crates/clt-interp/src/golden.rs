//! `--bless`: writes the file that an expectation names, from the device's result.

use clt_driver::failure;
use clt_eval::{Result, Value};
use clt_syntax::Diagnostic;
use clt_syntax::ast::Expr;
use clt_value::{Array, file};

use crate::expressions::slice::Slice;
use crate::frame::Frame;
use crate::memory::cut;

/// Readies the file that an expectation names, and returns whether there is one to compare with.
pub fn ready_file(frame: &Frame, name: &Expr, slice: &Slice, actual: Option<&Array>) -> Result<bool> {
    let Value::Text(text) = frame.value(name)? else { return Ok(true) };
    let (files, path) = (&frame.run().files, frame.locate(&text));
    files.note_golden(&path, name.span);
    let Some(blessings) = frame.run().settings.bless.as_deref() else {
        if path.exists() {
            return Ok(true);
        }
        let mistake = Diagnostic::error(name.span, format!("cannot read `{text}`: there is no such file"));
        let mistake = mistake.note("a path starts from the spec's own folder");
        return Err(mistake.help("`clt run --bless` writes it from the device's result").into());
    };
    let (Some(actual), Some(window)) = (actual, &slice.window) else { return Ok(false) };
    let unwritable = |why: String| Diagnostic::error(name.span, format!("cannot write `{text}`: {why}"));
    if !files.may_bless(&blessings.into(), &path).map_err(|error| unwritable(error.to_string()))? {
        return Ok(true);
    }
    let result = cut(actual, window);
    // Any NaN matches any other, so such a file would accept nearly every kernel that goes wrong.
    if is_all_nan(&result) {
        let title = format!("`{}` holds nothing but NaN", slice.name);
        let refusal = Diagnostic::error(name.span, title).note("such a result is not blessed");
        return Err(failure(refusal.help("if it is right, expect `nan`")));
    }
    files.propose(&path, file::encode(&text, &result).map_err(|error| unwritable(error.to_string()))?);
    Ok(true)
}

fn is_all_nan(array: &Array) -> bool {
    let leaves = array.element.leaves();
    array.bytes.chunks_exact(array.element.size()).all(|element| {
        leaves.iter().all(|leaf| {
            leaf.scalar
                .format()
                .is_some_and(|real| real.decode(leaf.scalar.read_bits(&element[leaf.offset..])).is_nan())
        })
    })
}
