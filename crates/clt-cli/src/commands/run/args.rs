//! The command line of `clt run`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clt_interp::{Check, Settings};
use clt_outcome::{Class, Shard};
use clt_runner::{Device, limits};
use clt_spec::Via;
use regex::bytes::Regex;

use crate::against::OtherSide;
use crate::say::quoted;
use crate::specs::Specs;
use crate::workers::Workers;

/// Starts the mode that stands for a skipped check.
pub const WITHOUT: &str = "sanitize-without-";
/// Start the modes that stand for those options.
pub const FAIL_ON_OUTPUT: &str = "fail-on-output=";
pub const DIFFERENCES_ONLY: &str = "differences-only";

#[derive(Clone, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub specs: Specs,
    /// Only part K of N. The parts are equal in size, and keep a program's cases together
    #[arg(long, value_name = "K/N", help_heading = "Selection")]
    pub shard: Option<Shard>,
    /// Only the failures in this JSON file, with its seed, on its devices; PATH is then optional
    #[arg(long, value_name = "FILE", help_heading = "Selection")]
    pub rerun: Option<PathBuf>,
    /// Keep the results in this JSON file, run the cases that it lacks, and add those to it
    #[arg(long, value_name = "FILE", help_heading = "Selection")]
    pub resume: Option<PathBuf>,

    /// A number from `clt devices`, part of a device's or platform's name, or `all`. May be repeated [default: 0]
    #[arg(short, long, value_name = "INDEX|TEXT|all")]
    pub device: Vec<String>,
    /// Cases to run at once [default: one for each core, as far as memory allows]
    #[arg(short, long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=limits::JOBS as u64))]
    pub jobs: Option<usize>,
    /// Changes all random data [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The time-out of every case, such as 500ms, 30s or 2m [default: the case's own, or 60s]
    #[arg(long, value_name = "TIME", value_parser = clt_spec::parse_duration)]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub workers: Workers,
    /// Stop at the first unexpected result
    #[arg(long)]
    pub fail_fast: bool,
    /// Give every case a process of its own
    #[arg(long)]
    pub isolate: bool,
    /// Start with the caches of PoCL, Mesa and NVIDIA empty
    #[arg(long)]
    pub cold: bool,
    /// Run each case N times; one whose runs differ is flaky
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub repeat: u32,
    /// How to build the programs of cases that have no `via`: source, binary or spirv
    #[arg(long, value_name = "WAY")]
    pub via: Option<Via>,
    /// Call through the driver's own dispatch table, so that the ICD loader answers nothing itself
    #[arg(long)]
    pub direct: bool,

    /// Only failures of these classes count, and the others become skips: wrong-result, crash, refused, invalid-call
    #[arg(long, value_name = "CLASSES", value_delimiter = ',', help_heading = "Debugging a driver")]
    pub class: Vec<Class>,
    /// Fail a case during which the driver prints a line that matches
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, help_heading = "Debugging a driver")]
    pub fail_on_output: Option<Regex>,
    /// Keep each case's whole output and trace, the data of its failure, and the files that the driver dumped
    #[arg(long, value_name = "FOLDER", conflicts_with = "bless", help_heading = "Debugging a driver")]
    pub artifacts: Option<PathBuf>,
    /// Exit as `git bisect run` expects, and skip a build whose driver does not load; implies --cold
    #[arg(long, conflicts_with_all = ["watch", "bless", "resume"], help_heading = "Debugging a driver")]
    pub bisect: bool,

    /// Run on Oclgrind, and fail a case at a race, an access out of bounds or a use of uninitialised memory
    #[arg(long, conflicts_with_all = ["device", "guard", "worker"], help_heading = "Testing kernels")]
    pub sanitize: bool,
    /// Checks that --sanitize leaves out: races, same-value (a race between stores of one value) or uninitialised
    #[arg(long, value_name = "CHECKS", value_delimiter = ',', requires = "sanitize", help_heading = "Testing kernels")]
    pub skip_checks: Vec<Check>,
    /// Put canaries behind buffers, and fail a case that overwrites one
    #[arg(long, help_heading = "Testing kernels")]
    pub guard: bool,
    /// Write each file("...") that an expectation names, from the device's result
    #[arg(long, conflicts_with = "worker", help_heading = "Testing kernels")]
    pub bless: bool,
    /// Stay, and run again the cases that a saved spec, source, header or data file affects
    #[arg(long, conflicts_with_all = ["bless", "rerun", "resume", "shard"], help_heading = "Testing kernels")]
    pub watch: bool,

    /// Time each launch of a passing case N times, with one worker, and record the median and the spread
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..=100_000), conflicts_with_all = ["sanitize", "bless"])]
    pub time: Option<u32>,

    /// Also read known results from this file. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Known results")]
    pub known: Vec<PathBuf>,
    /// Ignore the suites' known/ folders
    #[arg(long, help_heading = "Known results")]
    pub no_known: bool,

    /// Print every OpenCL call to standard error; implies -j 1 unless -j is given
    #[arg(long, help_heading = "Reports")]
    pub trace: bool,
    /// Record in the results which functions, errors, queries and built-ins each case exercised
    #[arg(long, help_heading = "Reports")]
    pub coverage: bool,
    /// Show each expectation's largest error, each launch's device time, and the detail of known failures
    #[arg(short, long, help_heading = "Reports")]
    pub verbose: bool,
    #[command(flatten)]
    pub files: clt_report::Files,

    #[command(flatten)]
    pub other_side: OtherSide,

    /// Judge a case only by how its launches compare with the reference's, and not by its expectations
    #[arg(long, help_heading = "The reference")]
    pub differences_only: bool,

    /// The folder in which each launch that differs is written as a spec [default: differences]
    #[arg(long, value_name = "FOLDER", help_heading = "The reference")]
    pub differences: Option<PathBuf>,
}

