//! Shrinks a failing case while it fails in the same way on its device and passes on a reference.

mod bench;
mod data;
mod difference;
mod edit;
mod moving;
mod parts;
mod reducer;
mod results;
mod search;
mod sizes;
mod source;
mod start;
mod steps;
mod stored;
mod symptom;

use std::path::{Path, PathBuf};

use anyhow::Context;
use clt_interp::watching::Tolerance;
use clt_outcome::Outcome;
use clt_spec::{Case, FileText, Format, Spec, SpecText};

pub use self::bench::Bench;
pub use self::reducer::ask;
pub use self::search::Budget;
use self::search::Search;
use self::start::Start;
use crate::files;

pub struct Job<'a> {
    pub case: Case,
    /// Its spec, and its number there.
    pub origin: (&'a SpecText, usize),
    pub output: &'a Path,
    pub device: Bench,
    pub reference: Option<Bench>,
    /// Looks for undefined behaviour, for a reference that cannot.
    pub sanitizer: Option<Bench>,
    /// The user has named the reference, so a difference from it, beyond this tolerance, is a failure too.
    pub tolerance: Option<Tolerance>,
    /// Expect what the reference gives, in place of what the spec says.
    pub is_differential: bool,
    pub repeat: u32,
    pub budget: Budget,
    /// The command that calls [`ask`] with its last argument; `None` leaves the source as it is.
    pub asker: Option<Vec<String>>,
}

