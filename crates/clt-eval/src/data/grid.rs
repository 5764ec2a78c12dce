//! The elements of a window, as chunks of rows.

use std::num::NonZero;
use std::ops::Range;
use std::sync::LazyLock;
use std::thread;

use clt_syntax::Span;

use crate::column::Integers;
use crate::node::{Work, slot};
use crate::run::{CHUNK, Frame, Job, Mode, Ran};
use crate::{Target, limits};

/// Lines this long are chunked one by one, which keeps their indices evenly spaced.
const LONG_LINE: usize = 128;
/// Less work than this, in scalars, does not pay for a thread.
const THREAD_WORK: u64 = 1 << 17;
/// Evaluation recurses as deep as an expression is.
const THREAD_STACK: usize = 16 << 20;

static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// A row is an element's position in the window.
pub(super) struct Grid {
    pub dimensions: Vec<usize>,
    pub window: Vec<Range<usize>>,
}

impl Grid {
    pub fn of(target: &Target) -> Option<Self> {
        let dimensions: Vec<usize> = target.shape.dimensions.iter().copied().collect::<Option<_>>()?;
        let window = target.window.map_or_else(|| dimensions.iter().map(|&length| 0..length).collect(), <[_]>::to_vec);
        Some(Self { dimensions, window })
    }

    pub fn lengths(&self) -> Vec<usize> {
        self.window.iter().map(Range::len).collect()
    }

    pub fn rows(&self) -> usize {
        self.window.iter().map(Range::len).product()
    }

    fn line(&self) -> usize {
        self.window.last().map_or(1, Range::len)
    }

    pub fn index(&self, row: usize, dimension: usize) -> usize {
        let inner: usize = self.window[dimension + 1..].iter().map(Range::len).product();
        self.window[dimension].start + row / inner % self.window[dimension].len()
    }

    /// The element's number in the whole array.
    pub fn flat(&self, row: usize) -> usize {
        let lengths = self.dimensions.iter().enumerate();
        lengths.fold(0, |flat, (dimension, length)| flat * length + self.index(row, dimension))
    }

    pub fn chunks(&self, rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (line, mut start) = (self.line(), rows.start);
        std::iter::from_fn(move || {
            let line_end = if line >= LONG_LINE { (start / line + 1) * line } else { usize::MAX };
            let chunk = start..(start + CHUNK).min(line_end).min(rows.end);
            start = chunk.end;
            (!chunk.is_empty()).then_some(chunk)
        })
    }

    /// The rows for each thread.
    pub fn parts(&self, share: usize) -> Vec<Range<usize>> {
        (0..self.rows()).step_by(share).map(|start| start..self.rows().min(start + share)).collect()
    }

    /// The rows that sampling looks at.
    pub fn sample(&self, scalars: usize) -> Vec<Range<usize>> {
        let (rows, ends) = (self.rows(), limits::SAMPLED_ENDS);
        let is_whole = rows * scalars <= limits::SAMPLED_WHOLE || rows <= 2 * ends;
        if is_whole { std::iter::once(0..rows).collect() } else { vec![0..ends, rows - ends..rows] }
    }

    /// A frame with the slots in `uses`.
    pub fn frame<'a>(&self, rows: Range<usize>, uses: u64, mode: Mode<'a>) -> Frame<'a> {
        let (first, last, len) = (rows.start, rows.end - 1, rows.len());
        let is_one_line = first / self.line() == last / self.line();
        let values = |slot| match slot {
            slot::POSITION => Integers::counting(first, len),
            slot::FLAT if self.flat(last) - self.flat(first) == len - 1 => Integers::counting(self.flat(first), len),
            _ if is_one_line && slot + 1 == self.window.len() => Integers::counting(self.index(first, slot), len),
            _ if is_one_line => Integers::repeat((self.index(first, slot) as u64).into(), len),
            _ => self.variable(slot, rows.clone()),
        };
        self.slots(uses).fold(Frame::new(len, mode), |frame, slot| frame.bind(slot, values(slot)))
    }

    pub fn one_row<'a>(&self, row: usize, mode: Mode<'a>) -> Frame<'a> {
        self.frame(row..row + 1, u64::MAX, mode)
    }

    fn slots(&self, uses: u64) -> impl Iterator<Item = usize> {
        let indices = 0..self.window.len().min(slot::INDEX_NAMES.len());
        indices.chain([slot::FLAT, slot::POSITION]).filter(move |slot| uses & (1 << slot) != 0)
    }

    fn variable(&self, slot: usize, rows: Range<usize>) -> Integers {
        let value = |row| if slot == slot::FLAT { self.flat(row) } else { self.index(row, slot) };
        Integers::Small(rows.map(|row| value(row) as i64).collect())
    }

    /// Refuses what is certain to take too long, and otherwise gives the rows for each thread to take.
    pub fn share(&self, work: Work, scalars: usize, threads: Option<usize>, span: Span) -> Ran<usize> {
        let is_repeated = |dimension: usize| work.uses & (1 << dimension | 1 << slot::FLAT | 1 << slot::POSITION) != 0;
        let lengths = self.window.iter().enumerate().filter(|(dimension, _)| is_repeated(*dimension));
        let turns = lengths.fold(work.turns, |turns, (_, range)| turns.saturating_mul(range.len() as u64));
        Job::allow(turns, span)?;
        let worthwhile = (turns + (self.rows() * scalars) as u64) / THREAD_WORK;
        let threads = threads.unwrap_or_else(|| if worthwhile < 2 { 1 } else { CORES.min(worthwhile as usize) });
        Ok(self.rows().div_ceil(threads.max(1)).max(1))
    }
}

/// Runs the parts at once, and gives their results in order.
pub(super) fn in_parallel<P: Send, T: Send>(parts: Vec<P>, run: impl Fn(P) -> Ran<T> + Sync) -> Ran<Vec<T>> {
    if parts.len() <= 1 {
        return parts.into_iter().map(run).collect();
    }
    thread::scope(|scope| {
        let spawn = |part| thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, || run(part));
        let threads: Vec<_> = parts.into_iter().map(|part| spawn(part).expect("a thread can be started")).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
