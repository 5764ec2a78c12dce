//! Writes the copy of a launch as a spec, which expects what the reference gave.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clt_interp::watching::{DataCopy, ExpectationCopy, LaunchCopy, MemoryCopy};
use clt_print::{Entry, Value};
use clt_spec::{Format, MEMORY_KEYS};
use clt_syntax::Span;
use clt_syntax::ast::{Expr, ExprKind, Template};

const NAME: &str = "launch.yaml";
/// A longer source gets a file of its own.
const INLINE_LINES: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DataFiles {
    CopiedBeside,
    /// They are named where they are, and the source is in the spec however long it is.
    LeftInPlace,
}

/// Gives the spec's path, in `folder`.
pub fn write_launch(copy: &LaunchCopy, heading: &str, folder: &Path, files: DataFiles) -> io::Result<PathBuf> {
    let named = |file: &Path| match (files, file.file_name()) {
        (DataFiles::CopiedBeside, Some(name)) => fs::copy(file, folder.join(name)).map(|_| name.display().to_string()),
        _ => Ok(file.display().to_string()),
    };
    let data = |data: &DataCopy| match data {
        DataCopy::Formula(text) => Ok(text.clone()),
        DataCopy::File(file) => named(file).map(|name| {
            let span = Span::default();
            format!("file({})", Expr { kind: ExprKind::Text(Template::plain(name, span)), span })
        }),
    };
    let program = match (&copy.source, &copy.module) {
        (Some(source), _) if files == DataFiles::CopiedBeside && source.lines().count() > INLINE_LINES => {
            fs::write(folder.join("kernel.cl"), source)?;
            Entry::new("source_file", Value::text("kernel.cl"))
        }
        (_, Some(module)) => Entry::new("il_file", Value::literal(&named(module)?)),
        (source, None) => Entry::new("source", Value::literal(source.as_deref().unwrap_or_default())),
    };
    let expressions = |pairs: &[(String, String)]| {
        Vec::from_iter(pairs.iter().map(|(key, it)| Entry::new(key, Value::expression(it))))
    };
    let options = copy.options.trim();
    let head = [
        copy.timeout.map(|timeout| Entry::new("timeout", Value::text(format!("{}ms", timeout.as_millis())))),
        Entry::map("env", copy.env.iter().map(|(name, value)| Entry::new(name, Value::literal(value)))),
        Entry::map("types", expressions(&copy.types)),
        Some(program),
        (!options.is_empty()).then(|| Entry::new("options", Value::literal(options))),
        copy.via.map(|via| Entry::new("via", Value::text(via))),
    ];
    let mut entries = Vec::from_iter(head.into_iter().flatten());
    let declaration = |MemoryCopy { name, shape, data: given, constants, .. }: &MemoryCopy| {
        let given = given.as_ref().map(&data).transpose()?.map(|text| format!(" = {text}")).unwrap_or_default();
        let with = if constants.is_empty() { String::new() } else { format!(" with {}", constants.join(", ")) };
        Ok(Entry::new(name, Value::expression(format!("{shape}{given}{with}"))))
    };
    for section in MEMORY_KEYS {
        let declared = copy.memory.iter().filter(|memory| memory.section == section);
        entries.extend(Entry::map(section, declared.map(declaration).collect::<io::Result<Vec<_>>>()?));
    }
    entries.push(Entry::new("run", Value::expression(format!("{}({})", copy.kernel, copy.arguments.join(", ")))));
    entries.extend(expressions(&copy.range));
    let expectation = |ExpectationCopy { place, data: wanted, within }: &ExpectationCopy| {
        let within = within.as_ref().map(|tolerance| format!(" within {tolerance}")).unwrap_or_default();
        Ok(Entry::new(place, Value::expression(data(wanted)? + &within)))
    };
    entries.extend(Entry::map("expect", copy.expectations.iter().map(expectation).collect::<io::Result<Vec<_>>>()?));
    fs::write(folder.join(NAME), clt_print::commented(heading) + &clt_print::write(&entries, Format::Yaml))?;
    Ok(folder.join(NAME))
}
