//! The process under the debugger: it runs the case itself, with no worker.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clt_interp::{Observer, Session, Settings};
use clt_outcome::Status;
use clt_report::{print, print_finding};
use clt_spec::Case;
use clt_syntax::{Sources, Span};
use rustix::process::{Signal, getpid, kill_process};
use rustix::stdio::dup2_stdout;

use super::Args;
use crate::exit;

/// Longer than anyone sits at a debugger.
const NO_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

struct Stopping {
    stops: Vec<Span>,
    sources: Sources,
    /// Takes the place of standard output, if the case examines that.
    printed: Option<File>,
}

impl Observer for Stopping {
    fn step(&self, span: Span) {
        if self.stops.contains(&span) {
            let step = self.sources.excerpt(span, "");
            eprintln!("clt: stopped before the step at {}:{}; set breakpoints, then continue", step.file, step.line);
            let _ = kill_process(getpid(), Signal::TRAP);
        }
    }

    fn printed(&self) -> Vec<u8> {
        let read = |file: &File| {
            let mut bytes = vec![0; file.metadata()?.len() as usize];
            file.read_exact_at(&mut bytes, 0).map(|()| bytes)
        };
        self.printed.as_ref().and_then(|file| read(file).ok()).unwrap_or_default()
    }

    fn trace(&self, line: &str) {
        eprintln!("  {line}");
    }
}

pub fn run(case: &Case, (platform, device): (usize, usize), stops: Vec<Span>, args: &Args) -> anyhow::Result<ExitCode> {
    let Args { seed, via, direct, guard, trace, .. } = *args;
    let settings = Settings { seed, via, direct, guard, trace, ..Settings::default() };
    let mut session = Session::open(platform, device, settings).map_err(anyhow::Error::msg)?;

    let examines_output =
        case.all_steps().any(|it| it.stdout.is_some()) || clt_interp::outline::mentions(case, "stdout");
    let (terminal, printed) = (io::stdout().as_fd().try_clone_to_owned()?, examines_output.then(tempfile::tempfile));
    let observer = Arc::new(Stopping { stops, sources: case.sources.clone(), printed: printed.transpose()? });
    observer.printed.as_ref().map(dup2_stdout).transpose()?;
    let outcome = session.run(case, NO_TIMEOUT, observer.clone());
    session.close(observer.clone());
    dup2_stdout(terminal)?;
    io::stdout().write_all(&observer.printed())?;

    outcome.findings.iter().for_each(print_finding);
    print(&format!("{}: {} {}\n", outcome.status, case.id.escape_debug(), outcome.message.escape_debug()))?;
    Ok(ExitCode::from(match outcome.status {
        Status::Pass => 0,
        Status::Skip => exit::NOTHING_RAN,
        Status::Error => exit::INVALID,
        _ => 1,
    }))
}
