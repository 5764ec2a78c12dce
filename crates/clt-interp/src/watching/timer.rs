//! Makes one launch again and again from the same inputs, on a queue with profiling, and leaves memory as it was.

use std::time::Instant;

use clt_driver::{Arg, Caller, Word, word_of};
use clt_eval::{Object, Result};
use clt_value::Array;

use super::Sample;
use super::access::Access;
use crate::frame::{Dispatch, Frame};

/// Some drivers compile in the first launch, and allocate in the second.
const WARM_UPS: u32 = 2;

/// `inputs` are all that the kernel may change, with what it holds.
pub(super) fn time(
    frame: &Frame,
    caller: &Caller,
    dispatch: &Dispatch,
    inputs: &[(Object, &Array)],
    runs: u32,
) -> Result<Vec<Sample>> {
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
    let samples: Result<Vec<_>> = samples();
    caller.demand("clReleaseCommandQueue", [queue.into()], span)?;
    Ok(samples?.split_off(WARM_UPS as usize))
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
