//! Names for what a kernel uses. They are coarse, so that one fault seldom reduces to two different sets of them.

use std::collections::BTreeSet;

use clt_value::Scalar;

use crate::tree::{
    Action, Expression, Form, GroupSize, Home, Id, Kernel, LATEST_LANGUAGE, Layout, Loop, Operator, Query, Space,
    Statement, Type, Unary,
};

pub type Features = BTreeSet<&'static str>;

pub const DOUBLE: &str = "double";
pub const HALF: &str = "half";
pub const FLOAT: &str = "float";
pub const LONG: &str = "64-bit integer";
pub const SUB_GROUPS: &str = "sub-group function";
pub const GENERIC_SPACE: &str = "generic pointer";
pub const UNION: &str = "union";
pub const BYTE_CAST: &str = "byte cast";
pub const BARRIER: &str = "barrier";
pub const ATOMIC: &str = "atomic function";
pub const LOCAL_MEMORY: &str = "local memory";
const LATEST: &str = "latest OpenCL C";

pub fn of_kernel(kernel: &Kernel) -> Features {
    let mut all = of_setting(kernel);
    all.extend(kernel.statements().into_iter().flat_map(|statement| of_statement(kernel, statement)));
    all.extend(kernel.expressions().into_iter().flat_map(|expression| of_expression(kernel, expression)));
    all
}

pub fn need_latest_language(features: &Features) -> bool {
    [SUB_GROUPS, GENERIC_SPACE, LATEST].iter().any(|it| features.contains(it))
}

/// Those of the launch and the build.
pub fn of_setting(kernel: &Kernel) -> Features {
    let (launch, build) = (&kernel.launch, &kernel.build);
    let facts = [
        (launch.axes.len() > 1, "several dimensions"),
        (launch.has_offset(), "global offset"),
        (launch.group_size == GroupSize::Required, "reqd_work_group_size"),
        (build.via == Some("binary"), "via binary"),
        (build.via == Some("spirv"), "via spirv"),
        (build.restricts_buffers, "restrict"),
        (build.leaves_private_unsaid, "unqualified pointer"),
    ];
    let options = build.options.iter().map(|&it| if it == LATEST_LANGUAGE { LATEST } else { it });
    facts.into_iter().filter_map(|(holds, name)| holds.then_some(name)).chain(options).collect()
}

pub fn of_type(ty: &Type) -> Features {
    let mut all = Features::new();
    ty.each_part(&mut |part| match part {
        Type::Number(number) => {
            all.extend(number.is_vector().then_some("vector"));
            all.extend(match number.scalar {
                Scalar::Char | Scalar::UChar => Some("8-bit integer"),
                Scalar::Short | Scalar::UShort => Some("16-bit integer"),
                Scalar::Long | Scalar::ULong => Some(LONG),
                Scalar::Half => Some(HALF),
                Scalar::Float => Some(FLOAT),
                Scalar::Double => Some(DOUBLE),
                _ => None,
            });
        }
        Type::Array(..) => {}
        Type::Pointer(space, _) => all.extend([if *space == Space::Generic { GENERIC_SPACE } else { "pointer" }]),
        Type::Record(record) => all.extend([match record.layout {
            Layout::Struct => "struct",
            Layout::Packed => "packed struct",
            Layout::Union => UNION,
        }]),
    });
    all
}

