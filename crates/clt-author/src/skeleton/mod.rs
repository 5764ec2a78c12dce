//! A first spec for files of kernels, from their signatures. It needs no device.

mod device;
mod guess;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clt_print::{Entry, Value};
use clt_source::{Build, Program};
use clt_spec::{FileText, SchemaKind, paths};

use self::guess::Guess;
use crate::{files, suite};

/// A struct shows one open type at a time.
const ROUNDS_OF_GUESSES: usize = 8;

pub struct Skeleton {
    pub kernels: Vec<String>,
    /// What a compiler will object to, such as a missing header.
    pub errors: Vec<String>,
    /// Extensions and features that an `#if` asks about, and that were taken to be absent.
    pub missing_features: BTreeSet<String>,
    /// The structs may not be laid out as in the source.
    pub has_pragma_pack: bool,
}

/// Writes the spec at `path`. `sources` make one program, in their order. `options` are as from the spec's folder.
pub fn write_skeleton(sources: &[PathBuf], path: &Path, options: Option<&str>) -> anyhow::Result<Skeleton> {
    let texts = sources.iter().map(|source| FileText::read_code(source).map_err(|finding| anyhow!(finding.title)));
    let texts = texts.collect::<anyhow::Result<Vec<_>>>()?;
    let code = Vec::from_iter(texts.iter().map(|it| clt_source::without_raw_string(&it.text).unwrap_or(&it.text)));
    let (code, names) = (code.join("\n"), Vec::from_iter(texts.iter().map(|it| &*it.name)).join(", "));
    let (format, folder) = (files::format_of_new(path)?, files::folder_for(path)?);
    let mut options = Vec::from_iter(options.map(str::to_owned));
    for source in sources.iter().filter(|_| clt_source::includes(&code).next().is_some()) {
        let beside =
            paths::include_option(&files::relative(source.canonicalize()?.parent().unwrap_or(source), &folder));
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
    let missing_features = device::missing_features(&code, &program, &options.join(" "));
    Ok(Skeleton { kernels, errors: program.errors.clone(), missing_features, has_pragma_pack: program.has_pragma_pack })
}

/// The program, with a `-D` for each length and type that it leaves open.
fn read_with_guesses(code: &str, folder: &Path, options: &str) -> Result<(Program, Vec<String>), String> {
    let macros = device::macros(options);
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
