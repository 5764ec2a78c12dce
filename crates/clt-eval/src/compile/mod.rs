//! Turns an expression into a [`Term`]: resolves names, checks types, asks the host, and folds what is constant.

mod access;
mod builtins;
mod calls;
mod casts;
mod choice;
mod constants;
mod equality;
mod expansion;
mod explain;
mod functions;
mod generators;
mod images;
mod joining;
mod names;
mod operators;
mod pixel_choices;
mod queries;
mod reductions;
mod sequence;
mod store;
mod term;
mod view;
mod watch;

use std::collections::HashMap;
use std::sync::Arc;

use clt_syntax::ast::{Expr, ExprKind, IntegerSuffix, Part, RealSuffix, Template};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Format, Random, Rounding, Scalar, Type};

pub(crate) use access::too_large;
pub use calls::is_builtin;
pub(crate) use explain::Trace;
pub(crate) use store::{Purpose, check_dimensions, poison, text_view, wrong_length};
pub(crate) use term::Term;
pub(crate) use view::View;

use self::expansion::{Expansion, Functions};
use self::functions::{CallSites, OpenCall};
use crate::node::{Atom, Kind, Node, Op, Origin, slot};
use crate::poison::Watched;
use crate::recurrence::Recurrence;
use crate::run::{self, Halt, Job, Ran, if_known, misfit};
use crate::{Host, Number, Object, Result, Stop, Value, describe, limits};

/// The array whose data is being compiled.
#[derive(Clone, Copy)]
pub(crate) struct DataScope {
    pub rank: usize,
    /// The elements in the window.
    pub count: Option<usize>,
    pub key: u64,
}

pub(crate) struct Compiler<'a> {
    pub host: &'a dyn Host,
    pub job: &'a Job,
    pub data: Option<DataScope>,
    /// The type that generators make here.
    pub wanted: Option<Type>,
    /// What `lane` counts up to here.
    pub lanes: usize,
    /// The elements that the data reads, for a mismatch to show.
    pub inputs: Vec<(Expr, Number)>,
    /// The values that a device may flush.
    pub flushable: usize,
    /// Whether a read of an image may stand for each of its correct results.
    pub accepts_pixel_choices: bool,
    pub trace: Trace,
    /// The array that is being made, if its data may read it.
    pub recurrence: Option<Arc<Recurrence>>,
    mistakes: Vec<Diagnostic>,
    /// With those that were repeats, or were taken back.
    mistakes_met: usize,
    functions: Functions,
    /// Outermost first. While an argument is compiled, its call is not among them.
    open_calls: Vec<OpenCall>,
    call_sites: CallSites,
    expansion: Expansion,
    /// What ended the case. The host is asked nothing after it.
    stop: Option<Stop>,
    variables: Vec<(Arc<str>, Term)>,
    next_slot: usize,
    /// Set when something varied that cannot, so that a comprehension around it tries again turn by turn.
    needs_constant: bool,
    unrolled_turns: usize,
    random_streams: u64,
    normal_streams: u64,
    memory: HashMap<Object, Option<Arc<Vec<u8>>>>,
    images: images::Images,
    watched: Vec<Arc<Watched>>,
}

impl<'a> Compiler<'a> {
    pub fn new(host: &'a dyn Host, job: &'a Job) -> Self {
        Self {
            host,
            job,
            data: None,
            wanted: None,
            lanes: 1,
            inputs: Vec::new(),
            flushable: 0,
            accepts_pixel_choices: false,
            trace: Trace::default(),
            recurrence: None,
            mistakes: Vec::new(),
            mistakes_met: 0,
            functions: Functions::default(),
            open_calls: Vec::new(),
            call_sites: CallSites::default(),
            expansion: Expansion::default(),
            stop: None,
            variables: Vec::new(),
            next_slot: slot::FIRST_COMPREHENSION,
            needs_constant: false,
            unrolled_turns: 0,
            random_streams: 0,
            normal_streams: 0,
            memory: HashMap::new(),
            images: HashMap::new(),
            watched: Vec::new(),
        }
    }

    /// Notes what went wrong and goes on, so that one pass finds every mistake.
    pub fn recover<T>(&mut self, ran: Ran<T>) -> Option<T> {
        match if_known(ran) {
            Ok(value) => return value,
            Err(Stop::Mistakes(mistakes)) => mistakes.into_iter().for_each(|mistake| self.note(mistake)),
            Err(Stop::Failures(failures)) if self.stop.is_none() => {
                let show = |failure| self.call_sites.show(failure, &self.open_calls);
                self.stop = Some(Stop::Failures(failures.into_iter().map(show).collect()));
            }
            Err(stop) => self.stop = self.stop.take().or(Some(stop)),
        }
        None
    }

