//! The table of integer built-ins.

use ethnum::I256;

use crate::{Scalar, Undefined};

type Outcome = Result<I256, Undefined>;

/// The first operand's type and the result's, for the functions that need them.
type Types = Option<(Scalar, Scalar)>;

#[derive(Debug)]
pub struct IntegerFunction {
    name: &'static str,
    pub arity: usize,
    /// Whether the first operand must have a type, because the result depends on its width.
    pub needs_type: bool,
    result_type: fn(Scalar) -> Option<Scalar>,
    element: fn([I256; 4], Types) -> Outcome,
    column: fn(&[&[i64]], Types, &mut [i64]) -> bool,
}

const NO_TYPE: Undefined = Undefined("the function is not defined for an operand of this type");

impl IntegerFunction {
    pub fn find(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.iter().map(|function| function.name)
    }

    /// From the first operand's type. `None` if the function does not take that type.
    pub fn result_type(&self, operand: Scalar) -> Option<Scalar> {
        if operand.is_real() { None } else { (self.result_type)(operand) }
    }

    /// `scalar` is the first operand's type, if it has one.
    pub fn apply(&self, operands: &[I256], scalar: Option<Scalar>) -> Outcome {
        let mut padded = [I256::ZERO; 4];
        padded[..self.arity].copy_from_slice(operands);
        (self.element)(padded, self.types(scalar))
    }

    /// Computes a column. False if some result is undefined or does not fit: [`apply`](Self::apply) tells which.
    pub fn apply_narrow(&self, operands: &[&[i64]], scalar: Option<Scalar>, out: &mut [i64]) -> bool {
        (self.column)(operands, self.types(scalar), out)
    }

    fn types(&self, operand: Option<Scalar>) -> Types {
        operand.zip(operand.and_then(|operand| self.result_type(operand)))
    }

    const fn returning(self, result_type: fn(Scalar) -> Option<Scalar>) -> Self {
        Self { result_type, ..self }
    }
}

#[inline(always)]
fn map(operands: &[&[i64]], out: &mut [i64], function: impl Fn([I256; 4]) -> Outcome) -> bool {
    let [x, y, z, w] = std::array::from_fn(|index| &operands[index.min(operands.len() - 1)][..out.len()]);
    out.iter_mut().enumerate().all(|(index, out)| {
        let result = function([x[index].into(), y[index].into(), z[index].into(), w[index].into()]);
        result.is_ok_and(|result| {
            *out = result.as_i64();
            result == I256::from(*out)
        })
    })
}

/// Each row gets a loop of its own.
macro_rules! row {
    ($name:literal, $arity:literal, $needs_type:literal, |$operands:pat_param, $types:pat_param| $result:expr) => {{
        #[inline(always)]
        fn element($operands: [I256; 4], $types: Types) -> Outcome {
            $result
        }
        IntegerFunction {
            name: $name,
            arity: $arity,
            needs_type: $needs_type,
            result_type: Some,
            element,
            column: |operands, types, out| map(operands, out, |operands| element(operands, types)),
        }
    }};
}

/// A function that is the same for every type.
macro_rules! exact {
    ($name:literal, $arity:literal, |$operands:pat_param| $result:expr $(,)?) => {
        row!($name, $arity, false, |$operands, _| $result)
    };
}

/// A function whose result is wrapped into its type.
macro_rules! typed {
    ($name:literal, $arity:literal, |$operands:pat_param, $scalar:ident| $result:expr $(,)?) => {
        row!($name, $arity, true, |$operands, types| {
            let ($scalar, result_type) = types.ok_or(NO_TYPE)?;
            let result: Outcome = $result;
            Ok(result_type.wrap(result?))
        })
    };
}

