//! `rule`.

use clt_spec::rule_link;

use crate::{check_refusals, first_case};

#[test]
fn each_form_gives_its_link() {
    for (rule, ending) in [
        ("clFinish", "/OpenCL_API.html#clFinish"),
        ("#cl_khr_fp16", "/OpenCL_API.html#cl_khr_fp16"),
        ("c:the-half-data-type", "/OpenCL_C.html#the-half-data-type"),
        ("OpenCL_C.html#the-half-data-type", "/OpenCL_C.html#the-half-data-type"),
        ("env:required-capabilities-1.0", "/OpenCL_Env.html#required-capabilities-1.0"),
        ("\"><b> &", "#%22%3E%3Cb%3E%20%26"),
        ("https://example.org/a.html#b\"c", "https://example.org/a.html#b%22c"),
    ] {
        let link = rule_link(rule).unwrap();
        assert!(link.starts_with("https://") && link.ends_with(ending), "{link}");
    }
}

#[test]
fn a_case_has_one_rule_or_several() {
    assert_eq!(first_case("rule: ['a, b', c]\ncheck: 1").rule, ["a", "b", "c"]);
    check_refusals(&[("rule: cl:x\ncheck: 1", "1:7 «cl:x» `cl:x` is no place in a specification | write an anchor")]);
}
