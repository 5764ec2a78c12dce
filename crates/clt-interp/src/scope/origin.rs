//! What a value was computed from, followed through names, so that a check which never looks at the device is noticed.

use std::ops::BitOr;

use clt_syntax::Span;

#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// Where it read the data that the spec gave some memory.
    pub declared: Option<Span>,
    /// What memory holds now.
    pub result: bool,
    /// Anything else that a driver said.
    pub answer: bool,
    pub file: bool,
    /// `poison` or `_`, by which a spec accepts unwritten memory.
    pub pattern: bool,
}

impl Origin {
    pub const NONE: Self = Self { declared: None, result: false, answer: false, file: false, pattern: false };
    pub const ANSWER: Self = Self { answer: true, ..Self::NONE };
    pub const RESULT: Self = Self { result: true, ..Self::NONE };
    pub const FILE: Self = Self { file: true, ..Self::NONE };
    pub const PATTERN: Self = Self { pattern: true, ..Self::NONE };
}

impl BitOr for Origin {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            declared: self.declared.or(other.declared),
            result: self.result | other.result,
            answer: self.answer | other.answer,
            file: self.file | other.file,
            pattern: self.pattern | other.pattern,
        }
    }
}
