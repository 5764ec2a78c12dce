//! What a worker becomes when it is given nothing but two byte streams.

use std::ffi::OsString;
use std::io::{self, BufReader, Read, Write};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::{Frame, Kind, Link};
use crate::Launcher;
use crate::system::is_under_valgrind;

const IS_RELAYED: &str = "CLT_WORKER_IS_RELAYED";

/// The part of a [`Launcher`] that a command such as `ssh` does not pass on.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    environment: Vec<(OsString, Option<OsString>)>,
    empty_folders: Vec<String>,
}

impl Setup {
    pub fn of(launcher: &Launcher) -> Self {
        Self { environment: launcher.environment.clone(), empty_folders: launcher.empty_folders.clone() }
    }
}

/// Starts this program again as the real worker, and outlives it to tell what it printed, and where and how it ended.
pub fn relay(input: impl Read + Send + 'static, mut output: impl Write, build: &'static str) -> io::Result<()> {
    if env::var_os(IS_RELAYED).is_some() {
        return Err(io::Error::other("this system passes no descriptors between processes"));
    }
    // The driver would run unchecked, and seem clean.
    if is_under_valgrind() && !does_valgrind_follow()? {
        return Err(io::Error::other("here valgrind needs --trace-children=yes"));
    }
    output.write_all(&Frame::new(Kind::Relay, build).encode())?;
    let mut input = BufReader::new(input);
    let Some(setup) = Frame::read(&mut input)? else { return Ok(()) };
    let Setup { environment, empty_folders } = serde_json::from_slice(&setup.bytes)?;
    let plain = Launcher::new(env::current_exe()?, env::args_os().skip(1).collect(), build, Duration::MAX);
    let mut launcher = Launcher { environment, ..plain };
    launcher.set(IS_RELAYED, "1");
    let folders = empty_folders.iter().map(|_| TempDir::with_prefix("clt-cache-")).collect::<io::Result<Vec<_>>>()?;
    empty_folders.iter().zip(&folders).for_each(|(variable, folder)| launcher.set(variable, folder.path()));
    let mut link = Link::start(&launcher, true)?;
    let mut requests = link.input()?;
    let forwarding = thread::Builder::new().spawn(move || {
        let input: &mut dyn Read = &mut input;
        // If the worker dies first, the runner is still there to be told.
        io::copy(input, &mut requests).or_else(|_| io::copy(input, &mut io::sink()))
    })?;
    while !forwarding.is_finished() {
        let Some(frame) = link.receive().filter(|frame| frame.kind != Kind::Hello) else { continue };
        output.write_all(&frame.encode())?;
        if frame.kind == Kind::End {
            break;
        }
    }
    Ok(())
}

fn does_valgrind_follow() -> io::Result<bool> {
    let environment = Command::new("env").output()?.stdout;
    Ok(String::from_utf8_lossy(&environment).contains("vgpreload"))
}
