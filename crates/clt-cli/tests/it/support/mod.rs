//! Runs the binary on specs in a temporary folder, and reads its results.

mod driver;
mod native;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clt_outcome::{CaseResult, Status};
use clt_report::ResultFile;
use tempfile::TempDir;

pub use driver::Driver;
pub use native::{fault_layer, fault_layer_built_with, library};

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A path in the repository, quoted as one argument.
pub fn argument(path: &str) -> String {
    shlex::try_quote(repository().join(path).to_str().unwrap()).unwrap().into()
}

/// The option for a worker that gets nothing but bytes, after the shell has done `first`.
pub fn worker_by_bytes(first: &str) -> String {
    let script = format!(r#"{first} cat | "$0" "$@" 2>/dev/null | cat"#);
    worker(&["sh", "-c", &script])
}

/// The option for a worker whose command is these words and then clt.
pub fn worker(words: &[&str]) -> String {
    let command = shlex::try_join(words.iter().copied().chain([env!("CARGO_BIN_EXE_clt")])).unwrap();
    format!("--worker {}", shlex::try_quote(&command).unwrap())
}

/// A temporary folder, which is the working directory of the commands run in it.
pub struct Project {
    folder: TempDir,
    vendors: TempDir,
    environment: Vec<(String, OsString)>,
}

impl Project {
    /// With the driver that builds fastest.
    pub fn new() -> Self {
        Self::on(&[Driver::fastest()])
    }

    /// The loader sees these drivers and no others.
    pub fn on(drivers: &[Driver]) -> Self {
        let project =
            Self { folder: TempDir::new().unwrap(), vendors: TempDir::new().unwrap(), environment: Vec::new() };
        drivers.iter().fold(project, |project, driver| project.icd(driver.name, &driver.library))
    }

    /// Adds `NAME.icd`.
    pub fn icd(self, name: &str, library: impl AsRef<Path>) -> Self {
        fs::write(self.vendors.path().join(format!("{name}.icd")), format!("{}\n", library.as_ref().display()))
            .unwrap();
        self
    }

    pub fn env(mut self, variable: &str, value: impl AsRef<OsStr>) -> Self {
        self.environment.push((variable.into(), value.as_ref().into()));
        self
    }

    /// Plants one of the faults that `make -C tests/layer list` names.
    pub fn fault(self, name: &str) -> Self {
        self.env("OPENCL_LAYERS", fault_layer()).env("CLT_FAULT", name)
    }

    /// Adds a file, with the folders that it needs.
    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Any program, in this folder and with these drivers.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("OCL_ICD_VENDORS", self.vendors.path().join("")).env("NO_COLOR", "1");
        command.env_remove("OCL_ICD_FILENAMES").env_remove("OPENCL_LAYERS").envs(self.environment.iter().cloned());
        command
    }

    /// `clt` with these arguments, which are split as a shell would.
    pub fn clt_command(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_clt"));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn clt(&self, arguments: &str) -> Ran {
        let output = self.clt_command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), stdout, stderr, results: Vec::new() }
    }

    /// `clt run`, with its results, which it also leaves in `results.jsonl`.
    pub fn run(&self, arguments: &str) -> Ran {
        let ran = self.clt(&format!("run {arguments} --json results.jsonl"));
        Ran {
            results: if self.path("results.jsonl").exists() { self.results("results.jsonl") } else { Vec::new() },
            ..ran
        }
    }

    /// The results in a JSON file, ordered by id.
    pub fn results(&self, name: &str) -> Vec<CaseResult> {
        let mut results: Vec<_> = ResultFile::open(&self.path(name)).unwrap().map(Result::unwrap).collect();
        results.sort_by(|a, b| (&a.id, &a.device).cmp(&(&b.id, &b.device)));
        results
    }
}

/// A finished command. Its assertions show all that it printed when they fail.
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub results: Vec<CaseResult>,
}

impl Ran {
    fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}", self.text());
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        self.says_times(text, 1..)
    }

    #[track_caller]
    pub fn says_times(self, text: &str, times: impl std::ops::RangeBounds<usize>) -> Self {
        let count = self.text().matches(text).count();
        assert!(times.contains(&count), "`{text}` is {count} times in:\n{}", self.text());
        self
    }

    /// The statuses, in the order of their ids.
    #[track_caller]
    pub fn gives(self, statuses: &[Status]) -> Self {
        let actual: Vec<_> = self.results.iter().map(|result| result.outcome.status).collect();
        assert_eq!(actual, statuses, "\n{}", self.text());
        self
    }

    /// The first result whose id ends so.
    #[track_caller]
    pub fn result(&self, ending: &str) -> &CaseResult {
        let found = self.results.iter().find(|result| result.id.ends_with(ending));
        found.unwrap_or_else(|| panic!("no id ends in `{ending}`:\n{}", self.text()))
    }
}
