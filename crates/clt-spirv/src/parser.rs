//! Reads instructions, each operand as the grammar says. Ids are numbered as they first appear, as by `spirv-as`.

use std::collections::HashMap;

use clt_value::Format;
use rspirv::grammar::OperandKind as Kind;
use rspirv::grammar::OperandQuantifier::{One, ZeroOrMore};
use rspirv::grammar::{INSTRUCTION_TABLE, LogicalOperand, ext_inst_table};
use rspirv::spirv::Op;

use crate::Mistake;
use crate::grammar::{self, Enumeration};
use crate::literal::{Number, string_words};
use crate::module::{Id, Identifier, Instruction, Module, Operand};
use crate::tokens::{self, Token};

/// The operands that an instruction still takes. The next one is last.
type Expected = Vec<LogicalOperand>;

#[derive(Default)]
struct Parser<'a> {
    module: Module<'a>,
    ids: HashMap<&'a str, Id>,
}

pub(crate) fn parse(text: &str) -> Result<Module<'_>, Mistake> {
    let (tokens, mut parser) = (tokens::split(text)?, Parser::default());
    let mut rest = &tokens[..];
    while let [first, ..] = rest {
        let (result, opcode, after) = match rest {
            [result, equals, opcode, after @ ..] if equals.text == "=" => (Some(result), opcode, after),
            _ => (None, first, &rest[1..]),
        };
        let starts_instruction =
            |&at: &usize| after[at].is_opcode() || after.get(at + 1).is_some_and(|it| it.text == "=");
        let (operands, later) = after.split_at((0..after.len()).find(starts_instruction).unwrap_or(after.len()));
        parser.instruction(result, opcode, operands)?;
        rest = later;
    }
    Ok(parser.module)
}

fn expect_next(expected: &mut Expected, operands: &[LogicalOperand]) {
    expected.extend(operands.iter().rev().cloned());
}

fn one(kind: Kind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: One }
}

fn describe(kind: Kind) -> String {
    match kind {
        Kind::IdResultType => "the id of its result's type".into(),
        Kind::IdRef => "an id, such as `%name`".into(),
        Kind::IdScope => "the id of a constant that holds a scope".into(),
        Kind::IdMemorySemantics => "the id of a constant that holds memory semantics".into(),
        Kind::LiteralString => "a string in double quotes".into(),
        Kind::LiteralInteger | Kind::LiteralFloat | Kind::LiteralContextDependentNumber => "a number".into(),
        Kind::LiteralExtInstInteger | Kind::LiteralSpecConstantOpInteger => "an instruction's name".into(),
        _ => match Enumeration::of(kind).map(|enumeration| (enumeration.names)()) {
            Some(names) if names.len() <= 12 => format!("one of {}", names.join(", ")),
            Some(_) => format!("the name of a SPIR-V {kind:?}"),
            None => format!("the number of a SPIR-V {kind:?}, as in `!1`"),
        },
    }
}

impl<'a> Parser<'a> {
    fn instruction(
        &mut self,
        result: Option<&Token<'a>>,
        opcode: &Token,
        operands: &[Token<'a>],
    ) -> Result<(), Mistake> {
        let (name, range) = (opcode.text, &opcode.range);
        let grammar = name.strip_prefix("Op").and_then(grammar::instruction).ok_or_else(|| {
            Mistake::new(
                range,
                format!("`{name}` is not a SPIR-V opcode"),
                "write `OpName ...` or `%result = OpName ...`",
            )
            .suggest(name, INSTRUCTION_TABLE.iter().map(|it| format!("Op{}", it.opname)))
        })?;
        let has_result = grammar.operands.iter().any(|operand| operand.kind == Kind::IdResult);
        if has_result && result.is_none() {
            return Err(Mistake::new(
                range,
                format!("`{name}` has a result"),
                format!("name it: `%name = {name} ...`"),
            ));
        } else if !has_result && let Some(result) = result {
            return Err(Mistake::new(&result.range, format!("`{name}` has no result"), "remove this and the `=`"));
        }

        let mut instruction = Instruction {
            grammar,
            range: range.clone(),
            result_type: None,
            result: None,
            operands: vec![],
            words: vec![],
        };
        let (mut expected, mut operands) = (Expected::new(), operands.iter());
        expect_next(&mut expected, grammar.operands);
        while let Some(next) = expected.pop() {
            if let (Kind::IdResult, Some(result)) = (next.kind, result) {
                let id = self.define(result)?;
                instruction.result = Some(id);
                instruction.words.push(id);
            } else if let Some(token) = operands.next() {
                if next.quantifier == ZeroOrMore {
                    expected.push(next.clone());
                }
                self.operand(next.kind, token, &mut instruction, &mut expected)?;
            } else if next.quantifier == One {
                return Err(Mistake::new(
                    range,
                    format!("`{name}` lacks an operand"),
                    format!("add {}", describe(next.kind)),
                ));
            }
        }
        if let Some(extra) = operands.next() {
            let message = format!("`{}` is one operand too many for `{name}`", extra.text);
            return Err(Mistake::new(
                &extra.range,
                message,
                "remove it; an instruction starts with `Op` or `%result =`",
            ));
        }
        if instruction.words.len() >= usize::from(u16::MAX) {
            return Err(Mistake::new(range, "an instruction has at most 65535 words", "split this one"));
        }
        self.module.instructions.push(instruction);
        Ok(())
    }

    fn id(&mut self, token: &Token<'a>, kind: Kind) -> Result<Id, Mistake> {
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "_.-".contains(it));
        if !token.text.strip_prefix('%').is_some_and(is_name) {
            let message = format!("`{}` is not an id, which is `%` and then letters, digits or `_`", token.text);
            return Err(Mistake::new(&token.range, message, format!("give {}", describe(kind))));
        }
        Ok(*self.ids.entry(token.text).or_insert_with(|| {
            self.module.ids.push(Identifier { name: token.text, definition: None });
            self.module.ids.len() as Id
        }))
    }

