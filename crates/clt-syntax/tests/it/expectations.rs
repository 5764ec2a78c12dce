//! What may follow the data of an expectation.

use clt_syntax::parse;

use crate::{check_all, show, text};

fn read(source: &str) -> String {
    parse::expected(&text(source)).map_or_else(|mistake| show(source, mistake), |expected| expected.to_string())
}

#[test]
fn norms_and_outliers_are_printed_as_they_are_read() {
    check_all(
        read,
        &[
            ("x[i]within 1e-6  l2", "x[i] within 1e-6 l2"),
            ("1,2 outliers n/100", "[1, 2] outliers n / 100"),
            ("x within 1 ulp or 2 abs outliers(3)", "x within 1 ulp or 2 abs outliers 3"),
            ("l2 within l2 l2", "l2 within l2 l2"),
            ("outliers outliers outliers", "outliers outliers outliers"),
            ("1, outliers", "[1, outliers]"),
        ],
    );
}

#[test]
fn what_cannot_be_combined_is_refused() {
    for (source, title) in [
        ("x within 1 l2 or 1 ulp", "`l2` stands alone"),
        ("x within 1 l2 or 2 l2", "`l2` stands alone"),
        ("x within 1 l2 outliers 2", "`l2` stands alone"),
        ("x within 1 l2 unordered", "`within` and `unordered` cannot be combined"),
        ("x outliers 1 unordered", "`outliers` and `unordered` cannot be combined"),
        ("x unordered outliers 1", "`outliers` and `unordered` cannot be combined"),
        ("x outliers 1 within 1 ulp", "`outliers` comes after the tolerance"),
        ("x outliers", "expected a value, but nothing follows"),
    ] {
        assert!(read(source).contains(title), "{source}: {}", read(source));
    }
}
