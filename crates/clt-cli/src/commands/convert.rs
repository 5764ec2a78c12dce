//! `clt convert`: piglit's program tests as YAML specs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clt_outcome::{Severity, counted};
use clt_report::{print, print_finding};
use clt_spec::{Format, SpecText};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use crate::exit;

#[derive(clap::Args)]
pub struct Args {
    /// piglit's .cl and .program_test files, and folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write each spec to FOLDER/ID.yaml. Without this, a single spec is printed
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// In folders, take every .cl file for a test, not only those with piglit's comment
    #[arg(long)]
    piglit: bool,
    /// Replace specs that are already there
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (mut texts, findings) = clt_spec::discover(&args.paths, &clt_piglit::search_options(args.piglit));
    texts.retain(|text| text.format == Format::Piglit);
    findings.iter().for_each(print_finding);
    let mut failed = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    anyhow::ensure!(failed > 0 || !texts.is_empty(), "there is no piglit test here; name .cl or .program_test files");
    anyhow::ensure!(texts.len() < 2 || args.out.is_some(), "there are {} files; give --out FOLDER", texts.len());

    if let Some(folder) = args.out.as_ref().filter(|_| !args.force)
        && let Some(path) = texts.iter().map(|text| destination(folder, text)).find(|path| path.exists())
    {
        anyhow::bail!("{} exists; --force replaces it", path.display());
    }

    let converted: Vec<_> = texts.par_iter().map(clt_piglit::convert).collect();
    let mut written = 0;
    for (text, (yaml, findings)) in texts.iter().zip(converted) {
        findings.iter().for_each(print_finding);
        match (yaml, &args.out) {
            (None, _) => failed += 1,
            (Some(yaml), None) => print(&yaml)?,
            (Some(yaml), Some(folder)) => {
                let path = destination(folder, text);
                save(&path, &yaml).with_context(|| format!("cannot write {}", path.display()))?;
                written += 1;
            }
        }
    }
    if let Some(folder) = &args.out {
        let (written, failed) = (counted(written, "spec"), counted(failed, "invalid file"));
        print(&format!("wrote {written} under {}; {failed}\n", folder.display()))?;
    }
    Ok(if failed == 0 { ExitCode::SUCCESS } else { exit::INVALID.into() })
}

fn destination(folder: &Path, text: &SpecText) -> PathBuf {
    // A suite's name is any text, and must not lead out of the folder.
    let parts = text.id.split('/').filter(|part| !matches!(*part, "" | ".."));
    folder.join(parts.collect::<PathBuf>()).with_added_extension("yaml")
}

fn save(path: &Path, yaml: &str) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, yaml)
}
