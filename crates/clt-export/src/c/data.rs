//! Arrays as C, each in the shortest form that a reader can still follow.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use clt_value::{POISON, Scalar, Type};

use super::Body;
use super::text::{INDENT, string};
use super::types::{self, integer, literal, value_of};
use crate::limits;

/// Scalars of a table that stands among the statements, and of one at the end that is still written in numbers.
const INLINE_SCALARS: usize = 64;
const READABLE_SCALARS: usize = 2048;
/// Elements of a pattern that is looked for.
const LONGEST_PERIOD: usize = 256;
const BASE64_LINE: usize = 112;

/// Offsets in some data, each with the C for the address or handle that belongs there.
pub type Addresses = Vec<(usize, String)>;

/// The one scalar type that shows these bytes best.
fn cell_of(element: &Type) -> Scalar {
    let leaves = element.leaves();
    let first = leaves[0].scalar;
    let is_uniform = leaves.iter().all(|leaf| leaf.scalar == first && leaf.offset.is_multiple_of(first.size()));
    match first {
        _ if !is_uniform || !element.size().is_multiple_of(first.size()) => Scalar::UChar,
        Scalar::Pointer => Scalar::SIZE_T,
        _ => first,
    }
}

/// The C type of the cells, and their values. Where a NaN has a payload, those are all bits.
fn cells(element: &Type, bytes: &[u8]) -> (String, Vec<String>) {
    let cell = cell_of(element);
    let bits = || bytes.chunks_exact(cell.size()).map(|bytes| cell.read_bits(bytes));
    match bits().map(|bits| literal(cell, bits)).collect() {
        Some(values) => (types::scalar(cell), values),
        None => (types::scalar(cell.unsigned()), bits().map(|bits| format!("{bits:#x}")).collect()),
    }
}

/// `first + step * i`, if that gives each integer.
fn progression(cell: Scalar, bytes: &[u8]) -> Option<String> {
    let mut values = bytes.chunks_exact(cell.size()).map(|bytes| cell.read_bits(bytes));
    let first = values.next().filter(|_| !cell.is_real())?;
    let step = values.clone().next()?.wrapping_sub(first);
    let is_next = |(bits, index): (u64, u64)| {
        value_of(cell, bits) == value_of(cell, first.wrapping_add(step.wrapping_mul(index)))
    };
    values.zip(1..).all(is_next).then(|| match (value_of(cell, first), value_of(cell.signed(), step)) {
        (first, 0) => integer(first),
        (0, 1) => "i".to_owned(),
        (0, step) => format!("{} * i", integer(step)),
        (first, step) => format!("{} + {} * i", integer(first), integer(step)),
    })
}

fn period(element: usize, bytes: &[u8]) -> Option<usize> {
    let mut periods = (1..=LONGEST_PERIOD).map(|count| count * element).take_while(|period| 4 * period <= bytes.len());
    periods.find(|period| bytes[*period..] == bytes[..bytes.len() - period])
}

impl Body {
    /// Declares the data, and gives a name that points to it. Nothing may write there.
    pub fn data(&mut self, hint: &str, element: &Type, bytes: &[u8], addresses: &Addresses) -> String {
        if !addresses.is_empty() {
            return self.own_copy(hint, element, bytes, addresses);
        }
        let (cell, size) = (cell_of(element), bytes.len());
        let count = size / cell.size();
        if bytes.iter().all(|byte| *byte == POISON) {
            return self.variable("void *", hint, &format!("poisoned({size})"));
        }
        if let Some(value) = progression(cell, bytes).filter(|_| count > 16) {
            let name = self.variable(&format!("{} *", types::scalar(cell)), hint, &format!("poisoned({size})"));
            self.line(format!("for (size_t i = 0; i < {count}; i++)\n{INDENT}{name}[i] = {value};"));
            return name;
        }
        if let Some(period) = period(element.size(), bytes).filter(|_| count > 16) {
            let pattern = self.value(hint, element, &bytes[..period]);
            return self.variable("void *", hint, &format!("repeated({pattern}, {period}, {size})"));
        }
        if size > limits::CASE_BYTES {
            return self.overflow(size);
        }
        if count > READABLE_SCALARS {
            let text = BASE64_STANDARD_NO_PAD.encode(bytes);
            let lines = text.as_bytes().chunks(BASE64_LINE).map(|line| format!("\n{INDENT}{}", string(line)));
            let table = self.table("char", &format!("{hint}_base64"), text.len() + 1, &lines.collect::<String>());
            return self.variable("void *", hint, &format!("from_base64({table}, {size})"));
        }
        let (ty, values) = cells(element, bytes);
        if count > INLINE_SCALARS {
            let rows: String = values.chunks(8).map(|row| format!("\n{INDENT}{},", row.join(", "))).collect();
            return self.table(&ty, hint, count, &format!(" {{{rows}\n}}"));
        }
        let name = self.name(hint);
        self.line(format!("static const {ty} {name}[] = {{{}}};", values.join(", ")));
        name
    }

    /// The data in aligned memory of its own, which lasts and may be written.
    pub fn own_copy(&mut self, hint: &str, element: &Type, bytes: &[u8], addresses: &Addresses) -> String {
        let mut plain = bytes.to_vec();
        addresses.iter().for_each(|(offset, _)| plain[*offset..][..size_of::<usize>()].fill(0));
        let data = self.value(&format!("{hint}_values"), element, &plain);
        let name = self.variable("void *", hint, &format!("copy_of({data}, {})", bytes.len()));
        for (offset, address) in addresses {
            self.line(format!("memcpy((char *){name} + {offset}, &(void *){{{address}}}, sizeof(void *));"));
        }
        name
    }

    /// An expression that points to the data: a compound literal where that is short.
    pub fn value(&mut self, hint: &str, element: &Type, bytes: &[u8]) -> String {
        if bytes.is_empty() || bytes.len() > 16 * cell_of(element).size() {
            return self.data(hint, element, bytes, &Vec::new());
        }
        let (ty, values) = cells(element, bytes);
        match element {
            Type::Scalar(_) if values.len() == 1 => format!("&({ty}){{{}}}", values[0]),
            Type::Vector(_, lanes) if bytes.len() == element.size() => {
                format!("&({ty}{lanes}){{{{{}}}}}", values.join(", "))
            }
            _ => format!("({ty}[]){{{}}}", values.join(", ")),
        }
    }
}
