//! How the data of an expectation differs: the counts, and a window on the first differences.

use clt_outcome::{Element, Mismatch, counted};

use crate::Table;
use crate::style::{BAD, FAINT, PLAIN, STRONG};

pub fn counts(mismatch: &Mismatch) -> String {
    let Mismatch { compared, differing, never_written, .. } = *mismatch;
    let verb = if differing == 1 { "differs" } else { "differ" };
    let unwritten = match never_written {
        0 => String::new(),
        1 if differing == 1 => "; it was never written".to_owned(),
        1 => "; 1 of them was never written".to_owned(),
        _ if never_written == differing => "; they were never written".to_owned(),
        _ => format!("; {never_written} of them were never written"),
    };
    format!("{differing} of {} {verb}{unwritten}", counted(compared, "element"))
}

const HEADINGS: [&str; 7] = ["element", "expected", "actual", "expected bits", "actual bits", "error", "inputs"];

fn cells(element: &Element) -> [String; 7] {
    let inputs: Vec<_> = element.inputs.iter().map(|input| format!("{} = {}", input.text, input.value)).collect();
    [
        element.place.clone(),
        element.expected.clone(),
        if element.never_written { "never written".to_owned() } else { element.actual.clone() },
        element.expected_bits.clone(),
        element.actual_bits.clone(),
        // The distance to poison says nothing.
        if element.never_written { String::new() } else { element.error.clone() },
        inputs.join(", "),
    ]
}

/// The window as headings and rows of cells, without the columns that are empty throughout.
pub fn columns(window: &[Element]) -> (Vec<&'static str>, Vec<Vec<String>>) {
    let rows: Vec<_> = window.iter().map(cells).collect();
    let used: Vec<_> = (0..HEADINGS.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    let headings = used.iter().map(|&column| HEADINGS[column]).collect();
    (headings, rows.iter().map(|row| used.iter().map(|&column| row[column].clone()).collect()).collect())
}

pub fn table(window: &[Element]) -> Table {
    let (headings, rows) = columns(window);
    let mut table = Table::default();
    table.styled_row([""].into_iter().chain(headings).map(|heading| (STRONG, heading)));
    for (element, row) in window.iter().zip(rows) {
        let (marker, style) = if element.differs { (">", PLAIN) } else { ("", FAINT) };
        table.styled_row([(BAD, marker.to_owned())].into_iter().chain(row.into_iter().map(|cell| (style, cell))));
    }
    table
}
