//! What is printed is read back as it was.

use clt_print::{Entry, Printer, Value, write};
use clt_spec::{Format, Spec, SpecText};
use clt_syntax::FileId;
use clt_syntax::document::{Kind, Node};
use fastrand::Rng;

const PIECES: &str = "-D A=1|- x|a: b|a #b|[1, 2]|!x|it's \"so\"|a\n\n  b\n| a\n|a\nb|a\n\n|a\r\n|'''\n|\x7f\x01|*a|---|a:|é \\|\
    \n|\n|\n| | |\t|\t|, |, |,|'|\"|\"\"\"|#|:|?|-|...|null|~|true|1.10|0x10|-1|[|]|{|}|&|%|@|`|>|\\|\0|\u{85}|\u{a0}|\u{2028}|\
    \u{feff}|\u{ffff}|\u{f0009}|😀|${x}|a|word|a long phrase that fills a good part of a line, and then some more of it, ";

fn text(random: &mut Rng) -> String {
    let pieces = Vec::from_iter(PIECES.split('|').chain(["|"]));
    (0..random.usize(..6)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

fn entries(random: &mut Rng, depth: usize) -> Vec<Entry> {
    let entry = |number| Entry::new(format!("{}{number}", text(random)), value(random, depth)).comment(text(random));
    ["", "b", "c"].into_iter().take(1 + depth % 3).map(entry).collect()
}

fn value(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth < 3 { 5 } else { 3 }) {
        0 | 1 => Value::Text(text(random)),
        2 => Value::Expression(text(random)),
        3 => Value::List((0..random.usize(..3)).map(|_| value(random, depth + 1)).collect()),
        _ => Value::Map(entries(random, depth + 1)),
    }
}

fn is_same(value: &Value, node: &Node) -> bool {
    match (value, &node.kind) {
        (Value::Text(text) | Value::Expression(text), Kind::Scalar(read)) => {
            read.text.as_str() == text && !node.is_absent()
        }
        (Value::Expression(text), Kind::List(items)) => {
            *text
                == format!(
                    "[{}]",
                    Vec::from_iter(items.iter().flat_map(Node::as_text).map(|it| it.as_str())).join(", ")
                )
        }
        (Value::List(items), Kind::List(read)) => {
            items.len() == read.len() && items.iter().zip(read.iter()).all(|(item, read)| is_same(item, read))
        }
        (Value::Map(entries), Kind::Map(read)) => {
            let is_read =
                |it: &Entry| read.iter().any(|pair| pair.key.as_str() == it.key && is_same(&it.value, &pair.value));
            entries.len() == read.len() && entries.iter().all(is_read)
        }
        _ => false,
    }
}

#[test]
fn any_document_is_read_back_as_it_was_in_both_formats() {
    let mut random = Rng::with_seed(3);
    let alone = PIECES.split('|').map(|text| vec![Entry::new("y[0]", Value::text(text)).comment(text)]);
    for mut entries in alone.chain((0..3000).map(|_| entries(&mut random, 1))) {
        entries.insert(1, Entry::new("left out", Value::text("a\nb")).suggested());
        let written = [Format::Yaml, Format::Toml].map(|format| (format, write(&entries, format)));
        entries.remove(1);
        let document = Value::Map(entries);
        for (format, written) in written {
            let mut mistakes = Vec::new();
            let root = format.read(&written, FileId::default(), &mut mistakes);
            let is_same = root.is_some_and(|root| is_same(&document, &root));
            assert!(is_same && mistakes.is_empty(), "{document:?}\n{written}\n{mistakes:?}");
        }
    }
}

#[test]
fn a_case_is_printed_as_a_person_wrote_it() {
    let spec = format!(
        "let:\n  N: 64\nsource: |\n  kernel void k(global int *y) {{ \n  \ty[0] = '#';\n\n  }}\noptions: -D A=1\nbuffers:\n  \
         y: int[N] = cycle({}1000000,\n    20000)\nrun: k(y)\nglobal: [N, 2]\ncheck: '!false'\n",
        "1000000, ".repeat(8)
    );
    let print = |name, text: &str, format| {
        write(&Printer::default().case(&Spec::load(&SpecText::new(name, text)).0.case(0).unwrap()), format)
    };
    assert_eq!(print("a.yaml", &spec, Format::Yaml), spec);
    assert_eq!(print("a.toml", &print("a.yaml", &spec, Format::Toml), Format::Yaml), spec);
}

const EVERY_LATER_KEY: &str = "\
rule: clFinish
seed: shared $${x}
env:
  A: b c
leave_running: true
functions:
  f(a, b): a + b
procedures:
  p(gate):
    - atomic: old = fetch_add(x[0], 1)
reference_file: r.py
source_file:
  - a.cl
  - b.cl
steps:
  - when: a
    steps:
      - do: p(1)
  - save:
      a.h: x
    reference: r(y)
  - while: n < 2
    carry: m, o
    steps:
      - call: clSetEventCallback(e, CL_COMPLETE, &told)
        callback:
          - check: a
  - for: n in 0..2
    carry: m
    steps:
      - tally:
          x: n
        forbidden: x == 3
";

#[test]
fn every_later_key_is_read_back_in_both_formats() {
    let print = |name, text: &str, format| {
        write(&Printer::default().case(&Spec::load(&SpecText::new(name, text)).0.case(0).unwrap()), format)
    };
    for spec in [EVERY_LATER_KEY, "il: |\n  OpCapability Kernel\nsteps:\n  - steps:\n      - check: a\n"] {
        assert_eq!(print("a.yaml", spec, Format::Yaml), spec);
        assert_eq!(print("a.toml", &print("a.yaml", spec, Format::Toml), Format::Yaml), spec);
    }
}
