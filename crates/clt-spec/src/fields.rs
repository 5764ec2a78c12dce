//! A map, checked against its table of keys.

use std::sync::Arc;

use clt_syntax::document::{Kind, Node, Pair};
use clt_syntax::{Diagnostic, Span, Text, nearest};

use crate::keys::{Key, Shape, Table};

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub key: &'static Key,
    /// Where the key is written.
    pub span: Span,
    /// `None` if the key or its value has a mistake, which is already reported.
    pub value: Option<Node>,
}

/// The keys of one map, in the order written.
#[derive(Clone, Debug, Default)]
pub struct Fields(pub(crate) Vec<Field>);

impl Fields {
    /// The value, if it is there and has the key's shape.
    pub fn get(&self, name: &str) -> Option<&Node> {
        self.field(name)?.value.as_ref()
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.key.name == name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    pub(crate) fn among<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a Field> {
        self.0.iter().filter(|field| names.contains(&field.key.name))
    }

    pub(crate) fn has_any(&self, names: &[&str]) -> bool {
        self.among(names).next().is_some()
    }

    pub(crate) fn text(&self, name: &str) -> Option<&Text> {
        self.get(name)?.as_text()
    }

    pub(crate) fn items(&self, name: &str) -> &[Node] {
        self.get(name).map(Node::items).unwrap_or_default()
    }

    pub(crate) fn pairs(&self, name: &str) -> &[Pair] {
        self.get(name).and_then(Node::as_pairs).unwrap_or_default()
    }

    /// Refuses all but the first of keys that exclude each other.
    pub(crate) fn refuse_rivals(&self, names: &[&str], help: &str, mistakes: &mut Vec<Diagnostic>) {
        let mut rivals = self.among(names);
        let Some(first) = rivals.next() else { return };
        mistakes.extend(rivals.map(|rival| {
            Diagnostic::error(rival.span, format!("`{}` cannot stand beside `{}`", rival.key.name, first.key.name))
                .also(first.span, "given here")
                .help(help)
        }));
    }
}

impl Table {
    /// Checks a map's keys and the shape of their values. Maps of other tables inside it are left to their own check.
    pub fn fields(self, node: &Node, mistakes: &mut Vec<Diagnostic>) -> Fields {
        let Some(pairs) = node.as_pairs() else {
            mistakes.push(self.not_a_map(node));
            return Fields::default();
        };
        let mut fields = Fields::default();
        for Pair { key: written, value } in pairs {
            let span = written.whole();
            if let Some(key) = self.key(written.as_str()) {
                let value = Checker { key, mistakes }.sound(value, key.shape, written);
                fields.0.push(Field { key, span, value });
                continue;
            }
            let (mistake, meant) = self.unknown(written);
            mistakes.push(mistake);
            // Counting it as what was meant spares the mistakes that would follow from that key's absence.
            let is_free = |key: &&Key| !fields.has(key.name) && pairs.iter().all(|pair| pair.key.as_str() != key.name);
            if let Some(key) = meant.filter(is_free) {
                fields.0.push(Field { key, span, value: None });
            }
        }
        for key in self.keys().filter(|key| key.required && !fields.has(key.name)) {
            let title = format!("{} needs the key `{}`", self.noun(), key.name);
            mistakes.push(Diagnostic::error(node.head(), title).help(format!("add `{}`: {}", key.name, key.about)));
        }
        fields
    }

    fn not_a_map(self, node: &Node) -> Diagnostic {
        let help = match (self, &node.kind) {
            (Self::File, Kind::List(_)) => "put the list under `cases` or `steps`",
            (Self::Step, _) => "start it with a key, such as `run` or `call`",
            _ => "start each line with a key, such as `name`",
        };
        node.is_not(&format!("the keys of {}", self.noun())).help(help)
    }

    /// The mistake, and the key that was probably meant.
    fn unknown(self, written: &Text) -> (Diagnostic, Option<&'static Key>) {
        let name = written.as_str();
        let misplaced = match self {
            Self::File | Self::Case if Self::Step.key(name).is_some() => Some("put it in a step, under `steps`"),
            Self::Case | Self::Step if matches!(name, "clt" | "cases" | "import" | "library") => {
                Some("move it to the top of the file")
            }
            Self::Step if matches!(name, "name" | "description") => Some("describe a step in a comment"),
            Self::Step if Self::Case.key(name).is_some() => Some("move it up to the case"),
            Self::Api if Self::Suite.key(name).is_some() => Some("move it above `[api]`"),
            Self::KnownEntry if Self::KnownFile.key(name).is_some() => Some("move it above the first `[[known]]`"),
            _ => None,
        };
        if let Some(help) = misplaced {
            return (
                Diagnostic::error(written.whole(), format!("`{name}` is not a key of {}", self.noun())).help(help),
                None,
            );
        }
        let names = || self.keys().map(|key| key.name);
        let mistake = Diagnostic::error(written.whole(), format!("unknown key `{name}`"));
        match nearest(name, names()) {
            Some(meant) => (mistake.suggest(name, [meant]), self.key(meant)),
            None => (
                mistake.help(format!("the keys of {} are {}", self.noun(), names().collect::<Vec<_>>().join(", "))),
                None,
            ),
        }
    }
}

/// Checks the value of one key.
struct Checker<'a> {
    key: &'static Key,
    mistakes: &'a mut Vec<Diagnostic>,
}

