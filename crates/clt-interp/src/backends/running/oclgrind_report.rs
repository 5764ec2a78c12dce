//! Reads what Oclgrind writes to standard error.

use std::sync::LazyLock;

use regex::Regex;

static PLACE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^At line (\d+)(?: \(column (\d+)\))? of (.*):$").expect("a valid pattern"));
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r" (?:at|to) (\w+) memory address 0x([0-9a-f]+)").expect("a valid pattern"));

/// Above these bits, an address in global or local memory has the number of its buffer.
const OFFSET_BITS: u32 = 48;

/// One thing that a kernel did wrong.
#[derive(Debug, Default, PartialEq)]
pub struct Report<'a> {
    headline: &'a str,
    pub kernel: &'a str,
    pub accesses: Vec<Access<'a>>,
    /// The lines of a report that have no field here.
    pub details: Vec<&'a str>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Access<'a> {
    /// Its global id, such as `(1,0,0)`.
    work_item: Option<&'a str>,
    instruction: &'a str,
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
    /// That line of the program, even where `file` is a header.
    pub code: &'a str,
}

/// A report is a line, and then indented lines that name a kernel. The compiler's chatter has no such form.
pub fn parse(log: &str) -> Vec<Report<'_>> {
    let mut reports = Vec::new();
    let mut lines = log.lines().filter(|line| !line.trim().is_empty()).peekable();
    while let Some(headline) = lines.next() {
        let mut report = Report { headline, ..Report::default() };
        if report.is_fatal() {
            report.details.extend(lines.next_if(|line| !line.starts_with('\t')));
        }
        let mut access = Access::default();
        while let Some(line) = lines.next_if(|line| line.starts_with('\t')) {
            let field = line.trim();
            if let Some(kernel) = field.strip_prefix("Kernel:") {
                report.kernel = kernel.trim();
            } else if let Some(place) = PLACE.captures(field) {
                let number = |group| place.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(1);
                (access.line, access.column) = (number(1), number(2));
                access.file = place.get(3).map_or("", |file| file.as_str());
                access.code = lines.next_if(|line| line.starts_with("\t ")).unwrap_or_default().trim();
                report.accesses.push(std::mem::take(&mut access));
            } else if let Some((_, entity)) = field.split_once("ntity:") {
                access.work_item = entity.split_whitespace().find_map(|part| part.strip_prefix("Global"));
            } else if line.starts_with("\t ") {
                access.instruction = field;
            } else {
                report.details.push(field);
            }
        }
        if report.is_fatal() || !report.kernel.is_empty() {
            reports.push(report);
        }
    }
    reports
}

impl Report<'_> {
    /// Oclgrind met something that it cannot simulate.
    pub fn is_fatal(&self) -> bool {
        self.headline.starts_with("OCLGRIND FATAL ERROR")
    }

    pub fn is_race(&self) -> bool {
        self.headline.contains("data race")
    }

    pub fn is_about_uninitialised(&self) -> bool {
        self.headline.to_lowercase().contains("uninitialized")
    }

    /// The headline without its address.
    pub fn title(&self) -> String {
        let title = ADDRESS.replace(self.headline, " in $1 memory");
        let mut letters = title.trim_end_matches(':').chars();
        letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
    }

    /// Bytes from the start of the buffer or local array; negative for an access before it.
    pub fn offset(&self) -> Option<i64> {
        let found = ADDRESS.captures(self.headline).filter(|found| &found[1] != "private")?;
        let spare = u64::BITS - OFFSET_BITS;
        Some((u64::from_str_radix(&found[2], 16).ok()? << spare) as i64 >> spare)
    }

    /// Equal for reports of one fault, which every work-item may repeat, and either side of a race.
    pub fn places(&self) -> Vec<(&str, usize, usize)> {
        let mut places: Vec<_> = self.accesses.iter().map(|access| (access.file, access.line, access.column)).collect();
        places.sort_unstable();
        places
    }
}

impl Access<'_> {
    pub fn label(&self) -> String {
        let verb = match self.instruction {
            text if text.starts_with("store ") => "writes",
            text if text.contains("= load ") => "reads",
            _ => "is",
        };
        self.work_item.map_or_else(|| "here".to_owned(), |id| format!("work-item {id} {verb} here"))
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn chatter_is_passed_over_and_an_access_before_a_buffer_has_a_negative_offset() {
        let log = "1 warning generated.\n\nInvalid read of size 4 at global memory address 0x1fffffffffffc\n\
            \tKernel: k\n\tEntity: Global(1,0,0) Local(1,0,0) Group(0,0,0)\n\t  %0 = load i32\n\
            \tAt line 3 (column 7) of input.cl:\n\t  x = a[-1];\n\t\n";
        let [report] = &parse(log)[..] else { panic!("{:?}", parse(log)) };
        assert_eq!((&*report.title(), report.offset()), ("invalid read of size 4 in global memory", Some(-4)));
        assert_eq!(report.places(), [("input.cl", 3, 7)]);
        assert_eq!(report.accesses[0].label(), "work-item (1,0,0) reads here");
    }

    #[test]
    fn a_fatal_error_keeps_its_reason() {
        let reports = parse("\nOCLGRIND FATAL ERROR (./src/core/WorkItem.cpp:9)\nUnsupported instruction: freeze\n");
        assert!(reports[0].is_fatal());
        assert_eq!(reports[0].details, ["Unsupported instruction: freeze"]);
    }
}
