//! One argument of a call, with what clt knows of the memory that it points to.

use clt_eval::Object;
use clt_opencl::{Region, Word};
use clt_value::Type;

#[derive(Clone, Debug, Default)]
pub struct Arg {
    pub word: Word,
    pub certainty: Certainty,
    /// What the spec named.
    pub object: Option<Object>,
    pub pointee: Option<Pointee>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Certainty {
    #[default]
    Known,
    /// Only a device could tell, or clt has yet to supply it.
    Unknown,
    /// Only the driver will know. The word is the port's name for it.
    Deferred,
}

#[derive(Clone, Debug)]
pub struct Pointee {
    /// Bytes from the pointer to the end of its memory.
    pub room: usize,
    pub content: Content,
    /// `None` where there is nothing for clt to read.
    pub region: Option<Region>,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// With its final NUL.
    Text,
    List(Vec<Arg>),
    /// Elements of this type, if they have one.
    Bytes(Option<Type>),
    /// Poison for the driver to overwrite.
    Output,
    /// Memory that something else owns.
    Memory,
    /// A null kernel argument, for which only the size counts.
    Nothing,
}

/// A little-endian number of up to eight bytes.
pub fn word_of(bytes: &[u8]) -> Word {
    bytes.iter().take(size_of::<Word>()).rev().fold(0, |word, byte| word << 8 | Word::from(*byte))
}

pub fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default()).into_owned()
}

impl Arg {
    pub const NULL: Self = Self { word: 0, certainty: Certainty::Known, object: None, pointee: None };
    pub const UNKNOWN: Self = Self { word: 0, certainty: Certainty::Unknown, object: None, pointee: None };

    pub fn deferred(word: Word) -> Self {
        Self { word, certainty: Certainty::Deferred, ..Self::NULL }
    }

    pub fn owning(region: Region, content: Content) -> Self {
        let (word, room) = (region.address(), region.size());
        Self { word, pointee: Some(Pointee { room, content, region: Some(region) }), ..Self::NULL }
    }

    pub fn text(text: &[u8]) -> Self {
        Self::owning(Region::holding(&[text, &[0]].concat()), Content::Text)
    }

    pub fn bytes(bytes: &[u8], element: Option<Type>) -> Self {
        Self::owning(Region::holding(bytes), Content::Bytes(element))
    }

    /// An array whose entries take `width` bytes each.
    pub fn list(entries: Vec<Arg>, width: usize) -> Self {
        let bytes: Vec<u8> =
            entries.iter().flat_map(|entry| entry.word.to_le_bytes().into_iter().take(width)).collect();
        Self::owning(Region::holding(&bytes), Content::List(entries))
    }

    /// An array of handles, pointers or sizes.
    pub fn words<T: Into<Arg>>(entries: impl IntoIterator<Item = T>) -> Self {
        Self::list(entries.into_iter().map(Into::into).collect(), size_of::<usize>())
    }

    pub fn output(room: usize) -> Self {
        Self::owning(Region::poisoned(room), Content::Output)
    }

    pub fn memory(address: Word, room: usize, region: Option<Region>) -> Self {
        Self { word: address, pointee: Some(Pointee { room, content: Content::Memory, region }), ..Self::NULL }
    }

    pub fn nothing(size: usize) -> Self {
        Self { pointee: Some(Pointee { room: size, content: Content::Nothing, region: None }), ..Self::NULL }
    }

    pub fn is_known(&self) -> bool {
        self.certainty == Certainty::Known
    }

    /// Whether it is known, and so is each of its entries.
    pub fn is_all_known(&self) -> bool {
        self.is_known() && self.entries().unwrap_or_default().iter().all(Self::is_known)
    }

    pub fn number(&self) -> Option<usize> {
        self.is_known().then_some(self.word as usize)
    }

    pub fn is_null(&self) -> bool {
        self.word == 0 && self.is_known() && self.object.is_none()
    }

    /// The bytes of what it points to, without a text's NUL.
    pub fn size(&self) -> Option<usize> {
        let pointee = self.pointee.as_ref()?;
        Some(pointee.room - usize::from(matches!(pointee.content, Content::Text)))
    }

    pub fn content(&self) -> Option<&Content> {
        Some(&self.pointee.as_ref()?.content)
    }

    pub fn is_output(&self) -> bool {
        matches!(self.content(), Some(Content::Output))
    }

    pub fn entries(&self) -> Option<&[Arg]> {
        match self.content()? {
            Content::List(entries) => Some(entries),
            _ => None,
        }
    }

    /// The words of its entries; none if it is no list.
    pub fn entry_words(&self) -> Vec<Word> {
        self.entries().unwrap_or_default().iter().map(|entry| entry.word).collect()
    }

    pub fn region(&self) -> Option<&Region> {
        self.pointee.as_ref()?.region.as_ref()
    }

    /// What the memory that it points to holds now.
    pub fn contents(&self) -> Vec<u8> {
        self.region().map(Region::bytes).unwrap_or_default()
    }

    /// Puts bytes where it points, as far as there is room.
    pub fn store(&self, bytes: &[u8]) {
        self.region().inspect(|region| region.write(&bytes[..bytes.len().min(region.size())]));
    }
}

impl From<Word> for Arg {
    fn from(word: Word) -> Self {
        Self { word, ..Self::NULL }
    }
}

impl From<usize> for Arg {
    fn from(number: usize) -> Self {
        (number as Word).into()
    }
}

impl From<u32> for Arg {
    fn from(number: u32) -> Self {
        Word::from(number).into()
    }
}

impl From<Option<usize>> for Arg {
    fn from(number: Option<usize>) -> Self {
        number.map_or(Self::UNKNOWN, Self::from)
    }
}
