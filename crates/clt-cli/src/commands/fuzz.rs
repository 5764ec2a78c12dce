//! `clt fuzz`: specs that nobody wrote, and the faults that they find.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use clt_fuzz::{Blame, Campaign, Event, Fault, Generator, Rig, Stored, Tally};
use clt_interp::Settings;
use clt_outcome::counted;
use clt_report::{print, print_finding};
use clt_runner::known::Known;
use clt_runner::{Catalog, Device, Interrupt, Inventory, Options, Probe, Runner, limits, oclgrind};
use indicatif::ProgressBar;
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::workers::{self, Workers};
use crate::{bundled, exit, say, setup, specs};

pub const HELP: &str = "\
Exit status:
  0  no new fault was found
  1  a new fault was found
  2  the command line is invalid, or clt generated an invalid spec and found no new fault
  3  every spec was skipped
  4  no usable device";

const MOST_EMITTED: u64 = 1_000_000;
/// How often progress is printed where there is no terminal to show it.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    /// What to generate [default: both]
    #[arg(value_name = "kernels|api")]
    generator: Option<Generator>,
    /// The folder for the specs. Faults that it already holds are not reported again
    #[arg(short, long, value_name = "FOLDER", default_value = "found")]
    out: PathBuf,
    /// Chooses the specs [default: 0 with --emit, and otherwise a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write N specs, and run none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_EMITTED))]
    #[arg(conflicts_with_all = ["time", "count", "device", "jobs", "timeout", "known"])]
    emit: Option<u64>,

    /// Stop after this long
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = clt_spec::parse_duration, help_heading = "A campaign")]
    time: Duration,
    /// Stop after this many generated specs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "A campaign")]
    count: Option<u64>,
    /// The one device to test
    #[arg(short, long, value_name = "INDEX|TEXT", default_value = "0", help_heading = "A campaign")]
    device: String,
    #[arg(short, long, value_name = "N", help = "As for `clt run`", help_heading = "A campaign")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=limits::JOBS as u64))]
    jobs: Option<usize>,
    /// How long a spec may take before it counts as a hang [default: its own time-out]
    #[arg(long, value_name = "TIME", value_parser = clt_spec::parse_duration, help_heading = "A campaign")]
    timeout: Option<Duration>,
    /// A file of known results, or a suite that holds earlier findings and their known results. May be repeated
    #[arg(long, value_name = "PATH", help_heading = "A campaign")]
    known: Vec<PathBuf>,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let generators = args.generator.map_or(Generator::ALL.into(), |generator| vec![generator]);
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    match args.emit {
        Some(count) => emit(&generators, count, args.seed.unwrap_or(0), &args.out),
        None => campaign(&generators, &args),
    }
}

fn emit(generators: &[Generator], count: u64, seed: u64, folder: &Path) -> anyhow::Result<ExitCode> {
    let kinds = generators.len() as u64;
    (0..count).into_par_iter().try_for_each(|at| {
        let (generator, number) = (generators[(at % kinds) as usize], at / kinds);
        let file = folder.join(format!("{generator}-{seed}-{number:04}.yaml"));
        let spec = generator.emit(seed, number);
        let is_free = !fs::read(&file).is_ok_and(|old| old != spec.as_bytes());
        anyhow::ensure!(is_free, "{} holds something else; remove it, or give --out another folder", file.display());
        fs::write(&file, spec).with_context(|| format!("cannot write {}", file.display()))
    })?;
    print(&format!("wrote {} to {}\n", counted(count as usize, "spec"), folder.display()))?;
    Ok(ExitCode::SUCCESS)
}

