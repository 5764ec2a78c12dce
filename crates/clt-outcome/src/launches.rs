//! What further runs of a case tell about its launches: whether they agree with a reference, and how long they take.

use serde::{Deserialize, Serialize};

/// How much of a case was held against a reference.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Compared {
    /// The reference's device and driver, with its options and variables.
    pub against: String,
    /// The launches whose results agree.
    pub launches: u64,
    /// Of memory, summed over those launches.
    pub bytes: u64,
    /// The spec that was written for the first launch that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spec: Option<String>,
}

/// The times of one launch, made again and again from the same inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timing {
    /// Its place among the case's launches, from 1.
    pub launch: u64,
    pub kernel: String,
    pub runs: u32,
    /// By the driver's profiling times, if it has any that are not constants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<Times>,
    /// From the enqueueing to the end of the wait, by the host's clock.
    pub host: Times,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub constant_profiling: bool,
}

/// In seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Times {
    pub median: f64,
    /// From the first quartile to the third.
    pub spread: f64,
    pub least: f64,
}

impl Times {
    /// There is at least one sample.
    pub fn of(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let quantile = |share: f64| {
            let place = share * (seconds.len() - 1) as f64;
            let (below, above) = (seconds[place.floor() as usize], seconds[place.ceil() as usize]);
            below + (above - below) * place.fract()
        };
        Self { median: quantile(0.5), spread: quantile(0.75) - quantile(0.25), least: seconds[0] }
    }
}

#[cfg(test)]
mod tests {
    use super::Times;

    #[test]
    fn one_slow_run_moves_neither_the_median_nor_the_spread() {
        for slowest in [5.0, 500.0] {
            assert_eq!(Times::of(vec![slowest, 2.0, 1.0, 4.0, 3.0]), Times { median: 3.0, spread: 2.0, least: 1.0 });
        }
        assert_eq!(Times::of(vec![1.0, 2.0, 4.0, 8.0]).median, 3.0);
    }
}
