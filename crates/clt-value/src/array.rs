//! Data as a device stores it.

use std::sync::Arc;

use crate::Type;

/// The byte that fills memory without data: large and finite in every floating type.
pub const POISON: u8 = 0x7B;

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub element: Type,
    /// Outermost first.
    pub dimensions: Vec<usize>,
    pub bytes: Arc<Vec<u8>>,
}
