//! The text and the options that a case's program is built from.

use clt_eval::{Host, Result, Value};
use clt_spec::{Program, Via};
use clt_syntax::{Diagnostic, Span};

use crate::frame::Frame;
use crate::program::{Recipe, spirv};

/// `None` if only a device could tell.
pub fn recipe(frame: &Frame, span: Span) -> Result<Option<Recipe>> {
    let (case, frame) = (frame.case(), &frame.defining("program", span)?);
    let code = frame.recover(code(frame, span))?.flatten();
    let options = case.options.as_ref().map(|options| frame.evaluate(|it| it.text(options))).transpose()?;
    let (Some(code), None | Some(Some(_))) = (code, &options) else { return Ok(None) };
    let is_il = matches!(case.program, Some(Program::IlFile(_)));
    let via = case.via.or(frame.run().settings.via).filter(|via| !is_il || *via == Via::Binary).unwrap_or_default();
    let (folder, owner) = (case.folder.clone(), case.program_owner.clone());
    Ok(Some(Recipe { code, is_il, options: options.flatten(), via, folder, owner }))
}

/// The given `source`.
pub fn text(frame: &Frame, span: Span) -> Result<Value> {
    if let Some(Program::IlFile(_)) = frame.case().program {
        return Err(Diagnostic::error(span, "a case with `il_file` has no `source`")
            .help("use `file(\"...\")`")
            .into());
    }
    let code = code(&frame.defining("source", span)?, span)?;
    Ok(code.map_or(Value::Unknown, |code| Value::Text(String::from_utf8_lossy(&code).into())))
}

fn code(frame: &Frame, span: Span) -> Result<Option<Vec<u8>>> {
    match &frame.case().program {
        Some(Program::Source(text)) => Ok(frame.evaluate(|it| it.text(text))?.map(String::into_bytes)),
        Some(program @ (Program::SourceFile(name) | Program::IlFile(name))) => {
            let Some(path) = frame.evaluate(|it| it.text(name))? else { return Ok(None) };
            match frame.read_file(&path, name.span)? {
                code if code.is_empty() => Err(Diagnostic::error(name.span, format!("`{path}` is empty")).into()),
                code if matches!(program, Program::IlFile(_)) && spirv::is_assembly(&code) => {
                    let mistake = Diagnostic::error(name.span, format!("`{path}` is SPIR-V assembly, not a module"));
                    Err(mistake.help("assemble it with `spirv-as`").into())
                }
                code => Ok(Some(code)),
            }
        }
        None => {
            let mistake = Diagnostic::error(span, "this needs a program, but the case has none");
            Err(mistake.help("add `source`, `source_file` or `il_file`").into())
        }
    }
}
