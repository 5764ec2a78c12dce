//! What kind of failure a result is, and which others are likely to have its cause.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{CaseResult, Finding, Header, Outcome, Severity, Status, WORKER_EXIT};

/// So many frames of a stack tell one crash from another.
const TELLING_FRAMES: usize = 2;
/// Starts the message of a failure that `--class` has turned into a skip.
const LEFT_OUT: &str = "left out by --class:";

/// From what most teams mend first to what they mend last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    WrongResult,
    /// Or a hang, or a sanitizer's report, in a valid program.
    Crash,
    /// Of a valid call.
    Refused,
    /// One that was accepted, got the wrong error, or crashed.
    InvalidCall,
}

impl Class {
    pub const ALL: [Self; 4] = [Self::WrongResult, Self::Crash, Self::Refused, Self::InvalidCall];

    /// Comes before a name among the modes of a header.
    pub const MODE: &str = "class=";

    pub fn name(self) -> &'static str {
        ["wrong-result", "crash", "refused", "invalid-call"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        ["a wrong result", "a crash or hang in a valid program", "a valid call refused", "an invalid call mishandled"]
            [self as usize]
    }

    fn of_finding(finding: &Finding) -> Self {
        let wanted = finding.excerpts.iter().find_map(|excerpt| excerpt.label.strip_prefix("expected CL_"));
        if wanted.is_some_and(|it| !it.contains("SUCCESS")) || finding.title.starts_with("every call succeeded") {
            Self::InvalidCall
        } else if is_status(&finding.title) {
            Self::Refused
        } else {
            Self::WrongResult
        }
    }
}

/// What a finding shows besides the class of its case. `None` for the end of the process in a step, which has that class.
fn further_class(finding: &Finding) -> Option<Class> {
    match &finding.title {
        title if title.contains(" reports ") || is_about_process(title) && title.contains(" during ") => {
            Some(Class::Crash)
        }
        title if title.contains(" printed a line ") => Some(Class::WrongResult),
        title if is_about_process(title) || title.contains(" runs differed") => None,
        _ => Some(Class::of_finding(finding)),
    }
}

fn is_about_process(title: &str) -> bool {
    ["the driver ", "the process"].iter().any(|start| title.starts_with(start))
}

/// Such as `clFlush returned CL_INVALID_VALUE`.
fn is_status(title: &str) -> bool {
    title.starts_with("cl") && title.split(' ').nth(1) == Some("returned")
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Class {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|class| class.name() == text);
        found.ok_or_else(|| format!("the classes are: {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// One call on the stack of a thread that crashed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StackFrame {
    /// The path of its library; empty for code that was made at run time, as a kernel is.
    pub module: String,
    pub offset: u64,
    /// Empty without symbols.
    pub function: String,
    /// `file:line`, or empty.
    pub source: String,
}

impl StackFrame {
    pub fn module_name(&self) -> &str {
        self.module.rsplit('/').next().unwrap_or_default()
    }

    /// Its library and offset, which `addr2line` takes.
    pub fn address(&self) -> String {
        match self.module_name() {
            "" => "code outside any library".into(),
            name => format!("{name}+{:#x}", self.offset),
        }
    }

    /// `abort`, `memcpy` and their like are where a fault shows, and not where it is.
    fn is_of_runtime(&self) -> bool {
        ["libc.so", "libc-", "libpthread", "libstdc++", "libgcc_s"].iter().any(|it| self.module_name().starts_with(it))
    }
}

impl Header {
    /// Those that the run was told to count; none if it counted all.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        self.modes.iter().filter_map(|mode| mode.strip_prefix(Class::MODE)?.parse().ok())
    }
}

impl Outcome {
    fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.severity == Severity::Error)
    }

    /// `None` unless the driver failed. Where no class is recorded, the findings tell it.
    pub fn class(&self) -> Option<Class> {
        let is_end = |status: &Status| matches!(status, Status::Crash | Status::Timeout);
        (self.status.is_failure() && self.status != Status::Error).then(|| match self.class {
            Some(class) => class,
            None if self.each_status().iter().any(is_end) => Class::Crash,
            None => self.first_error().map_or(Class::WrongResult, Class::of_finding),
        })
    }
}

impl CaseResult {
    /// The same for failures with the same call and status, the same top of the stack or the same built-in; else for
    /// those of one file that fail alike.
    pub fn cause(&self) -> String {
        let (outcome, first) = (&self.outcome, self.outcome.first_error());
        let title = first.map_or(&outcome.message, |finding| &finding.title);
        let frames = outcome.stack.iter().filter(|frame| !frame.is_of_runtime()).take(TELLING_FRAMES);
        let names =
            Vec::from_iter(frames.map(|it| if it.function.is_empty() { it.address() } else { it.function.clone() }));
        let builtin = first.and_then(|finding| finding.mismatch.as_ref()?.builtin.as_ref());
        match (builtin, outcome.symptoms().pop_first()) {
            _ if !outcome.status.is_failure() => format!("a {} where a failure is known", outcome.status),
            _ if !names.is_empty() => format!("a crash in {}", names.join(", called by ")),
            (Some(builtin), _) => format!("wrong results of `{builtin}`"),
            _ if is_status(title) || is_about_process(title) || title.contains(" reports ") => title.clone(),
            (_, Some(symptom)) if self.id != WORKER_EXIT => format!("{symptom}, in {}", self.file),
            _ => title.clone(),
        }
    }

    /// Makes a skip of an unexpected failure that shows none of these classes, if there are any.
    pub fn keep_only(&mut self, classes: &[Class]) {
        let Some(class) = self.outcome.class().filter(|_| !classes.is_empty() && !self.is_expected()) else { return };
        let errors = self.outcome.findings.iter().filter(|finding| finding.severity == Severity::Error);
        if errors.filter_map(further_class).chain([class]).any(|shown| classes.contains(&shown)) {
            return;
        }
        let message = format!("{LEFT_OUT} {} ({})", class.meaning(), self.outcome.message);
        self.outcome = Outcome::new(Status::Skip, message);
        (self.known_status, self.known_statuses, self.known_reason, self.known_symptoms) = Default::default();
    }

    pub fn is_left_out(&self) -> bool {
        self.outcome.status == Status::Skip && self.outcome.message.starts_with(LEFT_OUT)
    }
}
