//! A whole file as cases.

use std::collections::{HashMap, HashSet};

use clt_outcome::Finding;
use clt_spec::{Case, Entry, Spec, SpecText, limits};
use clt_syntax::{Diagnostic, Sources, Span};
use clt_value::Random;

use crate::config::Config;
use crate::program::Code;
use crate::search::is_program_test;
use crate::sections::{CLOSING, Kind, OPENING, Section, marked_comment, sections, stray_header};
use crate::test::Tests;

pub type Found<T> = Result<T, Vec<Finding>>;

pub struct File {
    pub description: String,
    pub code: Code,
    /// The case that only builds the program. Each test's case starts as a copy of it.
    pub building: Case,
    /// By their names, which differ.
    pub tests: Vec<(String, Found<Case>)>,
}

/// One case for each `[test]`, or else one that builds the program, and the mistakes of them all.
pub fn load(text: &SpecText) -> (Spec, Vec<Finding>) {
    let blank = Spec::blank(text.suite.clone());
    let program = Random::from_text(&text.id).bits(0);
    // As in piglit, a test may read what an earlier one left in the program's variables.
    let entry = Entry { id: text.id.clone(), program, in_order: true, ..blank.entry(0) };
    let cases = match blank.case(0).and_then(|blank| File::read(text, blank, str::to_owned)) {
        Err(findings) => vec![(entry, Err(findings))],
        Ok(File { description, building, tests, .. }) => {
            let entry = Entry { description: description.into(), ..entry };
            let named = |(name, case): (String, Found<Case>)| {
                let id = format!("{}::{name}", text.id);
                (Entry { id: id.clone(), ..entry.clone() }, case.map(|case| Case { id, ..case }))
            };
            if tests.is_empty() { vec![(entry, Ok(building))] } else { tests.into_iter().map(named).collect() }
        }
    };
    let findings = cases.iter().filter_map(|(_, case)| case.as_ref().err()).flatten().take(limits::FINDINGS);
    let findings = findings.cloned().collect();
    (Spec::from_cases(cases), findings)
}

impl File {
    /// `blank` has the suite's defaults, and `adapt` may change the `build_options`.
    pub fn read(text: &SpecText, mut blank: Case, adapt: impl FnOnce(&str) -> String) -> Found<Self> {
        let content = &text.file.text;
        let whole = Span::new(blank.sources.add(text.file.source()), 0..content.len());
        let sources = blank.sources.clone();
        let refuse = |mistake| resolve(vec![mistake], &sources);

        let part = if is_program_test(&text.file.path) { Some(whole.bytes()) } else { marked_comment(content) };
        if let (None, Some(header)) = (&part, stray_header(content)) {
            let mistake = Diagnostic::error(Span::new(whole.file, header), "this section is not in piglit's comment");
            return Err(refuse(
                mistake.help(format!("put `{OPENING}` before the sections, and `{CLOSING}` after them")),
            ));
        }
        let mut mistakes = Vec::new();
        let sections = sections(content, part.unwrap_or_default(), whole.file, &mut mistakes);
        let head = sections.iter().find(|section| section.kind == Kind::Config);
        let config = head.map(|section| Config::read(&section.pairs, &mut mistakes)).unwrap_or_default();
        if mistakes.is_empty() {
            mistakes.extend(misplaced(&sections, &config));
        }
        if !mistakes.is_empty() {
            return Err(resolve(mistakes, &sources));
        }

        let code = Code::find(text, whole, &config, &sections).map_err(refuse)?;
        let span = head.map_or(Span { end: 0, ..whole }, |section| section.header);
        let options = config.options(&adapt(config.build_options()), span).map_err(refuse)?;
        let (id, folder) = (text.id.clone(), text.started_in.clone());
        let mut building = Case { id, span, folder, program_owner: Some(text.id.as_str().into()), ..blank };
        building.requires.extend(config.requires.iter().cloned());
        code.build(&mut building, text, options, config.build_failure).map_err(refuse)?;

        let mut maker = Tests::new(&building, &config.launch, code.source(text).unwrap_or_default());
        let (mut names, mut invalid, mut tests) = (Names::default(), 0, Vec::new());
        for section in sections.iter().filter(|section| section.kind == Kind::Test) {
            let case = maker.case(section).map_err(|mistakes| resolve(mistakes, &sources));
            invalid += case.as_ref().err().map_or(0, Vec::len);
            tests.push((names.unique(section, tests.len()), case));
            if invalid > limits::FINDINGS {
                return Err(tests.into_iter().filter_map(|(_, case)| case.err()).flatten().collect());
            }
        }
        let description = config.get("name").map(|pair| pair.value.as_str().trim().to_owned()).unwrap_or_default();
        Ok(Self { description, code, building, tests })
    }
}

fn resolve(mut mistakes: Vec<Diagnostic>, sources: &Sources) -> Vec<Finding> {
    mistakes.sort_by_key(Diagnostic::span);
    mistakes.into_iter().take(limits::FINDINGS).map(|mistake| mistake.resolve(sources)).collect()
}

/// The first section that may not stand where it does.
fn misplaced(sections: &[Section], config: &Config) -> Option<Diagnostic> {
    let headers = |kind| sections.iter().filter(move |section| section.kind == kind).map(|section| section.header);
    let (head, test) = (headers(Kind::Config).next(), headers(Kind::Test).next());
    if let Some(second) = headers(Kind::Config).nth(1) {
        return Some(Diagnostic::error(second, "this is a second `[config]`").help("join the two"));
    }
    if let Some(test) = test.filter(|test| head.is_none_or(|head| head > *test)) {
        return Some(Diagnostic::error(test, "there is no `[config]` before this test").help("put one first"));
    }
    let (failure, run) = config.build_failure.zip(test.or(config.kernel().map(|kernel| kernel.span)))?;
    let mistake = Diagnostic::error(run, "no kernel can run, since the build must fail").also(failure, "expected here");
    Some(mistake.help("move the tests to a file of their own"))
}

/// piglit's tests may have no name, or the same one.
#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Names {
    fn unique(&mut self, section: &Section, number: usize) -> String {
        let written = match section.pairs.iter().rfind(|pair| pair.key == "name") {
            Some(pair) => pair.value.as_str().split_whitespace().collect::<Vec<_>>().join(" "),
            None => format!("test {}", number + 1),
        };
        let mut name = written.clone();
        while !self.taken.insert(name.clone()) {
            let repeat = self.repeats.entry(written.clone()).or_insert(1);
            *repeat += 1;
            name = format!("{written} ({repeat})");
        }
        name
    }
}
