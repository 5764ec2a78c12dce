//! How far a real may be from the reference's, and how far it is.

use std::fmt;
use std::str::FromStr;

use clt_value::Format;
use serde::{Deserialize, Serialize};

const UNITS: [&str; 3] = ["ulp", "abs", "rel"];
/// More ulp than this say nothing.
const MOST_ULP: f64 = 1e6;

/// An amount for any of the units, of which the widest counts. With none, reals are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance([Option<f64>; 3]);

/// An error in each of the units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Distance([f64; 3]);

impl Tolerance {
    pub fn is_exact(self) -> bool {
        self == Self::default()
    }

    pub(super) fn allows(self, distance: Distance) -> bool {
        self.0.iter().zip(distance.0).any(|(amount, error)| amount.is_some_and(|amount| error <= amount))
    }

    /// For the stored integers of a normalized image, of which `largest` stands for 1.
    pub(super) fn in_steps(self, largest: f64) -> Self {
        Self([None, self.0[1].map(|amount| (amount * largest).floor()), None])
    }
}

impl Distance {
    /// No tolerance allows it.
    pub const ENDLESS: Self = Self([f64::INFINITY; 3]);

    pub fn between_reals(format: Format, actual: f64, expected: f64) -> Self {
        let gap = (actual - expected).abs();
        match gap.is_finite() {
            true => Self([gap / format.ulp(expected), gap, if gap == 0.0 { 0.0 } else { gap / expected.abs() }]),
            false => Self::ENDLESS,
        }
    }

    pub fn absolute(gap: f64) -> Self {
        Self([f64::INFINITY, gap, f64::INFINITY])
    }

    pub fn max(self, other: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit].max(other.0[unit])))
    }

    pub fn is_endless(self) -> bool {
        self.0.iter().all(|error| error.is_infinite())
    }

    /// The tolerances that allow it, each as one word.
    pub fn tolerances(self) -> Vec<String> {
        let [ulp, abs, rel] = self.0;
        let ulp = (ulp < MOST_ULP).then(|| format!("{}ulp", ulp.ceil()));
        let others = [(abs, "abs"), (rel, "rel")].into_iter().filter(|(error, _)| error.is_finite() && *error > 0.0);
        ulp.into_iter().chain(others.map(|(error, unit)| rounded_up(error) + unit)).collect()
    }
}

/// With two digits.
fn rounded_up(number: f64) -> String {
    let mut near = (0..100).filter_map(|step| format!("{:.1e}", number * (1.0 + 0.01 * f64::from(step))).parse().ok());
    match near.find(|near| *near >= number).unwrap_or(number) {
        plain @ 0.01..1000.0 => plain.to_string(),
        other => format!("{other:e}"),
    }
}

/// As it follows `within` in a spec.
impl fmt::Display for Tolerance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let part = |(amount, unit): (&Option<f64>, &str)| match (*amount)? {
            whole if whole.fract() == 0.0 && whole < MOST_ULP => Some(format!("{whole} {unit}")),
            other => Some(format!("{other:?} {unit}")),
        };
        out.write_str(&Vec::from_iter(self.0.iter().zip(UNITS).filter_map(part)).join(" or "))
    }
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut amounts = [None; 3];
        for part in text.split(',').flat_map(|part| part.split(" or ")) {
            let read =
                |(unit, name): (usize, &&str)| Some((unit, part.trim().strip_suffix(name)?.trim().parse().ok()?));
            match UNITS.iter().enumerate().find_map(read) {
                Some((unit, amount)) if (0.0..f64::INFINITY).contains(&amount) && amounts[unit].is_none() => {
                    amounts[unit] = Some(amount);
                }
                _ => {
                    return Err(
                        "expected amounts that are not negative, each unit once, such as 4ulp or 1e-3rel,1e-6abs"
                            .into(),
                    );
                }
            }
        }
        Ok(Self(amounts))
    }
}

#[cfg(test)]
mod tests {
    use super::{Distance, Format, Tolerance};

    #[test]
    fn a_tolerance_is_read_as_it_is_printed_and_nonsense_is_refused() {
        for (text, printed) in [("4ulp", "4 ulp"), ("1e-3rel,1e-6abs", "1e-6 abs or 0.001 rel"), ("0.5 ulp", "0.5 ulp")]
        {
            let tolerance: Tolerance = text.parse().unwrap();
            assert_eq!((tolerance.to_string(), printed.parse()), (printed.to_owned(), Ok(tolerance)));
        }
        for text in ["", "4", "ulp", "-1ulp", "infabs", "nanrel", "1ulp,2ulp", "1l2", "1ulp,"] {
            assert!(text.parse::<Tolerance>().is_err(), "{text}");
        }
    }

    #[test]
    fn each_suggested_tolerance_allows_its_distance_and_half_of_it_does_not() {
        let random = clt_value::Random::new(1);
        for turn in 0..2000 {
            let bits = random.bits(turn) & 0x7eff_ffff;
            let [expected, actual] = [bits, bits + 2 + (random.bits(turn) >> 44)].map(|it| Format::Float.decode(it));
            let distance = Distance::between_reals(Format::Float, actual, expected);
            assert!(!distance.tolerances().is_empty() && !Tolerance::default().allows(distance));
            for tolerance in distance.tolerances().iter().map(|text| text.parse::<Tolerance>().unwrap()) {
                let half = Tolerance(tolerance.0.map(|amount| Some(amount? / 2.0)));
                assert!(tolerance.allows(distance) && !half.allows(distance), "{tolerance} for {distance:?}");
            }
        }
        assert!(Distance::between_reals(Format::Float, f64::NAN, 1.0).tolerances().is_empty());
    }
}
