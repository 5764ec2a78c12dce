//! The arguments of one call.

use std::borrow::Cow;

use crate::driver::{Image, Words};
use crate::duty::{Hook, Place};
use crate::format::{self, put_text};
use crate::host::{self, Rows};
use crate::plan::Rule;

const MOST_PROPERTIES: u64 = 256;

#[derive(Clone, Copy)]
pub struct Arguments {
    pub hook: &'static Hook,
    pub words: Words,
}

impl Arguments {
    pub fn new(hook: &'static Hook, mut words: Words) -> Self {
        for (word, rule) in words.iter_mut().zip(&hook.rules) {
            if *rule == Rule::Narrow {
                *word &= u64::from(u32::MAX);
            }
        }
        Self { hook, words }
    }

    /// Zero if the function has no such parameter.
    pub fn at(&self, place: Place) -> u64 {
        place.map_or(0, |place| self.words[place])
    }

    pub fn is_blocking(&self) -> bool {
        self.at(self.hook.blocking) != 0
    }

    /// The memory objects and pointers among them.
    pub fn memory(&self) -> impl Iterator<Item = u64> {
        self.hook.rules.iter().zip(self.words).filter(|(rule, _)| **rule == Rule::Memory).map(|(_, word)| word)
    }

    /// What an argument points to; `None` if that cannot be read.
    pub fn pointee(&self, place: usize) -> Option<Cow<'static, [u8]>> {
        let address = self.words[place];
        let list = |address, count: usize, entry: u64| host::offered(address, self.words[count].checked_mul(entry)?);
        match self.hook.rules[place] {
            Rule::Word | Rule::Narrow | Rule::Memory => None,
            Rule::Text => host::text(address).map(Cow::from),
            Rule::Bytes(size) => host::offered(address, size).map(Cow::from),
            Rule::List { count, entry } => list(address, count, entry).map(Cow::from),
            Rule::Properties => {
                let pairs = (0..MOST_PROPERTIES).find(|pair| host::words(address.wrapping_add(16 * pair)) == [0])?;
                host::offered(address, 16 * pairs).map(Cow::from)
            }
            Rule::Texts { count, lengths } => {
                let mut lengths = format::words(list(self.at(lengths), count, 8).unwrap_or_default());
                let mut texts = Vec::new();
                for start in format::words(list(address, count, 8)?) {
                    let length = lengths.next().filter(|length| *length != 0);
                    put_text(&mut texts, length.map_or_else(|| host::text(start), |it| host::offered(start, it))?);
                }
                Some(texts.into())
            }
        }
    }

    /// The entries of a list of handles or pointers.
    pub fn list(&self, place: usize) -> Vec<u64> {
        format::words(&self.pointee(place).unwrap_or_default()).collect()
    }

    /// The host's side of a transfer or a mapping that the driver has accepted.
    pub fn rows(&self, base: u64, pitches: [u64; 2]) -> Rows {
        let hook = self.hook;
        if hook.region.is_none() {
            return Rows::plain(base, self.at(hook.size));
        }
        let region = host::words(self.at(hook.region));
        let lengths = hook.image.map_or(region, |image| Image::of(self.words[image]).box_of(region));
        Rows::new(base, host::words(self.at(hook.host_origin)), lengths, pitches)
    }

    /// The fields of a new image's `cl_image_desc`, from its width on: four lengths, two pitches, the counts of levels
    /// and samples, and the parent.
    pub fn image_description(&self) -> [u64; 8] {
        let ([width, height, depth], [row, slice]) =
            (self.hook.lengths.map(|it| self.at(it)), self.hook.pitches.map(|it| self.at(it)));
        let described = |place| host::words(self.at(Some(place)).wrapping_add(8));
        self.hook.description.map_or([width, height, depth, 0, row, slice, 0, 0], described)
    }
}
