//! An array that its own data reads while it is being made.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use clt_syntax::{Diagnostic, Span};

use crate::{Shape, Target, describe};

pub(crate) struct Recurrence {
    pub name: String,
    pub shape: Shape,
    /// The elements that are stored so far.
    made: RwLock<Vec<u8>>,
}

impl Recurrence {
    pub fn of(target: &Target) -> Self {
        Self { name: target.name.to_owned(), shape: target.shape.clone(), made: RwLock::default() }
    }

    pub fn made(&self) -> RwLockReadGuard<'_, Vec<u8>> {
        self.made.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        change(&mut self.made.write().unwrap_or_else(PoisonError::into_inner))
    }

    /// The mistake, if the element with the number `reader` may not read at this offset.
    pub fn too_early(&self, reader: usize, offset: usize, span: Span) -> Option<Diagnostic> {
        let read = Some(offset / self.shape.element.as_ref()?.size()).filter(|&read| read >= reader)?;
        let title = match read == reader {
            true => format!("`{}` reads itself", self.element(reader)),
            false => format!("`{}` reads `{}`, which comes later", self.element(reader), self.element(read)),
        };
        let help = "an array reads only its earlier elements; give the first their values with `if(i == 0, ...)`";
        Some(Diagnostic::error(span, title).help(help))
    }

    fn element(&self, mut number: usize) -> String {
        let index = |length: &usize| {
            let index = number % length;
            number /= length;
            index
        };
        let mut indices: Vec<usize> = self.shape.dimensions.iter().flatten().rev().map(index).collect();
        indices.reverse();
        format!("{}{}", self.name, describe::dimensions(&indices))
    }

    pub fn not_whole(&self, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("`{}` is still being made, and cannot be used as a whole", self.name))
            .help(format!("read earlier elements one by one, as in `{}[i - 1]`", self.name))
    }
}
