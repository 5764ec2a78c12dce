//! What a module's contents need: capabilities, extensions and a version.
//!
//! A device is judged by what a module declares, so an undeclared need would run it where it cannot work.

use std::collections::HashSet;
use std::ops::Range;

use rspirv::dr::Operand as Enumerant;
use rspirv::grammar::OperandKind;
use rspirv::spirv::{Capability, Op, StorageClass};

use crate::Mistake;
use crate::grammar::FIRST_EXTENSION_NUMBER;
use crate::module::{Instruction, Module, Version};

const NEWEST_MINOR: u8 = 6;

/// The version that the header comment states, or else the lowest that will do.
pub(crate) fn version(module: &Module, text: &str) -> Result<Version, Mistake> {
    let mut needs = Needs::declared_by(module, stated_minor(text)?);
    for instruction in &module.instructions {
        let (grammar, range) = (instruction.grammar, &instruction.range);
        needs.capability(range, grammar.capabilities)?;
        needs.capability(range, type_capabilities(instruction))?;
        needs.version(range, instruction_minor(module, instruction), grammar.extensions)?;
        for operand in &instruction.operands {
            for enumerant in &operand.enumerants {
                let (minor, extensions) = (enumerant_minor(enumerant), enumerant.required_extensions());
                if operand.kind != OperandKind::Capability {
                    needs.capability(&operand.range, &enumerant.required_capabilities())?;
                }
                let is_an_extensions = match operand.kind {
                    OperandKind::Capability => operand.word >= FIRST_EXTENSION_NUMBER,
                    kind => kind == OperandKind::LinkageType,
                };
                if minor == 0 && is_an_extensions {
                    needs.extension(&operand.range, &extensions)?;
                }
                needs.version(&operand.range, minor, &extensions)?;
            }
        }
    }
    if !needs.capabilities.contains(&Capability::Linkage) && module.all(Op::EntryPoint).next().is_none() {
        let remedy = "add `OpEntryPoint Kernel %function \"name\"`, or `OpCapability Linkage` for a library";
        return Err(Mistake::new(&module.instructions[0].range, "the module has no entry point", remedy));
    }
    Ok((1, needs.stated.unwrap_or(needs.lowest)))
}

/// From `; Version: 1.2` among the comments that start the text.
fn stated_minor(text: &str) -> Result<Option<u8>, Mistake> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
    let mut comments = lines.map_while(|line| line.strip_prefix(';'));
    let Some(stated) = comments.find_map(|comment| comment.trim().strip_prefix("Version:")).map(str::trim) else {
        return Ok(None);
    };
    let start = stated.as_ptr().addr() - text.as_ptr().addr();
    let minor = stated.strip_prefix("1.").and_then(|minor| minor.parse().ok()).filter(|&minor| minor <= NEWEST_MINOR);
    minor.map(Some).ok_or_else(|| {
        let remedy = format!("give one from 1.0 to 1.{NEWEST_MINOR}");
        Mistake::new(&(start..start + stated.len()), format!("`{stated}` is not a version of SPIR-V"), remedy)
    })
}

struct Needs<'a> {
    capabilities: HashSet<Capability>,
    extensions: HashSet<&'a str>,
    stated: Option<u8>,
    lowest: u8,
}

impl<'a> Needs<'a> {
    fn declared_by(module: &'a Module, stated: Option<u8>) -> Self {
        let mut capabilities = HashSet::new();
        let mut pending: Vec<_> =
            module.all(Op::Capability).filter_map(|it| Capability::from_u32(it.word(0))).collect();
        while let Some(capability) = pending.pop() {
            if capabilities.insert(capability) {
                // Declaring one also declares those that it depends on.
                pending.extend(Enumerant::Capability(capability).required_capabilities());
            }
        }
        let extensions = module.all(Op::Extension).filter_map(|it| it.operands[0].text.as_deref()).collect();
        Self { capabilities, extensions, stated, lowest: 0 }
    }

    fn capability(&self, range: &Range<usize>, any_of: &[Capability]) -> Result<(), Mistake> {
        if any_of.is_empty() || any_of.iter().any(|capability| self.capabilities.contains(capability)) {
            return Ok(());
        }
        let choices: Vec<_> = any_of.iter().map(|capability| format!("`OpCapability {capability:?}`")).collect();
        Err(Mistake::new(
            range,
            "this needs a capability that is not declared",
            format!("add {}", choices.join(" or ")),
        ))
    }

