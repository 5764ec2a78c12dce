//! The keys of a step into a [`Step`].

use std::path::{Component, Path};

use clt_syntax::ast::{Expr, ExprKind, Ident, Invocation, Template};
use clt_syntax::document::{Node, Pair};
use clt_syntax::{Diagnostic, parse};

use crate::build::{Builder, refuse_spec_key};
use crate::keys::{ACTION_KEYS, COMPANIONS, Table, is_step_key};
use crate::mentions::comma_separated;
use crate::{Action, Errors, Fields, Launch, Loop, Repeat, Step, Tally};

impl Builder<'_> {
    pub fn steps(&mut self, fields: &Fields, key: &str) -> Vec<Step> {
        self.listed_steps(fields.items(key))
    }

    pub fn listed_steps(&mut self, nodes: &[Node]) -> Vec<Step> {
        nodes.iter().map(|node| self.listed_step(node)).collect()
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
        let actions = [
            self.run(fields),
            self.call(fields),
            self.procedure_call(fields),
            self.reference(fields),
            self.named_call(fields, "atomic", "an atomic operation", "write it like `old = fetch_add(counter[0], 1)`")
                .map(Action::Atomic),
            self.nested(fields),
        ];
        Step {
            span,
            when: self.expression(fields, "when"),
            requires: self.conditions(fields, "requires"),
            save: fields.pairs("save").iter().filter_map(|pair| self.saved_file(pair)).collect(),
            write: self.places(fields, "write", Self::data),
            action: actions.into_iter().flatten().next(),
            callback: self.steps(fields, "callback"),
            error: fields.get("error").and_then(|node| self.errors(node)),
            wait: self.expression(fields, "wait"),
            lets: self.lets(fields),
            expect: self.places(fields, "expect", Self::expected),
            stdout: fields.get("stdout").and_then(|node| self.whole_text(node)),
            check: self.conditions(fields, "check"),
            tally: self.tally(fields),
        }
    }

    fn check_companions(&mut self, fields: &Fields) {
        fields.refuse_rivals(
            &ACTION_KEYS,
            "a step does one thing: give each a step of its own, under `steps`",
            &mut self.mistakes,
        );
        let action = fields.among(&ACTION_KEYS).next().or(fields.field("steps")).map_or("", |field| field.key.name);
        if !matches!(action, "for" | "while" | "steps") {
            let help = "nested steps belong to `for` or `while`, or stand alone as a group";
            fields.refuse_rivals(&[action, "steps"], help, &mut self.mistakes);
        }
        let without_status = match action {
            "for" | "while" | "steps" | "do" => Some("move `error` to the nested step that is to fail"),
            "reference" | "atomic" => Some("remove `error`: this step has no status"),
            _ => None,
        };
        if let Some(help) = without_status {
            fields.refuse_rivals(&[action, "error"], help, &mut self.mistakes);
        }
        for (keys, needed) in COMPANIONS.into_iter().filter(|(_, needed)| !fields.has_any(needed)) {
            self.mistakes.extend(fields.among(keys).filter(|field| field.value.is_some()).map(|field| {
                let needed = needed.join("` or `");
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
        self.refuse_binding(
            &kernel,
            "run",
            "for the launch's event, `call` clEnqueueNDRangeKernel with `event = &name`",
        );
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
        self.named_call(fields, "call", "an OpenCL function", "a kernel is launched with `run`").map(Action::Call)
    }

    fn procedure_call(&mut self, fields: &Fields) -> Option<Action> {
        let call = self.named_call(fields, "do", "a procedure", "write it like `hold(gate)`")?;
        self.refuse_binding(&call, "do", "what a procedure's steps bind stays bound")?;
        self.keep(self.signatures.resolve(call))?.map(Action::Do)
    }

    fn reference(&mut self, fields: &Fields) -> Option<Action> {
        let call = self.named_call(fields, "reference", "a function", "write it like `digest(want, message)`")?;
        self.refuse_binding(&call, "reference", "pass it a `host` array to write its result into")?;
        Some(Action::Reference(call))
    }

    /// The value of `key`, which must call `what` by its name.
    fn named_call(&mut self, fields: &Fields, key: &str, what: &str, help: &str) -> Option<Invocation> {
        let call: Invocation = self.form(fields.get(key)?, parse::invocation)?;
        if call.function.as_name().is_none() {
            let mistake = Diagnostic::error(call.function.span, format!("expected the name of {what}"));
            return self.keep(Err(mistake.help(help)));
        }
        Some(call)
    }

    fn refuse_binding(&mut self, call: &Invocation, key: &str, help: &str) -> Option<()> {
        let Some(name) = &call.binding else { return Some(()) };
        self.keep(Err(Diagnostic::error(name.span, format!("`{key}` gives nothing to bind")).help(help)))
    }

    /// A loop or a group.
    fn nested(&mut self, fields: &Fields) -> Option<Action> {
        let iteration = fields.get("for").and_then(|node| self.form(node, parse::iteration));
        let threads = self.word(Table::Step, fields, "threads").is_some_and(|word| word == "true");
        let (condition, carry) = (self.expression(fields, "while"), self.carry(fields));
        let steps = self.steps(fields, "steps");
        let Some((name, over)) = iteration else {
            return match condition {
                Some(condition) => Some(Action::While(Loop { condition, carry, steps })),
                None => fields.has("steps").then_some(Action::Group(steps)),
            };
        };
        if threads {
            let help = "turns that run at once cannot hand a value on: remove one of the two";
            fields.refuse_rivals(&["threads", "carry"], help, &mut self.mistakes);
        }
        if let Some(own) = carry.iter().find(|carried| carried.name == name.name) {
            let mistake = Diagnostic::error(own.span, format!("`{own}` is the loop's own name, and cannot be carried"));
            self.mistakes.push(mistake.help("bind its value to another name with `let`, and carry that"));
        }
        Some(Action::For(Repeat { name, over, threads, carry, steps }))
    }

    fn carry(&mut self, fields: &Fields) -> Vec<Ident> {
        // `carry: a, b` means two.
        let texts = fields.items("carry").iter().filter_map(Node::as_text).flat_map(comma_separated);
        let names: Vec<_> = texts.filter_map(|text| self.keep(self.scope.parse(&text, parse::name))).collect();
        self.refuse_repeated(names.iter());
        names
    }

    fn saved_file(&mut self, Pair { key, value }: &Pair) -> Option<(Template, Template)> {
        let name = self.keep(self.scope.template(key))?;
        let is_inside = |path: &str| {
            let mut parts = Path::new(path).components().filter(|part| *part != Component::CurDir).peekable();
            parts.peek().is_some() && parts.all(|part| matches!(part, Component::Normal(_))) && !path.ends_with('/')
        };
        if let Some(path) = name.as_literal().filter(|path| !is_inside(path)) {
            let mistake = Diagnostic::error(key.whole(), format!("`{path}` is no file in the case's scratch folder"));
            return self.keep(Err(mistake.help("write a relative name without `..`, such as `config.h`")));
        }
        Some((name, self.source(value)?))
    }

    fn tally(&mut self, fields: &Fields) -> Option<Tally> {
        let values = self.named(fields, "tally", |this, node| this.form(node, parse::expression));
        // As a value, it would be counted and would forbid nothing.
        if let Some((name, _)) = values.iter().find(|(name, _)| &*name.name == "forbidden") {
            let mistake = Diagnostic::error(name.span, "`forbidden` stands beside `tally`, not inside it");
            self.mistakes.push(mistake.help("indent it less in YAML, or move it above the `[table]` in TOML"));
        }
        let forbidden = self.conditions(fields, "forbidden");
        fields.has("tally").then_some(Tally { values, forbidden })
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
