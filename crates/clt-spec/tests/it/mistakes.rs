use clt_spec::{Spec, SpecText, parse_duration};

use crate::{check_mistakes, ids, load, outlines, show};

#[test]
fn keys() {
    check_mistakes(&[
        ("source: s\nexpcet: {y: 1}", "2:1 «expcet» unknown key `expcet` | did you mean `expect`?"),
        ("source: s\nrn: k()\nglobal: 4", "2:1 «rn» unknown key `rn` | did you mean `run`?"),
        ("steps: [{call: f(), source: s}]", "1:21 «source» `source` is not a key of a step | move it up to the case"),
        ("source: s\nfor: n in 0..4", "2:1 «for» `for` is not a key of a spec | put it in a step, under `steps`"),
        (
            "source: s\ncheck:",
            "2:1 «check» `check` has an empty value | fill it in, or remove it; a value that starts with `#` needs quotes",
        ),
        (
            "source: s\nsteps: []",
            "2:1 «steps» `steps` has an empty value | fill it in, or remove it; a value that starts with `#` needs quotes",
        ),
        (
            "source: s\nexpect: {y: ''}",
            "2:10 «y» `y` has an empty value | fill it in, or remove it; a value that starts with `#` needs quotes",
        ),
        ("source: s\nvia: il", "2:6 «il» `via` cannot be `il` | write one of source, binary, spirv"),
        (
            "clt: 2\nsource: s",
            "1:6 «2» this clt reads version 1 of the language, not `2` | correct the version, or update clt",
        ),
        ("source: s\ntimeout: 30", "2:10 «30» `30` is not a time such as `500ms`, `30s` or `2m`"),
        (
            "steps:\n  call: f()",
            "2:3 «call» `steps` takes a list, not a map | start each entry with `- ` in YAML, or with `[[steps]]` in TOML",
        ),
        (
            "steps: [f()]",
            "1:9 «f()» expected the keys of a step, found a single value | start it with a key, such as `run` or `call`",
        ),
        (
            "- source: s",
            "1:3 «source» expected the keys of a spec, found a list | put the list under `cases` or `steps`",
        ),
        (
            "source: s\nlet: {a-b: 1}",
            "2:7 «a-b» `a-b` is not a name | use letters, digits and `_`, and start with a letter",
        ),
        ("run: k()\nlet: {x: 1}\nhost: {x: 'int[1]'}", "3:8 «x» the name `x` is given twice | rename one of the two"),
    ]);
}

#[test]
fn cases() {
    check_mistakes(&[
        ("description: d", "1:1 «description» this case tests nothing | give it a `source`, a `call` or `steps`"),
        (
            "source: s\nbuffers: {x: 'int[1]'}",
            "2:1 «buffers» this memory is declared in a case with no step | add `run` and `expect`, or remove the memory",
        ),
        (
            "source: s\nil_file: f",
            "2:1 «il_file» `il_file` cannot stand beside `source` | a case has one program; put other sources under `texts`",
        ),
        (
            "call: f()\noptions: -w",
            "2:1 «options» `options` has no program to apply to | add `source`, `source_file` or `il_file`; a `call` takes its options as an argument",
        ),
        (
            "steps: [call: f()]\ncheck: c",
            "2:1 «check» `check` cannot stand beside `steps` | move it into one of the steps; steps that several cases share go under `setup`",
        ),
        (
            "cases: [source: s]",
            "1:9 «source» a case needs the key `name` | add `name`: The case's part of its id. Under `cases` it is required, and unique.",
        ),
        ("source: s\ncases: [name: a, name: a]", "2:24 «a» there are two cases called `a` | rename one of them"),
        (
            "source: s\ncases: [{name: a, source: t}]",
            "1:1 «source» the top-level `source` reaches no case | every case replaces it | remove it, or move it to where it is needed",
        ),
        (
            "check: c\ncases: [{name: a, steps: [call: f()]}]",
            "1:1 «check» the top-level `check` reaches no case | a step's key reaches only cases that have no `steps`, and no value of their own | remove it, or move it to where it is needed",
        ),
    ]);
}

