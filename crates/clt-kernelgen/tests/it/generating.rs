use std::collections::BTreeSet;
use std::sync::LazyLock;

use clt_kernelgen::{Abilities, Program};
use clt_value::Random;

use crate::{SMALL, programs};

static PROGRAMS: LazyLock<Vec<Program>> = LazyLock::new(|| programs(100, SMALL).collect());

/// Any change to the generator changes this, and with it what each user's seed means.
#[test]
fn a_seed_gives_the_same_spec_everywhere() {
    let specs: String = PROGRAMS.iter().take(30).map(Program::spec).collect();
    assert_eq!(Random::from_text(&specs).bits(0), 12048205091829942173);
}

#[test]
fn each_kind_of_feature_is_in_some_programs_and_not_in_others() {
    let all: Vec<_> = PROGRAMS.iter().map(Program::features).collect();
    let wanted = "8-bit integer, 16-bit integer, 64-bit integer, half, float, double, vector, swizzle, \
        saturating conversion, struct, packed struct, union, private array, pointer, generic pointer, byte cast, \
        constant memory, local memory, function, noinline, loop, switch, goto, break, continue, early return, barrier, \
        atomic function, sub-group function, several dimensions, global offset, via binary, via spirv, latest OpenCL C";
    for feature in wanted.split(", ") {
        let count = all.iter().filter(|features| features.contains(feature)).count();
        assert!((1..all.len() * 9 / 10).contains(&count), "{count} programs have {feature}");
    }
}

#[test]
fn a_spec_requires_each_ability_that_it_uses() {
    let features = ["double", "half", "64-bit integer", "sub-group function", "generic pointer"];
    for program in PROGRAMS.iter() {
        let spec = program.spec().split_whitespace().collect::<Vec<_>>().join(" ");
        for (feature, (condition, _)) in features.into_iter().zip(Abilities::CONDITIONS) {
            assert_eq!(spec.contains(condition), program.features().contains(feature), "{feature} in {spec}");
        }
    }
}

#[test]
fn nothing_is_used_that_the_device_lacks() {
    for program in programs(30, Abilities { max_group: 1, ..Abilities::NONE }) {
        let spec = program.spec();
        for word in ["double", "half", "long", "sub_group", "spirv", "generic", "max_work_group_size"] {
            assert!(!spec.contains(word), "{word} in {spec}");
        }
    }
}

#[test]
fn no_avoided_set_is_wholly_present() {
    for (seed, program) in (0..15).zip(PROGRAMS.iter()) {
        // Sets of its own features, so that the same seed would otherwise have them.
        let features = Vec::from_iter(program.features());
        let sets = features.chunks(1 + seed as usize % 3).step_by(3);
        let avoided: Vec<BTreeSet<_>> = sets.map(|set| set.iter().cloned().collect()).collect();
        let features = Program::generate(seed, &SMALL, &avoided).features();
        assert!(!features.is_empty() && avoided.iter().all(|set| !set.is_subset(&features)), "{seed}");
    }
}

#[test]
fn there_is_a_program_even_if_everything_is_avoided() {
    let all: BTreeSet<_> = PROGRAMS.iter().flat_map(Program::features).collect();
    let avoided: Vec<_> =
        all.iter().map(|feature| BTreeSet::from([feature.clone()])).chain([BTreeSet::new()]).collect();
    let program = Program::generate(0, &SMALL, &avoided);
    assert!(program.features().is_disjoint(&all) && program.spec().contains("expect:"));
}

#[test]
fn unoptimised_changes_only_the_options() {
    let (plain, unoptimised) = (PROGRAMS[0].spec(), PROGRAMS[0].unoptimised().spec());
    assert!(!plain.contains("-cl-opt-disable") && unoptimised.contains("-cl-opt-disable"));
    assert_eq!(plain.split_once("source:").unwrap().1, unoptimised.split_once("source:").unwrap().1);
}
