//! Finds what a call calls.

use std::sync::Arc;

use clt_outcome::counted;
use clt_syntax::ast::{Argument, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Conversion, GeometricFunction, IntegerFunction, RealFunction, Scalar, Type};

use super::names::{is_constant, type_names};
use super::{Compiler, Term};
use crate::node::Reduction;
use crate::run::{Halt, Ran};
use crate::{Surroundings, Value};

/// The last argument of a constructor that leaves the rest zero.
pub(super) const REST: &str = "...";

pub(super) fn misplaced_rest(span: Span) -> Diagnostic {
    Diagnostic::error(span, "only the constructor of a struct or a vector may end in `...`").help("give every argument")
}

pub(super) struct Call<'e> {
    pub name: &'e str,
    pub arguments: &'e [Argument],
    pub span: Span,
}

impl<'e> Call<'e> {
    /// The call without a closing `...`, if it has one.
    pub fn before_rest(&self) -> Option<Self> {
        let (last, arguments) = self.arguments.split_last()?;
        (last.value.as_name() == Some(REST)).then_some(Self { arguments, ..*self })
    }

    pub fn positional(&self) -> Ran<Vec<&'e Expr>> {
        if let Some(name) = self.arguments.iter().find_map(|argument| argument.name.as_ref()) {
            let mistake = Diagnostic::error(name.span, format!("`{}` takes its arguments by position", self.name));
            return Err(mistake.help(format!("remove `{} =`, or write `==` to compare", name.name)).into());
        }
        Ok(self.arguments.iter().map(|argument| &argument.value).collect())
    }

    pub fn counted(&self, count: usize) -> Ran<Vec<&'e Expr>> {
        if self.arguments.len() != count {
            let title =
                format!("`{}` takes {}, and is given {}", self.name, counted(count, "argument"), self.arguments.len());
            let help = format!("write `{}({})`", self.name, ["a", "b", "c"][..count.min(3)].join(", "));
            return Err(Diagnostic::error(self.span, title).help(help).into());
        }
        self.positional()
    }

    pub fn exactly<const COUNT: usize>(&self) -> Ran<[&'e Expr; COUNT]> {
        let arguments = self.counted(COUNT)?;
        Ok(std::array::from_fn(|position| arguments[position]))
    }
}

type Function = fn(&mut Compiler, &Call) -> Ran<Term>;

/// The language's own functions, and the built-ins that work on whole vectors.
const FUNCTIONS: &[(&str, Function)] = &[
    ("if", |this, call| this.conditional(call.exactly()?, call.span)),
    ("one_of", |this, call| {
        let options = this.terms(call)?;
        this.one_of(options, call.span)
    }),
    ("sum", |this, call| this.reduction(Reduction::Sum, call)),
    ("min", |this, call| this.extreme(Reduction::Min, call)),
    ("max", |this, call| this.extreme(Reduction::Max, call)),
    ("all", |this, call| this.reduction(Reduction::All, call)),
    ("any", |this, call| this.reduction(Reduction::Any, call)),
    ("count", |this, call| this.count(call)),
    ("sorted", |this, call| this.sorted(call)),
    ("scan", |this, call| this.scan(call)),
    ("cycle", |this, call| this.cycle(call)),
    ("random", |this, call| this.random(call)),
    ("edges", |this, call| this.edges(call)),
    ("file", |this, call| this.file(call)),
    ("len", |this, call| this.len(call)),
    ("lines", |this, call| this.lines(call)),
    ("contains", |this, call| this.contains(call)),
    ("matches", |this, call| this.matches(call)),
    ("has", |this, call| this.has(call)),
    ("result", |this, call| this.result(call)),
    ("address", |this, call| this.address(call)),
    ("vec", |this, call| this.vec(call)),
    ("sizeof", |this, call| this.sizeof(call)),
    ("select", |this, call| this.select(call)),
    ("bitselect", |this, call| this.bitselect(call)),
    ("shuffle", |this, call| this.shuffle(call, 1)),
    ("shuffle2", |this, call| this.shuffle(call, 2)),
];

/// Functions whose names a spec may have given to its own types, which then win.
const YIELDING_FUNCTIONS: &[(&str, Function)] = &[
    ("concat", |this, call| this.concat(call)),
    ("join", |this, call| this.join(call)),
    ("hex", |this, call| this.hex(call)),
    ("normal", |this, call| this.normal(call)),
    ("read_imagef", |this, call| this.read_image(Scalar::Float, call)),
    ("read_imageh", |this, call| this.read_image(Scalar::Half, call)),
    ("read_imagei", |this, call| this.read_image(Scalar::Int, call)),
    ("read_imageui", |this, call| this.read_image(Scalar::UInt, call)),
];

fn find(functions: &[(&str, Function)], name: &str) -> Option<Function> {
    functions.iter().find(|(own, _)| *own == name).map(|(_, function)| *function)
}

fn reinterpretation(name: &str) -> Option<Type> {
    Type::parse(name.strip_prefix("as_")?)
}

fn is_reference(name: &str) -> bool {
    RealFunction::find(name).is_some() || IntegerFunction::find(name).is_some()
}

pub(super) fn is_function(name: &str) -> bool {
    find(FUNCTIONS, name).is_some()
        || find(YIELDING_FUNCTIONS, name).is_some()
        || is_reference(name)
        || GeometricFunction::find(name).is_some()
        || Conversion::parse(name).is_some()
        || reinterpretation(name).is_some()
}

