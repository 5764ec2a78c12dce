//! `concat`, `join` and `hex`.

use std::sync::Arc;

use clt_outcome::counted;
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Scalar, Type};

use super::calls::Call;
use super::sequence::{entries, too_many_entries};
use super::{Compiler, Term, View};
use crate::run::{Halt, Ran};
use crate::{Value, describe, limits};

fn is_text(term: &Term) -> bool {
    matches!(term, Term::Value(Value::Text(_)))
}

/// The element and the dimensions of arrays laid end to end, if they are alike and the same for every element.
fn joined_shape(views: &[View]) -> Option<(Type, Vec<usize>)> {
    let (element, mut dimensions) = (views.first()?.element.clone()?, views[0].dimensions()?);
    *dimensions.first_mut()? = 0;
    for view in views {
        let own = view.dimensions()?;
        if view.element.as_ref() != Some(&element) || own.get(1..)? != &dimensions[1..] || view.offset.uses != 0 {
            return None;
        }
        dimensions[0] += own[0];
    }
    Some((element, dimensions))
}

impl Compiler<'_> {
    pub(super) fn concat(&mut self, call: &Call) -> Ran<Term> {
        let (terms, span) = (self.terms(call)?, call.span);
        let parts = || terms.iter().zip(call.arguments.iter().map(|argument| argument.value.span));
        if terms.is_empty() {
            return Err(Diagnostic::error(span, "`concat` has nothing to join").help("write `concat(a, b)`").into());
        }
        self.all_of(parts(), |this, (term, span)| match is_text(term) || this.is_array(term) {
            true => Ok(()),
            false => Err(this.unexpected(term, span, "a list, an array or text", "put one entry in brackets: `[a]`")),
        })?;
        if terms.iter().all(is_text) {
            return self.joined_text(&terms, "", span);
        }
        let views: Option<Vec<View>> = parts().map(|(term, span)| self.view(term, span)).collect();
        if let Some(views) = views {
            if let Some((element, dimensions)) = joined_shape(&views) {
                return self.joined_array(&views, element, dimensions, span);
            }
            views.iter().try_for_each(|view| view.element.as_ref().map(drop).ok_or(Halt::Unknown))?;
        }
        if let Some((_, span)) = parts().find(|(term, _)| is_text(term)) {
            let mistake = Diagnostic::error(span, "text is joined only to text, or to an array of `uchar`");
            return Err(mistake.help("to add it to a list, put it in brackets").into());
        }
        let (mut joined, mut taken) = (Vec::new(), 0);
        for (term, part) in parts() {
            let items = self.items(term, part)?;
            taken += items.iter().map(|item| entries(item).max(1)).sum::<usize>();
            if taken > limits::NESTED_ENTRIES {
                return Err(too_many_entries(span).into());
            }
            joined.extend(items);
        }
        Ok(Term::List(joined))
    }

    fn joined_array(&mut self, views: &[View], element: Type, dimensions: Vec<usize>, span: Span) -> Ran<Term> {
        let size = dimensions.iter().fold(element.size(), |size, &length| size.saturating_mul(length));
        if size > limits::JOINED_BYTES {
            let title = format!("`concat` makes an array of at most {} MiB", limits::JOINED_BYTES >> 20);
            return Err(Diagnostic::error(span, title)
                .help("choose for each element: `if(i < n, a[i], b[i - n])`")
                .into());
        }
        let mut bytes = Vec::with_capacity(size);
        for view in views {
            let part = self.materialise(view, span)?;
            bytes.extend_from_slice(&part.bytes);
            self.use_whole(&Value::Array(part));
        }
        Ok(Term::View(Box::new(View::of_array(Array { element, dimensions, bytes: Arc::new(bytes) }, span))))
    }

    pub(super) fn join(&mut self, call: &Call) -> Ran<Term> {
        let [list, separator] = call.exactly()?;
        let (entries, between) = (self.term(list), self.term(separator));
        let between = self.text(&between, separator.span)?;
        if !self.is_array(&entries) {
            return Err(self.unexpected(&entries, list.span, "a list", "write `join([a, b], \", \")`"));
        }
        let items = self.items(&entries, list.span)?;
        self.joined_text(&items, &between, call.span)
    }

    /// Each entry is written as `${...}` writes it.
    fn joined_text(&mut self, items: &[Term], between: &str, span: Span) -> Ran<Term> {
        let mut text = String::new();
        for (position, item) in items.iter().enumerate() {
            text.push_str(if position == 0 { "" } else { between });
            let value = self.export(item, span)?;
            self.use_whole(&value);
            describe::insert(&value, self.host, span, &mut text)?;
        }
        Ok(Term::Value(Value::Text(text.into())))
    }

    pub(super) fn hex(&mut self, call: &Call) -> Ran<Term> {
        let [argument] = call.exactly()?;
        let term = self.term(argument);
        let mistake =
            |title| Diagnostic::error(argument.span, title).help("write two digits for each byte: `hex(\"00ff\")`");
        let digit = |letter: char| {
            let digit = letter.to_digit(16).map(|digit| digit as u8);
            digit.ok_or_else(|| mistake(format!("`{}` is not a hexadecimal digit", letter.escape_debug())))
        };
        let mut bytes = Vec::new();
        for group in self.text(&term, argument.span)?.split_whitespace() {
            let digits = group.chars().map(digit).collect::<Result<Vec<u8>, _>>()?;
            let (pairs, []) = digits.as_chunks() else {
                return Err(
                    mistake(format!("this has half a byte, in a group of {}", counted(digits.len(), "digit"))).into()
                );
            };
            bytes.extend(pairs.iter().map(|[high, low]| high << 4 | low));
        }
        let array = Array { element: Type::Scalar(Scalar::UChar), dimensions: vec![bytes.len()], bytes: bytes.into() };
        Ok(Term::View(Box::new(View::of_array(array, call.span))))
    }
}
