//! `clt run --watch`: a run after each change.

use std::process::ExitCode;

use clt_outcome::counted;
use clt_report::print;
use clt_runner::Interrupt;

use super::Args;
use crate::exit;
use crate::watcher::Watcher;

const WAITING: &str = "\nWatching for changes; Ctrl-C ends it.\n";

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    // Mesa's cache does not notice a changed header.
    let args = Args { cold: true, ..args.clone() };
    let interrupt = Interrupt::default();
    interrupt.catch_signals()?;
    let mut watcher = Watcher::new(&args.specs);
    watcher.affected()?;
    let mut only = None;
    loop {
        let status = super::run_once(args.clone(), only, &interrupt)?;
        if status == exit::NO_DEVICE {
            return Ok(status.into());
        }
        interrupt.reset();
        if interrupt.signal().is_none() {
            print(WAITING)?;
        }
        let affected = loop {
            watcher.await_change(&interrupt);
            if let Some(signal) = interrupt.signal() {
                return Ok((exit::SIGNALLED + signal).into());
            }
            match watcher.affected()? {
                affected if affected.is_empty() => {}
                affected => break affected,
            }
        };
        print(&format!("\nThe change affects {}.\n", counted(affected.len(), "case")))?;
        only = Some(affected);
    }
}
