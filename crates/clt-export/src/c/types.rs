//! Types and numbers as C spells them, with no header but `CL/cl.h`.

use clt_api::{Api, CType};
use clt_value::{Format, Scalar, Type};

const CORE_HANDLES: [&str; 9] = [
    "cl_platform_id",
    "cl_device_id",
    "cl_context",
    "cl_command_queue",
    "cl_mem",
    "cl_sampler",
    "cl_program",
    "cl_kernel",
    "cl_event",
];
const CORE_STRUCTS: [&str; 4] = ["cl_image_format", "cl_image_desc", "cl_buffer_region", "cl_name_version"];

/// Parts of the names of the constants that OpenCL 3.0's `cl.h` lacks.
const BEYOND_THE_HEADER: [&str; 12] = [
    "_KHR",
    "_EXT",
    "CL_GL_",
    "UUID",
    "LUID",
    "SPIR",
    "DOT_PRODUCT",
    "HALF_FP",
    "NODE_MASK",
    "MAX_WORK_GROUP_SIZES",
    "POCL",
    "INTERMEDIATE",
];

pub fn header_has_constant(name: &str) -> bool {
    let is_beyond = |part: &&str| name.ends_with(part) || !part.starts_with('_') && name.contains(part);
    Api::core().constant(name).is_some() && !BEYOND_THE_HEADER.iter().any(is_beyond)
}

pub fn header_has_struct(name: &str) -> bool {
    CORE_STRUCTS.contains(&name)
}

pub fn scalar(scalar: Scalar) -> String {
    match scalar {
        Scalar::Pointer => "void *".to_owned(),
        _ => format!("cl_{}", scalar.name()),
    }
}

/// The type, or one that is passed and stored in the same way where the header may lack its name.
pub fn spelled(ty: &CType) -> String {
    match ty {
        CType::Void => "void".to_owned(),
        CType::Char => "char".to_owned(),
        CType::Number(_, name) if ["size_t", "cl_bool"].contains(&&**name) => name.to_string(),
        CType::Number(number, _) => scalar(*number),
        CType::Handle(kind) if CORE_HANDLES.contains(&&**kind) => kind.to_string(),
        CType::Struct(layout) if header_has_struct(&layout.name) => layout.name.clone(),
        CType::Struct(layout) => format!("char[{}]", layout.size),
        CType::Pointer { constant: true, .. } => "const void *".to_owned(),
        CType::Handle(_) | CType::Pointer { .. } | CType::Callback(_) => "void *".to_owned(),
    }
}

pub fn declaration(ty: &str, name: &str) -> String {
    if ty.ends_with('*') { format!("{ty}{name}") } else { format!("{ty} {name}") }
}

pub fn integer(value: i128) -> String {
    match value {
        _ if value == i128::from(i64::MIN) => "INT64_MIN".to_owned(),
        _ if i64::try_from(value).is_ok() => value.to_string(),
        _ if u64::try_from(value).is_ok() => format!("{value}ULL"),
        _ => format!("((exact){} * 0x100000000 + {})", integer(value >> 32), value & 0xFFFF_FFFF),
    }
}

pub fn real(format: Format, value: f64) -> String {
    match value {
        _ if value.is_nan() => "NAN".to_owned(),
        f64::INFINITY => "INFINITY".to_owned(),
        f64::NEG_INFINITY => "-INFINITY".to_owned(),
        _ => format.print(value) + if format == Format::Float { "f" } else { "" },
    }
}

/// The value that a scalar's bits stand for.
pub fn value_of(scalar: Scalar, bits: u64) -> i128 {
    let spare = 64 - scalar.bits();
    if scalar.is_signed_integer() { ((bits << spare) as i64 >> spare).into() } else { (bits << spare >> spare).into() }
}

/// `None` for a NaN that no literal gives. `cl_half` holds bits.
pub fn literal(scalar: Scalar, bits: u64) -> Option<String> {
    match scalar.format() {
        Some(Format::Half) => Some(format!("{bits:#06x}")),
        Some(format) if format.decode(bits).is_nan() && bits != format.encode(f64::NAN) => None,
        Some(format) => Some(real(format, format.decode(bits))),
        None => Some(integer(value_of(scalar, bits))),
    }
}

/// An element as the helpers that compare read it, such as `f4f4f4x4`.
pub fn layout(element: &Type) -> String {
    let padding =
        |bytes: usize| (0..bytes).step_by(8).map(|at| format!("x{}", (bytes - at).min(8))).collect::<String>();
    let (mut layout, mut end) = (String::new(), 0);
    for leaf in element.leaves() {
        let kind = match leaf.scalar {
            real if real.is_real() => 'f',
            signed if signed.is_signed_integer() => 'i',
            _ => 'u',
        };
        layout += &format!("{}{kind}{}", padding(leaf.offset - end), leaf.scalar.size());
        end = leaf.offset + leaf.scalar.size();
    }
    layout + &padding(element.size() - end)
}
