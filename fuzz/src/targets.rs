//! Each target takes its input as far as clt can without a device, and shows the mistakes as clt would.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clt_api::{Additions, Api, QueryDeclaration, SpannedText};
use clt_eval::{Evaluator, NoHost};
use clt_outcome::Finding;
use clt_record::{Mode, Transcriber};
use clt_report::{Diff, Files, Options};
use clt_source::{Argument, Build, Includes, Program};
use clt_spec::{FileText, Format, Library, Spec, SpecText};
use clt_syntax::{Diagnostic, FileId, SourceFile, Sources, Span, Text, parse};
use clt_value::{Scalar, Type, npy};

pub fn named(name: &str) -> fn(&[u8]) {
    match name {
        "specs" => |input| specs(&String::from_utf8_lossy(input)),
        "expressions" => |input| expressions(&String::from_utf8_lossy(input)),
        "prototypes" => |input| prototypes(&String::from_utf8_lossy(input)),
        "piglit" => |input| piglit(&String::from_utf8_lossy(input)),
        "sources" => |input| sources(&String::from_utf8_lossy(input)),
        "spirv" => spirv,
        "npy" => arrays,
        "results" => results,
        "logs" => logs,
        _ => panic!("there is no target `{name}`"),
    }
}

fn render(findings: &[Finding]) {
    findings.iter().take(3).for_each(|finding| drop(clt_report::render_finding(finding)));
}

fn show(text: &str, mistakes: impl IntoIterator<Item = Diagnostic>) {
    let mut sources = Sources::default();
    sources.add(Arc::new(SourceFile { name: "input".into(), text: text.into() }));
    render(&mistakes.into_iter().map(|mistake| mistake.resolve(&sources)).collect::<Vec<_>>());
}

/// Checks the first, a middle and the last case.
fn check((spec, findings): (Spec, Vec<Finding>)) {
    render(&findings);
    let count = spec.entries().len();
    let mut numbers = vec![0, count / 2, count - 1];
    numbers.dedup();
    for number in numbers {
        assert_eq!(spec.entry(number).number, number);
        render(&spec.case(number).map_or_else(|mistakes| mistakes, |case| clt_interp::check(&case)));
    }
}

fn specs(text: &str) {
    for name in ["input.yaml", "input.toml"] {
        // The input is also a library, which it and another spec may import.
        let mut spec = SpecText::new(name, text);
        let (asked, file) = (spec.file.folder().join("library.yaml"), spec.file.folder().join("folder").join(name));
        let file = Ok(Arc::new(FileText { path: file, ..spec.file.clone() }));
        spec.libraries = vec![Library { asked, way: "folder".into(), file }];
        check(Spec::load(&spec));
        if text.contains("library") {
            check(Spec::load(&SpecText { libraries: spec.libraries, ..SpecText::new("a.yaml", "import: library.yaml") }));
        }
    }
}

fn piglit(text: &str) {
    for name in ["input.cl", "input.program_test"] {
        let text = SpecText { format: Format::Piglit, ..SpecText::new(name, text) };
        check(clt_piglit::load(&text));
        if let (Some(yaml), _) = clt_piglit::convert(&text) {
            let mut mistakes = Vec::new();
            Format::Yaml.read(&yaml, FileId(0), &mut mistakes);
            assert_eq!(mistakes.first().map(Diagnostic::title), None, "what is converted can be read");
        }
    }
}

fn expressions(source: &str) {
    let plain = |text: &str| Text::plain(text, FileId(0), 0);
    let (text, evaluator) = (plain(source), Evaluator::new(&NoHost).sampling(true));
    let mistakes = [
        parse::expected(&text).err(),
        parse::binding(&text).err(),
        parse::invocation(&text).err(),
        parse::iteration(&text).err(),
        parse::struct_definition(&text).err(),
        parse::declaration(&text).map(|declaration| evaluator.shape(&declaration)).err(),
        parse::template(&text).map(|template| evaluator.text(&template)).err(),
    ];
    show(source, mistakes.into_iter().flatten().take(1));
    if let Ok(expr) = parse::expression(&text) {
        let printed = expr.to_string();
        assert_eq!(parse::expression(&plain(&printed)).expect("what is printed parses").to_string(), printed);
        drop((evaluator.value(&expr), evaluator.explain(&expr)));
    }
}

