//! The commands that need no device.

use crate::support::Project;

fn suite() -> Project {
    Project::on(&[]).file("s/clt.toml", "name = 's'").file(
        "s/a.yaml",
        "check: true
cases:
  - { name: one, matrix: { N: 0..2 }, tags: [quick], description: The first. }
  - { name: two, tags: [slow] }",
    )
}

#[test]
fn list_prints_what_run_would_select() {
    let project = suite();
    assert_eq!(project.clt("list s").exits(0).stdout, "s/a::one[N=0]\ns/a::one[N=1]\n");
    assert_eq!(project.clt("list s --tag slow").stdout, "s/a::two\n");
    assert_eq!(project.clt("list s -v --filter '*=1]'").stdout, "s/a::one[N=1]\ts/a.yaml\tquick\tThe first.\n");
    project.clt("list s --filter one").exits(3).says("--filter '*one*'");
    project.clt("list s --filter '*two'").exits(3).says("--all includes 1 case");
    project.clt("list s --filter one --allow-empty").exits(0);
    project.clt("list s missing.yaml").exits(2).says("missing.yaml");
}

#[test]
fn check_covers_slow_cases_and_shows_a_mistake_of_a_matrix_once() {
    let project = suite();
    project.clt("check s").exits(0).says("checked 3 cases: 0 invalid");
    project.write("s/b.yaml", "tags: [slow]\nmatrix: { N: 0..50 }\ncheck: missing == N");
    project.clt("check s").exits(2).says_times("s/b.yaml:3:8", 1..=1).says("checked 53 cases: 50 invalid");
}

#[test]
fn api_describes_core_and_suite_names() {
    let project = Project::on(&[]).file("v/clt.toml", "name = 'v'\n[api]\nconstants = { CL_ACME_TURBO = 0x4321 }");
    project.clt("api clCreateBuffer").exits(0).says("host_ptr");
    project.clt("api clCreateBufer").exits(2).says("did you mean `clCreateBuffer`?");
    project.clt("api CL_ACME_TURBO").exits(2);
    project.clt("api CL_ACME_TURBO --suite v").exits(0).says("0x4321");
}

#[test]
fn schema_prints_json() {
    for (kind, key) in [("", "matrix"), ("suite", "ignore"), ("known", "driver")] {
        let ran = Project::on(&[]).clt(&format!("schema {kind}")).exits(0).says(&format!("\"{key}\""));
        assert!(serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap().is_object());
    }
}

#[test]
fn a_bad_command_line_exits_2() {
    for arguments in
        ["run", "run s -j 0", "run s --shard 3/2", "run s --timeout 5", "run s --repeat 0", "run s --via air", "worker"]
    {
        suite().clt(arguments).exits(2).says("error");
    }
}
