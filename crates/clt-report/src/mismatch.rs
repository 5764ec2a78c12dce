//! How the data of an expectation differs: the counts, and a window on the first differences.

use clt_outcome::{Element, Mismatch, Norm, counted};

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
    let counts = format!("{differing} of {} {verb}", counted(compared, "element"));
    match (mismatch.norm, mismatch.outliers) {
        (Some(norm), _) => format!("{}; {counts} by more than {:.2e}{unwritten}", norm_text(norm), norm.even_share),
        (_, Some(allowed)) if differing > allowed => {
            format!("{counts}, which is more than the {} allowed{unwritten}", counted(allowed, "outlier"))
        }
        (_, Some(_)) => format!("{counts}{unwritten}; what was never written is no outlier"),
        (None, None) => counts + &unwritten,
    }
}

fn norm_text(Norm { ratio, limit, even_share }: Norm) -> String {
    match ratio {
        Some(ratio) => format!("the error is {ratio:.3e} l2, and {limit:e} is allowed"),
        None if even_share == 0.0 && limit > 0.0 => {
            "the expected data's norm is zero, so l2 allows no error".to_owned()
        }
        None => "NaN, poison or a stray infinity fails l2".to_owned(),
    }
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

#[cfg(test)]
mod tests {
    use super::{Mismatch, Norm, counts};

    #[test]
    fn a_failure_says_how_far_off_the_norm_is_or_how_many_outliers_there_were() {
        let found = Mismatch { compared: 100, differing: 3, ..Mismatch::default() };
        let norm = Some(Norm { ratio: Some(0.001), limit: 5e-4, even_share: 0.002 });
        assert_eq!(
            counts(&Mismatch { norm, ..found.clone() }),
            "the error is 1.000e-3 l2, and 5e-4 is allowed; 3 of 100 elements differ by more than 2.00e-3"
        );
        assert_eq!(
            counts(&Mismatch { outliers: Some(2), ..found.clone() }),
            "3 of 100 elements differ, which is more than the 2 outliers allowed"
        );
        assert!(counts(&Mismatch { outliers: Some(3), never_written: 1, ..found }).ends_with("is no outlier"));
    }
}
