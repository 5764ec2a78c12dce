//! Which files are piglit's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use clt_spec::{Format, Options, OtherFormat, limits};

use crate::sections::{OPENING, marked_comment, stray_header};

const WHOLE_CONFIGURATION: &str = "program_test";

/// In a folder, a `.cl` file without piglit's comment counts only with `every_source`.
pub fn search_options(every_source: bool) -> Options {
    let counts = if every_source { |_: &Path| true } else { is_marked };
    Options {
        other_format: Some(OtherFormat { format: Format::Piglit, endings: &[WHOLE_CONFIGURATION, "cl"], counts }),
    }
}

pub fn is_program_test(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(WHOLE_CONFIGURATION))
}

/// A spec's own source may be any bytes. A file that cannot be read counts, so that the reason is reported.
fn is_marked(path: &Path) -> bool {
    let mut bytes = Vec::new();
    is_program_test(path)
        || !path.is_file()
        || File::open(path).and_then(|file| file.take(limits::FILE_BYTES).read_to_end(&mut bytes)).is_err()
        || has_configuration(&String::from_utf8_lossy(&bytes))
}

/// A comment that is wrongly closed counts, so that its tests are not lost unnoticed.
fn has_configuration(text: &str) -> bool {
    marked_comment(text).is_some() || text.contains(OPENING) && stray_header(text).is_some()
}
