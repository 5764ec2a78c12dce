//! A first spec for a file of kernels, from their signatures. It needs no device.

mod guess;
mod signatures;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{anyhow, ensure};
use clt_interp::Includes;
use clt_spec::{FileText, SchemaKind};

use self::guess::{Guess, SIDES, STAND_IN};
use self::signatures::Program;
use crate::document::{self, Entry, Value};
use crate::{files, suite};

/// Writes the spec at `path`, and returns the names of the kernels. `options` are build options, as from its folder.
pub fn write_skeleton(source: &Path, path: &Path, options: Option<&str>) -> anyhow::Result<Vec<String>> {
    let code = FileText::read(source).map_err(|finding| anyhow!(finding.title))?;
    let (format, folder, real) = (files::format_of_new(path)?, files::folder_for(path)?, source.canonicalize()?);
    let mut options = Vec::from_iter(options.map(str::to_owned));
    let beside = format!("-I {}", files::relative(real.parent().unwrap_or(&real), &folder));
    let mut includes = Includes::new(&folder, &format!("{} {beside}", options.concat()));
    let whole = definitions(&options.concat()) + &includes.expand(&code.text);
    let mut guessed = guess_lengths(&whole);
    let whole = definitions(&guessed.join(" ")) + &whole;
    options.extend((!includes.tried.is_empty()).then_some(beside));

    let tokens = tokens::read(&whole);
    let program = Program::read(&tokens);
    ensure!(
        !program.kernels.is_empty(),
        "found no kernel in {}; one that a macro with parameters defines needs a spec written by hand",
        source.display()
    );
    let (mut cases, mut unknown) = (Vec::new(), BTreeSet::new());
    for kernel in &program.kernels {
        let mut guess = Guess::new(&program, kernel);
        cases.push((kernel.name, guess.entries()));
        unknown.append(&mut guess.unknown);
    }

    let literal = |text: String| Value::text(text.replace("${", "$${"));
    let mut entries = vec![Entry::new("source_file", literal(files::relative(&real, &folder)))];
    guessed.extend(unknown.iter().map(|name| format!("-D {name}={STAND_IN}")));
    let comment = format!("The source leaves these open, so they are guesses, here and below: {}", guessed.join(" "));
    let comment = if guessed.is_empty() { "" } else { &comment };
    options.append(&mut guessed);
    entries.extend((!options.is_empty()).then(|| Entry::new("options", literal(options.join(" "))).comment(comment)));
    if let [(_, only)] = &mut cases[..] {
        entries.append(only);
    } else {
        let named = |(name, own)| Value::Map([Entry::new("name", Value::text(name))].into_iter().chain(own).collect());
        entries.extend(Entry::list("cases", cases.into_iter().map(named)));
    }
    files::create(path, suite::schema_line(SchemaKind::Spec, format, &folder)? + &document::write(&entries, format))?;
    Ok(program.kernels.iter().map(|kernel| kernel.name.to_owned()).collect())
}

/// A `-D` for each length that a build option must give. Most are a tile's, which is as long as a work-group.
fn guess_lengths(source: &str) -> Vec<String> {
    let (tokens, mut lengths) = (tokens::read(source), BTreeMap::new());
    for kernel in Program::read(&tokens).kernels {
        lengths.extend(kernel.undefined_lengths(&tokens).into_iter().map(|name| (name, SIDES[kernel.rank() - 1].1)));
    }
    lengths.iter().map(|(name, length)| format!("-D {name}={length}")).collect()
}

/// The `-D`s of build options, as `#define`s.
fn definitions(options: &str) -> String {
    let macros = clt_api::option_values(options, "-D").into_iter();
    macros.map(|definition| format!("#define {}\n", definition.replacen('=', " ", 1))).collect()
}
