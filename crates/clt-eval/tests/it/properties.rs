use std::sync::Arc;

use clt_syntax::ast::{BinaryOp, Expr, ExprKind, UnaryOp};
use clt_value::Scalar;
use ethnum::I256;
use fastrand::Rng;

use crate::support::{World, expr};

const LENGTH: usize = 40;

fn integer_expression(rng: &mut Rng, depth: u32, variables: &[&str]) -> String {
    if depth == 0 {
        let constants = ["0", "1", "7", "x[i]", "9223372036854775807", "18446744073709551615"];
        return rng.choice([variables, &constants].concat()).unwrap().to_owned();
    }
    let mut inner = |variables: &[&str]| integer_expression(&mut rng.fork(), depth - 1, variables);
    let (a, b, c, body) = (inner(variables), inner(variables), inner(variables), inner(&["i", "p"]));
    match rng.u32(0..9) {
        0..=2 => format!("({a} {} {b})", rng.choice(["+", "-", "*", "&", "|", "^"]).unwrap()),
        3 => format!("if({b} != 0, {a} {} {b}, {c})", rng.choice(["/", "%"]).unwrap()),
        4 => format!("({a} {} ({b} & 63))", rng.choice(["<<", ">>"]).unwrap()),
        5 => format!("if({a} < {b} && {b} >= {c}, -{a}, {c})"),
        6 => format!("{}({a})", rng.choice(["char", "uint", "long", "ulong"]).unwrap()),
        7 => format!("x[uchar({a}) % {LENGTH}]"),
        _ => format!("sum({body} for p in {})", rng.choice(["0..3", "i..i + 2", "0..i % 4"]).unwrap()),
    }
}

/// One element at a time, straight from the syntax. `None` on overflow.
fn naive(expr: &Expr, i: I256, p: I256, x: &[I256]) -> Option<I256> {
    let value = |expr: &Expr| naive(expr, i, p, x);
    match &expr.kind {
        ExprKind::Integer(integer, _) => Some((*integer).into()),
        ExprKind::Name(name) => Some(if &**name == "i" { i } else { p }),
        ExprKind::Unary(UnaryOp::Negate, operand) => value(operand)?.checked_neg(),
        ExprKind::Index(_, index) => Some(x[value(index)?.as_usize()]),
        ExprKind::Binary(op, left, right) => {
            let (a, b) = (value(left)?, value(right)?);
            match op {
                BinaryOp::Add => a.checked_add(b),
                BinaryOp::Subtract => a.checked_sub(b),
                BinaryOp::Multiply => a.checked_mul(b),
                BinaryOp::Divide => a.checked_div(b),
                BinaryOp::Remainder => a.checked_rem(b),
                BinaryOp::ShiftLeft => a.checked_mul(I256::ONE << b),
                BinaryOp::ShiftRight => Some(a >> b),
                BinaryOp::BitAnd | BinaryOp::And => Some(a & b),
                BinaryOp::BitOr => Some(a | b),
                BinaryOp::BitXor => Some(a ^ b),
                BinaryOp::Less => Some((a < b).into()),
                BinaryOp::GreaterOrEqual => Some((a >= b).into()),
                _ => Some((a != b).into()),
            }
        }
        ExprKind::Call(function, arguments) => match (function.as_name()?, &arguments[0].value.kind) {
            ("if", _) => value(&arguments[if value(&arguments[0].value)? != 0 { 1 } else { 2 }].value),
            (_, ExprKind::Comprehension { value: body, over, .. }) => {
                let ExprKind::Range(start, end) = &over.kind else { return None };
                let mut turns = value(start)?.as_i64()..value(end)?.as_i64();
                turns.try_fold(I256::ZERO, |sum, p| sum.checked_add(naive(body, i, p.into(), x)?))
            }
            (cast, _) => Some(clt_value::Type::parse(cast)?.scalar()?.wrap(value(&arguments[0].value)?)),
        },
        _ => None,
    }
}

fn integers(world: &mut World, name: &str) -> Vec<I256> {
    let bytes = &world.array(name).as_ref().unwrap().bytes;
    bytes.chunks(8).map(|word| Scalar::Long.wrap(Scalar::Long.read_bits(word).into())).collect()
}

#[test]
fn columns_agree_with_a_naive_evaluator() {
    let (mut rng, mut compared) = (Rng::with_seed(1), 0);
    let mut world = World::with(&[&format!("x: long[{LENGTH}] = long(random()) >> (i * 2)")]);
    let x = integers(&mut world, "x");
    for _ in 0..500 {
        let source = format!("{} % 1000000007", integer_expression(&mut rng, 3, &["i"]));
        let tree = expr(&source);
        if let Some(expected) =
            (0..LENGTH as u32).map(|i| naive(&tree, i.into(), I256::ZERO, &x)).collect::<Option<Vec<_>>>()
        {
            world.declare(&format!("y: long[{LENGTH}] = {source}")).unwrap_or_else(|stop| panic!("{source}: {stop:?}"));
            assert_eq!(integers(&mut world, "y"), expected, "{source}");
            compared += 1;
        }
    }
    assert!(compared > 400);
}

#[test]
fn a_changed_bit_is_noticed_unless_it_is_padding() {
    let mut rng = Rng::with_seed(2);
    for ty in ["char", "ulong", "half3", "float", "double2", "short3", "Mixed"] {
        let numbers = if ty == "Mixed" { "Mixed(random(), random(-9, 9), random())" } else { "random(0, 99)" };
        let (given, held) = (format!("x: {ty}[2100] = {numbers}"), format!("y: {ty}[2100] = x"));
        let mut world = World::with(&["Mixed: struct { char a; float3 b; short c[3]; }", &given, &held]);
        let original = world.array("y").clone().unwrap();
        for turn in 0..24 {
            let (mut changed, byte) = (original.clone(), rng.usize(..original.bytes.len()));
            Arc::make_mut(&mut changed.bytes)[byte] ^= 1 << rng.u8(..8);
            *world.array("y") = Some(changed);
            let holds_byte = |leaf: &clt_value::Leaf| {
                (leaf.offset..leaf.offset + leaf.scalar.size()).contains(&(byte % original.element.size()))
            };
            let differing = world.mismatch(["y: x", "y: x[i]"][turn % 2]).map(|mismatch| mismatch.differing);
            assert_eq!(differing, original.element.leaves().iter().any(holds_byte).then_some(1), "{ty}, byte {byte}");
        }
    }
}

#[test]
fn threads_and_chunks_change_nothing() {
    let run = |threads, dimensions| {
        let mut world = World::with(&[]);
        world.threads = Some(threads);
        world.declare(&format!("y: float3{dimensions} = random(-1, 1) + int(random(0, 9))")).unwrap();
        let mismatch = world.mismatch("y: 5 within 5 abs").unwrap();
        (world.array("y").clone().unwrap().bytes, mismatch.differing, mismatch.errors)
    };
    let whole = run(1, "[6000]");
    for (threads, dimensions) in [(7, "[6000]"), (2, "[20][300]"), (3, "[10][20][30]")] {
        assert!(run(threads, dimensions) == whole, "{threads} threads, {dimensions}");
    }
}

#[test]
fn a_sum_is_the_same_along_either_axis() {
    let world = World::with(&["x: double[64][9] = random(-1, 1)", "y: double[64] = sum(x[i][p] for p in 0..9)"]);
    (0..64).for_each(|row| world.shows(&[(&format!("y[{row}] == sum(x[{row}])"), "true")]));
}
