use clt_value::{Format, Rounding, Wide, edges};
use ethnum::I256;

use crate::{FORMATS, MODES, is_identical, number, wide};

#[test]
fn literals_integers_and_ulp_agree_with_exact_fractions() {
    for line in include_str!("../fixtures/rounding.txt").lines() {
        let words: Vec<_> = line.split(' ').collect();
        let format = FORMATS.into_iter().find(|format| format.scalar().name() == words[0]).unwrap();
        let text = words[1];
        let outward = Format::Double.round_wide(&wide(text).abs(), Rounding::Up);
        assert_eq!(format.ulp(outward), number(words[2]), "{line}");
        for (mode, expected) in MODES.into_iter().zip(&words[3..]) {
            assert!(is_identical(format.parse(text, mode).unwrap(), number(expected)), "{mode:?}: {line}");
            if let Ok(integer) = text.parse::<I256>() {
                assert_eq!(format.round_integer(integer, mode), number(expected), "{mode:?}: {line}");
            }
        }
    }
}

#[test]
fn doubles_round_as_wide_values_do() {
    let mut random = fastrand::Rng::with_seed(2);
    for format in FORMATS {
        let bits = edges(format.scalar()).iter().copied().chain((0..300).map(|_| random.u64(..)));
        let exact: Vec<_> = bits.map(|bits| format.decode(bits)).collect();
        let ties = exact.iter().flat_map(|&value| [value, value + format.ulp(value) / 2.0]);
        let values: Vec<_> = ties.flat_map(|tie| [tie.next_down(), tie, tie.next_up()]).collect();
        for mode in MODES {
            let mut rounded = values.clone();
            format.round_slice(&mut rounded, mode);
            for (&value, rounded) in values.iter().zip(rounded) {
                assert!(is_identical(rounded, format.round_wide(&value.into(), mode)), "{format:?} {mode:?} {value:?}");
                assert!(mode != Rounding::Nearest || is_identical(format.decode(format.encode(value)), rounded));
            }
        }
    }
}

#[test]
fn every_half_decodes_encodes_and_prints() {
    for bits in 0..=0xFFFF {
        let value = Format::Half.decode(bits);
        assert_eq!(Format::Half.encode(value), bits);
        let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
        let magnitude = match exponent {
            0 => fraction / 2f64.powi(24),
            31 if fraction == 0.0 => f64::INFINITY,
            31 => f64::NAN,
            _ => (1024.0 + fraction) * 2f64.powi(exponent) / 2f64.powi(25),
        };
        assert!(is_identical(value, if bits > 0x7FFF { -magnitude } else { magnitude }), "{bits:#x}");
        assert!(is_identical(Format::Half.parse(&Format::Half.print(value), Rounding::Nearest).unwrap(), value));
    }
}

#[test]
fn slices_keep_every_bit() {
    let mut random = fastrand::Rng::with_seed(3);
    for format in FORMATS {
        let scalar = format.scalar();
        let mut bytes: Vec<_> = (0..4099 * scalar.size()).map(|_| random.u8(..)).collect();
        for (&bits, bytes) in edges(scalar).iter().zip(bytes.chunks_mut(scalar.size())) {
            scalar.write_bits(bits, bytes);
        }
        let (mut values, mut again) = (vec![0.0; 4099], vec![0; bytes.len()]);
        format.decode_slice(&bytes, &mut values);
        format.encode_slice(&values, &mut again);
        assert!(bytes == again, "{format:?}");
    }
    assert_eq!(Format::Float.encode(f64::from_bits(f64::INFINITY.to_bits() + 1)), 0x7FC0_0000);
}

#[test]
fn printing_is_shortest() {
    assert_eq!(
        [0.1, 65504.0, 6e-8, 0.015625, -0.0].map(|value| Format::Half.print(value)),
        ["0.1", "65500.0", "6e-8", "0.01563", "-0.0"]
    );
    assert_eq!(Format::Float.print(0.1f32.into()), "0.1");
    assert_eq!(Format::Double.print(0.1f32.into()), "0.10000000149011612");
}

#[test]
fn ulp_at_the_ends_of_the_range() {
    assert_eq!(Format::Float.ulp(0.0), number("0x1p-149"));
    assert_eq!(Format::Float.ulp(number("0x1p-126")), number("0x1p-149"));
    assert_eq!(Format::Float.ulp(f64::NEG_INFINITY), number("0x1p104"));
    assert_eq!(Format::Double.ulp(0.0), 5e-324);
    assert!(Format::Half.ulp(f64::NAN).is_nan());
}

#[test]
fn only_subnormals_are_flushed() {
    for format in FORMATS {
        assert!(is_identical(format.flush(-format.min_subnormal()), -0.0));
        assert_eq!(format.flush(format.min_normal()), format.min_normal());
        assert!(!format.is_subnormal(0.0) && format.flush(f64::NAN).is_nan());
    }
}

#[test]
fn odd_literals_are_read_or_refused() {
    let just_past_a_tie = format!("1.00048828125{}1", "0".repeat(100_000));
    assert_eq!(Format::Half.parse(&just_past_a_tie, Rounding::Nearest), Some(1.0009765625));
    let huge = "9".repeat(30);
    let cases = [("0X1.8P+1", 3.0), (".5", 0.5), ("5.", 5.0), ("0x.8", 0.5), (&format!("0e{huge}"), 0.0)];
    for (text, value) in cases {
        assert_eq!(wide(text).to_f64(), value, "{text}");
    }
    assert!(wide(&format!("1e{huge}")).is_infinite() && wide(&format!("0x1p-{huge}")).is_zero());
    for text in ["", ".", "1e", "0x", "1.2.3", "--1", "1_0", "1e+-2", "1f", "é"] {
        assert!(Wide::parse(text).is_none(), "{text}");
    }
}
