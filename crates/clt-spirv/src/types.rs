//! Checks the types in the commonest instructions. Every id is known to be defined.

use rspirv::spirv::Op;

use crate::Mistake;
use crate::grammar::FIRST_EXTENSION_NUMBER;
use crate::layout::is_debug_info;
use crate::module::{Id, Instruction, Module, Operand};

type Checked = Result<(), Mistake>;

pub(crate) fn check(module: &Module) -> Checked {
    let types = Types { module };
    // First, so that the rules below can rely on what a type is made of.
    module.instructions.iter().try_for_each(|instruction| types.check_named_types(instruction))?;
    let mut function = None;
    for (at, instruction) in module.instructions.iter().enumerate() {
        if instruction.op() == Op::Function {
            function = Some(instruction);
            types.check_signature(instruction, &module.instructions[at + 1..])?;
        }
        types.check_values(instruction, function.is_some())?;
        types.check_arithmetic(instruction)?;
        types.check_memory(instruction)?;
        types.check_composite(instruction)?;
        types.check_control(instruction, function)?;
    }
    Ok(())
}

struct Types<'a> {
    module: &'a Module<'a>,
}

impl Types<'_> {
    fn get(&self, id: Id) -> &Instruction {
        self.module.definition(id).expect("every id is defined")
    }

    fn is_not(&self, operand: &Operand, what: &str) -> Mistake {
        let message = format!("`{}` is not {what}", self.module.name(operand.word));
        Mistake::new(&operand.range, message, format!("give {what} here"))
    }

    fn defined_by(&self, operand: &Operand, op: Op, what: &str) -> Result<&Instruction, Mistake> {
        Some(self.get(operand.word)).filter(|it| it.op() == op).ok_or_else(|| self.is_not(operand, what))
    }

    fn type_of(&self, value: &Operand) -> Result<Id, Mistake> {
        self.get(value.word).type_id().ok_or_else(|| self.is_not(value, "a value"))
    }

    /// The kind of a scalar type or of a vector's lanes, and their number.
    fn shape(&self, ty: Id) -> (Op, u32) {
        match self.get(ty) {
            vector if vector.op() == Op::TypeVector => (self.get(vector.word(0)).op(), vector.word(1)),
            other => (other.op(), 1),
        }
    }

    fn pointee(&self, pointer: &Operand) -> Result<Option<Id>, Mistake> {
        match self.get(self.type_of(pointer)?) {
            ty if ty.op() == Op::TypePointer => Ok(Some(ty.word(1))),
            ty if ty.op() == Op::TypeUntypedPointerKHR => Ok(None),
            _ => Err(self.is_not(pointer, "a pointer")),
        }
    }

    /// Two ids can be one type: a translator may repeat a declaration, and an integer's sign has no meaning.
    fn alike(&self, mut first: Id, mut second: Id) -> bool {
        // Pointers can form a circle.
        const DEEPEST: usize = 16;
        for _ in 0..DEEPEST {
            let (a, b) = (self.get(first), self.get(second));
            (first, second) = match a.op() {
                _ if first == second => return true,
                op if op != b.op() => return false,
                Op::TypeInt | Op::TypeFloat => return a.word(0) == b.word(0),
                Op::TypeVector if a.word(1) == b.word(1) => (a.word(0), b.word(0)),
                Op::TypePointer if a.word(0) == b.word(0) => (a.word(1), b.word(1)),
                Op::TypeVector | Op::TypePointer => return false,
                _ => return true,
            };
        }
        true
    }

    fn has_type(&self, value: &Operand, wanted: Id) -> Checked {
        let ty = self.type_of(value)?;
        if self.alike(ty, wanted) {
            return Ok(());
        }
        let [name, ty, wanted] = [value.word, ty, wanted].map(|id| self.module.name(id));
        Err(Mistake::new(
            &value.range,
            format!("`{name}` has the type `{ty}`"),
            format!("give a value of type `{wanted}`"),
        ))
    }

    fn is_type(&self, ty: &Operand, wanted: Id) -> Checked {
        if self.alike(ty.word, wanted) {
            Ok(())
        } else {
            Err(self.is_not(ty, &format!("the type `{}`", self.module.name(wanted))))
        }
    }

    fn check_named_types(&self, instruction: &Instruction) -> Checked {
        let operands = &instruction.operands[..];
        let named = match instruction.op() {
            Op::TypeVector | Op::TypeArray | Op::TypeImage | Op::TypeSampledImage | Op::TypeForwardPointer => {
                &operands[..1]
            }
            Op::TypePointer => &operands[1..],
            Op::TypeStruct | Op::TypeFunction => operands,
            _ => &[],
        };
        if let Some(wrong) = instruction.result_type.iter().chain(named).find(|ty| !self.get(ty.word).op().is_type()) {
            return Err(self.is_not(wrong, "a type"));
        }
        let wrong = |index: usize, what: &str, remedy: &str| {
            Err(Mistake::new(&operands[index].range, format!("OpenCL has no {what}"), remedy))
        };
        match instruction.op() {
            Op::TypeInt if instruction.word(1) != 0 => {
                wrong(1, "integer type with a sign", "write 0; each operation tells its own sign")
            }
            Op::TypeFloat if ![16, 32, 64].contains(&instruction.word(0)) && operands.len() == 1 => {
                wrong(0, "such floating type", "give 16, 32 or 64 bits")
            }
            Op::TypeArray if !self.get(instruction.word(1)).op().is_constant() => {
                Err(self.is_not(&operands[1], "a constant"))
            }
            Op::Function => self.defined_by(&operands[1], Op::TypeFunction, "a function type").map(drop),
            _ => Ok(()),
        }
    }

    fn check_values(&self, instruction: &Instruction, in_function: bool) -> Checked {
        let skipped = match instruction.op() {
            Op::ExtInst if !is_debug_info(self.module, instruction) => 1,
            Op::ConstantComposite | Op::SpecConstantComposite | Op::SpecConstantOp | Op::Variable => 0,
            Op::Function | Op::Line | Op::ExtInst | Op::Branch | Op::LoopMerge | Op::SelectionMerge => return Ok(()),
            Op::BranchConditional | Op::Switch | Op::Phi => return Ok(()),
            // An extension's instruction may take a type.
            op if in_function && (op as u32) < FIRST_EXTENSION_NUMBER => 0,
            _ => return Ok(()),
        };
        // The operands of memory access may name a vendor's lists.
        let ids =
            instruction.operands[skipped..].iter().take_while(|it| it.enumerants.is_empty()).filter(|it| it.is_id());
        ids.map(|value| self.type_of(value)).try_for_each(|ty| ty.map(drop))
    }

    fn check_signature(&self, function: &Instruction, body: &[Instruction]) -> Checked {
        let signature = &self.get(function.word(1)).operands;
        function.result_type.iter().try_for_each(|ty| self.is_type(ty, signature[0].word))?;
        let head = body.iter().take_while(|it| !matches!(it.op(), Op::Label | Op::FunctionEnd));
        let parameters: Vec<_> =
            head.filter(|it| it.op() == Op::FunctionParameter).flat_map(|it| &it.result_type).collect();
        count(function, "parameters", parameters.len(), signature.len() - 1)?;
        parameters.iter().zip(&signature[1..]).try_for_each(|(ty, wanted)| self.is_type(ty, wanted.word))
    }

    fn check_arithmetic(&self, instruction: &Instruction) -> Checked {
        use Op::{TypeBool as Bool, TypeFloat as Float, TypeInt as Int};
        let (op, operands, Some(result)) = (instruction.op(), &instruction.operands[..], &instruction.result_type)
        else {
            return Ok(());
        };
        let among = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
        // The kinds of the result and of the operands, and how many operands have the result's very type.
        let (result_kind, operand_kind, same) = match op {
            Op::SNegate | Op::IAdd | Op::ISub | Op::IMul | Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod => {
                (Int, Int, 2)
            }
            Op::FNegate | Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FMod => (Float, Float, 2),
            _ if among(Op::BitwiseOr, Op::Not) => (Int, Int, 2),
            _ if among(Op::ShiftRightLogical, Op::ShiftLeftLogical) => (Int, Int, 1),
            _ if among(Op::LogicalEqual, Op::LogicalNot) => (Bool, Bool, 2),
            _ if among(Op::IEqual, Op::SLessThanEqual) => (Bool, Int, 0),
            _ if among(Op::IsNan, Op::Unordered) || among(Op::FOrdEqual, Op::FUnordGreaterThanEqual) => {
                (Bool, Float, 0)
            }
            Op::ConvertFToU | Op::ConvertFToS => (Int, Float, 0),
            Op::ConvertSToF | Op::ConvertUToF => (Float, Int, 0),
            Op::UConvert | Op::SConvert => (Int, Int, 0),
            Op::FConvert => (Float, Float, 0),
            Op::Select if self.shape(self.type_of(&operands[0])?).0 != Bool => {
                return Err(self.is_not(&operands[0], "a boolean"));
            }
            Op::Select => return operands[1..].iter().try_for_each(|value| self.has_type(value, result.word)),
            Op::Phi => return operands.iter().step_by(2).try_for_each(|value| self.has_type(value, result.word)),
            Op::CopyObject => return self.has_type(&operands[0], result.word),
            _ => return Ok(()),
        };
        let name = |kind| match kind {
            Int => "an integer",
            Float => "a floating",
            _ => "a boolean",
        };
        let (kind, lanes) = self.shape(result.word);
        // Vendors' matrices take these instructions too.
        if kind as u32 >= FIRST_EXTENSION_NUMBER {
            return Ok(());
        } else if kind != result_kind {
            return Err(self.is_not(result, &format!("{} type", name(result_kind))));
        }
        operands.iter().take(same).try_for_each(|value| self.has_type(value, result.word))?;
        for value in operands {
            if self.shape(self.type_of(value)?) != (operand_kind, lanes) {
                let form = if lanes == 1 { "scalar".into() } else { format!("vector of {lanes}") };
                return Err(self.is_not(value, &format!("{} {form}", name(operand_kind))));
            }
        }
        match operands {
            [first, second] if same == 0 => self.has_type(second, self.type_of(first)?),
            _ => Ok(()),
        }
    }

    fn check_memory(&self, instruction: &Instruction) -> Checked {
        let (op, operands) = (instruction.op(), &instruction.operands[..]);
        let is_atomic = (Op::AtomicLoad as u32..=Op::AtomicXor as u32).contains(&(op as u32));
        match (op, &instruction.result_type) {
            (Op::Variable, Some(ty)) => {
                let pointer = self.defined_by(ty, Op::TypePointer, "a pointer type")?;
                if pointer.word(0) != instruction.word(0) {
                    return Err(self.is_not(ty, "a pointer type of the variable's storage class"));
                }
                operands[1..].iter().try_for_each(|initializer| self.has_type(initializer, pointer.word(1)))
            }
            (Op::Store, _) => self.pointee(&operands[0])?.map_or(Ok(()), |ty| self.has_type(&operands[1], ty)),
            (Op::AtomicStore, _) => self.pointee(&operands[0])?.map_or(Ok(()), |ty| self.has_type(&operands[3], ty)),
            (_, Some(result)) if op == Op::Load || is_atomic => {
                self.pointee(&operands[0])?.map_or(Ok(()), |ty| self.is_type(result, ty))
            }
            (
                Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::InBoundsPtrAccessChain,
                Some(result),
            ) => {
                let Some(mut ty) = self.pointee(&operands[0])? else { return Ok(()) };
                let steps_over_elements = matches!(op, Op::PtrAccessChain | Op::InBoundsPtrAccessChain);
                for (number, index) in operands[1..].iter().enumerate() {
                    if self.shape(self.type_of(index)?) != (Op::TypeInt, 1) {
                        return Err(self.is_not(index, "an integer scalar"));
                    } else if number > 0 || !steps_over_elements {
                        let known = self.constant(index.word).filter(|_| self.get(ty).op() == Op::TypeStruct);
                        let Some(part) = self.part(ty, known, index)? else { return Ok(()) };
                        ty = part;
                    }
                }
                let (pointer, base) = (
                    self.defined_by(result, Op::TypePointer, "a pointer type")?,
                    self.get(self.type_of(&operands[0])?),
                );
                if pointer.word(0) == base.word(0) && self.alike(pointer.word(1), ty) {
                    return Ok(());
                }
                Err(self
                    .is_not(result, &format!("a pointer to `{}` in the base's storage class", self.module.name(ty))))
            }
            _ => Ok(()),
        }
    }

    fn constant(&self, id: Id) -> Option<u32> {
        match self.get(id) {
            constant if constant.op() == Op::Constant => Some(constant.word(0)),
            other => (other.op() == Op::ConstantNull).then_some(0),
        }
    }

    /// The number of a composite type's parts, where it is fixed.
    fn length(&self, ty: &Instruction) -> Option<u32> {
        match ty.op() {
            Op::TypeVector => Some(ty.word(1)),
            Op::TypeArray => self.constant(ty.word(1)),
            Op::TypeStruct => Some(ty.operands.len() as u32),
            _ => None,
        }
    }

    /// The type of one part of a composite. `None` for a type that these checks do not know.
    fn part(&self, ty: Id, index: Option<u32>, place: &Operand) -> Result<Option<Id>, Mistake> {
        let (name, ty) = (self.module.name(ty), self.get(ty));
        match (ty.op(), index, self.length(ty)) {
            (_, Some(index), Some(length)) if index >= length => Err(Mistake::new(
                &place.range,
                format!("`{name}` has no part {index}"),
                format!("give an index below {length}"),
            )),
            (Op::TypeStruct, Some(index), _) => Ok(Some(ty.word(index as usize))),
            (Op::TypeStruct, None, _) => Err(self.is_not(place, "a constant index")),
            (Op::TypeVector | Op::TypeArray, ..) => Ok(Some(ty.word(0))),
            (Op::TypeInt | Op::TypeFloat | Op::TypeBool | Op::TypePointer, ..) => Err(Mistake::new(
                &place.range,
                format!("`{name}` has no parts"),
                "remove this, or use a vector, array or struct",
            )),
            _ => Ok(None),
        }
    }

    fn part_at(&self, composite: &Operand, indices: &[Operand]) -> Result<Option<Id>, Mistake> {
        indices.iter().try_fold(Some(self.type_of(composite)?), |ty, index| {
            ty.map_or(Ok(None), |ty| self.part(ty, Some(index.word), index))
        })
    }

    fn check_composite(&self, instruction: &Instruction) -> Checked {
        let (operands, Some(result)) = (&instruction.operands[..], &instruction.result_type) else { return Ok(()) };
        match instruction.op() {
            Op::CompositeExtract => {
                self.part_at(&operands[0], &operands[1..])?.map_or(Ok(()), |ty| self.is_type(result, ty))
            }
            Op::CompositeInsert => {
                self.has_type(&operands[1], result.word)?;
                self.part_at(&operands[1], &operands[2..])?.map_or(Ok(()), |ty| self.has_type(&operands[0], ty))
            }
            Op::ConstantComposite | Op::SpecConstantComposite => {
                // A vendor's instruction continues one that has reached the limit.
                let is_full = instruction.words.len() + 1 == usize::from(u16::MAX);
                let length = self.length(self.get(result.word)).filter(|_| !is_full);
                length.map_or(Ok(()), |length| count(instruction, "parts", operands.len(), length as usize))?;
                (0..).zip(operands).try_for_each(|(index, part)| {
                    self.part(result.word, Some(index), part)?.map_or(Ok(()), |ty| self.has_type(part, ty))
                })
            }
            _ => Ok(()),
        }
    }

    fn check_control(&self, instruction: &Instruction, function: Option<&Instruction>) -> Checked {
        let (operands, returned) = (&instruction.operands[..], function.and_then(Instruction::type_id));
        let is_void = |ty: Id| self.get(ty).op() == Op::TypeVoid;
        match instruction.op() {
            Op::EntryPoint
                if !self.defined_by(&operands[1], Op::Function, "a function")?.type_id().is_some_and(is_void) =>
            {
                Err(self.is_not(&operands[1], "a function that returns void"))
            }
            Op::FunctionCall => {
                let signature = &self.get(self.defined_by(&operands[0], Op::Function, "a function")?.word(1)).operands;
                instruction.result_type.iter().try_for_each(|ty| self.is_type(ty, signature[0].word))?;
                count(instruction, "arguments", operands.len() - 1, signature.len() - 1)?;
                operands.iter().zip(signature).skip(1).try_for_each(|(value, ty)| self.has_type(value, ty.word))
            }
            Op::BranchConditional if self.shape(self.type_of(&operands[0])?) != (Op::TypeBool, 1) => {
                Err(self.is_not(&operands[0], "a boolean scalar"))
            }
            Op::Switch if self.shape(self.type_of(&operands[0])?) != (Op::TypeInt, 1) => {
                Err(self.is_not(&operands[0], "an integer scalar"))
            }
            Op::Return if !returned.is_some_and(is_void) => {
                Err(Mistake::new(&instruction.range, "this function returns a value", "use `OpReturnValue`"))
            }
            Op::ReturnValue => returned.map_or(Ok(()), |ty| self.has_type(&operands[0], ty)),
            _ => Ok(()),
        }
    }
}

fn count(instruction: &Instruction, what: &str, found: usize, wanted: usize) -> Checked {
    if found == wanted {
        return Ok(());
    }
    let message = format!("the number of {what} is {found}, but the type has {wanted}");
    Err(Mistake::new(&instruction.range, message, "make them agree"))
}
