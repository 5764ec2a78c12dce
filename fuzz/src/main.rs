//! Runs the target that `CLT_FUZZ` names. A panic or a slow input is saved under `faults/`, and fuzzing goes on, so
//! that one run finds every kind of fault.

#![no_main]

mod targets;

use std::fs;
use std::panic::{self, PanicHookInfo};
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use libfuzzer_sys::{Corpus, fuzz_target};
use rustix::time::{ClockId, clock_gettime};

/// Instrumented code is several times slower than a release.
const SLOW: Duration = Duration::from_secs(3);

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| targets::named(&std::env::var("CLT_FUZZ").unwrap()));
/// The place and the message of the latest panic.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

fn remember(info: &PanicHookInfo) {
    let place = info.location().map(|at| format!("{}-{}", at.file(), at.line())).unwrap_or_default();
    let place: Vec<_> = place.rsplit('/').take(4).collect();
    *PANIC.lock().unwrap() = (place.join("-"), info.to_string());
}

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap()
}

/// Keeps the shortest input of each name.
fn save(name: &str, input: &[u8], message: &str) -> Corpus {
    let path = Path::new("faults").join(name);
    if !path.metadata().is_ok_and(|kept| kept.len() <= input.len() as u64) {
        fs::write(&path, input).unwrap();
        fs::write(path.with_added_extension("why"), message).unwrap();
    }
    Corpus::Reject
}

fuzz_target!(
    init: {
        LazyLock::force(&TARGET);
        panic::set_hook(Box::new(remember));
    },
    |input: &[u8]| -> Corpus {
        let start = cpu_time();
        if panic::catch_unwind(|| TARGET(input)).is_err() {
            let (place, message) = PANIC.lock().unwrap().clone();
            return save(&place, input, &message);
        }
        match cpu_time() - start {
            spent if spent > SLOW => save(&format!("slow-{}", input.len()), input, &format!("took {spent:?}")),
            _ => Corpus::Keep,
        }
    }
);
