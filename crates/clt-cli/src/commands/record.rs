//! `clt record`: an application's OpenCL calls as a spec.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clt_outcome::{Note, counted};
use clt_record::{Job, Launch, Mode, Recording, Transcript};

use crate::{exit, say};

pub const HELP: &str = "\
A recording holds the application's source and data.

Exit status:
  the application's own, or 128 and the number of the signal that ended it
  2  if it could not be started, or if it succeeded and no spec could be written";

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write, which must be new or empty
    #[arg(long, short, value_name = "FOLDER", required_unless_present = "list")]
    out: Option<PathBuf>,
    /// Write only the first launch of this kernel, as a short `run` spec
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// Write only the launch with this number, from 1. With --kernel, only that kernel's launches count
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    launch: Option<u64>,
    /// Write nothing, and print the launches when the application has ended
    #[arg(long, conflicts_with_all = ["out", "launch"])]
    list: bool,
    /// Stop recording at this size, such as 500M. The application goes on
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = size)]
    limit: u64,
    #[arg(long, hide = true)]
    keep_logs: bool,
    #[arg(long, hide = true)]
    most_steps: Option<usize>,
    /// The application and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let shift =
        [('K', 10), ('M', 20), ('G', 30)].into_iter().find_map(|(unit, shift)| Some((text.strip_suffix(unit)?, shift)));
    let bytes = shift.and_then(|(number, shift)| number.parse::<u64>().ok()?.checked_mul(1 << shift));
    bytes.ok_or("write a whole number and K, M or G, such as 500M")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mode = match (&args.kernel, args.launch) {
        _ if args.list => Mode::Calls,
        (None, None) => Mode::Everything,
        (kernel, number) => Mode::Launch { kernel: kernel.clone(), number: number.unwrap_or(1) },
    };
    let scratch = tempfile::tempdir()?;
    let folder = args.out.as_deref().unwrap_or(scratch.path());
    let job = Job {
        command: &args.command,
        folder,
        mode,
        limit: args.limit,
        keeps_logs: args.keep_logs,
        most_steps: args.most_steps,
    };
    let Recording { status, transcripts, stragglers } = clt_record::record(job)?;
    let has_result = if args.list { list(&transcripts, args.kernel.as_deref())? } else { report(&transcripts, folder) };
    for name in stragglers {
        let help = say::help("record a command that waits for all its processes");
        say::warning(
            format!("a process, {name}, outlives the application, and what it goes on to do is not recorded"),
            [help],
        );
    }
    if !has_result {
        explain_nothing(&transcripts, &args);
    }
    Ok(match (status.code(), status.signal()) {
        (Some(0), _) if !has_result => exit::INVALID,
        (_, Some(signal)) => exit::SIGNALLED + signal as u8,
        (code, None) => code.map_or(exit::INVALID, |code| code as u8),
    }
    .into())
}

/// Whether there is any spec.
fn report(transcripts: &[Transcript], folder: &Path) -> bool {
    for Transcript { process, spec, calls, expects, notes, gap, .. } in transcripts {
        let Some(name) = spec.as_ref().and_then(|path| path.file_name()) else {
            gap.iter().for_each(|gap| say::warning(format!("there is no spec of {process}, because {gap}"), []));
            continue;
        };
        let path = folder.join(name).display().to_string();
        eprintln!("wrote {path} from {}", counted(calls, "call"));
        if let Some(gap) = gap {
            let note = Note::Note("a replay that gets to that point is skipped, and never passes".into());
            say::warning(format!("{path} ends early, because {gap}"), [note]);
        }
        if !expects {
            say::warning(format!("{path} compares no data"), [say::help("`clt run --against` compares two devices")]);
        }
        if !notes.is_empty() {
            say::warning(format!("{path} differs from the application"), notes.iter().cloned().map(Note::Note));
        }
    }
    let has_spec = transcripts.iter().any(|transcript| transcript.spec.is_some());
    if has_spec {
        eprintln!("{} holds the application's source and data", folder.display());
    }
    has_spec
}

/// Whether there is any launch. Launches in a row that are alike share a line.
fn list(transcripts: &[Transcript], kernel: Option<&str>) -> anyhow::Result<bool> {
    let mut text = String::new();
    for Transcript { process, launches, gap, .. } in transcripts {
        let launches = Vec::from_iter(launches.iter().filter(|launch| kernel.is_none_or(|name| name == launch.kernel)));
        let (mut rows, mut first) = (vec![["launch", "kernel", "global", "local"].map(str::to_owned)], 1);
        for alike in launches.chunk_by(|a, b| a == b) {
            let (Launch { kernel, global, local, .. }, last) = (alike[0], first + alike.len() - 1);
            let sizes = |sizes: &[u64]| Vec::from_iter(sizes.iter().map(u64::to_string)).join("x");
            let numbers = if first == last { first.to_string() } else { format!("{first}-{last}") };
            rows.push([numbers, kernel.clone(), sizes(global), sizes(local)]);
            first = last + 1;
        }
        if !launches.is_empty() {
            let [a, b, c] = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
            let line =
                |[w, x, y, z]: &[String; 4]| format!("  {w:a$}  {x:b$}  {y:c$}  {z}").trim_end().to_owned() + "\n";
            text.extend([format!("{process}:\n")].into_iter().chain(rows.iter().map(line)));
        }
        gap.iter().for_each(|gap| say::warning(format!("the list of {process} ends early, because {gap}"), []));
    }
    clt_report::print(&text)?;
    Ok(!text.is_empty())
}

fn explain_nothing(transcripts: &[Transcript], args: &Args) {
    if transcripts.is_empty() {
        let note = "either it does not use OpenCL, or it clears its environment, or its loader has no layers, \
            as CUDA's has none";
        let help = "put the folder of ocl-icd 2.3 or a Khronos loader of 2021 or later first in LD_LIBRARY_PATH, \
            and use a TMPDIR from which programs may run";
        return say::error("the application was not seen to use OpenCL", [Note::Note(note.into()), say::help(help)]);
    }
    let is_counted = |launch: &&Launch| args.kernel.as_ref().is_none_or(|name| *name == launch.kernel);
    let most = transcripts.iter().map(|it| it.launches.iter().filter(is_counted).count()).max().unwrap_or(0);
    let is_launch_wanted = args.list || args.kernel.is_some() || args.launch.is_some();
    match args.kernel.as_ref().map_or("a kernel".to_owned(), |name| format!("`{name}`")) {
        kernel if is_launch_wanted && (most as u64) < args.launch.unwrap_or(1) => say::error(
            format!("the application launches {kernel} {}", counted(most, "time")),
            (!args.list).then(|| say::help("`clt record --list` shows its launches")),
        ),
        _ if transcripts.iter().any(|transcript| transcript.gap.is_some()) => say::error("no spec was written", []),
        _ => say::error("the application only asks OpenCL questions, so there is nothing to replay", []),
    }
}
