//! A file's cases as a YAML spec.

use std::path::Path;

use clt_outcome::{Finding, Note, Severity};
use clt_print::{Entry, Printer, Value, conditions};
use clt_spec::{Case, Format, Spec, SpecText};

use crate::file::File;
use crate::search::is_program_test;
use crate::sections::{CLOSING, OPENING, marked_comment};

const PRINTER: Printer = Printer { bare_numbers: true };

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
    let anchor = |path: &str| clt_spec::paths::quoted(&folder.join(path).display().to_string(), "\"");
    let mut previous = "";
    let word = |word| match (std::mem::replace(&mut previous, word), word.strip_prefix("-I")) {
        ("-I", _) => anchor(word),
        (_, Some(path)) if !path.is_empty() => format!("-I{}", anchor(path)),
        _ => word.to_owned(),
    };
    options.split(' ').filter(|word| !word.is_empty()).map(word).collect::<Vec<_>>().join(" ")
}

fn spec(file: &File, text: &SpecText) -> String {
    let building = &file.building;
    let head = [
        (!file.description.is_empty()).then(|| Entry::new("description", Value::literal(&file.description))),
        conditions("requires", &building.requires),
        building.options.as_ref().map(|options| Entry::new("options", Value::text(options))),
        file.code.source(text).map(|source| Entry::new("source", Value::literal(&program(source, text)))),
        PRINTER.steps("setup", &building.setup),
    ];
    let mut entries = Vec::from_iter(head.into_iter().flatten());
    if file.tests.is_empty() {
        entries.extend(PRINTER.step(&building.steps[0]));
    }
    let tests = file.tests.iter().filter_map(|(name, test)| Some(case(name, test.as_ref().ok()?, building)));
    entries.extend(Entry::list("cases", tests));
    clt_print::write(&entries, Format::Yaml)
}

/// The source without piglit's comment, and without blank lines at either end.
fn program(source: &str, text: &SpecText) -> String {
    let comment = marked_comment(source).filter(|_| !is_program_test(&text.file.path));
    let source = comment.map_or(source.to_owned(), |comment| {
        // As in C, a comment stands for a space.
        let (before, after) = (&source[..comment.start - OPENING.len()], &source[comment.end + CLOSING.len()..]);
        let bare = format!("{before}{}{after}", if after.starts_with('\n') { "" } else { " " });
        if bare.trim().is_empty() { "// The program is empty.".to_owned() } else { bare }
    });
    source.trim_end().lines().skip_while(|line| line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect()
}

fn case(name: &str, case: &Case, building: &Case) -> Value {
    let mut entries = vec![Entry::new("name", Value::literal(name))];
    entries.extend(conditions("requires", &case.requires[building.requires.len()..]));
    entries.extend(PRINTER.memory(case));
    match &case.steps[..] {
        [only] if only.lets.is_empty() => entries.extend(PRINTER.step(only)),
        all => entries.extend(PRINTER.steps("steps", all)),
    }
    Value::Map(entries)
}
