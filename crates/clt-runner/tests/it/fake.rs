//! An executor with no driver. It does what the words of a case's name say, in order.

use std::hint::black_box;
use std::io::Write;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use clt_outcome::{DeviceInfo, Finding, Outcome, Status};
use clt_runner::{Executor, Platform, Progress};
use clt_spec::{Case, Spec, SpecText};
use clt_syntax::ast::Expr;
use signal_hook::consts::{SIGILL, SIGKILL, SIGTERM};
use signal_hook::low_level::raise;

/// The harness starts the test binary again with this as its only test.
#[test]
#[ignore = "the body of a worker process"]
fn worker() {
    if std::env::var_os("FAKE_WORKER").is_some() {
        clt_runner::serve::<Fake>().unwrap();
    }
}

struct Fake {
    device: usize,
    cases_run: usize,
    is_poisoned: bool,
    is_spoilt: bool,
    /// The word to act on as the process ends.
    last_word: String,
}

impl Drop for Fake {
    fn drop(&mut self) {
        match self.last_word.as_str() {
            "abort" => std::process::abort(),
            "leak" => {
                eprint!("9 bytes are lost");
                std::process::exit(23);
            }
            "dawdle" => sleep(Duration::from_millis(2500)),
            _ => {}
        }
    }
}

impl Executor for Fake {
    /// `crash` to crash on opening the device, or else the last word.
    type Settings = String;

    const BUILD: &str = "fake";

    fn load(text: &SpecText) -> (Spec, Vec<Finding>) {
        Spec::load(text)
    }

    fn platforms() -> Result<Vec<Platform>, String> {
        let device =
            |name: &str| DeviceInfo { name: name.into(), platform: "Make-believe".into(), ..DeviceInfo::default() };
        let names = std::env::var("FAKE_DEVICES").unwrap_or("twin;twin;odd, one".into());
        if names == "abort" {
            std::process::abort();
        }
        Ok(vec![Platform { devices: names.split(';').map(device).collect(), ..Platform::default() }])
    }

    fn open(_: usize, device: usize, word: String) -> Result<Self, String> {
        if word == "crash" {
            std::process::abort();
        }
        Ok(Self { device, cases_run: 0, is_poisoned: false, is_spoilt: false, last_word: word })
    }

    fn run(&mut self, case: &Case, timeout: Duration, progress: &std::sync::Arc<Progress>) -> Outcome {
        self.cases_run += 1;
        let mut outcome = Outcome::new(Status::Pass, format!("case {} of its worker", self.cases_run));
        progress.step(case.steps[0].span);
        let mut words = case.id.split([':', '-', '[']);
        while let Some(word) = words.next() {
            match word {
                "finally" => self.last_word = words.next().unwrap().into(),
                "tell" => outcome.message += &format!(" with `{}`", std::env::var("FAKE_VALUE").unwrap_or_default()),
                "locate" => outcome.message = format!("device {}", self.device),
                "launch" => progress.call("clEnqueueNDRangeKernel"),
                "elsewhere" => in_other_thread(|| progress.step(case.span)),
                "meanwhile" => in_other_thread(|| {
                    progress.step(case.span);
                    progress.call("clFlush");
                }),
                "kill" => raise(SIGKILL).unwrap(),
                "terminate" if self.cases_run > 1 => raise(SIGTERM).unwrap(),
                "starve" => drop(black_box(Vec::<u8>::with_capacity(1 << 60))),
                "recurse" => _ = recurse(0),
                "shout" => eprint!("{}", "z".repeat(2 << 20)),
                "listen" => drop(progress.take_errors()),
                "call" => progress.call("clFinish"),
                "return" => progress.returned(),
                "own" => progress.own_work(true),
                "disown" => progress.own_work(false),
                "teardown" => progress.teardown(&outcome),
                "abort" => std::process::abort(),
                "trap" => raise(SIGILL).unwrap(),
                "exit" => std::process::exit(0),
                "panic" => panic!("out of order"),
                "dawdle" => sleep(2 * timeout),
                "hang" => hang(),
                "flood" => (0..80).for_each(|_| print("x".repeat(64 << 10))),
                "babble" => loop {
                    print("y".repeat(4096));
                },
                "say" => print("last words".into()),
                "quote" => outcome.message = String::from_utf8(progress.printed()).unwrap(),
                "trace" => progress.trace("clFinish(queue)"),
                "poison" => self.is_poisoned = true,
                "spoil" => self.is_spoilt = true,
                "victim" if self.is_poisoned => outcome.status = Status::Fail,
                "misprint" if self.is_poisoned => outcome.findings[0].title = "wrong text".into(),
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

fn in_other_thread(work: impl FnOnce() + Send) {
    std::thread::scope(|scope| drop(scope.spawn(work)));
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) { black_box(recurse(depth + 1)) } else { depth }
}

fn print(text: String) {
    let mut stdout = std::io::stdout();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).unwrap();
}

fn hang() {
    signal_hook::flag::register(SIGTERM, Arc::default()).unwrap();
    sleep(Duration::from_secs(600));
}
