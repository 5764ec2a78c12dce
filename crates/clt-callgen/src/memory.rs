//! Buffers, images and SVM as windows on stores of bytes, and boxes of rows inside them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::action::{Id, only_if};
use crate::bytes::Contents;
use crate::image::{Image, Triple};

/// The most bytes that one command moves.
pub const LARGEST_TRANSFER: u64 = (4 << 20) + 64;
/// More would make an expectation too long to read.
const MOST_PIECES: usize = 36;
const MOST_ROWS: u64 = 1 << 16;

pub const KERNEL_ACCESS: [&str; 4] = ["", "CL_MEM_READ_WRITE", "CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"];
pub const HOST_ACCESS: [&str; 4] = ["", "CL_MEM_HOST_READ_ONLY", "CL_MEM_HOST_WRITE_ONLY", "CL_MEM_HOST_NO_ACCESS"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Buffer,
    Svm,
    Image(Image),
}

#[derive(Clone, Debug)]
pub struct Memory {
    pub id: Id,
    pub name: String,
    pub kind: Kind,
    /// The id of the memory whose bytes these are: its own, unless it was made from another.
    pub store: Id,
    pub parent: Option<Id>,
    pub start: u64,
    pub size: u64,
    pub kernel_access: &'static str,
    pub host_access: &'static str,
    /// The array, and the place in it, that the store was given with `CL_MEM_USE_HOST_PTR`.
    pub lender: Option<(String, u64)>,
    pub destructors: Vec<String>,
}

impl Memory {
    pub fn new(id: Id, name: &str, kind: Kind, size: u64) -> Self {
        let (name, parent, lender, destructors) = (name.into(), None, None, Vec::new());
        Self {
            id,
            name,
            kind,
            store: id,
            parent,
            start: 0,
            size,
            kernel_access: "",
            host_access: "",
            lender,
            destructors,
        }
    }

    /// A part of it, which inherits its flags.
    pub fn child(&self, id: Id, name: &str, kind: Kind, range: Range<u64>) -> Self {
        let (start, size) = (self.start + range.start, range.end - range.start);
        Self {
            id,
            name: name.into(),
            kind,
            parent: Some(self.id),
            start,
            size,
            destructors: Vec::new(),
            ..self.clone()
        }
    }

    pub fn image(&self) -> Option<Image> {
        if let Kind::Image(image) = self.kind { Some(image) } else { None }
    }

    pub fn host_may(&self, writes: bool) -> bool {
        ["", if writes { "CL_MEM_HOST_WRITE_ONLY" } else { "CL_MEM_HOST_READ_ONLY" }].contains(&self.host_access)
    }

    pub fn kernels_may(&self, writes: bool) -> bool {
        self.kernel_access != if writes { "CL_MEM_READ_ONLY" } else { "CL_MEM_WRITE_ONLY" }
    }

    /// A command uses the whole of an object, however few bytes it moves.
    pub fn touch(&self, writes: bool) -> Touch {
        Touch { store: self.store, range: self.start..self.start + self.size, writes }
    }

    pub fn pointer(&self, offset: u64) -> String {
        pointer(&self.name, offset)
    }

    /// Where a region of the image lies in the store.
    pub fn pixels(&self, origin: Triple, region: Triple) -> Option<Block> {
        let image = self.image().filter(|image| image.holds(origin, region))?;
        let (pixel, [width, height, _]) = (image.format().pixel_size(), image.size);
        let (row, slice) = (pixel * width, pixel * width * height);
        let start = self.start + origin[0] * pixel + origin[1] * row + origin[2] * slice;
        Some(Block { start, row, slice, extent: [region[0] * pixel, region[1], region[2]] })
    }

    /// Where a block of the buffer lies in the store.
    pub fn inside(&self, block: Block) -> Option<Block> {
        only_if(block.span().end <= self.size)?;
        Some(Block { start: self.start + block.start, ..block })
    }
}

pub fn pointer(array: &str, offset: u64) -> String {
    if offset == 0 { array.into() } else { format!("address({array}[{offset}])") }
}

#[derive(Clone, Debug)]
pub struct Touch {
    pub store: Id,
    pub range: Range<u64>,
    pub writes: bool,
}

impl Touch {
    pub fn conflicts(&self, other: &Self) -> bool {
        self.store == other.store && (self.writes || other.writes) && overlap(&self.range, &other.range)
    }
}

pub fn overlap(one: &Range<u64>, other: &Range<u64>) -> bool {
    one.start < other.end && other.start < one.end
}

/// Rows of bytes. No part of `extent` is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub start: u64,
    pub row: u64,
    pub slice: u64,
    /// Bytes, rows and slices.
    pub extent: Triple,
}

/// Bytes that lie together at both ends of a copy: where they are, and where they go.
pub type Piece = (Range<u64>, u64);

impl Block {
    /// `gaps` are the bytes after each row and the rows after each slice.
    pub fn spaced(origin: Triple, extent: Triple, gaps: [u64; 2]) -> Option<Self> {
        only_if(!extent.contains(&0))?;
        let row = extent[0] + gaps[0];
        let slice = row * (extent[1] + gaps[1]);
        Some(Self { start: origin[0] + origin[1] * row + origin[2] * slice, row, slice, extent })
    }

    pub fn bytes(&self) -> u64 {
        self.extent.iter().product()
    }

    /// From its first byte to its last.
    pub fn span(&self) -> Range<u64> {
        let [width, height, depth] = self.extent;
        self.start..self.start + (depth - 1) * self.slice + (height - 1) * self.row + width
    }

    fn row_starts(self) -> impl Iterator<Item = u64> {
        let [_, height, depth] = self.extent;
        (0..depth).flat_map(move |z| (0..height).map(move |y| self.start + z * self.slice + y * self.row))
    }

    /// `None` if there are too many.
    pub fn pieces(self, to: Self) -> Option<Vec<Piece>> {
        only_if(self.bytes() <= LARGEST_TRANSFER && self.extent[1] * self.extent[2] <= MOST_ROWS)?;
        let mut pieces: Vec<Piece> = Vec::new();
        for (from, to) in self.row_starts().zip(to.row_starts()) {
            match pieces.last_mut() {
                Some((last, goal)) if last.end == from && *goal + (last.end - last.start) == to => {
                    last.end += self.extent[0];
                }
                _ => pieces.push((from..from + self.extent[0], to)),
            }
            only_if(pieces.len() <= MOST_PIECES)?;
        }
        Some(pieces)
    }
}

pub fn copy(source: &Contents, pieces: &[Piece], target: &mut Contents) {
    for (range, to) in pieces {
        target.replace(*to..to + (range.end - range.start), source.part(range.clone(), *to));
    }
}

/// Every memory that was made, released or not, with what it will hold when the commands so far have run.
#[derive(Clone, Default)]
pub struct Memories {
    objects: BTreeMap<Id, Memory>,
    stores: BTreeMap<Id, Contents>,
}

impl Memories {
    pub fn add(&mut self, memory: Memory) {
        self.stores.entry(memory.store).or_default();
        self.objects.insert(memory.id, memory);
    }

    pub fn get(&self, id: Id) -> Option<&Memory> {
        self.objects.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Memory> {
        self.objects.values()
    }

    pub fn add_destructor(&mut self, id: Id, callback: String) -> Option<()> {
        self.objects.get_mut(&id).map(|memory| memory.destructors.push(callback))
    }

    pub fn contents(&self, memory: &Memory) -> &Contents {
        &self.stores[&memory.store]
    }

    pub fn contents_mut(&mut self, memory: &Memory) -> &mut Contents {
        self.stores.entry(memory.store).or_default()
    }
}