/// Whether the language gives this name a meaning: a function, a constant or a type.
pub fn is_builtin(name: &str) -> bool {
    is_function(name) || is_constant(name) || Type::parse(name).is_some()
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, function: &Expr, arguments: &Arc<[Argument]>, span: Span) -> Ran<Term> {
        let Some(name) = function.as_name() else {
            let callee = self.term(function);
            return self.call_type(&callee, &Call { name: &function.to_string(), arguments, span }, function.span);
        };
        let call = Call { name, arguments, span };
        if let Some(function) = self.functions.find(self.host, name, span)? {
            self.call_function(&function, name, arguments, span)
        } else if let Some(function) = find(FUNCTIONS, name) {
            function(self, &call)
        } else if is_reference(name) {
            self.reference(&call)
        } else if let Some(function) = GeometricFunction::find(name) {
            self.geometric(function, &call)
        } else if let Some(conversion) = Conversion::parse(name) {
            self.convert(conversion, &call)
        } else if let Some((scalar, lanes)) = reinterpretation(name).and_then(|ty| Some((ty.scalar()?, ty.lanes()))) {
            self.reinterpret(scalar, lanes, &call)
        } else if let Some(ty) = Type::parse(name) {
            self.construct(&ty, &call)
        } else {
            self.call_named(function, &call)
        }
    }

    /// What the spec or the host gave this name, or else a function that yields to them.
    fn call_named(&mut self, function: &Expr, call: &Call) -> Ran<Term> {
        let callee = if self.is_local(call.name) {
            Some(self.term(function))
        } else if let Some(value) = self.call_host(call)? {
            return Ok(self.import(value, call.span));
        } else if self.recurrence.as_ref().is_some_and(|array| array.name == call.name && is_function(call.name)) {
            None
        } else {
            self.lookup(call.name, function.span)?.map(|value| self.import(value, function.span))
        };
        match (callee, find(YIELDING_FUNCTIONS, call.name)) {
            (Some(callee @ Term::Value(Value::Type(_) | Value::Unknown)), _) | (Some(callee), None) => {
                self.call_type(&callee, call, function.span)
            }
            (_, Some(own)) => own(self, call),
            (None, None) => {
                self.note(self.unknown_function(call.name, function.span));
                self.call_type(&Term::UNKNOWN, call, function.span)
            }
        }
    }

    /// The host evaluates the arguments itself, so it is told the parameters and variables that they name.
    fn call_host(&mut self, call: &Call) -> Ran<Option<Value>> {
        let Call { name, mut arguments, span } = *call;
        // The fields that a C struct is not given are zero anyway.
        if let Some(shorter) = call.before_rest()
            && let Some(Value::Type(_)) = self.lookup(name, span)?
        {
            arguments = shorter.arguments;
        }
        let (is_offered, is_in_body) = (self.host.offers(name), self.is_in_body());
        let mut locals: Vec<(&str, &Expr)> = Vec::new();
        for argument in arguments.iter().filter(|_| is_offered) {
            argument.value.walk(&mut |part| {
                let is_new = |name: &&str| self.is_local(name) && locals.iter().all(|(known, _)| known != name);
                locals.extend(part.as_name().filter(is_new).zip(Some(part)));
            });
        }
        if locals.is_empty() && !is_in_body {
            return Ok(self.host.call(name, arguments, span)?);
        }
        if !is_offered {
            return Ok(None);
        }
        let names = self.all_of(locals, |this, (name, expr)| Ok((name.into(), this.value(expr)?)))?;
        Ok(self.host.call_among(name, arguments, Surroundings { names, is_in_body }, span)?)
    }

    fn call_type(&mut self, callee: &Term, call: &Call, span: Span) -> Ran<Term> {
        match callee {
            Term::Value(Value::Type(ty)) => self.construct(ty, call),
            Term::Value(Value::Unknown) => {
                call.arguments.iter().for_each(|argument| self.check_names(&argument.value));
                Err(Halt::Unknown)
            }
            _ => Err(self.unexpected(callee, span, "a function or a type", "an element is read with square brackets")),
        }
    }

    pub(super) fn terms(&mut self, call: &Call) -> Ran<Vec<Term>> {
        Ok(call.positional()?.into_iter().map(|argument| self.term(argument)).collect())
    }

    pub(super) fn unknown_function(&self, name: &str, span: Span) -> Diagnostic {
        let mistake = Diagnostic::error(span, format!("unknown function `{name}`"));
        if name.starts_with("cl") && name[2..].starts_with(char::is_uppercase) {
            return mistake.help("an OpenCL function is called by a step of its own: `call: name = clFunction(...)`");
        }
        let named = FUNCTIONS.iter().chain(YIELDING_FUNCTIONS).map(|(name, _)| *name).chain(RealFunction::names());
        let named = named.chain(IntegerFunction::names()).chain(GeometricFunction::names()).map(str::to_owned);
        let typed =
            type_names().flat_map(|ty| [format!("as_{ty}"), format!("convert_{ty}"), format!("convert_{ty}_sat"), ty]);
        self.suggest(mistake, name, named.chain(typed), "the language reference lists the functions")
    }
}
