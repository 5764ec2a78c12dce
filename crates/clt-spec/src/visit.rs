//! Changes some of the expressions of a case, wherever they are.

use std::sync::Arc;

use clt_syntax::ast::{Binding, Declaration, Expr, ExprKind, Ident, Invocation, Part, Template};

use crate::{Action, Case, Errors, Launch, Program, Step};

pub struct Visitor<'a> {
    pub wants: &'a dyn Fn(&Expr) -> bool,
    /// Gets each expression that is wanted, after those inside it.
    pub change: &'a dyn Fn(&mut Expr),
}

impl Visitor<'_> {
    pub fn case(&self, case: &mut Case) {
        self.all(&mut case.requires);
        self.all(case.types.iter_mut().flat_map(|(_, it)| &mut it.fields).flat_map(|field| &mut field.dimensions));
        self.all(case.functions.iter_mut().map(|function| &mut function.body));
        self.lets(&mut case.lets);
        case.memory.iter_mut().for_each(|memory| self.declaration(&mut memory.declaration));
        let program = match &mut case.program {
            Some(Program::Source(text) | Program::Il(text) | Program::IlFile(text)) => std::slice::from_mut(text),
            Some(Program::SourceFiles(paths)) => paths,
            None => &mut [],
        };
        let texts = case.texts.iter_mut().map(|(_, text)| text).chain(program);
        texts.chain(&mut case.options).chain(&mut case.reference_file).for_each(|text| self.template(text));
        let of_procedures = case.procedures.iter_mut().flat_map(|procedure| &mut procedure.steps);
        case.setup.iter_mut().chain(&mut case.steps).chain(of_procedures).for_each(|step| self.step(step));
    }

    fn step(&self, step: &mut Step) {
        step.inner_lists_mut().flatten().for_each(|inner| self.step(inner));
        let Step {
            span: _,
            callback: _,
            when,
            requires,
            save,
            write,
            action,
            error,
            wait,
            lets,
            expect,
            stdout,
            check,
            tally,
        } = step;
        self.all(when.iter_mut().chain(requires).chain(wait).chain(check));
        self.all(write.iter_mut().flat_map(|(place, data)| [place, data]));
        save.iter_mut().flat_map(|(name, text)| [name, text]).chain(stdout).for_each(|text| self.template(text));
        match action {
            Some(Action::Run(launch)) => {
                let Launch { kernel, global, local, offset, program, queue } = &mut **launch;
                self.invocation(kernel);
                self.all([global, local, offset, program, queue].into_iter().flatten());
            }
            Some(Action::Call(call) | Action::Do(call) | Action::Reference(call) | Action::Atomic(call)) => {
                self.invocation(call);
            }
            Some(Action::For(repeat)) => self.expr(&mut repeat.over),
            Some(Action::While(repeat)) => self.expr(&mut repeat.condition),
            Some(Action::Group(_)) | None => {}
        }
        if let Some(Errors::OneOf(statuses)) = error {
            self.expr(statuses);
        }
        self.lets(lets);
        for (place, expected) in expect {
            self.all([place, &mut expected.data].into_iter().chain(&mut expected.outliers));
            self.all(expected.within.iter_mut().map(|tolerance| &mut tolerance.amount));
        }
        if let Some(tally) = tally {
            self.all(tally.values.iter_mut().map(|(_, value)| value).chain(&mut tally.forbidden));
        }
    }

    fn lets(&self, lets: &mut [(Ident, Binding)]) {
        for (_, binding) in lets {
            match binding {
                Binding::Value(value) => self.expr(value),
                Binding::Array(declaration) => self.declaration(declaration),
            }
        }
    }

    fn declaration(&self, Declaration { element, dimensions, data, with, span: _ }: &mut Declaration) {
        self.all([element].into_iter().chain(dimensions).chain(data).chain(with));
    }

    fn invocation(&self, call: &mut Invocation) {
        self.all(Arc::make_mut(&mut call.arguments).iter_mut().map(|argument| &mut argument.value));
    }

    fn template(&self, template: &mut Template) {
        for part in Arc::make_mut(&mut template.parts) {
            if let Part::Insert(expr) = part {
                self.expr(expr);
            }
        }
    }

    fn all<'e>(&self, expressions: impl IntoIterator<Item = &'e mut Expr>) {
        expressions.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&self, expr: &mut Expr) {
        // Cases share their expressions, and only what changes is to be copied.
        let mut is_affected = false;
        expr.walk(&mut |part| is_affected |= (self.wants)(part));
        if !is_affected {
            return;
        }
        match &mut expr.kind {
            ExprKind::Integer(..)
            | ExprKind::Real(..)
            | ExprKind::Name(_)
            | ExprKind::Numbers(_)
            | ExprKind::Output(_) => {}
            ExprKind::Text(template) => self.template(template),
            ExprKind::List(items) => self.all(Arc::make_mut(items)),
            ExprKind::Unary(_, operand) | ExprKind::Member(operand, _) => self.expr(Arc::make_mut(operand)),
            ExprKind::Binary(_, left, right)
            | ExprKind::Range(left, right)
            | ExprKind::Index(left, right)
            | ExprKind::Comprehension { value: left, over: right, .. } => self.all([left, right].map(Arc::make_mut)),
            ExprKind::Call(function, arguments) => {
                self.expr(Arc::make_mut(function));
                self.all(Arc::make_mut(arguments).iter_mut().map(|argument| &mut argument.value));
            }
        }
        if (self.wants)(expr) {
            (self.change)(expr);
        }
    }
}
