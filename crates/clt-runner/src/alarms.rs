//! Finds in a worker's output the report of a sanitizer or of valgrind, or a line that the user forbids.

use std::sync::LazyLock;

use clt_outcome::{Class, Finding, Note, Outcome, Status};
use regex::bytes::Regex;

use crate::limits::{LINE_BYTES, REPORT_BYTES};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// The first line of each kind of report, with the words for the fault and, where the line has it, the tool.
static OPENINGS: LazyLock<[(&str, Regex); 3]> = LazyLock::new(|| {
    let of_valgrind = "Invalid (?:read|write|free)|Mismatched free|Conditional jump or move depends on uninitialised|\
        Use of uninitialised value|Syscall param|Source and destination overlap|Jump to the invalid address|\
        Argument '.*' of function|Possible data race|Conflicting (?:load|store)|[0-9].* are definitely lost";
    [
        ("", pattern(r"(?-u)(?:ERROR|WARNING): (?<tool>\w+Sanitizer): (?<fault>.+?)(?: on | \(|:|$)")),
        ("UndefinedBehaviorSanitizer", pattern(r"(?-u)(?<place>[^\s/]+): runtime error: (?<fault>[^:]+)")),
        ("valgrind", pattern(&format!(r"(?-u)==[\d:. ]+== (?<fault>(?:{of_valgrind}).*)"))),
    ]
});
/// A frame of a report's stack, with its function.
static FRAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?-u)(?:#\d+ (?:0x\w+ in )?|(?:at|by) 0x\w+: )([A-Za-z_][\w:~.]*) (.*)"));
/// The frames of the tools' own stand-ins for `memcpy` and the like.
static STAND_IN: LazyLock<Regex> = LazyLock::new(|| pattern("sanitizer|lib[at]san|vg_replace|vgpreload|__interceptor"));

#[derive(Debug)]
pub struct Alarm {
    title: String,
    class: Class,
    /// The function or the line at fault, once the report has named it.
    place: Option<String>,
    report: String,
}

/// Of several, only the first is kept: the others tend to follow from it.
#[derive(Default)]
pub struct Alarms {
    forbidden: Option<Regex>,
    /// The unfinished lines of standard output and error.
    partial: [Vec<u8>; 2],
    raised: Option<Alarm>,
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end().into()
}

impl Alarms {
    pub fn new(forbidden: Option<Regex>) -> Self {
        Self { forbidden, ..Self::default() }
    }

    /// Kernels print to standard output, so a report counts only on standard error.
    pub fn listen(&mut self, bytes: &[u8], is_error: bool) {
        if !is_error && self.forbidden.is_none() {
            return;
        }
        for piece in bytes.split_inclusive(|byte| *byte == b'\n').flat_map(|line| line.chunks(LINE_BYTES)) {
            let line = &mut self.partial[usize::from(is_error)];
            line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.end_line(is_error);
            } else if line.len() >= 2 * LINE_BYTES {
                // A report may start at the end of a row of dots, so a long line is searched in parts that overlap.
                let overlap = line[line.len() - LINE_BYTES..].to_vec();
                self.end_line(is_error);
                self.partial[usize::from(is_error)] = overlap;
            }
        }
    }

    pub fn take(&mut self) -> Option<Alarm> {
        for is_error in [false, true] {
            if !self.partial[usize::from(is_error)].is_empty() {
                self.end_line(is_error);
            }
        }
        self.raised.take()
    }

    fn end_line(&mut self, is_error: bool) {
        let line = std::mem::take(&mut self.partial[usize::from(is_error)]);
        let line = line.trim_ascii_end();
        match &mut self.raised {
            Some(alarm) if alarm.class == Class::Crash => {
                if is_error {
                    alarm.add(line);
                }
            }
            // A report says more than a forbidden line before it.
            raised => {
                let forbidden = || Alarm::forbidden(self.forbidden.as_ref()?, line);
                *raised = is_error.then(|| Alarm::opened_by(line)).flatten().or(raised.take()).or_else(forbidden);
            }
        }
    }
}

