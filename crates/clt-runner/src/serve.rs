//! The life of a worker process.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use clt_outcome::{Finding, Measure, Outcome};
use clt_spec::{Case, Spec, SpecText};
use clt_syntax::ast::Expr;
use serde::de::DeserializeOwned;

use crate::protocol::{Platform, Reply, Request};
use crate::system::{self, Streams};
use crate::transport::relay;
use crate::{Host, Progress, position, refusal};

/// What runs cases on a device.
pub trait Executor: Sized {
    /// Read from [`crate::Options::settings`].
    type Settings: DeserializeOwned;

    /// Tells this program from one that was built from other sources. A runner and its workers must agree in it.
    const BUILD: &'static str;

    /// The worker starts. A crash may write its stack into the file, from that offset on: see [`crate::stack`].
    fn begin(_crash_notes: File, _offset: u64) {}
    fn load(text: &SpecText) -> (Spec, Vec<Finding>);
    fn platforms() -> Result<Vec<Platform>, String>;
    fn open(platform: usize, device: usize, settings: Self::Settings) -> Result<Self, String>;
    fn run(&mut self, case: &Case, timeout: Duration, progress: &Arc<Progress>) -> Outcome;
    /// Runs the case for an [`crate::Errand`]. Its report goes to [`Progress::exported`].
    fn run_task(
        &mut self,
        case: &Case,
        _task: serde_json::Value,
        timeout: Duration,
        progress: &Arc<Progress>,
    ) -> Outcome {
        self.run(case, timeout, progress)
    }

    /// False once the driver may be in a state that would spoil another case.
    fn is_reusable(&self) -> bool;
    fn holds(&mut self, context: &Case, condition: &Expr) -> Result<bool, Vec<Finding>>;
    /// The worker is about to end in good order.
    fn close(self, _progress: &Arc<Progress>) {}
}

/// Answers the runner on standard input and output, until it has no more work.
pub fn serve<E: Executor>() -> io::Result<()> {
    let Streams { input, output, shared } = Streams::take()?;
    let Some(shared) = shared else { return relay(input, output, E::BUILD) };
    E::begin(shared.duplicate()?, position::BYTES as u64);
    let progress = Arc::new(Progress::new(input, output, shared, E::BUILD)?);
    report_panics(progress.clone());
    answer::<E>(&progress).inspect_err(|error| progress.send(&Reply::Bug(error.to_string())))
}

fn answer<E: Executor>(progress: &Arc<Progress>) -> io::Result<()> {
    let mut executor: Option<E> = None;
    // Before a driver can set variables of its own.
    let (mut specs, host) = (HashMap::new(), Host::this());
    loop {
        let request = progress.next_request()?;
        if !matches!(request, Request::Run { .. }) {
            progress.own_work(false);
        }
        let reply = match (request, &mut executor) {
            (Request::Exit, _) => {
                progress.shutdown();
                executor.into_iter().for_each(|executor| executor.close(progress));
                return Ok(());
            }
            (Request::Environment(variables), _) => {
                system::set_variables(&variables);
                continue;
            }
            (Request::List, _) => Reply::Platforms(E::platforms(), host.clone()),
            (Request::Open { platform, device, settings }, _) => {
                let opened = E::open(platform, device, serde_json::from_value(settings)?);
                Reply::Opened(opened.map(|opened| executor = Some(opened)))
            }
            (Request::Holds(text), Some(executor)) => {
                let holds = |(context, condition): (_, Option<_>)| {
                    condition.map_or(Ok(true), |it| executor.holds(&context, &it))
                };
                Reply::Holds(text.condition().and_then(holds))
            }
            (Request::Run { spec, text, case, timeout, files, task }, Some(executor)) => {
                specs.extend(text.map(|text| (spec, E::load(&text).0)));
                let outcome = specs[&spec].case(case).map_or_else(refusal, |mut case| {
                    case.folder = progress.unpack(&files, case.folder);
                    progress.own_work(false);
                    let outcome = match task {
                        None => executor.run(&case, timeout, progress),
                        Some(task) => executor.run_task(&case, task, timeout, progress),
                    };
                    progress.own_work(true);
                    outcome
                });
                let outcome = Box::new(with_finite_measures(outcome));
                Reply::Done { outcome, reusable: executor.is_reusable(), program: progress.take_program() }
            }
            (_, None) => return Err(io::Error::other("no device is open")),
        };
        progress.conclude(&reply);
    }
}

/// A panic is a fault of clt, and must not look like a driver's crash.
fn report_panics(progress: Arc<Progress>) {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print(panic);
        progress.send(&Reply::Bug(panic.to_string().replace('\n', " ")));
    }));
}

/// JSON has no infinity.
fn with_finite_measures(mut outcome: Outcome) -> Outcome {
    for measure in &mut outcome.measures {
        if let Measure::LargestError { ulp, .. } = measure {
            *ulp = ulp.min(f64::MAX);
        }
    }
    outcome
}
