//! Named integers, and the names for a value.

use std::collections::HashMap;
use std::sync::Arc;

use crate::data::Origin;
use crate::grammar;
use crate::mistake::{Mistake, Result};

/// The type under which statuses are listed.
pub const STATUS: &str = "cl_int";
/// The type under which the states of a command are listed. C has no name for it.
pub const EXECUTION_STATUS: &str = "execution_status";

#[derive(Clone, Debug)]
pub struct Constant {
    pub name: Arc<str>,
    pub value: i128,
    pub ty: Option<Arc<str>>,
    /// Whether it is a built-in extension's, which a suite may define otherwise.
    pub is_replaceable: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Constants {
    /// Of several names for a value, the usual one is first.
    list: Vec<Constant>,
    by_name: HashMap<Arc<str>, usize>,
    by_type: HashMap<Arc<str>, Vec<usize>>,
}

impl Constants {
    pub fn get(&self, name: &str) -> Option<&Constant> {
        self.by_name.get(name).map(|&index| &self.list[index])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|constant| &*constant.name)
    }

    pub fn of_type(&self, ty: &str) -> impl Iterator<Item = &Constant> + use<'_> {
        self.by_type.get(ty).into_iter().flatten().map(|&index| &self.list[index])
    }

    pub fn name_of(&self, ty: &str, value: i128) -> Option<&str> {
        self.of_type(ty).find(|constant| constant.value == value).map(|constant| &*constant.name)
    }

    /// The names of the bits that are set, and any others as a number. `None` if no bit has a name.
    pub fn spell_flags(&self, ty: &str, value: i128) -> Option<String> {
        let mut rest = value;
        let mut names = Vec::new();
        for flag in self.of_type(ty).filter(|flag| flag.value.count_ones() == 1) {
            if rest & flag.value != 0 {
                rest &= !flag.value;
                names.push(&*flag.name);
            }
        }
        let unnamed = if rest == 0 { String::new() } else { format!(" | {rest:#x}") };
        (value > 0 && !names.is_empty()).then(|| names.join(" | ") + &unnamed)
    }

    /// A suite may repeat a core constant, and replace an extension's.
    pub fn add<'a>(&mut self, name: &'a str, value: i128, ty: Option<Arc<str>>, origin: Origin) -> Result<'a, ()> {
        let is_replaceable = matches!(origin, Origin::Extension(_));
        if let Some(&index) = self.by_name.get(name) {
            let old = &mut self.list[index];
            if old.value != value && !old.is_replaceable {
                let title = format!("`{name}` is already {}", show(old.value));
                return Err(Mistake::new(name, title, "remove this entry, or give it a name of its own"));
            }
            (old.value, old.is_replaceable) = (value, is_replaceable && old.is_replaceable);
            return Ok(());
        }
        let name: Arc<str> = name.into();
        self.by_name.insert(name.clone(), self.list.len());
        if let Some(ty) = &ty {
            self.by_type.entry(ty.clone()).or_default().push(self.list.len());
        }
        self.list.push(Constant { name, value, ty, is_replaceable });
        Ok(())
    }

    pub fn evaluate<'a>(&self, text: &'a str) -> Result<'a, i128> {
        grammar::constant(text)?.into_iter().try_fold(0, |bits, term| {
            let shift = term.shift.map_or(Ok(0), |shift| self.operand(shift))?;
            let value = self.operand(term.value)?;
            let shifted = (0..64).contains(&shift).then(|| value << shift).filter(fits);
            Ok(bits | shifted.ok_or_else(|| too_wide(text))?)
        })
    }

    /// One number or name, with any sign.
    pub fn operand<'a>(&self, text: &'a str) -> Result<'a, i128> {
        let word = text.trim_start_matches(['+', '-']);
        let magnitude = if word.starts_with(|letter: char| letter.is_ascii_digit()) {
            literal(word)?
        } else {
            let unknown = || Mistake::unknown("constant", word, self.names(), "declare it under `constants`");
            self.get(word).ok_or_else(unknown)?.value
        };
        Ok(if text.starts_with('-') { -magnitude } else { magnitude })
    }
}

/// Small and negative numbers in decimal, the rest as headers write them.
pub fn show(value: i128) -> String {
    if value < 10 { value.to_string() } else { format!("{value:#X}") }
}

fn literal(text: &str) -> Result<'_, i128> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']).replace('_', "");
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => (16, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0b", rest)) => (2, rest),
        Some(_) if digits.starts_with('0') => {
            return Err(Mistake::new(text, "C would read this number as octal", "remove the leading zero"));
        }
        _ => (10, &*digits),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(value) => Ok(value.into()),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Err(too_wide(text)),
        Err(_) => Err(Mistake::new(text, format!("`{text}` is not an integer"), "write it as `16387` or `0x4003`")),
    }
}

fn fits(value: &i128) -> bool {
    (i128::from(i64::MIN)..=i128::from(u64::MAX)).contains(value)
}

fn too_wide(text: &str) -> Mistake<'_> {
    Mistake::new(text, "the value does not fit in 64 bits", "compare it with the extension's header")
}
