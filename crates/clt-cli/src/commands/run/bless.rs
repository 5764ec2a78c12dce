//! The files that `clt run --bless` must not write, and what it says about those that it wrote.

use std::collections::BTreeSet;
use std::path::Path;

use clt_interp::Blessings;
use clt_report::print;
use clt_runner::{Catalog, Planned, Selection};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::say;

/// Of all cases, since one that is not selected today needs its inputs tomorrow.
pub fn protect_inputs(list: &Path, catalog: &Catalog) -> std::io::Result<()> {
    let inputs = |case: &Planned| catalog.case(case).map(|case| clt_interp::survey(&case).inputs).unwrap_or_default();
    let all: BTreeSet<_> =
        catalog.select(&Selection { all: true, ..Selection::default() }).0.par_iter().flat_map(inputs).collect();
    Blessings::from(list).protect(all.into_iter().chain(catalog.texts().map(|text| text.path.clone())))
}

pub fn report(list: &Path) -> anyhow::Result<()> {
    let (mut files, here) = (Blessings::from(list).written()?, std::env::current_dir()?);
    if files.is_empty() {
        let help = "it writes the file of an expectation such as `y: file(\"y.npy\")`, when its case passes, unless that is an input";
        say::warning("--bless wrote no file", [say::help(help)]);
    }
    files.sort();
    for file in &files {
        print(&format!("blessed {}\n", file.strip_prefix(&here).unwrap_or(file).display()))?;
    }
    Ok(())
}
