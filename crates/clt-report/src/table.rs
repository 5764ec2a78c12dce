//! Text in aligned columns.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::limits::CELL_CHARS;
use crate::style::{self, PLAIN, STRONG};
use crate::text;

/// Displays with styles, so show it through [`crate::print`].
#[derive(Debug, Default)]
pub struct Table {
    rows: Vec<Vec<(Style, String)>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = Self::default();
        table.styled_row(headings.into_iter().map(|heading| (STRONG, heading)));
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.styled_row(cells.into_iter().map(|cell| (PLAIN, cell)));
    }

    pub(crate) fn styled_row(&mut self, cells: impl IntoIterator<Item = (Style, impl AsRef<str>)>) {
        let tame = |cell: &str| text::head(cell, CELL_CHARS).replace('\t', " ");
        self.rows.push(cells.into_iter().map(|(style, cell)| (style, tame(cell.as_ref()))).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let width = |column| {
            self.rows
                .iter()
                .filter_map(|row| row.as_slice().get(column))
                .map(|(_, cell): &(_, String)| cell.width())
                .max()
        };
        let widths: Vec<_> = (0..columns).filter_map(width).collect();
        for row in &self.rows {
            // Padding is owed until text follows, so that no line ends in spaces.
            let mut padding = 0;
            for ((style, cell), width) in row.iter().zip(&widths) {
                if !cell.is_empty() {
                    write!(f, "{}{}", " ".repeat(padding), style::paint(*style, cell))?;
                    padding = 0;
                }
                padding += width - cell.width() + 2;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
