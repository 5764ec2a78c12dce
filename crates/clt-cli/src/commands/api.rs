//! `clt api`: what a spec can say about a function, query, constant or type.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clt_outcome::Finding;
use clt_report::{print, print_finding};
use clt_spec::{Case, FileText};

use crate::{exit, say};

#[derive(clap::Args)]
pub struct Args {
    /// Such as clCreateBuffer, CL_DEVICE_NAME or cl_event
    name: String,
    /// Also know the API that this suite's clt.toml declares
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
}

pub fn run(Args { name, suite }: Args) -> anyhow::Result<ExitCode> {
    let api = match setting(suite) {
        Ok(case) => case.api,
        Err(mistakes) => {
            mistakes.iter().for_each(print_finding);
            return Ok(exit::INVALID.into());
        }
    };
    let Some(description) = api.describe(&name) else {
        let nearest = clt_syntax::nearest(&name, api.names()).map(|near| format!("did you mean `{near}`?"));
        let help = nearest.unwrap_or_else(|| "for a vendor's own API, name its suite with --suite".into());
        say::error(format!("the API has no `{name}`"), [say::help(help)]);
        return Ok(exit::INVALID.into());
    };
    print(&description)?;
    Ok(ExitCode::SUCCESS)
}

fn setting(suite: Option<PathBuf>) -> Result<Case, Vec<Finding>> {
    let file = suite.map(|path| if path.is_file() { path } else { path.join("clt.toml") });
    let text = file.map(|file| FileText::read(&file)).transpose().map_err(|finding| vec![finding])?;
    clt_runner::empty_case(text.map(Arc::new))
}
