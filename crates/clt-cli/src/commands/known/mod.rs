//! `clt known`: keeps files of known results.

mod files;
mod list;
mod update;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rewrite known results from a run, keeping comments and reasons
    Update(update::Args),
    /// Print the faults that known results record, by driver
    List(list::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Update(args) => update::run(args),
        Command::List(args) => list::run(args),
    }
}