impl Checker<'_> {
    /// `node` without its unsound parts. `under` is the nearest key.
    fn sound(&mut self, node: &Node, shape: Shape, under: &Text) -> Option<Node> {
        let shape = match (shape, &node.kind) {
            (Shape::Axis, Kind::Map(_)) => Shape::Named(&Shape::Data),
            (Shape::Axis, _) => Shape::Data,
            _ => shape,
        };
        if self.is_empty(node, shape) {
            let mistake = Diagnostic::error(under.whole(), format!("`{}` has an empty value", under.as_str()));
            self.mistakes.push(mistake.help("fill it in, or remove it; a value that starts with `#` needs quotes"));
            return None;
        }
        let kind = match (shape, &node.kind) {
            (Shape::Word(words), Kind::Scalar(scalar)) => return self.word(&scalar.text, words).then(|| node.clone()),
            (Shape::Text | Shape::AnyText | Shape::Expression | Shape::Data, Kind::Scalar(_)) | (Shape::Map(_), _) => {
                return Some(node.clone());
            }
            (Shape::Data, Kind::List(items)) => {
                let faults = items.iter().filter(|item| self.sound(item, shape, under).is_none()).count();
                return (faults == 0).then(|| node.clone());
            }
            (Shape::Several(item) | Shape::List(item), Kind::List(items)) => {
                Kind::List(items.iter().filter_map(|node| self.sound(node, *item, under)).collect())
            }
            (Shape::Several(item), _) => return self.sound(node, *item, under),
            (Shape::Named(value), Kind::Map(pairs)) => {
                let pair = |pair: &Pair| {
                    Some(Pair { value: self.sound(&pair.value, *value, &pair.key)?, key: pair.key.clone() })
                };
                let sound: Arc<[Pair]> = pairs.iter().filter_map(pair).collect();
                // Without one of a matrix's names, its uses would be mistakes too.
                if sound.len() < pairs.len() && self.key.name == "matrix" {
                    return None;
                }
                Kind::Map(sound)
            }
            _ => {
                self.mistakes.push(wrong_shape(node, shape, under.as_str()));
                return None;
            }
        };
        Some(Node { span: node.span, kind })
    }

    fn is_empty(&self, node: &Node, shape: Shape) -> bool {
        match (&node.kind, shape) {
            (Kind::Scalar(_), Shape::AnyText) => node.is_absent(),
            // A matrix's values are text, and `""` is a fine set of build options.
            (Kind::Scalar(_), Shape::Data) if self.key.name == "matrix" => node.is_absent(),
            (Kind::Scalar(scalar), _) => scalar.text.as_str().trim().is_empty(),
            (Kind::List(_), Shape::Data) => false,
            (Kind::List(items), _) => items.is_empty() && !self.key.may_be_empty_list,
            (Kind::Map(pairs), _) => pairs.is_empty(),
        }
    }

    fn word(&mut self, text: &Text, words: &[&str]) -> bool {
        let word = text.as_str();
        let is_pasted = word.contains("${") && self.key.may_be_pasted();
        let sound = is_pasted || words.contains(&word);
        if !sound {
            self.mistakes.push(wrong_word(self.key.name, word, text.whole(), words));
        }
        sound
    }
}

pub(crate) fn wrong_word(key: &str, word: &str, span: Span, words: &[&str]) -> Diagnostic {
    if key == "clt" {
        let title = format!("this clt reads version {} of the language, not `{word}`", words.join(" or "));
        return Diagnostic::error(span, title).help("correct the version, or update clt");
    }
    Diagnostic::error(span, format!("`{key}` cannot be `{word}`")).help(format!("write one of {}", words.join(", ")))
}

fn wrong_shape(node: &Node, shape: Shape, key: &str) -> Diagnostic {
    let (wanted, help) = match (shape, &node.kind) {
        (Shape::List(_), _) => ("a list", format!("start each entry with `- ` in YAML, or with `[[{key}]]` in TOML")),
        (Shape::Named(_), _) => (
            "a map",
            format!(
                "give each entry a line of its own: `name: value` in YAML, `name = \"value\"` under `[{key}]` in TOML"
            ),
        ),
        (_, Kind::Map(pairs)) => match (&**pairs, pairs[0].value.as_text()) {
            ([only], Some(value)) => {
                let whole = format!("{}: {}", only.key.as_str(), value.as_str()).replace('\'', "''");
                (
                    "a single value",
                    format!("if this is one value, quote it: '{whole}'; a key with a `.` needs quotes in TOML"),
                )
            }
            _ => ("a single value", "check the indentation of what follows".to_owned()),
        },
        _ => ("a single value", "if the brackets are part of the value, put all of it in quotes".to_owned()),
    };
    Diagnostic::error(node.head(), format!("`{key}` takes {wanted}, not {}", node.describe())).help(help)
}