    fn define(&mut self, token: &Token<'a>) -> Result<Id, Mistake> {
        let id = self.id(token, Kind::IdRef)?;
        match self.module.ids[id as usize - 1].definition.replace(self.module.instructions.len()) {
            None => Ok(id),
            Some(_) => {
                Err(Mistake::new(&token.range, format!("`{}` is defined twice", token.text), "rename one of them"))
            }
        }
    }

    fn operand(
        &mut self,
        kind: Kind,
        token: &Token<'a>,
        instruction: &mut Instruction,
        expected: &mut Expected,
    ) -> Result<(), Mistake> {
        let (kind, second) = match kind {
            Kind::PairIdRefIdRef => (Kind::IdRef, Some(Kind::IdRef)),
            Kind::PairIdRefLiteralInteger => (Kind::IdRef, Some(Kind::LiteralInteger)),
            Kind::PairLiteralIntegerIdRef => (Kind::LiteralContextDependentNumber, Some(Kind::IdRef)),
            _ => (kind, None),
        };
        expected.extend(second.map(one));
        let mut operand = Operand { kind, range: token.range.clone(), word: 0, text: None, enumerants: vec![] };
        let words = match kind {
            _ if operand.is_id() => vec![self.id(token, kind)?],
            Kind::LiteralString => {
                let text = token.string().filter(|text| !text.contains('\0')).ok_or_else(|| {
                    Mistake::new(
                        &token.range,
                        format!("{} takes a string here", instruction.name()),
                        "put text in double quotes",
                    )
                })?;
                string_words(operand.text.insert(text))
            }
            Kind::LiteralInteger => Number::WORD.words(token)?,
            Kind::LiteralFloat => Number::Real(Format::Float).words(token)?,
            Kind::LiteralContextDependentNumber => self.number_type(instruction)?.words(token)?,
            Kind::LiteralExtInstInteger => self.extended_opcode(&instruction.operands[0], token, expected)?,
            Kind::LiteralSpecConstantOpInteger => vec![constant_opcode(token, expected)?],
            _ => {
                let enumeration = Enumeration::of(kind);
                let value = enumerant(kind, enumeration.as_ref(), token)?;
                operand.enumerants = enumeration.map_or(vec![], |enumeration| enumeration.enumerants(value));
                operand.enumerants.iter().rev().for_each(|it| expect_next(expected, &it.additional_operands()));
                vec![value]
            }
        };
        operand.word = words[0];
        instruction.words.extend(words);
        if kind == Kind::IdResultType {
            instruction.result_type = Some(operand);
        } else {
            instruction.operands.push(operand);
        }
        Ok(())
    }

