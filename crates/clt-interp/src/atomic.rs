//! `atomic` steps: the host's side of a race with a kernel.

use clt_api::CType;
use clt_driver::Atomic;
use clt_eval::{Result, Value};
use clt_syntax::Diagnostic;
use clt_syntax::ast::{Argument, Expr, Invocation};
use clt_value::{Array, Scalar, Type};

use crate::expressions::{declarations, marshal::marshal, slice::Slice};
use crate::frame::{Frame, HostAtomic};
use crate::limits;
use crate::objects::Kind;
use crate::scope::Origin;

/// Each with its parameters after the place.
const OPERATIONS: [(&str, Atomic, &[&str]); 11] = [
    ("load", Atomic::Load, &[]),
    ("store", Atomic::Store, &["value"]),
    ("exchange", Atomic::Exchange, &["value"]),
    ("compare_exchange", Atomic::CompareExchange, &["expected", "desired"]),
    ("fetch_add", Atomic::Add, &["value"]),
    ("fetch_sub", Atomic::Subtract, &["value"]),
    ("fetch_and", Atomic::And, &["value"]),
    ("fetch_or", Atomic::Or, &["value"]),
    ("fetch_xor", Atomic::Xor, &["value"]),
    ("fetch_min", Atomic::Min, &["value"]),
    ("fetch_max", Atomic::Max, &["value"]),
];

pub(crate) fn atomic_step(frame: &Frame, call: &Invocation) -> Result<()> {
    let atomic = frame.recover(read(frame, call))?.flatten();
    let old = atomic.as_ref().map_or(Ok(Value::Unknown), |atomic| frame.run().backend.atomic(frame, atomic))?;
    let uses_old =
        |it: &HostAtomic| call.binding.is_some() || !matches!(it.operation, Atomic::Store | Atomic::Exchange);
    if let Some((HostAtomic { span, .. }, (element, bytes))) = atomic.filter(uses_old).zip(old.typed_bytes()) {
        let (poison, read) = (&frame.run().poison, Array { element, dimensions: vec![1], bytes: bytes.into() });
        poison.note_read((frame.position(), span), &read);
        poison.note_all_used(&read, call.span);
    }
    call.binding.as_ref().inspect(|name| frame.bind(name, old, Origin::RESULT));
    Ok(())
}

/// `None` if only a device could tell the place.
fn read(frame: &Frame, call: &Invocation) -> Result<Option<HostAtomic>> {
    let (name, names) = (call.function.as_name().unwrap_or_default(), OPERATIONS.map(|(name, ..)| name));
    let (_, operation, parameters) = OPERATIONS.into_iter().find(|it| it.0 == name).ok_or_else(|| {
        let unknown = Diagnostic::error(call.function.span, format!("unknown atomic operation `{}`", call.function));
        unknown.note(format!("there are: {}", names.join(", "))).suggest(name, names)
    })?;
    let is_times = |argument: &Argument| argument.name.as_ref().is_some_and(|name| &*name.name == "times");
    let (arguments, times) = match &call.arguments[..] {
        [arguments @ .., last] if is_times(last) => (arguments, times(frame, &last.value)?),
        all => (all, 1),
    };
    let is_whole = arguments.len() == 1 + parameters.len() && arguments.iter().all(|it| it.name.is_none());
    let (Some((place, operands)), true) = (arguments.split_first(), is_whole) else {
        let help = format!(
            "write `{name}({})`, and `times = N` last to repeat it",
            [&["x[0]"], parameters].concat().join(", ")
        );
        return Err(Diagnostic::error(call.span, format!("wrong arguments for `{name}`")).help(help).into());
    };
    let (slice, span) = (Slice::of(frame, &place.value)?, place.value.span);
    let Some((memory, window)) = slice.object.zip(slice.window) else { return Ok(None) };
    let resource = declarations::usable(frame, memory, span)?;
    let Some((view, (element, dimensions))) = resource.view.as_ref().and_then(|it| Some((it, it.layout()?))) else {
        return Ok(None);
    };
    let has_atomics =
        frame.case().api.constant("CL_MEM_SVM_ATOMICS").is_some_and(|it| i128::from(view.flags) & it != 0);
    if !matches!((&resource.kind, has_atomics), (Kind::Host, _) | (Kind::Svm, true))
        && frame.caller().is_some() | (view.flags != 0)
    {
        let help = "declare it under `svm`, `with CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS`";
        return Err(Diagnostic::error(span, "the host's atomics cannot reach this memory").help(help).into());
    }
    let (&Type::Scalar(scalar @ (Scalar::Int | Scalar::UInt | Scalar::Long | Scalar::ULong)), true) =
        (element, window.iter().all(|range| range.len() == 1))
    else {
        let mistake = Diagnostic::error(span, "an atomic operation takes one `int`, `uint`, `long` or `ulong`");
        return Err(mistake.help("name one element, as in `x[0]`").into());
    };
    let number = window.iter().zip(dimensions).fold(0, |number, (range, length)| number * length + range.start);
    let ty = CType::Number(scalar, scalar.name().into());
    let operand = |it: &Argument| marshal(frame, &frame.value(&it.value)?, &ty, it.value.span);
    let operands = operands.iter().map(operand).collect::<Result<_>>()?;
    Ok(Some(HostAtomic { operation, memory, offset: number * scalar.size(), scalar, operands, times, span }))
}

fn times(frame: &Frame, expr: &Expr) -> Result<u64> {
    let value = frame.evaluate(|it| it.value(expr))?;
    match value.as_integer().and_then(|times| u64::try_from(times).ok()) {
        Some(times @ 1..=limits::ATOMIC_TIMES) => Ok(times),
        _ if matches!(value, Value::Unknown) => Ok(1),
        _ => Err(Diagnostic::error(expr.span, format!("`times` must be from 1 to {}", limits::ATOMIC_TIMES)).into()),
    }
}
