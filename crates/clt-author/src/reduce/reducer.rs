//! Has C-Vise or C-Reduce shrink the source.
//!
//! They run a script on each candidate. It passes the candidate to this process, whose workers have the drivers loaded.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::search::Search;

/// Each with the options that it needs besides the common ones.
const REDUCERS: [(&str, &[&str]); 2] = [("cvise", &["--pass-group", "opencl-120", "--skip-key-off"]), ("creduce", &[])];

/// clt has time-outs of its own.
const TEST_SECONDS: &str = "86400";
const TICK: Duration = Duration::from_millis(100);
/// The rest is for what a smaller source lets go: parameters, buffers and options.
const SHARE_OF_BUDGET: f64 = 0.85;

const SOURCE: &str = "kernel.cl";
const SHOWN_LINES: usize = 10;

/// The script's side: whether the source in the working directory still shows the fault.
pub fn ask(socket: &Path) -> io::Result<bool> {
    let (mut stream, mut answer) = (UnixStream::connect(socket)?, [0]);
    stream.write_all(&fs::read(SOURCE)?)?;
    stream.shutdown(Shutdown::Write)?;
    stream.read_exact(&mut answer).map(|()| answer == [1])
}

/// Dropping it ends the reducer and all that it started.
struct Reducer(Child);

impl Reducer {
    fn start(folder: &Path, script: &Path, log: &Path) -> anyhow::Result<Self> {
        for (program, options) in REDUCERS {
            let (mut command, log) = (Command::new(program), File::create(log)?);
            command.args(options).args(["--n", "1", "--tidy", "--timeout", TEST_SECONDS]).arg(script).arg(SOURCE);
            command.current_dir(folder).env("TMPDIR", folder).process_group(0);
            match command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                started => return started.map(Self).with_context(|| format!("cannot start {program}")),
            }
        }
        bail!("neither cvise nor creduce is on the PATH; on Debian and Ubuntu: sudo apt install cvise")
    }

    /// Once it has ended, whether it succeeded. It stays unreaped, so that its group's id cannot become another's.
    fn ending(&self) -> io::Result<Option<bool>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.map(|end| end.exit_status() == Some(0)))
    }
}

impl Drop for Reducer {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

impl Search<'_> {
    /// `asker` is the command that calls [`ask`] with its last argument. Returns whether the reducer got to its end.
    pub fn run_reducer(&mut self, source: &str, asker: &[String]) -> anyhow::Result<bool> {
        let [socket, script, log] = ["socket", "test.sh", "reducer.log"].map(|name| self.scratch.join(name));
        let listener = UnixListener::bind(&socket).with_context(|| format!("cannot make {}", socket.display()))?;
        let words = asker.iter().map(String::as_str).chain(socket.to_str());
        fs::write(&script, format!("#!/bin/sh\nexec {}\n", shlex::try_join(words)?))?;
        fs::set_permissions(&script, fs::Permissions::from_mode(0o700))?;
        fs::write(self.scratch.join(SOURCE), source)?;

        let reducer = Reducer::start(self.scratch, &script, &log)?;
        while !self.has_spent(SHARE_OF_BUDGET) {
            if poll(&mut [PollFd::new(&listener, PollFlags::IN)], Timespec::try_from(TICK).ok().as_ref()) == Ok(1) {
                let (mut stream, mut candidate) = (listener.accept()?.0, String::new());
                // The reducer ends a test whose answer it no longer needs.
                if stream.read_to_string(&mut candidate).is_ok() {
                    let _ = stream.write_all(&[self.offer_source(&candidate).into()]);
                }
            } else if let Some(succeeded) = reducer.ending()? {
                if !succeeded {
                    let said = String::from_utf8_lossy(&fs::read(&log)?).into_owned();
                    let lines: Vec<_> = said.lines().collect();
                    bail!("the reducer failed:\n{}", lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n"));
                }
                self.offer_source(&fs::read_to_string(self.scratch.join(SOURCE))?);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
