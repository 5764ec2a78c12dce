//! How a case fails, in words that another seed or processor does not change.
//!
//! Files of known results store these words, so they may not change between releases.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::{Finding, Outcome, Severity, Status};

const LONGEST: usize = 300;
const BUILDERS: [&str; 3] = ["clBuildProgram", "clCompileProgram", "clLinkProgram"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// What stays (the spec's own text and the number of a status), a driver's text or a path, and any other number.
static DETAIL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?-u)((?u:`[^`]*`)|status -?\d+)|((?u:"[^"]*")|\B/(?u:[^ ,]+))|(?:\B-)?\b\d(?:[\w.]*\w)?"#)
});
/// What tells two symptoms of one kind apart.
static PARTICULAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"`[^`]*`|(?-u:\bcl[A-Z*]\w*|\bCL_\w+)"));
/// What a matrix most often varies.
static VARIED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)^(cl)[A-Z]\w*|\b\d(?:[\w.]*\w)?"));

impl Outcome {
    /// One for each way in which the case failed. A pass, a skip and an invalid spec have none.
    pub fn symptoms(&self) -> BTreeSet<String> {
        if !self.status.is_failure() || self.status == Status::Error {
            return BTreeSet::new();
        }
        let errors = self.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let mut symptoms: BTreeSet<_> = errors.filter_map(of_finding).filter(|it| !it.is_empty()).collect();
        // What made a case fail often keeps its queue from finishing, and whether it does is a matter of time.
        if self.status == Status::Fail && symptoms.len() > 1 {
            symptoms.remove("timed out");
        }
        if symptoms.is_empty() {
            let words = if self.message.trim().is_empty() { self.status.name() } else { &self.message };
            symptoms.insert(ending(words).unwrap_or_else(|| generalised(words)));
        }
        symptoms
    }
}

fn of_finding(Finding { title, mismatch, .. }: &Finding) -> Option<String> {
    let place = title.strip_suffix(" does not hold the expected data").map(generalised);
    Some(match (place, mismatch) {
        (Some(place), Some(data)) if data.compared > 0 && data.never_written == data.compared => {
            format!("nothing written to {place}")
        }
        (Some(place), _) => format!("wrong data in {place}"),
        _ if is_about_runs(title) => return None,
        _ => ending(title).unwrap_or_else(|| generalised(title)),
    })
}

/// A remark on how several runs of the case compare is no way of failing.
fn is_about_runs(title: &str) -> bool {
    generalised(title).starts_with("N runs differed") || title.starts_with("another run of the case")
}

/// For a process that died or hung. Once memory is corrupt, or where a driver's own thread dies, the signal and the
/// call under way vary from run to run. Only the compiler is told apart, since nothing of the case has run by then.
fn ending(title: &str) -> Option<String> {
    let words = title.split('`').next().unwrap_or_default();
    let found = ["crashed", "exited", "timed out"].into_iter().filter_map(|verb| Some((words.find(verb)?, verb)));
    let (_, verb) = found.min()?;
    let is_building = BUILDERS.iter().any(|function| words.contains(&format!(" in {function}")));
    Some(format!("{verb}{}", if is_building { " while building a program" } else { "" }))
}

fn generalised(title: &str) -> String {
    let line = title.split_whitespace().collect::<Vec<_>>().join(" ");
    let general = DETAIL.replace_all(&line, |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(kept), _) => kept.as_str().to_owned(),
        (_, Some(_)) => "...".to_owned(),
        _ => "N".to_owned(),
    });
    general.chars().take(LONGEST).collect::<String>().trim_end().to_owned()
}

/// The same for symptoms that differ only in their buffer, check, function or error code. Success is no error code,
/// and a failed build is not like other calls.
pub fn kind_of_symptom(symptom: &str) -> String {
    let blank = |found: &Captures| match &found[0] {
        kept if kept == "CL_SUCCESS" || (BUILDERS.contains(&kept) && !symptom.ends_with("CL_SUCCESS")) => {
            kept.to_owned()
        }
        _ => "_".to_owned(),
    };
    PARTICULAR.replace_all(symptom, blank).into()
}

/// The symptom with a `*` for its function and for each number.
pub fn widened_symptom(symptom: &str) -> String {
    VARIED.replace_all(symptom, "${1}*").into()
}

#[cfg(test)]
mod tests {
    use super::{Finding, Outcome, Severity, Status, kind_of_symptom};
    use crate::Mismatch;

    fn symptoms(status: Status, titles: &[&str]) -> Vec<String> {
        let findings = titles.iter().map(|&title| Finding { title: title.into(), ..Finding::default() }).collect();
        Vec::from_iter(Outcome { findings, ..Outcome::new(status, "") }.symptoms())
    }

    #[test]
    fn what_varies_between_runs_is_left_out() {
        for (title, symptom) in [
            ("`y[2]` does not hold the expected data", "wrong data in `y[2]`"),
            ("`crashed ==\n  3` is false", "`crashed == 3` is false"),
            ("clCreateImage2D returned the unknown status -9999", "clCreateImage2D returned the unknown status -9999"),
            ("the callback `f` got the user data 0x7f3a, not 0x10", "the callback `f` got the user data N, not N"),
            ("the pitches, -1 and 2.5, of \"Acme 9\" in /tmp/x1/a.cl", "the pitches, N and N, of ... in ..."),
            ("the driver crashed with SIGSEGV in clFinish", "crashed"),
            ("the driver crashed with SIGABRT after clBuildProgram returned during teardown", "crashed"),
            ("the driver crashed with SIGABRT in clLinkProgram", "crashed while building a program"),
            ("the driver exited with status 2 in clFlush", "exited"),
            ("the driver timed out after 1.5s in clFinish", "timed out"),
        ] {
            assert_eq!(symptoms(Status::Fail, &[title]), [symptom]);
        }
    }

    #[test]
    fn every_failure_counts_and_nothing_else_does() {
        let (check, hang) = ("`a` is false", "the driver timed out after 1s in clFinish during teardown");
        assert_eq!(symptoms(Status::Crash, &[check, "the driver crashed with SIGBUS"]), [check, "crashed"]);
        assert_eq!(symptoms(Status::Fail, &[check, hang]), [check]);
        assert_eq!(symptoms(Status::Flaky, &[check, "2 runs differed (1 fail, 1 pass)"]), [check]);
        assert_eq!(symptoms(Status::Fail, &[check, "another run of the case failed in the known way"]), [check]);
        assert!(symptoms(Status::Error, &[check]).is_empty());

        let mismatch = Some(Box::new(Mismatch { compared: 4, never_written: 4, ..Mismatch::default() }));
        let findings = vec![
            Finding { title: "`y` does not hold the expected data".into(), mismatch, ..Finding::default() },
            Finding { title: "take care".into(), severity: Severity::Warning, ..Finding::default() },
        ];
        let outcome = Outcome { findings, ..Outcome::new(Status::Fail, "") };
        assert_eq!(Vec::from_iter(outcome.symptoms()), ["nothing written to `y`"]);
    }

    #[test]
    fn a_refusal_an_acceptance_and_a_failed_build_are_of_different_kinds() {
        let refusal = kind_of_symptom("clFlush returned CL_INVALID_VALUE");
        assert_eq!(refusal, kind_of_symptom("clFinish returned CL_OUT_OF_RESOURCES"));
        assert_ne!(refusal, kind_of_symptom("clFlush returned CL_SUCCESS"));
        assert_ne!(refusal, kind_of_symptom("clBuildProgram returned CL_BUILD_PROGRAM_FAILURE"));
    }
}
