//! Sends each result, as it arrives, to the terminal and to every report file.

use clt_outcome::{CaseResult, Class, Header, Tally};

use crate::formats::{Files, Reports};
use crate::terminal::{Detail, Terminal};
use crate::{Error, describe};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Also show measures, and the detail of known results.
    pub verbose: bool,
    pub files: Files,
    /// If there are any, a merge takes the failures of other classes for skips.
    pub classes: Vec<Class>,
}

pub struct Reporter {
    terminal: Terminal,
    reports: Reports,
    tally: Tally,
    planned: u64,
}

impl Reporter {
    /// Creates every report file now, so that one that cannot be written stops the run before it begins.
    ///
    /// `earlier` are the results of an interrupted run: they are in every report, but not printed again.
    /// They may come from the very file that `--json` names, which is replaced only once all are copied.
    pub fn resume(
        options: &Options,
        header: &Header,
        earlier: impl Iterator<Item = Result<CaseResult, Error>>,
    ) -> Result<Self, Error> {
        let mut earlier = earlier.peekable();
        let mut reports = Reports::create(&options.files, header, earlier.peek().is_some())?;
        let mut terminal = Terminal::live(header, if options.verbose { Detail::Everything } else { Detail::Results })?;
        let mut tally = Tally::default();
        for result in earlier {
            let result = result?;
            tally.add(&result);
            terminal.remember(&result, &tally);
            reports.result(&result)?;
        }
        reports.publish()?;
        Ok(Self { terminal, reports, tally, planned: header.planned })
    }

    /// For results that are all at hand: no progress bar, and no line for a result that was expected.
    pub(crate) fn retell(options: &Options, header: &Header) -> Result<Self, Error> {
        let reports = Reports::create(&options.files, header, false)?;
        let terminal = Terminal::new(header, if options.verbose { Detail::Everything } else { Detail::Failures })?;
        Ok(Self { terminal, reports, tally: Tally::default(), planned: header.planned })
    }

    /// After an error the other reports still have this result, and [`Self::finish`] completes them.
    pub fn result(&mut self, result: &CaseResult) -> Result<(), Error> {
        self.tally.add(result);
        let written = self.reports.result(result);
        self.terminal.remember(result, &self.tally);
        written.and(self.terminal.result(result))
    }

    /// Completes the reports and prints the summary. If planned results are lacking, every report says so.
    pub fn finish(self) -> Result<Tally, Error> {
        let shortfall = describe::shortfall(self.tally.planned(), self.planned);
        self.finish_with_gaps(shortfall.as_slice())
    }

    pub(crate) fn finish_with_gaps(self, gaps: &[String]) -> Result<Tally, Error> {
        let written = self.reports.finish(gaps);
        written.and(self.terminal.finish(&self.tally, gaps)).map(|()| self.tally)
    }
}
