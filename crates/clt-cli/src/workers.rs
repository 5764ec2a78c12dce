//! How this binary starts itself again as a worker.

use std::time::Duration;

use anyhow::Context;
use clt_runner::Launcher;
use tempfile::TempDir;

const CACHE_VARIABLES: [&str; 3] = ["POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH"];

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Workers {
    /// How long a driver may take to load and open a device; its process may take three times as long to end
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = clt_spec::parse_duration)]
    pub load_timeout: Duration,
}

impl Workers {
    pub fn launcher(&self) -> anyhow::Result<Launcher> {
        Ok(Launcher {
            program: std::env::current_exe().context("cannot find the clt binary, to start workers")?,
            arguments: vec!["worker".into()],
            environment: Vec::new(),
            load_timeout: self.load_timeout,
        })
    }
}

/// Workers that see only Oclgrind, with all its checks on, for as long as the folder exists.
pub fn sanitizing(plain: &Launcher) -> anyhow::Result<(Launcher, TempDir)> {
    clt_runner::oclgrind::launcher(plain)?.context(
        "Oclgrind is not installed, or `oclgrind` is not on the PATH; on Debian and Ubuntu: sudo apt install oclgrind",
    )
}

/// The drivers' caches are empty folders, for as long as the one around them exists.
pub fn empty_caches(launcher: &mut Launcher) -> std::io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("clt-cache-").tempdir()?;
    for variable in CACHE_VARIABLES {
        let cache = folder.path().join(variable.to_lowercase());
        std::fs::create_dir(&cache)?;
        launcher.set(variable, cache);
    }
    Ok(folder)
}
