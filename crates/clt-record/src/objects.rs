//! The objects of a recorded process. Drivers use addresses again, so each object has a number of its own.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use clt_api::{Image, ImageArgument, Pitches};
use clt_source::Variable;
use clt_value::Scalar;

use crate::data::Data;
use crate::follow::Argument;
use crate::sources::Recipe;

const LARGEST_IN_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(usize);

pub struct Object<'a> {
    /// Such as `cl_mem`; empty if it is no handle.
    pub handle_type: &'static str,
    pub detail: Detail<'a>,
    /// The context, queue or memory that it was made in or from.
    pub parent: Option<Id>,
    /// The application's.
    pub references: u64,
    /// Whether any action names it, besides those that make and release it.
    pub is_used: bool,
    /// The last action that names it.
    pub last_action: usize,
}

pub enum Detail<'a> {
    None,
    Queue(Queue),
    Event(Event),
    Memory(Box<Memory<'a>>),
    Mapping { is_written: bool },
    Read(Box<Read>),
    Program(Box<Program>),
    Kernel(Box<Kernel<'a>>),
}

#[derive(Default)]
pub struct Queue {
    pub is_in_order: bool,
    /// The case's own `queue` would do for it.
    pub is_plain: bool,
    pub commands: u64,
    /// So many of its first commands are complete at this point of a replay.
    pub complete: u64,
}

#[derive(Default)]
pub struct Event {
    /// Its command's number in the queue, from 1.
    pub place: u64,
    pub is_complete: bool,
}

/// A buffer, an image or SVM.
#[derive(Default)]
pub struct Memory<'a> {
    pub size: u64,
    pub flags: u64,
    pub image: Option<Image>,
    /// For a sub-buffer, where it starts in its parent.
    pub origin: Option<u64>,
    /// What a plain buffer starts with.
    pub initial: Option<Data<'a>>,
    /// Its first use overwrites all of it.
    pub is_overwritten: bool,
    /// That of the first parameter that it was passed to.
    pub name: Option<String>,
    /// What kernels take it for.
    pub scalar: Option<Scalar>,
    /// All offsets and sizes in it, joined by `|`: the lowest bit tells how large an element can be.
    pub cuts: u64,
    pub mappings_for_writing: usize,
}

/// The host memory that a command fills.
pub struct Read {
    /// From the pointer to the last byte.
    pub size: u64,
    /// `None` if the bytes have no gaps.
    pub rows: Option<Rows>,
    /// The call has no way to make this memory itself.
    pub needs_room: bool,
    /// A later command takes it.
    pub is_passed_on: bool,
}

/// A box of bytes, rows and slices.
pub struct Rows {
    pub origin: [usize; 3],
    pub lengths: [usize; 3],
    pub pitches: Pitches,
}

#[derive(Default)]
pub struct Program {
    pub source: Option<Rc<[u8]>>,
    /// What its binary was built with, if its source stands for that.
    pub first_options: Option<String>,
    /// What its latest build is made of.
    pub recipes: Vec<Recipe>,
    /// One `clBuildProgram` of its one recipe gives the same.
    pub is_plain: bool,
    pub builds: usize,
    pub first_kernel: Option<String>,
    /// The programs that it was compiled or linked with.
    pub inputs: Vec<Id>,
    /// Known only if the log has no data.
    pub is_launched: bool,
}

#[derive(Clone, Default)]
pub struct Kernel<'a> {
    pub name: String,
    pub recipes: Vec<Recipe>,
    pub is_plain: bool,
    /// Read when first needed; empty if they are not known.
    pub parameters: Option<Rc<[Variable]>>,
    pub arguments: BTreeMap<u64, Argument<'a>>,
    /// Why its arguments do not tell all that it gets.
    pub problem: Option<String>,
}

/// Some memory, or these bytes of it.
#[derive(Clone)]
pub struct Place {
    pub object: Id,
    pub bytes: Option<Range<u64>>,
}

impl Place {
    /// Where a byte of it is in its object.
    pub fn offset(&self, byte: u64) -> u64 {
        self.bytes.as_ref().map_or(0, |bytes| bytes.start).saturating_add(byte)
    }
}

