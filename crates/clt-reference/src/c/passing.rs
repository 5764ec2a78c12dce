//! The C types as which a function may take an argument.

use clt_value::{Scalar, StructType, Type};

use crate::{Argument, Fault, FaultKind};

/// C code that passes one argument as one type.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Passing {
    pub(super) declarations: String,
    pub(super) expression: String,
}

/// The likeliest comes first.
pub(super) fn ways(index: usize, argument: &Argument) -> Result<Vec<Passing>, Fault> {
    let Some((element, dimensions, _)) = argument.typed() else {
        let message = format!("argument {} has no type, and a C function needs one", index + 1);
        return Err(Fault::new(FaultKind::Arguments, message)
            .remedy("write it as in `int(3)` or `float(0.5)`; pass text in a `char` array"));
    };
    let (name, is_value) = (format!("clt_type_{index}"), matches!(argument, Argument::Value(..)));
    let pointer = format!("({name}_row *)(clt_memory + clt_offsets[{index}])");
    // Inside `__typeof__`, an unknown type is an error that does not derail the parser.
    let way = |ty: &str, shape: &str, checks: &str, by_value: bool| Passing {
        declarations: format!("typedef __typeof__({ty}) {name}; {checks} typedef {name} {name}_row{shape};"),
        expression: if by_value { format!("*{pointer}") } else { pointer.clone() },
    };
    let same_size = assertion(&format!("sizeof({name}) == {}", element.size()), &format!("the size of {element}"));
    let rows: String = dimensions.iter().skip(1).map(|length| format!("[{length}]")).collect();
    let row_shapes = if rows.is_empty() { vec![""] } else { vec!["", &rows] };

    let mut ways = Vec::new();
    match element {
        Type::Scalar(scalar) if is_value => ways.push(way(spellings(*scalar)[0], "", "", true)),
        Type::Scalar(scalar) => {
            for shape in row_shapes {
                ways.extend(spellings(*scalar).iter().map(|ty| way(ty, shape, "", false)));
            }
        }
        Type::Vector(scalar, _) => {
            let lanes = format!("[{}]", element.size() / scalar.size());
            let mut shapes = vec![String::new()];
            shapes.extend(row_shapes.iter().filter(|_| !is_value).map(|shape| format!("{shape}{lanes}")));
            for shape in shapes {
                ways.extend(spellings(*scalar).iter().map(|ty| way(ty, &shape, "", false)));
            }
            for ty in [element.to_string(), format!("cl_{element}")] {
                ways.push(way(&ty, "", &same_size, is_value));
            }
        }
        Type::Struct(layout) => {
            let checks = same_size + &same_fields(&name, layout);
            for ty in [layout.name.clone(), format!("struct {}", layout.name)] {
                ways.extend(is_value.then(|| way(&ty, "", &checks, true)));
                ways.push(way(&ty, "", &checks, false));
                ways.extend((!rows.is_empty()).then(|| way(&ty, &rows, &checks, false)));
            }
            // Only `void *` takes this.
            ways.push(way("struct clt_opaque { char byte; }", "", "", false));
        }
    }
    Ok(ways)
}

pub(super) fn mismatch(function: &str, index: usize, argument: &Argument) -> Fault {
    let (element, dimensions, _) = argument.typed().expect("only typed arguments reach the compiler");
    let lengths: String = dimensions.iter().map(|length| format!("[{length}]")).collect();
    let message = format!("argument {} is `{element}{lengths}`, which `{function}` does not take there", index + 1);
    Fault::new(FaultKind::Arguments, message).remedy(match element {
        Type::Struct(_) => format!("declare `{element}` in the C file with the same fields and layout as in the spec"),
        _ => "give the argument and the parameter the same type".into(),
    })
}

fn assertion(condition: &str, what: &str) -> String {
    format!("_Static_assert({condition}, \"{what} differs from that in the spec\"); ")
}

fn same_fields(name: &str, layout: &StructType) -> String {
    let same_field = |field: &clt_value::Field| {
        let member = format!("(({name} *)0)->{}", field.name);
        let mut condition = format!("__builtin_offsetof({name}, {}) == {}", field.name, field.offset);
        if let Type::Scalar(scalar) = field.element {
            condition += &format!(" && sizeof({member}) == {}", field.count() * scalar.size());
            if scalar != Scalar::Half {
                let first = member + &"[0]".repeat(field.dimensions.len());
                condition += &format!(
                    " && _Generic({first}, float: 1, double: 1, default: 0) == {}",
                    u8::from(scalar.is_real())
                );
            }
        }
        assertion(&condition, &format!("the place or type of {}.{}", layout.name, field.name))
    };
    layout.fields.iter().map(same_field).collect()
}

/// The scalar's own type, then others that hold its bits.
fn spellings(scalar: Scalar) -> &'static [&'static str] {
    match scalar {
        Scalar::Char => &["signed char", "char", "unsigned char"],
        Scalar::UChar => &["unsigned char", "char", "signed char"],
        Scalar::Short => &["short", "unsigned short"],
        Scalar::UShort => &["unsigned short", "short"],
        Scalar::Int => &["int", "unsigned"],
        Scalar::UInt => &["unsigned", "int"],
        Scalar::Long => &["__INT64_TYPE__", "long long", "__UINT64_TYPE__", "unsigned long long"],
        Scalar::ULong => &["__UINT64_TYPE__", "unsigned long long", "__INT64_TYPE__", "long long"],
        Scalar::Half => &["_Float16", "unsigned short"],
        Scalar::Float => &["float"],
        Scalar::Double => &["double"],
        Scalar::Pointer => &["void *", "__UINTPTR_TYPE__"],
    }
}
