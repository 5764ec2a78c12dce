//! What the objects of expressions stand for.

use std::sync::Arc;

use clt_driver::{Region, Word};
use clt_eval::{Object, Shape};
use clt_value::{Array, Type};

use super::{CallbackLog, HoldingId};

#[derive(Clone, Debug)]
pub struct Resource {
    pub kind: Kind,
    /// The handle or address; zero without a device.
    pub raw: Word,
    /// `None` for what the case does not own.
    pub holding: Option<HoldingId>,
    /// For memory whose elements are known.
    pub view: Option<View>,
    /// For a context, and what is made in it: its devices, if a call named them.
    pub devices: Option<Devices>,
    /// For a host array.
    pub memory: Option<Region>,
    /// For a sampler whose settings are known: those of `clCreateSampler`, in its order.
    pub sampler: Option<[Word; 3]>,
    /// The declaration, by its number, while the memory is not yet made.
    pub pending: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// With its C type, such as `cl_mem`.
    Handle(Arc<str>),
    Host,
    Svm,
    Mapped,
    /// An address from the driver, which the host may or may not be able to read.
    Pointer,
    Callback(Arc<CallbackLog>),
    /// The kernel argument `local(...)`, with its bytes.
    Local(usize),
    /// A value that only the driver will know. `raw` is the backend's name for it.
    Deferred,
}

#[derive(Clone, Debug)]
pub enum Devices {
    Listed(Arc<[Word]>),
    /// The backend's name for a list that only the driver will know.
    Deferred(Word),
}

/// From one index of a dimension to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Bytes(usize),
    Deferred(Word),
}

#[derive(Clone, Debug)]
pub struct View {
    pub shape: Shape,
    pub data: Data,
    /// The memory's flags, or a mapping's.
    pub flags: Word,
    /// An image's type; also for a mapping of one.
    pub image: Option<Word>,
    /// An image's channel order and channel type, once they are known.
    pub format: Option<[u32; 2]>,
    /// For a mapped image.
    pub strides: Option<Vec<Stride>>,
    /// Bytes of canary behind it.
    pub guard: usize,
    /// Memory without elements, whose canary ends where this memory starts.
    pub front_guard: Option<Object>,
}

/// What the spec gave some memory.
#[derive(Clone, Debug)]
pub enum Data {
    None,
    /// Too big to compute when checking, or dependent on the device.
    Unknown,
    Known(Array),
}

impl Resource {
    pub fn new(kind: Kind, raw: Word) -> Self {
        Self { kind, raw, holding: None, view: None, devices: None, memory: None, sampler: None, pending: None }
    }

    pub fn handle(kind: &str, raw: Word) -> Self {
        Self::new(Kind::Handle(kind.into()), raw)
    }

    pub fn handle_type(&self) -> Option<&str> {
        match &self.kind {
            Kind::Handle(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self.kind, Kind::Host | Kind::Svm | Kind::Mapped | Kind::Pointer)
    }

    /// Such as "a cl_kernel".
    pub fn noun(&self) -> String {
        match &self.kind {
            Kind::Handle(kind) => match self.view.as_ref().map(|view| view.image) {
                Some(Some(_)) => "an image".to_owned(),
                Some(None) => "a buffer".to_owned(),
                None => format!("a {kind}"),
            },
            Kind::Host => "a host array".to_owned(),
            Kind::Svm => "an SVM pointer".to_owned(),
            Kind::Mapped => "a mapped pointer".to_owned(),
            Kind::Pointer => "a pointer".to_owned(),
            Kind::Callback(_) => "a callback".to_owned(),
            Kind::Local(_) => "local memory".to_owned(),
            Kind::Deferred => "a value that only the driver will know".to_owned(),
        }
    }
}

impl View {
    pub fn new(shape: Shape, flags: Word) -> Self {
        Self { shape, data: Data::None, flags, image: None, format: None, strides: None, guard: 0, front_guard: None }
    }

    /// The element and the dimensions, if all are known.
    pub fn layout(&self) -> Option<(&Type, Vec<usize>)> {
        Some((self.shape.element.as_ref()?, self.shape.dimensions.iter().copied().collect::<Option<_>>()?))
    }

    pub fn size(&self) -> Option<usize> {
        let (element, dimensions) = self.layout()?;
        let bytes = |stride: &Stride| if let Stride::Bytes(bytes) = stride { Some(*bytes) } else { None };
        // Where a pitch is deferred, the memory is at least as large as without gaps.
        Some(match self.strides.as_ref().and_then(|strides| strides.iter().map(bytes).collect::<Option<Vec<_>>>()) {
            Some(_) if dimensions.contains(&0) => 0,
            Some(strides) => {
                let reaches = dimensions.iter().zip(strides).map(|(length, by)| (length - 1).saturating_mul(by));
                reaches.fold(element.size(), usize::saturating_add)
            }
            None => dimensions.iter().fold(element.size(), |size, length| size.saturating_mul(*length)),
        })
    }

    /// Width, height and depth, as a region counts them.
    pub fn extent(&self) -> Option<[usize; 3]> {
        let (_, dimensions) = self.layout()?;
        Some(std::array::from_fn(|axis| dimensions.iter().rev().nth(axis).copied().unwrap_or(1)))
    }
}
