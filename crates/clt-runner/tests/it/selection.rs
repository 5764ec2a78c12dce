use clt_runner::Selection;

use crate::harness::{catalog, inventory};

#[test]
fn filters_tags_and_slow_cases() {
    let catalog = catalog(
        "check: true
cases:
  - { name: op, tags: [math], matrix: { OP: ['*', '+'] } }
  - { name: sweep, tags: [math, slow] }
  - { name: plain }",
    );
    let select = |filters: &[&str], tags: &[&str], all| {
        let owned = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
        let (cases, _) =
            catalog.select(&Selection { filters: owned(filters), tags: owned(tags), all, ..Selection::default() });
        Vec::from_iter(cases.iter().map(|case| case.id.split_once("::").unwrap().1)).join(" ")
    };
    let file = catalog.select(&Selection::default()).0[0].id.replace("op[OP=*]", "");
    assert_eq!(select(&[], &[], false), "op[OP=*] op[OP=+] plain");
    assert_eq!(select(&[], &["math"], true), "op[OP=*] op[OP=+] sweep");
    assert_eq!(select(&[], &["slow"], false), "sweep");
    assert_eq!(select(&["*::sweep", "*in"], &[], false), "plain");
    assert_eq!(select(&[&format!("{file}sweep"), &format!("{file}op[OP=*]")], &[], false), "op[OP=*] sweep");
}

#[test]
fn no_filter_hides_a_spec_that_does_not_load() {
    let selection = Selection { filters: vec!["*::wanted".into()], ..Selection::default() };
    let catalog = catalog("cases: [{ name: wanted");
    let (cases, _) = catalog.select(&selection);
    assert_eq!(clt_runner::check(&catalog, &cases, |_| Vec::new()).invalid.len(), 1);
}

#[test]
fn devices_are_chosen_by_index_label_or_text() {
    let inventory = inventory();
    let choose = |texts: &[&str]| {
        let texts: Vec<_> = texts.iter().map(|text| text.to_string()).collect();
        inventory.choose(&texts).ok().map(|devices| Vec::from_iter(devices.iter().map(|device| device.index)))
    };
    assert_eq!(choose(&[]), Some(vec![0]));
    assert_eq!(choose(&["twin #2", "all"]), Some(vec![1, 0, 2]));
    assert_eq!(choose(&["ODD, one", "believe"]), Some(vec![2, 0]));
    assert_eq!(choose(&["2,1"]), Some(vec![2, 1]));
    assert_eq!([choose(&["3"]), choose(&[""]), choose(&["0", "other"])], [None, None, None]);
}