static FUNCTIONS: &[IntegerFunction] = &[
    exact!("abs", 1, |[x, ..]| Ok(x.saturating_abs())).returning(unsigned),
    exact!("abs_diff", 2, |[x, y, ..]| Ok(x.saturating_sub(y).saturating_abs())).returning(unsigned),
    exact!("hadd", 2, |[x, y, ..]| Ok((x & y) + ((x ^ y) >> 1))),
    exact!("rhadd", 2, |[x, y, ..]| Ok((x | y) - ((x ^ y) >> 1))),
    exact!("max", 2, |[x, y, ..]| Ok(x.max(y))),
    exact!("min", 2, |[x, y, ..]| Ok(x.min(y))),
    exact!("clamp", 3, |[x, low, high, _]| if low > high {
        Err(Undefined(super::REVERSED_BOUNDS))
    } else {
        Ok(x.clamp(low, high))
    },),
    exact!("bitselect", 3, |[x, y, mask, _]| Ok((x & !mask) | (y & mask))),
    typed!("add_sat", 2, |[x, y, ..], scalar| Ok(scalar.saturate(x.saturating_add(y)))),
    typed!("sub_sat", 2, |[x, y, ..], scalar| Ok(scalar.saturate(x.saturating_sub(y)))),
    typed!("mad_sat", 3, |[x, y, z, _], scalar| Ok(scalar.saturate(product(x, y, scalar)?.saturating_add(z)))),
    typed!("mul_hi", 2, |[x, y, ..], scalar| Ok(product(x, y, scalar)? >> scalar.bits())),
    typed!("mad_hi", 3, |[x, y, z, _], scalar| Ok((product(x, y, scalar)? >> scalar.bits()).wrapping_add(z))),
    typed!("mul24", 2, |[x, y, ..], scalar| product_of_24_bits(x, y, scalar)).returning(only_32_bits),
    typed!("mad24", 3, |[x, y, z, _], scalar| Ok(product_of_24_bits(x, y, scalar)?.wrapping_add(z)))
        .returning(only_32_bits),
    typed!("clz", 1, |[x, ..], scalar| Ok((bits(x, scalar).leading_zeros() + scalar.bits() - 64).into())),
    typed!("ctz", 1, |[x, ..], scalar| Ok(bits(x, scalar).trailing_zeros().min(scalar.bits()).into())),
    typed!("popcount", 1, |[x, ..], scalar| Ok(bits(x, scalar).count_ones().into())),
    typed!("rotate", 2, |[x, count, ..], scalar| {
        let shifted = u128::from(bits(x, scalar)) << (count.as_u32() % scalar.bits());
        Ok((shifted | shifted >> scalar.bits()).into())
    }),
    typed!("upsample", 2, |[high, low, ..], scalar| Ok((high << scalar.bits()) | I256::from(bits(low, scalar))))
        .returning(twice_as_wide),
    typed!("bit_reverse", 1, |[x, ..], scalar| Ok((x.as_u64().reverse_bits() >> (64 - scalar.bits())).into())),
    typed!("bitfield_insert", 4, |[base, insert, offset, count], scalar| {
        let (offset, count) = bit_field(offset, count, scalar)?;
        let mask = ((I256::ONE << count) - 1) << offset;
        Ok((base & !mask) | ((insert << offset) & mask))
    }),
    typed!("bitfield_extract_unsigned", 3, |[base, offset, count, _], scalar| {
        let (offset, count) = bit_field(offset, count, scalar)?;
        Ok((base >> offset) & ((I256::ONE << count) - 1))
    })
    .returning(unsigned),
    typed!("bitfield_extract_signed", 3, |[base, offset, count, _], scalar| {
        let (offset, count) = bit_field(offset, count, scalar)?;
        Ok(if count == 0 { I256::ZERO } else { (base << (256 - offset - count)) >> (256 - count) })
    })
    .returning(|scalar| Some(scalar.signed())),
];

fn unsigned(scalar: Scalar) -> Option<Scalar> {
    Some(scalar.unsigned())
}

fn only_32_bits(scalar: Scalar) -> Option<Scalar> {
    matches!(scalar, Scalar::Int | Scalar::UInt).then_some(scalar)
}

fn twice_as_wide(scalar: Scalar) -> Option<Scalar> {
    let wider = Scalar::ALL.into_iter().find(|wider| wider.size() == 2 * scalar.size())?;
    Some(if scalar.is_signed_integer() { wider.signed() } else { wider.unsigned() })
}

fn bits(value: I256, scalar: Scalar) -> u64 {
    scalar.unsigned().wrap(value).as_u64()
}

fn product(x: I256, y: I256, scalar: Scalar) -> Outcome {
    if scalar.wrap(x) == x && scalar.wrap(y) == y {
        Ok(x.wrapping_mul(y))
    } else {
        Err(Undefined("a factor does not fit the type of the first operand"))
    }
}

fn product_of_24_bits(x: I256, y: I256, scalar: Scalar) -> Outcome {
    let range = if scalar.is_signed_integer() { -(1 << 23)..1 << 23 } else { 0..1 << 24 };
    if [x, y].into_iter().all(|factor| i32::try_from(factor).is_ok_and(|factor| range.contains(&factor))) {
        Ok(x.wrapping_mul(y))
    } else {
        Err(Undefined("each driver chooses its own result when a factor of mul24 or mad24 does not fit in 24 bits"))
    }
}

fn bit_field(offset: I256, count: I256, scalar: Scalar) -> Result<(u32, u32), Undefined> {
    if offset >= 0 && count >= 0 && offset.saturating_add(count) <= I256::from(scalar.bits()) {
        Ok((offset.as_u32(), count.as_u32()))
    } else {
        Err(Undefined("the result is undefined when a bit field reaches outside its type"))
    }
}
