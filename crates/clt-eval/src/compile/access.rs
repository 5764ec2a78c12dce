//! Indices, slices, swizzles and fields.

use clt_syntax::ast::{BinaryOp, Expr, Ident};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Field, Scalar, StructType, Type};

use super::operators::width;
use super::{Compiler, Term, View, constants};
use crate::node::{Kind, Node, Op};
use crate::run::{Halt, Ran};
use crate::{Number, Shape, Value, limits};

impl Compiler<'_> {
    /// What is indexed or has a member. An element stays unread.
    pub(super) fn base(&mut self, expr: &Expr) -> Term {
        let place = self.place(expr);
        self.recover(place).unwrap_or(Term::UNKNOWN)
    }

    pub(super) fn index(&mut self, base: &Expr, index: &Expr, span: Span) -> Ran<Term> {
        let (indexed, at) = (self.base(base), self.term_of(index, Scalar::Long));
        match (self.view(&indexed, base.span), &indexed) {
            (Some(view), _) if !view.axes.is_empty() => return self.index_view(view, base, (&at, index.span), span),
            (Some(View { element: None, .. }), _) => return Ok(indexed),
            _ => {}
        }
        match (self.settle(indexed, base)?, &at) {
            (Term::Value(Value::Type(ty)), _) => self.array_type(ty, Vec::new(), &at, index.span),
            (Term::Value(Value::ArrayType(ty, outer)), _) => self.array_type(ty, outer, &at, index.span),
            (Term::List(items), Term::Range(start, end)) => {
                let operands = vec![start.clone(), end.clone(), Node::count(items.len(), span)];
                let start = self.known(&self.node(Op::Slice(base.clone()), operands, Kind::Integer, span))?;
                Ok(Term::List(items[start.integer().as_usize()..self.known(end)?.integer().as_usize()].to_vec()))
            }
            (Term::List(items), _) => {
                let indices = self.valid_indices(base, items.len(), &at, index.span)?;
                self.pick(&indices, &items, span)
            }
            (Term::Number(vector), _) if vector.lanes.len() > 1 || self.lanes == 1 && self.is_lane_zero(&at) => {
                let indices = self.valid_indices(base, vector.lanes.len(), &at, index.span)?;
                Ok(self.pick_lanes(&indices, &vector, span).into())
            }
            (other, _) => Err(self.unexpected(&other, base.span, "an array, a list or a vector", "remove the index")),
        }
    }

    /// `v[lane]` must also work where a matrix makes `v` a scalar.
    fn is_lane_zero(&self, index: &Term) -> bool {
        self.data.is_some() && matches!(index, Term::Number(number) if number.lanes[0].size() == Some(0))
    }

    fn valid_indices(&mut self, array: &Expr, length: usize, index: &Term, span: Span) -> Ran<Number> {
        let operands = [self.integers(index, span)?, Number::untyped(Node::count(length, span))];
        self.lanewise(&operands, span, |operands| self.node(Op::Index(array.clone()), operands, Kind::Integer, span))
    }

    pub(super) fn pick_lanes(&self, indices: &Number, vector: &Number, span: Span) -> Number {
        let pick = |index: &Node| self.branch(Op::Pick, index, vector.lanes.clone(), span);
        Number { lanes: indices.lanes.iter().map(pick).collect(), scalar: vector.scalar }
    }

    fn index_view(&mut self, view: View, base: &Expr, (index, index_span): (&Term, Span), span: Span) -> Ran<Term> {
        let view = match index {
            Term::Value(Value::Unknown) => View { element: None, axes: Vec::new(), ..view },
            Term::Range(start, end) => self.slice(view, base, start, end, span),
            _ => match self.integers(index, index_span)? {
                indices if indices.lanes.len() == 1 => self.subscript(view, base, &indices.lanes[0], span),
                indices => return self.gather(&view, base, indices, span),
            },
        };
        Ok(Term::View(Box::new(view)))
    }

    /// Each lane reads its own element.
    fn gather(&mut self, view: &View, base: &Expr, indices: Number, span: Span) -> Ran<Term> {
        let mut gathered = Number { lanes: Vec::new(), scalar: None };
        for (lane, index) in indices.lanes.iter().enumerate() {
            let Term::Number(element) = self.read(self.subscript(view.clone(), base, index, span), span)? else {
                let mistake = Diagnostic::error(span, "an index that differs between lanes must lead to a number");
                return Err(mistake.help("use `lane` only in the last index, of an array of numbers").into());
            };
            width(&[element.clone(), indices.clone()], span)?;
            gathered.lanes.push(element.lane(lane).clone());
            gathered.scalar = element.scalar;
        }
        Ok(gathered.into())
    }

    fn array_type(&mut self, element: Type, mut dimensions: Vec<usize>, length: &Term, span: Span) -> Ran<Term> {
        dimensions.push(self.length(length, 0, span)?);
        let ty = Value::ArrayType(element, dimensions);
        ty.array_type_size().ok_or_else(|| too_large(span))?;
        Ok(Term::Value(ty))
    }

    /// The length of a dimension.
    pub fn length(&mut self, term: &Term, least: usize, span: Span) -> Ran<usize> {
        let node = self.integer(term, span)?;
        match self.known(&node)?.integer() {
            length if length < least as i128 => {
                Err(Diagnostic::error(span, format!("a length of {length} is not possible"))
                    .help("give it at least one element; a `call` can ask the driver for an empty object")
                    .into())
            }
            length => Ok(usize::try_from(length).map_err(|_| too_large(span))?),
        }
    }

    pub(super) fn member(&mut self, base: &Expr, name: &Ident, span: Span) -> Ran<Term> {
        let owner = match self.base(base) {
            Term::View(view) if view.axes.is_empty() => match &view.element {
                Some(Type::Struct(layout)) => return Ok(self.field_view(&view, field(layout, name)?.1, span)),
                Some(_) => self.settle(Term::View(view), base)?,
                None => return Ok(Term::View(view)),
            },
            other => other,
        };
        match owner {
            Term::Value(Value::Object(object)) if self.stop.is_none() => {
                Ok(self.import(self.host.member(object, name)?, span))
            }
            Term::Value(Value::Type(ty)) => constants::property(&ty, name, span),
            Term::Value(Value::Version(major, _)) if &*name.name == "major" => Ok(Node::whole(major, span).into()),
            Term::Value(Value::Version(_, minor)) if &*name.name == "minor" => Ok(Node::whole(minor, span).into()),
            Term::Value(Value::Record(fields)) => match fields.iter().find(|field| field.0 == name.name) {
                Some((_, value)) => Ok(self.import(value.clone(), span)),
                None => Err(no_field("this", name, fields.iter().map(|field| &*field.0).collect()).into()),
            },
            Term::Struct(layout, nodes) => {
                let (first, field) = field(&layout, name)?;
                let nodes = &nodes[first..][..field.count() * field.element.scalar_count()];
                Ok(self.assemble(&field.element, &field.dimensions, nodes))
            }
            Term::Number(number) => {
                let lanes = swizzle(name, number.lanes.len())?.into_iter();
                let padding = || Node::leaf(Op::Any, number.kind(), span);
                let lanes = lanes.map(|lane| number.lanes.get(lane).cloned().unwrap_or_else(padding)).collect();
                Ok(Number { lanes, ..number }.into())
            }
            Term::Value(Value::Unknown | Value::Object(_)) => Err(Halt::Unknown),
            other => {
                let help = if self.is_array(&other) { "take one entry first, as in `x[0]`" } else { "remove it" };
                let title = format!("{} has no `{}`", self.noun(&other), name.name);
                Err(Diagnostic::error(name.span, title).help(help).into())
            }
        }
    }

    fn field_view(&self, view: &View, field: &Field, span: Span) -> Term {
        let shape = Shape {
            element: Some(field.element.clone()),
            dimensions: field.dimensions.iter().copied().map(Some).collect(),
        };
        let offset = self.by(&view.offset, BinaryOp::Add, field.offset);
        Term::View(Box::new(View { offset, ..View::of_shape(view.source.clone(), &shape, span) }))
    }
}

