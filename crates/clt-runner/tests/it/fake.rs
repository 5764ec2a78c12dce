//! An executor with no driver. It does what the words of a case's name say, in order.

use std::io::Write;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use clt_outcome::{DeviceInfo, Finding, Outcome, Status};
use clt_runner::{Executor, Platform, Witness};
use clt_spec::{Case, Spec, SpecText};
use clt_syntax::ast::Expr;

/// The harness starts the test binary again with this as its only test.
#[test]
#[ignore = "the body of a worker process"]
fn worker() {
    if std::env::var_os("FAKE_WORKER").is_some() {
        clt_runner::serve::<Fake>().unwrap();
    }
}

#[derive(Default)]
struct Fake {
    cases_run: usize,
    is_poisoned: bool,
    is_spoilt: bool,
}

impl Executor for Fake {
    /// Whether opening the device crashes.
    type Settings = bool;

    fn load(text: &SpecText) -> (Spec, Vec<Finding>) {
        Spec::load(text)
    }

    fn platforms() -> Result<Vec<Platform>, String> {
        let device =
            |name: &str| DeviceInfo { name: name.into(), platform: "Make-believe".into(), ..DeviceInfo::default() };
        Ok(vec![Platform { devices: ["twin", "twin", "odd, one"].map(device).into(), ..Platform::default() }])
    }

    fn open(_: usize, _: usize, crashes: bool) -> Result<Self, String> {
        if crashes {
            std::process::abort();
        }
        Ok(Self::default())
    }

    fn run(&mut self, case: &Case, timeout: Duration, witness: &Witness) -> Outcome {
        self.cases_run += 1;
        let mut outcome = Outcome::new(Status::Pass, format!("case {} of its worker", self.cases_run));
        witness.step(case.steps[0].span);
        for word in case.id.split([':', '-', '[']) {
            match word {
                "call" => witness.call("clFinish"),
                "return" => witness.returned(),
                "own" => witness.own_work(true),
                "disown" => witness.own_work(false),
                "teardown" => witness.teardown(&outcome),
                "abort" => std::process::abort(),
                "trap" => signal_hook::low_level::raise(signal_hook::consts::SIGILL).unwrap(),
                "exit" => std::process::exit(0),
                "panic" => panic!("out of order"),
                "dawdle" => sleep(2 * timeout),
                "hang" => hang(),
                "flood" => (0..80).for_each(|_| print("x".repeat(64 << 10))),
                "babble" => loop {
                    print("y".repeat(4096));
                },
                "say" => print("last words".into()),
                "quote" => outcome.message = String::from_utf8(witness.printed()).unwrap(),
                "trace" => witness.trace("clFinish(queue)"),
                "poison" => self.is_poisoned = true,
                "spoil" => self.is_spoilt = true,
                "victim" if self.is_poisoned => outcome.status = Status::Fail,
                "third" if self.cases_run == 3 => outcome.status = Status::Fail,
                "fail" => {
                    outcome.status = Status::Fail;
                    outcome.findings.push(Finding { title: "wrong data".into(), ..Finding::default() });
                }
                _ => {}
            }
        }
        outcome
    }

    fn is_reusable(&self) -> bool {
        !self.is_spoilt
    }

    fn holds(&mut self, context: &Case, condition: &Expr) -> Result<bool, Vec<Finding>> {
        Ok(context.sources.text(condition.span) == "true")
    }
}

fn print(text: String) {
    let mut stdout = std::io::stdout();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).unwrap();
}

fn hang() {
    signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::default()).unwrap();
    sleep(Duration::from_secs(600));
}