impl Alarm {
    fn opened_by(line: &[u8]) -> Option<Self> {
        let (tool, found) = OPENINGS.iter().find_map(|(tool, opening)| Some((tool, opening.captures(line)?)))?;
        let part = |name| found.name(name).map(|it| text(it.as_bytes()));
        let title = format!("{} reports {}", part("tool").unwrap_or(tool.to_string()), part("fault")?);
        Some(Self { title, class: Class::Crash, place: part("place"), report: text(line) })
    }

    fn forbidden(forbidden: &Regex, line: &[u8]) -> Option<Self> {
        forbidden.is_match(line).then(|| {
            let title = format!("the driver printed a line that matches `{forbidden}`");
            Self { title, class: Class::WrongResult, place: None, report: text(line) }
        })
    }

    fn add(&mut self, line: &[u8]) {
        if self.report.len() < REPORT_BYTES {
            self.report += &format!("\n{}", text(line));
            let frame = || FRAME.captures(line).filter(|_| !STAND_IN.is_match(line)).map(|found| text(&found[1]));
            self.place = self.place.take().or_else(frame);
        }
    }

    /// Makes a failure of a pass or a skip, and comes first in any other outcome.
    pub fn spoil(self, outcome: &mut Outcome) {
        let title = self.place.iter().fold(self.title, |title, place| format!("{title}, in {place}"));
        outcome.class = outcome.class();
        let report = Note::Note(format!("it printed:\n{}", self.report.trim_end()));
        outcome.findings.insert(0, Finding { title: title.clone(), notes: vec![report], ..Finding::default() });
        match outcome.status {
            Status::Error => {}
            Status::Pass | Status::Skip => {
                (outcome.status, outcome.message, outcome.class) = (Status::Fail, title, Some(self.class));
            }
            _ => outcome.message = format!("{title}; also, {}", outcome.message),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Alarms, Outcome, Regex, Status};

    fn message(forbidden: Option<&str>, printed: &str, is_error: bool) -> String {
        let mut alarms = Alarms::new(forbidden.map(|it| Regex::new(it).unwrap()));
        printed.as_bytes().chunks(7).for_each(|piece| alarms.listen(piece, is_error));
        let mut outcome = Outcome::new(Status::Pass, "");
        alarms.take().into_iter().for_each(|alarm| alarm.spoil(&mut outcome));
        assert_eq!(outcome.status == Status::Fail, !outcome.message.is_empty());
        outcome.message
    }

    #[test]
    fn each_tool_is_heard_however_its_lines_are_cut() {
        for (printed, wanted) in [
            (
                "==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x6\n    #0 0x7f in __interceptor_memcpy a.c:1\n    #1 0x7e in fill b.c:2",
                "AddressSanitizer reports heap-use-after-free, in fill",
            ),
            (
                "WARNING: ThreadSanitizer: data race (pid=9)\n    #0 tick q.c:3 (q.so+0x1)\n",
                "ThreadSanitizer reports data race, in tick",
            ),
            (
                "src/a.c:3:9: runtime error: signed integer overflow: 1 + 2",
                "UndefinedBehaviorSanitizer reports signed integer overflow, in a.c:3:9",
            ),
            (
                "==12== Invalid read of size 4\r\n==12==    at 0x4: peek (in d.so)\n",
                "valgrind reports Invalid read of size 4, in peek",
            ),
        ] {
            assert_eq!(message(None, printed, true), wanted);
            assert_eq!(message(None, printed, false), "");
            for dots in [3, 8150, 50_000] {
                assert_eq!(
                    message(None, &format!("{} {printed}", ".".repeat(dots)), true).split(" reports ").next(),
                    wanted.split(" reports ").next()
                );
            }
        }
        assert_eq!(
            message(None, "==12== Memcheck, a memory error detector\n==12== ERROR SUMMARY: 0 errors\n", true),
            ""
        );
    }

    #[test]
    fn a_forbidden_line_counts_on_either_stream_and_with_no_end() {
        for is_error in [false, true] {
            assert!(
                message(Some("^warning: .* leaked$"), "fine\nwarning: 3 events leaked", is_error).contains("matches")
            );
            assert_eq!(message(Some("^warning"), "no warning\n", is_error), "");
        }
    }
}
