//! One argument of a call, with what clt knows of the memory that it points to.

use std::sync::Arc;

use clt_eval::Object;
use clt_opencl::{Block, Word};
use clt_value::Type;

#[derive(Clone, Debug, Default)]
pub struct Arg {
    pub word: Word,
    /// Only a device could tell its value.
    pub unknown: bool,
    /// What the spec named.
    pub object: Option<Object>,
    pub pointee: Option<Pointee>,
}

#[derive(Clone, Debug)]
pub struct Pointee {
    /// Bytes from the pointer to the end of its memory.
    pub room: usize,
    pub content: Content,
    /// Memory made for this argument.
    pub block: Option<Arc<Block>>,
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

impl Arg {
    pub const NULL: Self = Self { word: 0, unknown: false, object: None, pointee: None };
    pub const UNKNOWN: Self = Self { word: 0, unknown: true, object: None, pointee: None };

    pub fn owning(block: Block, content: Content) -> Self {
        let word = block.address();
        let pointee = Pointee { room: block.size(), content, block: Some(Arc::new(block)) };
        Self { word, pointee: Some(pointee), ..Self::NULL }
    }

    pub fn text(text: &[u8]) -> Self {
        Self::owning(Block::holding(&[text, &[0]].concat()), Content::Text)
    }

    pub fn bytes(bytes: &[u8], element: Option<Type>) -> Self {
        Self::owning(Block::holding(bytes), Content::Bytes(element))
    }

    /// An array whose entries take `width` bytes each.
    pub fn list(entries: Vec<Arg>, width: usize) -> Self {
        let bytes: Vec<u8> =
            entries.iter().flat_map(|entry| entry.word.to_le_bytes().into_iter().take(width)).collect();
        Self::owning(Block::holding(&bytes), Content::List(entries))
    }

    /// An array of handles, pointers or sizes.
    pub fn words<T: Into<Arg>>(entries: impl IntoIterator<Item = T>) -> Self {
        Self::list(entries.into_iter().map(Into::into).collect(), size_of::<usize>())
    }

    pub fn output(room: usize) -> Self {
        Self::owning(Block::new(room), Content::Output)
    }

    pub fn memory(address: Word, room: usize) -> Self {
        Self { word: address, pointee: Some(Pointee { room, content: Content::Memory, block: None }), ..Self::NULL }
    }

    pub fn nothing(size: usize) -> Self {
        Self { pointee: Some(Pointee { room: size, content: Content::Nothing, block: None }), ..Self::NULL }
    }

    pub fn number(&self) -> Option<usize> {
        (!self.unknown).then_some(self.word as usize)
    }

    pub fn is_null(&self) -> bool {
        self.word == 0 && !self.unknown && self.object.is_none()
    }

    /// The bytes of what it points to, without a text's NUL.
    pub fn size(&self) -> Option<usize> {
        let pointee = self.pointee.as_ref()?;
        Some(pointee.room - usize::from(matches!(pointee.content, Content::Text)))
    }

    pub fn entries(&self) -> Option<&[Arg]> {
        match &self.pointee.as_ref()?.content {
            Content::List(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn block(&self) -> Option<&Block> {
        self.pointee.as_ref()?.block.as_deref()
    }

    /// What the memory that it points to holds now.
    pub fn contents(&self) -> Vec<u8> {
        let room = self.pointee.as_ref().filter(|_| self.word != 0).map_or(0, |pointee| pointee.room);
        let mut bytes = vec![0; room];
        if room > 0 {
            clt_opencl::read(self.word, &mut bytes);
        }
        bytes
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
