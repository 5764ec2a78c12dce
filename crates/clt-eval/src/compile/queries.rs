//! Functions that ask about texts, lists, types, memory and the device.

use clt_syntax::Diagnostic;
use clt_value::{Scalar, Type};
use regex::RegexBuilder;

use super::calls::Call;
use super::view::Source;
use super::{Compiler, Term, View};
use crate::node::{Node, Reduction};
use crate::run::{Halt, Ran};
use crate::{Capability, Number, Value, limits};

impl Compiler<'_> {
    fn only_argument(&mut self, call: &Call) -> Ran<(Term, clt_syntax::Span)> {
        let [argument] = call.exactly()?;
        let term = self.term(argument);
        if self.stop.is_some() { Err(Halt::Unknown) } else { Ok((term, argument.span)) }
    }

    pub(super) fn len(&mut self, call: &Call) -> Ran<Term> {
        let (term, span) = self.only_argument(call)?;
        Ok(self.outer_length(&term, span)?.into())
    }

    pub(super) fn lines(&mut self, call: &Call) -> Ran<Term> {
        let (term, span) = self.only_argument(call)?;
        Ok(Term::List(self.text(&term, span)?.lines().map(|line| Term::Value(Value::Text(line.into()))).collect()))
    }

    pub(super) fn contains(&mut self, call: &Call) -> Ran<Term> {
        let ([whole, part], span) = (call.exactly()?, call.span);
        let (haystack, needle) = (self.term(whole), self.term(part));
        let is_it = |this: &mut Self, item: &Term| this.same((item, whole.span), (&needle, part.span), span);
        match &haystack {
            Term::Value(Value::Text(text)) => {
                Ok(Node::truth(text.contains(&*self.text(&needle, part.span)?), span).into())
            }
            Term::List(items) => {
                let truths = self.all_of(items, is_it)?;
                Ok(self.reduce_nodes(Reduction::Any, truths, span)?.into())
            }
            _ => {
                let length = self.total_length(&haystack, whole.span)?;
                let truths = self.sweep(Node::count(0, span), length, span, |this, position| {
                    let item = this.flat_item(&haystack, position, whole.span)?;
                    Ok(is_it(this, &item)?.into())
                })?;
                Ok(self.reduce(Reduction::Any, truths, "", span)?.into())
            }
        }
    }

    pub(super) fn matches(&mut self, call: &Call) -> Ran<Term> {
        let [text, pattern] = call.exactly()?;
        let (searched, source) = (self.term(text), self.term(pattern));
        let regex = RegexBuilder::new(&self.text(&source, pattern.span)?).size_limit(limits::REGEX_BYTES).build();
        let regex = regex.map_err(|error| {
            if let regex::Error::CompiledTooBig(limit) = error {
                let title = format!("this regular expression compiles to more than {} MiB", limit >> 20);
                return Diagnostic::error(pattern.span, title).help("repeat less, or check the length with `len`");
            }
            Diagnostic::error(pattern.span, "this is not a regular expression")
                .note(error.to_string())
                .help("put a special character in brackets, as in `[(]`, or use `contains` for plain text")
        })?;
        Ok(Node::truth(regex.is_match(&self.text(&searched, text.span)?), call.span).into())
    }

    pub(super) fn has(&mut self, call: &Call) -> Ran<Term> {
        let operands = call.counted(call.arguments.len().clamp(1, 2))?;
        let (term, span) = (self.term(operands[0]), operands[0].span);
        let owner = operands.get(1).map(|owner| (self.term(owner), owner.span));
        if self.stop.is_some() {
            return Err(Halt::Unknown);
        }
        let capability = match &term {
            Term::Value(Value::Text(name)) => Capability::Named(name),
            Term::Value(Value::Type(ty)) => Capability::Type(ty),
            _ => {
                return Err(self.unexpected(
                    &term,
                    span,
                    "text or a type",
                    "write `has(\"cl_khr_fp64\")` or `has(double)`",
                ));
            }
        };
        let answer = match owner {
            None => self.host.has(capability, span)?,
            Some((Term::Value(Value::Object(object)), _)) => self.host.has_on(capability, object, span)?,
            Some((other, span)) => {
                return Err(self.unexpected(&other, span, "a device", "write `has(double, device)`"));
            }
        };
        Ok(self.import(answer, call.span))
    }

    /// Memory, or a part of it, that is not read yet.
    fn memory(&mut self, call: &Call) -> Ran<(crate::Object, View, Term)> {
        let [argument] = call.exactly()?;
        let place = self.place(argument)?;
        match self.view(&place, argument.span) {
            Some(view @ View { source: Source::Memory(object, _), .. }) if self.stop.is_none() => {
                Ok((object, view, place))
            }
            _ if self.stop.is_some() => Err(Halt::Unknown),
            _ => Err(self.unexpected(
                &place,
                argument.span,
                "memory",
                "name a buffer, an image, SVM, a host array or a mapped pointer",
            )),
        }
    }

    pub(super) fn result(&mut self, call: &Call) -> Ran<Term> {
        let (object, view, place) = self.memory(call)?;
        let held = self.host.result(object, call.span)?;
        if let Value::Array(array) = &held {
            self.watch(array, call.span);
        }
        let view = match held {
            Value::Array(array) if matches!(place, Term::Value(_)) => View::of_array(array, call.span),
            Value::Array(array) => View { source: Source::Bytes(Some(array.bytes)), ..view },
            _ => View { source: Source::Bytes(None), ..view },
        };
        Ok(Term::View(Box::new(View { is_sized_result: true, ..view })))
    }

    pub(super) fn address(&mut self, call: &Call) -> Ran<Term> {
        let (base, View { offset, element, .. }, _) = self.memory(call)?;
        let start = self.host.address(base, call.span)?;
        element.ok_or(Halt::Unknown)?;
        self.use_constant(&offset);
        if let Some(offset) = offset.size() {
            return Ok(Term::Value(Value::Address { base, offset: offset as u64 }));
        }
        let start =
            self.integer(&start.map_or(Term::UNKNOWN, |start| Node::whole(start, call.span).into()), call.span)?;
        Ok(Number::typed(self.scaled(&offset, &Node::count(1, call.span), &start), Scalar::Pointer).into())
    }

    pub(super) fn vec(&mut self, call: &Call) -> Ran<Term> {
        let [element, lanes] = call.exactly()?;
        let (ty, count) = (self.term(element), self.term(lanes));
        let count = self.integer(&count, lanes.span)?;
        let (ty, count) = (self.ty(&ty, element.span)?, self.known(&count)?.integer());
        let vector = match (&ty, usize::try_from(count)) {
            (_, Ok(1)) => Some(ty.clone()),
            (Type::Scalar(scalar), Ok(count)) => Type::vector(*scalar, count),
            _ => None,
        };
        let vector = vector.ok_or_else(|| {
            Diagnostic::error(call.span, format!("there is no vector of {count} `{ty}`"))
                .help("a vector has 1, 2, 3, 4, 8 or 16 lanes of a scalar type")
        })?;
        Ok(Term::Value(Value::Type(vector)))
    }

    pub(super) fn sizeof(&mut self, call: &Call) -> Ran<Term> {
        let (term, span) = self.only_argument(call)?;
        if let Some(view) = self.view(&term, span) {
            let size = Node::count(view.element.ok_or(Halt::Unknown)?.size(), span);
            let length = self.total_length(&term, span)?;
            return Ok(self.scaled(&length, &size, &Node::count(0, span)).into());
        }
        let size = match &term {
            Term::Number(number) => number.ty().map(|ty| ty.size()),
            Term::Struct(layout, _) => Some(layout.size),
            Term::Value(value) => value.array_type_size().or_else(|| Some(value.typed_bytes()?.1.len())),
            _ => None,
        };
        let size = size
            .ok_or_else(|| self.unexpected(&term, span, "a type, an array or a typed value", "write `sizeof(int)`"))?;
        Ok(Node::count(size, call.span).into())
    }
}
