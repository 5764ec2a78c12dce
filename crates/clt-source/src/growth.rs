//! How much text the macros of a program can make. A few lines can stand for any amount, and a preprocessor that has
//! started cannot be stopped, so this is estimated first, from the largest definition of each name.

use std::collections::HashMap;

use rucc_base::{Interner, Symbol};
use rucc_lex::{PpToken, Punct};
use rucc_pp::{MacroDef, parse_define};

use crate::{limits, tokens};

#[derive(Default)]
pub struct Growth {
    names: Interner,
    macros: HashMap<Symbol, Vec<MacroDef>>,
    text: Vec<PpToken>,
    conditions: Vec<Vec<PpToken>>,
}

/// What a macro makes: bytes of its own, and so many copies of each argument.
#[derive(Clone, Copy, Default)]
struct Size {
    bytes: f64,
    copies: f64,
}

const ENDLESS: Size = Size { bytes: f64::INFINITY, copies: 1.0 };

impl Growth {
    /// Adds a file, and says whether all that were added stay inside the limits.
    pub fn admits(&mut self, file: &str) -> bool {
        for line in tokens::lines(&tokens::read(file, &mut self.names)) {
            match tokens::directive(line, &self.names) {
                Some(("define", rest)) => {
                    let (definition, _) = parse_define(rest, &mut self.names);
                    definition.into_iter().for_each(|it| self.macros.entry(it.name).or_default().push(it));
                }
                Some((_, rest)) => self.conditions.push(rest.to_vec()),
                None => self.text.extend(line),
            }
        }
        let known = &mut HashMap::new();
        self.size(&self.text, None, 0, known).bytes <= limits::EXPANDED_BYTES
            && self.conditions.iter().all(|line| self.size(line, None, 0, known).bytes <= limits::CONDITION_BYTES)
    }

    fn size_of_macro(&self, name: Symbol, depth: usize, known: &mut HashMap<Symbol, Size>) -> Option<Size> {
        let definitions = self.macros.get(&name)?;
        if let Some(size) = known.get(&name) {
            return Some(*size);
        }
        // Inside itself, a macro is not expanded.
        let mut largest = Size::default();
        known.insert(name, largest);
        for definition in definitions {
            let size = self.size(&definition.body, Some(definition), depth + 1, known);
            largest = Size { bytes: largest.bytes.max(size.bytes), copies: largest.copies.max(size.copies) };
        }
        known.insert(name, largest);
        Some(largest)
    }

    fn size(
        &self,
        text: &[PpToken],
        owner: Option<&MacroDef>,
        depth: usize,
        known: &mut HashMap<Symbol, Size>,
    ) -> Size {
        let (mut bytes, mut uses) = (0.0, HashMap::<usize, f64>::new());
        // How often the text is copied: here, inside a parenthesis that opens next, and outside those that are open.
        let (mut copies, mut next, mut outer) = (1.0, 1.0, Vec::new());
        for token in text {
            if depth + outer.len() > limits::NESTING {
                return ENDLESS;
            }
            bytes += copies * tokens::place(token).len() as f64;
            let factor = std::mem::replace(&mut next, 1.0);
            match (token.punct(), token.value) {
                (Some(Punct::LParen), _) => {
                    outer.push(copies);
                    copies *= factor;
                }
                (Some(Punct::RParen), _) => copies = outer.pop().unwrap_or(1.0),
                // Quoting an argument can double it.
                (Some(Punct::Hash), _) => next = 2.0,
                (None, Some(name)) => {
                    if let Some(parameter) = owner.and_then(|owner| owner.param_index(name)) {
                        *uses.entry(parameter).or_default() += copies * factor;
                    } else if let Some(size) = self.size_of_macro(name, depth + outer.len(), known) {
                        bytes += copies * size.bytes;
                        next = size.copies.max(1.0);
                    }
                }
                _ => {}
            }
        }
        // A body that ends in a macro's name passes on the arguments that follow it.
        Size { bytes, copies: uses.into_values().fold(next, f64::max) }
    }
}
