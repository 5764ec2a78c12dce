//! Fits terms to the type that they are stored in or expected of.

use clt_outcome::counted;
use clt_syntax::{Diagnostic, Span};
use clt_value::{POISON, Rounding, Scalar, Type};

use super::{Compiler, Term, View};
use crate::Value;
use crate::describe::{self};
use crate::node::{Atom, Kind, Node, Op, Origin};
use crate::run::{Halt, Ran, misfit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Store,
    /// Of a struct, which may yet be stored or expected.
    Field,
    Expect,
    /// With `within`, which measures from the unrounded value.
    Approximate,
}

impl Compiler<'_> {
    /// One node for each scalar of an element, or of an array of them.
    pub fn scalars(
        &mut self,
        term: &Term,
        element: &Type,
        dimensions: &[usize],
        purpose: Purpose,
        span: Span,
    ) -> Ran<Vec<Node>> {
        let span = term.span().unwrap_or(span);
        if !dimensions.is_empty() {
            if !self.is_whole(term) {
                let one = self.scalars(term, element, &[], purpose, span)?;
                return Ok(one
                    .iter()
                    .cycle()
                    .take(one.len() * dimensions.iter().product::<usize>())
                    .cloned()
                    .collect());
            }
            let entries = self.entries(term, element, dimensions, span)?;
            return Ok(self.all_of(&entries, |this, entry| this.scalars(entry, element, &[], purpose, span))?.concat());
        }
        let leaves = element.leaves();
        let nodes = match term {
            Term::Struct(layout, nodes) if Type::Struct(layout.clone()) == *element => nodes.clone(),
            Term::Value(Value::Object(_)) if element.scalar() == Some(Scalar::Pointer) => {
                self.pointer(term, span)?.lanes
            }
            Term::List(_) | Term::View(_) => {
                let items = self.items(term, span)?;
                if items.len() != leaves.len() {
                    return Err(self.not_of_type(term, element, span));
                }
                let each = |this: &mut Self, (item, leaf): (&Term, &clt_value::Leaf)| {
                    this.scalars(item, &Type::Scalar(leaf.scalar), &[], purpose, span)
                };
                return Ok(self.all_of(items.iter().zip(&leaves), each)?.concat());
            }
            Term::Struct(..) | Term::Value(Value::Text(_)) => return Err(self.not_of_type(term, element, span)),
            _ => self.pattern(term, span)?.lanes,
        };
        if nodes.len() != 1 && nodes.len() != leaves.len() {
            return Err(self.not_of_type(term, element, span));
        }
        leaves.iter().zip(nodes.iter().cycle()).map(|(leaf, node)| self.stored(node, leaf.scalar, purpose)).collect()
    }

    fn not_of_type(&self, term: &Term, element: &Type, span: Span) -> Halt {
        let help = match element {
            Type::Scalar(_) => "give one number for each element".to_owned(),
            _ => format!("build one with `{element}(...)`"),
        };
        self.unexpected(term, span, &format!("a value for `{element}`"), &help)
    }

    /// One term for each element, from a list with an entry for each element, each scalar or each row.
    pub fn entries(&mut self, list: &Term, element: &Type, dimensions: &[usize], span: Span) -> Ran<Vec<Term>> {
        let (count, scalars) = (dimensions.iter().product::<usize>(), element.scalar_count());
        let items = match list {
            Term::Value(Value::Text(text)) => {
                self.items(&Term::View(Box::new(text_view(text, element, count, span)?)), span)?
            }
            _ => self.items(list, span)?,
        };
        let dimensions =
            &dimensions[dimensions.iter().take_while(|&&length| length == 1 && items.len() != 1).count()..];
        match dimensions {
            [rows, inner @ ..]
                if !inner.is_empty() && items.len() == *rows && items.iter().any(|item| self.is_row(item, element)) =>
            {
                Ok(self.all_of(&items, |this, row| this.entries(row, element, inner, span))?.concat())
            }
            _ if items.len() == count => Ok(items),
            _ if items.len() == count * scalars => {
                Ok(items.chunks(scalars).map(|part| Term::List(part.to_vec())).collect())
            }
            _ if items.iter().any(Term::is_unknown) && items.len() == dimensions.first().copied().unwrap_or(1) => {
                Err(Halt::Unknown)
            }
            _ => Err(wrong_length(items.len(), element, dimensions, span).into()),
        }
    }

    fn is_row(&self, term: &Term, element: &Type) -> bool {
        matches!(term, Term::Value(Value::Text(_)))
            || self.is_array(term) && element.scalar() != Some(Scalar::Pointer)
            || matches!(term, Term::List(_))
    }

    /// A node of the scalar's kind, whose values fit it.
    pub fn stored(&self, node: &Node, scalar: Scalar, purpose: Purpose) -> Ran<Node> {
        self.map_branches(node, &mut |node| match node.op {
            Op::Poison => Ok(poison(scalar, node.span)),
            Op::Any if purpose == Purpose::Store => Err(only_expected(node.span).into()),
            Op::Any => Ok(node.clone()),
            _ if scalar.is_real() => self.stored_real(node, scalar, purpose),
            _ if node.kind == Kind::Real && purpose == Purpose::Approximate => Ok(node.clone()),
            _ => {
                if let Op::RandomInteger(_) = node.op {
                    // Whether a bound is ever drawn must not decide whether the spec is valid.
                    let bounds = node.operands[1..].iter().filter_map(|bound| bound.integer());
                    if let Some(bound) = bounds.into_iter().find(|&bound| scalar.wrap(bound) != bound) {
                        return Err(misfit(node.span, Atom::Integer(bound), scalar).into());
                    }
                }
                let fits = matches!(node.op, Op::Load(_, known, _) | Op::Wrap(known) | Op::Fit(known) | Op::RandomBits(_, known) if known == scalar);
                Ok(if fits { node.clone() } else { self.node(Op::Fit(scalar), vec![node.clone()], Kind::Integer, node.span) })
            }
        })
        .and_then(|stored| match purpose {
            Purpose::Store if stored.is_pattern => Err(only_expected(stored.span).into()),
            _ => Ok(stored),
        })
    }

    fn stored_real(&self, node: &Node, scalar: Scalar, purpose: Purpose) -> Ran<Node> {
        let node = node.unrounded.as_ref().filter(|_| purpose == Purpose::Approximate).unwrap_or(node);
        if let Some(division) = node.truncation {
            let warning = Diagnostic::warning(division, "this integer division drops its remainder, in real data");
            self.host.warn(warning.help("make one side real, as in `i / 2.0`, or say that it is meant: `int(i / 2)`"));
        }
        let is_written = node.literal().is_some() || (node.kind == Kind::Integer && purpose == Purpose::Store);
        if let (Some(atom), Some(format)) = (node.atom().filter(|_| is_written), scalar.format())
            && format.round(atom.real(), Rounding::Nearest).is_infinite()
        {
            return Ok(Node::leaf(Op::Fault(misfit(node.span, atom, scalar).into()), Kind::Real, node.span));
        }
        Ok(match purpose {
            Purpose::Approximate => self.widen(node, Kind::Real),
            Purpose::Field => self.rounded_part(node, scalar),
            // Writing and judging round a real themselves, and only the judge can ask the wide reference.
            _ if node.kind == Kind::Real && node.literal().is_none() => node.clone(),
            _ => self.cast(node, scalar),
        })
    }

    /// A lane or field of a constructor, which remembers its value before rounding.
    pub(super) fn rounded_part(&self, node: &Node, scalar: Scalar) -> Node {
        let cast = self.cast(node, scalar);
        if scalar.is_real() && node.unrounded.is_none() {
            cast.with(|parts| parts.unrounded = Some(node.clone()))
        } else {
            cast
        }
    }
}

