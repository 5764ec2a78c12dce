//! What the runner refuses to exceed.

use std::ops::RangeInclusive;
use std::time::Duration;

/// For a case that names no `timeout`.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// clt's own work on one case, which the case's time-out does not count.
pub const OWN_WORK: Duration = Duration::from_secs(30 * 60);
/// A worker may take this many times as long to end as to load its driver: profilers and sanitizers work then.
pub const SHUTDOWN_PER_LOAD: u32 = 3;
/// How long to wait for the end of a worker that was killed, or whose hang would be no news.
pub const KILL_GRACE: Duration = Duration::from_secs(2);
/// How often a worker's position is read, and signals are looked for.
pub const TICK: Duration = Duration::from_millis(20);
/// A wait of one tick that takes longer than this means that clt was stopped.
pub const LONGEST_LAP: Duration = Duration::from_millis(150);
/// How long a relay may send nothing during a case before it counts as lost.
pub const SILENCE: Duration = Duration::from_secs(60);

/// Bytes of one case's standard output that a spec can examine.
pub const PRINTED_BYTES: usize = 4 << 20;
/// Bytes of standard error that a worker can take back at once, to read Oclgrind's reports.
pub const ERROR_BYTES: usize = 1 << 20;
/// Bytes kept of the end of a driver's output.
pub const OUTPUT_TAIL_BYTES: usize = 4 << 10;
/// Bytes of one message from a worker.
pub const MESSAGE_BYTES: usize = 64 << 20;
/// Bytes that are read of a crashed worker's notes on its stack.
pub const STACK_BYTES: usize = 64 << 10;
/// Bytes of a line of output that are searched for a report, and bytes kept of that report.
pub const LINE_BYTES: usize = 4 << 10;
pub const REPORT_BYTES: usize = 16 << 10;
/// Bytes that `--artifacts` keeps of one run's output, and of its trace.
pub const KEPT_BYTES: u64 = 256 << 20;
/// Bytes of a file that travel at a time.
pub const PIECE_BYTES: usize = 4 << 20;
/// How long a worker's machine keeps the copy of a file that no case has needed.
pub const COPY_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);
/// Between two attempts to reach a machine that is down.
pub const RECONNECT_PAUSE: Duration = Duration::from_secs(1);

/// Workers that fail to start in a row before their device counts as lost.
pub const START_ATTEMPTS: u32 = 3;
/// Trials after which a worker is replaced, since drivers leak with every build.
pub const TRIALS_PER_WORKER: usize = 200;
/// The latest cases of a worker that a result names; of earlier ones it names the files.
pub const HISTORY: usize = 20;
/// Results waiting to be reported before workers pause.
pub const QUEUED_EVENTS: usize = 256;

/// Workers at once.
pub const JOBS: usize = 256;
/// Workers that share a device other than the CPU, unless `-j` says otherwise.
pub const DEFAULT_JOBS_ON_ACCELERATOR: RangeInclusive<usize> = 4..=16;
/// Such a device makes its contexts one at a time, so a further worker pays only if it gets this many cases.
pub const CASES_PER_JOB_ON_ACCELERATOR: usize = 32;
/// The same on another machine. An SSH server refuses some of more than ten logins at once.
pub const DEFAULT_JOBS_ELSEWHERE: usize = 8;
/// The memory that the default number of workers leaves to each, on the device and on the host.
pub const MEMORY_PER_JOB: u64 = 512 << 20;

/// Cases checked before their repeated findings are dropped.
pub const CHECK_CHUNK: usize = 1024;
/// Different findings shown for one place in a spec, which a matrix can give without end.
pub const FINDINGS_PER_PLACE: usize = 5;
