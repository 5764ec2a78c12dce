//! What `clt run --bless` says about the files that it wrote.

use std::path::Path;

use clt_interp::Blessings;
use clt_report::print;

use crate::say;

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
