//! One combination's values, and how they get into texts and expressions.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use clt_api::Api;
use clt_eval::{Function, Result, Value};
use clt_syntax::ast::{Ident, Part, Template};
use clt_syntax::{Diagnostic, Sources, Span, Substitutes, Text, limits, parse};

use crate::Fields;
use crate::mentions::insert_length;

pub type Parser<T> = fn(&Text) -> std::result::Result<T, Diagnostic>;

pub struct Scope<'a> {
    pub sources: &'a Sources,
    pub api: &'a Api,
    pub case: &'a Fields,
    values: Substitutes,
    /// The values with their own `${...}`s pasted.
    substitutes: RefCell<Substitutes>,
    /// The case's constants that have been needed; `None` while one is being evaluated.
    pub constants: RefCell<HashMap<String, Option<Result<Value>>>>,
    /// The same for its functions. One that has a mistake stays `None`.
    pub functions: RefCell<HashMap<String, Option<Function>>>,
    pasted_bytes: Cell<usize>,
    /// The parameters of the function or procedure that is being read. They hide the matrix's names.
    parameters: RefCell<Vec<Ident>>,
}

/// While it lasts, some parameters hide the matrix's names.
pub struct Hiding<'s> {
    parameters: &'s RefCell<Vec<Ident>>,
    outer: Vec<Ident>,
}

impl Drop for Hiding<'_> {
    fn drop(&mut self) {
        self.parameters.replace(std::mem::take(&mut self.outer));
    }
}

/// What is being pasted into.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// Text, or a string literal: only `${name}` is pasted, and the evaluator inserts the rest.
    Text,
    /// An expression: every `${...}` outside its string literals is pasted.
    Expression,
}

impl<'a> Scope<'a> {
    pub fn new(sources: &'a Sources, api: &'a Api, case: &'a Fields, values: Vec<(Arc<str>, Text)>) -> Self {
        let values = Substitutes::from(values);
        let substitutes = RefCell::new(values.clone());
        let (constants, functions, pasted_bytes, parameters) = Default::default();
        let scope = Self { sources, api, case, values, substitutes, constants, functions, pasted_bytes, parameters };
        for (index, (name, value)) in
            scope.values.iter().enumerate().filter(|(_, (_, value))| value.as_str().contains("${"))
        {
            // A value that is only ever used as text need not make sense as an expression.
            if let Ok(pasted) = scope.paste(value, Target::Expression, &mut vec![name]) {
                Arc::make_mut(&mut scope.substitutes.borrow_mut())[index].1 = pasted;
            }
            scope.constants.borrow_mut().clear();
            scope.functions.borrow_mut().clear();
        }
        scope
    }

