use std::fs;

use clt_outcome::{CaseResult, Header, Measure};
use clt_report::{Error, Files, Options, Reporter, ResultFile};
use tempfile::NamedTempFile;

const HEADER: &str = "{\"type\":\"header\",\"format\":1,\"planned\":2}\n";
const RESULT: &str = "{\"type\":\"result\",\"id\":\"é\",\"file\":\"a\",\"device\":\"d\",\"status\":\"pass\",\"known\":false,\"seconds\":1}\n";

fn file(contents: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    file
}

/// The results, and the number of gaps.
fn read(contents: impl AsRef<[u8]>) -> Result<(Vec<CaseResult>, usize), Error> {
    let mut results = ResultFile::open(file(contents).path())?;
    Ok((results.by_ref().collect::<Result<_, _>>()?, results.gaps().count()))
}

#[test]
fn a_file_cut_anywhere_gives_its_whole_lines_and_a_gap() {
    let text = [HEADER, RESULT, RESULT].concat();
    for length in HEADER.len()..=text.len() {
        let whole = (length + 1 - HEADER.len()) / RESULT.len();
        let (results, gaps) = read(&text.as_bytes()[..length]).unwrap();
        assert_eq!((results.len(), gaps), (whole, usize::from(whole < 2)), "cut at {length}");
    }
}

#[test]
fn additions_of_later_releases_and_of_editors_are_passed_over() {
    let text = [HEADER, "\n{\"type\":\"coverage\",\"id\":3}\n", RESULT].concat().replace('}', ",\"later\":[1]}");
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(read(text).unwrap(), read([HEADER, RESULT].concat()).unwrap());
}

#[test]
fn an_infinite_error_is_read_back() {
    let line = RESULT.replace('}', r#","measures":[{"largest_error":{"target":"y","ulp":null}}]}"#);
    let (results, _) = read([HEADER, &line].concat()).unwrap();
    assert_eq!(results[0].outcome.measures, [Measure::LargestError { target: "y".into(), ulp: f64::INFINITY }]);
}

#[test]
fn other_files_are_refused_at_their_line() {
    for (text, message) in [
        (String::new(), ":1: the file is empty"),
        (RESULT.to_owned(), ":1: this is not the header"),
        ("source: x\n".to_owned(), ":1: this is not the header"),
        ("{\"type\":\"header\",\"format\":2,\"devices\":7}".to_owned(), ":1: the file has format 2"),
        ([HEADER, &RESULT[..20], "\n", RESULT].concat(), ":2: this is not a result"),
        (
            [HEADER, RESULT.replace("pass", "fine").trim_end()].concat(),
            ":2: this is not a result: unknown variant `fine`",
        ),
        ([HEADER, RESULT, HEADER].concat(), ":3: a second run begins here"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn resume_in_place(file: &NamedTempFile) -> Result<Reporter, Error> {
    let options =
        Options { files: Files { json: Some(file.path().to_owned()), ..Files::default() }, ..Options::default() };
    Reporter::resume(&options, &Header { planned: 1001, ..Header::default() }, ResultFile::open(file.path())?)
}

#[test]
fn a_run_resumes_into_the_file_that_it_reads_and_needs_no_ending_to_keep_results() {
    let file = file([HEADER, &RESULT.repeat(1000), &RESULT[..20]].concat());
    let mut reporter = resume_in_place(&file).unwrap();
    reporter.result(&serde_json::from_str(RESULT).unwrap()).unwrap();
    let (results, gaps) = read(fs::read(&file).unwrap()).unwrap();
    assert_eq!((results.len(), gaps), (1001, 0));
}

#[test]
fn a_resume_that_fails_leaves_the_file_as_it_was() {
    let text = [HEADER, RESULT, "damage\n", RESULT].concat();
    let file = file(&text);
    assert!(resume_in_place(&file).is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}

fn reporting(json: &std::path::Path, csv: &std::path::Path) -> Result<Reporter, Error> {
    let files = Files { json: Some(json.into()), csv: Some(csv.into()), ..Files::default() };
    Reporter::resume(&Options { files, ..Options::default() }, &Header::default(), std::iter::empty())
}

#[test]
fn a_report_has_one_writer_and_a_refused_run_spoils_no_file() {
    let (json, csv, other) = (file([HEADER, RESULT].concat()), file(""), file("precious"));
    for is_resumed in [true, false] {
        let first = if is_resumed { resume_in_place(&json) } else { reporting(json.path(), csv.path()) };
        let written = fs::read(&json).unwrap();
        let error = reporting(json.path(), other.path()).err().unwrap().to_string();
        assert!(error.contains("another run is writing it"), "{error}");
        assert_eq!((fs::read(&json).unwrap(), fs::read(&other).unwrap()), (written, b"precious".into()));
        first.unwrap().finish().unwrap();
    }
    reporting(json.path(), other.path()).unwrap().finish().unwrap();
}

#[test]
fn a_report_that_is_taken_away_in_mid_run_is_an_error() {
    type Spoil = fn(&std::path::Path) -> std::io::Result<()>;
    let spoilers: [(Spoil, _); 3] = [
        (|path| fs::remove_file(path), "deleted"),
        (|path| fs::remove_file(path).and_then(|()| fs::write(path, "other")), "replaced"),
        (|path| fs::write(path, ""), "cut short"),
    ];
    for (spoil, change) in spoilers {
        let (json, csv) = (file(""), file(""));
        let reporter = reporting(json.path(), csv.path()).unwrap();
        spoil(json.path()).unwrap();
        let error = reporter.finish().unwrap_err().to_string();
        assert!(error.contains(&format!("it was {change} while")), "{error}");
    }
}