/// A line is a prototype, or an entry of another table of `[api]`, such as `type|cl_foo|cl_uint`.
fn prototypes(text: &str) {
    let entry = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        SpannedText { text: part.into(), span: Span::new(FileId(0), start..start + part.len()) }
    };
    let mut additions = Additions::default();
    for line in text.lines() {
        match line.split('|').collect::<Vec<_>>()[..] {
            ["constant", name, value] => additions.constants.push((entry(name), entry(value))),
            ["type", name, definition] => additions.types.push((entry(name), entry(definition))),
            ["handle", name, release] => additions.handles.push((entry(name), entry(release))),
            ["query", name, value, object, ty, ref function @ ..] => {
                let [name, value, object, ty] = [name, value, object, ty].map(entry);
                let function = function.first().map(|function| entry(function));
                additions.queries.push(QueryDeclaration { name, value, object, ty, function });
            }
            _ => additions.functions.push(entry(line)),
        }
    }
    match Api::extended(&additions) {
        Ok(api) => text.split([' ', '*', '(', '|']).take(8).for_each(|word| drop(api.describe(word))),
        Err(mistakes) => show(text, mistakes),
    }
}

/// OpenCL C, whose first line serves as the build options too.
fn sources(text: &str) {
    let (folder, options) = (Path::new("."), text.lines().next().unwrap_or_default());
    Includes::new(folder, options).expand(text);
    drop((clt_source::without_raw_string(text), clt_source::parameter_lists(text, "k")));
    let Ok(program) = Program::read(text, Build { folder, options, macros: &[] }) else { return };
    for kernel in program.kernels().take(3) {
        let first = kernel.parameters.iter().find_map(|it| it.ty.clone()).unwrap_or(Type::Scalar(Scalar::Int));
        for argument in [Argument::Value(first.clone()), Argument::Memory(first)] {
            program.mismatches(&kernel.name, &vec![argument; kernel.parameters.len()]);
        }
        program.outside_calls(&kernel.name);
        kernel.parameters.iter().for_each(|parameter| _ = kernel.only_writes(&parameter.name));
    }
}

/// The input serves both as assembly and as a binary module.
fn spirv(input: &[u8]) {
    let device = clt_spirv::Device { ils: "SPIR-V_1.0", address_bits: 64, opencl: (3, 0), has: &|_| true };
    device.refusal(&[&0x0723_0203_u32.to_le_bytes(), &[0, 0, 1, 0], input].concat());
    let text = String::from_utf8_lossy(input);
    match clt_spirv::assemble(&text) {
        Ok(module) => drop(device.refusal(&module)),
        Err(mistake) => assert!(text.get(mistake.range).is_some(), "a mistake lies in the text"),
    }
}

fn arrays(input: &[u8]) {
    if let Ok(array) = npy::decode(input) {
        assert_eq!(npy::decode(&npy::encode(&array).unwrap()).unwrap(), array);
    }
}

fn results(input: &[u8]) {
    let (read, written) = (Path::new("input.jsonl"), Path::new("output.jsonl"));
    fs::write(read, input).unwrap();
    let [json, junit, csv, html] = ["jsonl", "xml", "csv", "html"].map(|ending| Some(written.with_extension(ending)));
    let options = Options { verbose: true, files: Files { json, junit, csv, html } };
    if clt_report::merge(&[PathBuf::from(read)], None, &options).is_ok() {
        Diff::between(read, written, None).expect("what is written can be read").to_string();
    }
}

/// The log that the layer of `clt record` writes. Its header gets the input's length, so that any change is read.
fn logs(input: &[u8]) {
    let (folder, mut log) = (Path::new("recording"), input.to_vec());
    if let Some(length) = input.len().checked_sub(256) {
        log[8..16].copy_from_slice(&(length as u64).to_le_bytes());
    }
    fs::create_dir_all(folder).unwrap();
    for mode in [Mode::Everything, Mode::Launch { kernel: None, number: 1 }] {
        let transcript = Transcriber::new(folder, folder, mode, Duration::ZERO).add(&log, false);
        if let Some(path) = transcript.ok().and_then(|transcript| transcript.spec) {
            let mut mistakes = Vec::new();
            Format::Yaml.read(&fs::read_to_string(path).unwrap(), FileId(0), &mut mistakes);
            assert_eq!(mistakes.first().map(Diagnostic::title), None, "what is written can be read");
        }
    }
}
