//! The life of a worker process.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use clt_outcome::{Finding, Measure, Outcome};
use clt_spec::{Case, Spec, SpecText};
use clt_syntax::ast::Expr;
use rustix::process::{Signal, set_parent_process_death_signal};
use serde::de::DeserializeOwned;

use crate::protocol::{Platform, Reply, Request};
use crate::{Witness, refusal};

/// What runs cases on a device.
pub trait Executor: Sized {
    /// Read from [`crate::Options::settings`].
    type Settings: DeserializeOwned;

    fn load(text: &SpecText) -> (Spec, Vec<Finding>);
    fn platforms() -> Result<Vec<Platform>, String>;
    fn open(platform: usize, device: usize, settings: Self::Settings) -> Result<Self, String>;
    fn run(&mut self, case: &Case, timeout: Duration, witness: &Witness) -> Outcome;
    /// False once the driver may be in a state that would spoil another case.
    fn is_reusable(&self) -> bool;
    fn holds(&mut self, context: &Case, condition: &Expr) -> Result<bool, Vec<Finding>>;
}

/// Answers the parent until it has no more work.
pub fn serve<E: Executor>() -> io::Result<()> {
    // A parent that died before this line has closed the socket, which ends the loop below.
    set_parent_process_death_signal(Some(Signal::KILL))?;
    let witness = Arc::new(Witness::new(io::stdin().as_fd().try_clone_to_owned()?.into())?);
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    report_panics(witness.clone());

    let mut executor: Option<E> = None;
    let mut specs = HashMap::new();
    while let Some(request) = witness.next_request()? {
        let reply = match (request, &mut executor) {
            (Request::List, _) => Reply::Platforms(E::platforms()),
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
            (Request::Run { spec, text, case, timeout }, Some(executor)) => {
                witness.own_work(true);
                specs.extend(text.map(|text| (spec, E::load(&text).0)));
                let case = specs[&spec].case(case);
                witness.own_work(false);
                let outcome = case.map_or_else(refusal, |case| executor.run(&case, timeout, &witness));
                Reply::Done { outcome: Box::new(with_finite_measures(outcome)), reusable: executor.is_reusable() }
            }
            (_, None) => return Err(io::Error::other("no device is open")),
        };
        witness.reply(&reply);
    }
    Ok(())
}

/// A panic is a fault of clt, and must not look like a driver's crash.
fn report_panics(witness: Arc<Witness>) {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print(panic);
        witness.reply(&Reply::Panicked(panic.to_string().replace('\n', " ")));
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
