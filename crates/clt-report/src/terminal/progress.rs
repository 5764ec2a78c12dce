//! The progress bar, which only a person at a terminal gets.

use std::io::{self, IsTerminal};
use std::time::Duration;

use clt_outcome::Tally;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Clears itself when dropped.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn hidden() -> Self {
        Self(None)
    }

    pub fn start(planned: u64) -> Self {
        // Some CI systems give jobs a terminal, and keep every redrawn bar in the log.
        if !io::stdout().is_terminal() || std::env::var_os("CI").is_some() {
            return Self::hidden();
        }
        let style = ProgressStyle::with_template("{elapsed:>7} [{bar:25.cyan}] {pos}/{len}  {wide_msg}")
            .expect("the template is valid")
            .progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(planned), ProgressDrawTarget::stdout())
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(250));
        Self(Some(bar))
    }

    pub fn show(&self, tally: &Tally) {
        if let Some(bar) = &self.0 {
            bar.set_position(tally.planned());
            bar.set_message(tally.to_string());
        }
    }

    /// Takes the bar away while `print` runs.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
