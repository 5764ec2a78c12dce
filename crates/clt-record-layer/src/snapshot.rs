//! The memory of the chosen launch, before and after it.

use crate::arguments::Arguments;
use crate::driver::{self, Image, address, succeeds};
use crate::format::Kind;
use crate::plan::Mode;
use crate::process::Process;

const CL_MEM_SIZE: u64 = 0x1102;
const CL_QUEUE_CONTEXT: u64 = 0x1090;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Buffer(u64),
    Image(u64),
    Svm { start: u64, size: u64 },
}

pub struct Snapshot {
    queue: u64,
    sources: Vec<Source>,
    /// Of the kernel's program, in bytes. No call can read them.
    pub size_of_variables: u64,
}

fn size_of_variables(queue: u64, kernel: u64) -> Option<u64> {
    const CL_QUEUE_DEVICE: u64 = 0x1091;
    const CL_KERNEL_PROGRAM: u64 = 0x1194;
    const CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: u64 = 0x1185;
    let device = driver::number("clGetCommandQueueInfo", queue, CL_QUEUE_DEVICE, 8)?;
    let (program, mut size) = (driver::number("clGetKernelInfo", kernel, CL_KERNEL_PROGRAM, 8)?, 0_u64);
    let question = [program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 8, address(&mut size)];
    succeeds("clGetProgramBuildInfo", &question).then_some(size)
}

impl Snapshot {
    /// Counts a launch. If it is the chosen one, waits until it could start.
    pub fn if_chosen(process: &Process, arguments: &Arguments) -> Option<Self> {
        let Mode::Launch { kernel: name, number } = &process.session.plan.mode else { return None };
        let ([queue, kernel, ..], mut state) = (arguments.words, process.lock());
        let kernel = state.programs.kernels.get(&kernel)?.clone();
        name.as_ref().is_none_or(|name| name.as_bytes() == kernel.name).then_some(())?;
        state.launches += 1;
        (state.launches == *number).then_some(())?;
        if !state.open_user_events.is_empty() {
            state.log.stop("a user event is open at that launch, so waiting for its inputs might never end");
            return None;
        }
        let source = |word| match (state.memory.object(word), state.memory.svm_at(word)) {
            (_, Some(svm)) => Some(Source::Svm { start: svm.start, size: svm.end - svm.start }),
            (Some(object), _) => Some(if object.is_image { Source::Image(word) } else { Source::Buffer(word) }),
            (None, None) => None,
        };
        let sources = std::collections::BTreeSet::from_iter(kernel.reach().filter_map(source));
        drop(state);
        if let Some(list) = arguments.hook.wait_list.filter(|list| arguments.words[list - 1] != 0) {
            driver::call("clWaitForEvents", &arguments.words[list - 1..=list]);
        }
        let size_of_variables = size_of_variables(queue, arguments.words[1]).unwrap_or(0);
        Some(Self { queue, sources: sources.into_iter().collect(), size_of_variables })
    }

    pub fn take(&self, process: &Process, call: u64, is_after: bool) {
        driver::call("clFinish", &[self.queue]);
        for source in &self.sources {
            let (Source::Buffer(key) | Source::Image(key) | Source::Svm { start: key, .. }) = *source;
            if let Some(data) = self.read(*source) {
                let log = &mut process.lock().log;
                let blob = log.keep(&data);
                log.append(Kind::Snapshot, &[call, key, is_after.into()], &[blob]);
            }
        }
    }

    /// A memory object goes through a copy, since its flags may forbid the host to read it.
    fn read(&self, source: Source) -> Option<Vec<u8>> {
        let (queue, mut origin, mut region) = (self.queue, [0_u64; 3], [0_u64; 3]);
        let size = match source {
            Source::Buffer(buffer) => driver::number("clGetMemObjectInfo", buffer, CL_MEM_SIZE, 8)?,
            Source::Svm { size, .. } => size,
            Source::Image(image) => {
                let image = Image::of(image);
                region = image.lengths;
                image.box_of(region).iter().product()
            }
        };
        let mut data = vec![0_u8; size as usize];
        let room = address(&mut data[..]);
        if let Source::Svm { start, .. } = source {
            return succeeds("clEnqueueSVMMemcpy", &[queue, 1, room, start, size]).then_some(data);
        }
        let context = driver::number("clGetCommandQueueInfo", queue, CL_QUEUE_CONTEXT, 8)?;
        let copy = Some(driver::call("clCreateBuffer", &[context, 0, size])).filter(|copy| *copy != 0)?;
        let is_copied = match source {
            Source::Image(image) => succeeds(
                "clEnqueueCopyImageToBuffer",
                &[queue, image, copy, address(&mut origin), address(&mut region)],
            ),
            Source::Buffer(buffer) => succeeds("clEnqueueCopyBuffer", &[queue, buffer, copy, 0, 0, size]),
            Source::Svm { .. } => false,
        };
        let is_read = is_copied
            && succeeds("clFinish", &[queue])
            && succeeds("clEnqueueReadBuffer", &[queue, copy, 1, 0, size, room]);
        driver::call("clReleaseMemObject", &[copy]);
        is_read.then_some(data)
    }
}
