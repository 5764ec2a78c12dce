//! What kernels print.

use clt_driver::failure;
use clt_eval::Result;
use clt_syntax::{Diagnostic, Span};

const SHOWN_CHARACTERS: usize = 200;

pub fn compare(expected: &str, actual: &str, span: Span) -> Result<()> {
    if actual == expected {
        return Ok(());
    }
    let [expected, actual] = [expected, actual].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let line = expected.iter().zip(&actual).take_while(|(expected, actual)| expected == actual).count();
    let show = |lines: &[&str]| match lines.get(line) {
        Some(text) => format!("{:?}", text.chars().take(SHOWN_CHARACTERS).collect::<String>()),
        None => "nothing more".to_owned(),
    };
    let title = format!("the kernels printed something else, from line {}", line + 1);
    let mut difference =
        Diagnostic::error(span, title).note(format!("expected {}\nbut got  {}", show(&expected), show(&actual)));
    if expected.concat().trim_end() == actual.concat().trim_end() {
        difference = difference
            .help("only the white space at the end differs; in YAML, `|` keeps a final newline and `|-` drops it");
    }
    Err(failure(difference))
}
