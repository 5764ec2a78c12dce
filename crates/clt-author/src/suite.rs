//! A new suite, and the schemas that its files name for editors.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clt_print::{Entry, Value};
use clt_spec::{Format, SchemaKind};

use crate::files;

const SUITE_FILE: &str = "clt.toml";
/// Hidden, so that it is not searched for specs.
const SCHEMA_FOLDER: &str = ".clt";

const EXAMPLE: &str = "\
description: y = a * x + y, to one ulp.
source: |
  kernel void saxpy(float a, global const float *x, global float *y) {
    size_t i = get_global_id(0);
    y[i] = fma(a, x[i], y[i]);
  }
buffers:
  x: float[1024] = random(-1, 1)
  y: float[1024] = i
run: saxpy(float(2), x, y)
global: 1024
expect:
  # A name stands for the data that it was given above; `i` is each element's index.
  y: 2 * x[i] + y[i] within 1 ulp
";

/// The first line of a file in `folder`. The schema that it names is written too, at the root of the suite if there is
/// one.
pub fn schema_line(kind: SchemaKind, format: Format, folder: &Path) -> anyhow::Result<String> {
    let root = folder.ancestors().find(|above| above.join(SUITE_FILE).exists()).unwrap_or(folder);
    let path =
        root.join(SCHEMA_FOLDER).join(if matches!(kind, SchemaKind::Suite) { "suite.json" } else { "spec.json" });
    files::folder_for(&path)?;
    fs::write(&path, clt_spec::schema(kind)).with_context(|| format!("cannot write {}", path.display()))?;
    let start = if format == Format::Toml { "#:schema " } else { "# yaml-language-server: $schema=" };
    Ok(format!("{start}{}\n", files::relative(&path, folder)))
}

/// Makes `folder` a suite, with an example if it has no spec yet. Returns the files for the user to read.
pub fn start_suite(folder: &Path, name: Option<&str>) -> anyhow::Result<Vec<PathBuf>> {
    let (suite, example) = (folder.join(SUITE_FILE), folder.join("example.yaml"));
    anyhow::ensure!(!suite.exists(), "{} is a suite already: it has a {SUITE_FILE}", folder.display());
    anyhow::ensure!(name.is_none_or(|name| !name.trim().is_empty()), "the suite's name is empty");
    let real = files::folder_for(&suite)?;
    let (specs, _) = clt_spec::discover(&[folder.to_owned()], &clt_spec::Options::default());
    let name = name.or_else(|| real.file_name()?.to_str()).unwrap_or("tests");
    let ignored = Value::List(vec![Value::text("build")]);
    let entries = [
        Entry::new("name", Value::text(name)).comment("The first part of every case's id."),
        Entry::new("timeout", Value::text("60s")).comment("Defaults for all cases.").suggested(),
        Entry::new("requires", Value::expression("opencl >= 1.2")).suggested(),
        Entry::new("ignore", ignored).comment("Files and folders that hold no specs.").suggested(),
    ];
    // The file comes first, so that its schema is put beside it and not with a suite further up.
    files::create(&suite, "")?;
    let text = schema_line(SchemaKind::Suite, Format::Toml, &real)? + &clt_print::write(&entries, Format::Toml);
    fs::write(&suite, text).with_context(|| format!("cannot write {}", suite.display()))?;
    if !specs.is_empty() || example.exists() {
        return Ok(vec![suite]);
    }
    files::create(&example, schema_line(SchemaKind::Spec, Format::Yaml, &real)? + EXAMPLE)?;
    Ok(vec![suite, example])
}
