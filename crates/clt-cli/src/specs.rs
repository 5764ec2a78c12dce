//! The arguments that name specs and select their cases, which `run`, `check` and `list` share.

use std::collections::HashSet;
use std::path::PathBuf;

use clt_outcome::{Finding, Note, counted};
use clt_runner::{Catalog, LeftOut, Planned, SLOW, Selection};
use clt_spec::{Format, Spec, SpecText, matches_glob};

use crate::say;

const SHOWN_IDS: usize = 10;

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Specs {
    /// Spec files, and folders to search for them
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Also the suite that was installed with clt
    #[arg(long)]
    pub bundled: bool,
    /// In folders, take every .cl file for a piglit test, not only those with piglit's comment
    #[arg(long)]
    pub piglit: bool,
    /// Only cases whose whole id matches; `*` is the only wildcard. May be repeated
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true, help_heading = "Selection")]
    pub filter: Vec<String>,
    /// Only cases with this tag. May be repeated, for cases with any of them
    #[arg(long, value_name = "TAG", help_heading = "Selection")]
    pub tag: Vec<String>,
    /// Include the cases tagged `slow`
    #[arg(long, help_heading = "Selection")]
    pub all: bool,
    /// Exit 0, not 3, when no case is selected or all are skipped
    #[arg(long, help_heading = "Selection")]
    pub allow_empty: bool,
}

/// The parent and its workers must read a file alike, so both come here.
pub fn load(text: &SpecText) -> (Spec, Vec<Finding>) {
    if text.format == Format::Piglit { clt_piglit::load(text) } else { Spec::load(text) }
}

/// `None` after its mistakes have been shown.
pub fn only_case(catalog: &Catalog, filter: Option<&String>) -> anyhow::Result<Option<(Planned, clt_spec::Case)>> {
    let filters = Vec::from_iter(filter.cloned());
    let (cases, _) = catalog.select(&Selection { filters, ..Selection::default() }.whatever_the_tags());
    let checked = clt_runner::check(catalog, &cases, clt_interp::check);
    if checked.errors(catalog).inspect(|error| clt_report::print_finding(error)).count() > 0 {
        return Ok(None);
    }
    match &cases[..] {
        [only] => Ok(catalog.case(only).ok().map(|case| (only.clone(), case))),
        [] => anyhow::bail!("no case is selected; a filter must match a whole id, and `clt list` shows the ids"),
        all => {
            let ids: String = all.iter().take(SHOWN_IDS).map(|case| format!("\n  {}", case.id)).collect();
            anyhow::bail!("{} cases are selected; name one with --filter, such as:{ids}", all.len())
        }
    }
}

impl Specs {
    /// The paths that were named, after the bundled suite if it was asked for.
    pub fn roots(&self) -> anyhow::Result<Vec<PathBuf>> {
        let bundled = self.bundled.then(crate::bundled::suite).transpose()?;
        Ok(bundled.into_iter().chain(self.paths.iter().cloned()).collect())
    }

    pub fn catalog(&self) -> anyhow::Result<Catalog> {
        let has_roots = self.bundled || !self.paths.is_empty();
        anyhow::ensure!(has_roots, "no PATH is given; name a spec, or a folder of them such as `specs/`");
        self.catalog_or_none()
    }

    /// With no path, it has no spec.
    pub fn catalog_or_none(&self) -> anyhow::Result<Catalog> {
        Ok(Catalog::load(clt_spec::discover(&self.roots()?, &clt_piglit::search_options(self.piglit)), load))
    }

    /// Beside a filter or tag that selects something, one that is misspelt would leave its cases out unnoticed.
    pub fn warn_of_idle_choices(&self, catalog: &Catalog, cases: &[Planned]) {
        if self.filter.len() > 1 {
            let ids: HashSet<_> = cases.iter().map(|case| case.id.as_str()).collect();
            let is_used = |it: &String| {
                ids.contains(catalog.reach().renames.today(it))
                    || it.contains('*') && ids.iter().any(|id| matches_glob(it, id))
            };
            for filter in self.filter.iter().filter(|filter| !is_used(filter)) {
                say::warning(format!("--filter {} selects no case", say::quoted(filter)), []);
            }
        }
        for tag in self.tag.iter().filter(|_| self.tag.len() > 1) {
            if !cases.iter().any(|case| catalog.entry(case).tags.contains(tag)) {
                say::warning(format!("--tag {} selects no case", say::quoted(tag)), []);
            }
        }
    }

    pub fn selection(&self) -> Selection {
        Selection { filters: self.filter.clone(), tags: self.tag.clone(), all: self.all, ..Selection::default() }
    }

    /// Says why nothing was selected.
    pub fn explain_empty(&self, left_out: &LeftOut) {
        let mut notes = Vec::new();
        if !left_out.is_empty() {
            notes.extend(left_out.iter().map(|(tag, count)| {
                let option = if tag == SLOW { "--all".into() } else { format!("--tag {}", say::quoted(tag)) };
                say::help(format!("{option} includes {} tagged `{tag}`", counted(*count, "case")))
            }));
        } else if let Some(filter) = self.filter.first() {
            let wider = say::quoted(&format!("*{}*", filter.trim_matches('*')));
            notes.push(Note::Note("a filter must match a whole id, and `clt list` shows the ids".into()));
            notes.extend(
                (!filter.starts_with('*') || !filter.ends_with('*'))
                    .then(|| say::help(format!("try --filter {wider}"))),
            );
        } else if !self.tag.is_empty() {
            notes.push(say::help("`clt list -v` shows each case's tags"));
        }
        say::warning("no case is selected", notes);
    }

    /// The exit status, given that nothing ran.
    pub fn empty_status(&self) -> u8 {
        if self.allow_empty { 0 } else { crate::exit::NOTHING_RAN }
    }
}
