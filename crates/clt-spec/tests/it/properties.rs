use clt_spec::{FileText, Library, Spec, SpecText};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::{outlines, show};

fn some(rng: &mut Rng, all: Value) -> Map<String, Value> {
    all.as_object().unwrap().clone().into_iter().filter(|_| rng.bool()).collect()
}

fn step(rng: &mut Rng) -> Map<String, Value> {
    let size = rng.choice([json!(4), json!([2, "N"]), json!("1, 2")]);
    let data = rng.choice([json!([[1, -2], [0.5, 1e-7]]), json!("x[i] within 1 ulp or T.min abs"), json!(u64::MAX)]);
    let mut step = some(
        rng,
        json!({ "global": size, "when": true, "expect": { "x[0..N]": data }, "stdout": "a: 'b' # \"${N}\"\n\\é" }),
    );
    step.insert("run".into(), json!("k(x, T(1))"));
    step
}

/// A valid spec.
fn generate(rng: &mut Rng) -> Value {
    let keys = json!({
        "matrix": { "T": ["int", "char"], "N": "1..3" },
        "let": { "a": "int[2] = 1, 2", "b": "\"${T}\"" },
        "types": { "P": "struct { T a[N]; }" },
        "requires": ["not has(\"x\")"],
        "buffers": { "x": "T[N] = i with CL_MEM_READ_ONLY" },
        "timeout": "2s",
    });
    let case = |name| {
        let mut case = some(rng, keys.clone());
        case.insert("name".into(), json!(name));
        if rng.bool() {
            case.insert("steps".into(), json!([step(rng), { "for": "n in 0..2", "steps": [step(rng)] }]));
        } else {
            case.extend(step(rng));
        }
        case
    };
    json!({ "source": "#if ${N}\n\t'\\\n", "cases": (["a", "b: c"].map(case)) })
}

fn inline_toml(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline_toml).collect::<Vec<_>>().join(", ")),
        Value::Object(pairs) => format!("{{ {} }}", toml_pairs(pairs).join(", ")),
        scalar => scalar.to_string(),
    }
}

fn toml_pairs(pairs: &Map<String, Value>) -> Vec<String> {
    pairs.iter().map(|(key, value)| format!("{key:?} = {}", inline_toml(value))).collect()
}

fn block_yaml(value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    match value {
        Value::Array(items) => items.iter().map(|item| format!("\n{indent}-{}", block_yaml(item, &deeper))).collect(),
        Value::Object(pairs) => {
            pairs.iter().map(|(key, value)| format!("\n{indent}{key}:{}", block_yaml(value, &deeper))).collect()
        }
        Value::String(text) if text.ends_with('\n') => {
            text.lines().fold(" |".into(), |all, line| format!("{all}\n{indent}{line}"))
        }
        Value::String(text) if !text.contains([':', '"']) => format!(" {text}"),
        scalar => format!(" {scalar}"),
    }
}

fn written(spec: &Value) -> [(&'static str, String); 3] {
    [
        ("t.yaml", block_yaml(spec, "")),
        ("t.yml", spec.to_string()),
        ("t.toml", toml_pairs(spec.as_object().unwrap()).join("\n")),
    ]
}

#[test]
fn yaml_and_toml_agree() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let [block, flow, toml] = written(&generate(&mut rng)).map(|(name, text)| {
            let (spec, findings) = Spec::load(&SpecText::new(name, &text));
            assert_eq!(show(&findings), "", "{text}");
            outlines(&spec)
        });
        assert_eq!(block, flow);
        assert_eq!(block, toml);
    }
}

#[test]
fn a_damaged_spec_keeps_an_id_and_is_refused_if_it_has_findings() {
    let pieces = [
        "\n", " ", "- ", ": ", "[", "]", "{", "}", ",", "'", "\"", "\\", "${", "é", "#", "!", "&a ", "*a", "<<", "\t",
        "\r", "..", "",
    ];
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        for (name, mut text) in written(&generate(&mut rng)) {
            for _ in 0..rng.usize(1..4) {
                let start = text.floor_char_boundary(rng.usize(..text.len()));
                text.replace_range(start..text.ceil_char_boundary(start + rng.usize(..6)), rng.choice(pieces).unwrap());
            }
            let (spec, findings) = Spec::load(&SpecText::new(name, &text));
            let refused = spec.entries().filter(|entry| spec.case(entry.number).is_err()).count();
            assert!(spec.entries().len() > 0 && (findings.is_empty() || refused > 0), "{text}");
        }
    }
}

const LATER_KEYS: &str = r#"library: true
matrix: {"N, D": {one: [1, a], two: [2, b]}}
where: f(N) > 0
env: {A: "${N}"}
seed: s${f(2)}
rule: [c:a, b]
functions: {f(x): g(x) + N, g(N): 'len("${N}")', h(p): file(p)}
procedures: {p(a): [{do: q(b = a)}], q(b): [{save: {"${D}.h": t}, atomic: o = f(b)}]}
source_file: [a.cl, "${D}"]
options: -I ${h(1)} -Iinc
reference_file: r.py
steps:
- {while: a, carry: "a, b", steps: [{steps: [do: p(1)]}, {call: f(), callback: [reference: r()]}]}
- {tally: {x: 1}, forbidden: x == 2}
"#;

#[test]
fn a_damaged_library_is_refused_if_it_has_findings() {
    let load = |library: &str| {
        let mut spec = SpecText::new("t.yaml", "import: lib/l.yaml");
        let file = FileText::new("lib/l.yaml", library);
        spec.libraries = vec![Library { asked: file.path.clone(), way: "lib".into(), file: Ok(file.into()) }];
        Spec::load(&spec)
    };
    assert_eq!(show(&load(LATER_KEYS).1), "");
    let pieces = ["(", ")", ",", "=", "${", "${f(1)}", "}", "f", "g", "p", "q", "N", "é", "\"", ":", "/", " ", ""];
    let mut rng = Rng::with_seed(5);
    for _ in 0..1500 {
        let mut text = LATER_KEYS.to_owned();
        for _ in 0..rng.usize(1..3) {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            text.replace_range(start..text.ceil_char_boundary(start + rng.usize(..3)), rng.choice(pieces).unwrap());
        }
        let (spec, findings) = load(&text);
        let refused = spec.entries().filter(|entry| spec.case(entry.number).is_err()).count();
        assert!(spec.entries().len() > 0 && (findings.is_empty() || refused > 0), "{text}");
    }
}
