//! Which C variable each word of the walk stands for.

use clt_export::Body;
use clt_opencl::Word;

use super::{Form, Symbol};

/// Stand-ins start here, where no address of the host is, and are this many bits apart.
const STAND_INS: Word = 0xC1 << 56;
const SPACING: u32 = 36;

/// A pitch of a mapped image: the number that stands in for it, and its variable.
pub type Pitch = (Word, String);

#[derive(Clone)]
pub struct Place {
    pub symbol: Symbol,
    /// The block in which its variable is declared.
    pub block: usize,
    /// The greatest first.
    pitches: Vec<Pitch>,
}

#[derive(Default)]
pub struct Places {
    stand_ins: Vec<Place>,
    /// Memory of this process, with its start and size.
    real: Vec<(Word, usize, Place)>,
    /// The host's side of the transfer in progress.
    lent: Option<(Word, Symbol)>,
}

impl Places {
    pub fn is_full(&self) -> bool {
        self.stand_ins.len() >= 1 << (55 - SPACING)
    }

    pub fn stand_in(&mut self, symbol: Symbol, block: usize) -> Word {
        self.stand_ins.push(Place { symbol, block, pitches: Vec::new() });
        STAND_INS + ((self.stand_ins.len() as Word - 1) << SPACING)
    }

    pub fn set_pitches(&mut self, stand_in: Word, pitches: Vec<Pitch>) {
        self.stand_ins[((stand_in - STAND_INS) >> SPACING) as usize].pitches = pitches;
    }

    /// The memory must last as long as the case.
    pub fn add_real(&mut self, start: Word, size: usize, symbol: Symbol, body: &Body) {
        self.real.push((start, size, Place { symbol, block: body.block_id(), pitches: Vec::new() }));
    }

    pub fn lend(&mut self, bytes: &[u8], name: String) {
        self.lent = Some((bytes.as_ptr() as Word, Symbol::new(name, Form::Pointer)));
    }

    pub fn lent_name(&self) -> String {
        self.lent.as_ref().map(|(_, symbol)| symbol.code.clone()).unwrap_or_default()
    }

    pub fn in_lent(&self, address: Word) -> String {
        let (start, symbol) = self.lent.as_ref().expect("a transfer lends its bytes first");
        moved(symbol, address - start, &[]).code
    }

    pub fn is_stand_in(&self, word: Word) -> bool {
        word >= STAND_INS && ((word - STAND_INS) >> SPACING) < self.stand_ins.len() as Word
    }

    /// With the word's offset in it.
    pub fn find(&self, word: Word) -> Option<(&Place, Word)> {
        if self.is_stand_in(word) {
            return Some((&self.stand_ins[((word - STAND_INS) >> SPACING) as usize], word % (1 << SPACING)));
        }
        let holding = self.real.iter().rfind(|(start, size, _)| (*start..=start + *size as Word).contains(&word));
        holding.map(|(start, _, place)| (place, word - start))
    }

    pub fn symbol(&self, word: Word) -> Option<Symbol> {
        self.find(word).map(|(place, offset)| moved(&place.symbol, offset, &place.pitches))
    }
}

fn moved(start: &Symbol, mut offset: Word, pitches: &[Pitch]) -> Symbol {
    if offset == 0 {
        return start.clone();
    }
    let mut code = format!("(void *)((char *){}", start.code);
    for (pitch, name) in pitches {
        if offset >= *pitch {
            code += &format!(" + {} * {name}", offset / pitch);
        }
        offset %= pitch;
    }
    Symbol::new(if offset == 0 { code + ")" } else { format!("{code} + {offset})") }, Form::Pointer)
}
