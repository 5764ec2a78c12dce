use clt_value::{Format, Random, RealRange, Scalar, edges};

use crate::FORMATS;

#[test]
fn random_numbers_never_change() {
    // SplitMix64's first outputs for the seed 0.
    assert_eq!([0, 1].map(|position| Random::new(0).bits(position)), [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    let random = Random::from_text("suite/file::case").derive(7);
    let real = RealRange::new(Format::Float, -1.0, 1.0).unwrap().pick(random.bits(3));
    assert_eq!(
        (random.bits(1 << 40), random.integer(2, -1000, 1000), real),
        (14511223638228505339, -220, 0.07399173080921173)
    );
}

#[test]
fn edges_never_change() {
    let digest = Scalar::ALL[..11]
        .iter()
        .flat_map(|&scalar| edges(scalar))
        .fold(Random::new(0), |digest, &bits| digest.derive(bits));
    assert_eq!(digest.bits(0), 7419067194650756977);
}

#[test]
fn edges_are_few_and_hold_each_type_s_ends() {
    for scalar in Scalar::ALL {
        let values = edges(scalar);
        assert!((20..=64).contains(&values.len()), "{scalar:?} has {}", values.len());
        let sign = 1 << (scalar.bits() - 1);
        let ends = match scalar.format() {
            Some(format) => [format.max(), format.min_subnormal(), f64::NEG_INFINITY].map(|value| format.encode(value)),
            None => [1, sign - 1, sign | (sign - 1)],
        };
        assert!([0, sign].iter().chain(&ends).all(|bits| values.contains(bits)), "{scalar:?}");
    }
}

#[test]
fn integer_ranges_are_even_and_include_both_ends() {
    let random = Random::new(1);
    // With three quarters of 2⁶⁴ values, scaling alone would favour multiples of 3, and a remainder the lowest third.
    for (low, high) in [(-1, 1), (0, (3 << 62) - 1), (i64::MIN.into(), i64::MAX.into())] {
        let (mut thirds, mut residues) = ([0; 3], [0; 3]);
        for position in 0..9000 {
            let offset = random.integer(position, low, high) - low;
            thirds[(offset * 3 / (high - low + 1)) as usize] += 1;
            residues[(offset % 3) as usize] += 1;
        }
        assert!(thirds.iter().chain(&residues).all(|count| (2800..3200).contains(count)), "{thirds:?} {residues:?}");
    }
}

#[test]
fn reals_stay_inside_their_range_after_rounding() {
    for format in FORMATS {
        for (low, high) in [(0.1, 0.3), (-f64::MAX, f64::MAX), (-1e-7, 1e-7), (2.0, 2.0), (0.0, f64::INFINITY)] {
            let range = RealRange::new(format, low, high).unwrap();
            for bits in (0..200).map(|position| Random::new(2).bits(position)).chain([0, u64::MAX]) {
                let value = range.pick(bits);
                assert!(
                    (low..=high).contains(&value) && value.is_finite() && format.decode(format.encode(value)) == value
                );
            }
        }
    }
    for (low, high) in [(0.1, 0.1), (2.0, 1.0), (f64::NAN, 1.0), (1e6, 1e7)] {
        assert!(RealRange::new(Format::Half, low, high).is_none());
    }
}
