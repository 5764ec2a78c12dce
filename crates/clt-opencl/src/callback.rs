//! Functions for a driver to call back.

use std::ffi::c_void;

use clt_value::Scalar;
use libffi::low::ffi_cif;
use libffi::middle::{Cif, Closure, Type};

use crate::function::scalar_type;
use crate::{Region, Word};

type Receiver = Box<dyn Fn(&[Word]) + Send + Sync>;

struct Target {
    parameters: &'static [Scalar],
    receive: Receiver,
}

/// The address of a new `void` function that hands its arguments to `receive`.
///
/// Each has an address of its own, so wrong user data cannot send a call astray. None is ever freed: a driver may call
/// it long after its case.
pub fn callback(parameters: &'static [Scalar], receive: impl Fn(&[Word]) + Send + Sync + 'static) -> Word {
    let target: &Target = Box::leak(Box::new(Target { parameters, receive: Box::new(receive) }));
    let interface = Cif::new(parameters.iter().map(|scalar| scalar_type(*scalar)), Type::void());
    let closure = Box::leak(Box::new(Closure::new(interface, forward, target)));
    *closure.code_ptr() as usize as Word
}

unsafe extern "C" fn forward(_: &ffi_cif, _: &mut (), arguments: *const *const c_void, target: &Target) {
    let word = |(index, scalar): (usize, &Scalar)| {
        let mut bytes = [0; size_of::<Word>()];
        // SAFETY: libffi passes one pointer for each parameter of the interface, to a value of its size.
        let argument = unsafe { Region::foreign(arguments.add(index).read() as Word, scalar.size()) };
        argument.read(&mut bytes[..scalar.size()]);
        Word::from_le_bytes(bytes)
    };
    (target.receive)(&target.parameters.iter().enumerate().map(word).collect::<Vec<_>>());
}
