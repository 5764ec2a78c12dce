//! Each refusal, beside a kernel that differs in one point and is accepted.

use clt_value::Scalar;

use super::{Refusal, results};
use crate::tree::Operator::{Add, Divide, Equal, Less, Multiply, Remainder, ShiftLeft, ShiftRight, Subtract, Xor};
use crate::tree::{
    Action, Block, Build, Expression, Form, Home, Id, Kernel, Launch, Layout, Loop, Number, Record, Space, Statement,
    Type, Unary, Variable, integer,
};

type Outcome = Result<Vec<i128>, Refusal>;

/// In two groups of two. `make` gives the statements, and then the value to store.
fn outcome(make: impl FnOnce(&mut Kernel, &mut Block) -> Expression) -> Outcome {
    let (mut kernel, mut body) = (Kernel::new(Launch::line(2, 2), Build::default()), Block::new());
    let value = make(&mut kernel, &mut body);
    let (scalar, out) = (value.scalar(), kernel.add(Variable::result(value.ty.clone(), 4)));
    body.push(Statement::assign(kernel.named(out).index(id()), value));
    kernel.body = body;
    assert!(kernel.is_well_formed());
    let value = results(&kernel).map_err(|fault| fault.refusal)?.remove(&out).unwrap();
    Ok(value
        .into_iter()
        .map(|bits| scalar.format().map_or_else(|| integer(scalar, bits), |it| it.decode(bits) as i128))
        .collect())
}

fn value(expression: Expression) -> Result<i128, Refusal> {
    outcome(|_, _| expression).map(|all| all[0])
}

fn id() -> Expression {
    Expression::id(Id::Item)
}

fn lid() -> Expression {
    Expression::id(Id::InGroup)
}

fn whole(scalar: Scalar, value: i128) -> Expression {
    Expression::whole(Number::one(scalar), value)
}

fn int(value: i128) -> Expression {
    whole(Scalar::Int, value)
}

fn real(scalar: Scalar, value: f64) -> Expression {
    Expression::literal(Number::one(scalar), vec![scalar.format().unwrap().encode(value)])
}

fn call<const N: usize>(name: &'static str, operands: [Expression; N]) -> Expression {
    Expression::new(operands[0].ty.clone(), Form::Builtin(name), operands)
}

fn declare(kernel: &mut Kernel, body: &mut Block, value: Expression) -> Expression {
    let variable = kernel.add(Variable::new(value.ty.clone(), Home::Private));
    body.push(Statement::declare(variable, value));
    kernel.named(variable)
}

fn braces<const N: usize>(ty: Type, parts: [Expression; N]) -> Expression {
    Expression::new(ty, Form::Braces { is_designated: false }, parts)
}

/// Holds zeros, unless it is local.
fn shared(kernel: &mut Kernel, home: Home) -> Expression {
    let data = if home == Home::Local { vec![] } else { vec![0; 4] }.into();
    let variable = kernel.add(Variable { ty: Type::from(Number::UINT).array(4), home, data });
    kernel.named(variable)
}

fn bare(action: Action) -> Statement {
    Statement::new(action, [])
}

#[test]
fn signed_arithmetic_must_fit() {
    let (lowest, highest) = (i128::from(i32::MIN), i128::from(i32::MAX));
    assert_eq!(value(int(highest - 1).by(Add, 1)), Ok(highest));
    assert_eq!(value(whole(Scalar::UInt, 0).by(Subtract, 1)), Ok(u32::MAX.into()));
    assert_eq!(value(whole(Scalar::Char, 127).by(Add, 1)), Ok(128));
    let refused = [
        int(highest).by(Add, 1),
        int(lowest).unary(Unary::Negate),
        int(lowest).by(Divide, -1),
        int(lowest).by(Remainder, -1),
        int(-1).by(ShiftLeft, 1),
        int(1).by(ShiftLeft, 31),
        whole(Scalar::UShort, 65535).binary(Multiply, whole(Scalar::UShort, 65535)),
        Expression::whole(Number { scalar: Scalar::Char, lanes: 2 }, 127).by(Add, 1),
        call("mad_hi", [int(highest), int(highest), int(highest)]),
    ];
    refused.into_iter().for_each(|it| assert_eq!(value(it), Err(Refusal::Overflow)));
}

#[test]
fn a_shift_count_is_masked_after_promotion() {
    assert_eq!(value(whole(Scalar::UChar, 128).by(ShiftRight, 9)), Ok(0));
    assert_eq!(value(Expression::whole(Number { scalar: Scalar::UChar, lanes: 2 }, 128).by(ShiftRight, 9)), Ok(64));
    assert_eq!(value(int(-8).by(ShiftRight, 33)), Ok(-4));
}

