//! The text and the options that a case's program is built from.

use std::collections::HashSet;

use clt_driver::Facts;
use clt_eval::{Host, Result, Value};
use clt_source::Includes;
use clt_spec::{Program, Via};
use clt_syntax::ast::Template;
use clt_syntax::{Diagnostic, Span};

use super::source_places::{bytes_in_file, bytes_in_text, pointing_at};
use crate::frame::Frame;
use crate::program::{Recipe, spirv};

/// `None` if only a device could tell.
pub fn recipe(frame: &Frame, span: Span) -> Result<Option<Recipe>> {
    let (case, frame) = (frame.case(), &frame.defining("program", span)?);
    let strings = frame.recover(strings(frame, span))?.flatten();
    let options = case.options.as_ref().map(|options| frame.evaluate(|it| it.text(options))).transpose()?;
    let (Some(strings), None | Some(Some(_))) = (strings, &options) else { return Ok(None) };
    let is_il = matches!(case.program, Some(Program::Il(_) | Program::IlFile(_)));
    let via = case.via.or(frame.run().settings.via).filter(|via| !is_il || *via == Via::Binary).unwrap_or_default();
    let (folder, owner, lengths) =
        (case.folder.clone(), case.program_owner.clone(), strings.iter().map(Vec::len).collect());
    let recipe = Recipe { code: strings.concat(), lengths, is_il, options: options.flatten(), via, folder, owner };
    fetch_headers(frame, &recipe);
    Ok(Some(recipe))
}

/// The driver reads them itself, and which they are may depend on the device.
fn fetch_headers(frame: &Frame, recipe: &Recipe) {
    let observer = frame.run().backend.observer();
    let Some(mirror) = observer.mirror().filter(|_| !recipe.is_il) else { return };
    let mut asked = HashSet::new();
    loop {
        let mut includes = Includes::new(&recipe.folder, recipe.options.as_deref().unwrap_or_default());
        includes.expand(&String::from_utf8_lossy(&recipe.code));
        let unasked = includes.tried.into_iter().filter(|path| path.starts_with(mirror) && asked.insert(path.clone()));
        if Vec::from_iter(unasked.map(|path| observer.fetch(path))).is_empty() {
            return;
        }
    }
}

/// The given `source`.
pub fn text(frame: &Frame, span: Span) -> Result<Value> {
    if let Some(Program::Il(_) | Program::IlFile(_)) = frame.case().program {
        let mistake = Diagnostic::error(span, "a case with `il` or `il_file` has no `source`");
        return Err(mistake.help("use `file(\"...\")`").into());
    }
    let strings = strings(&frame.defining("source", span)?, span)?;
    Ok(strings.map_or(Value::Unknown, |strings| Value::Text(String::from_utf8_lossy(&strings.concat()).into())))
}

/// What the driver gets.
fn strings(frame: &Frame, span: Span) -> Result<Option<Vec<Vec<u8>>>> {
    let text = |template| frame.evaluate(|it| it.text(template));
    let one = match &frame.case().program {
        Some(Program::Source(source)) => text(source)?.map(String::into_bytes),
        Some(Program::SourceFiles(names)) => {
            return names.iter().map(|name| Ok(file(frame, name)?.map(|it| it.1))).collect();
        }
        Some(Program::Il(il)) => {
            let assemble = |text: String| {
                clt_spirv::assemble(&text).map_err(|mistake| {
                    let place = bytes_in_text(frame, il, (mistake.range.start, mistake.range.len()), "");
                    pointing_at(&mistake.message, Vec::from_iter(place), il.span).help(mistake.remedy)
                })
            };
            text(il)?.map(assemble).transpose()?
        }
        Some(Program::IlFile(name)) => {
            file(frame, name)?.map(|(path, code)| module(frame, &path, code, name.span)).transpose()?
        }
        None => {
            let mistake = Diagnostic::error(span, "this needs a program, but the case has none");
            return Err(mistake.help("add `source`, `source_file`, `il` or `il_file`").into());
        }
    };
    Ok(one.map(|one| vec![one]))
}

/// Its path and its contents.
fn file(frame: &Frame, name: &Template) -> Result<Option<(String, Vec<u8>)>> {
    let Some(path) = frame.evaluate(|it| it.text(name))? else { return Ok(None) };
    match frame.read_file(&path, name.span)? {
        code if code.is_empty() => Err(Diagnostic::error(name.span, format!("`{path}` is empty")).into()),
        code => Ok(Some((path, code))),
    }
}

fn module(frame: &Frame, path: &str, code: Vec<u8>, span: Span) -> Result<Vec<u8>> {
    if !path.ends_with(".spvasm") && !spirv::is_assembly(&code) {
        return Ok(code);
    }
    let text = String::from_utf8_lossy(&code).into_owned();
    Ok(clt_spirv::assemble(&text).map_err(|mistake| {
        let place = bytes_in_file(frame, path, text.clone(), (mistake.range.start, mistake.range.len()), "", span);
        pointing_at(&mistake.message, vec![place], span).help(mistake.remedy)
    })?)
}

/// Those that the device's compiler defines.
pub(crate) fn macros(facts: &Facts, options: &str) -> Vec<String> {
    let number = |version: &str| format!("{}0", version.replace('.', ""));
    let language = clt_source::option_values(options, "-cl-std=CL").into_iter().next().unwrap_or_else(|| "1.2".into());
    let mut macros = vec![
        format!("__OPENCL_VERSION__={}", number(&facts.version.to_string())),
        format!("__OPENCL_C_VERSION__={}", number(if language.starts_with('C') { "2.0" } else { &language })),
    ];
    let languages = facts.capabilities.iter().filter_map(|name| name.strip_prefix("CL")?.split_once('.'));
    macros.extend(
        languages
            .filter(|(major, _)| major.len() == 1)
            .map(|(major, minor)| format!("CL_VERSION_{major}_{minor}={major}{minor}0")),
    );
    macros
        .extend(facts.macros().chain(facts.has("__opencl_c_images").then_some("__IMAGE_SUPPORT__")).map(str::to_owned));
    macros
}
