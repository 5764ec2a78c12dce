//! The subcommands, a file each.

mod api;
mod check;
mod convert;
mod coverage;
mod debug;
mod devices;
mod diff;
mod export;
mod fuzz;
mod init;
mod known;
mod list;
mod new;
mod package_files;
mod record;
mod reduce;
mod report;
pub mod run;
mod schema;
mod worker;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run specs on a device
    #[command(after_help = crate::exit::HELP)]
    Run(Box<run::Args>),
    /// Find the mistakes in specs, with no device
    Check(check::Args),
    /// Print the ids of the cases
    List(list::Args),
    /// Turn piglit's program tests into YAML specs
    Convert(convert::Args),
    /// List the OpenCL devices, and explain a broken set-up
    Devices(devices::Args),
    /// Write a spec for the kernels of a .cl file
    New(new::Args),
    /// Start a suite of specs
    Init(init::Args),
    /// Run an application, and write its OpenCL calls as a spec
    #[command(after_help = record::HELP)]
    Record(record::Args),
    /// Run one case under gdb or lldb, in one process and with no time-out
    Debug(Box<debug::Args>),
    /// Shrink a failing case into a new spec, for a bug report
    Reduce(Box<reduce::Args>),
    /// Generate specs, and keep a reduced one for each fault that they find
    #[command(after_help = fuzz::HELP)]
    Fuzz(Box<fuzz::Args>),
    /// Merge result files into a summary and reports, and check that no shard is missing
    Report(report::Args),
    /// List the regressions and fixes between two runs; exit 1 on a regression
    Diff(diff::Args),
    /// Report the functions, errors, queries and built-ins that passing cases exercised, and what is missing
    Coverage(Box<coverage::Args>),
    /// Update and list known results
    #[command(subcommand)]
    Known(known::Command),
    /// Write cases as a program that needs no clt, for a bug report
    #[command(subcommand)]
    Export(export::Command),
    /// Describe a function, query or constant
    Api(api::Args),
    /// Print the JSON Schema that editors use
    Schema(schema::Args),
    /// Write the man pages and shell completions under a `share` folder
    #[command(hide = true)]
    PackageFiles(package_files::Args),
    #[command(name = reduce::ASK, hide = true)]
    ReduceAsk { socket: std::path::PathBuf },
    #[command(hide = true)]
    Worker,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(args) => run::run(*args),
            Self::Check(args) => check::run(args),
            Self::List(args) => list::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Debug(args) => debug::run(*args),
            Self::Devices(args) => devices::run(args),
            Self::New(args) => new::run(args),
            Self::Init(args) => init::run(args),
            Self::Record(args) => record::run(args),
            Self::Reduce(args) => reduce::run(*args),
            Self::ReduceAsk { socket } => reduce::ask(&socket),
            Self::Fuzz(args) => fuzz::run(*args),
            Self::Report(args) => report::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Coverage(args) => coverage::run(*args),
            Self::Known(command) => known::run(command),
            Self::Export(command) => export::run(command),
            Self::Api(args) => api::run(args),
            Self::Schema(args) => schema::run(args),
            Self::PackageFiles(args) => package_files::run(args),
            Self::Worker => worker::run(),
        }
    }
}
