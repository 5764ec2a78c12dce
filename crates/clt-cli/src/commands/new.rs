//! `clt new`: a first spec for a file of kernels.

use std::path::PathBuf;
use std::process::ExitCode;

use clt_author::Skeleton;
use clt_report::print;

use crate::say;

#[derive(clap::Args)]
pub struct Args {
    /// A file of OpenCL C, after any that the host puts before it in the same program
    #[arg(value_name = "KERNEL.cl", required = true)]
    sources: Vec<PathBuf>,
    /// The spec to write; its ending chooses YAML or TOML [default: KERNEL.yaml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The build options that the kernels need, such as "-D TILE=16"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    options: Option<String>,
}

pub fn run(Args { sources, output, options }: Args) -> anyhow::Result<ExitCode> {
    let path = output.unwrap_or_else(|| sources[sources.len() - 1].with_extension("yaml"));
    let Skeleton { kernels, errors, missing_features, has_pragma_pack } =
        clt_author::write_skeleton(&sources, &path, options.as_deref())?;
    if let Some(first) = errors.first() {
        let help = say::help("give --options the -D and -I that it is built with");
        say::warning(format!("the program is not likely to build: {first}"), [help]);
    }
    if let Some(first) = missing_features.first() {
        let names = Vec::from_iter(missing_features.iter().map(String::as_str)).join(", ");
        let help = say::help(format!("if your device has one, give --options \"-D {first}\""));
        say::warning(format!("`#if` was read for a device without {names}"), [help]);
    }
    if has_pragma_pack {
        let help = say::help("write `packed struct` for each struct that it packs");
        say::warning("the spec's structs do not follow `#pragma pack`", [help]);
    }
    print(&format!(
        "wrote {}, with a case for {}\nIts sizes and data are guesses, and `expect` is left to you. Try: clt run {}\n",
        path.display(),
        kernels.join(", "),
        say::quoted(&path.to_string_lossy())
    ))?;
    Ok(ExitCode::SUCCESS)
}
