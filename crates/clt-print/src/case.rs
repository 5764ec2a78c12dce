//! A case and its steps as the entries of a document.

use std::fmt::Display;

use clt_spec::{Action, Binding, Case, Errors, MemoryKind, Procedure, Program, Step};
use clt_syntax::ast::{Expr, ExprKind, Ident, Template};

use crate::{Entry, Value};

const MEMORY_KEYS: [(&str, MemoryKind); 4] = [
    ("buffers", MemoryKind::Buffer),
    ("images", MemoryKind::Image),
    ("svm", MemoryKind::Svm),
    ("host", MemoryKind::Host),
];

#[derive(Clone, Copy, Default)]
pub struct Printer {
    /// Drops the brackets that lists of numbers do not need: around data, and as a function's only argument. Only for
    /// cases whose data holds no other list and no text.
    pub bare_numbers: bool,
}

impl Printer {
    /// A spec of its own, with the case's defaults applied and its matrix values pasted in.
    pub fn case(self, case: &Case) -> Vec<Entry> {
        let program = case.program.as_ref().map(|program| match program {
            Program::Source(source) => text("source", source),
            Program::SourceFiles(names) => several("source_file", names.iter().map(Value::text).collect()),
            Program::Il(assembly) => text("il", assembly),
            Program::IlFile(name) => text("il_file", name),
        });
        let functions = case.functions.iter().map(|it| expression(signature(&it.name, &it.parameters), &it.body));
        let head = [
            (!case.rule.is_empty()).then(|| several("rule", case.rule.iter().map(|it| Value::literal(it)).collect())),
            conditions("requires", &case.requires),
            case.timeout.map(|timeout| Entry::new("timeout", Value::text(duration(timeout)))),
            case.seed.as_ref().map(|seed| Entry::new("seed", Value::literal(seed))),
            Entry::map("env", case.env.iter().map(|(name, value)| Entry::new(name, Value::literal(value)))),
            case.leave_running.then(|| expression("leave_running", true)),
            map("types", &case.types),
            self.lets(&case.lets),
            Entry::map("texts", case.texts.iter().map(|(name, template)| text(&name.name, template))),
            Entry::map("functions", functions),
            Entry::map("procedures", case.procedures.iter().filter_map(|procedure| self.procedure(procedure))),
            case.reference_file.as_ref().map(|name| text("reference_file", name)),
            program,
            case.options.as_ref().map(|options| text("options", options)),
            case.via.map(|via| Entry::new("via", Value::text(via))),
        ];
        let mut entries: Vec<_> =
            head.into_iter().flatten().chain(self.memory(case)).chain(self.steps("setup", &case.setup)).collect();
        match &case.steps[..] {
            // These keys of a step would be taken for the case's.
            [only] if only.lets.is_empty() && only.requires.is_empty() && !nests_steps(only) => {
                entries.extend(self.step(only));
            }
            all => entries.extend(self.steps("steps", all)),
        }
        entries
    }

    pub fn memory(self, case: &Case) -> impl Iterator<Item = Entry> {
        MEMORY_KEYS.into_iter().filter_map(move |(key, kind)| {
            let declared = case.memory.iter().filter(|memory| memory.kind == kind);
            Entry::map(key, declared.map(|it| self.data(&it.name, &it.declaration, it.declaration.data.as_ref())))
        })
    }

    fn procedure(self, procedure: &Procedure) -> Option<Entry> {
        self.steps(&signature(&procedure.name, &procedure.parameters), &procedure.steps)
    }

    pub fn steps(self, key: &str, all: &[Step]) -> Option<Entry> {
        Entry::list(key, all.iter().map(|step| self.step(step)).filter(|entries| !entries.is_empty()).map(Value::Map))
    }

