//! What an export may know of a value beforehand, and what it leaves to the program.

use clt_eval::{Result, Value};
use clt_syntax::ast::{BinaryOp, Expr, ExprKind};

use crate::exporter::unexportable;

#[derive(Clone, Copy, Default)]
pub struct Knowledge {
    /// What only the program can know is `Unknown`, for translation. Otherwise it is refused.
    pub is_tolerant: bool,
    device: DeviceAnswers,
    /// Stand-ins may be stored and passed on, but say nothing about which addresses are equal or aligned.
    pub hides_addresses: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum DeviceAnswers {
    /// Asked now; the program checks that it gets the same.
    #[default]
    Assumed,
    /// Asked now; the caller sees to the check.
    Previewed,
    Left,
}

impl Knowledge {
    /// Nothing that any driver says is known.
    pub const NO_ANSWERS: Self = Self { is_tolerant: true, device: DeviceAnswers::Left, hides_addresses: true };
    /// The device's answers are.
    pub const DEVICE_ASSUMED: Self = Self { device: DeviceAnswers::Assumed, ..Self::NO_ANSWERS };
    pub const DEVICE_PREVIEWED: Self = Self { device: DeviceAnswers::Previewed, ..Self::NO_ANSWERS };
    /// For data, which may hold addresses.
    pub const WITH_ADDRESSES: Self = Self { hides_addresses: false, ..Self::DEVICE_ASSUMED };

    pub fn assumes_device(self) -> bool {
        self.device == DeviceAnswers::Assumed
    }

    /// The same, for an expression that may only store addresses and pass them on.
    pub fn with_addresses_for(self, expr: &Expr) -> Self {
        Self { hides_addresses: computes_with_address(expr) || compares(expr), ..self }
    }

    pub fn sees_device(self) -> bool {
        self.device != DeviceAnswers::Left
    }
}

/// Whether an operator works on an address, which then must not be a stand-in.
fn computes_with_address(expr: &Expr) -> bool {
    fn is_address(expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Call(name, arguments)
            if name.as_name() == Some("address") || matches!(&arguments[..], [only] if is_address(&only.value)))
    }
    let mut found = false;
    expr.walk(&mut |inner| found |= matches!(&inner.kind, ExprKind::Binary(_, a, b) if is_address(a) || is_address(b)));
    found
}

fn compares(expr: &Expr) -> bool {
    let mut found = false;
    expr.walk(&mut |inner| {
        found |= match &inner.kind {
            ExprKind::Binary(operator, ..) => matches!(operator, BinaryOp::Equal | BinaryOp::NotEqual),
            ExprKind::Call(name, _) => name.as_name() == Some("contains"),
            _ => false,
        }
    });
    found
}

pub fn is_known(value: &Value) -> bool {
    match value {
        Value::List(entries) => entries.iter().all(is_known),
        other => !matches!(other, Value::Unknown),
    }
}

pub fn refuse_address_arithmetic(data: &Expr) -> Result<()> {
    match computes_with_address(data) {
        true => Err(unexportable(data.span, "data that is computed from an address")),
        false => Ok(()),
    }
}
