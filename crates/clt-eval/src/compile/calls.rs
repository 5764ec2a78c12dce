//! Finds what a call calls.

use clt_outcome::counted;
use clt_syntax::ast::{Argument, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Conversion, GeometricFunction, IntegerFunction, RealFunction, Type};

use super::names::{is_constant, type_names};
use super::{Compiler, Term};
use crate::Value;
use crate::node::Reduction;
use crate::run::{Halt, Ran};

pub(super) struct Call<'e> {
    pub name: &'e str,
    pub arguments: &'e [Argument],
    pub span: Span,
}

impl<'e> Call<'e> {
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

fn own_function(name: &str) -> Option<Function> {
    FUNCTIONS.iter().find(|(own, _)| *own == name).map(|(_, function)| *function)
}

fn reinterpretation(name: &str) -> Option<Type> {
    Type::parse(name.strip_prefix("as_")?)
}

fn is_reference(name: &str) -> bool {
    RealFunction::find(name).is_some() || IntegerFunction::find(name).is_some()
}

pub(super) fn is_function(name: &str) -> bool {
    own_function(name).is_some()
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
    pub(super) fn call(&mut self, function: &Expr, arguments: &[Argument], span: Span) -> Ran<Term> {
        let Some(name) = function.as_name() else {
            let callee = self.term(function);
            return self.call_type(&callee, &Call { name: &function.to_string(), arguments, span }, function.span);
        };
        let call = Call { name, arguments, span };
        if let Some(function) = own_function(name) {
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
        } else if self.variables.iter().any(|(variable, _)| **variable == *name) {
            let callee = self.term(function);
            self.call_type(&callee, &call, function.span)
        } else if let Some(value) = self.host.call(name, arguments, span)? {
            Ok(self.import(value, span))
        } else {
            let value = self.host.lookup(name, function.span)?.unwrap_or_else(|| {
                self.mistakes.push(self.unknown_function(name, function.span));
                Value::Unknown
            });
            let callee = self.import(value, function.span);
            self.call_type(&callee, &call, function.span)
        }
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
        let named = FUNCTIONS.iter().map(|(name, _)| *name).chain(RealFunction::names());
        let named = named.chain(IntegerFunction::names()).chain(GeometricFunction::names()).map(str::to_owned);
        let typed =
            type_names().flat_map(|ty| [format!("as_{ty}"), format!("convert_{ty}"), format!("convert_{ty}_sat"), ty]);
        self.suggest(mistake, name, named.chain(typed), "the language reference lists the functions")
    }
}
