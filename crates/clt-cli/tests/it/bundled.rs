//! What every case of the bundled suite keeps to.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use crate::support::{Driver, Project, argument, repository};

/// Each id with the links of its rule.
fn every_case() -> Vec<(String, String)> {
    let list = |tags| Project::new().clt(&format!("list {} --all --rules {tags}", argument("specs"))).exits(0).stdout;
    let lines = list("") + &list("--tag advisory --tag loader");
    lines.lines().map(|line| line.split_once('\t').unwrap()).map(|(id, links)| (id.into(), links.into())).collect()
}

#[test]
fn each_case_has_a_rule_and_a_short_id_and_each_former_id_leads_to_one() {
    let cases = every_case();
    let faulty = Vec::from_iter(cases.iter().filter(|(id, links)| links.is_empty() || id.chars().count() > 100));
    assert!(faulty.is_empty(), "{faulty:#?}");

    let ids: HashSet<_> = cases.iter().map(|(id, _)| id).collect();
    let table = fs::read_to_string(repository().join("specs/renamed.json")).unwrap();
    let table: BTreeMap<String, String> = serde_json::from_str(&table).unwrap();
    let is_lost =
        |(former, later): &(_, _)| ids.contains(former) || !(ids.contains(later) || table.contains_key(*later));
    assert_eq!(Vec::from_iter(table.iter().filter(is_lost)), []);
}

/// `scripts/small-devices` does the whole suite on each device, which takes too long here.
#[test]
fn a_sample_is_fair_to_small_devices_and_a_spec_that_is_not_is_found() {
    let unfair =
        "source: 'kernel __attribute__((reqd_work_group_size(4, 1, 1))) void k(global int *y) { *y = 1L + (long)0; }'
buffers: {y: 'int[1]'}\nrun: k(y)\nglobal: 4\nexpect: {y: 1}";
    let project = Project::on(&[Driver::fastest()]).file("unfair.yaml", unfair);
    let check = |devices: &[&str], specs: &[&str]| {
        let mut command = project.command(repository().join("scripts/small-devices"));
        command.args(devices.iter().flat_map(|device| ["--as", device])).arg(env!("CARGO_BIN_EXE_clt")).args(specs);
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    let (status, report) = check(&["groups-of-2", "no-long", "no-images"], &["unfair.yaml"]);
    assert_eq!((status, report.matches(" 1 blame the device").count()), (Some(1), 2), "{report}");

    let suite = repository().join("specs");
    let devices = ["groups-of-2+embedded", "groups-of-1+no-images+no-long+little-memory", "no-compiler"];
    let (status, report) = check(&devices, &[suite.to_str().unwrap(), "--shard", "7/40"]);
    assert_eq!(status, Some(0), "{report}");
}
