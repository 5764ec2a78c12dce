//! What went wrong and where, complete enough to be shown without the spec at hand.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    #[default]
    Error,
    Warning,
}

/// One mistake of a spec, or one way in which a case failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    pub severity: Severity,
    pub title: String,
    /// The first is the place at fault; the rest give context.
    pub excerpts: Vec<Excerpt>,
    /// The file that it is about, where there is no place inside it to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub notes: Vec<Note>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mismatch: Option<Box<Mismatch>>,
}

/// Whole lines of a file, with a marked range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Excerpt {
    pub file: String,
    /// The number of `text`'s first line, from 1.
    pub line: usize,
    /// The mark's column, in characters from 1.
    pub column: usize,
    pub text: String,
    /// The marked bytes of `text`.
    pub start: usize,
    pub end: usize,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Note {
    /// A fact.
    Note(String),
    /// A remedy.
    Help(String),
}

/// How the data of one expectation differs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mismatch {
    /// Elements compared, those that differ, and those of them that still hold poison.
    pub compared: u64,
    pub differing: u64,
    pub never_written: u64,
    /// The first differing elements, with their neighbours.
    pub window: Vec<Element>,
    /// The largest error in each of up to 256 equal stretches of the data, in `error_unit`.
    /// `None` where it is not finite.
    pub errors: Vec<Option<f32>>,
    pub error_unit: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    /// Where the elements that differ lie, if there are several in a big array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<Spread>,
    /// How many elements were allowed to differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outliers: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub norm: Option<Norm>,
    /// The built-in that the data comes from, if one stands out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builtin: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spread {
    /// The scalar that is furthest beyond its tolerance.
    pub worst: Element,
    /// The indices of each dimension between which they all lie.
    pub bounds: Vec<Range<usize>>,
    /// Such as `only where j % 16 == 15`; empty if none was found.
    pub pattern: String,
}

impl Spread {
    /// In words, for the notes of a finding.
    pub fn notes(&self) -> Vec<String> {
        let Element { place, expected, actual, error, never_written, .. } = &self.worst;
        let held = if *never_written { "never written" } else { actual };
        let error = if error.is_empty() { String::new() } else { format!(", error {error}") };
        let name = place.split('[').next().unwrap_or_default();
        let bounds: String = self.bounds.iter().map(|range| format!("[{range:?}]")).collect();
        let mut notes = vec![
            format!("the worst is {place}: {held} instead of {expected}{error}"),
            format!("they all lie in {name}{bounds}"),
        ];
        notes.extend((!self.pattern.is_empty()).then(|| format!("what differs: {}", self.pattern)));
        notes
    }
}

/// How data that is judged `within N l2` differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Norm {
    /// The norm of the error over that of the expected data. `None` if that is not finite, or there is poison.
    pub ratio: Option<f64>,
    pub limit: f64,
    /// The error that would just pass if every scalar had it. Elements count as differing if they are further off.
    pub even_share: f64,
}

/// One compared scalar, as text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Element {
    /// Such as `y[3][1].s2`.
    pub place: String,
    pub differs: bool,
    pub never_written: bool,
    pub expected: String,
    pub actual: String,
    pub expected_bits: String,
    pub actual_bits: String,
    /// Such as `5 ulp`; empty where no distance makes sense.
    pub error: String,
    /// What the expectation read to compute this element.
    pub inputs: Vec<Operand>,
}

/// A part of an expression, and its value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    pub text: String,
    pub value: String,
}

/// Two-dimensional data as RGBA bytes, row by row, reduced to at most 64 pixels a side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
    /// One byte a pixel: 0 where every element under it matches, else 1 to 255 by the error's size.
    pub difference: Vec<u8>,
}
