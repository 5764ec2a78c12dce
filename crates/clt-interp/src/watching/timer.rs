//! Makes one launch again and again from the same inputs, on a queue with profiling, and leaves memory as it was.

use std::time::Instant;

use clt_driver::{Arg, Caller, Word, word_of};
use clt_eval::{Object, Result};
use clt_outcome::{Times, Timing};
use clt_value::Array;

use super::access::Access;
use crate::frame::{Dispatch, Frame};

/// Some drivers compile in the first launch, and allocate in the second.
const WARM_UPS: u32 = 2;
/// A launch that the host waits this many seconds for, and `UNLIKELY_RATIO` times its time, did not take that time.
const NOTICEABLE: f64 = 2e-4;
const UNLIKELY_RATIO: f64 = 1000.0;

#[derive(Clone, Copy)]
struct Sample {
    host: f64,
    /// Its start and end in nanoseconds, unless the driver refuses them.
    stamps: Option<[Word; 2]>,
}

/// `inputs` are all that the kernel may change, with what it holds. The launch's number and name are left to the caller.
pub(super) fn time(
    frame: &Frame,
    caller: &Caller,
    dispatch: &Dispatch,
    inputs: &[(Object, &Array)],
    runs: u32,
) -> Result<Timing> {
    let span = dispatch.span;
    let ask = |query| caller.info("clGetCommandQueueInfo", &[dispatch.queue], query, span).map(|it| word_of(&it));
    let arguments = [ask("CL_QUEUE_CONTEXT")?, ask("CL_QUEUE_DEVICE")?, caller.constant("CL_QUEUE_PROFILING_ENABLE")];
    let queue = caller.demand("clCreateCommandQueue", arguments.map(Arg::from), span)?;
    let samples = || {
        let (mut access, mut changed, mut samples) = (Access::new(frame, span), Vec::new(), Vec::new());
        for run in 0..WARM_UPS + runs {
            samples.push(sample(caller, queue, dispatch)?);
            // Writing what has not changed would only cool the caches.
            for (memory, array) in inputs.iter().filter(|_| run == 0) {
                changed.extend((access.read(*memory)?.bytes != array.bytes).then_some((*memory, &array.bytes)));
            }
            changed.iter().try_for_each(|(memory, bytes)| access.write(*memory, bytes))?;
        }
        Ok(samples)
    };
    let samples: Result<_> = samples();
    caller.demand("clReleaseCommandQueue", [queue.into()], span)?;
    Ok(summary(&samples?))
}

fn sample(caller: &Caller, queue: Word, dispatch: &Dispatch) -> Result<Sample> {
    let Dispatch { kernel, global, local, offset, span, .. } = dispatch;
    let list = |sizes: &Option<Vec<Word>>| sizes.clone().map_or(Arg::NULL, Arg::words);
    let arguments =
        [queue.into(), (*kernel).into(), global.len().into(), list(offset), Arg::words(global.clone()), list(local)];
    let started = Instant::now();
    let event = caller.enqueue("clEnqueueNDRangeKernel", arguments, *span)?;
    let host = started.elapsed().as_secs_f64();
    let stamp = |query| caller.info("clGetEventProfilingInfo", &[event], query, *span).ok().map(|it| word_of(&it));
    let stamps = stamp("CL_PROFILING_COMMAND_START").zip(stamp("CL_PROFILING_COMMAND_END")).map(Into::into);
    caller.demand("clReleaseEvent", [event.into()], *span)?;
    Ok(Sample { host, stamps })
}

fn summary(samples: &[Sample]) -> Timing {
    let warm = &samples[WARM_UPS as usize..];
    let host = Times::of(warm.iter().map(|sample| sample.host).collect());
    let stamps: Option<Vec<_>> =
        samples.iter().map(|sample| sample.stamps.filter(|[start, end]| start <= end)).collect();
    let seconds = |[start, end]: &[Word; 2]| (end - start) as f64 * 1e-9;
    // A coarse clock also gives a short kernel one time, but it goes on, and it agrees with the host's.
    let constant_profiling = stamps.as_ref().is_some_and(|all| {
        let first = seconds(&all[0]);
        let is_unlikely = first > host.least * 2.0 || host.least > NOTICEABLE.max(first * UNLIKELY_RATIO);
        all.iter().all(|it| seconds(it) == first) && (is_unlikely || all.iter().all(|it| *it == all[0]))
    });
    let device = stamps
        .filter(|_| !constant_profiling)
        .map(|all| Times::of(all[WARM_UPS as usize..].iter().map(seconds).collect()));
    Timing { runs: warm.len() as u32, device, host, constant_profiling, ..Timing::default() }
}

#[cfg(test)]
mod tests {
    use super::{Sample, summary};

    /// Whether the times are taken for constants, and whether they are kept.
    fn judged(host: f64, stamps: impl Fn(u64) -> Option<[u64; 2]>) -> (bool, bool) {
        let timing = summary(&Vec::from_iter((0..7).map(|run| Sample { host, stamps: stamps(run) })));
        (timing.constant_profiling, timing.device.is_some())
    }

    #[test]
    fn constants_are_told_from_a_coarse_clock() {
        let lasting = |length: u64| move |run: u64| Some([run << 30, (run << 30) + length]);
        assert_eq!(judged(1e-5, |_| Some([2, 3])), (true, false));
        assert_eq!(judged(1e-2, lasting(1000)), (true, false));
        assert_eq!(judged(1e-5, lasting(1_000_000)), (true, false));
        assert_eq!(judged(1e-5, lasting(2048)), (false, true));
        assert_eq!(judged(1e-2, |run| lasting(9_000_000 + run)(run)), (false, true));
        assert_eq!(judged(1e-2, |_| None), (false, false));
    }
}
