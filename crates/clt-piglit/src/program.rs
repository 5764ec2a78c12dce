//! The program of a file.

use std::sync::Arc;

use clt_outcome::Finding;
use clt_spec::{Action, Case, Errors, FileText, Program, SpecText, Step};
use clt_syntax::ast::{Expr, ExprKind, Template};
use clt_syntax::{Diagnostic, Span, parse};

use crate::Result;
use crate::config::Config;
use crate::expression::At;
use crate::search::is_program_test;
use crate::sections::{Kind, Section};

/// The name of a program that was made from a binary.
pub const LOADED: &str = "loaded";

pub enum Code {
    /// Text that stands at this place of the test's own file.
    Source(Span),
    SourceFile(Span, FileText),
    Binary(Expr),
}

impl Code {
    /// `whole` is all of the test's file.
    pub fn find(text: &SpecText, whole: Span, config: &Config, sections: &[Section]) -> Result<Self> {
        let path = |key| {
            let pair = config.get(key)?;
            Some((At(pair.value.whole()), text.file.folder().join(pair.value.as_str().trim())))
        };
        let mut found = Vec::new();
        if !is_program_test(&text.file.path) {
            found.push((Span { end: 0, ..whole }, Self::Source(whole)));
        } else if let Some((At(span), path)) = path("program_source_file") {
            let unreadable = |finding: Finding| {
                Diagnostic::error(span, finding.title)
                    .help("name a UTF-8 file, from this file's folder and without quotes")
            };
            found.push((span, Self::SourceFile(span, FileText::read(&path).map_err(unreadable)?)));
        }
        if let Some((at, path)) = path("program_binary_file") {
            if path.metadata().is_ok_and(|file| file.len() == 0) {
                return Err(Diagnostic::error(at.0, "this file is empty").help("name a program's binary"));
            }
            found.push((at.0, Self::Binary(at.call("file", [at.text(&path.to_string_lossy())]))));
        }
        found.extend(sections.iter().filter_map(|section| match section.kind {
            Kind::Source => Some((section.header, Self::Source(section.raw))),
            Kind::Binary if section.raw.bytes().is_empty() => None,
            Kind::Binary => {
                Some((section.header, Self::Binary(At(section.raw).text(&text.file.text[section.raw.bytes()]))))
            }
            Kind::Config | Kind::Test => None,
        }));
        let mut found = found.into_iter();
        match (found.next(), found.next()) {
            (Some((span, code)), None) if code.source(text).is_some_and(|source| source.trim().is_empty()) => {
                Err(Diagnostic::error(span, "the program is empty").help("write its OpenCL C source"))
            }
            (Some((_, code)), None) => Ok(code),
            (Some((first, _)), Some((second, _))) => {
                Err(Diagnostic::error(second, "this is a second program").also(first, "the first").help("remove one"))
            }
            (None, _) => Err(Diagnostic::error(Span { end: 0, ..whole }, "this test has no program")
                .help("add `program_source_file` to `[config]`, or a `[program source]` section")),
        }
    }

    pub fn source<'a>(&'a self, text: &'a SpecText) -> Option<&'a str> {
        match self {
            Self::Source(span) => Some(&text.file.text[span.bytes()]),
            Self::SourceFile(_, file) => Some(&file.text),
            Self::Binary(_) => None,
        }
    }

    /// Makes `case` one that only builds this, and fails to if `failure` says so.
    pub fn build(
        &self,
        case: &mut Case,
        text: &SpecText,
        options: Option<Template>,
        failure: Option<Span>,
    ) -> Result<()> {
        let refusal = if matches!(self, Self::Binary(_)) { ", CL_INVALID_BINARY" } else { "" };
        let statuses = format!("[CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS{refusal}]");
        let error = failure.map(|span| At(span).parse(&statuses).map(Errors::OneOf)).transpose()?;
        let mut step = Step { span: case.span, error, ..Step::default() };
        match self {
            Self::Source(span) => {
                case.program = Some(Program::Source(Template::plain(&text.file.text[span.bytes()], *span)));
                case.options = options;
            }
            Self::SourceFile(span, file) => {
                case.program = Some(Program::SourceFiles(vec![Template::plain(file.path.to_string_lossy(), *span)]));
                case.options = options;
            }
            Self::Binary(binary) => {
                let at = At(binary.span);
                let call = |source: String| parse::invocation(&at.source(&source)).map(Action::Call).map(Some);
                let options = options.map_or(at.name("NULL"), |options| at.expr(ExprKind::Text(options)));
                let action = call(format!("{LOADED} = clCreateProgramWithBinary(binaries = [{binary}])"))?;
                case.setup = vec![Step { span: at.0, action, ..Step::default() }];
                step.action = call(format!("clBuildProgram({LOADED}, options = {options})"))?;
            }
        }
        case.steps = vec![step];
        Ok(())
    }
}

/// `kernel`'s parameter number `index` plainly points to global or constant memory.
pub fn takes_buffer(source: &str, kernel: &Arc<str>, index: usize) -> bool {
    let is_part_of_name = |character: char| character.is_alphanumeric() || character == '_';
    let mut parameters = source.match_indices(&**kernel).filter_map(|(at, name)| {
        let follows_type = source[..at].strip_suffix(char::is_whitespace)?.trim_end().ends_with("void");
        let list = follows_type.then(|| source[at + name.len()..].trim_start().strip_prefix('('))??;
        list.split_once(')')?.0.split(',').nth(index)
    });
    parameters.next().is_some_and(|parameter| {
        let mut words = parameter.split(|character| !is_part_of_name(character));
        words.any(|word| matches!(word.trim_start_matches("__"), "global" | "constant"))
    })
}
