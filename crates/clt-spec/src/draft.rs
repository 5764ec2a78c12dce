//! A file's cases with their defaults, before any matrix is expanded or expression parsed.

use std::collections::HashMap;

use clt_syntax::document::Node;
use clt_syntax::{Diagnostic, Span};

use crate::Fields;
use crate::defaults::{Defaults, overlay};
use crate::imports::{FILE_KEYS, check_library, is_library};
use crate::keys::{BUILD_KEYS, MEMORY_KEYS, PROGRAM_KEYS, Table, is_step_key};

pub struct Draft {
    pub fields: Fields,
    /// Its name, or the start of its file.
    pub span: Span,
    /// All that is written for this case alone.
    pub extent: Span,
    /// What stands in its id if it has no name of its own to go there.
    pub stand_in: Option<String>,
    pub mistakes: Vec<Diagnostic>,
}

/// The keys that reach a file's cases, from the nearest to the farthest.
pub struct Layers {
    pub top: Fields,
    pub imported: Fields,
    pub suite: Fields,
}

/// At least one draft. `mistakes` gets those that are no one case's.
pub fn drafts(root: Option<&Node>, layers: Layers, mistakes: &mut Vec<Diagnostic>) -> Vec<Draft> {
    let Layers { mut top, imported, suite } = layers;
    if let Some(field) = top.field("library").filter(|_| is_library(&top)) {
        check_library(&top, mistakes);
        if mistakes.is_empty() {
            let mistake = Diagnostic::error(field.span, "this file is a library, and holds no case");
            mistakes.push(mistake.help("run a spec that imports it"));
        }
    }
    let (cases, has_cases) = (top.items("cases").to_vec(), top.has("cases"));
    top.0.retain(|field| !FILE_KEYS.contains(&field.key.name));
    let mut suite = Defaults::new(suite);
    if cases.is_empty() {
        let span = top.text("name").map(|name| name.whole()).or(root.map(Node::head)).unwrap_or_default();
        let extent = root.map(|root| root.span).unwrap_or_default();
        let fields = suite.apply(&Defaults::new(imported).apply(&top));
        let mut draft = Draft { fields, span, extent, stand_in: None, mistakes: Vec::new() };
        if !has_cases {
            draft.check(&top, mistakes.is_empty());
        }
        return vec![draft];
    }

    let mut defaults = Defaults::new(overlay(&imported, &top));
    let mut names = HashMap::new();
    let draft = |(index, node): (usize, &Node)| {
        let mut found = Vec::new();
        let own = Table::Case.fields(node, &mut found);
        let is_sound = found.is_empty() && mistakes.is_empty();
        let span = own.text("name").map_or(node.head(), |name| name.whole());
        let stand_in = match own.text("name").map(|name| one_line(name.as_str())) {
            None => Some(format!("(case {})", index + 1)),
            Some(name) => names.insert(name.clone(), span).map(|first| {
                let mistake = Diagnostic::error(span, format!("there are two cases called `{name}`"));
                found.push(mistake.also(first, "the other").help("rename one of them"));
                format!("{name} (case {})", index + 1)
            }),
        };
        let mut draft =
            Draft { fields: suite.apply(&defaults.apply(&own)), span, extent: node.span, stand_in, mistakes: found };
        draft.check(&own, is_sound);
        draft
    };
    let drafts = cases.iter().enumerate().map(draft).collect();
    mistakes.extend(defaults.unreached(&top));
    drafts
}

/// `text` with one space for each run of white space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Draft {
    /// What is missing is judged only if `is_sound`: otherwise it is likely there, and misspelt.
    fn check(&mut self, own: &Fields, is_sound: bool) {
        let Self { fields, mistakes, span, .. } = self;
        fields.refuse_rivals(&PROGRAM_KEYS, "a case has one program; put other sources under `texts`", mistakes);
        let step_keys = || fields.0.iter().filter(|field| is_step_key(field.key.name));
        if let Some(steps) = fields.field("steps") {
            let beside = own.0.iter().filter(|field| is_step_key(field.key.name) && field.value.is_some());
            mistakes.extend(beside.map(|field| {
                Diagnostic::error(field.span, format!("`{}` cannot stand beside `steps`", field.key.name))
                    .also(steps.span, "the case's steps")
                    .help("move it into one of the steps; steps that several cases share go under `setup`")
            }));
        }
        if !is_sound {
            return;
        }
        if let Some(filter) = fields.field("where").filter(|_| !fields.has("matrix")) {
            let mistake = Diagnostic::error(filter.span, "`where` has no `matrix` to choose from");
            mistakes.push(mistake.help("to skip a case, use `requires`"));
        }
        let has_program = fields.has_any(&PROGRAM_KEYS);
        if !has_program {
            mistakes.extend(own.among(&BUILD_KEYS).map(|field| {
                Diagnostic::error(field.span, format!("`{}` has no program to apply to", field.key.name))
                    .help("add `source`, `source_file` or `il_file`; a `call` takes its options as an argument")
            }));
        }
        if fields.has("steps") || !fields.items("setup").is_empty() || step_keys().any(|field| field.key.name != "when")
        {
            return;
        }
        if let Some(memory) = fields.among(&MEMORY_KEYS).next() {
            let mistake = Diagnostic::error(memory.span, "this memory is declared in a case with no step");
            let mistake = if own.has(memory.key.name) {
                mistake
            } else {
                mistake.also(*span, "this case only builds its program")
            };
            mistakes.push(mistake.help("add `run` and `expect`, or remove the memory"));
        } else if !has_program {
            mistakes.push(
                Diagnostic::error(*span, "this case tests nothing").help("give it a `source`, a `call` or `steps`"),
            );
        }
    }
}
