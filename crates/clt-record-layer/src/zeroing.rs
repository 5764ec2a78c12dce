//! Fills new memory with zeros. An application often reads back more than its kernels wrote, and whatever the memory held
//! before would then become an expectation that no replay meets.

use std::sync::LazyLock;

use crate::arguments::Arguments;
use crate::driver::{self, Words, address};
use crate::duty::Duty;
use crate::format::words;
use crate::host;
use crate::log::Zeros;

pub const CL_MEM_USE_HOST_PTR: u64 = 1 << 3;
pub const CL_MEM_COPY_HOST_PTR: u64 = 1 << 5;
const SHARED_ZEROS: u64 = 64 << 20;
const LARGEST_PIXEL: u64 = 16;

/// Makes the buffer or image as a copy of zeros. `None` if it has data of its own, or if the driver refuses.
pub fn create(function: u64, arguments: &Arguments, mut words: Words) -> Option<u64> {
    let hook = arguments.hook;
    let size = match hook.duty {
        Duty::MakesBuffer => arguments.at(hook.size),
        Duty::MakesImage => image_room(arguments)?,
        _ => return None,
    };
    let has_data = arguments.at(hook.flags) & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) != 0;
    if has_data || arguments.at(hook.pointer) != 0 || host::words(arguments.at(hook.properties)) != [0] {
        return None;
    }
    // Most memory is small, and mapping zeros anew for each would cost more than making it.
    static SHARED: LazyLock<Option<Zeros>> = LazyLock::new(|| Zeros::new(SHARED_ZEROS));
    let own = (size > SHARED_ZEROS).then(|| Zeros::new(size));
    let zeros = own.as_ref().unwrap_or_else(|| &SHARED).as_ref()?;
    words[hook.flags?] |= CL_MEM_COPY_HOST_PTR;
    words[hook.pointer?] = zeros.address();
    Some(driver::forward(function, words)).filter(|made| *made != 0)
}

/// At least the bytes of a plain image.
fn image_room(arguments: &Arguments) -> Option<u64> {
    let [width, height, depth, layers, 0, 0, 0, 0] = arguments.image_description() else { return None };
    // The lengths that a type of image does not use may hold anything.
    let lengths = match host::narrow(arguments.at(arguments.hook.description)) {
        0x10F1 => [width, height, 1],
        0x10F3 => [width, height, layers],
        0x10F4 => [width, 1, 1],
        0x10F5 => [width, layers, 1],
        _ => [width, height, depth.max(1)],
    };
    lengths.into_iter().try_fold(LARGEST_PIXEL, u64::checked_mul)
}

/// On a queue of its own, since the application's may be waiting for something.
pub fn fill_svm(context: u64, start: u64, size: u64) -> bool {
    const CL_CONTEXT_DEVICES: u64 = 0x1081;
    let device = words(&driver::answer("clGetContextInfo", context, CL_CONTEXT_DEVICES)).next().unwrap_or(0);
    let (queue, mut zero) = (driver::call("clCreateCommandQueue", &[context, device]), 0_u8);
    queue != 0 && {
        let is_filled = driver::succeeds("clEnqueueSVMMemFill", &[queue, start, address(&mut zero), 1, size])
            && driver::succeeds("clFinish", &[queue]);
        driver::call("clReleaseCommandQueue", &[queue]);
        is_filled
    }
}
