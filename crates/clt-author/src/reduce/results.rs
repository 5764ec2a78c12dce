//! Data that a device gives: the reference's results as expectations, and random data as what it happened to be.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clt_eval::{NoHost, Value};
use clt_spec::{Case, Program, Step};
use clt_syntax::Span;
use clt_syntax::ast::{Expected, Expr, Template};
use clt_value::{Scalar, Type};

use super::edit::{self, each_step, gather};
use super::search::Search;
use super::stored::{each_data, file_of};
use crate::files;

/// Larger data is kept in a file beside the spec.
const LISTED_SCALARS: usize = 64;

const RANDOM: [&str; 3] = ["random", "edges", "normal"];

/// Structs need the second.
const ENDINGS: [&str; 2] = ["npy", "bin"];

fn mentions(data: &Expr, names: &[&str]) -> bool {
    let mut is_found = false;
    data.walk(&mut |part| is_found |= part.as_name().is_some_and(|name| names.contains(&name)));
    is_found
}

/// Replaces every use of the file, as the data of memory or of an expectation.
fn replace_file(case: &mut Case, file: &Path, new: &Expr) {
    let old = edit::file(&file.to_string_lossy()).to_string();
    each_data(case, &mut |_, data| {
        if data.to_string() == old {
            *data = new.clone();
        }
    });
}

/// `scalar` is that of the memory, which raw bytes do not tell.
fn as_list(file: &Path, scalar: Option<Scalar>) -> Option<Expr> {
    let contents = fs::read(file).ok()?;
    let (element, bytes) = match clt_value::file::decode(&file.to_string_lossy(), &contents, None) {
        Some(array) => array.ok().map(|array| (array.element, array.bytes))?,
        None => (Type::Scalar(scalar?), contents.into()),
    };
    let scalars = Some(bytes.chunks_exact(element.size())).filter(|all| all.len() <= LISTED_SCALARS)?;
    edit::data(&Vec::from_iter(scalars.map(|bytes| Value::decode(&element, bytes).describe(&NoHost))).join(", "))
}

/// Of the declared memory that this file is for.
fn scalar_in(case: &Case, file: &Path) -> Option<Scalar> {
    let is_file = |data: &Expr| file_of(data).is_some_and(|it| it == file);
    let places = gather(case, |step| {
        Vec::from_iter(step.expect.iter().filter(|it| is_file(&it.1.data)).map(|it| it.0.to_string()))
    });
    let is_expected = |name: &str| places.iter().any(|place| place.split('[').next() == Some(name));
    let memory = case
        .memory
        .iter()
        .find(|it| it.declaration.data.as_ref().is_some_and(is_file) || is_expected(&it.name.name))?;
    Type::parse(memory.declaration.element.as_name()?)?.scalar()
}

/// Copies the file to a new name beside the spec, and gives that name.
fn keep_beside(output: &Path, file: &Path) -> anyhow::Result<String> {
    let [stem, name] = [output.file_stem(), file.file_name()].map(|it| it.unwrap_or_default().display());
    let mut names = (0..).map(|tries| format!("{stem}-{}{name}", "_".repeat(tries)));
    let name = names.find(|name| !output.with_file_name(name).exists()).unwrap_or_default();
    files::create(&output.with_file_name(&name), fs::read(file)?).map(|()| name)
}

/// Refuses a case whose results may rightly differ from the reference's.
pub fn require_exact(case: &Case) -> anyhow::Result<()> {
    let all = gather(case, |step| step.expect.clone());
    ensure!(!all.is_empty(), "--differential compares what `expect` names, and this case has no `expect`");
    for (place, Expected { data, within, outliers, unordered, .. }) in all {
        ensure!(
            within.is_empty() && outliers.is_none() && !unordered && !mentions(&data, &["_", "one_of"]),
            "--differential needs results that are the same on every device, but `{place}` may have several"
        );
    }
    Ok(())
}

impl Search<'_> {
    fn blessed_list(&self) -> PathBuf {
        self.scratch.join("blessed")
    }

    /// From now on a candidate is expected to give what it gives on the reference.
    pub fn follow_reference(&mut self) -> anyhow::Result<()> {
        let list = self.blessed_list();
        self.reference.iter_mut().for_each(|reference| reference.settings.bless = Some(list.clone()));
        for ending in ENDINGS {
            let (mut candidate, mut number) = (self.best.clone(), 0);
            each_step(&mut candidate, &mut |step| {
                for (_, expected) in &mut step.expect {
                    number += 1;
                    expected.data =
                        edit::file(&self.scratch.join(format!("expected{number}.{ending}")).to_string_lossy());
                }
            });
            if self.offer(candidate) {
                return Ok(());
            }
        }
        bail!("the reference's results cannot stand for this case's expectations; reduce it without --differential")
    }

    /// Makes the best case depend neither on its id nor on the scratch folder. Returns the data files that it wrote.
    pub fn settle_data(&mut self, output: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let mut temporary = BTreeSet::new();
        each_data(&mut self.best, &mut |_, data| {
            temporary.extend(file_of(data).filter(|it| it.starts_with(self.scratch)))
        });
        if !temporary.is_empty() {
            // Refused candidates have written them since.
            self.is_sound(&self.text_of(&self.best));
            self.reference.iter_mut().for_each(|reference| reference.settings.bless = None);
        }
        for at in 0..self.best.memory.len() {
            temporary.extend(self.capture_random(at));
        }
        let mut written = Vec::new();
        for file in temporary {
            let mut candidate = self.best.clone();
            if as_list(&file, scalar_in(&self.best, &file)).is_some_and(|list| {
                replace_file(&mut candidate, &file, &list);
                self.offer(candidate)
            }) {
                continue;
            }
            let name = keep_beside(output, &file)?;
            replace_file(&mut self.best, &file, &edit::file(&name));
            written.push(output.with_file_name(name));
        }
        if let Some(Program::IlFile(path)) = &mut self.best.program
            && let Some(file) = path.as_literal().map(PathBuf::from).filter(|it| it.starts_with(self.scratch))
        {
            let name = keep_beside(output, &file)?;
            *path = Template::plain(&*name, Span::default());
            written.push(output.with_file_name(name));
        }
        Ok(written)
    }

    /// Keeps the random data that is left as it is, whatever the new spec's id.
    pub fn settle_seed(&mut self) {
        let seed = self.best.seed.take().unwrap_or_else(|| self.home.id.clone());
        let words = self.words(&self.best);
        self.best.seed = RANDOM.iter().any(|name| words.contains(*name)).then_some(seed);
    }

    /// If this memory's data is random, saves it and makes the file its data.
    fn capture_random(&mut self, at: usize) -> Option<PathBuf> {
        let memory = self.best.memory[at].clone();
        memory.declaration.data.filter(|data| mentions(data, &RANDOM))?;
        let (place, list) = (edit::data(&memory.name.name)?, self.blessed_list());
        ENDINGS.into_iter().find_map(|ending| {
            let path = self.scratch.join(format!("{}.{ending}", memory.name));
            let data = edit::file(&path.to_string_lossy());
            let expected = Expected::exactly(data.clone(), data.span);
            let steps = vec![Step { expect: vec![(place.clone(), expected)], ..Step::default() }];
            let probe = self.text_of(&Case { setup: Vec::new(), steps, ..self.best.clone() });
            self.reference.as_mut().unwrap_or(&mut self.device).bless(&probe, list.clone()).then(|| {
                self.best.memory[at].declaration.data = Some(data);
                path
            })
        })
    }
}
