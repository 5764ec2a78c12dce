//! Expectations whose values come from the driver too.

use crate::c::Block;
use crate::c::text::INDENT;
use crate::c::types;
use clt_eval::{Result, Value};
use clt_syntax::ast::{Expected, Ident};
use clt_value::{Scalar, Type};

use super::{Term, Translator};
use crate::compared::Compared;
use crate::exporter::unexportable;
use crate::symbol::{Form, Item, Symbol};

const INDICES: [&str; 3] = ["i", "j", "k"];

impl Translator<'_> {
    pub fn expectation(&mut self, compared: &Compared, expected: &Expected) -> Result<()> {
        let span = expected.span;
        let refusal =
            || unexportable(span, "expected values that come from the driver, other than exact integers or a copy");
        let name = |name: &str| Ident { name: name.into(), span };
        let indices = &INDICES[..compared.window.len()];
        let mut inner = self.clone();
        for index in indices.iter().chain(&["lane"]) {
            let code = if *index == "lane" { "lane_" } else { index };
            inner = inner.binding(&name(index), Term::Code(Symbol::size(code)));
        }
        let term = inner.term(&expected.data)?;
        let size = compared.element.size();
        let (scalar, lanes) = (compared.element.scalar(), compared.element.lanes());
        if !expected.within.is_empty() || expected.outliers.is_some() {
            return Err(refusal());
        }
        if let Term::Code(Symbol { code, form: Form::List(Item::Element(element, _)), .. }) = &term
            && element == compared.element
            && compared.is_contiguous()
        {
            let mut draft = self.exporter.draft();
            let copy = draft.body.variable("struct byte_span", "expected", code);
            draft.body.line(format!("CHECK({copy}.size == {});", compared.stretch().len() * size));
            if draft.refuses_poison {
                draft.body.line(format!(
                    "for (size_t at = 0; at < {copy}.size / {size}; at++)\n{INDENT}entry_of({copy}, at, {size});"
                ));
            }
            draft.body.line(format!("EXPECT({});", compared.arguments(&format!("{{{copy}.data}}"))));
            return Ok(());
        }
        let scalar = scalar.filter(|scalar| !scalar.is_real()).ok_or_else(refusal)?;
        let actual = |offset: &str| {
            let code = format!("(({} *){})[{offset}]", types::scalar(scalar), compared.actual);
            Term::Code(Symbol::new(code, Form::of_element(&Type::Scalar(scalar))))
        };
        let whole_window = matches!(
            &term,
            Term::Several(_) | Term::Known(Value::List(_)) | Term::Code(Symbol { form: Form::List(_), .. })
        );
        if whole_window {
            let stretch =
                Some(compared.stretch()).filter(|_| compared.is_contiguous() && size == lanes * scalar.size());
            let stretch = stretch.ok_or_else(refusal)?;
            let code = format!(
                "((struct byte_span){{(unsigned char *){} + {}, {}}})",
                compared.actual,
                stretch.start * size,
                stretch.len() * size
            );
            let actual = Symbol::new(code, Form::List(Item::Element(Type::Scalar(scalar), Vec::new())));
            let same = inner.equal(Term::Code(actual), term, false, span)?;
            self.exporter.line(format!("CHECK({});", same.bare()));
            return Ok(());
        }
        let flat = indices
            .iter()
            .zip(&compared.dimensions)
            .skip(1)
            .fold("i".to_owned(), |flat, (index, length)| format!("({flat} * {length} + {index})"));
        let offset = if lanes == 1 { flat } else { format!("{flat} * {} + lane_", size / scalar.size()) };
        let wanted = inner.code(term, span).ok().filter(|wanted| wanted.form.is_whole() || scalar == Scalar::Pointer);
        let same = inner.equal(actual(&offset), Term::Code(wanted.ok_or_else(refusal)?), false, span)?;
        let ranges = indices.iter().copied().zip(compared.window.iter().cloned()).chain([("lane_", 0..lanes)]);
        let mut draft = self.exporter.draft();
        let loops: Vec<String> = ranges
            .filter(|(index, _)| *index != "lane_" || same.code.contains(index))
            .map(|(index, range)| format!("for (size_t {index} = {}; {index} < {}; {index}++)", range.start, range.end))
            .collect();
        draft.body.open(Block::Plain);
        draft.body.line(format!("CHECK({});", same.bare()));
        let check = draft.body.close();
        draft.body.nest(&loops.join("\n"), &check, "");
        Ok(())
    }
}
