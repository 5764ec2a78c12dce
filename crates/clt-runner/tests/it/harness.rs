//! Runs named cases on the fake executor.

use std::ops::ControlFlow;
use std::time::Duration;

use clt_outcome::{CaseResult, Status};
use clt_runner::{Catalog, Event, Interrupt, Inventory, Launcher, Options, Probe, Runner, Selection};
use clt_spec::{Spec, SpecText};

pub fn inventory() -> Inventory {
    let mut launcher = Launcher {
        program: std::env::current_exe().unwrap(),
        arguments: ["--exact", "fake::worker", "--ignored", "--nocapture"].map(Into::into).into(),
        environment: Vec::new(),
        load_timeout: Duration::from_secs(60),
    };
    launcher.set("FAKE_WORKER", "1");
    Probe::start(&launcher).finish()
}

pub fn catalog(text: &str) -> Catalog {
    Catalog::load((vec![SpecText::new("t.yaml", text)], Vec::new()), Spec::load)
}

pub struct Harness {
    pub options: Options,
    /// The text of a known file.
    pub known: Option<String>,
}

impl Default for Harness {
    fn default() -> Self {
        Self {
            options: Options { jobs: 1, timeout: None, isolate: false, repeat: 1, settings: false.into() },
            known: None,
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
        let mut catalog = catalog(&format!("cases:\n{}", names.iter().map(case).collect::<String>()));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("known.toml");
        let paths: Vec<_> =
            self.known.iter().map(|text| std::fs::write(&path, text).map(|()| path.clone()).unwrap()).collect();
        let known = catalog.read_known(false, &paths, &[]);
        assert_eq!(catalog.errors().next(), None);

        let (cases, _) = catalog.select(&Selection::default());
        let mut inventory = inventory();
        let devices = inventory.choose(&[]).unwrap();
        let mut runner = Runner::start(&mut inventory, devices, self.options, Interrupt::default());
        assert_eq!(runner.prepare(&catalog, &known), []);
        let mut ran = Ran { results: Vec::new(), trace: Vec::new() };
        runner.run(&catalog, &cases, &[(0..cases.len()).collect()], |event| {
            match event {
                Event::Result { result, .. } => ran.results.push(*result),
                Event::Trace { line, .. } => ran.trace.push(line),
            }
            ControlFlow::Continue(())
        });
        ran
    }
}

pub fn run(names: &[&str]) -> Ran {
    Harness::default().run(names)
}