pub(crate) fn poison(scalar: Scalar, span: Span) -> Node {
    let atom = Atom::decode(scalar, scalar.read_bits(&[POISON; 8]));
    Node::leaf(Op::Constant(atom, Origin::Poison), atom.kind(), span)
}

fn only_expected(span: Span) -> Diagnostic {
    Diagnostic::error(span, "`_` and `one_of` accept values, and cannot be stored")
        .help("write a value, or `poison`; they work under `expect`, without `unordered`")
}

/// Text as data, with the closing zero if there is just room for it.
pub(crate) fn text_view(text: &str, element: &Type, count: usize, span: Span) -> Ran<View> {
    let Some(scalar @ (Scalar::Char | Scalar::UChar)) = element.scalar() else {
        let mistake = Diagnostic::error(span, format!("text is not data for `{element}`"));
        return Err(mistake.help("declare the array as `char` or `uchar`, or remove the quotes").into());
    };
    let closing = if text.len() + 1 == count * element.lanes() { "\0" } else { "" };
    Ok(View::of_text(&format!("{text}{closing}"), scalar, span))
}

pub(crate) fn wrong_length(given: usize, element: &Type, dimensions: &[usize], span: Span) -> Diagnostic {
    let (count, scalars) = (dimensions.iter().product::<usize>(), element.scalar_count());
    let room = match scalars {
        1 => counted(count, "element"),
        _ => format!("{}, or {} scalars", counted(count, "element"), count * scalars),
    };
    let entries = if given == 1 { "entry" } else { "entries" };
    Diagnostic::error(
        span,
        format!("this data has {given} {entries}, and `{element}{}` has {room}", describe::dimensions(dimensions)),
    )
    .help("give exactly that many; `cycle(...)` repeats a few, and `x[i]` reads part of a longer array")
}

/// Of two arrays with equally many elements, one may be the other laid flat, but not transposed.
pub(crate) fn check_dimensions(given: &[usize], wanted: &[usize], span: Span) -> Ran<()> {
    let proper = |lengths: &[usize]| lengths.iter().copied().filter(|&length| length > 1).collect::<Vec<_>>();
    if proper(given).len() != proper(wanted).len() || proper(given) == proper(wanted) {
        return Ok(());
    }
    let (given, wanted) = (describe::dimensions(given), describe::dimensions(wanted));
    let mistake = Diagnostic::error(span, format!("this data is {given}, and {wanted} is due"));
    Err(mistake.help("give it the same dimensions, or index it, as in `x[j][i]`").into())
}
