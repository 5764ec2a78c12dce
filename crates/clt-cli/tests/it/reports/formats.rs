use roxmltree::{Document, Node};
use serde_json::{Value, json};

use super::{Folder, assert_has, device, every_verdict, hostile, listed, mismatch, on, result};

fn elements<'a>(node: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    node.descendants().filter(|node| node.has_tag_name(name)).collect()
}

/// The elements and attributes that Jenkins's schema allows, and counts that agree with the cases.
fn assert_valid_junit(document: &Document) {
    for node in document.descendants().filter(Node::is_element) {
        let (parent, required, optional): (_, &[&str], &[&str]) = match node.tag_name().name() {
            "testsuites" => ("", &[], &["name", "time", "tests", "failures", "errors"]),
            "testsuite" => ("testsuites", &["name", "tests", "failures", "errors"], &["skipped", "time"]),
            "properties" => ("testsuite", &[], &[]),
            "property" => ("properties", &["name", "value"], &[]),
            "testcase" => ("testsuite", &["name", "classname"], &["time"]),
            "failure" | "error" | "skipped" => ("testcase", &[], &["type", "message"]),
            other => panic!("<{other}> is not JUnit"),
        };
        assert_eq!(node.parent().unwrap().tag_name().name(), parent);
        assert!(required.iter().all(|&name| node.has_attribute(name)), "{node:?}");
        assert!(
            node.attributes().all(|each| required.contains(&each.name()) || optional.contains(&each.name())),
            "{node:?}"
        );
        for (count, element) in
            [("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")]
        {
            assert!(
                node.attribute(count).is_none_or(|count| count == elements(node, element).len().to_string()),
                "{node:?}"
            );
        }
    }
}

#[test]
fn junit_is_red_for_just_the_unexpected_results() {
    let folder = Folder::new();
    folder.write("r", json!({}), &[every_verdict(), vec![mismatch("s/m.v2[N=4]"), result("s/e", "error")]].concat());
    folder.clt("report r --junit new/folder/out", 2);
    let xml = folder.read("new/folder/out");
    let document = Document::parse(&xml).unwrap();
    assert_valid_junit(&document);
    let cases = elements(document.root(), "testcase");
    let kinds: Vec<_> =
        cases.iter().map(|case| case.first_element_child().map_or("-", |child| child.tag_name().name())).collect();
    assert_eq!(kinds.join(" "), "- skipped failure error error failure skipped failure error failure error");
    assert_eq!((cases[9].attribute("classname"), cases[9].attribute("name")), (Some("s.m_v2"), Some("s/m.v2[N=4]")));
    assert_has(cases[9].first_element_child().unwrap().text().unwrap(), "--> a.yaml:12:6");
}

#[test]
fn junit_stays_xml_whatever_the_text() {
    let folder = Folder::new();
    let (header, result) = hostile();
    folder.write("r", header, &[result]);
    folder.clt("report r --junit out", 1);
    let xml = folder.read("out");
    let document = Document::parse(&xml).unwrap();
    assert_valid_junit(&document);
    assert_has(elements(document.root(), "testcase")[0].attribute("name").unwrap(), r"<!-- ]]> &amp; \u{1b}[2J\u{0}");
}

#[test]
fn a_case_on_two_devices_has_two_names() {
    let folder = Folder::new();
    let header = json!({ "devices": [device("cpu", "1"), device("gpu", "2")] });
    folder.write("r", header, &[result("s/a", "pass"), on("gpu", result("s/a", "fail"))]);
    folder.clt("report r --junit xml --csv csv", 1);
    assert_eq!(folder.read("csv"), "s/a@cpu,Pass,0.250\ns/a@gpu,Fail,0.250\n");
    let xml = folder.read("xml");
    assert_valid_junit(&Document::parse(&xml).unwrap());
    assert_has(&xml, r#"classname="s.a on cpu""#);
    assert_has(&xml, r#"classname="s.a on gpu""#);
}

#[test]
fn csv_has_the_statuses_of_deqp_runner() {
    let folder = Folder::new();
    let more = vec![listed("f", "flaky", "flaky"), listed("p", "pass", "flaky"), listed("s", "skip", "crash")];
    folder.write("r", json!({}), &[every_verdict(), more].concat());
    folder.clt("report r --csv out", 1);
    let csv = folder.read("out");
    assert_eq!(
        csv.lines().map(|line| line.split(',').nth(1).unwrap()).collect::<Vec<_>>().join(" "),
        "Pass Skip Fail Crash Timeout Flake ExpectedFail UnexpectedImprovement(Pass) Crash KnownFlake Pass \
         UnexpectedImprovement(Skip)"
    );
}

#[test]
fn csv_names_stay_one_field_and_stay_different() {
    let folder = Folder::new();
    folder.write("r", json!({}), &["a[T=int,N=4]", "a[T=int;N=4]", "=1+\"x\"\n", "#%"].map(|id| result(id, "pass")));
    folder.clt("report r --csv out", 0);
    let names = ["a[T=int;N=4]", "a[T=int%3BN=4]", "%3D1+%22x%22%0A", "%23%25"];
    assert_eq!(folder.read("out"), names.map(|name| format!("{name},Pass,0.250\n")).concat());
}

#[test]
fn json_keeps_everything() {
    let folder = Folder::new();
    let (header, result) = hostile();
    folder.write("r", header, std::slice::from_ref(&result));
    folder.clt("report r --json once", 1);
    folder.clt("report once --json twice", 1);
    assert_eq!(folder.read("once"), folder.read("twice"));
    let written: Value = serde_json::from_str(folder.read("once").lines().nth(1).unwrap()).unwrap();
    for key in ["type", "id", "file", "device", "status", "known", "seconds", "message", "output", "rerun"] {
        assert_eq!(written[key], result[key]);
    }
}

#[test]
fn no_report_of_an_incomplete_run_is_green() {
    let folder = Folder::new();
    folder.write("r", json!({ "planned": 3 }), &[result("a", "pass")]);
    let gap = "r: the run is incomplete: it has 1 of 3 results";
    assert_has(&folder.clt("report r --junit xml --csv csv --html html --json json", 2), gap);
    let xml = folder.read("xml");
    assert_valid_junit(&Document::parse(&xml).unwrap());
    assert_has(&xml, &format!(r#"<error type="incomplete" message="{gap}">"#));
    assert_has(&folder.read("csv"), ",Missing,");
    assert_has(&folder.read("html"), gap);
    assert_has(&folder.clt("report json", 2), gap);
    assert_has(&folder.clt("report --partial r", 0), gap);
}

#[test]
fn a_full_disk_is_an_error_that_names_the_file() {
    let folder = Folder::new();
    folder.write("r", json!({}), &[result("a", "pass")]);
    for format in ["json", "junit", "csv", "html"] {
        assert_has(
            &folder.clt(&format!("report r --{format} /dev/full"), 2),
            "cannot write /dev/full: No space left on device",
        );
    }
}

#[test]
fn a_report_overwrites_neither_an_input_nor_another_report() {
    let folder = Folder::new();
    folder.write("r", json!({}), &[result("a", "pass")]);
    let before = folder.read("r");
    assert_has(&folder.clt("report r --html ./r", 2), "./r is named twice");
    assert_has(&folder.clt("report r --html out --csv out", 2), "out is named twice");
    assert_eq!(folder.read("r"), before);
}
