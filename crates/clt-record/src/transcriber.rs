//! From the logs of a recording to its specs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clt_print::{Entry, Value, commented};
use clt_record_layer::plan::Mode;
use clt_spec::Format;

use crate::data::Files;
use crate::follow::{Action, Launch, Story, follow};
use crate::log::Log;
use crate::sources::Sources;
use crate::write;

/// A replay may be on a slower device, and with the driver's caches empty.
const TIME_FACTOR: u32 = 20;
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// What came of one process.
#[derive(Debug, Default)]
pub struct Transcript {
    pub process: String,
    pub spec: Option<PathBuf>,
    /// Without queries.
    pub calls: usize,
    /// Whether the spec compares any data.
    pub expects: bool,
    /// Empty under [`Mode::Everything`].
    pub launches: Vec<Launch>,
    /// Where a replay differs from the application.
    pub notes: Vec<String>,
    /// Why the spec ends early, or why there is none.
    pub gap: Option<String>,
}

pub struct Transcriber {
    /// That a spec may have written out. Tests lower it.
    pub most_steps: usize,
    mode: Mode,
    files: Files,
    sources: Sources,
    /// How long the application ran.
    duration: Duration,
    stems: BTreeSet<String>,
}

impl Transcriber {
    /// Writes into `folder`. `stored` has the data that the layer wrote.
    pub fn new(folder: &Path, stored: &Path, mode: Mode, duration: Duration) -> Self {
        Self {
            most_steps: write::MOST_STEPS,
            mode,
            files: Files::new(folder, stored),
            sources: Sources::new(folder),
            duration,
            stems: BTreeSet::new(),
        }
    }

    /// Takes the logs in the order in which their processes started, so that one may use another's binaries.
    pub fn add(&mut self, log: &[u8], is_running: bool) -> anyhow::Result<Transcript> {
        let mut log = Log::new(log, is_running);
        let mut story = follow(&mut log, self.mode == Mode::Everything, &self.files, &mut self.sources);
        let Log { name: process, calls, .. } = log;
        let (keys, what) = match story.chosen.as_ref().and_then(|chosen| Some((chosen, chosen.made.as_ref()?))) {
            _ if self.mode == Mode::Everything => {
                (write::everything(&mut story, &mut self.files, self.most_steps)?, "The calls".into())
            }
            Some((chosen, made)) if made.is_whole(chosen) || story.gap.is_none() => {
                let keys = write::launch(&story, chosen, made, &mut self.files);
                story.gap =
                    keys.as_ref().err().map(|why| format!("launch {} cannot stand alone: {why:#}", made.number));
                (keys.ok(), format!("Launch {}", made.number))
            }
            _ => (None, String::new()),
        };
        let expects =
            keys.iter().flatten().any(|entry| entry.key == "expect") || story.actions.iter().any(is_expectation);
        let spec = keys.map(|keys| self.save(&format!("{what} of {process}"), &process, &story, keys)).transpose()?;
        let Story { launches, notes, gap, .. } = story;
        Ok(Transcript { process, spec, calls, expects, launches, notes: notes.into_iter().collect(), gap })
    }

    fn save(&mut self, what: &str, process: &str, story: &Story, mut keys: Vec<Entry>) -> anyhow::Result<PathBuf> {
        let devices = Vec::from_iter(story.devices.values().map(|name| format!(" on {name}"))).join(" and");
        let mut lines = vec![
            format!("{what}, recorded{devices}."),
            "It expects what that device gave, right or wrong.".to_owned(),
            "This folder holds the application's source and data.".to_owned(),
        ];
        lines.extend(story.gap.iter().map(|gap| format!("INCOMPLETE: it ends early, because {gap}.")));
        lines.extend(story.notes.iter().map(|note| format!("{note}.")));
        if self.duration * TIME_FACTOR > USUAL_TIMEOUT {
            let minutes =
                (self.duration * TIME_FACTOR).as_secs().div_ceil(60).min(clt_spec::limits::TIMEOUT.as_secs() / 60);
            keys.insert(0, Entry::new("timeout", Value::text(format!("{minutes}m"))));
        }
        let is_fit = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        let stem = String::from_iter(process.chars().take(64).map(|letter| if is_fit(letter) { letter } else { '_' }));
        let stem = if stem.is_empty() { "application" } else { &stem };
        let mut stems = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let stem = stems.find(|stem| self.stems.insert(stem.clone())).unwrap_or_default();
        let path = self.files.folder.join(stem + ".yaml");
        let text = commented(&lines.join("\n")) + &clt_print::write(&keys, Format::Yaml);
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

fn is_expectation(action: &Action) -> bool {
    matches!(action, Action::Expect(..)) || matches!(action, Action::Call(step) if step.result.is_some())
}