    /// The type of a constant's literal, or of the cases of `OpSwitch`.
    fn number_type(&self, instruction: &Instruction) -> Result<Number, Mistake> {
        let (source, ty) = match &instruction.result_type {
            Some(ty) => (ty, Some(ty.word)),
            None => {
                (&instruction.operands[0], self.module.definition(instruction.word(0)).and_then(Instruction::type_id))
            }
        };
        let number = ty.and_then(|ty| self.module.definition(ty)).and_then(|ty| match (ty.op(), &ty.words[1..]) {
            (Op::TypeInt, &[bits @ 1..=64, signed]) => Some(Number::Integer { bits, signed: signed != 0 }),
            (Op::TypeFloat, [16]) => Some(Number::Real(Format::Half)),
            (Op::TypeFloat, [32]) => Some(Number::Real(Format::Float)),
            (Op::TypeFloat, [64]) => Some(Number::Real(Format::Double)),
            _ => None,
        });
        number.ok_or_else(|| {
            let message = format!(
                "`{}` gives the number that follows no integer or floating type",
                self.module.name(source.word)
            );
            Mistake::new(&source.range, message, "define it earlier, by way of `OpTypeInt` or `OpTypeFloat`")
        })
    }

    fn extended_opcode(&self, set: &Operand, token: &Token, expected: &mut Expected) -> Result<Vec<u32>, Mistake> {
        let import = self.module.definition(set.word).filter(|it| it.op() == Op::ExtInstImport);
        let Some(name) = import.and_then(|import| import.operands[0].text.as_deref()) else {
            let id = self.module.name(set.word);
            let remedy = format!("put `{id} = OpExtInstImport \"OpenCL.std\"` before `OpMemoryModel`");
            return Err(Mistake::new(&set.range, format!("`{id}` is not an imported instruction set"), remedy));
        };
        // The instructions of an unknown set go by number, and take ids.
        let Some(table) = ext_inst_table(name) else {
            return Number::WORD.words(token).map_err(|_| {
                Mistake::new(
                    &set.range,
                    format!("the instruction set `{name}` is unknown"),
                    "give the instruction's number",
                )
                .suggest(name, ["OpenCL.std"])
            });
        };
        let found = table.iter().find(|it| it.opname == token.text || token.text.parse() == Ok(u32::from(it.opcode)));
        let found = found.ok_or_else(|| {
            let remedy = "those for integers start with `s_` or `u_`, and most for reals are named as in OpenCL C";
            Mistake::new(&token.range, format!("`{name}` has no instruction `{}`", token.text), remedy)
                .suggest(token.text, table.iter().map(|it| it.opname))
        })?;
        expected.clear();
        expect_next(expected, found.operands);
        Ok(vec![found.opcode.into()])
    }
}

/// The operation of `OpSpecConstantOp`, whose own operands follow.
fn constant_opcode(token: &Token, expected: &mut Expected) -> Result<u32, Mistake> {
    const OPERATIONS: &str = "SConvert UConvert FConvert SNegate Not IAdd ISub IMul UDiv SDiv UMod SRem SMod \
        ShiftRightLogical ShiftRightArithmetic ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd VectorShuffle \
        CompositeExtract CompositeInsert LogicalOr LogicalAnd LogicalNot LogicalEqual LogicalNotEqual Select IEqual \
        INotEqual ULessThan SLessThan UGreaterThan SGreaterThan ULessThanEqual SLessThanEqual UGreaterThanEqual \
        SGreaterThanEqual ConvertFToS ConvertSToF ConvertFToU ConvertUToF ConvertPtrToU ConvertUToPtr \
        GenericCastToPtr PtrCastToGeneric Bitcast FNegate FAdd FSub FMul FDiv FRem FMod AccessChain \
        InBoundsAccessChain PtrAccessChain InBoundsPtrAccessChain";
    let operation =
        OPERATIONS.split(' ').find(|name| *name == token.text).and_then(grammar::instruction).ok_or_else(|| {
            let message = format!("`{}` is not an operation on specialization constants", token.text);
            Mistake::new(&token.range, message, "name one, such as `IAdd`").suggest(token.text, OPERATIONS.split(' '))
        })?;
    expect_next(expected, &operation.operands[2..]);
    Ok(operation.opcode as u32)
}

fn enumerant(kind: Kind, enumeration: Option<&Enumeration>, token: &Token) -> Result<u32, Mistake> {
    if let Some(number) = token.text.strip_prefix('!') {
        return Ok(Number::WORD.words(&Token { text: number, ..token.clone() })?[0]);
    }
    let is_mask = enumeration.is_some_and(|enumeration| enumeration.is_mask);
    token.text.split(|letter| is_mask && letter == '|').try_fold(0, |mask, name| {
        let value = enumeration.and_then(|enumeration| enumeration.value(name)).ok_or_else(|| {
            Mistake::new(&token.range, format!("`{name}` is not a known {kind:?}"), format!("give {}", describe(kind)))
                .suggest(name, enumeration.map_or(vec![], |enumeration| (enumeration.names)()))
        })?;
        Ok(mask | value)
    })
}
