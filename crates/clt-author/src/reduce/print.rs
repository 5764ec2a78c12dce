//! One case as a spec of its own, with its defaults applied and its matrix values pasted in.

use std::fmt::Display;

use clt_spec::{Action, Case, Errors, Format, MemoryKind, Program, Step};
use clt_syntax::ast::{Expr, Template};

use crate::document::{self, Entry, Value};

const MEMORY_KEYS: [(&str, MemoryKind); 4] = [
    ("buffers", MemoryKind::Buffer),
    ("images", MemoryKind::Image),
    ("svm", MemoryKind::Svm),
    ("host", MemoryKind::Host),
];

pub fn spec(case: &Case, format: Format) -> String {
    let program = case.program.as_ref().map(|program| match program {
        Program::Source(source) => text("source", source),
        Program::SourceFile(name) => text("source_file", name),
        Program::IlFile(name) => text("il_file", name),
    });
    let head = [
        conditions("requires", &case.requires),
        case.timeout.map(|timeout| Entry::new("timeout", Value::text(duration(timeout)))),
        map("types", &case.types),
        map("let", &case.lets),
        Entry::map("texts", case.texts.iter().map(|(name, template)| text(&name.name, template))),
        program,
        case.options.as_ref().map(|options| text("options", options)),
        case.via.map(|via| Entry::new("via", Value::text(via))),
    ];
    let memory = MEMORY_KEYS.map(|(key, kind)| {
        let declared = case.memory.iter().filter(|memory| memory.kind == kind);
        Entry::map(key, declared.map(|memory| expression(&memory.name, &memory.declaration)))
    });
    let mut entries: Vec<_> = head.into_iter().chain(memory).chain([steps("setup", &case.setup)]).flatten().collect();
    match &case.steps[..] {
        // These keys of a step would be taken for the case's.
        [only] if only.lets.is_empty() && only.requires.is_empty() && !matches!(only.action, Some(Action::For(_))) => {
            entries.extend(step(only));
        }
        all => entries.extend(steps("steps", all)),
    }
    document::write(&entries, format)
}

fn duration(time: std::time::Duration) -> String {
    if time.subsec_millis() == 0 { format!("{}s", time.as_secs()) } else { format!("{}ms", time.as_millis()) }
}

fn text(key: &str, template: &Template) -> Entry {
    Entry::new(key, Value::text(template))
}

fn expression(key: impl Display, value: impl Display) -> Entry {
    Entry::new(key, Value::expression(value))
}

fn map(key: &str, pairs: &[(impl Display, impl Display)]) -> Option<Entry> {
    Entry::map(key, pairs.iter().map(|(name, value)| expression(name, value)))
}

fn conditions(key: &str, all: &[Expr]) -> Option<Entry> {
    match all {
        [only] => Some(expression(key, only)),
        _ => Entry::list(key, all.iter().map(Value::expression)),
    }
}

fn steps(key: &str, all: &[Step]) -> Option<Entry> {
    Entry::list(key, all.iter().map(step).filter(|entries| !entries.is_empty()).map(Value::Map))
}

fn step(step: &Step) -> Vec<Entry> {
    let optional = |key, expr: &Option<Expr>| expr.as_ref().map(|expr| expression(key, expr));
    let before = [optional("when", &step.when), conditions("requires", &step.requires), map("write", &step.write)];
    let action = match &step.action {
        Some(Action::Run(launch)) => vec![
            Some(expression("run", &launch.kernel)),
            optional("global", &launch.global),
            optional("local", &launch.local),
            optional("offset", &launch.offset),
            optional("program", &launch.program),
            optional("queue", &launch.queue),
        ],
        Some(Action::Call(call)) => vec![Some(expression("call", call))],
        Some(Action::For(repeat)) => vec![
            Some(expression("for", format!("{} in {}", repeat.name, repeat.over))),
            repeat.threads.then(|| expression("threads", true)),
            steps("steps", &repeat.steps),
        ],
        None => Vec::new(),
    };
    let after = [
        step.error.as_ref().map(|errors| match errors {
            Errors::Any => expression("error", "any"),
            Errors::OneOf(statuses) => expression("error", statuses),
        }),
        optional("wait", &step.wait),
        map("let", &step.lets),
        map("expect", &step.expect),
        step.stdout.as_ref().map(|output| text("stdout", output)),
        conditions("check", &step.check),
    ];
    before.into_iter().chain(action).chain(after).flatten().collect()
}
