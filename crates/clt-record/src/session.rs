//! Runs the application with the layer in its way, and waits for its end.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, ensure};
use clt_record_layer::plan::{LOG_ENDING, Mode, PLAN_FILE, Plan, SOCKET_FILE, SPENT_FILE, VARIABLE};
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithOrigin;

use crate::headers::Headers;
use crate::transcriber::{Transcriber, Transcript};

const LAYER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/layer.so"));
/// The loader calls the last of these first.
const LAYERS_VARIABLE: &str = "OPENCL_LAYERS";

pub struct Job<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// It must be empty, or not exist.
    pub folder: &'a Path,
    pub mode: Mode,
    /// In bytes.
    pub limit: u64,
    /// Leaves the layer's logs in the folder `logs`.
    pub keeps_logs: bool,
    /// See [`Transcriber::most_steps`].
    pub most_steps: Option<usize>,
}

pub struct Recording {
    pub status: ExitStatus,
    /// One for each process that loaded the layer.
    pub transcripts: Vec<Transcript>,
    /// The names of the processes that outlive the application, and have not yet used OpenCL.
    pub stragglers: Vec<String>,
}

pub fn record(job: Job) -> anyhow::Result<Recording> {
    ensure!(usize::BITS == 64 && cfg!(target_endian = "little"), "recording needs a 64-bit, little-endian system");
    let folder = claim(job.folder)?;
    let logs = tempfile::Builder::new().prefix(".logs-").tempdir_in(&folder).context("cannot write the recording")?;
    let session = tempfile::Builder::new().prefix("clt-record-").tempdir().context("cannot make a temporary folder")?;
    let (layer, socket) = (session.path().join("layer.so"), session.path().join(SOCKET_FILE));
    let plan =
        Plan { folder: logs.path().into(), limit: job.limit, mode: job.mode, functions: crate::table::for_plan() };
    for (name, contents) in [("layer.so", LAYER), (PLAN_FILE, &plan.encode()), (SPENT_FILE, &[0; 8])] {
        fs::write(session.path().join(name), contents).context("cannot write a temporary file")?;
    }
    let listener = UnixListener::bind(&socket).context("cannot make a socket; set TMPDIR to a shorter path")?;

    let (program, arguments) = job.command.split_first().context("there is no command")?;
    let others = std::env::var_os(LAYERS_VARIABLE).unwrap_or_default();
    let layers = std::env::split_paths(&others).filter(|path| !path.as_os_str().is_empty()).chain([layer]);
    let layers = std::env::join_paths(layers).context("the temporary folder's path has a colon; set TMPDIR")?;
    let mut command = Command::new(program);
    command.args(arguments).env(VARIABLE, session.path()).env(LAYERS_VARIABLE, layers);
    // The application's orphans become clt's children, and so can be found.
    let (_, strangers) = (set_child_subreaper(Some(getpid())), children());
    let (start, is_over) = (Instant::now(), AtomicBool::new(false));
    let status = std::thread::scope(|scope| {
        scope.spawn(|| serve_headers(&listener, Headers::new(&folder), &is_over));
        let status = wait_for(command).with_context(|| format!("cannot run {}", program.display()));
        is_over.store(true, Ordering::Relaxed);
        drop(UnixStream::connect(&socket));
        status
    })?;
    drop(listener);
    let mut orphans = children();

    let mut transcriber = Transcriber::new(&folder, logs.path(), plan.mode, start.elapsed());
    transcriber.most_steps = job.most_steps.unwrap_or(transcriber.most_steps);
    let paths = fs::read_dir(logs.path())?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    let paths =
        std::collections::BTreeSet::from_iter(paths.iter().filter(|it| it.extension() == Some(LOG_ENDING.as_ref())));
    let has_log = |id: &str| paths.iter().any(|it| it.to_string_lossy().ends_with(&format!("-{id}.{LOG_ENDING}")));
    orphans.retain(|orphan| !strangers.iter().any(|(id, _)| *id == orphan.0) && !has_log(&orphan.0));
    let transcribe = |path: &PathBuf| {
        let is_running = matches!(File::open(path)?.try_lock(), Err(TryLockError::WouldBlock));
        transcriber.add(&fs::read(path)?, is_running).context("cannot write the recording")
    };
    let transcripts = paths.into_iter().map(transcribe).collect::<anyhow::Result<_>>()?;
    if job.keeps_logs {
        fs::rename(logs.path(), folder.join("logs"))?;
    }
    Ok(Recording { status, transcripts, stragglers: orphans.into_iter().map(|(_, name)| name).collect() })
}

/// The id and the name of each that runs.
fn children() -> Vec<(String, String)> {
    if wait(WaitOptions::NOHANG).is_err() {
        return Vec::new();
    }
    let own = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let line = String::from_utf8_lossy(&fs::read(entry.path().join("stat")).ok()?).into_owned();
        let (id, (name, rest)) = line.split_once(" (").and_then(|(id, rest)| Some((id, rest.rsplit_once(") ")?)))?;
        let mut fields = rest.split(' ');
        (fields.next()? != "Z" && fields.next()? == own).then(|| (id.to_owned(), name.to_owned()))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

fn claim(folder: &Path) -> anyhow::Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    ensure!(
        fs::read_dir(folder)?.next().is_none(),
        "{} is not empty; remove it, or name another folder",
        folder.display()
    );
    Ok(folder.canonicalize()?)
}

/// clt outlives the application whatever the signal. The terminal's reach the application by themselves, and those that
/// a process sends to clt alone are passed on.
fn wait_for(mut command: Command) -> std::io::Result<ExitStatus> {
    // One that clt ignores, as under `nohup`, must stay ignored for the application.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let ending = [SIGINT, SIGQUIT, SIGTERM, SIGHUP].into_iter().filter(|it| ignored.unwrap_or(0) >> (it - 1) & 1 == 0);
    let mut signals = SignalsInfo::<WithOrigin>::new(ending.chain([SIGCHLD]))?;
    let child = Pid::from_child(&command.spawn()?);
    loop {
        while let Some((ended, status)) = wait(WaitOptions::NOHANG)? {
            if ended == child {
                return Ok(ExitStatus::from_raw(status.as_raw()));
            }
        }
        for origin in signals.wait().filter(|origin| origin.signal != SIGCHLD && origin.process.is_some()) {
            Signal::from_named_raw(origin.signal).map(|signal| kill_process(child, signal));
        }
    }
}

fn serve_headers(listener: &UnixListener, mut headers: Headers, is_over: &AtomicBool) {
    for mut asker in listener.incoming().take_while(|_| !is_over.load(Ordering::Relaxed)).flatten() {
        let mut question = Vec::new();
        // The layer notices if no answer comes.
        let _ = asker.read_to_end(&mut question).and_then(|_| asker.write_all(&headers.answer(&question)));
    }
}
