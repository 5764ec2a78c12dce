//! Finding a function, and calling it.

use std::ffi::{CString, c_void};

use clt_api::{CType, Function};
use clt_value::Scalar;
use libffi::middle::{Arg, Cif, CodePtr, Type};

use crate::{Word, linked};

const _: () = assert!(cfg!(target_endian = "little"), "narrow arguments are passed from the low bytes of a word");

/// The address of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionAddress(usize);

impl FunctionAddress {
    pub fn at(address: Word) -> Option<Self> {
        (address != 0).then_some(Self(address as usize))
    }

    pub fn of_loader(name: &str) -> Option<Self> {
        linked::address(name).map(Self).or_else(|| {
            let name = CString::new(name).ok()?;
            // SAFETY: the name ends in a NUL. The global scope, unlike the loader's handle, sees preloaded drivers.
            Self::at(unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) } as Word)
        })
    }

    /// A slot of the dispatch table of an installable driver's platform. Its version must have that slot.
    pub fn of_driver(platform: Word, slot: usize) -> Option<Self> {
        // SAFETY: cl_khr_icd makes a handle's first word point to a table with a slot for each function of its version.
        Self::at(unsafe { (platform as *const *const usize).read().add(slot).read() } as Word)
    }

    /// Whether the driver follows version 2 of cl_khr_icd, under which the loader keeps a table of its own for it.
    pub fn loader_dispatches(platform: Word) -> bool {
        const CL_ICD2_TAG_KHR: Word = if usize::BITS == 32 { 0x434C_3331 } else { 0x4F50_454E_434C_3331 };
        Self::of_driver(platform, 0) == Self::at(CL_ICD2_TAG_KHR)
    }

    /// The result is zero for a `void` function; a narrow one is in the low bits.
    pub fn call(self, function: &Function, arguments: &[Word]) -> Word {
        assert_eq!(arguments.len(), function.parameters.len(), "arguments of {}", function.name);
        let parameters = function.parameters.iter().map(|parameter| passed_as(&parameter.ty));
        let interface = Cif::new(parameters, passed_as(&function.returns));
        let arguments: Vec<Arg> = arguments.iter().map(Arg::new).collect();
        let mut result: Word = 0;
        let code = CodePtr(self.0 as *mut c_void);
        // SAFETY: the interface is the function's prototype, and a word has room for each argument and the result.
        unsafe { interface.call_return_into(code, &arguments, libffi::middle::ret(&mut result)) };
        result
    }
}

fn passed_as(ty: &CType) -> Type {
    match ty {
        CType::Void => Type::void(),
        CType::Char => Type::i8(),
        CType::Number(scalar, _) => scalar_type(*scalar),
        CType::Handle(_) | CType::Struct(_) | CType::Pointer { .. } | CType::Callback(_) => Type::pointer(),
    }
}

pub(crate) fn scalar_type(scalar: Scalar) -> Type {
    match scalar {
        Scalar::Char => Type::i8(),
        Scalar::UChar => Type::u8(),
        Scalar::Short => Type::i16(),
        Scalar::UShort | Scalar::Half => Type::u16(),
        Scalar::Int => Type::i32(),
        Scalar::UInt => Type::u32(),
        Scalar::Long => Type::i64(),
        Scalar::ULong => Type::u64(),
        Scalar::Float => Type::f32(),
        Scalar::Double => Type::f64(),
        Scalar::Pointer => Type::pointer(),
    }
}

/// Writes out what a driver printed through C's buffered streams.
pub fn flush_c_streams() {
    // SAFETY: a null stream asks for all of them.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// For a setting that a driver reads later, between two cases.
pub fn set_variable(name: &str, value: &str) {
    // SAFETY: between cases no other thread runs code that reads the environment.
    unsafe { std::env::set_var(name, value) };
}
