//! A draft and one combination into a [`Case`].

use std::any::{Any, TypeId};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use clt_eval::{Result, Stop};
use clt_syntax::ast::{Binding, Expected, Expr, ExprKind, Ident, Template};
use clt_syntax::document::{Node, Pair, Style, comment_after, quoting_help};
use clt_syntax::{Diagnostic, Span, Text, parse};

use crate::constants::into_mistakes;
use crate::draft::Draft;
use crate::fields::wrong_word;
use crate::keys::{MEMORY_KEYS, Shape, Table, is_spec_key};
use crate::mentions::{inserted_words, words};
use crate::procedures::{self, Signatures};
use crate::scope::{Parser, Scope};
use crate::spec::Context;
use crate::{Action, Case, Entry, Fields, Memory, MemoryKind, Program, paths};

/// What has been parsed from one file and is the same for every case that has no matrix name among its words.
#[derive(Default)]
pub struct Cache(Mutex<HashMap<(Span, TypeId), Arc<Cached>>>);

struct Cached {
    words: HashSet<Box<str>>,
    parsed: Box<dyn Any + Send + Sync>,
}

/// The value of a key that takes data, as against one that takes a lone expression.
#[derive(Clone)]
struct Data(Expr);

pub struct Builder<'a> {
    pub scope: &'a Scope<'a>,
    pub context: &'a Context,
    pub draft: &'a Draft,
    pub signatures: Signatures,
    pub mistakes: Vec<Diagnostic>,
}

pub fn refuse_spec_key(name: &Ident) -> std::result::Result<(), Diagnostic> {
    if !is_spec_key(&name.name) {
        return Ok(());
    }
    Err(Diagnostic::error(name.span, format!("`{name}` is a key of the language, and cannot be a name")).help(
        "if the key was meant, indent it less in YAML, or move it above the `[table]` in TOML; otherwise choose another name",
    ))
}

/// A value, or a list of them, as one expression.
pub fn data(scope: &Scope, node: &Node) -> Result<Expr> {
    if let Some(text) = node.as_text() {
        return scope.parse(text, parse::data);
    }
    let items = node.items().iter().map(|item| data(scope, item)).collect::<Result<_>>()?;
    Ok(Expr { kind: ExprKind::List(items), span: node.span })
}

pub fn binding(scope: &Scope, node: &Node) -> Result<Binding> {
    node.as_text().map_or_else(|| data(scope, node).map(Binding::Value), |text| scope.parse(text, parse::binding))
}