/// Without those of its operands.
pub fn of_expression(kernel: &Kernel, expression: &Expression) -> Features {
    let mut all = of_type(&expression.ty);
    all.extend(match &expression.form {
        Form::Variable(variable) => match kernel.variables[*variable].home {
            Home::Private => expression.ty.length().map(|_| "private array"),
            Home::Volatile => Some("volatile"),
            Home::Argument => Some("argument by value"),
            Home::Table | Home::ConstantBuffer => Some("constant memory"),
            Home::Local | Home::LocalArgument => Some(LOCAL_MEMORY),
            Home::Buffer | Home::Result => None,
        },
        Form::Id(Id::Query(Query::GlobalSize | Query::LocalSize | Query::Groups | Query::Offset, _)) => {
            Some("size of the range")
        }
        Form::Unary(Unary::Negate) => Some("negation"),
        Form::Unary(Unary::Complement) => Some("complement"),
        Form::Unary(Unary::Not) => Some("logical not"),
        Form::Binary(operator) => Some(of_operator(*operator)),
        Form::Choice => Some("conditional operator"),
        Form::Cast if matches!(expression.ty, Type::Pointer(Space::Generic, _)) => {
            (expression.ty.element() != expression.operands[0].ty.element()).then_some(BYTE_CAST)
        }
        Form::Cast if expression.ty.is_pointer() => Some(BYTE_CAST),
        Form::Convert { saturates: true, .. } => Some("saturating conversion"),
        Form::Convert { rounding: Some(_), .. } => Some("conversion with a rounding mode"),
        Form::Cast | Form::Convert { .. } => {
            (expression.number().is_real() || expression.operands[0].number().is_real()).then_some("real conversion")
        }
        Form::Reinterpret => Some("as_type"),
        Form::Builtin(name) => Some(*name),
        Form::Swizzle { .. } => Some("swizzle"),
        Form::Size => Some("sizeof"),
        Form::Load => Some("vload"),
        _ => None,
    });
    all
}

/// Without those of its operands and of the statements inside it.
pub fn of_statement(kernel: &Kernel, statement: &Statement) -> Features {
    let mut all = statement.declares.map(|it| of_expression(kernel, &kernel.named(it))).unwrap_or_default();
    let own: &[_] = match statement.action {
        Action::Declare | Action::Assign(None) | Action::Label(_) => &[],
        Action::Assign(Some(operator)) => &[of_operator(operator)],
        Action::Store => &["vstore"],
        Action::If => &["if"],
        Action::Loop(Loop::Goto(_)) => &["loop", "goto"],
        Action::Loop(_) => &["loop"],
        Action::Switch(_) => &["switch"],
        Action::Break => &["break"],
        Action::Continue => &["continue"],
        Action::Goto(_) => &["goto"],
        Action::Return if statement.operands.is_empty() => &["early return"],
        Action::Return => &[],
        Action::Call(function) => {
            let function = &kernel.functions[function];
            all.extend(function.is_never_inlined.then_some("noinline"));
            all.extend(function.has_array_parameters.then_some("array parameter"));
            &["function"]
        }
        Action::Barrier(_) => &[BARRIER],
        Action::Atomic(_) => &[ATOMIC],
        Action::SubGroupTotal(_) => &[SUB_GROUPS, ATOMIC],
        Action::SubGroupIdentity(_) => &[SUB_GROUPS],
    };
    all.extend(own);
    let target = statement.target().map(|it| kernel.variables[it].home);
    all.extend(match (&statement.action, target) {
        (Action::Assign(_) | Action::Store, Some(Home::Buffer)) => Some("store to an input"),
        (Action::Assign(_) | Action::Store, Some(Home::Argument)) => Some("store to an argument"),
        (Action::Loop(_), _) if holds_barrier(statement) => Some("barrier in a loop"),
        (Action::If | Action::Switch(_), _) if holds_barrier(statement) => Some("barrier in a branch"),
        _ => None,
    });
    all
}

fn holds_barrier(statement: &Statement) -> bool {
    matches!(statement.action, Action::Barrier(_)) || statement.blocks.iter().flatten().any(holds_barrier)
}

fn of_operator(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "addition",
        Operator::Subtract => "subtraction",
        Operator::Multiply => "multiplication",
        Operator::Divide => "division",
        Operator::Remainder => "remainder operator",
        Operator::And => "bitwise and",
        Operator::Or => "bitwise or",
        Operator::Xor => "bitwise xor",
        Operator::ShiftLeft => "left shift",
        Operator::ShiftRight => "right shift",
        Operator::Both | Operator::Either => "logical operator",
        _ => "comparison",
    }
}
