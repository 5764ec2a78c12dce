//! How workers are started: as this binary again, or by a command of the user's.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Context;
use clt_runner::Launcher;
use tempfile::TempDir;

/// A runner and its workers must agree in it.
pub const BUILD: &str = concat!("clt ", env!("CARGO_PKG_VERSION"), " (sources ", env!("CLT_SOURCES"), ")");

const CACHE_VARIABLES: [&str; 3] = ["POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "CUDA_CACHE_PATH"];

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Workers {
    /// How long a driver may take to load and open a device; its process may take three times as long to end
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = clt_spec::parse_duration)]
    pub load_timeout: Duration,
    /// What to start in place of clt itself, such as 'ssh board /opt/clt' or 'valgrind clt'. No shell reads it
    #[arg(long, value_name = "COMMAND", value_parser = command)]
    pub worker: Option<String>,
    /// How long to wait for the machine of --worker to come back
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = clt_spec::parse_duration)]
    pub reconnect_timeout: Duration,
}

pub fn command(text: &str) -> Result<String, &'static str> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    if words.is_empty() { Err("expected a command that ends in the path of clt") } else { Ok(text.into()) }
}

impl Workers {
    pub fn launcher(&self) -> anyhow::Result<Launcher> {
        self.launcher_by(self.worker.as_deref())
    }

    /// For this machine's own drivers, whatever `--worker` says.
    pub fn local(&self) -> anyhow::Result<Launcher> {
        self.launcher_by(None)
    }

    pub fn launcher_by(&self, command: Option<&str>) -> anyhow::Result<Launcher> {
        let mut words: Vec<OsString> = match command.and_then(shlex::split) {
            Some(words) if !words.is_empty() => words.into_iter().map(Into::into).collect(),
            _ => vec![std::env::current_exe().context("cannot find the clt binary, to start workers")?.into()],
        };
        words.push("worker".into());
        Ok(Launcher {
            reconnect_timeout: command.map(|_| self.reconnect_timeout),
            files_of: |case| clt_interp::survey(case).files,
            ..Launcher::new(words.remove(0).into(), words, BUILD, self.load_timeout)
        })
    }

    /// For a shell.
    pub fn option(&self) -> Option<String> {
        self.worker.as_deref().map(|command| format!("--worker {}", crate::say::quoted(command)))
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
        launcher.empty_folders.push(variable.into());
    }
    Ok(folder)
}
