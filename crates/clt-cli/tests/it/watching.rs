//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::Project;

/// Only so that a run that never comes fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watch(Child, Receiver<String>);

impl Watch {
    fn start(project: &Project) -> Self {
        let mut child =
            project.clt_command("run t --watch -j 1 --json r.jsonl").stdout(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, receiver)) = (BufReader::new(child.stdout.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self(child, receiver)
    }

    /// The results of the next run.
    fn next_run(&self, project: &Project) -> Vec<String> {
        while !self.1.recv_timeout(PATIENCE).unwrap().starts_with("Watching") {}
        project.results("r.jsonl").iter().map(|result| format!("{} {}", result.id, result.outcome.status)).collect()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn libraries_and_the_files_that_they_name_are_watched() {
    let project = Project::new()
        .file("t/a.yaml", "import: ../lib/l.toml\ncheck: N == 1")
        .file("t/b.yaml", "check: true")
        .file("lib/one.cl", "")
        .file("lib/two.cl", "kernel void two() {}")
        .file("lib/r.py", "def idle(want):\n    pass\n");
    let watch = Watch::start(&project);
    assert_eq!(watch.next_run(&project), ["t/a error", "t/b pass"]);
    let library = "library = true\nsource_file = ['one.cl', 'two.cl']\nreference_file = 'r.py'\n\
                   setup = [{ run = 'two()' }, { reference = 'idle(want)' }]\nhost = { want = 'int[1] = 0' }\n[let]\nN = 1";
    for (file, contents, results) in [
        ("lib/l.toml", library, "t/a error"),
        ("lib/one.cl", "kernel void one() {}", "t/a pass"),
        ("lib/r.py", "def other(want):\n    pass\n", "t/a error"),
        ("lib/r.py", "def idle(want):\n    pass\n", "t/a pass"),
        ("lib/two.cl", "kernel void three() {}", "t/a fail"),
    ] {
        project.write(file, contents);
        assert_eq!(watch.next_run(&project), [results], "{file}");
    }
}

#[test]
fn a_save_reruns_just_the_cases_that_it_affects() {
    let source = "#include \"outer.h\"\nkernel void k(global int *y) { *y = VALUE; }";
    let project = Project::new()
        .file("t/a.yaml", "source_file: k.cl\noptions: -I inc\nbuffers: { y: 'int[1]' }\nrun: k(y)\nexpect: { y: 1 }")
        .file("t/k.cl", source)
        .file("t/inc/outer.h", "#pragma once\n#include \"inner.h\"\n#include \"outer.h\"")
        .file("t/inc/inner.h", "#define VALUE 1")
        .file("t/b.yaml", "check: file(\"data\")[0] == 1");
    let mut watch = Watch::start(&project);
    assert_eq!(watch.next_run(&project), ["t/a pass", "t/b error"]);
    for (file, contents, results) in [
        ("t/inc/inner.h", "#define VALUE 2", "t/a fail"),
        ("t/k.cl", &source.replace("VALUE", "VALUE - 1"), "t/a pass"),
        ("t/data", "\x01", "t/b pass"),
        ("t/b.yaml", "check: [", "t/b error"),
        ("t/b.yaml", "check: false", "t/b fail"),
        ("t/new/c.yaml", "check: true", "new/c pass"),
    ] {
        project.write(file, contents);
        assert_eq!(watch.next_run(&project), [results], "{file}");
    }
    kill_process(Pid::from_child(&watch.0), Signal::INT).unwrap();
    assert_eq!(watch.0.wait().unwrap().code(), Some(130));
}