    pub fn step(self, step: &Step) -> Vec<Entry> {
        let optional = |key, expr: &Option<Expr>| expr.as_ref().map(|expr| expression(key, expr));
        let before = [
            optional("when", &step.when),
            conditions("requires", &step.requires),
            Entry::map("save", step.save.iter().map(|(name, contents)| text(&name.to_string(), contents))),
            map("write", &step.write),
        ];
        let action = match &step.action {
            Some(Action::Run(launch)) => vec![
                Some(expression("run", &launch.kernel)),
                optional("global", &launch.global),
                optional("local", &launch.local),
                optional("offset", &launch.offset),
                optional("program", &launch.program),
                optional("queue", &launch.queue),
            ],
            Some(Action::Call(call)) => vec![Some(expression("call", call)), self.steps("callback", &step.callback)],
            Some(Action::Do(call)) => vec![Some(expression("do", call))],
            Some(Action::Reference(call)) => vec![Some(expression("reference", call))],
            Some(Action::Atomic(call)) => vec![Some(expression("atomic", call))],
            Some(Action::Group(steps)) => vec![self.steps("steps", steps)],
            Some(Action::While(repeat)) => vec![
                Some(expression("while", &repeat.condition)),
                carry(&repeat.carry),
                self.steps("steps", &repeat.steps),
            ],
            Some(Action::For(repeat)) => vec![
                Some(expression("for", format!("{} in {}", repeat.name, repeat.over))),
                repeat.threads.then(|| expression("threads", true)),
                carry(&repeat.carry),
                self.steps("steps", &repeat.steps),
            ],
            None => Vec::new(),
        };
        let after = [
            step.error.as_ref().map(|errors| match errors {
                Errors::Any => expression("error", "any"),
                Errors::OneOf(statuses) => expression("error", statuses),
            }),
            optional("wait", &step.wait),
            self.lets(&step.lets),
            Entry::map("expect", step.expect.iter().map(|(place, it)| self.data(place, it, Some(&it.data)))),
            step.stdout.as_ref().map(|output| text("stdout", output)),
            conditions("check", &step.check),
            step.tally.as_ref().and_then(|tally| map("tally", &tally.values)),
            step.tally.as_ref().and_then(|tally| conditions("forbidden", &tally.forbidden)),
        ];
        before.into_iter().chain(action).chain(after).flatten().collect()
    }

    fn lets(self, all: &[(Ident, Binding)]) -> Option<Entry> {
        Entry::map("let", all.iter().map(|(name, value)| self.data(name, value, None)))
    }

    /// `data` is the part of `value` that may be a list of numbers.
    fn data(self, key: impl Display, value: impl Display, data: Option<&Expr>) -> Entry {
        let mut text = value.to_string();
        if self.bare_numbers {
            let numbers = data.filter(|data| matches!(data.kind, ExprKind::Numbers(_)));
            if let Some((open, close)) = numbers.and(text.rfind('[').zip(text.rfind(']'))) {
                text = [&text[..open], &text[open + 1..close], &text[close + 1..]].concat();
            }
            let mut parts = text.split("([");
            let first = parts.next().unwrap_or_default().to_owned();
            text = parts.fold(first, |done, part| done + "(" + &part.replacen("])", ")", 1));
        }
        expression(key, text)
    }
}

fn nests_steps(step: &Step) -> bool {
    matches!(step.action, Some(Action::For(_) | Action::While(_) | Action::Group(_)))
}

fn signature(name: &Ident, parameters: &[Ident]) -> String {
    format!("{name}({})", comma_separated(parameters))
}

fn carry(names: &[Ident]) -> Option<Entry> {
    (!names.is_empty()).then(|| expression("carry", comma_separated(names)))
}

fn comma_separated(names: &[Ident]) -> String {
    Vec::from_iter(names.iter().map(|name| &*name.name)).join(", ")
}

/// One alone, and more as a list.
fn several(key: &str, mut values: Vec<Value>) -> Entry {
    Entry::new(key, if values.len() == 1 { values.remove(0) } else { Value::List(values) })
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

/// One alone, and more as a list.
pub fn conditions(key: &str, all: &[Expr]) -> Option<Entry> {
    (!all.is_empty()).then(|| several(key, all.iter().map(Value::expression).collect()))
}
