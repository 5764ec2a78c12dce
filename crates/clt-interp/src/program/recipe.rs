//! What a program is built from.

use std::path::PathBuf;
use std::sync::Arc;

use clt_eval::{Host, Result, Value};
use clt_spec::{Program, Via};
use clt_syntax::{Diagnostic, Span};

use crate::scope::Scope;

/// Cases with equal recipes get the same program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub code: Vec<u8>,
    pub is_il: bool,
    pub options: Option<String>,
    pub via: Via,
    /// Headers are found from here.
    pub folder: PathBuf,
    pub owner: Option<Arc<str>>,
}

impl Recipe {
    /// Whether kernels could leave something behind in the program. Drivers cannot be asked: some always say no.
    pub fn may_have_variables(&self) -> bool {
        let options = self.options.as_deref().unwrap_or_default();
        let newer = |(at, flag): (usize, &str)| !options[at + flag.len()..].to_uppercase().starts_with("CL1.");
        self.is_il || options.match_indices("-cl-std=").any(newer)
    }
}

impl Scope<'_> {
    /// `None` if only a device could tell.
    pub fn recipe(&self, span: Span) -> Result<Option<Recipe>> {
        let case = self.run.case;
        let scope = self.defining("program", span)?;
        let code = scope.recover(scope.code(span))?.flatten();
        let options = case.options.as_ref().map(|options| scope.evaluator().text(options)).transpose()?;
        let (Some(code), None | Some(Some(_))) = (code, &options) else { return Ok(None) };
        let is_il = matches!(case.program, Some(Program::IlFile(_)));
        let via = case.via.or(self.run.settings.via).filter(|via| !is_il || *via == Via::Binary).unwrap_or_default();
        let (folder, owner) = (case.folder.clone(), case.program_owner.clone());
        Ok(Some(Recipe { code, is_il, options: options.flatten(), via, folder, owner }))
    }

    /// The given `source`.
    pub fn source_text(&self, span: Span) -> Result<Value> {
        if let Some(Program::IlFile(_)) = self.run.case.program {
            return Err(Diagnostic::error(span, "a case with `il_file` has no `source`")
                .help("use `file(\"...\")`")
                .into());
        }
        let code = self.defining("source", span)?.code(span)?;
        Ok(code.map_or(Value::Unknown, |code| Value::Text(String::from_utf8_lossy(&code).into())))
    }

    fn code(&self, span: Span) -> Result<Option<Vec<u8>>> {
        match &self.run.case.program {
            Some(Program::Source(text)) => Ok(self.evaluator().text(text)?.map(String::into_bytes)),
            Some(Program::SourceFile(name) | Program::IlFile(name)) => {
                let Some(path) = self.evaluator().text(name)? else { return Ok(None) };
                match self.read_file(&path, name.span)? {
                    code if code.is_empty() => Err(Diagnostic::error(name.span, format!("`{path}` is empty")).into()),
                    code if matches!(self.run.case.program, Some(Program::IlFile(_)))
                        && super::spirv::is_assembly(&code) =>
                    {
                        let mistake =
                            Diagnostic::error(name.span, format!("`{path}` is SPIR-V assembly, not a module"));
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
}
