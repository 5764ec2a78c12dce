//! Where calls go: to a driver, or to something that takes them in its place.

use clt_api::{Function, Image, Query};
use clt_eval::Result;
use clt_opencl::{Region, Word};
use clt_syntax::Span;
use clt_value::Type;

use crate::Arg;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reply {
    pub value: Word,
    /// `None` if the function has none, or `errcode_ret` was NULL.
    pub status: Option<i32>,
}

/// Bytes of clt's own, and the way they go.
pub enum Flow<'a> {
    From(&'a mut [u8]),
    To(&'a [u8]),
}

impl Flow<'_> {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::From(bytes) => bytes,
            Self::To(bytes) => bytes,
        }
    }

    /// For a blocking call, which is done with the bytes when it returns.
    pub fn pointer(&mut self) -> Arg {
        let address = match self {
            Self::From(bytes) => bytes.as_mut_ptr() as Word,
            Self::To(bytes) => bytes.as_ptr() as Word,
        };
        Arg::memory(address, self.bytes().len(), None)
    }

    pub fn choose<T>(&self, reading: T, writing: T) -> T {
        if matches!(self, Self::From(_)) { reading } else { writing }
    }
}

/// A place in host, SVM or mapped memory.
pub struct HostPlace {
    pub base: Word,
    pub offset: usize,
    /// Further on by so many of each deferred pitch.
    pub pitches: Vec<(usize, Word)>,
    /// All of the memory, if it is there to be touched.
    pub region: Option<Region>,
    pub is_drivers: bool,
}

/// What clt's next calls are for. A driver has no use for it.
pub enum Intent<'a> {
    /// Making the memory with this name.
    Declaring(&'a str),
    /// This is the memory that is being declared.
    HostArray(&'a Arg),
    /// A struct's field will point to this.
    FieldData(&'a Arg),
    Writing {
        memory: Word,
        element: &'a Type,
        bytes: &'a [u8],
    },
    Reading {
        memory: Word,
        room: &'a [u8],
    },
}

pub trait Port: Send + Sync {
    /// Why the case cannot call this function, if it cannot.
    fn require(&self, function: &Function, span: Span) -> Result<()>;
    fn invoke(&self, function: &Function, arguments: &[Arg], span: Span) -> Result<Reply>;
    /// Memory that the driver said it gave.
    fn region(&self, address: Word, size: usize) -> Option<Region>;
    fn copy(&self, place: &HostPlace, flow: Flow);
    /// Surrounds the building of the case's program.
    fn build(&self, calls: &mut dyn FnMut(), span: Span) -> Result<()>;

    /// A text that the driver owns.
    fn text(&self, _address: Word) -> Option<Region> {
        None
    }

    fn announce(&self, _intent: Intent, _span: Span) -> Result<()> {
        Ok(())
    }

    // A port that cannot answer a question now gives deferred values, with which clt goes on.

    /// For the whole list of devices that this query gives.
    fn defer_devices(&self, _owner: Word, _query: &Query) -> Option<Word> {
        None
    }

    /// For the device of a queue that clt is about to make in a context other than its own.
    fn defer_device(&self, _context: Word) -> Option<Word> {
        None
    }

    /// For the length of a program's binary, and for the binary.
    fn defer_binary(&self, _program: Word) -> Option<(Arg, Arg)> {
        None
    }

    /// Whether the port sees to it that the format is listed for one of these kinds of access.
    fn defer_format(&self, _image: &Image, _accesses: &[Word], _is_mandatory: bool) -> bool {
        false
    }
}
