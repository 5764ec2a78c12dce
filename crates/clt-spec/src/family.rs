//! A draft with its matrix: all the cases that one entry of `cases` stands for.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use clt_eval::Result;
use clt_syntax::document::Node;
use clt_syntax::{Diagnostic, Text, parse};

use crate::build::Builder;
use crate::constants::{CONSTANT_KEYS, into_mistakes};
use crate::draft::{Draft, one_line};
use crate::keys::{BUILD_KEYS, PROGRAM_KEYS};
use crate::limits;
use crate::matrix::{Matrix, too_many_combinations};
use crate::mentions::{defined_name, inserted_words, words};
use crate::scope::Scope;
use crate::spec::Context;
use crate::{Case, Entry, environment, parse_duration, rule_link};

const ENTRY_KEYS: [&str; 7] = ["name", "description", "tags", "timeout", "rule", "env", "leave_running"];

pub struct Family {
    draft: Draft,
    /// If it has a mistake, the family is one case.
    matrix: Matrix,
    /// The combinations that `where` leaves, if there is a `where`.
    kept: Option<Vec<u32>>,
    /// Every case's entry before its combination is added, unless values are pasted into it.
    common: OnceLock<Option<Entry>>,
    /// Like `common`, it is made when first needed: a worker runs few of a large file's families.
    program: OnceLock<Option<ProgramHash>>,
}

/// A hash of what makes the program, and the matrix names whose values are still to be added.
type ProgramHash = (u64, Vec<(usize, usize)>);

/// What some texts depend on, directly or not.
#[derive(Default)]
struct Dependencies<'a> {
    definitions: Vec<&'a Node>,
    matrix_names: Vec<(usize, usize)>,
}

impl Family {
    /// Every matrix is counted before any is walked, so that a file with too many combinations is refused at once.
    pub fn all(mut drafts: Vec<Draft>, context: &Context, mistakes: &mut Vec<Diagnostic>) -> Vec<Self> {
        let (mut room, mut matrices) = (limits::COMBINATIONS, Vec::new());
        for draft in &mut drafts {
            let scope = Scope::new(&context.sources, &context.api, &draft.fields, Vec::new());
            let matrix = Matrix::read(draft.fields.pairs("matrix"), &scope).unwrap_or_else(|found| {
                draft.mistakes.extend(found);
                Matrix::default()
            });
            let Some(rest) = room.checked_sub(matrix.combinations()) else {
                mistakes.push(too_many_combinations(draft.span));
                return vec![Self::new(
                    Draft { fields: Default::default(), ..drafts.remove(0) },
                    Matrix::default(),
                    context,
                )];
            };
            room = rest;
            matrices.push(matrix);
        }
        drafts.into_iter().zip(matrices).map(|(draft, matrix)| Self::new(draft, matrix, context)).collect()
    }

    fn new(draft: Draft, matrix: Matrix, context: &Context) -> Self {
        let mut family = Self { draft, matrix, kept: None, common: OnceLock::new(), program: OnceLock::new() };
        match family.choose(context) {
            Ok(kept) => family.kept = kept,
            Err(stop) => {
                family.draft.mistakes.extend(into_mistakes(stop));
                family.kept = Some(vec![0]);
            }
        }
        family
    }

    pub fn len(&self) -> usize {
        self.kept.as_ref().map_or_else(|| self.matrix.combinations(), Vec::len)
    }

    /// Whether its ids could be another family's, though their names differ.
    pub fn has_unusual_name(&self) -> bool {
        self.draft.fields.text("name").is_some_and(|name| name.as_str().contains(['[', '$']))
    }

    pub fn refuse_id(&mut self, id: &str) {
        let mistake = Diagnostic::error(self.draft.span, format!("two cases have the id `{id}`"));
        self.draft.mistakes.push(mistake.help("rename one of them"));
    }

    fn combination(&self, index: usize) -> usize {
        self.kept.as_ref().map_or(index, |kept| kept[index] as usize)
    }

    fn scope<'a>(&'a self, context: &'a Context, combination: usize) -> Scope<'a> {
        Scope::new(&context.sources, &context.api, &self.draft.fields, self.matrix.values(combination))
    }

    fn texts<'a>(&'a self, keys: &'a [&str]) -> impl Iterator<Item = &'a Text> {
        keys.iter().flat_map(|key| self.draft.fields.items(key)).filter_map(Node::as_text)
    }

