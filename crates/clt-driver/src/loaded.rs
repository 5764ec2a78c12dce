//! The drivers that the ICD loader has loaded into this process.

use clt_api::{Callback, Function};
use clt_eval::{Result, Stop};
use clt_opencl::{FunctionAddress, Region, Word};
use clt_syntax::{Diagnostic, Span};

use crate::{Arg, Device, Driver, Receiver, failure};

pub struct Loaded {
    /// Calls go through the driver's dispatch table, past the loader.
    pub is_direct: bool,
}

#[allow(unsafe_code)]
impl Driver for Loaded {
    fn find(
        &self,
        Device { platform, facts, .. }: &Device,
        function: &Function,
        span: Span,
    ) -> Result<FunctionAddress> {
        let name = &*function.name;
        let in_loader =
            FunctionAddress::of_loader(name).ok_or_else(|| Stop::Skip(format!("the OpenCL loader lacks {name}")))?;
        // The loader answers these two itself, and would jump through any other empty slot.
        let is_dispatched = facts.installable && !matches!(name, "clGetPlatformIDs" | "clUnloadCompiler");
        let (Some(slot), Some(since), true) = (function.slot, function.since, is_dispatched) else {
            return Ok(in_loader);
        };
        match (FunctionAddress::of_driver(*platform, slot), FunctionAddress::loader_dispatches(*platform)) {
            (Some(own), _) => Ok(if self.is_direct { own } else { in_loader }),
            (None, true) if self.is_direct => {
                Err(Stop::Skip(format!("the driver offers {name} only through the loader")))
            }
            (None, true) => Ok(in_loader),
            (None, false) if name == "clSetCommandQueueProperty" && facts.version > since => {
                Err(Stop::Skip(format!("the driver lacks {name}, which OpenCL 1.1 removed")))
            }
            (None, false) => {
                let empty = Diagnostic::error(span, format!("the driver's dispatch table has no `{name}`"));
                Err(failure(empty.note(format!("it is a core function since OpenCL {since}"))))
            }
        }
    }

    fn call(&self, address: FunctionAddress, function: &Function, arguments: &[Arg]) -> Word {
        address.call(function, &arguments.iter().map(|argument| argument.word).collect::<Vec<_>>())
    }

    fn callback(&self, kind: &Callback, receiver: Receiver) -> Word {
        clt_opencl::callback(kind.parameter_scalars(), receiver)
    }

    fn region(&self, address: Word, size: usize) -> Region {
        // SAFETY: it rests on the driver's word. If that is false the worker crashes, which is the case's result.
        unsafe { Region::foreign(address, size) }
    }

    fn text(&self, address: Word) -> Region {
        // SAFETY: as in `region`.
        unsafe { Region::foreign_text(address) }
    }
}
