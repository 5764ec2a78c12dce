//! A function of the API: its prototype, and what each parameter is for.

use std::fmt;
use std::sync::Arc;

use clt_value::{Scalar, StructType};

/// Major and minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u8, pub u8);

#[derive(Clone, Debug, PartialEq)]
pub enum CType {
    Void,
    /// C's plain `char`, so that a pointer to it is text.
    Char,
    /// Any integer, flag set or real, with the name that the prototype gives its type.
    Number(Scalar, Arc<str>),
    /// Such as `cl_mem`.
    Handle(Arc<str>),
    /// Handles and pointers in it are `pointer` fields.
    Struct(Arc<StructType>),
    Pointer {
        to: Box<CType>,
        constant: bool,
    },
    Callback(Callback),
}

/// A callback, by the parameters that the driver passes.
#[derive(Clone, Debug, PartialEq)]
pub enum Callback {
    /// `(object, user_data)`, with the object's handle type.
    Object(Arc<str>),
    /// `(event, status, user_data)`.
    Event,
    /// `(errinfo, private_info, cb, user_data)`.
    ContextError,
    /// `(queue, num_svm_pointers, svm_pointers, user_data)`.
    SvmFree,
    /// `(args)`.
    NativeKernel,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Arc<str>,
    pub returns: CType,
    pub parameters: Vec<Parameter>,
    /// `None` for a suite's own function.
    pub since: Option<Version>,
    /// Its index in a driver's dispatch table.
    pub slot: Option<usize>,
    pub effect: Effect,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Arc<str>,
    pub ty: CType,
    pub role: Role,
}

/// What a successful call does to the objects that a case holds. An `event` output is always created.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// The returned handle, or those of its output list, must be released.
    Creates,
    /// These two act on the first parameter.
    Retains,
    Releases,
    Maps,
    Unmaps,
    AllocatesSvm,
    FreesSvm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    Platform,
    Device,
    Context,
    Queue,
    Program,
}

/// What a parameter is for, which decides its value when a call leaves it out. Numbers index the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Has no obvious value.
    Required,
    /// Zero or NULL.
    Zero,
    /// This number: `blocking_*`, `device_type`, `map_flags`, `buffer_create_type`.
    Fixed(u64),
    Given(Given),
    /// A list that defaults to just the given object, such as a command buffer's `queues`.
    GivenList(Given),
    /// The devices of the call's context or program.
    DeviceList,
    /// The number of entries of that list; `work_dim` too.
    CountOf(usize),
    /// The size in bytes of that payload.
    SizeOf(usize),
    /// A list with the size of each text or binary in that list.
    LengthsOf(usize),
    /// Bytes to create, move, fill or map: the size of the first of `data` that is given and has one, else the least
    /// that remains of `objects`, each a memory parameter with its offset parameter.
    Extent {
        data: Vec<usize>,
        objects: Vec<(usize, Option<usize>)>,
    },
    /// Three numbers: the least that remains of `images`, each an image parameter with its origin parameter.
    /// Empty for the rectangles of buffers.
    Region {
        images: Vec<(usize, usize)>,
    },
    /// Three numbers, all zero.
    Origin,
    /// A list that ends in zero; NULL.
    Properties,
    /// Host or SVM memory that the call reads or writes; NULL if `optional`.
    Memory {
        optional: bool,
    },
    /// Bytes whose type varies: `pattern`, `spec_value`, `il`, `args`; NULL if `optional`.
    Payload {
        optional: bool,
    },
    /// `clSetKernelArg`'s `arg_value`.
    KernelArgument,
    /// NULL. A callback that the call cannot do without is `Required`.
    Callback,
    UserData,
    ErrorCode,
    /// One value, or one for each entry of the list `each`, that `&name` may bind.
    Output {
        mandatory: bool,
        each: Option<usize>,
    },
    /// The list that `clGetDeviceIDs` and its like give, with the parameters for its room and its length.
    Listing {
        room: usize,
        length: usize,
    },
    /// The answer of a `clGet*Info`, with the parameters for the query's name, its room and its size.
    Answer {
        name: usize,
        room: usize,
        size: usize,
    },
    /// The `room` of a listing or an answer. Their `length` and `size` are outputs.
    Room,
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}

impl CType {
    /// What it points to, if it is a pointer to data.
    pub fn pointee(&self) -> Option<&CType> {
        match self {
            Self::Pointer { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The name of its type, if it is a handle.
    pub fn handle(&self) -> Option<&str> {
        match self {
            Self::Handle(name) => Some(name),
            _ => None,
        }
    }

    /// The C declaration of `name` with this type.
    pub fn declare(&self, name: &str) -> String {
        let base = match self {
            Self::Void => "void",
            Self::Char => "char",
            Self::Number(_, name) | Self::Handle(name) => name,
            Self::Struct(layout) => &layout.name,
            Self::Pointer { to, constant: false } => return to.declare(&format!("*{name}")),
            Self::Pointer { to, .. } if to.pointee().is_some() => return to.declare(&format!("const *{name}")),
            Self::Pointer { to, .. } => return format!("const {}", to.declare(&format!("*{name}"))),
            Self::Callback(callback) => return format!("void (*{name})({})", callback.parameter_types()),
        };
        if name.is_empty() { base.to_owned() } else { format!("{base} {name}") }
    }
}

impl fmt::Display for CType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.declare(""))
    }
}

impl Callback {
    /// As C lists them.
    pub fn parameter_types(&self) -> String {
        match self {
            Self::Object(handle) => return format!("{handle}, void *"),
            Self::Event => "cl_event, cl_int, void *",
            Self::ContextError => "const char *, const void *, size_t, void *",
            Self::SvmFree => "cl_command_queue, cl_uint, void **, void *",
            Self::NativeKernel => "void *",
        }
        .to_owned()
    }
}

impl Function {
    /// The index of the parameter with that name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| &*parameter.name == name)
    }
}

impl Given {
    /// Its name in a spec.
    pub fn name(self) -> &'static str {
        match self {
            Self::Platform => "platform",
            Self::Device => "device",
            Self::Context => "context",
            Self::Queue => "queue",
            Self::Program => "program",
        }
    }
}