pub(crate) fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this array is larger than the limit of {} GiB", limits::ARRAY_BYTES >> 30))
        .help("use fewer elements, and cover the rest with a `matrix` or a `for`")
}

/// A field, and the number of scalars before it.
pub(super) fn field<'l>(layout: &'l StructType, name: &Ident) -> Ran<(usize, &'l Field)> {
    let Some(position) = layout.fields.iter().position(|field| field.name == *name.name) else {
        let names = layout.fields.iter().map(|field| field.name.as_str()).collect();
        return Err(no_field(&format!("`{}`", layout.name), name, names).into());
    };
    let before = layout.fields[..position].iter().map(|field| field.count() * field.element.scalar_count()).sum();
    Ok((before, &layout.fields[position]))
}

fn no_field(owner: &str, name: &Ident, names: Vec<&str>) -> Diagnostic {
    Diagnostic::error(name.span, format!("{owner} has no field `{}`", name.name))
        .note(format!("its fields are `{}`", names.join("`, `")))
        .suggest(&name.name, names)
}

/// The lanes that a swizzle names. A 3-vector's halves include its padding, as lane 3.
fn swizzle(name: &Ident, lanes: usize) -> Ran<Vec<usize>> {
    let (text, padded) = (&*name.name, lanes.next_power_of_two());
    let letters = |alphabet: &str| text.chars().map(|letter| alphabet.find(letter)).collect::<Option<Vec<_>>>();
    let digits = |digits: &str| digits.chars().map(|digit| Some(digit.to_digit(16)? as usize)).collect();
    let named = match text {
        "lo" if lanes > 1 => return Ok((0..padded / 2).collect()),
        "hi" if lanes > 1 => return Ok((padded / 2..padded).collect()),
        "even" if lanes > 1 => return Ok((0..padded).step_by(2).collect()),
        "odd" if lanes > 1 => return Ok((1..padded).step_by(2).collect()),
        _ => letters("xyzw").or_else(|| letters("rgba")).or_else(|| text.strip_prefix(['s', 'S']).and_then(digits)),
    };
    let mistake = |title: String, help: String| Err(Diagnostic::error(name.span, title).help(help).into());
    match named {
        Some(named) if named.iter().any(|&lane| lane >= lanes) => mistake(
            format!("`.{text}` names a lane that this does not have"),
            format!("its last lane is `.s{:x}`", lanes - 1),
        ),
        Some(named) if Type::vector(Scalar::Int, named.len()).is_some() => Ok(named),
        _ => mistake(
            format!("`.{text}` is not a swizzle"),
            "name 1, 2, 3, 4, 8 or 16 lanes, as in `.x`, `.zyx` or `.s07`, or use `.lo`, `.hi`, `.even` or `.odd`"
                .to_owned(),
        ),
    }
}
