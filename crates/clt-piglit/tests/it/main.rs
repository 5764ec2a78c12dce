//! Reading and converting, with no device. The verdicts are tested in `clt-cli`.

use clt_outcome::Finding;
use clt_piglit::{convert, load};
use clt_spec::{Spec, SpecText};

const HEAD: &str = "[config]\nkernel_name: k\n[program source]\nkernel void k() {}\n[test]\n";
const SAMPLES: [(&str, &str); 2] = [
    ("t.cl", include_str!("../../../clt-cli/tests/piglit/data.cl")),
    ("t.program_test", include_str!("../../../clt-cli/tests/piglit/launch.program_test")),
];

fn ids(spec: &Spec) -> Vec<String> {
    spec.entries().map(|entry| entry.id).collect()
}

/// Each as `line «marked» title`.
fn mistakes(name: &str, text: &str) -> Vec<String> {
    let show = |finding: &Finding| {
        let at = &finding.excerpts[0];
        format!("{} «{}» {}", at.line, &at.text[at.start..at.end], finding.title)
    };
    load(&SpecText::new(name, text)).1.iter().map(show).collect()
}

#[track_caller]
fn is_refused(name: &str, text: &str, wanted: &str) {
    let found = mistakes(name, text);
    assert!(found.len() == 1 && found[0].starts_with(wanted), "{text}\nwanted {wanted}\nfound {found:#?}");
}

#[test]
fn wrong_files_are_refused() {
    for (text, wanted) in [
        ("name: a", "1 «name: a» this key is in no section"),
        ("[tests]\nname: a", "1 «[tests]» there is no section"),
        ("[config]\n// C", "2 «// C» expected `key: value`"),
        ("[config]\nname: # none", "2 «name» `name` has no value"),
        ("[config]\nkernel: k", "2 «kernel» this section has no key"),
        ("[config]\n[config]", "2 «[config]» this is a second"),
        ("[test]\n[config]", "1 «[test]» there is no `[config]` before"),
        ("[config]\nclc_version_min: 1.2", "2 «1.2» expected a whole number"),
        ("[config]\nclc_version_min: 12\nclc_version_max: 11", "3 «11» this is below"),
        ("[config]\nexpect_build_fail: yes", "2 «yes» expected true"),
        ("[config]\nexpect_build_fail: 1\n[test]", "3 «[test]» no kernel can run"),
        ("[config]", "1 «» this test has no program"),
        ("[config]\n[program source]\n", "2 «[program source]» the program is empty"),
        ("[config]\n[program source]\na\n[program binary]\nb", "4 «[program binary]» this is a second program"),
        ("[config]\n[program binary]\n", "1 «» this test has no program"),
        ("[config]\nprogram_source_file: absent.cl", "2 «absent.cl» cannot read"),
        ("[config]\n[test]\n[program source]\na", "2 «[test]» this test has no kernel"),
    ] {
        is_refused("t.program_test", text, wanted);
    }
    is_refused("t.cl", "/*!\n[config]\n*/\nkernel void k() {}", "2 «[config]» this section is not in piglit's comment");
    is_refused("t.cl", "", "1 «» the program is empty");
}

