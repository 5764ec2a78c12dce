//! Data that is written out, in a list or a file, and so must be cut along with its memory.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::path::{Path, PathBuf};

use clt_spec::{Case, Memory};
use clt_syntax::ast::{Expr, ExprKind};

use super::edit::{self, each_step};

/// The path as it is written.
pub fn file_of(data: &Expr) -> Option<PathBuf> {
    match &data.as_file()?.kind {
        ExprKind::Text(path) => Some(path.as_literal()?.into()),
        _ => None,
    }
}

/// If it has one dimension, which is a plain number.
pub fn length_of(memory: &Memory) -> Option<usize> {
    match memory.declaration.dimensions[..] {
        [Expr { kind: ExprKind::Integer(length, _), .. }] => Some(length as usize),
        _ => None,
    }
}

/// Visits the data of declarations, writes and expectations, with the name of the memory if it is for all of that.
pub fn each_data(case: &mut Case, visit: &mut dyn FnMut(Option<&str>, &mut Expr)) {
    for memory in &mut case.memory {
        memory.declaration.data.iter_mut().for_each(|data| visit(Some(&memory.name.name), data));
    }
    each_step(case, &mut |step| {
        step.write.iter_mut().for_each(|(place, data)| visit(place.as_name(), data));
        step.expect.iter_mut().for_each(|(place, expected)| visit(place.as_name(), &mut expected.data));
    });
}

#[derive(Clone)]
pub struct Cutter {
    /// Where the case's paths start.
    pub folder: PathBuf,
    pub scratch: PathBuf,
}

impl Cutter {
    /// Takes the data for `count` equal parts, and leaves those in `kept`, in that order. False if it is no such data.
    pub fn keep(&self, data: &mut Expr, count: usize, kept: &[Range<usize>]) -> bool {
        let cut = match &data.kind {
            ExprKind::List(items) => parts_of(items, count, kept).map(|parts| ExprKind::List(parts.into())),
            _ => file_of(data)
                .and_then(|file| self.cut_file(&self.folder.join(file), count, kept))
                .map(|path| edit::file(&path.to_string_lossy()).kind),
        };
        cut.map(|cut| data.kind = cut).is_some()
    }

    fn cut_file(&self, file: &Path, count: usize, kept: &[Range<usize>]) -> Option<PathBuf> {
        let contents = fs::read(file).ok()?;
        let decoded = clt_value::file::decode(&file.to_string_lossy(), &contents, None).transpose().ok()?;
        let bytes = parts_of(decoded.as_ref().map_or(&contents, |array| &array.bytes), count, kept)?;
        // Equal data gets the same name, so that a candidate that was refused is known again.
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let folder = self.scratch.join(format!("{:016x}", hasher.finish()));
        let path = folder.join(file.file_name()?).with_extension("bin");
        fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes)).ok().map(|()| path)
    }
}

fn parts_of<T: Clone>(all: &[T], count: usize, kept: &[Range<usize>]) -> Option<Vec<T>> {
    let each = all.len().checked_div(count).filter(|each| each * count == all.len())?;
    let parts = kept.iter().map(|part| all.get(part.start * each..part.end * each));
    Some(parts.collect::<Option<Vec<_>>>()?.concat())
}