fn campaign(generators: &[Generator], args: &Args) -> anyhow::Result<ExitCode> {
    // Hours of work must not end at a folder that takes no file.
    tempfile::tempfile_in(&args.out).with_context(|| format!("cannot write in {}", args.out.display()))?;
    let interrupt = Interrupt::default();
    interrupt.catch_signals()?;
    let mut launcher = args.workers.launcher()?;
    // Thousands of programs that nobody builds again would fill the user's own caches.
    let scratch = workers::empty_caches(&mut launcher).context("cannot make a temporary folder")?;
    let mut inventory = Probe::start(&launcher).finish();
    let device = match &setup::choose_devices(std::slice::from_ref(&args.device), &inventory, &launcher)[..] {
        [] => return Ok(exit::NO_DEVICE.into()),
        [only] => only.clone(),
        _ => anyhow::bail!("a campaign tests one device; name it with --device, as `clt devices` lists it"),
    };
    let Some((known, stored)) = earlier_findings(args, &device, &mut inventory, &interrupt)? else {
        return Ok(exit::INVALID.into());
    };
    let rig = |device, settings: Settings| {
        anyhow::Ok(Rig {
            device,
            loader: specs::load,
            settings: serde_json::to_value(settings)?,
            timeout: args.timeout,
            scratch: scratch.path().into(),
        })
    };
    let sanitizing = oclgrind::launcher(&args.workers.local()?)?;
    let sanitizer = sanitizing.as_ref().and_then(|(own, _)| Probe::start(own).finish().devices.into_iter().next());
    let campaign = Campaign {
        generators,
        seed: args.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        time: args.time,
        count: args.count.unwrap_or(u64::MAX),
        jobs: args.jobs.unwrap_or_else(|| clt_runner::default_jobs(std::slice::from_ref(&device), usize::MAX)),
        rig: rig(device, Settings::default())?,
        sanitizer: sanitizer
            .map(|device| rig(device, Settings { sanitize: true, ..Settings::default() }))
            .transpose()?,
        folder: &args.out,
        stored,
        known: &known,
        interrupt: interrupt.clone(),
    };
    let label = &campaign.rig.device.info.label;
    if let Some(why) = campaign.breakdown() {
        say::error(format!("{label} runs no spec: {why}"), []);
        return Ok(exit::NO_DEVICE.into());
    }
    print(&format!("fuzzing {label} with --seed {}\n", campaign.seed))?;
    let mut screen = Screen::new();
    let (tally, ended) = campaign.run(|event, tally| screen.show(event, tally));
    screen.conclude(&tally, args)?;
    ended?;
    Ok(ExitCode::from(match interrupt.signal() {
        Some(signal) => exit::SIGNALLED + signal,
        None if tally.new > 0 => 1,
        None if tally.own_bugs > 0 => exit::INVALID,
        None if tally.specs == tally.skipped => exit::NOTHING_RAN,
        None => 0,
    }))
}

/// The device's known results, and the specs that record a fault: those in the folder, and those of suites that have a
/// known result. `None` after the mistakes in known files have been shown.
fn earlier_findings(
    args: &Args,
    device: &Device,
    inventory: &mut Inventory,
    interrupt: &Interrupt,
) -> anyhow::Result<Option<(Known, Vec<Stored>)>> {
    let (suites, files): (Vec<_>, Vec<_>) = args.known.iter().cloned().partition(|path| path.is_dir());
    let folders = Vec::from_iter([args.out.clone()].into_iter().chain(suites).chain(bundled::suite().ok()));
    let (mut texts, _) = clt_spec::discover(&folders, &clt_piglit::search_options(false));
    texts.retain(|text| Fault::read(&text.file.text).is_some());
    let mut catalog = Catalog::load((texts, Vec::new()), specs::load);
    let files = catalog.read_known(true, &files, &[]);

    let mut known = Known::default();
    if !files.is_empty() {
        let settings = serde_json::to_value(Settings::default())?;
        let options = Options { jobs: 1, timeout: None, isolate: false, repeat: 1, settings };
        let mut runner = Runner::start(inventory, vec![device.clone()], options, interrupt.clone());
        catalog.add_errors(runner.prepare(&catalog, &files));
        known = std::mem::take(&mut runner.targets[0].known);
    }
    if catalog.unreadable.values().flatten().inspect(|error| print_finding(error)).count() > 0 {
        return Ok(None);
    }
    let folder = args.out.canonicalize()?;
    let stored = |case| {
        let text = catalog.text(&case);
        let is_own = text.file.path.canonicalize().is_ok_and(|path| path.starts_with(&folder));
        let spec = known.entry(&case.id).is_none().then(|| text.file.text.clone());
        Fault::read(&text.file.text).filter(|_| is_own || spec.is_none()).map(|fault| Stored { fault, spec })
    };
    let stored = catalog.every_case().into_iter().filter_map(stored).collect();
    Ok(Some((known, stored)))
}

