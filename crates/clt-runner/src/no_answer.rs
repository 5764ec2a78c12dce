//! Why a worker gave no answer, and whether the evidence clears the driver.

use std::fmt;
use std::time::Duration;

use crate::capture::Capture;
use crate::limits::OWN_WORK;
use crate::position::Position;
use crate::transport::End;

const SENT_BY_OTHERS: [&str; 5] = ["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"];
const SENT_AT_LIMITS: [&str; 2] = ["SIGXCPU", "SIGXFSZ"];
/// What Rust's runtime prints before it aborts.
const NO_MEMORY: &str = "memory allocation of ";
const NO_STACK: &str = "has overflowed its stack";
const REPORT_IT: &str = "please report it with the spec";

#[derive(Debug)]
pub enum NoAnswer {
    Interrupted,
    /// With the signal of this name.
    Crashed(String),
    Exited(i32),
    Late(Duration),
    Garbled,
    /// With what the command that starts the worker did.
    Disconnected(String),
    /// `what` is a whole clause.
    NotTheDriver {
        what: String,
        help: &'static str,
    },
}

impl NoAnswer {
    pub fn at(end: End, position: &Position, output: &Capture) -> Self {
        let signal = match end {
            End::Exited(status) => return Self::Exited(status),
            End::Garbled => return Self::Garbled,
            End::Disconnected(how) => return Self::Disconnected(how),
            End::Killed(signal) => signal,
        };
        let aborted_with = |words| signal == "SIGABRT" && output.has_error(words);
        // Within a call these words are the driver's: it may be written in Rust, and it runs on clt's stack.
        let (what, help) = if aborted_with(NO_MEMORY) && !position.in_call {
            ("clt ran out of memory".into(), "use less data, fewer workers (-j), or a higher `ulimit -v`")
        } else if aborted_with(NO_STACK) && !position.awaits_driver {
            ("clt ran out of stack".into(), REPORT_IT)
        } else if SENT_BY_OTHERS.contains(&&*signal) {
            let help = "a user or a job's limit can send it, and the system sends SIGKILL when memory runs out: \
                        see `dmesg`, and try fewer workers (-j)";
            (format!("the worker was killed from outside by {signal}"), help)
        } else if SENT_AT_LIMITS.contains(&&*signal) {
            (format!("the worker was killed by {signal}, for passing a limit"), "see `ulimit -t` and `ulimit -f`")
        } else {
            return Self::Crashed(signal);
        };
        Self::NotTheDriver { what, help }
    }

    pub fn bug(message: &str) -> Self {
        Self::NotTheDriver { what: format!("the worker met a bug in clt ({message})"), help: REPORT_IT }
    }

    pub fn out_of_turn() -> Self {
        Self::bug("an answer to another question")
    }

    /// `theirs` is empty for a release that does not tell.
    pub fn other_build(theirs: &[u8], ours: &str) -> Self {
        let theirs = if theirs.is_empty() { "an earlier clt".into() } else { String::from_utf8_lossy(theirs) };
        let what = format!("the worker is another version, {theirs:.80}, and this is {ours}");
        Self::NotTheDriver { what, help: "build both from the same sources" }
    }

    pub fn uncopied(what: &str) -> Self {
        let help = "see that the worker's temporary folder has room, or set TMPDIR in its command";
        Self::NotTheDriver { what: format!("the worker could not take a copy of {what}"), help }
    }

    /// The remedy, where the driver is not to blame. The message is then a whole clause.
    pub fn help_if_not_the_driver(&self) -> Option<&'static str> {
        match self {
            Self::NotTheDriver { help, .. } => Some(help),
            Self::Disconnected(_) => Some("see what the command printed"),
            _ => None,
        }
    }

    pub fn too_much_own_work() -> Self {
        let what = format!("the worker was stopped or at clt's own work for {} minutes", OWN_WORK.as_secs() / 60);
        Self::NotTheDriver { what, help: "split the case into smaller ones" }
    }
}

/// What the process did, as the predicate of a sentence; but a clause where it is not the driver that is at fault.
impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted => write!(f, "was interrupted"),
            Self::Crashed(signal) => write!(f, "crashed with {signal}"),
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Late(limit) => write!(f, "timed out after {limit:?}"),
            Self::Garbled => write!(f, "wrote to a descriptor of clt's"),
            Self::Disconnected(how) => write!(f, "the worker could not be reached (its command {how})"),
            Self::NotTheDriver { what, .. } => f.write_str(what),
        }
    }
}
