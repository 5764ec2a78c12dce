//! A first spec for files of kernels, from their signatures. It needs no device.

mod guess;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clt_print::{Entry, Value};
use clt_source::{Build, Program};
use clt_spec::{FileText, SchemaKind};

use self::guess::Guess;
use crate::{files, suite};

/// The macros of an ordinary device, which `#if` is read for.
const MACROS: &str = "__OPENCL_VERSION__=300 CL_VERSION_1_0=100 CL_VERSION_1_1=110 CL_VERSION_1_2=120 \
    CL_VERSION_2_0=200 CL_VERSION_3_0=300 __ENDIAN_LITTLE__ __IMAGE_SUPPORT__ cl_khr_fp64";
/// A struct shows one open type at a time.
const ROUNDS_OF_GUESSES: usize = 8;

pub struct Skeleton {
    pub kernels: Vec<String>,
    /// What a compiler will object to, such as a missing header.
    pub errors: Vec<String>,
}

/// Writes the spec at `path`. `sources` make one program, in their order. `options` are as from the spec's folder.
pub fn write_skeleton(sources: &[PathBuf], path: &Path, options: Option<&str>) -> anyhow::Result<Skeleton> {
    let texts = sources.iter().map(|source| FileText::read(source).map_err(|finding| anyhow!(finding.title)));
    let texts = texts.collect::<anyhow::Result<Vec<_>>>()?;
    let code = Vec::from_iter(texts.iter().map(|it| clt_source::without_raw_string(&it.text).unwrap_or(&it.text)));
    let (code, names) = (code.join("\n"), Vec::from_iter(texts.iter().map(|it| &*it.name)).join(", "));
    let (format, folder) = (files::format_of_new(path)?, files::folder_for(path)?);
    let mut options = Vec::from_iter(options.map(str::to_owned));
    for source in sources.iter().filter(|_| clt_source::includes(&code).next().is_some()) {
        let beside = format!("-I {}", files::relative(source.canonicalize()?.parent().unwrap_or(source), &folder));
        options.extend((!options.contains(&beside)).then_some(beside));
    }

    let (program, guessed) =
        read_with_guesses(&code, &folder, &options.join(" ")).map_err(|why| anyhow!("cannot read {names}: {why}"))?;
    let kernels = Vec::from_iter(program.kernels().map(|kernel| kernel.name.clone()));
    ensure!(
        !kernels.is_empty(),
        "found no kernel in {names}; give --options the -D and -I that it is built with, \
         and name any files that its host puts before it{}",
        program.errors.first().map(|error| format!("\n{error}")).unwrap_or_default()
    );

    let mut entries = vec![match (sources, code == texts[0].text) {
        ([only], true) => Entry::new("source_file", Value::literal(&files::relative(&only.canonicalize()?, &folder))),
        _ => Entry::new("source", Value::literal(&(code.replace("\r\n", "\n").trim().to_owned() + "\n")))
            .comment(format!("A copy of the code in {names}.")),
    }];
    let comment = format!("The source leaves these open, so they are guesses, here and below: {}", guessed.join(" "));
    let comment = if guessed.is_empty() { "" } else { &comment };
    options.extend(guessed);
    entries.extend(
        (!options.is_empty()).then(|| Entry::new("options", Value::literal(&options.join(" "))).comment(comment)),
    );
    let mut cases = program.kernels().map(|kernel| (kernel, Guess::new(&program, kernel).entries()));
    if kernels.len() == 1 {
        entries.extend(cases.next().into_iter().flat_map(|(_, only)| only));
    } else {
        let name = |name| [Entry::new("name", Value::text(name))].into_iter();
        entries.extend(Entry::list(
            "cases",
            cases.map(|(kernel, own)| Value::Map(name(&kernel.name).chain(own).collect())),
        ));
    }
    files::create(path, suite::schema_line(SchemaKind::Spec, format, &folder)? + &clt_print::write(&entries, format))?;
    Ok(Skeleton { kernels, errors: program.errors.clone() })
}

/// The program, with a `-D` for each length and type that it leaves open.
fn read_with_guesses(code: &str, folder: &Path, options: &str) -> Result<(Program, Vec<String>), String> {
    let language = clt_source::option_values(options, "-cl-std=CL").pop().unwrap_or("1.2".into()).replace('.', "");
    let language = format!("__OPENCL_C_VERSION__={}0", if language.starts_with('C') { "20" } else { &language });
    let macros = Vec::from_iter(MACROS.split(' ').map(str::to_owned).chain([language]));
    let mut guessed = Vec::new();
    for round in 0.. {
        let options = format!("{options} {}", guessed.join(" "));
        let program = Program::read(code, Build { folder, options: &options, macros: &macros })?;
        let open = BTreeMap::from_iter(program.kernels().flat_map(|kernel| Guess::new(&program, kernel).open_names()));
        if open.is_empty() || round == ROUNDS_OF_GUESSES {
            return Ok((program, guessed));
        }
        guessed.extend(open.iter().map(|(name, value)| format!("-D {name}={value}")));
    }
    unreachable!("the rounds are limited")
}