    fn has_one(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| self.extensions.contains(extension))
    }

    fn extension(&self, range: &Range<usize>, any_of: &[&str]) -> Result<(), Mistake> {
        match any_of.first().filter(|_| !self.has_one(any_of)) {
            None => Ok(()),
            Some(name) => Err(Mistake::new(
                range,
                "this needs an extension that is not declared",
                format!("add `OpExtension \"{name}\"`"),
            )),
        }
    }

    /// One of the extensions serves in place of the version.
    fn version(&mut self, range: &Range<usize>, minor: u8, extensions: &[&str]) -> Result<(), Mistake> {
        if !self.has_one(extensions) {
            self.lowest = self.lowest.max(minor);
        }
        match self.stated.filter(|&stated| stated < self.lowest) {
            None => Ok(()),
            Some(stated) => {
                let message = format!("this needs SPIR-V 1.{minor}, but the module's version is 1.{stated}");
                Err(Mistake::new(range, message, "raise or remove the `; Version:` comment"))
            }
        }
    }
}

fn type_capabilities(instruction: &Instruction) -> &'static [Capability] {
    match (instruction.op(), &instruction.words[..]) {
        (Op::TypeInt, [_, 8, _]) => &[Capability::Int8],
        (Op::TypeInt, [_, 16, _]) => &[Capability::Int16],
        (Op::TypeInt, [_, 64, _]) => &[Capability::Int64],
        (Op::TypeFloat, [_, 16]) => &[Capability::Float16, Capability::Float16Buffer],
        (Op::TypeFloat, [_, 64]) => &[Capability::Float64],
        (Op::TypeVector, [_, _, 8 | 16]) => &[Capability::Vector16, Capability::VectorAnyINTEL],
        (Op::TypeInt, [_, 32, _]) | (Op::TypeVector, [_, _, 2..=4]) => &[],
        (Op::TypeInt, _) => &[Capability::ArbitraryPrecisionIntegersALTERA],
        (Op::TypeVector, _) => &[Capability::VectorAnyINTEL],
        _ => &[],
    }
}

// rspirv's tables lack versions. These are the minor versions that brought what a kernel can use.

fn instruction_minor(module: &Module, instruction: &Instruction) -> u8 {
    let operands = &instruction.operands;
    let type_of = |id| module.definition(module.definition(id)?.type_id()?).map(Instruction::op);
    let is_composite = |id| matches!(type_of(id), Some(Op::TypeVector | Op::TypeArray | Op::TypeStruct));
    let is_input = |id| {
        module.definition(id).is_some_and(|it| it.op() == Op::Variable && it.word(0) == StorageClass::Input as u32)
    };
    match instruction.op() {
        Op::Select if is_composite(operands[1].word) && !is_composite(operands[0].word) => 4,
        Op::CopyMemory | Op::CopyMemorySized
            if operands.iter().filter(|it| it.kind == OperandKind::MemoryAccess).count() > 1 =>
        {
            4
        }
        Op::EntryPoint if !operands[3..].iter().all(|variable| is_input(variable.word)) => 4,
        Op::DecorateString | Op::MemberDecorateString => 4,
        op => match op as u32 {
            321..=330 => 1,
            331 | 332 => 2,
            333..=366 => 3,
            400..=403 => 4,
            4450..=4455 => 6,
            _ => 0,
        },
    }
}

fn enumerant_minor(enumerant: &Enumerant) -> u8 {
    match *enumerant {
        Enumerant::Capability(capability) => match capability as u32 {
            58..=60 => 1,
            61..=68 => 3,
            4464..=4468 => 4,
            71 | 6016..=6019 => 6,
            _ => 0,
        },
        Enumerant::Decoration(decoration) => match decoration as u32 {
            45 => 1,
            46 | 47 => 2,
            27 | 4469 | 4470 | 5634 | 5635 => 4,
            _ => 0,
        },
        Enumerant::ExecutionMode(mode) => match mode as u32 {
            33..=36 => 1,
            37..=39 => 2,
            _ => 0,
        },
        Enumerant::LoopControl(bit) => match bit.bits() {
            0x4 | 0x8 => 1,
            0x10..=0x100 => 4,
            _ => 0,
        },
        Enumerant::ImageOperands(bit) => match bit.bits() {
            0x1000 | 0x2000 => 4,
            0x4000 => 6,
            _ => 0,
        },
        _ => 0,
    }
}
