//! Opcodes and enumerants by name, from rspirv's tables.

use std::collections::HashMap;
use std::sync::LazyLock;

use rspirv::dr::Operand;
use rspirv::grammar::{INSTRUCTION_TABLE, Instruction, OperandKind};
use rspirv::spirv;

/// Opcodes and enumerants from here on came with an extension.
pub(crate) const FIRST_EXTENSION_NUMBER: u32 = 4096;

/// The name itself, then what it may have become when its extension was promoted or changed hands.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    let renamings = [("", ""), ("KHR", ""), ("GOOGLE", ""), ("INTEL", "EXT"), ("INTEL", "ALTERA")];
    renamings.into_iter().filter_map(move |(old, new)| Some(format!("{}{new}", name.strip_suffix(old)?)))
}

/// By its name without `Op`.
pub(crate) fn instruction(name: &str) -> Option<&'static Instruction<'static>> {
    static BY_NAME: LazyLock<HashMap<&str, &Instruction>> =
        LazyLock::new(|| INSTRUCTION_TABLE.iter().map(|instruction| (instruction.opname, instruction)).collect());
    spellings(name).find_map(|name| BY_NAME.get(&*name).copied())
}

type ValueOfName = dyn Fn(&str) -> Option<u32>;

/// An operand kind whose values have names.
pub(crate) struct Enumeration {
    pub(crate) is_mask: bool,
    value: Box<ValueOfName>,
    pub(crate) names: Box<dyn Fn() -> Vec<String>>,
    /// rspirv's form of a value or of one bit, which knows its parameters and needs.
    enumerant: fn(u32) -> Option<Operand>,
}

/// No enumerant has a larger value.
const LARGEST_VALUE: u32 = 1 << 13;

macro_rules! core_enumerations {
    (masks: $($mask:ident)*; values: $($plain:ident)*) => {
        fn core_enumeration(kind: OperandKind) -> Option<Enumeration> {
            Some(match kind {
                $(OperandKind::$mask => Enumeration::mask(
                    (0..32).flat_map(|bit| spirv::$mask::from_bits_truncate(1 << bit).iter_names())
                        .map(|(name, bit)| (name, bit.bits())).collect(),
                    |bit| spirv::$mask::from_bits(bit).map(Operand::$mask),
                ),)*
                $(OperandKind::$plain => {
                    // Rust has no name that starts with a digit, as `2D` does.
                    let prefix = if kind == OperandKind::Dim { "Dim" } else { "" };
                    Enumeration {
                        is_mask: false,
                        value: Box::new(move |name| Some(format!("{prefix}{name}").parse::<spirv::$plain>().ok()? as u32)),
                        names: Box::new(move || {
                            let values = (0..LARGEST_VALUE).filter_map(spirv::$plain::from_u32);
                            values.map(|value| format!("{value:?}")[prefix.len()..].into()).collect()
                        }),
                        enumerant: |value| spirv::$plain::from_u32(value).map(Operand::$plain),
                    }
                })*
                _ => return None,
            })
        }
    };
}

// Kinds that only graphics has are left out. Like all others, they may be given as `!number`.
core_enumerations! {
    masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemoryAccess
        CooperativeMatrixOperands MatrixMultiplyAccumulateOperands;
    values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim
        SamplerAddressingMode SamplerFilterMode ImageFormat FPRoundingMode FPDenormMode QuantizationModes
        FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier FunctionParameterAttribute
        Decoration BuiltIn GroupOperation Capability PackedVectorFormat InitializationModeQualifier LoadCacheControl
        StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding
}

/// The names in the debug instruction sets, which rspirv lacks, in the order of their values or bits.
fn debug_names(kind: OperandKind) -> Option<&'static str> {
    let name = match kind {
        OperandKind::Debuginfo(kind) => format!("{kind:?}"),
        OperandKind::OpenclDebuginfo100(kind) => format!("{kind:?}"),
        _ => return None,
    };
    Some(match &*name {
        "DebugInfoFlags" => {
            "FlagIsProtected FlagIsPrivate FlagIsLocal FlagIsDefinition FlagFwdDecl FlagArtificial FlagExplicit \
             FlagPrototyped FlagObjectPointer FlagStaticMember FlagIndirectVariable FlagLValueReference \
             FlagRValueReference FlagIsOptimized FlagIsEnumClass FlagTypePassByValue FlagTypePassByReference"
        }
        "DebugBaseTypeAttributeEncoding" if matches!(kind, OperandKind::Debuginfo(_)) => {
            "Unspecified Address Boolean  Float Signed SignedChar Unsigned UnsignedChar"
        }
        "DebugBaseTypeAttributeEncoding" => "Unspecified Address Boolean Float Signed SignedChar Unsigned UnsignedChar",
        "DebugCompositeType" => "Class Structure Union",
        "DebugTypeQualifier" => "ConstType VolatileType RestrictType AtomicType",
        "DebugOperation" => "Deref Plus Minus PlusUconst BitPiece Swap Xderef StackValue Constu Fragment",
        "DebugImportedEntity" => "ImportedModule ImportedDeclaration",
        _ => return None,
    })
}

impl Enumeration {
    pub(crate) fn of(kind: OperandKind) -> Option<Self> {
        let Some(names) = debug_names(kind) else { return core_enumeration(kind) };
        let numbered = move || names.split(' ').zip(0..);
        Some(if names.starts_with("Flag") {
            let bits = numbered().map(|(name, bit)| (name, 1 << bit));
            Self::mask(bits.chain([("FlagIsPublic", 3)]).collect(), |_| None)
        } else {
            Self {
                is_mask: false,
                value: Box::new(move |written| numbered().find(|(name, _)| *name == written).map(|(_, value)| value)),
                names: Box::new(move || names.split_whitespace().map(String::from).collect()),
                enumerant: |_| None,
            }
        })
    }

    /// rspirv spells `DontInline` as `DONT_INLINE`, so the case of letters is not judged.
    fn mask(mut bits: Vec<(&'static str, u32)>, enumerant: fn(u32) -> Option<Operand>) -> Self {
        bits.push(("None", 0));
        let bits: Vec<_> = bits.into_iter().map(|(name, bit)| (camel_case(name), bit)).collect();
        let names: Vec<_> = bits.iter().map(|(name, _)| name.clone()).collect();
        let value = move |written: &str| {
            spellings(written)
                .find_map(|written| bits.iter().find(|(name, _)| name.eq_ignore_ascii_case(&written)))
                .map(|it| it.1)
        };
        Self { is_mask: true, value: Box::new(value), names: Box::new(move || names.clone()), enumerant }
    }

    pub(crate) fn value(&self, name: &str) -> Option<u32> {
        (self.value)(name)
    }

    /// A mask's bits come lowest first, which is the order of their parameters.
    pub(crate) fn enumerants(&self, value: u32) -> Vec<Operand> {
        if self.is_mask {
            (0..32).map(|bit| value & 1 << bit).filter(|&bit| bit != 0).filter_map(self.enumerant).collect()
        } else {
            Vec::from_iter((self.enumerant)(value))
        }
    }
}

fn camel_case(name: &str) -> String {
    match name {
        "NOT_NAN" => "NotNaN".into(),
        _ if name == "NSZ" || name.contains(char::is_lowercase) => name.into(),
        _ => name.split('_').map(|word| word[..1].to_owned() + &word[1..].to_lowercase()).collect(),
    }
}
