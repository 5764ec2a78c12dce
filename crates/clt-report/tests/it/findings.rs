use clt_outcome::{Excerpt, Finding, Note};
use clt_report::render_finding;

fn excerpt(file: &str, line: usize, text: &str, mark: &str, label: &str) -> Excerpt {
    let start = text.find(mark).unwrap();
    let column = text[..start].rsplit('\n').next().unwrap().chars().count() + 1;
    Excerpt { file: file.into(), line, column, text: text.into(), start, end: start + mark.len(), label: label.into() }
}

fn finding(excerpts: Vec<Excerpt>) -> Finding {
    Finding { title: "unknown name `z`".into(), excerpts, ..Finding::default() }
}

#[test]
fn a_finding_reads_like_a_compilers() {
    let excerpts = vec![
        excerpt("a.yaml", 9, "expect:\r\n  y: é + z\r\n", "z", "not declared"),
        excerpt("a.yaml", 4, "  x: int[4]", "x", "declared here"),
        excerpt("clt.toml", 1, "name = 1", "1", ""),
    ];
    let notes = vec![Note::Note("one\ntwo".into()), Note::Help("did you mean `x`?".into())];
    assert_eq!(render_finding(&Finding { notes, ..finding(excerpts) }), include_str!("finding.txt"));
}

#[test]
fn a_very_long_line_is_cut_around_the_mark_and_keeps_its_column() {
    let line = format!("{}z{}", "1, ".repeat(100_000), ", 2".repeat(100_000));
    let shown = render_finding(&finding(vec![excerpt("a.yaml", 3, &line, "z", "")]));
    assert!(shown.len() < 600 && shown.contains("a.yaml:3:300001"), "{shown}");
    let lines: Vec<_> = shown.lines().collect();
    assert_eq!(lines[3].find('z'), lines[4].find('^'), "{shown}");
}

#[test]
fn any_excerpt_is_shown_without_a_panic_or_a_control_character() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces = [
        "a",
        " ",
        "\n",
        "\r\n",
        "\r",
        "\t",
        "é",
        "漢",
        "\u{301}",
        "\u{1b}[",
        "\0",
        "\u{85}",
        &" ".repeat(90),
        &"漢".repeat(150),
    ];
    for _ in 0..2000 {
        let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let (start, end) = (random.usize(..text.len() + 3), random.usize(..text.len() + 3));
        let line = [0, 1, 99, usize::MAX][random.usize(..4)];
        let excerpt = Excerpt { file: "a.yaml".into(), line, column: 1, label: text.clone(), text, start, end };
        let shown = render_finding(&finding(vec![excerpt]));
        assert!(
            shown.contains("a.yaml:") && !shown.contains(|c: char| c.is_control() && !"\n\t".contains(c)),
            "{shown:?}"
        );
    }
}
