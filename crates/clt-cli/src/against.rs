//! The options that name the other side of a comparison, which `run` and `reduce` share.

use clt_compare::Reference;
use clt_interp::Settings;
use clt_interp::watching::Tolerance;
use clt_runner::{Device, Launcher, Probe};
use tempfile::TempDir;

use crate::workers::Workers;
use crate::{say, setup, workers};

#[derive(Clone, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct OtherSide {
    /// The device whose results each launch must match. Without it, `reduce` asks Oclgrind
    #[arg(long, value_name = "INDEX|TEXT", help_heading = "The reference")]
    pub against: Option<String>,

    /// The reference adds these options to every build. Without --against, it is the same device
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, value_parser = some_options, help_heading = "The reference")]
    pub against_options: Option<String>,

    /// The reference runs with this variable, as to load another build of a driver. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help_heading = "The reference")]
    pub against_env: Vec<String>,

    /// Starts the reference's workers, such as plain `clt` for a device of this machine [default: as --worker]
    #[arg(long, value_name = "COMMAND", value_parser = workers::command, help_heading = "The reference")]
    pub against_worker: Option<String>,

    /// How far a real may be from the reference's, such as 4ulp or 1e-3rel,1e-6abs [default: exact]
    #[arg(long, value_name = "TOLERANCE", allow_hyphen_values = true, help_heading = "The reference")]
    pub within: Option<Tolerance>,
}

fn some_options(text: &str) -> Result<String, &'static str> {
    Some(text.to_owned())
        .filter(|text| !text.trim().is_empty())
        .ok_or("expected build options, such as -cl-opt-disable")
}

fn assignment(text: &str) -> Result<String, &'static str> {
    text.split_once('=').filter(|(name, _)| !name.is_empty()).map(|_| text.to_owned()).ok_or("expected NAME=VALUE")
}

/// The references of some devices, in their order.
pub struct References {
    pub all: Vec<Reference>,
    _caches: Option<TempDir>,
}

impl OtherSide {
    pub fn is_named(&self) -> bool {
        self.against.is_some() || self.is_varied()
    }

    /// Whether even the same device may give other results.
    pub fn is_varied(&self) -> bool {
        self.against_options.is_some() || !self.against_env.is_empty() || self.against_worker.is_some()
    }

    pub fn require_for(&self, option: &str, is_given: bool) -> anyhow::Result<()> {
        anyhow::ensure!(self.is_named() || !is_given, "{option} needs --against, --against-options or --against-env");
        Ok(())
    }

    /// Each option as `NAME=VALUE`.
    pub fn words(&self) -> Vec<String> {
        let within = self.within.map(|tolerance| tolerance.to_string().replace(" or ", ",").replace(' ', ""));
        let single = [
            ("against", &self.against),
            ("against-options", &self.against_options),
            ("against-worker", &self.against_worker),
            ("within", &within),
        ];
        let single = single.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", value.as_ref()?)));
        single.chain(self.against_env.iter().map(|variable| format!("against-env={variable}"))).collect()
    }

    /// Undoes [`Self::words`], and passes over other words.
    pub fn from_words(words: &[String]) -> Self {
        let values =
            |name: &'static str| words.iter().filter_map(move |word| Some(word.strip_prefix(name)?.to_owned()));
        Self {
            against: values("against=").next(),
            against_options: values("against-options=").next(),
            against_env: values("against-env=").collect(),
            // A file is no reason to run a command.
            against_worker: None,
            within: values("within=").find_map(|text| text.parse().ok()),
        }
    }

    /// For a shell.
    pub fn options(&self) -> impl Iterator<Item = String> {
        self.words()
            .into_iter()
            .filter_map(|word| word.split_once('=').map(|(name, it)| format!("--{name} {}", say::quoted(it))))
    }

    /// `None` after it has said why one is missing.
    pub fn references(
        &self,
        devices: &[Device],
        (workers, launcher): (&Workers, &Launcher),
        settings: &Settings,
    ) -> anyhow::Result<Option<References>> {
        let mut launcher = match &self.against_worker {
            Some(command) => workers.launcher_by(Some(command))?,
            None => Launcher { forbidden_output: None, artifacts: None, ..launcher.clone() },
        };
        // A cache that overlooks the variables would give both sides the same code.
        let caches = (!self.against_env.is_empty()).then(|| workers::empty_caches(&mut launcher)).transpose()?;
        self.against_env.iter().filter_map(|it| it.split_once('=')).for_each(|(name, value)| launcher.set(name, value));
        let inventory = Probe::start(&launcher).finish();
        let settings = Settings { added_options: self.against_options.clone(), ..settings.clone() };
        let reference = |own: &Device| {
            let device = match (&self.against, &inventory.devices[..]) {
                // Another build of a driver may call its device by another name.
                (None, [only]) => only.clone(),
                (name, _) => {
                    let name = name.clone().unwrap_or_else(|| own.info.label.clone());
                    match &setup::choose_devices(&[name], &inventory, &launcher)[..] {
                        [only] => only.clone(),
                        [] => return None,
                        _ => {
                            say::error("--against names several devices", [setup::device_list(&inventory)]);
                            return None;
                        }
                    }
                }
            };
            let changes = Vec::from_iter(
                self.against_options.iter().chain(&self.against_env).chain(&self.against_worker).map(String::as_str),
            );
            let with = if changes.is_empty() { String::new() } else { format!(" with {}", changes.join(" ")) };
            Some(Reference {
                description: clt_report::describe_device(&device.info) + &with,
                device,
                settings: settings.clone(),
            })
        };
        Ok(devices.iter().map(reference).collect::<Option<_>>().map(|all| References { all, _caches: caches }))
    }
}
