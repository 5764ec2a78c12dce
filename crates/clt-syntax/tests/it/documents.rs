use clt_syntax::ast::Expr;
use clt_syntax::document::{self, Kind, Node, Style};
use clt_syntax::{Diagnostic, FileId, parse};

use crate::{check_all, show};

type Reader = fn(&str, FileId, &mut Vec<Diagnostic>) -> Option<Node>;

fn outline(node: &Node) -> String {
    let joined = |parts: Vec<String>| parts.join(" ");
    match &node.kind {
        Kind::Scalar(scalar) => format!("<{}>", scalar.text.as_str()),
        Kind::List(items) => format!("[{}]", joined(items.iter().map(outline).collect())),
        Kind::Map(pairs) => {
            format!(
                "{{{}}}",
                joined(pairs.iter().map(|pair| format!("{}{}", pair.key.as_str(), outline(&pair.value))).collect())
            )
        }
    }
}

fn read(reader: Reader) -> impl Fn(&str) -> String {
    move |source| {
        let mut mistakes = Vec::new();
        match reader(source, FileId(0), &mut mistakes) {
            Some(root) if mistakes.is_empty() => outline(&root),
            _ => mistakes.into_iter().map(|mistake| show(source, mistake)).collect::<Vec<_>>().join("\n"),
        }
    }
}

fn first_value(reader: Reader, source: &str) -> Node {
    reader(source, FileId(0), &mut Vec::new()).unwrap().pairs().unwrap()[0].value.clone()
}

#[test]
fn scalars_keep_their_own_text_and_keys_their_order() {
    check_all(
        read(document::yaml),
        &[("z: [1.10, 010, no, NULL, ~, '']\na:\n", "{z[<1.10> <010> <no> <NULL> <~> <>] a<>}")],
    );
    let toml = "z = [1.10, 0xFF, true, -inf, 18446744073709551615, '']\n[a]\n'x[0]' = \"\"\n";
    check_all(read(document::toml), &[(toml, "{z[<1.10> <0xFF> <true> <-inf> <18446744073709551615> <>] a{x[0]<>}}")]);
}

#[test]
fn anchors_and_merges() {
    let source = "a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc:\n  x: 0\n  <<: [*a, *b]\n  z: 5\n";
    check_all(read(document::yaml), &[(source, "{a{x<1> y<2>} b{y<3> z<4>} c{x<0> y<2> z<5>}}")]);
}

#[test]
fn places_survive_escapes_folding_and_indentation() {
    let rows: [(Reader, &str); 8] = [
        (document::yaml, "k: alpha +\n     beta  \n\n  * gamma\n"),
        (document::yaml, "k: |\n    alpha +\n      beta\n    * gamma\n"),
        (document::yaml, "k: >-  # é\n  alpha +\n  beta * gamma\n"),
        (document::yaml, "k: 'alpha(''a'', \"é\") + beta\n  * gamma'\n"),
        (document::yaml, "k: \"alpha(\\\"\\u00e9\\\\n\\\")\\t+ \\\n   beta \\x2a gamma\"\n"),
        (document::toml, "k = \"alpha(\\\"\\U0001F600\\\") + beta\\n* gamma\"\n"),
        (document::toml, "k = \"\"\"\nalpha + \\  \n\n   beta\n  * gamma\"\"\"\n"),
        (document::toml, "k = '''\nalpha(\"\\n\") + beta * gamma'''\n"),
    ];
    for (reader, source) in rows {
        let mut names = Vec::new();
        let expr = parse::expression(first_value(reader, source).text().unwrap()).unwrap();
        expr.walk(&mut |expr: &Expr| names.extend(expr.as_name().map(|_| &source[expr.span.bytes()])));
        assert_eq!(names, ["alpha", "beta", "gamma"], "{source}");
    }
}

#[test]
fn folding_is_noticed() {
    let style = |source| first_value(document::yaml, source).style().unwrap();
    assert_eq!(["k: a\n  b", "k: >\n  a\n  b", "k: 'a\n  b'"].map(style), [Style::Folded; 3]);
    assert_eq!(["k: |\n  a\n  b", "k: >\n  a\n", "k: \"a\\n\\\n  b\""].map(style), [Style::Exact; 3]);
}

