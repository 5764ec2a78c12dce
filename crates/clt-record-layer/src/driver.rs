//! Calls to whatever is below the layer. None may be made while the process's state is locked, since a driver may hold
//! a lock of its own while its callback waits for that one.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

/// On 64-bit systems each argument of an OpenCL function is one word, and a function ignores those past its own. So one
/// signature serves for all.
pub type Words = [u64; 16];
#[rustfmt::skip]
pub type Signature = unsafe extern "C" fn(
    u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64,
) -> u64;

pub const CL_COMPLETE: u64 = 0;
pub const CL_EVENT_COMMAND_EXECUTION_STATUS: u64 = 0x11D3;
const CL_INVALID_OPERATION: u64 = -59_i32 as u32 as u64;

/// The address of each function, by its name.
static FUNCTIONS: RwLock<BTreeMap<String, u64>> = RwLock::new(BTreeMap::new());

/// Those of the latest loader, as the application may have closed an earlier one.
pub fn set_functions(functions: BTreeMap<String, u64>) {
    *FUNCTIONS.write().unwrap_or_else(PoisonError::into_inner) = functions;
}

/// `function` is the address of an OpenCL function.
pub fn forward(function: u64, [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: Words) -> u64 {
    // SAFETY: it comes from the loader or a driver, and the arguments are the application's or valid ones of ours.
    unsafe {
        std::mem::transmute::<usize, Signature>(function as usize)(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    }
}

/// Arguments that are left out are zero.
pub fn call(name: &str, arguments: &[u64]) -> u64 {
    let mut words = Words::default();
    words[..arguments.len()].copy_from_slice(arguments);
    let function = FUNCTIONS.read().unwrap_or_else(PoisonError::into_inner).get(name).copied();
    match function {
        Some(function) if function != 0 => forward(function, words),
        _ if name.starts_with("clCreate") => 0,
        _ => CL_INVALID_OPERATION,
    }
}

pub fn succeeds(name: &str, arguments: &[u64]) -> bool {
    call(name, arguments) as i32 == 0
}

pub fn address<T: ?Sized>(place: &mut T) -> u64 {
    std::ptr::from_mut(place).cast::<u8>().expose_provenance() as u64
}

/// An answer of any size; empty if it is refused.
pub fn answer(function: &str, object: u64, query: u64) -> Vec<u8> {
    let mut size = 0_usize;
    call(function, &[object, query, 0, 0, address(&mut size)]);
    let mut bytes = vec![0_u8; size.min(1 << 20)];
    if succeeds(function, &[object, query, bytes.len() as u64, address(&mut bytes[..])]) { bytes } else { Vec::new() }
}

pub fn text(function: &str, object: u64, query: u64) -> Vec<u8> {
    answer(function, object, query).into_iter().take_while(|byte| *byte != 0).collect()
}

/// An answer of so many bytes, up to eight.
pub fn number(function: &str, object: u64, query: u64, size: u64) -> Option<u64> {
    let mut number = 0_u64;
    succeeds(function, &[object, query, size, address(&mut number)]).then_some(number)
}

/// A reference of the layer's own to an event.
pub struct Event(pub u64);

impl Event {
    pub fn retain(event: u64) -> Self {
        call("clRetainEvent", &[event]);
        Self(event)
    }

    /// Negative after a failure.
    pub fn status(&self) -> i32 {
        number("clGetEventInfo", self.0, CL_EVENT_COMMAND_EXECUTION_STATUS, 4).map_or(-1, |status| status as i32)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        call("clReleaseEvent", &[self.0]);
    }
}

/// What a driver says of an image.
pub struct Image {
    pub pixel_size: u64,
    /// As a region counts them.
    pub lengths: [u64; 3],
    is_array_of_rows: bool,
}

impl Image {
    pub fn of(image: u64) -> Self {
        const CL_MEM_TYPE: u64 = 0x1100;
        const CL_MEM_OBJECT_IMAGE2D_ARRAY: u64 = 0x10F3;
        const CL_MEM_OBJECT_IMAGE1D_ARRAY: u64 = 0x10F5;
        const ELEMENT_SIZE_WIDTH_HEIGHT_DEPTH_LAYERS: [u64; 5] = [0x1111, 0x1114, 0x1115, 0x1116, 0x1117];
        let [pixel_size, width, height, depth, layers] = ELEMENT_SIZE_WIDTH_HEIGHT_DEPTH_LAYERS
            .map(|query| number("clGetImageInfo", image, query, 8).unwrap_or(0).max(1));
        let kind = number("clGetMemObjectInfo", image, CL_MEM_TYPE, 4);
        let lengths = match kind {
            Some(CL_MEM_OBJECT_IMAGE1D_ARRAY) => [width, layers, 1],
            Some(CL_MEM_OBJECT_IMAGE2D_ARRAY) => [width, height, layers],
            _ => [width, height, depth],
        };
        Self { pixel_size, lengths, is_array_of_rows: kind == Some(CL_MEM_OBJECT_IMAGE1D_ARRAY) }
    }

    /// A region as bytes, rows and slices.
    pub fn box_of(&self, [width, rows, slices]: [u64; 3]) -> [u64; 3] {
        let width = width.saturating_mul(self.pixel_size);
        if self.is_array_of_rows { [width, 1, rows] } else { [width, rows, slices] }
    }
}
