//! `clt known`: keeps files of known results.

mod files;
mod update;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rewrite known results from a run, keeping comments and reasons
    Update(update::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Update(args) => update::run(args),
    }
}