#[test]
fn a_fault_in_one_work_item_is_enough_unless_it_is_never_evaluated() {
    let quotient = || int(6).binary(Divide, id().by(Subtract, 3));
    assert_eq!(outcome(|_, _| quotient()), Err(Refusal::DivisionByZero));
    assert_eq!(outcome(|_, _| id().by(Less, 3).choose(quotient(), int(0))), Ok(vec![-2, -3, -6, 0]));
}

#[test]
fn what_the_driver_chooses_is_refused() {
    assert_eq!(value(real(Scalar::Float, 255.5).to(Number::one(Scalar::UChar))), Ok(255));
    assert_eq!(value(real(Scalar::Float, 256.0).to(Number::one(Scalar::UChar))), Err(Refusal::OutOfRange));
    assert_eq!(value(call("mul24", [int(1 << 22), int(1)])), Ok(1 << 22));
    assert_eq!(value(call("mul24", [int(1 << 23), int(1)])), Err(Refusal::Unspecified));
    assert_eq!(value(call("clamp", [int(0), int(2), int(1)])), Err(Refusal::Unspecified));
    assert_eq!(value(call("fmin", [real(Scalar::Float, 0.0), real(Scalar::Float, -0.0)])), Err(Refusal::Unspecified));
}

#[test]
fn reals_must_be_ordinary_and_rounded_in_one_way() {
    let square = |scalar, value| real(scalar, value).binary(Multiply, real(scalar, value));
    assert_eq!(value(square(Scalar::Float, 1e-20)), Err(Refusal::SpecialReal));
    assert_eq!(value(square(Scalar::Float, 1e20)), Err(Refusal::SpecialReal));
    assert_eq!(value(square(Scalar::Half, 45.0)), Ok(2025));
    assert_eq!(value(square(Scalar::Half, 47.0)), Err(Refusal::Inexact));
    assert_eq!(value(real(Scalar::Double, 6.0).by(Divide, 3)), Ok(2));
    assert_eq!(value(real(Scalar::Float, 6.0).by(Divide, 3)), Err(Refusal::Inexact));
    let rounded_product = |contracts| {
        outcome(|kernel, _| {
            kernel.build.contracts = contracts;
            square(Scalar::Float, 4097.0)
        })
    };
    assert_eq!(rounded_product(false), Ok(vec![4097 * 4097 - 1; 4]));
    assert_eq!(rounded_product(true), Err(Refusal::Inexact));
}

#[test]
fn an_index_stays_in_its_own_row() {
    let read = |column| {
        outcome(|kernel, body| {
            let row = Type::from(Number::INT).array(2);
            let grid = declare(kernel, body, braces(row.clone().array(2), [braces(row, [int(5), int(6)])]));
            grid.index(int(0)).index(int(column))
        })
    };
    assert_eq!(read(1), Ok(vec![6; 4]));
    assert_eq!([read(2), read(-1)], [Err(Refusal::OutOfBounds), Err(Refusal::OutOfBounds)]);
}

#[test]
fn a_goto_past_a_declaration_leaves_it_without_a_value() {
    let skipping = |item| {
        outcome(|kernel, body| {
            body.push(Statement::when(id().by(Equal, item), vec![bare(Action::Goto(1))]));
            let variable = declare(kernel, body, id());
            body.push(bare(Action::Label(1)));
            variable
        })
    };
    assert_eq!(skipping(4), Ok(vec![0, 1, 2, 3]));
    assert_eq!(skipping(3), Err(Refusal::Uninitialised));
}

#[test]
fn a_pointer_may_not_outlive_its_target() {
    let pointing = |is_inner| {
        outcome(|kernel, body| {
            let outer = declare(kernel, body, int(1));
            let (pointer, mut block) = (declare(kernel, body, outer.clone().address(Space::Private)), Block::new());
            let inner = declare(kernel, &mut block, int(2));
            block
                .push(Statement::assign(pointer.clone(), if is_inner { inner } else { outer }.address(Space::Private)));
            body.push(Statement::when(int(1), block));
            pointer.dereference()
        })
    };
    assert_eq!(pointing(false), Ok(vec![1; 4]));
    assert_eq!(pointing(true), Err(Refusal::Dangling));
}

#[test]
fn bytes_are_read_only_where_there_is_no_padding() {
    let second_byte = |first: Scalar| {
        outcome(|kernel, body| {
            let fields = vec![Number::one(first).into(), Number::INT.into()];
            let ty = Type::Record(Record { number: 1, layout: Layout::Struct, fields }.into());
            let record = declare(kernel, body, braces(ty, [whole(first, 0x0102)]));
            let bytes = Type::from(Number::one(Scalar::UChar)).pointer(Space::Private);
            Expression::new(bytes, Form::Cast, [record.address(Space::Private)]).index(int(1))
        })
    };
    assert_eq!(second_byte(Scalar::Int), Ok(vec![1; 4]));
    assert_eq!(second_byte(Scalar::Short), Err(Refusal::Representation));
}