#[test]
fn wrong_tests_are_refused() {
    for (lines, wanted) in [
        ("dimensions: 4", "6 «4» expected 1, 2 or 3"),
        ("global_size: 4 4", "6 «» expected a whole number"),
        ("arg_in: 1 int 1", "5 «[test]» this test has no argument 0"),
        ("arg_in: 99999 int 1", "6 «arg_in: 99999» a kernel may have at most"),
        ("arg_in: 0 int 1\narg_in: 0 int 1", "7 «arg_in: 0» argument 0 is given twice"),
        ("arg_in: 0 bool 1", "6 «bool» expected a type"),
        ("arg_out: 0 int 1", "6 «int» expected `buffer` or `image`"),
        ("arg_in: 0 int2 1", "6 «1» the length of this list is 1, and 2 is due"),
        ("arg_in: 0 buffer int[2] 1 \\\n  08", "7 «08» expected a number"),
        ("arg_in: 0 buffer int[1] 1.5", "6 «1.5» expected a number"),
        ("arg_in: 0 buffer long[1] 0x10000000000000000", "6 «0x10000000000000000» expected a number"),
        ("arg_in: 0 buffer float[1] 1.0f", "6 «1.0f» expected a number"),
        ("arg_in: 0 buffer int[1] 1 tolerance 1", "6 «tolerance» expected the end"),
        ("arg_in: 0 buffer int[99999999999999] repeat 1", "6 «0 buffer"),
        ("arg_out: 0 buffer int[1] random", "6 «random» expected a number"),
        ("arg_out: 0 buffer int[1] 1 tolerance -1", "6 «-1» expected a whole number"),
        ("arg_out: 0 buffer int[1] 1 tolerance 1 ulp", "6 «ulp» expected the end"),
        ("arg_out: 0 buffer float[1] 1 tolerance nan", "6 «nan» expected a finite number"),
        ("arg_out: 0 buffer float[1] 1 tolerance 2.5 ulp", "6 «2.5» a tolerance in ulp is a whole number"),
        ("arg_in: 0 buffer int[1] 1\narg_out: 0 buffer char[1] 1", "7 «arg_out: 0» this output does not fit"),
        ("arg_in: 0 image int 1 image_type 3d", "6 «3d» expected `2d`"),
    ] {
        is_refused("t.program_test", &format!("{HEAD}{lines}"), wanted);
    }
}

#[test]
fn one_pass_finds_every_mistake() {
    assert_eq!(mistakes("t.program_test", &format!("{HEAD}a: 1\narg_in: x\n[test]\nb: 2")).len(), 3);
}

#[test]
fn every_test_has_an_id_of_its_own() {
    let text = format!("{HEAD}[test]\nname: a  b\n[test]\nname: a b (2)\n[test]\nname: a b");
    assert_eq!(
        ids(&load(&SpecText::new("t.program_test", &text)).0),
        ["t::test 1", "t::a b", "t::a b (2)", "t::a b (3)"]
    );
}

#[test]
fn a_converted_file_is_plain_yaml() {
    let text = "/*!\n[config]\nname: Halve\nclc_version_min: 11\n\n[test]\nname: odd\nkernel_name: halve\n\
                global_size: 2 0 0\narg_in: 0 buffer float[2] 3 0.1\narg_in: 1 int2 1 0x2\n\
                arg_out: 0 buffer float[2] 1.5 0.05 tolerance 3 ulp\n!*/\n\nkernel void halve() {\n\treturn;\n}\n";
    let wanted = "\
description: Halve
requires: opencl_c >= 1.1
options: -cl-std=CL${opencl_c}
source: |
  kernel void halve() {
  \treturn;
  }
cases:
  - name: odd
    buffers:
      arg0: float[2] = 3.0, 0.1f
    run: halve(arg0, int2(1, 2))
    global: 2
    local: 1
    expect:
      arg0: 1.5, 0.05f within 3 ulp
";
    assert_eq!(convert(&SpecText::new("t.cl", text)).0.unwrap(), wanted);
}

#[test]
fn a_file_saved_on_windows_means_the_same() {
    for (name, text) in SAMPLES {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let [clean, saved] = [text, &saved].map(|text| convert(&SpecText::new(name, text)).0.unwrap());
        assert_eq!(clean, saved);
    }
}

#[test]
fn a_damaged_file_is_refused_or_becomes_a_valid_spec_with_the_same_ids() {
    let pieces = [
        "\\", "\\\n", "#", "\n", "[test]\n", ": ", "é", "-", "0", "0x", "${", "'", "\"", "\t", "\r", "\0", "*", "[",
        "]",
    ];
    let (mut random, mut converted) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..300 {
        let (name, sample) = SAMPLES[random.usize(..SAMPLES.len())];
        let mut damaged = sample.to_owned();
        let start = random.usize(..damaged.len() - 3);
        damaged.replace_range(start..start + random.usize(..3), random.choice(pieces).unwrap());
        let text = SpecText::new(name, &damaged);
        let (original, findings) = load(&text);
        let Some(yaml) = convert(&text).0 else {
            assert!(!findings.is_empty(), "{damaged}");
            continue;
        };
        let (spec, findings) = Spec::load(&SpecText::new("t.yaml", &yaml));
        assert_eq!((ids(&spec), findings), (ids(&original), Vec::new()), "{yaml}");
        converted += 1;
    }
    assert!((50..250).contains(&converted), "{converted}");
}
