//! Loading and discovery, from outside.

mod defaults;
mod discovery;
mod imports;
mod labels;
mod matrix;
mod mistakes;
mod procedures;
mod properties;
mod rules;
mod schema;
mod steps;

use clt_outcome::{Finding, Note};
use clt_spec::{Action, Case, Errors, Program, Spec, SpecText, Step};

fn load(text: &str) -> (Spec, Vec<Finding>) {
    Spec::load(&SpecText::new("t.yaml", text))
}

fn ids(spec: &Spec) -> Vec<String> {
    spec.entries().map(|entry| entry.id).collect()
}

/// Each as `line:column «marked» title | note | note`.
fn show(findings: &[Finding]) -> String {
    let show = |finding: &Finding| {
        let place =
            finding.excerpts.first().map(|at| format!("{}:{} «{}» ", at.line, at.column, &at.text[at.start..at.end]));
        let notes = finding.notes.iter().map(|(Note::Note(note) | Note::Help(note))| format!(" | {note}"));
        format!("{}{}{}", place.unwrap_or_default(), finding.title, notes.collect::<String>())
    };
    findings.iter().map(show).collect::<Vec<_>>().join("\n")
}

fn outline_steps(steps: &[Step]) -> String {
    let outline = |step: &Step| {
        let mut parts: Vec<_> = step.when.iter().map(|when| format!("when {when}")).collect();
        parts.extend(step.requires.iter().map(|condition| format!("requires {condition}")));
        parts.extend(step.write.iter().map(|(place, data)| format!("write {place}: {data}")));
        match &step.action {
            Some(Action::Run(launch)) => {
                parts.push(format!("run {}", launch.kernel));
                let keys = ["global", "local", "offset", "program", "queue"];
                let values = [&launch.global, &launch.local, &launch.offset, &launch.program, &launch.queue];
                parts.extend(
                    keys.iter().zip(values).filter_map(|(key, value)| Some(format!("{key} {}", value.as_ref()?))),
                );
            }
            Some(Action::Call(call)) => parts.push(format!("call {call}")),
            Some(Action::For(each)) => {
                let threads = if each.threads { " at once" } else { "" };
                parts.push(format!("for {} in {}{threads} {}", each.name, each.over, outline_steps(&each.steps)));
            }
            Some(Action::While(each)) => parts.push(format!("while {} {}", each.condition, outline_steps(&each.steps))),
            Some(Action::Group(steps)) => parts.push(outline_steps(steps)),
            Some(Action::Do(call)) => parts.push(format!("do {call}")),
            Some(Action::Reference(call)) => parts.push(format!("reference {call}")),
            Some(Action::Atomic(call)) => parts.push(format!("atomic {call}")),
            None => {}
        }
        parts.extend(step.error.iter().map(|errors| match errors {
            Errors::Any => "any error".to_owned(),
            Errors::OneOf(statuses) => format!("error {statuses}"),
        }));
        parts.extend(step.wait.iter().map(|condition| format!("wait {condition}")));
        parts.extend(step.lets.iter().map(|(name, value)| format!("let {name}: {value}")));
        parts.extend(step.expect.iter().map(|(place, data)| format!("expect {place}: {data}")));
        parts.extend(step.stdout.iter().map(|text| format!("stdout {text}")));
        parts.extend(step.check.iter().map(|condition| format!("check {condition}")));
        format!("{{{}}}", parts.join("; "))
    };
    steps.iter().map(outline).collect()
}

/// All that a case means, on one line.
fn outline(case: &Case) -> String {
    let mut parts = vec![case.id.clone()];
    parts.extend(case.timeout.map(|timeout| format!("timeout {timeout:?}")));
    parts.extend(case.requires.iter().map(|condition| format!("requires {condition}")));
    parts.extend(case.types.iter().map(|(name, definition)| format!("type {name}: {definition}")));
    parts.extend(case.lets.iter().map(|(name, value)| format!("let {name}: {value}")));
    parts.extend(case.texts.iter().map(|(name, text)| format!("text {name}: {text}")));
    parts.extend(case.functions.iter().map(|it| format!("function {}: {}", it.name, it.body)));
    parts.extend(case.procedures.iter().map(|it| format!("procedure {} {}", it.name, outline_steps(&it.steps))));
    parts.extend(case.reference_file.iter().map(|path| format!("reference_file {path}")));
    parts.extend(case.program.iter().map(|program| match program {
        Program::Source(text) => format!("source {text}"),
        Program::SourceFiles(paths) => {
            format!("source_file {}", Vec::from_iter(paths.iter().map(ToString::to_string)).join(" + "))
        }
        Program::Il(text) => format!("il {text}"),
        Program::IlFile(path) => format!("il_file {path}"),
    }));
    parts.extend(case.options.iter().map(|options| format!("options {options}")));
    parts.extend(case.via.map(|via| format!("via {via}")));
    parts.extend(case.memory.iter().map(|memory| format!("{:?} {}: {}", memory.kind, memory.name, memory.declaration)));
    parts.extend((!case.setup.is_empty()).then(|| format!("setup {}", outline_steps(&case.setup))));
    parts.push(outline_steps(&case.steps));
    parts.join("; ")
}

fn outlines(spec: &Spec) -> Vec<String> {
    spec.entries()
        .map(|entry| spec.case(entry.number).map_or_else(|findings| show(&findings), |case| outline(&case)))
        .collect()
}

#[track_caller]
fn check_cases(text: &str, wanted: &[&str]) {
    assert_eq!(outlines(&load(text).0), wanted);
}

/// Compares every row before failing, so that one run shows all that differ.
#[track_caller]
fn check_mistakes(rows: &[(&str, &str)]) {
    let mut report = String::new();
    for (text, wanted) in rows {
        let (spec, findings) = load(text);
        let got = show(&findings);
        if got != *wanted || spec.entries().all(|entry| spec.case(entry.number).is_ok()) {
            report += &format!("{text:?}\n  wanted {wanted}\n  got    {got}\n");
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

/// Each text must have exactly one mistake, which starts with the words beside it.
#[track_caller]
fn check_refusals(rows: &[(&str, &str)]) {
    let mut report = String::new();
    for (text, wanted) in rows {
        let (spec, findings) = load(text);
        let got = show(&findings);
        if findings.len() != 1 || !got.starts_with(wanted) || spec.case(0).is_ok() {
            report += &format!("{text:?}\n  wanted {wanted}\n  got    {got}\n");
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

#[track_caller]
fn first_case(text: &str) -> Case {
    load(text).0.case(0).unwrap_or_else(|findings| panic!("{}", show(&findings)))
}