struct Screen {
    bar: ProgressBar,
    started: Instant,
    logged: Instant,
}

impl Screen {
    fn new() -> Self {
        Self { bar: ProgressBar::new_spinner(), started: Instant::now(), logged: Instant::now() }
    }

    fn summary(&self, tally: &Tally) -> String {
        let (specs, new) = (counted(tally.specs, "spec"), counted(tally.new, "new fault"));
        format!("{specs} in {}s: {new}, {} known", self.started.elapsed().as_secs(), tally.known)
    }

    fn show(&mut self, event: Option<Event>, tally: &Tally) {
        event.into_iter().for_each(|event| self.bar.suspend(|| tell(event)));
        self.bar.set_message(self.summary(tally));
        self.bar.tick();
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            // A reader who has gone is no reason to lose the campaign.
            let _ = print(&format!("{}\n", self.summary(tally)));
        }
    }

    fn conclude(&self, tally: &Tally, args: &Args) -> anyhow::Result<()> {
        self.bar.finish_and_clear();
        let rest = [
            (tally.skipped, "spec", "skipped"),
            (tally.repeated, "failure", "of a fault that was already counted"),
            (tally.unrepeated, "failure", "that a fresh worker did not show"),
            (tally.doubtful, "failure", "in doubt"),
            (tally.own_bugs, "bug", "in clt"),
        ];
        let rest = rest.iter().filter(|(count, ..)| *count > 0);
        let rest: String = rest.map(|(count, noun, words)| format!("  {} {words}\n", counted(*count, noun))).collect();
        print(&format!("{}\n{rest}", self.summary(tally)))?;
        if tally.new > 0 {
            let (folder, device) = (say::quoted(&args.out.to_string_lossy()), say::quoted(&args.device));
            let timeout = args.timeout.map(|it| format!(" --timeout {}ms", it.as_millis().max(1))).unwrap_or_default();
            print(&format!("See them fail: clt run {folder} --device {device}{timeout}\n"))?;
        }
        Ok(())
    }
}

fn tell(event: Event) {
    let own_bug = || [say::help("this is a bug in clt, not in the driver; please report it")];
    match event {
        Event::Unrepeated { file, message } => {
            let help = say::help("the driver may have a race or a leak; try `clt run` on it with --repeat 100");
            say::warning(format!("{} failed, but not in a fresh worker: {message}", file.display()), [help]);
        }
        Event::Panicked(spec) => say::error(format!("clt panicked on {spec}"), own_bug()),
        Event::Found { blame: Blame::Clt, file, message, .. } => {
            say::error(format!("clt generated the invalid spec {}: {message}", file.display()), own_bug());
        }
        Event::Found { blame: Blame::Doubtful, file, .. } => {
            let help = say::help("`clt run --sanitize` shows why; if Oclgrind is right, that is a bug in clt");
            say::warning(
                format!("{} fails, but Oclgrind objects to it, so it counts as no fault", file.display()),
                [help],
            );
        }
        Event::Found { blame: Blame::Driver, file, status, message, size, replaces } => {
            let replaces: String =
                replaces.iter().map(|wider| format!("  it replaces {}\n", wider.display())).collect();
            let message = message.replace(char::is_control, " ");
            let _ = print(&format!("{status:<7} {} ({size}): {message}\n{replaces}", file.display()));
        }
    }
}
