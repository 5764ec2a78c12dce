//! A function of the API, and the C types in its prototype.

use std::fmt;
use std::sync::Arc;

use clt_value::{Scalar, StructType};

use crate::constants::{EXECUTION_STATUS, STATUS};
use crate::{Effect, Given, Part, Role};

/// Major and minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u8, pub u8);

#[derive(Clone, Debug, PartialEq)]
pub enum CType {
    Void,
    /// C's plain `char`, so that a pointer to it is text.
    Char,
    /// Any integer, flag set or real, with the name that [`crate::Api::spell`] knows its values by.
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
    /// `None` unless it is a core function.
    pub since: Option<Version>,
    /// The `khr` or `ext` extension that it belongs to. A suite's own function has none.
    pub extension: Option<Arc<str>>,
    /// Its index in a driver's dispatch table.
    pub slot: Option<usize>,
    pub effect: Effect,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Arc<str>,
    pub ty: CType,
    pub role: Role,
    pub part: Option<Part>,
    /// For a list, the parameter that says how many entries it has.
    pub counted_by: Option<usize>,
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}

impl CType {
    /// The `cl_int` that holds `CL_COMPLETE` and its like.
    pub(crate) fn execution_status() -> Self {
        Self::Number(Scalar::Int, EXECUTION_STATUS.into())
    }

    /// The bytes of one value. Memory of no type counts in bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Void | Self::Char => 1,
            Self::Number(scalar, _) => scalar.size(),
            Self::Struct(layout) => layout.size,
            Self::Handle(_) | Self::Pointer { .. } | Self::Callback(_) => size_of::<usize>(),
        }
    }

    /// The bytes of one entry of the list that it points to, or else its own.
    pub fn pointee_size(&self) -> usize {
        self.pointee().unwrap_or(self).size()
    }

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
            Self::Number(_, name) if &**name == EXECUTION_STATUS => STATUS,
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
    /// How the driver passes each parameter.
    pub fn parameter_scalars(&self) -> &'static [Scalar] {
        use Scalar::{Int, Pointer, UInt};
        match self {
            Self::Object(_) => &[Pointer, Pointer],
            Self::Event => &[Pointer, Int, Pointer],
            Self::ContextError => &[Pointer, Pointer, Scalar::SIZE_T, Pointer],
            Self::SvmFree => &[Pointer, UInt, Pointer, Pointer],
            Self::NativeKernel => &[Pointer],
        }
    }

    /// The type of its first parameter, if that is a handle.
    pub fn object_type(&self) -> Option<&str> {
        match self {
            Self::Object(handle) => Some(handle),
            Self::Event => Some("cl_event"),
            Self::SvmFree => Some("cl_command_queue"),
            Self::ContextError | Self::NativeKernel => None,
        }
    }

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

    /// The index of the first parameter that plays that part.
    pub fn part(&self, part: Part) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.part == Some(part))
    }

    /// The index of the first parameter with such a role.
    pub fn with_role(&self, wanted: impl Fn(&Role) -> bool) -> Option<usize> {
        self.parameters.iter().position(|parameter| wanted(&parameter.role))
    }

    /// The parameter that is retained, released, completed, opened to the host, unmapped or freed. It is a list if its
    /// part is [`Part::Pointers`].
    pub fn subject(&self) -> Option<usize> {
        match self.effect {
            Effect::Retains | Effect::Releases | Effect::CompletesUserEvent => Some(0),
            Effect::Unmaps | Effect::MapsSvm | Effect::UnmapsSvm | Effect::FreesSvm => {
                self.part(Part::Pointers).or_else(|| self.with_role(|role| matches!(role, Role::Memory { .. })))
            }
            _ => None,
        }
    }

    /// The arguments with which a [deallocator](crate::Api::deallocator) frees that pointer.
    pub fn freeing_arguments(&self, context: u64, pointer: u64) -> Vec<u64> {
        let argument = |(index, parameter): (usize, &Parameter)| match parameter.part {
            Some(Part::Context) => context,
            _ if self.subject() == Some(index) => pointer,
            _ => 0,
        };
        self.parameters.iter().enumerate().map(argument).collect()
    }

    /// Whether a getter needs nothing but its object, and perhaps a device.
    pub(crate) fn needs_only_object(&self) -> bool {
        let asked = self.parameters.iter().skip(1).filter(|parameter| parameter.role != Role::Given(Given::Device));
        // What is left is the query's name, the room, the answer and its size.
        asked.count() == 4 && self.parameters[0].ty.handle().is_some()
    }

    /// Whether the call reads a buffer or an image into that parameter.
    pub fn reads_into(&self, parameter: &Parameter) -> bool {
        self.effect == Effect::Reads && parameter.part == Some(Part::HostPointer)
    }
}
