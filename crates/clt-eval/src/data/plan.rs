//! From any form of data to one node for each scalar of an element.

use clt_syntax::ast::{BinaryOp, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::Type;

use super::grid::Grid;
use crate::compile::{Compiler, DataScope, Purpose, Term, check_dimensions, text_view, wrong_length};
use crate::node::{Node, Op, Work, slot};
use crate::run::{Halt, Ran, forecast};
use crate::{Target, Value};

/// An element must match one of these in all its scalars. Only `one_of` with structs gives more than one.
pub(super) type Options = Vec<Vec<Node>>;

pub(super) fn uses<'n>(nodes: impl IntoIterator<Item = &'n Node>) -> u64 {
    nodes.into_iter().fold(0, |uses, node| uses | node.uses)
}

pub(super) fn heaviest<'n>(nodes: impl IntoIterator<Item = &'n Node>, grid: &Grid) -> Work {
    let work = |node| forecast(node, grid.rows(), |row, mode| grid.one_row(row, mode));
    nodes.into_iter().map(work).max_by_key(|work| work.turns).unwrap_or_default()
}

impl Compiler<'_> {
    /// Brings the indices and generators of an array into scope.
    pub(super) fn enter(&mut self, target: &Target, grid: Option<&Grid>) {
        self.data =
            Some(DataScope { rank: target.shape.dimensions.len(), count: grid.map(Grid::rows), key: target.key });
        self.wanted = target.shape.element.clone();
        self.lanes = self.wanted.as_ref().map_or(1, Type::lanes);
    }

    pub(super) fn data_term(&mut self, data: &Expr) -> Ran<Term> {
        let Some(path) = data.as_file().filter(|_| self.host.function("file").is_none()) else {
            return Ok(self.term(data));
        };
        let term = self.load(path, self.wanted.clone().as_ref(), data.span)?;
        if let Term::View(view) = &term
            && let (Some(stored), Some(wanted)) = (&view.element, &self.wanted)
            && stored.scalar() != wanted.scalar()
        {
            return Err(Diagnostic::error(data.span, format!("the file holds `{stored}`, and the array `{wanted}`"))
                .help("save it with the array's type, or convert it on purpose with `file(...)[i]`")
                .into());
        }
        Ok(term)
    }

    /// Whether a term is data for the whole window, rather than for each element.
    pub(crate) fn is_whole(&self, term: &Term) -> bool {
        self.is_array(term) || matches!(term, Term::Value(Value::Text(_)))
    }

    pub(super) fn plan(
        &mut self,
        term: &Term,
        element: &Type,
        grid: Option<&Grid>,
        purpose: Purpose,
        span: Span,
    ) -> Ran<Options> {
        if !self.is_whole(term) {
            return self.options(term, element, purpose, span);
        }
        let lengths = match (grid, term) {
            (Some(grid), _) => grid.lengths(),
            (None, Term::List(_)) => return Err(Halt::Unknown),
            (None, _) => {
                return self.flat_item(term, &self.variable(slot::POSITION, span), span).and(Err(Halt::Unknown));
            }
        };
        match term {
            Term::List(_) => self.plan_list(term, element, &lengths, purpose, span),
            Term::Value(Value::Text(text)) => {
                let view = text_view(text, element, lengths.iter().product(), span)?;
                self.plan_array(&Term::View(Box::new(view)), element, &lengths, purpose, span)
            }
            _ => self.plan_array(term, element, &lengths, purpose, span),
        }
    }

    fn options(&mut self, term: &Term, element: &Type, purpose: Purpose, span: Span) -> Ran<Options> {
        match term {
            Term::Either(options) if purpose != Purpose::Store => {
                Ok(self.all_of(options, |this, option| this.options(option, element, purpose, span))?.concat())
            }
            _ => self.scalars(term, element, &[], purpose, span).map(|scalars| self.pixel_options(scalars)),
        }
    }

    fn plan_list(
        &mut self,
        list: &Term,
        element: &Type,
        lengths: &[usize],
        purpose: Purpose,
        span: Span,
    ) -> Ran<Options> {
        let entries = self.entries(list, element, lengths, span)?;
        let entries = self.all_of(&entries, |this, entry| this.options(entry, element, purpose, span))?;
        // Every entry is reached, so a fault in one need not wait for a sample to meet it.
        let faults = entries.iter().flatten().flatten().filter(|node| matches!(node.op, Op::Fault(_)));
        self.all_of(faults, |this, fault| this.known(fault))?;
        let position = self.variable(slot::POSITION, span);
        let scalar = |option: usize, nth: usize| {
            let branches = entries.iter().map(|entry| entry[option % entry.len()][nth].clone()).collect();
            self.branch(Op::Pick, &position, branches, span)
        };
        let options = 0..entries.iter().map(Vec::len).max().unwrap_or(1);
        Ok(options.map(|option| (0..element.scalar_count()).map(|nth| scalar(option, nth)).collect()).collect())
    }

    fn plan_array(
        &mut self,
        array: &Term,
        element: &Type,
        lengths: &[usize],
        purpose: Purpose,
        span: Span,
    ) -> Ran<Options> {
        let position = self.variable(slot::POSITION, span);
        let item = self.flat_item(array, &position, span)?;
        let given = self.total_length(array, span)?;
        let given = usize::try_from(self.known(&given)?.integer()).unwrap_or(usize::MAX);
        let (count, scalars) = (lengths.iter().product::<usize>(), element.scalar_count());
        let lanes = if let Term::Number(number) = &item { number.lanes.len() } else { scalars };
        let is_regrouped = given != count && given.checked_mul(lanes) == Some(count * scalars);
        if given != count && !is_regrouped {
            return Err(wrong_length(given, element, lengths, span).into());
        }
        if !is_regrouped {
            if let Some(given) = self.view(array, span).and_then(|view| view.dimensions()) {
                check_dimensions(&given, lengths, span)?;
            }
            return self.options(&item, element, purpose, span);
        }
        let entries = self.all_of(0..scalars, |this, nth| {
            let scalar = this.scaled(&position, &Node::count(scalars, span), &Node::count(nth, span));
            if lanes == 1 {
                return this.flat_item(array, &scalar, span);
            }
            let vector = this.flat_item(array, &this.by(&scalar, BinaryOp::Divide, lanes), span)?;
            this.flat_item(&vector, &this.by(&scalar, BinaryOp::Remainder, lanes), span)
        })?;
        self.options(&Term::List(entries), element, purpose, span)
    }
}