    /// A body that is written out many times has each of its mistakes once.
    fn note(&mut self, mistake: Diagnostic) {
        self.mistakes_met += 1;
        let is_same = |known: &Diagnostic| known.span() == mistake.span() && known.title() == mistake.title();
        if self.expansion.is_open() && self.mistakes.iter().any(is_same) {
            return;
        }
        let mistake = self.call_sites.show(mistake, &self.open_calls);
        if self.mistakes.last() != Some(&mistake) {
            self.mistakes.push(mistake);
        }
    }

    pub fn finish<T>(mut self, ran: Ran<T>) -> Result<Option<T>> {
        let value = self.recover(ran);
        self.job.poison.report(self.host);
        if self.mistakes.is_empty() { self.stop.map_or(Ok(value), Err) } else { Err(Stop::Mistakes(self.mistakes)) }
    }

    pub fn term(&mut self, expr: &Expr) -> Term {
        let term = match expr.as_name().and_then(|name| self.parameter(name)) {
            Some(parameter) => self.argument(parameter, true),
            None => self.place(expr).and_then(|place| self.settle(place, expr)),
        };
        let term = self.recover(term).unwrap_or(Term::UNKNOWN);
        self.trace.record(expr, &term);
        term
    }

    /// A term in which generators make another type.
    pub fn term_for(&mut self, expr: &Expr, wanted: Option<Type>, lanes: usize) -> Term {
        let outer = (std::mem::replace(&mut self.wanted, wanted), std::mem::replace(&mut self.lanes, lanes));
        let term = self.term(expr);
        (self.wanted, self.lanes) = outer;
        term
    }

    /// A term in which generators make this scalar, in as many lanes as before.
    fn term_of(&mut self, expr: &Expr, scalar: Scalar) -> Term {
        self.term_for(expr, Type::vector(scalar, self.wanted.as_ref().map_or(1, Type::lanes)), self.lanes)
    }

    /// Like [`Self::term`], but an element of an array is not read yet.
    fn place(&mut self, expr: &Expr) -> Ran<Term> {
        self.expansion.descend()?;
        let place = self.place_of_kind(expr);
        self.expansion.ascend();
        place
    }

