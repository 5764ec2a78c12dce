//! What a spec declares before its steps.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use clt_print::{Entry, Value};

use crate::data::{Files, Sort};
use crate::sources::Recipe;

#[derive(Default)]
pub struct Declarations {
    pub program: Vec<Entry>,
    /// The sizes of the values whose type is not known.
    pub opaque_sizes: BTreeSet<usize>,
    pub lets: Vec<Entry>,
    pub buffers: Vec<Entry>,
    pub images: Vec<Entry>,
    pub svm: Vec<Entry>,
    pub host: BTreeMap<String, String>,
    /// The most that any call takes.
    pub zeros: u64,
}

impl Declarations {
    pub fn set_program(&mut self, Recipe { source, options }: &Recipe, files: &mut Files) -> io::Result<()> {
        self.program =
            vec![Entry::new("source_file", Value::text(Sort::Source.path(files.add(Sort::Source, source)?)))];
        self.program.extend((!options.is_empty()).then(|| Entry::new("options", Value::literal(options))));
        Ok(())
    }

    pub fn entries(mut self) -> Vec<Entry> {
        self.host.extend((self.zeros > 0).then(|| ("zeros".to_owned(), format!("uchar[{}] = 0", self.zeros))));
        let opaque =
            |size| Entry::new(opaque_type(size), Value::expression(format!("struct {{ uchar bytes[{size}]; }}")));
        let maps = [
            Entry::map("types", self.opaque_sizes.into_iter().map(opaque)),
            Entry::map("let", self.lets),
            Entry::map("buffers", self.buffers),
            Entry::map("images", self.images),
            Entry::map("svm", self.svm),
            Entry::map("host", self.host.into_iter().map(|(name, it)| Entry::new(name, Value::expression(it)))),
        ];
        self.program.into_iter().chain(maps.into_iter().flatten()).collect()
    }
}

pub fn opaque_type(size: usize) -> String {
    format!("Bytes{size}")
}
