//! The keys of a step into a [`Step`].

use clt_syntax::ast::{Expr, ExprKind, Ident, Invocation};
use clt_syntax::document::Node;
use clt_syntax::{Diagnostic, parse};

use crate::build::{Builder, refuse_spec_key};
use crate::keys::{ACTION_KEYS, LAUNCH_KEYS, Table, is_step_key};
use crate::{Action, Errors, Fields, Launch, Repeat, Step};

impl Builder<'_> {
    pub fn steps(&mut self, fields: &Fields, key: &str) -> Vec<Step> {
        fields.items(key).iter().map(|node| self.listed_step(node)).collect()
    }

    /// The one step of a case without `steps`. Its `let` and `requires` stay the case's.
    pub fn own_step(&mut self) -> Step {
        let fields = Fields(self.draft.fields.0.iter().filter(|field| is_step_key(field.key.name)).cloned().collect());
        if fields.0.is_empty() { Step { span: self.draft.span, ..Step::default() } } else { self.step(&fields) }
    }

    fn listed_step(&mut self, node: &Node) -> Step {
        let before = self.mistakes.len();
        let fields = Table::Step.fields(node, &mut self.mistakes);
        if let [only] = &fields.0[..]
            && only.key.name == "when"
            && self.mistakes.len() == before
        {
            let mistake = Diagnostic::error(only.span, "this step has nothing but `when`");
            self.mistakes.push(mistake.help("`when` applies to the keys beside it: join it to the next step"));
        }
        self.step(&fields)
    }

    fn step(&mut self, fields: &Fields) -> Step {
        self.check_companions(fields);
        let first = fields.among(&ACTION_KEYS).next();
        let span = match first.and_then(|action| action.value.as_ref()?.as_text()) {
            Some(text) => text.span(0..text.as_str().trim_end().len()),
            None => fields.0.first().map_or(self.draft.span, |field| field.span),
        };
        let (run, call, repeat) = (self.run(fields), self.call(fields), self.repeat(fields));
        Step {
            span,
            when: self.expression(fields, "when"),
            requires: self.conditions(fields, "requires"),
            write: self.places(fields, "write", Self::data),
            action: run.or(call).or(repeat),
            error: fields.get("error").and_then(|node| self.errors(node)),
            wait: self.expression(fields, "wait"),
            lets: self.lets(fields),
            expect: self.places(fields, "expect", Self::expected),
            stdout: fields.get("stdout").and_then(|node| self.whole_text(node)),
            check: self.conditions(fields, "check"),
        }
    }

    fn check_companions(&mut self, fields: &Fields) {
        fields.refuse_rivals(
            &ACTION_KEYS,
            "a step does one thing: give each a step of its own, under `steps`",
            &mut self.mistakes,
        );
        fields.refuse_rivals(&["for", "error"], "move `error` to the nested step that is to fail", &mut self.mistakes);
        let needs: [(&[&str], _); 3] = [(&LAUNCH_KEYS, "run"), (&["steps", "threads"], "for"), (&["for"], "steps")];
        for (keys, needed) in needs.into_iter().filter(|(_, needed)| !fields.has(needed)) {
            self.mistakes.extend(fields.among(keys).filter(|field| field.value.is_some()).map(|field| {
                Diagnostic::error(field.span, format!("`{}` means nothing without `{needed}`", field.key.name))
                    .help(format!("put `{needed}` in the same step, or remove `{}`", field.key.name))
            }));
        }
    }

    fn expression(&mut self, fields: &Fields, key: &str) -> Option<Expr> {
        self.form(fields.get(key)?, parse::expression)
    }

    fn run(&mut self, fields: &Fields) -> Option<Action> {
        let kernel = fields.get("run").and_then(|node| self.form(node, parse::invocation));
        let [global, local, offset] = ["global", "local", "offset"].map(|key| self.sizes(fields, key));
        let (program, queue) = (self.expression(fields, "program"), self.expression(fields, "queue"));
        let kernel = kernel?;
        if let Some(name) = &kernel.binding {
            let mistake = Diagnostic::error(name.span, "`run` gives nothing to bind");
            self.mistakes
                .push(mistake.help("for the launch's event, `call` clEnqueueNDRangeKernel with `event = &name`"));
        }
        Some(Action::Run(Box::new(Launch { kernel, global, local, offset, program, queue })))
    }

    fn sizes(&mut self, fields: &Fields, key: &str) -> Option<Expr> {
        let sizes = self.data(fields.get(key)?)?;
        if matches!(&sizes.kind, ExprKind::List(items) if !(1..=3).contains(&items.len())) {
            let mistake = Diagnostic::error(sizes.span, format!("`{key}` takes one to three numbers"));
            return self.keep(Err(mistake.help("to launch with any other count, `call` clEnqueueNDRangeKernel")));
        }
        Some(sizes)
    }

    fn call(&mut self, fields: &Fields) -> Option<Action> {
        let call: Invocation = self.form(fields.get("call")?, parse::invocation)?;
        if call.function.as_name().is_none() {
            let mistake = Diagnostic::error(call.function.span, "expected the name of an OpenCL function");
            return self.keep(Err(mistake.help("a kernel is launched with `run`")));
        }
        Some(Action::Call(call))
    }

    fn repeat(&mut self, fields: &Fields) -> Option<Action> {
        let iteration = fields.get("for").and_then(|node| self.form(node, parse::iteration));
        let threads = self.word(Table::Step, fields, "threads").is_some_and(|word| word == "true");
        let steps = self.steps(fields, "steps");
        iteration.map(|(name, over)| Action::For(Repeat { name, over, threads, steps }))
    }

    fn errors(&mut self, node: &Node) -> Option<Errors> {
        let statuses = self.data(node)?;
        let is_any = |status: &Expr| status.as_name() == Some("any");
        if let ExprKind::List(items) = &statuses.kind
            && let Some(any) = items.iter().find(|status| is_any(status))
        {
            return self
                .keep(Err(Diagnostic::error(any.span, "`any` cannot be part of a list").help("write it alone")));
        }
        Some(if is_any(&statuses) { Errors::Any } else { Errors::OneOf(statuses) })
    }

    /// The entries of `write` or `expect`.
    fn places<T>(&mut self, fields: &Fields, key: &str, value: fn(&mut Self, &Node) -> Option<T>) -> Vec<(Expr, T)> {
        let mut places = Vec::new();
        for pair in fields.pairs(key) {
            let name = Ident { name: pair.key.as_str().into(), span: pair.key.whole() };
            if self.keep(refuse_spec_key(&name)).is_some() {
                let place = self.keep(self.scope.parse(&pair.key, parse::expression));
                places.extend(place.zip(value(self, &pair.value)));
            }
        }
        places
    }
}
