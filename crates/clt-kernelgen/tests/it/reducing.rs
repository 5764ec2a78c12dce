use clt_kernelgen::Program;

use crate::{SMALL, programs};

/// Gives the number of tries as well.
fn reduced(mut program: Program, fails: impl Fn(&Program) -> bool) -> (Program, usize) {
    let mut tries = 0;
    loop {
        let check = |it: &Program| assert!(it.weight() < program.weight() && it.spec().contains("expect:"));
        let next = program.smaller().inspect(check).inspect(|_| tries += 1).find(&fails);
        let Some(next) = next else { return (program, tries) };
        program = next;
    }
}

#[test]
fn a_fault_in_one_feature_is_reduced_to_little_else() {
    for feature in ["barrier", "switch", "goto", "function", "union", "byte cast", "swizzle", "multiplication"] {
        let has = |program: &Program| program.features().contains(feature);
        let program = programs(100, SMALL).find(|it| has(it) && it.kernel_lines() > 40).unwrap();
        let (program, tries) = reduced(program, has);
        assert!(
            program.kernel_lines() < 15 && program.features().len() < 6 && tries < 100,
            "{tries} {}",
            program.spec()
        );
    }
}

#[test]
fn where_everything_fails_one_store_is_left() {
    for program in programs(10, SMALL) {
        let (program, _) = reduced(program, |_| true);
        assert!(program.kernel_lines() <= 5, "{}", program.spec());
    }
}

#[test]
fn keeping_one_result_leaves_its_expectation_as_it_was() {
    let program = programs(100, SMALL).find(|it| it.spec().matches("\n  out").count() > 10).unwrap();
    let spec = program.spec();
    let (name, expected) = spec.rsplit_once("\n  out").unwrap().1.split_once(':').unwrap();
    let kept = program.keeping(&format!("out{name}")).unwrap().spec();
    assert!(kept.ends_with(expected) && kept.matches("\n  out").count() == 2, "{kept}");
    assert!(program.keeping("nothing").is_none());
}
