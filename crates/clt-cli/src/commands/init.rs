//! `clt init`: a new suite.

use std::path::PathBuf;
use std::process::ExitCode;

use clt_report::print;

use crate::say;

#[derive(clap::Args)]
pub struct Args {
    /// It is made if it is missing
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The first part of its cases' ids [default: the folder's name]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(Args { folder, name }: Args) -> anyhow::Result<ExitCode> {
    for file in clt_author::start_suite(&folder, name.as_deref())? {
        print(&format!("wrote {}\n", file.display()))?;
    }
    let folder = say::quoted(&folder.to_string_lossy());
    print(&format!("Try `clt run {folder}`; `clt new KERNEL.cl` writes a spec for a kernel of yours.\n"))?;
    Ok(ExitCode::SUCCESS)
}
