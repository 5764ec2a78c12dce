//! What tells one fault from another, and how a spec's comment records it for later campaigns.

use std::collections::BTreeSet;

use clt_outcome::{Outcome, Status, kind_of_symptom};
use clt_value::Random;

use crate::generator::{Features, Generator};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub generator: Generator,
    /// Those that its reduced spec still has.
    pub features: Features,
    /// As known results have them.
    pub symptoms: BTreeSet<String>,
}

/// An invalid spec has no symptom, but it can be reduced like any other.
pub fn symptoms(outcome: &Outcome) -> BTreeSet<String> {
    if outcome.status == Status::Error { ["error".into()].into() } else { outcome.symptoms() }
}

/// Names change as a spec is reduced, so only the kinds of symptoms are compared.
pub fn are_alike(one: &BTreeSet<String>, other: &BTreeSet<String>) -> bool {
    one.iter().any(|one| other.iter().any(|other| kind_of_symptom(one) == kind_of_symptom(other)))
}

impl Fault {
    /// Whether `other` is this fault again, perhaps with more than it needs.
    pub fn covers(&self, other: &Self) -> bool {
        // Every spec has all of no features, so those say nothing about a fault that needs some.
        let has_features =
            self.features.is_subset(&other.features) && self.features.is_empty() == other.features.is_empty();
        self.generator == other.generator && has_features && are_alike(&self.symptoms, &other.symptoms)
    }

    /// Whether both are one function's one wrong status, which seldom has two causes. A failed build has many.
    pub fn is_same_refusal(&self, other: &Self) -> bool {
        let is_refusal = |symptom: &String| kind_of_symptom(symptom) == "_ returned _";
        self.generator == other.generator && self.symptoms == other.symptoms && self.symptoms.iter().all(is_refusal)
    }

    /// The same whenever the fault is reduced to the same features, so that known results can name it.
    pub fn name(&self) -> String {
        let kinds = BTreeSet::from_iter(self.symptoms.iter().map(|symptom| kind_of_symptom(symptom)));
        let words = Vec::from_iter(self.features.iter().chain(&kinds).map(String::as_str)).join("\n");
        format!("{}-{:08x}", self.generator, Random::from_text(&words).bits(0) >> 32)
    }

    /// Lines for a comment.
    pub fn record(&self) -> String {
        let symptoms = self.symptoms.iter().map(|symptom| format!("symptom: {symptom}\n"));
        let features = self.features.iter().map(|feature| format!("feature: {feature}\n"));
        format!("fuzz: {}\n{}", self.generator, symptoms.chain(features).collect::<String>())
    }

    /// From the comments of a spec; `None` if they record no fault.
    pub fn read(spec: &str) -> Option<Self> {
        let values = |key: &'static str| {
            spec.lines()
                .filter_map(move |line| Some(line.strip_prefix('#')?.trim().strip_prefix(key)?.trim().to_owned()))
        };
        let generator = values("fuzz:").next()?.parse().ok()?;
        Some(Self { generator, features: values("feature:").collect(), symptoms: values("symptom:").collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::{Fault, Generator};

    fn fault(features: &[&str], symptom: &str) -> Fault {
        let features = features.iter().map(|&feature| feature.into()).collect();
        Fault { generator: Generator::Api, features, symptoms: [symptom.into()].into() }
    }

    #[test]
    fn a_fault_covers_only_failures_of_its_kind_that_have_its_features() {
        let known = fault(&["a", "b"], "wrong data in `got1`");
        assert!(known.covers(&fault(&["a", "b", "c"], "wrong data in `got2`")));
        assert!(!known.covers(&fault(&["a", "c"], "wrong data in `got1`")));
        assert!(!known.covers(&fault(&["a", "b"], "crashed")));
        assert!(!known.covers(&Fault { generator: Generator::Kernels, ..known.clone() }));
        assert!(!fault(&[], "crashed").covers(&fault(&["a"], "crashed")));
        assert!(fault(&[], "crashed").covers(&fault(&[], "crashed")));
    }

    #[test]
    fn one_wrong_status_is_one_fault_unless_a_build_gave_it() {
        let is_same = |one, other| fault(&["a"], one).is_same_refusal(&fault(&["b"], other));
        let (overlap, build) =
            ("clEnqueueCopyImage returned CL_MEM_COPY_OVERLAP", "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE");
        assert!(is_same(overlap, overlap));
        assert!(!is_same(overlap, "clEnqueueCopyBuffer returned CL_MEM_COPY_OVERLAP"));
        assert!(!is_same(build, build) && !is_same("crashed", "crashed"));
    }

    #[test]
    fn a_record_is_read_back_however_the_file_was_saved() {
        let fault = fault(&["a: b", "c"], "`x == 1` is false");
        let spec = clt_print::commented(&fault.record()) + "source: |\n  # feature: of the kernel\n";
        assert_eq!(Fault::read(&spec), Some(fault.clone()));
        assert_eq!(Fault::read(&spec.replace('\n', " \r\n")), Some(fault));
        assert_eq!(Fault::read("# feature: a\ncheck: true\n"), None);
    }
}
