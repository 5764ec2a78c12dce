//! The `convert_*` built-ins. Conversion to a real type is [`Format::round`](crate::Format::round) and its kin.

use ethnum::I256;

use crate::{Rounding, Scalar, Type, Undefined, Wide};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion {
    pub scalar: Scalar,
    pub lanes: usize,
    pub saturate: bool,
    pub rounding: Rounding,
}

const SUFFIXES: [(&str, Rounding); 4] =
    [("_rte", Rounding::Nearest), ("_rtz", Rounding::Zero), ("_rtp", Rounding::Up), ("_rtn", Rounding::Down)];

impl Conversion {
    /// Reads a name such as `convert_int4_sat_rte`. `None` if OpenCL C has no such function.
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.strip_prefix("convert_")?;
        let suffixed = SUFFIXES.iter().find_map(|&(suffix, mode)| Some((name.strip_suffix(suffix)?, Some(mode))));
        let (name, rounding) = suffixed.unwrap_or((name, None));
        let saturated = name.strip_suffix("_sat");
        let target = Type::parse(saturated.unwrap_or(name))?;
        let scalar = target.scalar().filter(|&scalar| scalar != Scalar::Pointer)?;
        let default = if scalar.is_real() { Rounding::Nearest } else { Rounding::Zero };
        let saturate = saturated.is_some();
        (!(saturate && scalar.is_real())).then_some(Self {
            scalar,
            lanes: target.lanes(),
            saturate,
            rounding: rounding.unwrap_or(default),
        })
    }

    pub fn integer_to_integer(&self, value: I256) -> I256 {
        if self.saturate { self.scalar.saturate(value) } else { self.scalar.wrap(value) }
    }

    pub fn real_to_integer(&self, value: f64) -> Result<I256, Undefined> {
        // The cast saturates, far outside every type's range.
        self.fit((!value.is_nan()).then(|| (self.rounding.to_whole(value) as i128).into()))
    }

    pub fn wide_to_integer(&self, value: &Wide) -> Result<I256, Undefined> {
        match value.to_integer(self.rounding) {
            Some(whole) => self.fit(Some(whole)),
            None => self.real_to_integer(value.to_f64()),
        }
    }

    /// `None` stands for NaN.
    fn fit(&self, whole: Option<I256>) -> Result<I256, Undefined> {
        let nearest = self.scalar.saturate(whole.unwrap_or(I256::ZERO));
        if self.saturate || whole == Some(nearest) {
            Ok(nearest)
        } else {
            Err(Undefined("without `_sat`, each driver chooses its own result for a NaN or a value out of range"))
        }
    }
}
