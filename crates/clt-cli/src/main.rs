//! The `clt` command.

mod against;
mod bundled;
mod commands;
mod coverage;
mod exit;
mod say;
mod setup;
mod specs;
mod watcher;
mod workers;

use std::process::ExitCode;

use clap::Parser;

/// As much as the main thread has: checking recurses as deeply as a spec nests.
const THREAD_STACK_BYTES: usize = 8 << 20;

/// Tests OpenCL drivers and kernels without host code
#[derive(Parser)]
#[command(name = "clt", version, after_help = exit::HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    // Under `git bisect run`, the usual status of a mistake would call the build bad.
    let is_bisecting = std::env::args_os().any(|argument| argument == "--bisect");
    let mistaken = ExitCode::from(if is_bisecting { commands::run::bisect::STOP } else { exit::INVALID });
    let command = match Cli::try_parse() {
        Ok(Cli { command }) => command,
        Err(mistake) if mistake.use_stderr() => return mistake.print().map_or(mistaken, |()| mistaken),
        Err(help) => help.exit(),
    };
    if !matches!(command, commands::Command::Worker) {
        // The default pool is the fallback, and serves all but the deepest specs.
        let _ = rayon::ThreadPoolBuilder::new().stack_size(THREAD_STACK_BYTES).build_global();
    }
    command.run().unwrap_or_else(|error| {
        say::error(format!("{error:#}"), []);
        mistaken
    })
}