impl Args {
    pub fn settings(&self) -> Settings {
        Settings {
            seed: self.seed.unwrap_or_default(),
            via: self.via,
            direct: self.direct,
            trace: self.trace || self.artifacts.is_some(),
            keeps_data: self.artifacts.is_some(),
            guard: self.guard,
            sanitize: self.sanitize,
            skipped_checks: self.skip_checks.clone(),
            bless: None,
            measure: self.verbose,
            coverage: self.coverage,
            watched: self.other_side.is_named() || self.time.is_some(),
            added_options: None,
        }
    }

    /// For [`clt_outcome::Header::modes`].
    pub fn modes(&self) -> Vec<String> {
        let all = [
            ("direct", self.direct),
            ("guard", self.guard),
            ("sanitize", self.sanitize),
            (DIFFERENCES_ONLY, self.differences_only),
        ];
        let skipped = self.skip_checks.iter().map(|check| format!("{WITHOUT}{check}"));
        all.into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(name, _)| name.into())
            .chain(skipped)
            .chain(self.class.iter().map(|class| format!("{}{class}", Class::MODE)))
            .chain(self.fail_on_output.iter().map(|pattern| format!("{FAIL_ON_OUTPUT}{pattern}")))
            .chain(self.other_side.words())
            .collect()
    }

    /// A shell command that runs one case as this run did.
    pub fn command_for(&self, file: &str, id: &str, device: &Device) -> String {
        let file = if file.starts_with('-') { format!("./{file}") } else { file.into() };
        let options = [
            Some(format!("--filter {}", quoted(id))),
            Some(format!("--seed {}", self.seed.unwrap_or_default())),
            Some(if self.sanitize { "--sanitize".into() } else { format!("--device {}", device.index) }),
            self.workers.option(),
            self.fail_on_output.as_ref().map(|pattern| format!("--fail-on-output {}", quoted(pattern.as_str()))),
            self.via.map(|via| format!("--via {via}")),
            self.direct.then(|| "--direct".into()),
            self.guard.then(|| "--guard".into()),
            self.differences_only.then(|| format!("--{DIFFERENCES_ONLY}")),
            self.cold.then(|| "--cold".into()),
            self.no_known.then(|| "--no-known".into()),
            self.timeout.map(|timeout| format!("--timeout {}ms", timeout.as_millis())),
            (self.repeat > 1).then(|| format!("--repeat {}", self.repeat)),
        ];
        let skipped = self.skip_checks.iter().map(|check| format!("--skip-checks {check}"));
        let known = self.known.iter().map(|file| format!("--known {}", quoted(&file.to_string_lossy())));
        let options: Vec<_> =
            options.into_iter().flatten().chain(known).chain(skipped).chain(self.other_side.options()).collect();
        // Those of a worker elsewhere are its command's affair.
        let variables = device.host.variables.iter().filter(|(name, value)| std::env::var(name).as_ref() == Ok(value));
        let variables: String = variables.map(|(name, value)| format!("{name}={} ", quoted(value))).collect();
        format!("{variables}clt run {} {}", quoted(&file), options.join(" "))
    }
}
