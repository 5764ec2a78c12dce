//! The whole file: what it is for, its helpers, its tests and `main`.

use std::collections::BTreeMap;

use super::body::OWN;
use super::text::{INDENT, comment, commentary, paragraph, string, wrapped};
use super::{Test, runtime};

const USAGE: &str = "\
Build:  cc FILE.c -lOpenCL -lm
Run:    ./a.out [part of a device's or platform's name]
Exit:   0 passed, 1 failed, 77 skipped, 124 timed out; a crash ends it with the signal";

/// The deprecated functions that the tests may call, by the last version that has them undeprecated.
const DEPRECATED: [&str; 4] = ["1_0", "1_1", "1_2", "2_2"];

pub struct Section {
    pub id: String,
    pub description: String,
    pub test: Test,
}

pub struct File {
    pub sections: Vec<Section>,
    /// The name of the device that the program looks for first.
    pub device: String,
    /// A sentence on where the file comes from.
    pub origin: String,
}

impl File {
    pub fn render(&self) -> String {
        let is_single = self.sections.len() == 1;
        let (mut functions, mut tables, mut runs) = (Vec::new(), Vec::new(), String::new());
        let mut constants = BTreeMap::new();
        for (Section { id, description, test }, number) in self.sections.iter().zip(1..) {
            let ending = if is_single { String::new() } else { format!("_of_{number}") };
            let name = if is_single { "test".to_owned() } else { format!("test_{number}") };
            let title = if is_single { String::new() } else { comment(&format!("{id} {description}")) + "\n" };
            let function = format!("{title}static void {name}(void) {{\n{}}}", test.statements);
            functions.extend(test.declarations.iter().chain([&function]).map(|code| code.replace(OWN, &ending)));
            tables.extend(test.tables.iter().map(|table| table.replace(OWN, &ending)));
            constants.extend(&test.constants);
            let run = match is_single {
                true => "run_test(test, wanted);".to_owned(),
                false => format!("code = run_apart({}, {name}, wanted);", string(id)),
            };
            runs += &format!("{}{INDENT}{run}\n", variables(test));
        }
        let runs = match is_single {
            true => runs,
            false => format!("{INDENT}enum verdict code;\n{runs}{INDENT}return code;\n"),
        };
        let wanted = "const char *wanted = argc > 1 ? argv[1] : NULL;";
        functions.push(format!("int main(int argc, char **argv) {{\n{INDENT}{wanted}\n{runs}}}"));
        let code = wrapped(&functions.join("\n\n"));

        let (headers, helpers) = runtime::support_for(&code);
        let mut top = "#define _GNU_SOURCE\n#define CL_TARGET_OPENCL_VERSION 300\n".to_owned();
        top.extend(DEPRECATED.map(|version| format!("#define CL_USE_DEPRECATED_OPENCL_{version}_APIS\n")));
        top.extend(["CL/cl.h"].iter().chain(&headers).map(|header| format!("#include <{header}>\n")));
        top.extend(constants.iter().map(|(name, value)| format!("\n#ifndef {name}\n#define {name} {value}\n#endif\n")));
        top += &format!("\n#define USUAL_DEVICE {}", string(&self.device));

        let mut parts = vec![self.introduction(), top, banner("Helpers"), helpers.join("\n\n")];
        parts.extend([banner(if is_single { "The test" } else { "The tests" }), code]);
        parts.extend((!tables.is_empty()).then(|| banner("Data")));
        parts.extend(tables);
        parts.join("\n\n") + "\n"
    }

    fn introduction(&self) -> String {
        let mut paragraphs = match &self.sections[..] {
            [only] => vec![vec![commentary(&only.id)], paragraph(&only.description)],
            all => {
                vec![vec![format!("{} tests, each in a process of its own. The exit is 1 if any fails.", all.len())]]
            }
        };
        paragraphs.retain(|lines| !lines.concat().is_empty());
        paragraphs.extend([USAGE.lines().map(str::to_owned).collect(), paragraph(&self.origin)]);
        let paragraphs: Vec<String> = paragraphs.iter().map(|lines| lines.join("\n * ")).collect();
        format!("/*\n * {}\n */", paragraphs.join("\n *\n * "))
    }
}

/// The statement that gives the next test its `env`.
fn variables(test: &Test) -> String {
    let texts: String = test.env.iter().map(|(name, value)| format!("{}, {}, ", string(name), string(value))).collect();
    if texts.is_empty() { texts } else { format!("{INDENT}next_variables = (const char *[]){{{texts}NULL}};\n") }
}

fn banner(title: &str) -> String {
    format!("/* {:-<113} */", format!("---- {title} "))
}