fn exchange(home: Home, fence: Option<Space>, [own, other]: [Expression; 2]) -> Outcome {
    outcome(|kernel, body| {
        let tile = shared(kernel, home);
        body.push(Statement::assign(tile.clone().index(own), id()));
        body.extend(fence.map(|fence| bare(Action::Barrier(fence))));
        tile.index(other)
    })
}

#[test]
fn a_barrier_orders_only_its_own_group_and_space() {
    let (pair, global_pair) = (|| [lid(), lid().by(Xor, 1)], || [id(), id().by(Xor, 1)]);
    assert_eq!(exchange(Home::Local, Some(Space::Local), pair()), Ok(vec![1, 0, 3, 2]));
    assert_eq!(exchange(Home::Buffer, Some(Space::Global), global_pair()), Ok(vec![1, 0, 3, 2]));
    let races = [
        exchange(Home::Local, None, pair()),
        exchange(Home::Local, Some(Space::Global), pair()),
        exchange(Home::Local, Some(Space::Local), [int(0), int(0)]),
        exchange(Home::Buffer, Some(Space::Local), global_pair()),
        exchange(Home::Buffer, Some(Space::Global), [id(), id().by(Xor, 2)]),
    ];
    races.into_iter().for_each(|it| assert_eq!(it, Err(Refusal::Race)));
    assert_eq!(exchange(Home::Local, Some(Space::Local), [lid(), int(2)]), Err(Refusal::Uninitialised));
}

#[test]
fn a_write_races_with_an_earlier_read() {
    let overwriting = |written: Expression| {
        outcome(|kernel, body| {
            let buffer = shared(kernel, Home::Buffer);
            let old = declare(kernel, body, buffer.clone().index(id()));
            body.push(Statement::assign(buffer.index(written), int(1)));
            old
        })
    };
    assert_eq!(overwriting(id()), Ok(vec![0; 4]));
    assert_eq!(overwriting(id().by(Xor, 1)), Err(Refusal::Race));
}

#[test]
fn atomics_must_commute_and_show_no_order() {
    let totals = |second: &'static str, keeps_old_value: bool| {
        outcome(|kernel, body| {
            let total = shared(kernel, Home::Buffer).index(Expression::id(Id::Group));
            let call = |name| {
                Statement::new(Action::Atomic(name), [total.clone().address(Space::Global), id().to(Number::UINT)])
            };
            let declares = keeps_old_value.then(|| kernel.add(Variable::new(Number::UINT, Home::Private)));
            body.extend([
                call("atomic_add"),
                Statement { declares, ..call(second) },
                bare(Action::Barrier(Space::Global)),
            ]);
            total
        })
    };
    assert_eq!(totals("atomic_add", false), Ok(vec![2, 2, 10, 10]));
    for outcome in [totals("atomic_add", true), totals("atomic_xor", false), totals("atomic_xchg", false)] {
        assert_eq!(outcome, Err(Refusal::Race));
    }
}

#[test]
fn a_whole_group_reaches_a_barrier_or_none_of_it() {
    let returning = |below| {
        outcome(|_, body| {
            body.push(Statement::when(id().by(Less, below), vec![bare(Action::Return)]));
            body.push(bare(Action::Barrier(Space::Local)));
            id()
        })
    };
    assert_eq!(returning(2), Ok(vec![77, 77, 2, 3]));
    assert_eq!(returning(1), Err(Refusal::Divergence));
}

#[test]
fn a_loop_must_end_and_a_switch_falls_through() {
    let counting = |stride| {
        outcome(|kernel, body| {
            let (counter, total) = (declare(kernel, body, int(0)), declare(kernel, body, int(0)));
            let add = |place: &Expression, by| Statement::new(Action::Assign(Some(Add)), [place.clone(), int(by)]);
            let arms = [vec![add(&total, 1)], vec![add(&total, 10), bare(Action::Break)], vec![bare(Action::Continue)]];
            let switch = Statement::new(Action::Switch(vec![Some(0), None, Some(1)]), [counter.clone()]).around(arms);
            let blocks = [vec![switch, add(&total, 100)], vec![add(&counter, stride)]];
            body.push(Statement::new(Action::Loop(Loop::For), [counter.binary(Less, id())]).around(blocks));
            total
        })
    };
    assert_eq!(counting(1), Ok(vec![0, 111, 111, 221]));
    assert_eq!(counting(0), Err(Refusal::TooLong));
}
