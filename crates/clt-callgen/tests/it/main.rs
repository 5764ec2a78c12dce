//! Tests without a device. Those of the `clt` binary run the specs on drivers.

use std::collections::BTreeSet;

use clt_callgen::{Abilities, Sequence};
use clt_spec::{Spec, SpecText};

fn sequences(count: u64, abilities: &Abilities, avoided: &[BTreeSet<String>]) -> Vec<Sequence> {
    (0..count).map(|seed| Sequence::generate(seed, abilities, avoided)).collect()
}

#[track_caller]
fn assert_valid(sequence: &Sequence) {
    let text = sequence.spec();
    let (spec, mut findings) = Spec::load(&SpecText::new("generated.yaml", &text));
    findings.extend(spec.case(0).map_or_else(|errors| errors, |case| clt_interp::check(&case)));
    assert!(findings.is_empty(), "{text}\n{findings:#?}");
}

#[test]
fn a_seed_gives_one_spec_and_another_seed_another() {
    let specs = || Vec::from_iter(sequences(8, &Abilities::ALL, &[]).iter().map(Sequence::spec));
    assert_eq!(specs(), specs());
    assert_eq!(BTreeSet::from_iter(specs()).len(), 8);
}

#[test]
fn specs_have_no_mistake_and_use_every_kind_of_object() {
    let all = sequences(60, &Abilities::ALL, &[]);
    all.iter().for_each(assert_valid);
    let features = BTreeSet::from_iter(all.iter().flat_map(Sequence::features));
    for feature in [
        "clCreateSubBuffer origin",
        "clEnqueueCopyBufferRect",
        "clEnqueueCopyBufferToImage",
        "clEnqueueMapImage",
        "clEnqueueSVMMemcpy",
        "clEnqueueNDRangeKernel",
        "clLinkProgram",
        "clGetKernelArgInfo",
        "clCreateProgramWithBinary",
        "clSetEventCallback",
        "clReleaseMemObject while in use",
        "a changed argument",
        "the status of a held command",
        "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
    ] {
        assert!(features.contains(feature), "no sequence has `{feature}`");
    }
}

#[test]
fn what_a_device_lacks_and_what_is_avoided_is_left_out() {
    for sequence in sequences(20, &Abilities::probe(|_| false), &[]) {
        let spec = sequence.spec();
        assert!(["Image", "SVM", "OUT_OF_ORDER", "Program"].iter().all(|word| !spec.contains(word)), "{spec}");
    }
    let pair = BTreeSet::from(["clEnqueueFillBuffer".to_owned(), "clEnqueueWriteBuffer".to_owned()]);
    let shared = |avoided: &[_]| {
        BTreeSet::from_iter(sequences(20, &Abilities::ALL, avoided).iter().map(|it| (&it.features() & &pair).len()))
    };
    assert!(shared(&[BTreeSet::new()]).contains(&2));
    assert_eq!(shared(std::slice::from_ref(&pair)).last(), Some(&1));
}

#[test]
fn reduction_stays_valid_and_ends_at_the_same_features() {
    let fails = |sequence: &Sequence| {
        let spec = sequence.spec();
        spec.contains("clEnqueueFillBuffer(queue") && spec.contains("expect")
    };
    for mut sequence in sequences(12, &Abilities::ALL, &[]).into_iter().filter(fails).take(3) {
        while let Some(smaller) = { sequence.smaller().find(fails) } {
            assert_valid(&smaller);
            sequence = smaller;
        }
        assert!(sequence.calls() <= 5, "{}", sequence.spec());
        assert!(sequence.features().len() <= 2, "{}", sequence.spec());
    }
}

#[test]
fn a_fault_that_any_held_command_shows_names_no_command() {
    let fails = |sequence: &Sequence| {
        let spec = sequence.spec();
        spec.split_once("gate1]")
            .and_then(|(_, rest)| rest.split_once("(gate1,"))
            .is_some_and(|it| it.0.contains("clFlush"))
    };
    let reduced = |mut sequence: Sequence| {
        while let Some(smaller) = { sequence.smaller().find(fails) } {
            sequence = smaller;
        }
        assert_valid(&sequence);
        sequence.features()
    };
    // With two queues, the flush may be one that a second command brings with it.
    let avoided = [BTreeSet::from(["another queue".to_owned()])];
    let all = (0..).map(|seed| Sequence::generate(seed, &Abilities::ALL, &avoided)).filter(fails).take(3);
    for features in all.map(reduced) {
        assert!(features.iter().all(|feature| !feature.starts_with("clEnqueue")), "{features:?}");
    }
}

#[test]
fn only_a_sequence_with_a_program_has_an_unoptimised_form() {
    let all = sequences(20, &Abilities::ALL, &[]);
    for sequence in &all {
        let is_built = sequence.spec().contains("clCreateProgramWithSource");
        assert_eq!(sequence.unoptimised().map(|it| it.spec().contains("-cl-opt-disable")), is_built.then_some(true));
    }
    assert!(all.iter().any(|sequence| sequence.unoptimised().is_some()));
}