impl Builder<'_> {
    /// Complete only if no mistake was found.
    pub fn case(&mut self, entry: Entry) -> Case {
        let Draft { fields, span, .. } = self.draft;
        let types = self.named(fields, "types", |this, node| this.form(node, parse::struct_definition));
        let lets = self.lets(fields);
        let texts = self.named(fields, "texts", Self::source);
        let mut memory = Vec::new();
        for (key, kind) in
            MEMORY_KEYS.into_iter().zip([MemoryKind::Buffer, MemoryKind::Image, MemoryKind::Svm, MemoryKind::Host])
        {
            let declared = self.named(fields, key, |this, node| this.form(node, parse::declaration));
            memory.extend(declared.into_iter().map(|(name, declaration)| Memory { kind, name, declaration }));
        }
        let names = types.iter().map(|named| &named.0).chain(lets.iter().map(|named| &named.0));
        self.refuse_repeated(
            names.chain(texts.iter().map(|named| &named.0)).chain(memory.iter().map(|memory| &memory.name)),
        );
        let functions = self.functions();
        // A type is called too, as a constructor.
        self.refuse_repeated(functions.iter().map(|function| &function.name).chain(types.iter().map(|named| &named.0)));
        let procedures = self.procedures();
        let mut case = Case {
            id: entry.id,
            sources: self.context.sources.clone(),
            span: *span,
            folder: self.context.folder.clone(),
            api: self.context.api.clone(),
            timeout: entry.timeout,
            rule: entry.rule.to_vec(),
            seed: fields.text("seed").and_then(|text| self.keep(self.scope.constant_text(text))),
            env: entry.env.to_vec(),
            leave_running: self.word(Table::Case, fields, "leave_running").is_some_and(|word| word == "true"),
            reference_file: fields.get("reference_file").and_then(|node| self.template(node)),
            program: self.program(),
            options: fields.get("options").and_then(|node| self.template(node)),
            via: self.word(Table::Case, fields, "via").and_then(|word| word.parse().ok()),
            program_owner: None,
            context_sharing: self.context.context_sharing,
            requires: self.conditions(fields, "requires"),
            setup: self.steps(fields, "setup"),
            steps: if fields.has("steps") { self.steps(fields, "steps") } else { vec![self.own_step()] },
            types,
            lets,
            texts,
            memory,
            functions,
            procedures: Vec::new(),
        };
        case.procedures =
            self.keep(procedures::used(procedures, case.setup.iter().chain(&case.steps))).unwrap_or_default();
        self.require_reference_file(&case);
        // What it saves may be a header of its program.
        if case.all_steps().any(|step| !step.save.is_empty()) {
            case.program_owner = Some(case.id.as_str().into());
        }
        if !self.context.ways.is_empty() {
            paths::rebase(&mut case, |span| self.context.ways.get(&span.file).map(String::as_str));
        }
        case
    }

    fn program(&mut self) -> Option<Program> {
        let fields = &self.draft.fields;
        let source = fields.get("source").and_then(|node| self.source(node)).map(Program::Source);
        let files: Vec<_> = fields.items("source_file").iter().filter_map(|node| self.template(node)).collect();
        let il = fields.get("il").and_then(|node| self.source(node)).map(Program::Il);
        let il_file = fields.get("il_file").and_then(|node| self.template(node)).map(Program::IlFile);
        source.or((!files.is_empty()).then_some(Program::SourceFiles(files))).or(il).or(il_file)
    }

    fn require_reference_file(&mut self, case: &Case) {
        if !self.draft.fields.has("reference_file")
            && let Some(step) = case.all_steps().find(|step| matches!(step.action, Some(Action::Reference(_))))
        {
            let mistake = Diagnostic::error(step.span, "`reference` has no file to find its function in");
            self.mistakes.push(mistake.help("give the case a `reference_file`, in Python or C"));
        }
    }

    pub fn keep<T>(&mut self, result: std::result::Result<T, impl Into<Stop>>) -> Option<T> {
        result.map_err(|stop| self.mistakes.extend(into_mistakes(stop.into()))).ok()
    }

    /// Parses `node`, unless it has been parsed before and no matrix value can change it.
    fn cached<T: Any + Clone + Send + Sync>(
        &mut self,
        node: &Node,
        parse: impl FnOnce(&Scope) -> Result<T>,
    ) -> Option<T> {
        let extent = self.draft.extent;
        let is_own = node.span.file == extent.file && extent.bytes().contains(&(node.span.start as usize));
        if is_own && !self.scope.has_values() {
            return self.parsed(node, parse);
        }
        let key = (node.span, TypeId::of::<T>());
        let cache = || self.context.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = cache().get(&key).cloned();
        if let Some(cached) = found {
            let is_affected = self.scope.matrix_names().any(|name| cached.words.contains(name));
            return if is_affected { self.parsed(node, parse) } else { cached.parsed.downcast_ref().cloned() };
        }
        let is_text = TypeId::of::<T>() == TypeId::of::<Template>();
        let (mut used, mut is_constant) = (HashSet::new(), true);
        node.each_text(&mut |text| {
            let text = text.as_str();
            if is_text {
                used.extend(inserted_words(text))
            } else {
                used.extend(words(text))
            }
            // In an expression, what is pasted may come from the case's `let`s.
            is_constant &= is_text || !text.contains("${");
        });
        let parsed = self.parsed(node, parse)?;
        if is_constant && !self.scope.matrix_names().any(|name| used.contains(name)) {
            let cached = Cached { words: used.into_iter().map(Into::into).collect(), parsed: Box::new(parsed.clone()) };
            cache().insert(key, Arc::new(cached));
        }
        Some(parsed)
    }

    fn parsed<T>(&mut self, node: &Node, parse: impl FnOnce(&Scope) -> Result<T>) -> Option<T> {
        let mistakes = match parse(self.scope) {
            Ok(parsed) => return Some(parsed),
            Err(stop) => into_mistakes(stop),
        };
        let help = self.is_cut_by_hash(node).then(|| self.quoting_help(node));
        self.mistakes.extend(mistakes.into_iter().map(|mistake| match &help {
            Some(help) => mistake.note("YAML ends a value at ` #`").help(help),
            None => mistake,
        }));
        None
    }

    /// Whether what YAML dropped as a comment looks more like the rest of the value.
    fn is_cut_by_hash(&self, node: &Node) -> bool {
        let comment = comment_after(&self.context.sources.file(node.span.file).text, node.span);
        let is_in_string = node.as_text().is_some_and(|text| text.as_str().matches('"').count() % 2 == 1);
        node.style() == Some(Style::Bare)
            && comment.is_some_and(|comment| is_in_string || !comment.starts_with([' ', '\t']) && !comment.is_empty())
    }

    fn quoting_help(&self, node: &Node) -> String {
        quoting_help(&self.context.sources.file(node.span.file).text, node.span.start as usize)
    }

    /// An expression, or a form that is made of them. Each `T` has one parser.
    pub fn form<T: Any + Clone + Send + Sync>(&mut self, node: &Node, parser: Parser<T>) -> Option<T> {
        self.cached(node, |scope| scope.parse(node.text()?, parser))
    }

    pub fn data(&mut self, node: &Node) -> Option<Expr> {
        self.cached(node, |scope| data(scope, node).map(Data)).map(|data| data.0)
    }

    pub fn expected(&mut self, node: &Node) -> Option<Expected> {
        if node.as_text().is_some() {
            return self.form(node, parse::expected);
        }
        Some(Expected::exactly(self.data(node)?, node.span))
    }

    pub fn conditions(&mut self, fields: &Fields, key: &str) -> Vec<Expr> {
        fields.items(key).iter().filter_map(|node| self.form(node, parse::expression)).collect()
    }

    fn template(&mut self, node: &Node) -> Option<Template> {
        self.cached(node, |scope| scope.template(node.text()?))
    }

    /// Text of which YAML must not have dropped a part.
    pub fn whole_text(&mut self, node: &Node) -> Option<Template> {
        if self.is_cut_by_hash(node) {
            let mistake = Diagnostic::error(node.span, "YAML ends this text at the `#`, and drops the rest");
            return self.keep(Err(mistake
                .help(self.quoting_help(node))
                .help("if it is a comment, put a space after the `#`")));
        }
        self.template(node)
    }

    /// Text that also keeps its lines: joined, a `//` or a `#define` would swallow the code after it.
    pub fn source(&mut self, node: &Node) -> Option<Template> {
        if let Some(text) = node.as_text().filter(|_| node.style() == Some(Style::Folded)) {
            let start = text.span(0..text.as_str().ceil_char_boundary(1));
            let mistake = Diagnostic::error(start, "YAML folds the lines of this source into one");
            return self.keep(Err(mistake.help("start it with `|` after the key, and indent its lines")));
        }
        self.whole_text(node)
    }

    /// The value of a key that is one of some words.
    pub fn word(&mut self, table: Table, fields: &Fields, key: &str) -> Option<String> {
        let text = fields.text(key)?;
        let word = self.keep(self.scope.constant_text(text))?;
        match table.key(key)?.shape {
            Shape::Word(words) if !words.contains(&&*word) => {
                self.keep(Err(wrong_word(key, &word, text.whole(), words)))
            }
            _ => Some(word),
        }
    }

    pub fn lets(&mut self, fields: &Fields) -> Vec<(Ident, Binding)> {
        self.named(fields, "let", |this, node| this.cached(node, |scope| binding(scope, node)))
    }

    pub fn named<T>(
        &mut self,
        fields: &Fields,
        key: &str,
        value: impl Fn(&mut Self, &Node) -> Option<T>,
    ) -> Vec<(Ident, T)> {
        fields
            .pairs(key)
            .iter()
            .filter_map(|Pair { key, value: node }| self.name(key).and_then(|name| Some((name, value(self, node)?))))
            .collect()
    }

    fn name(&mut self, key: &Text) -> Option<Ident> {
        if !key.as_str().contains("${") && !parse::is_name(key.as_str()) {
            let mistake = Diagnostic::error(key.whole(), format!("`{}` is not a name", key.as_str()));
            return self.keep(Err(mistake.help("use letters, digits and `_`, and start with a letter")));
        }
        let name = self.keep(self.scope.parse(key, parse::name))?;
        self.keep(refuse_spec_key(&name))?;
        Some(name)
    }

    pub fn refuse_repeated<'n>(&mut self, names: impl Iterator<Item = &'n Ident>) {
        let mut seen = HashMap::new();
        for name in names {
            if let Some(first) = seen.insert(&name.name, name.span) {
                let mistake = Diagnostic::error(name.span.max(first), format!("the name `{name}` is given twice"));
                self.mistakes
                    .push(mistake.also(name.span.min(first), "first given here").help("rename one of the two"));
            }
        }
    }
}
