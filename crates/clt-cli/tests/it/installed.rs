//! clt as packages install it. `make test-install` tries the packages themselves.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::Project;

#[test]
fn the_bundled_suite_is_found_from_the_binary_even_through_a_link() {
    let project = Project::new()
        .file("opt/share/clt/specs/clt.toml", "name = 'bundled'")
        .file("opt/share/clt/specs/a.yaml", "source: kernel void k() {}")
        .file("own.yaml", "source: kernel void k() {}");
    fs::create_dir(project.path("opt/bin")).unwrap();
    // Another thread's child could inherit a descriptor that this process wrote through, and make the copy busy.
    assert!(project.command("cp").args([env!("CARGO_BIN_EXE_clt"), "opt/bin/clt"]).status().unwrap().success());
    symlink("opt/bin/clt", project.path("link")).unwrap();
    let output = project.command(project.path("link")).args(["run", "--bundled", "own.yaml", "--json", "r"]).output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    let ids: Vec<_> = project.results("r").into_iter().map(|result| result.id).collect();
    assert!(ids.len() == 2 && ids.contains(&"bundled/a".to_owned()), "{ids:?}");
}

#[test]
fn a_binary_without_the_suite_says_where_to_get_it() {
    Project::on(&[])
        .clt("list --bundled")
        .exits(2)
        .says("there is no bundled suite at")
        .says("the .deb and the tarball");
}

#[test]
fn man_pages_and_completions_know_the_options() {
    let project = Project::on(&[]);
    project.clt("package-files share").exits(0);
    for file in [
        "man/man1/clt-run.1",
        "bash-completion/completions/clt",
        "zsh/site-functions/_clt",
        "fish/vendor_completions.d/clt.fish",
    ] {
        assert!(project.read(&format!("share/{file}")).contains("bundled"), "{file}");
    }
}