    fn dependencies<'a>(&'a self, names: impl Iterator<Item = &'a str>) -> Dependencies<'a> {
        let (mut pending, mut seen, mut found) = (Vec::from_iter(names), HashSet::new(), Dependencies::default());
        let pairs = CONSTANT_KEYS.into_iter().flat_map(|key| self.draft.fields.pairs(key));
        let definitions: HashMap<_, _> = pairs.map(|pair| (pair.key.as_str(), &pair.value)).collect();
        let functions = self.draft.fields.pairs("functions").iter();
        let functions: HashMap<_, _> = functions.map(|pair| (defined_name(pair.key.as_str()), &pair.value)).collect();
        while let Some(name) = pending.pop() {
            if !seen.insert(name) {
                continue;
            }
            if let Some(place) = self.matrix.find(name) {
                found.matrix_names.push(place);
                pending.extend(self.matrix.words(place));
                continue;
            }
            for definition in definitions.get(name).into_iter().chain(functions.get(name)) {
                found.definitions.push(definition);
                definition.each_text(&mut |text| pending.extend(words(text.as_str())));
            }
        }
        found
    }

    /// Evaluates `where`, once for each combination of the axes that it uses.
    fn choose(&self, context: &Context) -> Result<Option<Vec<u32>>> {
        let matrix = &self.matrix;
        let Some(filter) = self.draft.fields.get("where").filter(|_| !matrix.is_empty()) else { return Ok(None) };
        let used = self.dependencies(self.texts(&["where"]).flat_map(|text| words(text.as_str()))).matrix_names;
        let evaluate = |combination| {
            let scope = self.scope(context, combination);
            for condition in self.texts(&["where"]) {
                if !scope.condition(&scope.parse(condition, parse::expression)?)? {
                    return Ok(false);
                }
            }
            Result::Ok(true)
        };
        let mut holds = Vec::with_capacity(matrix.combinations());
        for combination in 0..matrix.combinations() {
            let earlier = holds.get(matrix.first_alike(combination, &used)).copied();
            holds.push(earlier.map_or_else(|| evaluate(combination), Ok)?);
        }
        let kept: Vec<u32> = (0..).zip(holds).filter_map(|(combination, holds)| holds.then_some(combination)).collect();
        if kept.is_empty() {
            let mistake = Diagnostic::error(filter.span, "`where` drops every combination of the matrix");
            return Err(mistake.help("it keeps the combinations for which it is true").into());
        }
        Ok(Some(kept))
    }

