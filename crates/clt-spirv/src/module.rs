//! A module as it was read, with the place of everything in the text.

use std::ops::Range;

use rspirv::dr;
use rspirv::grammar::{self, OperandKind};
use rspirv::spirv::{MAGIC_NUMBER, Op};

pub(crate) type Id = u32;

/// Major and minor.
pub(crate) type Version = (u8, u8);

#[derive(Default)]
pub(crate) struct Module<'a> {
    pub(crate) instructions: Vec<Instruction>,
    /// An id is one more than its index here.
    pub(crate) ids: Vec<Identifier<'a>>,
}

pub(crate) struct Identifier<'a> {
    pub(crate) name: &'a str,
    /// The index of the instruction that defines it.
    pub(crate) definition: Option<usize>,
}

pub(crate) struct Instruction {
    pub(crate) grammar: &'static grammar::Instruction<'static>,
    /// Of the opcode.
    pub(crate) range: Range<usize>,
    pub(crate) result_type: Option<Operand>,
    pub(crate) result: Option<Id>,
    /// Those after the result.
    pub(crate) operands: Vec<Operand>,
    /// All but the first, which holds the opcode and the length.
    pub(crate) words: Vec<u32>,
}

pub(crate) struct Operand {
    pub(crate) kind: OperandKind,
    pub(crate) range: Range<usize>,
    /// Its first word.
    pub(crate) word: u32,
    /// A string's text.
    pub(crate) text: Option<String>,
    /// The value of an enumeration, or each bit of a mask.
    pub(crate) enumerants: Vec<dr::Operand>,
}

impl Operand {
    pub(crate) fn is_id(&self) -> bool {
        use OperandKind::{IdMemorySemantics, IdRef, IdResultType, IdScope};
        matches!(self.kind, IdRef | IdResultType | IdScope | IdMemorySemantics)
    }
}

impl Instruction {
    pub(crate) fn op(&self) -> Op {
        self.grammar.opcode
    }

    pub(crate) fn name(&self) -> String {
        format!("`Op{}`", self.grammar.opname)
    }

    /// The first word of an operand that the grammar demands.
    pub(crate) fn word(&self, index: usize) -> u32 {
        self.operands[index].word
    }

    pub(crate) fn type_id(&self) -> Option<Id> {
        self.result_type.as_ref().map(|ty| ty.word)
    }
}

impl Module<'_> {
    pub(crate) fn name(&self, id: Id) -> &str {
        self.ids[id as usize - 1].name
    }

    pub(crate) fn position(&self, id: Id) -> Option<usize> {
        self.ids[id as usize - 1].definition
    }

    pub(crate) fn definition(&self, id: Id) -> Option<&Instruction> {
        self.instructions.get(self.position(id)?)
    }

    pub(crate) fn all(&self, op: Op) -> impl Iterator<Item = &Instruction> {
        self.instructions.iter().filter(move |instruction| instruction.op() == op)
    }

    pub(crate) fn encode(&self, (major, minor): Version) -> Vec<u8> {
        let (generator, bound, schema) = (0, self.ids.len() as u32 + 1, 0);
        let mut words = vec![MAGIC_NUMBER, u32::from_be_bytes([0, major, minor, 0]), generator, bound, schema];
        for instruction in &self.instructions {
            words.push((instruction.words.len() as u32 + 1) << 16 | instruction.op() as u32);
            words.extend(&instruction.words);
        }
        words.into_iter().flat_map(u32::to_ne_bytes).collect()
    }
}
