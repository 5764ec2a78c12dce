//! Checks where things stand: the sections of a module, the blocks of a function, and each id's definition.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use rspirv::grammar::reflect::{is_block_terminator, is_branch, is_location_debug};
use rspirv::spirv::{Op, StorageClass};

use crate::Mistake;
use crate::grammar::FIRST_EXTENSION_NUMBER;
use crate::module::{Id, Instruction, Module, Operand};

pub(crate) fn check(module: &Module) -> Result<(), Mistake> {
    check_definitions_exist(module)?;
    let functions = functions(module)?;
    let first_function = functions.first().map_or(module.instructions.len(), |function| function.start);
    check_sections(module, &module.instructions[..first_function])?;
    check_uses(module, 0..first_function, first_function)?;
    for function in functions {
        check_uses(module, function.clone(), first_function)?;
        check_blocks(module, &module.instructions[function])?;
    }
    Ok(())
}

fn used_ids(instruction: &Instruction) -> impl Iterator<Item = &Operand> {
    instruction.result_type.iter().chain(&instruction.operands).filter(|operand| operand.is_id())
}

fn check_definitions_exist(module: &Module) -> Result<(), Mistake> {
    let Some(used) = module.instructions.iter().flat_map(used_ids).find(|id| module.position(id.word).is_none()) else {
        return Ok(());
    };
    let (name, defined) = (module.name(used.word), module.ids.iter().filter(|id| id.definition.is_some()));
    Err(Mistake::new(&used.range, format!("`{name}` is never defined"), format!("define it: `{name} = Op...`"))
        .suggest(name, defined.map(|id| id.name).filter(|_| name[1..].parse::<u32>().is_err())))
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Decorations,
    Globals,
}

/// `None` for what may stand in a function.
fn section(instruction: &Instruction) -> Option<Section> {
    Some(match instruction.op() {
        Op::Capability => Section::Capabilities,
        Op::Extension => Section::Extensions,
        Op::ExtInstImport => Section::Imports,
        Op::MemoryModel => Section::MemoryModel,
        Op::EntryPoint => Section::EntryPoints,
        Op::ExecutionMode | Op::ExecutionModeId => Section::ExecutionModes,
        Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
        Op::Name | Op::MemberName => Section::Names,
        Op::ModuleProcessed => Section::Processes,
        Op::Variable if instruction.word(0) != StorageClass::Function as u32 => Section::Globals,
        op if op.is_annotation() => Section::Decorations,
        op if op.is_type() || op.is_constant() || op == Op::TypeForwardPointer => Section::Globals,
        _ => return None,
    })
}

/// Whether it may stand both in a block and outside of functions. Vendors add such instructions too.
fn stands_anywhere(op: Op) -> bool {
    matches!(op, Op::Undef | Op::ExtInst) || is_location_debug(op) || op as u32 >= FIRST_EXTENSION_NUMBER
}

fn outside_a_block(instruction: &Instruction) -> Mistake {
    let message = format!("{} stands outside of any block", instruction.name());
    Mistake::new(
        &instruction.range,
        message,
        "put it in a function, after an `OpLabel` and before that block's branch or return",
    )
}

fn check_sections(module: &Module, preamble: &[Instruction]) -> Result<(), Mistake> {
    let mut earlier: Vec<(Section, &Instruction)> = Vec::new();
    for instruction in preamble {
        let Some(own) = section(instruction) else {
            if stands_anywhere(instruction.op()) {
                continue;
            }
            return Err(outside_a_block(instruction));
        };
        if let Some((_, later)) = earlier.iter().find(|(section, _)| *section > own) {
            let message = format!("{} comes too late in the module", instruction.name());
            return Err(Mistake::new(
                &instruction.range,
                message,
                format!("move it before the first {}", later.name()),
            ));
        }
        if earlier.last().is_none_or(|(section, _)| *section < own) {
            earlier.push((own, instruction));
        }
    }
    match module.all(Op::MemoryModel).collect::<Vec<_>>()[..] {
        [_] => Ok(()),
        [_, second, ..] => Err(Mistake::new(&second.range, "the module has two memory models", "remove one")),
        [] => Err(Mistake::new(
            &module.instructions.first().map_or(0..0, |first| first.range.clone()),
            "the module has no memory model",
            "add `OpMemoryModel Physical64 OpenCL` after its capabilities, extensions and imports",
        )),
    }
}

/// The instructions of each, from `OpFunction` to `OpFunctionEnd`.
fn functions(module: &Module) -> Result<Vec<Range<usize>>, Mistake> {
    let unended =
        |at: usize| Mistake::new(&module.instructions[at].range, "this function never ends", "add `OpFunctionEnd`");
    let (mut functions, mut open) = (Vec::new(), None);
    for (at, instruction) in module.instructions.iter().enumerate() {
        let started = open.is_some() || !functions.is_empty();
        match (instruction.op(), open) {
            (Op::Function, Some(start)) => return Err(unended(start)),
            (Op::Function, None) => open = Some(at),
            (Op::FunctionEnd, Some(start)) => {
                functions.push(start..at + 1);
                open = None;
            }
            _ if started && section(instruction).is_some() => {
                let message = format!("this {} belongs to the whole module", instruction.name());
                return Err(Mistake::new(&instruction.range, message, "move it before the first function"));
            }
            (op, None) if started && !stands_anywhere(op) => return Err(outside_a_block(instruction)),
            _ => {}
        }
    }
    open.map_or(Ok(functions), |start| Err(unended(start)))
}

