//! How to start a worker, and what to listen to it for.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clt_spec::Case;
use regex::bytes::Regex;

#[derive(Clone, Debug)]
pub struct Launcher {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// Changes to the environment, in order; `None` removes a variable.
    pub environment: Vec<(OsString, Option<OsString>)>,
    /// Those of its variables that name an empty folder. A worker on another machine gets one there.
    pub empty_folders: Vec<String>,
    /// How long a driver may take to load and to open a device.
    pub load_timeout: Duration,
    /// The [`crate::Executor::BUILD`] that a worker must have.
    pub build: &'static str,
    /// For a command of the user's, which may lead to another machine: how long to wait for that to come back.
    pub reconnect_timeout: Option<Duration>,
    /// The files that a case is known to read.
    pub files_of: fn(&Case) -> BTreeSet<PathBuf>,
    /// A line of output that matches fails its case.
    pub forbidden_output: Option<Regex>,
    /// The folder in which each case's output and files are kept.
    pub artifacts: Option<PathBuf>,
}

impl Launcher {
    pub fn new(program: PathBuf, arguments: Vec<OsString>, build: &'static str, load_timeout: Duration) -> Self {
        let (environment, empty_folders, reconnect_timeout, forbidden_output, artifacts) = Default::default();
        let files_of = |_: &Case| BTreeSet::new();
        Self {
            program,
            arguments,
            environment,
            empty_folders,
            load_timeout,
            build,
            reconnect_timeout,
            files_of,
            forbidden_output,
            artifacts,
        }
    }

    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.environment.push((variable.into(), Some(value.into())));
    }

    /// Whether its workers may have other drivers than this machine.
    pub fn may_be_elsewhere(&self) -> bool {
        self.reconnect_timeout.is_some()
    }
}