#[test]
fn yaml_that_trips_over_an_expression_is_shown_quoted() {
    let remedy = |source: &str| read(document::yaml)(source).rsplit("as one value: ").next().unwrap().to_owned();
    check_all(
        remedy,
        &[
            ("a: 1\ncheck: contains(log, \"error: x\")\n", "check: 'contains(log, \"error: x\")'"),
            ("y: [1, 2] within 1 ulp\n", "y: '[1, 2] within 1 ulp'"),
            ("check:\n  - [1, 2] == x\n", "- '[1, 2] == x'"),
            ("check: \"a\" == name\n", "check: '\"a\" == name'"),
            ("- {run: add(a, b), global: 4}\n", "- { run: 'add(a, b)', global: 4 }"),
            ("expect: {y: 1, 2, 3}\n", "expect: { y: '1, 2, 3' }"),
            ("expect: {y: x[i] + 1}\n", "expect: { y: 'x[i] + 1' }"),
            ("global: [min(a, b), 4]\n", "global: ['min(a, b)', 4]"),
            ("requires: !has(double)\n", "requires: '!has(double)'"),
        ],
    );
}

#[test]
fn mistakes_in_yaml() {
    check_all(
        read(document::yaml),
        &[
            ("# nothing\n", "1:1 «» this file is empty | fill it in, or delete it"),
            (
                "a: 1\nb: 2\na: 3\n",
                "3:1 «a» the key `a` is repeated | keep one of the two; to do a thing twice, use `steps`",
            ),
            (
                "a: 1\n---\nb: 2\n",
                "2:1 «---» a second YAML document starts here | list the tests under `cases`, or give each a file of its own",
            ),
            (
                "when: ! x\n",
                "1:7 «!» YAML takes this `!` for a tag, and drops it | to negate, write `not` | quote it, so that YAML reads it as one value: when: '! x'",
            ),
            ("a: &a [*a]\n", "1:8 «*a» this alias is inside what it stands for | move it outside"),
            ("a:\n  <<: 1\n", "2:7 «1» expected a map, found a single value | `<<` merges maps: `<<: *name`"),
        ],
    );
    assert!(read(document::yaml)("a:\n\tb: 1\n").ends_with("indent with spaces; a tab may only follow them"));
}

#[test]
fn mistakes_in_toml() {
    check_all(
        read(document::toml),
        &[
            ("", "1:1 «» this file is empty | fill it in, or delete it"),
            (
                "a = 1\na = 2\n",
                "2:1 «a» the key `a` is repeated | keep one of the two; each case starts with `[[cases]]`, and each step with `[[steps]]`",
            ),
        ],
    );
    assert!(read(document::toml)("run = go()\n").contains("put expressions in quotes"));
}

#[test]
fn nesting_and_aliases_are_bounded() {
    let brackets = format!("{}{}", "[".repeat(10_000), "]".repeat(10_000));
    let chain: String = (1..100).map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1)).collect();
    let deep: [(Reader, String); 5] = [
        (document::yaml, format!("a: {brackets}")),
        (document::yaml, "- ".repeat(10_000)),
        (document::yaml, format!("a0: &a0 1\n{chain}")),
        (document::toml, format!("a = {brackets}")),
        (document::toml, format!("a{} = 1", ".a".repeat(10_000))),
    ];
    for (reader, source) in deep {
        let message = read(reader)(&source);
        assert!(message.contains("lists and maps are nested more than 64 deep"), "{message}");
    }
    let doubling: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert!(read(document::yaml)(&format!("a0: &a0 1\n{doubling}")).contains("expands to more than 600000 values"));
    let long = "x".repeat(10_000);
    assert!(
        read(document::yaml)(&format!("a0: &a0 {long}\n{doubling}")).contains("expands to more than 64 MiB of text")
    );
}

#[test]
fn a_long_list_of_numbers_is_one_value_that_parses_to_the_list() {
    let list = format!("[{}]", (0..20_000).map(|n| format!("-{n}")).collect::<Vec<_>>().join(", "));
    let yaml = first_value(document::yaml, &format!("a: {list}\nb: [1]\n"));
    for node in [yaml, first_value(document::toml, &format!("a = {list}\n"))] {
        assert_eq!(parse::data(node.text().unwrap()).unwrap().to_string(), list);
    }
}