pub enum Progress<'a> {
    /// How the case fails.
    Failure(&'a Outcome),
    /// Only this launch is left, with its inputs and the reference's results.
    Isolated(&'a str),
    /// A stage is over, and the spec has this many bytes.
    Stage(&'a str, usize),
    /// Nothing will look for undefined behaviour, so sizes that a kernel may depend on are kept.
    Unsanitized,
    SourceKept(anyhow::Error),
}

pub enum End {
    /// The reference does not pass the case, so it cannot tell a sound candidate.
    Unsound(Box<Outcome>),
    Written(Written),
}

pub struct Written {
    pub data_files: Vec<PathBuf>,
    /// The seed with which the written spec fails as the original did; `None` if it did not.
    pub seed: Option<u64>,
    pub tries: usize,
    /// It has no expectations, and fails only in a comparison.
    pub needs_reference: bool,
    /// The budget ran out first.
    pub is_cut_short: bool,
}

/// Refuses an output that could not be written, before any time is spent.
pub fn check_output(output: &Path) -> anyhow::Result<Format> {
    files::format_of_new(output)
}

pub fn reduce(mut job: Job, tell: &dyn Fn(Progress)) -> anyhow::Result<End> {
    let format = check_output(job.output)?;
    let scratch = tempfile::Builder::new().prefix("clt-reduce-").tempdir()?;
    let Start { case, text, failure, tolerance } = match start::find(&mut job, scratch.path(), tell)? {
        Ok(start) => start,
        Err(unsound) => return Ok(End::Unsound(unsound.into())),
    };
    let Job { origin: (original, _), output, device, reference, repeat, budget, .. } = job;
    let sanitizer = job.sanitizer.and_then(|mut it| it.finds_no_misuse(&text.0, text.1).then_some(it));

    let folder = files::folder_for(output)?;
    let (name, path) = (output.display().to_string(), folder.join(output.file_name().unwrap_or_default()));
    let text = clt_print::write(&moving::entries_in(&case, &folder), format);
    let file = FileText { name, path, text };
    let home = SpecText { id: case.id.clone(), file, format, libraries: Vec::new(), ..original.clone() };
    let case = Spec::load(&home).0.case(0).ok().context("the case cannot be written as a spec of its own")?;
    let (refused, hasher) = Default::default();
    let mut search = Search {
        best: case,
        failure,
        device,
        reference,
        sanitizer,
        tolerance,
        home,
        scratch: scratch.path(),
        budget,
        repeat,
        tries: 0,
        accepted: 0,
        refused,
        hasher,
    };
    search.stand_alone()?;
    if search.reference.is_some() && !search.is_sanitized() {
        tell(Progress::Unsanitized);
    }
    let is_complete = search.shrink(job.is_differential && tolerance.is_none(), job.asker.as_deref(), tell)?;
    let data_files = search.settle_data(output)?;
    search.drop_unused();
    search.settle_seed();
    let seed = search.write(output, &original.file.name)?;
    Ok(End::Written(Written {
        data_files,
        seed,
        tries: search.tries,
        needs_reference: tolerance.is_some(),
        is_cut_short: !is_complete,
    }))
}

impl Search<'_> {
    /// Confirms that the case fails as a spec of its own, whose messages are then those to match.
    fn stand_alone(&mut self) -> anyhow::Result<()> {
        let text = self.text_of(&self.best);
        let failure = self.failure_of(&text).filter(|failure| failure.status == self.failure.status);
        self.device.refresh();
        self.failure = failure.context(
            "the case does not fail in the same way as a spec of its own; \
             if it finds files in an unusual way, write it to its own folder, and if it is flaky, try --repeat 10",
        )?;
        Ok(())
    }

    /// Returns whether it got to its end within the budget.
    fn shrink(
        &mut self,
        is_differential: bool,
        asker: Option<&[String]>,
        tell: &dyn Fn(Progress),
    ) -> anyhow::Result<bool> {
        let stage = |search: &Self, name| tell(Progress::Stage(name, search.size()));
        stage(self, "at first");
        self.keep_failed_expectation();
        self.shrink_spec();
        self.narrow_expectation();
        if is_differential {
            self.follow_reference()?;
        }
        self.shrink_spec();
        stage(self, "steps, options and sizes");
        let mut is_complete = true;
        if let Some((asker, source)) = asker.and_then(|asker| Some((asker, self.inline_source()?))) {
            match self.run_reducer(&source, asker) {
                Ok(got_to_its_end) => is_complete = got_to_its_end,
                Err(error) => tell(Progress::SourceKept(error)),
            }
            self.remove_parameters();
            self.remove_declarations();
            self.format_source();
            self.shrink_spec();
            stage(self, "source");
        }
        Ok(is_complete && !self.has_spent(1.0))
    }

    fn shrink_spec(&mut self) {
        let mut before = None;
        while before.replace(self.accepted) != Some(self.accepted) {
            self.remove_steps();
            self.unwrap_groups();
            self.remove_options();
            self.remove_declarations();
            self.simplify_data();
            self.bring_wrong_element_forward();
            self.shrink_sizes();
        }
    }

    /// The bytes of the spec, with a source that is in files of its own.
    fn size(&self) -> usize {
        let mut whole = self.best.clone();
        clt_interp::survey(&whole).whole_source.inspect(|source| edit::set_source(&mut whole, source));
        self.text_of(&whole).file.text.len()
    }

    /// Writes the best case, and runs the file as a user would. Returns the seed with which it shows the fault.
    fn write(&mut self, output: &Path, origin: &str) -> anyhow::Result<Option<u64>> {
        let checked = match &self.reference {
            Some(reference) if self.tolerance.is_some() => {
                let doubt = if self.is_sanitized() { "" } else { " It may have undefined behaviour." };
                format!("That is in a comparison with {}: by itself it expects nothing.{doubt}", reference.label())
            }
            Some(reference) if self.is_sanitized() => format!("It passes on {}.", reference.label()),
            Some(reference) => format!("It passes on {}, but may have undefined behaviour.", reference.label()),
            None => "No second device checked it, so it may have undefined behaviour.".to_owned(),
        };
        let (device, status) = (self.device.label(), self.failure.status);
        let heading =
            clt_print::commented(&format!("Reduced from {origin}.\nIts result on {device} is `{status}`.\n{checked}"));
        files::create(output, heading + &self.text_of(&self.best).file.text)?;

        let (texts, _) = clt_spec::discover(&[output.to_owned()], &clt_spec::Options::default());
        let Some(text) = texts.first() else { return Ok(None) };
        self.device.refresh();
        let shows_fault = self.is_sound(text) && self.reproduce(text).is_some() && self.is_clean(text);
        Ok(shows_fault.then_some(self.device.settings.seed))
    }
}
