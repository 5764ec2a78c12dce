//! Which C variable each word of the walk stands for.

use clt_driver::{Word, word_of};
use clt_value::{Scalar, Type};

use crate::c::{Addresses, Body};
use crate::symbol::{Form, Symbol};

/// Stand-ins start here, where no address of the host is, and are this many bits apart.
const STAND_INS: Word = 0xC1 << 56;
const SPACING: u32 = 36;

#[derive(Clone)]
pub struct Place {
    pub symbol: Symbol,
    /// The block in which its variable is declared.
    pub block: usize,
}

#[derive(Default)]
pub struct Places {
    stand_ins: Vec<Place>,
    /// Memory of this process, with its start and size.
    real: Vec<(Word, usize, Place)>,
    /// The host's side of the transfer in progress.
    lent: Option<(Word, Symbol)>,
    /// Data may hold addresses in plain integers.
    took_address: bool,
}

impl Places {
    pub fn is_full(&self) -> bool {
        self.stand_ins.len() >= 1 << (55 - SPACING)
    }

    pub fn stand_in(&mut self, symbol: Symbol, block: usize) -> Word {
        self.stand_ins.push(Place { symbol, block });
        STAND_INS + ((self.stand_ins.len() as Word - 1) << SPACING)
    }

    /// The memory must last as long as the case.
    pub fn add_real(&mut self, start: Word, size: usize, symbol: Symbol, body: &Body) {
        self.real.push((start, size, Place { symbol, block: body.block_id() }));
    }

    pub fn lend(&mut self, bytes: &[u8], name: String) {
        self.lent = Some((bytes.as_ptr() as Word, Symbol::new(name, Form::Pointer)));
    }

    pub fn lent_name(&self) -> String {
        self.lent.as_ref().map(|(_, symbol)| symbol.code.clone()).unwrap_or_default()
    }

    pub fn in_lent(&self, address: Word) -> String {
        let (start, symbol) = self.lent.as_ref().expect("a transfer lends its bytes first");
        moved(symbol, address - start, "").code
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
        self.find(word).map(|(place, offset)| moved(&place.symbol, offset, ""))
    }

    pub fn code_of(&self, word: Word) -> String {
        self.symbol(word).map_or_else(|| "NULL".to_owned(), |symbol| symbol.code)
    }

    /// A place that lies further on by so many of each pitch, which the driver gives.
    pub fn code_behind_pitches(&self, word: Word, pitches: &[(usize, Word)]) -> String {
        let term = |(count, pitch): &(usize, Word)| format!(" + {count} * {}", self.code_of(*pitch));
        let rows: String = pitches.iter().map(term).collect();
        self.find(word).map_or_else(|| "NULL".to_owned(), |(place, offset)| moved(&place.symbol, offset, &rows).code)
    }

    pub fn note_address_taken(&mut self) {
        self.took_address = true;
    }

    /// The scalars that hold an address or a handle, which only the program will know.
    pub fn addresses_in(&self, element: &Type, bytes: &[u8]) -> Addresses {
        let may_hold =
            |scalar: Scalar| scalar == Scalar::Pointer || self.took_address && scalar.unsigned() == Scalar::SIZE_T;
        let leaves: Vec<_> = element.leaves().into_iter().filter(|leaf| may_hold(leaf.scalar)).collect();
        let starts = (0..if leaves.is_empty() { 0 } else { bytes.len() }).step_by(element.size());
        let offsets = starts.flat_map(|start| leaves.iter().map(move |leaf| start + leaf.offset));
        let address = |offset: usize| {
            let symbol = self.symbol(word_of(&bytes[offset..]))?;
            Some((
                offset,
                if symbol.form.is_address() { symbol.code } else { format!("(void *)(size_t){}", symbol.code) },
            ))
        };
        offsets.filter_map(address).collect()
    }
}

fn moved(start: &Symbol, offset: Word, rows: &str) -> Symbol {
    match if offset == 0 { rows.to_owned() } else { format!("{rows} + {offset}") } {
        further if further.is_empty() => start.clone(),
        further => Symbol::new(format!("(void *)((char *){}{further})", start.code), Form::Pointer),
    }
}