    fn hash_program(&self, context: &Context) -> Option<ProgramHash> {
        let fields = &self.draft.fields;
        if ["setup", "steps"].iter().flat_map(|key| fields.items(key)).any(saves) || fields.has("save") {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        // The id's folder, unlike the real one, is the same on every machine.
        (context.id.rsplit_once('/').map(|(folder, _)| folder), fields.among(&PROGRAM_KEYS).next()?.key.name)
            .hash(&mut hasher);
        BUILD_KEYS.map(|key| fields.text(key).map(Text::as_str)).hash(&mut hasher);
        self.texts(&PROGRAM_KEYS).for_each(|text| text.as_str().hash(&mut hasher));
        let texts = self.texts(&PROGRAM_KEYS).chain(self.texts(&BUILD_KEYS));
        let Dependencies { definitions, matrix_names } =
            self.dependencies(texts.flat_map(|text| inserted_words(text.as_str())));
        definitions.iter().for_each(|definition| definition.each_text(&mut |text| text.as_str().hash(&mut hasher)));
        Some((hasher.finish(), matrix_names))
    }

    /// An entry without its number, the combination in its id, or its program.
    fn describe(&self, context: &Context, scope: &Scope, mistakes: &mut Vec<Diagnostic>) -> Entry {
        let mut pasted = |text: &Text| {
            scope.constant_text(text).unwrap_or_else(|stop| {
                mistakes.extend(into_mistakes(stop));
                text.as_str().to_owned()
            })
        };
        let fields = &self.draft.fields;
        let name = self.draft.stand_in.clone().or_else(|| fields.text("name").map(|name| one_line(&pasted(name))));
        let description = fields.text("description").map(&mut pasted).unwrap_or_default();
        let mut tags = Vec::new();
        for text in self.texts(&["tags"]) {
            // `tags: slow, images` means two.
            for tag in pasted(text).split(',').map(str::trim).filter(|tag| !tag.is_empty()) {
                if !tags.iter().any(|known| known == tag) {
                    tags.push(tag.to_owned());
                }
            }
        }
        // `rule: a, b` means two.
        let rules: Vec<_> = self.texts(&["rule"]).map(|text| (pasted(text), text.whole())).collect();
        let rules = rules.iter().flat_map(|(text, span)| text.split(',').map(|rule| (rule.trim(), *span)));
        let leave_running = fields.text("leave_running").is_some_and(|text| pasted(text) == "true");
        let timeout = fields.text("timeout").map(|text| (parse_duration(&pasted(text)), text.whole()));
        let timeout =
            timeout.and_then(|(timeout, span)| timeout.map_err(|why| mistakes.push(Diagnostic::error(span, why))).ok());
        let id = name.map_or_else(|| context.id.clone(), |name| format!("{}::{name}", context.id));
        for (rule, span) in rules.clone() {
            let title = || format!("`{rule}` is no place in a specification");
            mistakes.extend(rule_link(rule).err().map(|help| Diagnostic::error(span, title()).help(help)));
        }
        let rule = shared(rules.map(|(rule, _)| rule.to_owned()).collect());
        let env = shared(environment::variables(fields.pairs("env"), scope, mistakes));
        let description = description.trim().into();
        let on_request = shared(tags.iter().filter(|tag| context.tags_on_request.contains(tag)).cloned().collect());
        Entry { id, tags: shared(tags), on_request, description, timeout, env, leave_running, rule, ..Entry::default() }
    }

    fn complete(&self, context: &Context, mut entry: Entry, combination: usize) -> Entry {
        self.matrix.write_label(combination, &mut entry.id);
        let mut hasher = DefaultHasher::new();
        match self.program.get_or_init(|| self.hash_program(context)) {
            Some((hash, names)) => {
                hash.hash(&mut hasher);
                names.iter().for_each(|name| self.matrix.value(combination, *name).as_str().hash(&mut hasher));
            }
            None => entry.id.hash(&mut hasher),
        }
        // Workers with other variables cannot share it.
        entry.env.iter().for_each(|variable| variable.hash(&mut hasher));
        Entry { program: hasher.finish(), ..entry }
    }

    /// The entry of its case number `index`, without its number in the file.
    pub fn entry(&self, context: &Context, index: usize) -> Entry {
        let combination = self.combination(index);
        let describe = |combination| self.describe(context, &self.scope(context, combination), &mut Vec::new());
        let is_common = || !ENTRY_KEYS.iter().filter_map(|key| self.draft.fields.get(key)).any(has_inserts);
        let common = self.common.get_or_init(|| is_common().then(|| describe(0)));
        let entry = common.clone().unwrap_or_else(|| describe(combination));
        self.complete(context, entry, combination)
    }

    pub fn case(&self, context: &Context, index: usize) -> std::result::Result<Case, Vec<Diagnostic>> {
        let mut mistakes = self.draft.mistakes.clone();
        // Without its matrix, every use of a value would be a mistake too.
        if self.matrix.is_empty() && self.draft.fields.has("matrix") {
            return Err(mistakes);
        }
        let combination = self.combination(index);
        let scope = self.scope(context, combination);
        let entry = self.complete(context, self.describe(context, &scope, &mut mistakes), combination);
        let mut builder =
            Builder { scope: &scope, context, draft: &self.draft, signatures: Default::default(), mistakes };
        let case = builder.case(entry);
        if builder.mistakes.is_empty() { Ok(case) } else { Err(builder.mistakes) }
    }
}

fn has_inserts(node: &Node) -> bool {
    let inserts = |text: &Text| text.as_str().contains("${");
    let mut is_found = node.as_pairs().unwrap_or_default().iter().any(|pair| inserts(&pair.key));
    node.each_text(&mut |text| is_found |= inserts(text));
    is_found
}

/// Whether a step, or one inside it, has `save`.
fn saves(step: &Node) -> bool {
    step.as_pairs().unwrap_or_default().iter().any(|pair| match pair.key.as_str() {
        "steps" | "callback" => pair.value.items().iter().any(saves),
        key => key == "save",
    })
}

/// Most are empty, and the default needs no allocation.
fn shared<T>(list: Vec<T>) -> Arc<[T]> {
    if list.is_empty() { Arc::default() } else { list.into() }
}
