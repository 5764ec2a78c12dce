//! Runs named cases on the fake executor.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::time::Duration;

use clt_outcome::{CaseResult, Status};
use clt_runner::{Catalog, Event, Interrupt, Inventory, Launcher, Options, Probe, Runner, Selection};
use clt_spec::{Spec, SpecText};

/// Passes nothing but bytes, and drops the worker's standard error and exit status.
pub const BYTES_ONLY: &str = r#"echo Welcome; cat | "$0" "$@" 2>/dev/null | cat"#;

/// `wrapper` is a shell command that starts the worker as `"$0" "$@"`.
fn launcher(wrapper: Option<&str>) -> Launcher {
    let mut command: Vec<OsString> = wrapper.iter().flat_map(|&it| ["sh", "-c", it]).map(Into::into).collect();
    command.push(std::env::current_exe().unwrap().into());
    command.extend(["--exact", "fake::worker", "--ignored", "--nocapture"].map(Into::into));
    let mut launcher = Launcher::new(command.remove(0).into(), command, "fake", Duration::from_secs(60));
    launcher.set("FAKE_WORKER", "1");
    launcher
}

pub fn inventory() -> Inventory {
    Probe::start(&launcher(None)).finish()
}

pub fn catalog(text: &str) -> Catalog {
    Catalog::load((vec![SpecText::new("t.yaml", text)], Vec::new()), Spec::load)
}

pub struct Harness {
    pub options: Options,
    /// The text of a known file.
    pub known: Option<String>,
    pub wrapper: Option<String>,
    pub devices: Vec<String>,
    /// How many of the cases run, at most.
    pub selected: usize,
}

impl Default for Harness {
    fn default() -> Self {
        Self {
            options: Options { jobs: 1, timeout: None, isolate: false, repeat: 1, settings: "".into() },
            known: None,
            wrapper: None,
            devices: Vec::new(),
            selected: usize::MAX,
        }
    }
}

pub struct Ran {
    pub results: Vec<CaseResult>,
    pub trace: Vec<String>,
}

impl Ran {
    pub fn statuses(&self) -> Vec<Status> {
        self.results.iter().map(|result| result.outcome.status).collect()
    }

    pub fn messages(&self) -> Vec<&str> {
        self.results.iter().map(|result| result.outcome.message.as_str()).collect()
    }
}

impl Harness {
    /// Case number n, from 0, has its step on line 2n + 3. One named `...-short` has a short time-out.
    pub fn run(self, names: &[&str]) -> Ran {
        let case = |name: &&str| {
            let timeout = if name.ends_with("short") { "500ms" } else { "60s" };
            format!("  - {{ name: {name}, timeout: {timeout},\n      check: true }}\n")
        };
        self.run_spec(&format!("cases:\n{}", names.iter().map(case).collect::<String>()))
    }

    pub fn run_spec(self, spec: &str) -> Ran {
        let mut catalog = catalog(spec);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("known.toml");
        let paths: Vec<_> =
            self.known.iter().map(|text| std::fs::write(&path, text).map(|()| path.clone()).unwrap()).collect();
        let known = catalog.read_known(false, &paths, &[]);
        assert_eq!(catalog.errors().next(), None);

        let (cases, _) = catalog.select(&Selection::default());
        let mut inventory = Probe::start(&launcher(self.wrapper.as_deref())).finish();
        let devices = inventory.choose(&self.devices).unwrap();
        let mut runner = Runner::start(&mut inventory, devices, self.options, Interrupt::default());
        assert_eq!(runner.prepare(&catalog, &known), []);
        let mut ran = Ran { results: Vec::new(), trace: Vec::new() };
        runner.run(
            &catalog,
            &cases,
            &vec![(0..cases.len().min(self.selected)).collect(); runner.targets.len()],
            |event| {
                match event {
                    Event::Result { result, .. } => ran.results.push(*result),
                    Event::Trace { line, .. } => ran.trace.push(line),
                }
                ControlFlow::Continue(())
            },
        );
        ran
    }
}

/// Runs them on a worker of this machine and on one behind two byte streams, which must agree.
pub fn run(names: &[&str]) -> Ran {
    let [near, far] =
        [None, Some(BYTES_ONLY.into())].map(|wrapper| Harness { wrapper, ..Harness::default() }.run(names));
    let seen = |ran: &Ran| {
        // How much of a flood comes before its time-out varies.
        let output_end = |it: &CaseResult| it.output.lines().last().map(String::from);
        (Vec::from_iter(ran.results.iter().map(|it| (it.outcome.clone(), output_end(it)))), ran.trace.clone())
    };
    assert_eq!(seen(&near), seen(&far));
    near
}
