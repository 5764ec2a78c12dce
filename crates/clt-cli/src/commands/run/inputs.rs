//! Digests of what each result rests on, by which `--resume` knows a stale one.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use clt_runner::{Catalog, Planned, Target};
use clt_spec::SpecText;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rayon::slice::ParallelSlice;

/// By the id of a case, a digest of its files. It holds no folder's name, so a job may go on in another checkout.
#[derive(Default)]
pub struct Inputs<'a>(HashMap<&'a str, u64>);

/// The hash may differ between builds of clt. That only makes cases run again, as a new release should.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl<'a> Inputs<'a> {
    pub fn of(catalog: &Catalog, cases: &'a [Planned]) -> Self {
        let files = &FileDigests::default();
        let by_spec = cases.par_chunk_by(|one, next| one.has_spec_of(next)).flat_map(|cases| {
            let text = catalog.text(&cases[0]);
            let texts = hash((env!("CARGO_PKG_VERSION"), Vec::from_iter(text.files().map(|file| &file.text))));
            let has_files = may_read_files(&text);
            cases.par_iter().filter_map(move |case| {
                let others = if has_files { files.of_case(catalog, case)? } else { 0 };
                Some((case.id.as_str(), hash((texts, others))))
            })
        });
        Self(by_spec.collect())
    }

    /// For [`clt_outcome::CaseResult::inputs`].
    pub fn digest(&self, target: &Target, id: &str) -> Option<String> {
        let files = self.0.get(id)?;
        let known = target.known.entry(id).map(|entry| (&entry.statuses, &entry.reason, &entry.symptoms));
        Some(format!("{:016x}", hash((files, known))))
    }
}

/// A survey costs as much as a check, and most specs name no file: they have no `source_file`, `il_file`,
/// `reference_file`, `file()` or `#include`. Pasted values could spell any of these, but are themselves written in the spec.
fn may_read_files(spec: &SpecText) -> bool {
    spec.files().any(|file| {
        let starts_word = |at: usize| !file.text[..at].ends_with(char::is_alphabetic);
        file.text.contains("include") || file.text.match_indices("file").any(|(at, _)| starts_word(at))
    })
}

/// Each file is read once, however many cases use it. One that cannot be read has no digest.
#[derive(Default)]
struct FileDigests(Mutex<HashMap<PathBuf, Arc<OnceLock<Option<u64>>>>>);

impl FileDigests {
    fn of_case(&self, catalog: &Catalog, case: &Planned) -> Option<u64> {
        // Checking reports a panic, as it does a mistake.
        let survey = catch_unwind(AssertUnwindSafe(|| catalog.case(case).map(|case| clt_interp::survey(&case))));
        let files = survey.ok()?.ok()?.files;
        Some(files.iter().map(|path| hash((path.file_name(), self.of(path)))).fold(0, u64::wrapping_add))
    }

    fn of(&self, path: &Path) -> Option<u64> {
        let digest = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(path.into()).or_default().clone();
        *digest.get_or_init(|| path.is_file().then(|| hash_file(path).ok())?)
    }
}

fn hash_file(path: &Path) -> io::Result<u64> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), DefaultHasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finish())
}
