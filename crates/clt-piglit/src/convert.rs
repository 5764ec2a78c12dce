//! A file's cases as a YAML spec.

use std::path::Path;

use clt_outcome::{Finding, Note, Severity};
use clt_spec::{Action, Case, Errors, MemoryKind, Spec, SpecText, Step};
use clt_syntax::Span;
use clt_syntax::ast::{Expr, ExprKind, Template};

use crate::file::File;
use crate::search::is_program_test;
use crate::sections::{CLOSING, OPENING, marked_comment};
use crate::yaml::Writer;

/// The spec, unless the findings hold an error.
pub fn convert(text: &SpecText) -> (Option<String>, Vec<Finding>) {
    let mut is_anchored = false;
    let adapt = |options: &str| {
        let anchored = anchor_includes(options, &text.started_in);
        is_anchored = anchored != options;
        anchored
    };
    let file = match Spec::blank(None).case(0).and_then(|blank| File::read(text, blank, adapt)) {
        Ok(file) => file,
        Err(errors) => return (None, errors),
    };
    let errors: Vec<_> = file.tests.iter().filter_map(|(_, case)| case.as_ref().err()).flatten().cloned().collect();
    if !errors.is_empty() {
        return (None, errors);
    }
    let warning = is_anchored.then(|| Finding {
        severity: Severity::Warning,
        title: format!("the `-I` folders of {} are now absolute", text.file.name),
        path: Some(text.file.name.clone()),
        notes: vec![Note::Help("a spec runs in its own folder; before you move it, make them relative to that".into())],
        ..Finding::default()
    });
    (Some(spec(&file, text)), warning.into_iter().collect())
}

fn anchor_includes(options: &str, folder: &Path) -> String {
    let anchor = |path: &str| folder.join(path).display().to_string();
    let mut previous = "";
    let word = |word| match (std::mem::replace(&mut previous, word), word.strip_prefix("-I")) {
        ("-I", _) => anchor(word),
        (_, Some(path)) if !path.is_empty() => format!("-I{}", anchor(path)),
        _ => word.to_owned(),
    };
    options.split(' ').filter(|word| !word.is_empty()).map(word).collect::<Vec<_>>().join(" ")
}

/// As the value of a text key, where `${` is special.
fn escaped(text: &str) -> String {
    Template::plain(text, Span::default()).to_string()
}

fn spec(file: &File, text: &SpecText) -> String {
    let (mut out, building) = (Writer::default(), &file.building);
    if !file.description.is_empty() {
        out.scalar("description", escaped(&file.description));
    }
    out.scalars("requires", &building.requires);
    building.options.iter().for_each(|options| out.scalar("options", options));
    if let Some(source) = file.code.source(text) {
        let comment = marked_comment(source).filter(|_| !is_program_test(&text.file.path));
        let source = comment.map_or(source.to_owned(), |comment| {
            // As in C, a comment stands for a space.
            let (before, after) = (&source[..comment.start - OPENING.len()], &source[comment.end + CLOSING.len()..]);
            let bare = format!("{before}{}{after}", if after.starts_with('\n') { "" } else { " " });
            if bare.trim().is_empty() { "// The program is empty.".to_owned() } else { bare }
        });
        out.block("source", &escaped(&source));
    }
    steps(&mut out, "setup", &building.setup);
    if file.tests.is_empty() {
        step(&mut out, &building.steps[0]);
    }
    out.under("cases", |out| {
        for (name, test) in file.tests.iter().filter_map(|(name, case)| Some((name, case.as_ref().ok()?))) {
            out.item(|out| case(out, name, test, building));
        }
    });
    out.text
}

fn case(out: &mut Writer, name: &str, case: &Case, building: &Case) {
    out.scalar("name", escaped(name));
    out.scalars("requires", &case.requires[building.requires.len()..]);
    for (key, kind) in [("buffers", MemoryKind::Buffer), ("images", MemoryKind::Image)] {
        out.under(key, |out| {
            for memory in case.memory.iter().filter(|memory| memory.kind == kind) {
                out.folded(&memory.name.name, &bare(memory.declaration.to_string(), memory.declaration.data.as_ref()));
            }
        });
    }
    match &case.steps[..] {
        [only] if only.lets.is_empty() => step(out, only),
        all => steps(out, "steps", all),
    }
}

fn steps(out: &mut Writer, key: &str, steps: &[Step]) {
    out.under(key, |out| steps.iter().for_each(|each| out.item(|out| step(out, each))));
}

/// Writes the keys that the reader uses.
fn step(out: &mut Writer, step: &Step) {
    match &step.action {
        Some(Action::Run(launch)) => {
            out.folded("run", &launch.kernel.to_string());
            let keys = ["global", "local", "offset", "program"];
            for (key, value) in keys.into_iter().zip([&launch.global, &launch.local, &launch.offset, &launch.program]) {
                value.iter().for_each(|value| out.verbatim(key, value));
            }
        }
        Some(Action::Call(call)) => out.scalar("call", call),
        Some(Action::For(_)) | None => {}
    }
    if let Some(Errors::OneOf(statuses)) = &step.error {
        out.verbatim("error", statuses);
    }
    out.under("let", |out| {
        step.lets.iter().for_each(|(name, value)| out.folded(&name.name, &bare(value.to_string(), None)))
    });
    out.under("expect", |out| {
        for (place, expected) in &step.expect {
            out.folded(&place.to_string(), &bare(expected.to_string(), Some(&expected.data)));
        }
    });
    out.scalars("check", &step.check);
}

/// Drops the brackets that lists of numbers do not need: around `data`, and as a function's only argument.
fn bare(text: String, data: Option<&Expr>) -> String {
    let text =
        match data.filter(|data| matches!(data.kind, ExprKind::Numbers(_))).and(text.rfind('[').zip(text.rfind(']'))) {
            Some((open, close)) => [&text[..open], &text[open + 1..close], &text[close + 1..]].concat(),
            None => text,
        };
    let mut parts = text.split("([");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| format!("{done}({}", part.replacen("])", ")", 1)))
}