    fn place_of_kind(&mut self, expr: &Expr) -> Ran<Term> {
        let span = expr.span;
        if self.stop.is_some() {
            return Err(Halt::Unknown);
        }
        match &expr.kind {
            ExprKind::Integer(value, suffix) => integer_literal(*value, *suffix, span),
            ExprKind::Real(text, suffix) => self.real_literal(text, *suffix, span),
            ExprKind::Text(template) => Ok(Term::Value(Value::Text(self.template(template)?.into()))),
            ExprKind::Name(name) => self.name(name, span),
            ExprKind::Numbers(array) => Ok(Term::View(Box::new(View::of_array(Array::clone(array), span)))),
            ExprKind::List(items) => self.list(items, span),
            ExprKind::Unary(op, operand) => self.unary(*op, operand, span),
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right, span),
            ExprKind::Range(start, end) => {
                let [start, end] = [start, end].map(|bound| {
                    let term = self.term_for(bound, Some(Type::Scalar(Scalar::Long)), self.lanes);
                    let node = self.integer(&term, bound.span);
                    self.recover(node).unwrap_or_else(|| Node::leaf(Op::Unknown, Kind::Integer, bound.span))
                });
                Ok(Term::Range(start, end))
            }
            ExprKind::Index(base, index) => self.index(base, index, span),
            ExprKind::Member(base, name) => self.member(base, name, span),
            ExprKind::Call(function, arguments) => self.call(function, arguments, span),
            ExprKind::Comprehension { .. } => Err(Diagnostic::error(span, "this function takes no `for`")
                .help("`sum`, `min`, `max`, `all`, `any`, `count`, `sorted` and `scan` do; a list is `[value for n in range]`")
                .into()),
            ExprKind::Output(name) => {
                Err(Diagnostic::error(span, "`&` binds an output, and this is not a call's argument")
                    .help(format!("for a pointer into memory, write `address({}[0])`", name.name))
                    .into())
            }
        }
    }

    pub fn template(&mut self, template: &Template) -> Ran<String> {
        let (mut text, mut is_known) = (String::new(), true);
        for part in template.parts.iter() {
            match part {
                Part::Literal { text: literal, .. } => text.push_str(literal),
                Part::Insert(expr) => {
                    let inserted = self.insert(expr, &mut text);
                    is_known &= self.recover(inserted).is_some();
                }
            }
        }
        if is_known { Ok(text) } else { Err(Halt::Unknown) }
    }

    pub fn insert(&mut self, expr: &Expr, out: &mut String) -> Ran<()> {
        let value = self.value(expr)?;
        self.use_whole(&value);
        describe::insert(&value, self.host, expr.span, out)
    }

    pub fn value(&mut self, expr: &Expr) -> Ran<Value> {
        let term = self.term(expr);
        self.export(&term, expr.span)
    }

    pub fn condition(&mut self, expr: &Expr) -> Ran<bool> {
        let term = self.term(expr);
        match &self.truths(&term, expr.span)?.lanes[..] {
            [truth] => Ok(self.known(truth)? == Atom::Bool(true)),
            _ => Err(self.unexpected(&term, expr.span, "one boolean", "put it inside `all(...)` or `any(...)`")),
        }
    }

    fn real_literal(&mut self, text: &Arc<str>, suffix: RealSuffix, span: Span) -> Ran<Term> {
        let format = match suffix {
            RealSuffix::None => Format::Double,
            RealSuffix::Float => Format::Float,
            RealSuffix::Half => Format::Half,
        };
        let value = format.parse(text, Rounding::Nearest).filter(|value| value.is_finite()).ok_or_else(|| {
            Diagnostic::error(span, format!("{text} does not fit in `{}`", format.scalar().name()))
                .help("write `inf` if infinity is meant")
        })?;
        Ok(match suffix {
            RealSuffix::None => {
                Node::leaf(Op::Constant(Atom::Real(value), Origin::Literal(text.clone())), Kind::Real, span).into()
            }
            _ => self.as_input(Number::typed(Node::constant(Atom::Real(value), span), format.scalar())).into(),
        })
    }

    /// A new node, folded if it can be.
    pub fn node(&self, op: Op, mut operands: Vec<Node>, kind: Kind, span: Span) -> Node {
        if let (Op::If | Op::Pick, Some(selector)) = (&op, operands.first().and_then(|selector| selector.atom())) {
            self.use_constant(&operands[0]);
            return operands.swap_remove(selector.branch());
        }
        let node = Node::new(op, operands, kind, span);
        if node.uses == 0 && !node.is_pattern { run::fold(&node, self.job) } else { node }
    }

    pub fn variable(&self, slot: usize, span: Span) -> Node {
        Node::leaf(Op::Variable(slot), Kind::Integer, span)
    }

    /// Marks typed reals as values that a device may flush.
    fn as_input(&mut self, number: Number) -> Number {
        let Some(format) = number.scalar.and_then(Scalar::format) else { return number };
        let is_exempt =
            |lane: &Node| lane.is_pattern || lane.atom().is_some_and(|atom| !format.is_subnormal(atom.real()));
        if number.lanes.iter().all(is_exempt) {
            return number;
        }
        let group = (self.flushable % usize::from(limits::FLUSH_GROUPS)) as u8;
        self.flushable += 1;
        let mark = |lane: Node| match is_exempt(&lane) {
            true => lane,
            false => self
                .node(Op::Input(format, group), vec![lane.clone()], Kind::Real, lane.span)
                .with(|parts| parts.unrounded = lane.unrounded.clone()),
        };
        Number { lanes: number.lanes.into_iter().map(mark).collect(), ..number }
    }

    /// Grows with each generator that draws.
    fn draws(&self) -> u64 {
        self.random_streams + self.normal_streams
    }

    /// A stream of random numbers that no other generator in this data shares.
    fn random_stream(&mut self, key: u64) -> Random {
        self.random_streams += 1;
        Random::new(key).derive(self.random_streams)
    }
}

fn integer_literal(value: u128, suffix: IntegerSuffix, span: Span) -> Ran<Term> {
    let node = Node::whole(value, span);
    let candidates: &[Scalar] = match suffix {
        IntegerSuffix::None => return Ok(node.into()),
        IntegerSuffix::Unsigned => &[Scalar::UInt, Scalar::ULong],
        IntegerSuffix::Long => &[Scalar::Long, Scalar::ULong],
        IntegerSuffix::UnsignedLong => &[Scalar::ULong],
    };
    let fits = |scalar: &&Scalar| scalar.integer_range().is_some_and(|(_, high)| value <= high.unsigned_abs());
    let scalar =
        candidates.iter().find(fits).ok_or_else(|| misfit(span, Atom::Integer(value.into()), Scalar::ULong))?;
    Ok(Number::typed(node, *scalar).into())
}
