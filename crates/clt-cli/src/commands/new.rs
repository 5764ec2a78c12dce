//! `clt new`: a first spec for a file of kernels.

use std::path::PathBuf;
use std::process::ExitCode;

use clt_report::print;

use crate::say;

#[derive(clap::Args)]
pub struct Args {
    /// A file of OpenCL C
    #[arg(value_name = "KERNEL.cl")]
    source: PathBuf,
    /// The spec to write; its ending chooses YAML or TOML [default: KERNEL.yaml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The build options that the kernels need, such as "-D TILE=16"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    options: Option<String>,
}

pub fn run(Args { source, output, options }: Args) -> anyhow::Result<ExitCode> {
    let path = output.unwrap_or_else(|| source.with_extension("yaml"));
    let kernels = clt_author::write_skeleton(&source, &path, options.as_deref())?;
    print(&format!(
        "wrote {}, with a case for {}\nIts sizes and data are guesses, and `expect` is left to you. Try: clt run {}\n",
        path.display(),
        kernels.join(", "),
        say::quoted(&path.to_string_lossy())
    ))?;
    Ok(ExitCode::SUCCESS)
}
