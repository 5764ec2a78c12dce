//! The spec that is being written, and the features that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use clt_print::{Entry, Value};
use clt_spec::Format;

use crate::bytes::Wave;

/// A call. Its function is a feature, and so is each optional parameter that it gives.
#[derive(Clone)]
pub struct Call {
    pub function: &'static str,
    result: Option<String>,
    arguments: Vec<String>,
    details: Vec<String>,
    is_plain: bool,
}

impl Call {
    pub fn new(function: &'static str) -> Self {
        Self { function, result: None, arguments: Vec::new(), details: Vec::new(), is_plain: false }
    }

    pub fn giving(self, name: &str) -> Self {
        Self { result: Some(name.into()), ..self }
    }

    /// Nearly every sequence needs this function, so it says nothing about a fault.
    pub fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    pub fn first(mut self, value: impl Display) -> Self {
        self.arguments.insert(0, value.to_string());
        self
    }

    pub fn with(mut self, value: impl Display) -> Self {
        self.arguments.push(value.to_string());
        self
    }

    pub fn named(self, parameter: &str, value: impl Display) -> Self {
        self.with(format!("{parameter} = {value}"))
    }

    pub fn optional(self, parameter: &str, value: Option<impl Display>) -> Self {
        let Some(value) = value else { return self };
        // A fault at one end of a copy is seldom another than the same at the other end.
        self.named(parameter, value).noting(true, parameter.trim_start_matches("src_").trim_start_matches("dst_"))
    }

    pub fn unless_zero(self, parameter: &str, value: u64) -> Self {
        self.optional(parameter, (value != 0).then_some(value))
    }

    pub fn unless_zeros(self, parameter: &str, values: &[u64]) -> Self {
        self.optional(parameter, values.iter().any(|&value| value != 0).then(|| list(values)))
    }

    /// Each flag is a feature of its own. Empty ones are left out.
    pub fn flags(self, parameter: &str, flags: &[&str]) -> Self {
        let Some(joined) = joined(flags) else { return self };
        flags.iter().fold(self.named(parameter, joined), |call, flag| call.noting(!flag.is_empty(), flag))
    }

    pub fn noting(mut self, is_so: bool, detail: &str) -> Self {
        self.details.extend(is_so.then(|| format!("{} {detail}", self.function)));
        self
    }

    fn text(&self) -> String {
        let result = self.result.as_ref().map(|name| format!("{name} = ")).unwrap_or_default();
        format!("{result}{}({})", self.function, self.arguments.join(", "))
    }
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

pub fn joined(flags: &[&str]) -> Option<String> {
    Some(Vec::from_iter(flags.iter().copied().filter(|flag| !flag.is_empty())).join(" | ")).filter(|it| !it.is_empty())
}

/// Its keys act in the order of the fields.
#[derive(Clone, Default)]
struct Step {
    requires: Vec<String>,
    write: Vec<(String, String)>,
    call: Option<Call>,
    error: Vec<String>,
    wait: Vec<String>,
    expect: Vec<(String, String)>,
    check: Vec<String>,
}

impl Step {
    fn value(&self) -> Value {
        let call = self.call.as_ref().map(|call| Entry::new("call", Value::expression(call.text())));
        let error = (!self.error.is_empty()).then(|| Entry::new("error", Value::expression(list(&self.error))));
        let entries = [
            conditions("requires", &self.requires),
            pairs("write", &self.write),
            call,
            error,
            conditions("wait", &self.wait),
            pairs("expect", &self.expect),
            conditions("check", &self.check),
        ];
        Value::Map(entries.into_iter().flatten().collect())
    }
}

fn conditions(key: &str, all: &[String]) -> Option<Entry> {
    match all {
        [only] => Some(Entry::new(key, Value::expression(only))),
        _ => Entry::list(key, all.iter().map(Value::expression)),
    }
}

fn pairs(key: &str, all: &[(String, String)]) -> Option<Entry> {
    Entry::map(key, all.iter().map(|(name, value)| Entry::new(name, Value::expression(value))))
}

#[derive(Clone, Default)]
pub struct Script {
    requirements: Vec<String>,
    texts: Vec<(String, String)>,
    arrays: Vec<(String, String)>,
    steps: Vec<Step>,
    names: BTreeMap<&'static str, usize>,
    features: BTreeSet<String>,
    ignores_features: bool,
}

impl Script {
    /// `buffer1`, then `buffer2`.
    pub fn name(&mut self, stem: &'static str) -> String {
        let count = self.names.entry(stem).or_default();
        *count += 1;
        format!("{stem}{count}")
    }