    pub fn matrix_names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|(name, _)| &**name)
    }

    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    /// These take the place of any parameters that hid names before.
    pub fn hide(&self, parameters: &[Ident]) -> Hiding<'_> {
        Hiding { outer: self.parameters.replace(parameters.to_vec()), parameters: &self.parameters }
    }

    pub fn is_parameter(&self, name: &str) -> bool {
        self.parameters.borrow().iter().any(|parameter| *parameter.name == *name)
    }

    fn visible_substitutes(&self) -> Substitutes {
        let all = self.substitutes.borrow();
        if !all.iter().any(|(name, _)| self.is_parameter(name)) {
            return all.clone();
        }
        all.iter().filter(|(name, _)| !self.is_parameter(name)).cloned().collect()
    }

    /// An expression's text with every `${...}` pasted, in which a bare name stands for nothing but itself.
    pub fn pasted(&self, text: &Text) -> Result<Text> {
        self.paste_whole(text, Target::Expression)
    }

    /// What stands in the file at `span`.
    pub fn written(&self, span: Span) -> Text {
        Text::plain(self.sources.text(span), span.file, span.start as usize)
    }

    /// Parses an expression, or a form that is made of them.
    pub fn parse<T>(&self, text: &Text, parser: Parser<T>) -> Result<T> {
        self.parse_pasted(text, Target::Expression, parser)
    }

    pub fn template(&self, text: &Text) -> Result<Template> {
        self.parse_pasted(text, Target::Text, parse::template)
    }

    /// Text that is needed before any device is.
    pub fn constant_text(&self, text: &Text) -> Result<String> {
        if !text.as_str().contains("${") {
            return Ok(text.as_str().to_owned());
        }
        self.render(&self.template(text)?)
    }

    fn parse_pasted<T>(&self, text: &Text, target: Target, parser: Parser<T>) -> Result<T> {
        if !self.has_values() && !text.as_str().contains("${") {
            return Ok(parser(text)?);
        }
        Ok(parser(&self.paste_whole(text, target)?.with_substitutes(self.visible_substitutes()))?)
    }

    fn paste_whole(&self, text: &Text, target: Target) -> Result<Text> {
        let outer_bytes = self.pasted_bytes.take();
        let pasted = self.paste(text, target, &mut Vec::new());
        self.pasted_bytes.set(outer_bytes);
        pasted
    }

    /// `active` names the values, and marks the `${...}`s, that `text` is inside of.
    fn paste<'s>(&'s self, text: &Text, target: Target, active: &mut Vec<&'s str>) -> Result<Text> {
        let source = text.as_str();
        if !source.contains("${") {
            return Ok(text.clone());
        }
        let mut pasted = text.empty_at(0);
        let (mut copied, mut at, mut in_string) = (0, 0, false);
        // The `${...}`s of string literals that are open here. Each may hold string literals of its own.
        let mut open_inserts = 0;
        while at < source.len() {
            let skipped = match &source.as_bytes()[at..] {
                [b'$', b'$', b'{', ..] | [b'\'', b'"', b'\'', ..] => 3,
                [b'\\', b'"' | b'\\', ..] => 2,
                [b'"', ..] => {
                    in_string = !in_string;
                    1
                }
                [b'}', ..] if open_inserts > 0 && !in_string => {
                    (open_inserts, in_string) = (open_inserts - 1, true);
                    1
                }
                [b'$', b'{', ..] => {
                    let target = if in_string || open_inserts > 0 { Target::Text } else { target };
                    match self.inserted(text, at, target, active)? {
                        None if in_string => {
                            (open_inserts, in_string) = (open_inserts + 1, false);
                            2
                        }
                        None => 2,
                        Some((value, length)) => {
                            pasted.push_part(text, copied..at);
                            pasted.push(&value, text.span(at..at + length).bytes());
                            copied = at + length;
                            length
                        }
                    }
                }
                _ => 1,
            };
            at += skipped;
        }
        pasted.push_part(text, copied..source.len());
        Ok(pasted)
    }

    /// What to paste for the `${...}` at `at`, and the length of that.
    fn inserted<'s>(
        &'s self,
        text: &Text,
        at: usize,
        target: Target,
        active: &mut Vec<&'s str>,
    ) -> Result<Option<(String, usize)>> {
        let from = &text.as_str()[at..];
        let inside = &from[2..];
        let name = &inside[..inside.find(['}', '$']).unwrap_or(0)];
        let value =
            self.values.iter().find(|(known, _)| **known == *name.trim() && inside[name.len()..].starts_with('}'));
        let value = value.filter(|(name, _)| !self.is_parameter(name));
        let length = match value {
            Some(_) => name.len() + 3,
            None if target == Target::Text => return Ok(None),
            None => insert_length(from).ok_or_else(|| {
                Diagnostic::error(text.span(at..at + 2), "this `${` is never closed").help("end it with `}`")
            })?,
        };
        let span = text.span(at..at + length);
        if active.len() >= limits::EXPRESSION_DEPTH || value.is_some_and(|(name, _)| active.contains(&&**name)) {
            return Err(Diagnostic::error(span, "this is pasted into itself, or nested too deep")
                .help("write the value out")
                .into());
        }
        active.push(value.map_or("", |(name, _)| name));
        let inserted = match value {
            Some((_, value)) => self.paste(value, target, active)?.as_str().to_owned(),
            None => {
                let mut inner = text.empty_at(at + 2);
                inner.push_part(text, at + 2..at + length - 1);
                let inner = self.paste(&inner, target, active)?.with_substitutes(self.visible_substitutes());
                self.render(&Template { parts: [Part::Insert(parse::expression(&inner)?)].into(), span })?
            }
        };
        active.pop();
        // A short value costs as much time as a longer one.
        self.pasted_bytes.update(|bytes| bytes + (inserted.len() + length).max(32));
        if self.pasted_bytes.get() > limits::SUBSTITUTED_BYTES {
            return Err(Diagnostic::too_much_substituted(span).into());
        }
        Ok(Some((inserted, length)))
    }
}
