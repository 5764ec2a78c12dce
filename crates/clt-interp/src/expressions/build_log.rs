//! Points a compiler's errors at the spec's own lines.

use std::sync::LazyLock;

use clt_syntax::{Diagnostic, Span};
use regex::Regex;

use super::source_places::{Position, place_in_file, place_in_program, pointing_at};
use crate::frame::Frame;

const SHOWN_ERRORS: usize = 5;
const SHOWN_LINES: usize = 40;

/// Clang's `file:line:column: error: text`, and PoCL's form, which has `error:` first.
static LOCATED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(error: )?(.*?):(\d+):(\d+)(?: <Spelling=[^>]*>)?: ((?:fatal )?error: )?(.*)")
        .expect("a valid pattern")
});

/// Each with the name of its file.
fn errors_in(log: &str) -> impl Iterator<Item = (&str, Position<'_>)> {
    log.lines().filter_map(|line| {
        let found = LOCATED.captures(line)?;
        found.get(1).or(found.get(5))?;
        let (file, label) = (found.get(2)?.as_str(), found.get(6)?.as_str());
        Some((file, Position { line: found[3].parse().ok()?, column: found[4].parse().ok()?, label }))
    })
}

pub fn explain(frame: &Frame, title: &str, log: &str, fallback: Span) -> Diagnostic {
    let places = errors_in(log).take(SHOWN_ERRORS).filter_map(|(file, position)| {
        // Drivers give the program's own text names of their choosing, or that of a temporary file.
        let path = frame.case().folder.join(file);
        if path.is_file() && (path.starts_with(&frame.case().folder) || !file.ends_with(".cl")) {
            place_in_file(frame, file, &position, fallback)
        } else {
            place_in_program(frame, &position, fallback)
        }
    });
    let lines: Vec<&str> = log.lines().take(SHOWN_LINES).collect();
    pointing_at(title, places.collect(), fallback).note(if log.is_empty() {
        "the build log is empty".to_owned()
    } else {
        format!("the build log:\n{}", lines.join("\n"))
    })
}