/// `scope` is a function, or all that precedes the first.
fn check_uses(module: &Module, scope: Range<usize>, first_function: usize) -> Result<(), Mistake> {
    let mut announced = BTreeSet::new();
    for at in scope.clone() {
        let instruction = &module.instructions[at];
        if instruction.op() == Op::TypeForwardPointer {
            announced.insert(instruction.word(0));
        }
        let describes = section(instruction).is_some_and(|section| section < Section::Globals)
            || is_debug_info(module, instruction);
        for used in used_ids(instruction).filter(|used| !describes && !announced.contains(&used.word)) {
            let (name, Some(position)) = (module.name(used.word), module.position(used.word)) else { continue };
            let op = module.instructions[position].op();
            if op == Op::Function {
                continue;
            } else if position >= first_function && !scope.contains(&position) && at >= first_function {
                let message = format!("`{name}` belongs to another function");
                return Err(Mistake::new(&used.range, message, "pass it as an argument, or define it in this one"));
            } else if position >= at && op != Op::Label && instruction.op() != Op::Phi {
                let message = format!("`{name}` is used before its definition");
                return Err(Mistake::new(&used.range, message, "move the definition up"));
            }
        }
    }
    Ok(())
}

/// Whether it is of an extended set that only describes the program.
pub(crate) fn is_debug_info(module: &Module, instruction: &Instruction) -> bool {
    let set = || module.definition(instruction.word(0))?.operands[0].text.as_deref();
    instruction.op() == Op::ExtInst && set().is_some_and(|set| set.contains("Debug") || set.starts_with("NonSemantic."))
}

/// The operands that name a block.
fn labels(instruction: &Instruction) -> Vec<&Operand> {
    let ids = instruction.operands.iter().filter(|operand| operand.is_id());
    match instruction.op() {
        Op::Branch | Op::LoopMerge | Op::SelectionMerge => ids.collect(),
        Op::BranchConditional | Op::Switch => ids.skip(1).collect(),
        Op::Phi => ids.skip(1).step_by(2).collect(),
        _ => vec![],
    }
}

fn check_blocks(module: &Module, function: &[Instruction]) -> Result<(), Mistake> {
    let body = function[1..].iter().filter(|it| !is_location_debug(it.op()) && !is_debug_info(module, it));
    let (mut entry, mut block, mut previous) = (None, None, Op::Function);
    let (mut predecessors, mut phis) = (HashMap::<Id, BTreeSet<Id>>::new(), Vec::new());
    for instruction in body.skip_while(|it| it.op() == Op::FunctionParameter) {
        let (op, range) = (instruction.op(), &instruction.range);
        if let Some(wrong) =
            labels(instruction).iter().find(|it| module.definition(it.word).is_none_or(|it| it.op() != Op::Label))
        {
            let message = format!("`{}` is not a block", module.name(wrong.word));
            return Err(Mistake::new(&wrong.range, message, "give the result of an `OpLabel`"));
        }
        match (op, block) {
            (Op::Label | Op::FunctionEnd, Some(open)) => {
                let message = format!("the block `{}` has not ended", module.name(open));
                return Err(Mistake::new(range, message, "put `OpReturn` or a branch before this"));
            }
            (Op::Label | Op::FunctionEnd, None) => (entry, block) = (entry.or(instruction.result), instruction.result),
            (Op::FunctionParameter, _) => {
                return Err(Mistake::new(range, "this parameter comes too late", "put it right after `OpFunction`"));
            }
            (_, None) => return Err(outside_a_block(instruction)),
            (Op::Phi, Some(open)) if matches!(previous, Op::Label | Op::Phi) => phis.push((open, instruction)),
            (Op::Phi, _) => {
                return Err(Mistake::new(range, "`OpPhi` must start its block", "move it up to the `OpLabel`"));
            }
            (Op::Variable, _) if block != entry => {
                return Err(Mistake::new(range, "a variable must be in its function's first block", "move it up"));
            }
            (_, Some(open)) if is_block_terminator(op) => {
                for target in labels(instruction).into_iter().filter(|_| is_branch(op)) {
                    if Some(target.word) == entry {
                        let remedy = "start the function with another block, which branches to this one";
                        return Err(Mistake::new(
                            &target.range,
                            "no branch may lead to a function's first block",
                            remedy,
                        ));
                    }
                    predecessors.entry(target.word).or_default().insert(open);
                }
                block = None;
            }
            _ => {}
        }
        previous = op;
    }
    for (block, phi) in phis {
        let sources = predecessors.entry(block).or_default();
        if labels(phi).iter().map(|label| label.word).collect::<BTreeSet<_>>() != *sources {
            let names: Vec<_> = sources.iter().map(|&id| module.name(id)).collect();
            let remedy = format!("give a value and a block for each that does: {}", names.join(", "));
            return Err(Mistake::new(&phi.range, "`OpPhi` does not list the blocks that branch here", remedy));
        }
    }
    Ok(())
}