#[test]
fn steps() {
    check_mistakes(&[
        (
            "source: s\nglobal: 4",
            "2:1 «global» `global` means nothing without `run` | put `run` in the same step, or remove `global`",
        ),
        (
            "run: k()\ncall: f()",
            "2:1 «call» `call` cannot stand beside `run` | a step does one thing: give each a step of its own, under `steps`",
        ),
        (
            "steps: [for: n in x]",
            "1:9 «for» `for` means nothing without `steps` | put `steps` in the same step, or remove `for`",
        ),
        (
            "steps: [{call: f(), threads: true}]",
            "1:21 «threads» `threads` means nothing without `for` | put `for` in the same step, or remove `threads`",
        ),
        (
            "steps: [{for: n in x, steps: [check: c], error: E}]",
            "1:42 «error» `error` cannot stand beside `for` | move `error` to the nested step that is to fail",
        ),
        (
            "steps: [when: c, call: f()]",
            "1:9 «when» this step has nothing but `when` | `when` applies to the keys beside it: join it to the next step",
        ),
        (
            "run: e = k()",
            "1:6 «e» `run` gives nothing to bind | for the launch's event, `call` clEnqueueNDRangeKernel with `event = &name`",
        ),
        ("call: f[0]()", "1:7 «f[0]» expected the name of an OpenCL function | a kernel is launched with `run`"),
        (
            "run: k()\nlocal: 1, 1, 1, 1",
            "2:8 «1, 1, 1, 1» `local` takes one to three numbers | to launch with any other count, `call` clEnqueueNDRangeKernel",
        ),
        ("call: f()\nerror: [E, any]", "2:12 «any» `any` cannot be part of a list | write it alone"),
    ]);
}

#[test]
fn traps_of_yaml() {
    check_mistakes(&[
        (
            "source: // a\n  b",
            "1:9 «/» YAML folds the lines of this source into one | start it with `|` after the key, and indent its lines",
        ),
        (
            "run: k()\nstdout: item #1",
            "2:9 «item» YAML ends this text at the `#`, and drops the rest | quote it, so that YAML reads it as one value: stdout: 'item #1' | if it is a comment, put a space after the `#`",
        ),
        (
            "check: f(\"a # b\")",
            "1:10 «\"» this text is never closed | end it with `\"` | YAML ends a value at ` #` | quote it, so that YAML reads it as one value: check: 'f(\"a # b\")'",
        ),
        (
            "check:\n  - f(\"a: b\")",
            "2:5 «f(\"a» `check` takes a single value, not a map | if this is one value, quote it: 'f(\"a: b\")'; a key with a `.` needs quotes in TOML",
        ),
    ]);
}

#[test]
fn a_toml_table_that_swallows_a_key() {
    let (_, findings) = Spec::load(&SpecText::new("t.toml", "source = 's'\n[let]\nN = 4\nrun = 'k()'\n"));
    let wanted = "4:1 «run» `run` is a key of the language, and cannot be a name | if the key was meant, indent it less in \
                  YAML, or move it above the `[table]` in TOML; otherwise choose another name";
    assert_eq!(show(&findings), wanted);
    assert_eq!(
        load("run: k()\nexpect:\n  check: c").1[0].title,
        "`check` is a key of the language, and cannot be a name"
    );
}

#[test]
fn one_pass_reports_all_and_keeps_the_ids_and_the_sound_cases() {
    let (spec, findings) =
        load("cases:\n- {name: a, chek: c, when: 1 +}\n- {name: b, check: c}\n- {check: 010, matrix: {N: [1, 2]}}");
    let places: Vec<_> =
        findings.iter().map(|finding| (finding.excerpts[0].line, finding.excerpts[0].column)).collect();
    assert_eq!(places, [(2, 13), (2, 30), (4, 4), (4, 11)]);
    assert_eq!(ids(&spec), ["t::a", "t::b", "t::(case 3)[N=1]", "t::(case 3)[N=2]"]);
    assert_eq!(outlines(&spec)[1], "t::b; {check c}");
}

#[test]
fn a_mistake_of_the_file_spoils_every_case() {
    for (text, count) in [("chek: c\ncases: [{name: a, source: s}, {name: b, source: s}]", 2), ("a: [", 1), ("", 1)] {
        let (spec, findings) = load(text);
        assert_eq!((spec.entries().len(), findings.len()), (count, 1));
        assert!(spec.entries().all(|entry| spec.case(entry.number).unwrap_err() == findings));
    }
}

#[test]
fn durations() {
    assert_eq!(
        ["500ms", "1.5 s", "2m", "1h"].map(|text| parse_duration(text).unwrap().as_millis()),
        [500, 1500, 120_000, 3_600_000]
    );
    assert!(
        ["", "s", "-1s", "0s", "1e3s", "99999999999999999999999h", "5 minutes"]
            .iter()
            .all(|text| parse_duration(text).is_err())
    );
}
