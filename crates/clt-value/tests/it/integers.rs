use clt_value::{Conversion, IntegerFunction, Rounding, Scalar, edges};
use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, RemEuclid};
use ethnum::I256;

use crate::wide;

/// The definitions, in unbounded integers and strings of bits, before wrapping. `None` where undefined.
fn naive(name: &str, [x, y, z, w]: [i128; 4], scalar: Scalar) -> Option<IBig> {
    let width = scalar.bits() as usize;
    let (lowest, highest) = scalar.integer_range().unwrap();
    let saturate = |value: IBig| value.clamp(lowest.into(), highest.into());
    // The lowest bit comes first.
    let bits = |value: i128| (0..width).map(|place| value >> place & 1 == 1).collect::<Vec<_>>();
    let number = |bits: &[bool]| bits.iter().rev().fold(0, |sum: i128, &bit| 2 * sum + i128::from(bit));
    let product = || IBig::from(x) * y;
    let high_half = || product().div_euclid(IBig::ONE << width);
    let low_24 = if lowest < 0 { -(1 << 23) } else { 0 };
    let fits_24 = [x, y].iter().all(|factor| (low_24..low_24 + (1 << 24)).contains(factor));
    let field = |offset: i128, count: i128| {
        (offset >= 0 && count >= 0 && offset + count <= width as i128)
            .then(|| offset as usize..(offset + count) as usize)
    };
    Some(match name {
        "abs" => x.abs().into(),
        "abs_diff" => (x - y).abs().into(),
        "hadd" => i128::div_euclid(x + y, 2).into(),
        "rhadd" => i128::div_euclid(x + y + 1, 2).into(),
        "max" => x.max(y).into(),
        "min" => x.min(y).into(),
        "clamp" => (y <= z).then(|| x.max(y).min(z))?.into(),
        "add_sat" => saturate((x + y).into()),
        "sub_sat" => saturate((x - y).into()),
        "mad_sat" => saturate(product() + z),
        "mul_hi" => high_half(),
        "mad_hi" => high_half() + z,
        "mul24" => fits_24.then(product)?,
        "mad24" => fits_24.then(product)? + z,
        "clz" => bits(x).iter().rev().take_while(|&&bit| !bit).count().into(),
        "ctz" => bits(x).iter().take_while(|&&bit| !bit).count().into(),
        "popcount" => bits(x).iter().filter(|&&bit| bit).count().into(),
        "upsample" => number(&[bits(y), bits(x)].concat()).into(),
        "bitselect" => (x ^ ((x ^ y) & z)).into(),
        "bitfield_extract_unsigned" => number(&bits(x)[field(y, z)?]).into(),
        "bitfield_extract_signed" => {
            let field = &bits(x)[field(y, z)?];
            (number(field) - if field.last() == Some(&true) { 1 << field.len() } else { 0 }).into()
        }
        _ => {
            let mut result = bits(x);
            match name {
                "rotate" => result.rotate_right(i128::rem_euclid(y, width as i128) as usize),
                "bit_reverse" => result.reverse(),
                "bitfield_insert" => result[field(z, w)?].copy_from_slice(&bits(y)[..w as usize]),
                _ => panic!("{name} has no test"),
            }
            number(&result).into()
        }
    })
}

#[test]
fn functions_agree_with_naive_definitions() {
    let mut random = fastrand::Rng::with_seed(5);
    for (name, &scalar) in
        IntegerFunction::names().flat_map(|name| Scalar::ALL[..8].iter().map(move |scalar| (name, scalar)))
    {
        let function = IntegerFunction::find(name).unwrap();
        let Some(result_type) = function.result_type(scalar) else { continue };
        let lowest = result_type.integer_range().unwrap().0;
        for _ in 0..400 {
            let operands = [(); 4].map(|()| {
                let choices = [random.u64(..), random.u64(..34), *random.choice(edges(scalar)).unwrap()];
                scalar.wrap(choices[random.usize(..3)].into())
            });
            let expected = naive(name, operands.map(I256::as_i128), scalar).map(|value| {
                I256::from(
                    i128::try_from((value - lowest).rem_euclid(IBig::ONE << result_type.bits() as usize)).unwrap()
                        + lowest,
                )
            });
            let operands = &operands[..function.arity];
            assert_eq!(function.apply(operands, Some(scalar)).ok(), expected, "{name}{operands:?} of {scalar:?}");
            assert_eq!(function.apply(operands, None).ok(), expected.filter(|_| !function.needs_type));
            if let Ok(narrow) = operands.iter().map(|&operand| i64::try_from(operand)).collect::<Result<Vec<_>, _>>() {
                let mut out = [0];
                let fits = function.apply_narrow(&narrow.chunks(1).collect::<Vec<_>>(), Some(scalar), &mut out);
                assert_eq!(fits.then_some(out[0]), expected.and_then(|value| value.try_into().ok()));
            }
        }
    }
}

#[test]
fn result_types() {
    let result = |name, scalar| IntegerFunction::find(name).unwrap().result_type(scalar);
    assert_eq!(result("abs", Scalar::Char), Some(Scalar::UChar));
    assert_eq!(result("upsample", Scalar::Short), Some(Scalar::Int));
    assert_eq!(result("upsample", Scalar::UInt), Some(Scalar::ULong));
    assert_eq!(result("upsample", Scalar::Long), None);
    assert_eq!(result("mul24", Scalar::Short), None);
    assert_eq!(result("clz", Scalar::Float), None);
}

#[test]
fn conversion_names() {
    let expected = Conversion { scalar: Scalar::Int, lanes: 4, saturate: true, rounding: Rounding::Up };
    assert_eq!(Conversion::parse("convert_int4_sat_rtp"), Some(expected));
    assert_eq!(Conversion::parse("convert_half").unwrap().rounding, Rounding::Nearest);
    for name in ["convert_float_sat", "convert_int_rte_sat", "convert_int5", "convert_pointer", "int"] {
        assert_eq!(Conversion::parse(name), None, "{name}");
    }
}

#[test]
fn conversions_round_then_saturate_or_are_undefined() {
    let cases = [
        ("int", "-2.7", Some(-2)),
        ("int_rte", "2.5", Some(2)),
        ("int_rte", "-3.5", Some(-4)),
        ("int_rtp", "1e-300", Some(1)),
        ("int_rtn", "-1e-300", Some(-1)),
        ("uchar", "-0.9", Some(0)),
        ("uchar", "255.9", Some(255)),
        ("uchar_rte", "255.5", None),
        ("int", "nan", None),
        ("long", "0x1p63", None),
        ("int_sat", "nan", Some(0)),
        ("long_sat", "-inf", Some(i64::MIN.into())),
        ("ulong_sat", "1e300", Some(u64::MAX.into())),
    ];
    for (name, text, expected) in cases {
        let conversion = Conversion::parse(&format!("convert_{name}")).unwrap();
        assert_eq!(conversion.real_to_integer(wide(text).to_f64()).ok(), expected.map(I256::new), "{name}({text})");
        assert_eq!(conversion.wide_to_integer(&wide(text)).ok(), expected.map(I256::new), "{name}({text})");
    }
    let convert = |name| Conversion::parse(name).unwrap().integer_to_integer(I256::new(200));
    assert_eq!([convert("convert_char"), convert("convert_char_sat")], [-56, 127]);
}