    pub fn require(&mut self, condition: impl Into<String>) {
        let condition = condition.into();
        if !self.requirements.contains(&condition) {
            self.requirements.push(condition);
        }
    }

    pub fn requirements(&self) -> &[String] {
        &self.requirements
    }

    pub fn note(&mut self, feature: impl Into<String>) {
        if !self.ignores_features {
            self.features.insert(feature.into());
        }
    }

    pub fn note_if(&mut self, is_so: bool, feature: &str) {
        if is_so {
            self.note(feature);
        }
    }

    /// What follows only tidies up, and cannot be avoided.
    pub fn stop_noting(&mut self) {
        self.ignores_features = true;
    }

    pub fn features(&self) -> &BTreeSet<String> {
        &self.features
    }

    /// Declares a text, and gives its name.
    pub fn text(&mut self, stem: &'static str, text: &str) -> String {
        let name = self.name(stem);
        self.texts.push((name.clone(), text.into()));
        name
    }

    pub fn has_texts(&self) -> bool {
        !self.texts.is_empty()
    }

    /// Declares bytes of the host, and gives their name.
    pub fn array(&mut self, stem: &'static str, size: u64, data: Wave) -> String {
        let name = self.name(stem);
        self.arrays.push((name.clone(), format!("uchar[{size}] = {}", data.expression())));
        name
    }

    /// Gives the number of its step.
    pub fn call(&mut self, call: Call) -> usize {
        let function = (!call.is_plain).then(|| call.function.to_owned());
        function.into_iter().chain(call.details.clone()).for_each(|feature| self.note(feature));
        self.steps.push(Step { call: Some(call), ..Step::default() });
        self.steps.len() - 1
    }

    /// Adds an output to an earlier call, now that something needs it.
    pub fn bind(&mut self, step: usize, parameter: &str, name: &str) {
        let call = self.steps[step].call.as_mut().expect("the step is a call");
        call.arguments.push(format!("{parameter} = &{name}"));
    }

    pub fn calls(&self) -> usize {
        self.steps.iter().filter(|step| step.call.is_some()).count()
    }

    /// The statuses that the last call may return.
    pub fn accept(&mut self, statuses: &[&str]) {
        self.last(|_| true).error = statuses.iter().map(|&status| status.into()).collect();
    }

    /// Skips the case from here, unless the condition holds.
    pub fn go_on_if(&mut self, condition: String) {
        self.steps.push(Step { requires: vec![condition], ..Step::default() });
    }

    pub fn write(&mut self, target: String, data: String) {
        self.steps.push(Step { write: vec![(target, data)], ..Step::default() });
    }

    pub fn wait(&mut self, condition: String) {
        self.last(|step| step.wait.is_empty() && step.expect.is_empty() && step.check.is_empty()).wait.push(condition);
    }

    pub fn expect(&mut self, entries: Vec<(String, String)>) {
        if !entries.is_empty() {
            self.last(|step| step.expect.iter().all(|own| entries.iter().all(|new| new.0 != own.0)))
                .expect
                .extend(entries);
        }
    }

    pub fn check(&mut self, condition: String) {
        self.last(|_| true).check.push(condition);
    }

    /// The last step if it has room, or else a new one.
    fn last(&mut self, has_room: impl Fn(&Step) -> bool) -> &mut Step {
        if !self.steps.last().is_some_and(has_room) {
            self.steps.push(Step::default());
        }
        self.steps.last_mut().expect("there is a step")
    }

    pub fn yaml(&self) -> String {
        let entries = [
            conditions("requires", &self.requirements),
            // A callback that never comes takes all of this time.
            Some(Entry::new("timeout", Value::text(if self.has_texts() { "30s" } else { "10s" }))),
            Entry::map("texts", self.texts.iter().map(|(name, text)| Entry::new(name, Value::literal(text)))),
            pairs("host", &self.arrays),
            Entry::list("steps", self.steps.iter().map(Step::value)),
        ];
        clt_print::write(&Vec::from_iter(entries.into_iter().flatten()), Format::Yaml)
    }
}