impl From<Id> for Place {
    fn from(object: Id) -> Self {
        Self { object, bytes: None }
    }
}

#[derive(Default)]
pub struct Objects<'a>(Vec<Object<'a>>);

macro_rules! details {
    ($($get:ident $change:ident $variant:ident $ty:ty;)*) => {$(
        pub fn $get(&self, id: Id) -> Option<&$ty> {
            if let Detail::$variant(detail) = &self[id].detail { Some(detail) } else { None }
        }

        pub fn $change(&mut self, id: Id) -> Option<&mut $ty> {
            if let Detail::$variant(detail) = &mut self[id].detail { Some(detail) } else { None }
        }
    )*};
}

impl<'a> Objects<'a> {
    details! {
        queue queue_mut Queue Queue;
        event event_mut Event Event;
        memory memory_mut Memory Memory<'a>;
        read read_mut Read Read;
        program program_mut Program Program;
        kernel kernel_mut Kernel Kernel<'a>;
    }

    pub fn add(&mut self, handle_type: &'static str, parent: Option<Id>, detail: Detail<'a>) -> Id {
        self.0.push(Object { handle_type, detail, parent, references: 1, is_used: false, last_action: 0 });
        Id(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.0.len()).map(Id)
    }

    pub fn image_argument(&self, id: Id) -> Option<ImageArgument> {
        let Image { kind, order, channel_type, .. } = *self.memory(id)?.image.as_ref()?;
        Some(ImageArgument { kind, pixel_size: clt_api::image_pixel_size(order, channel_type)?, may_be_depth: false })
    }

    /// The scalar that shows some memory best, and divides every part of it that is named.
    pub fn scalar(&self, id: Id) -> Scalar {
        let Some(memory) = self.memory(id) else {
            let scalar = self[id].parent.map_or(Scalar::UChar, |parent| self.scalar(parent));
            return if self.read(id).is_some_and(|it| it.size % scalar.size() as u64 != 0) {
                Scalar::UChar
            } else {
                scalar
            };
        };
        let pixel = memory.image.as_ref().and_then(|it| clt_api::image_pixel_type(it.order, it.channel_type)?.scalar());
        // Large memory of no known type is quicker to compare in words.
        let wanted = memory.scalar.or((memory.size > LARGEST_IN_BYTES).then_some(Scalar::UInt));
        pixel.or(wanted.filter(|scalar| memory.cuts % scalar.size() as u64 == 0)).unwrap_or(Scalar::UChar)
    }

    /// Makes sure that an element of that memory, or of what it maps, starts at each of these offsets, joined by `|`.
    pub fn cut(&mut self, id: Id, offsets: u64) {
        let owner = if self.memory(id).is_some() { Some(id) } else { self[id].parent };
        owner.and_then(|it| self.memory_mut(it)).into_iter().for_each(|memory| memory.cuts |= offsets);
    }

    /// Whether it is an image, or a mapping of one.
    pub fn has_pixels(&self, id: Id) -> bool {
        let is_image = |id: Id| self.memory(id).map(|memory| memory.image.is_some());
        is_image(id).or_else(|| is_image(self[id].parent?)) == Some(true)
    }

    /// Whether a replay knows at this point that the event is complete.
    pub fn is_complete(&self, id: Id) -> bool {
        let queue = self[id].parent.and_then(|queue| self.queue(queue));
        self.event(id).is_none_or(|event| event.is_complete || queue.is_some_and(|it| it.complete >= event.place))
    }

    pub fn note_complete(&mut self, id: Id) {
        let Some(event) = self.event_mut(id) else { return };
        event.is_complete = true;
        let place = event.place;
        if let Some(queue) = self[id].parent.and_then(|queue| self.queue_mut(queue)).filter(|it| it.is_in_order) {
            queue.complete = queue.complete.max(place);
        }
    }
}

impl<'a> Index<Id> for Objects<'a> {
    type Output = Object<'a>;

    fn index(&self, id: Id) -> &Object<'a> {
        &self.0[id.0]
    }
}

impl<'a> IndexMut<Id> for Objects<'a> {
    fn index_mut(&mut self, id: Id) -> &mut Object<'a> {
        &mut self.0[id.0]
    }
}
