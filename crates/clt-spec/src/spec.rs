//! One file's cases, by number.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use clt_api::Api;
use clt_outcome::Finding;
use clt_syntax::{Diagnostic, FileId, Sources};

use crate::build::Cache;
use crate::draft::{Layers, drafts};
use crate::family::Family;
use crate::imports::{Importer, check_library};
use crate::keys::Table;
use crate::suite::Suite;
use crate::{Case, ContextSharing, Entry, FileText, SpecText, limits};

/// A loaded file. It has at least one case, even if that only stands for its mistakes.
pub struct Spec(Cases);

enum Cases {
    Lazy(Box<Lazy>),
    Ready(Vec<(Entry, Result<Case, Vec<Finding>>)>),
}

/// What all the cases of a file share.
pub(crate) struct Context {
    pub id: String,
    pub sources: Sources,
    pub folder: PathBuf,
    /// Of each library in another folder, the way there.
    pub ways: HashMap<FileId, String>,
    pub api: Arc<Api>,
    pub tags_on_request: Vec<String>,
    pub context_sharing: ContextSharing,
    pub cache: Cache,
}

struct Lazy {
    context: Context,
    families: Vec<Family>,
    /// For each family, the number after its last case.
    ends: Vec<usize>,
    /// Those that spoil every case.
    mistakes: Vec<Diagnostic>,
}

impl Spec {
    /// Also gives the mistakes of the file and of each case's first combination.
    pub fn load(text: &SpecText) -> (Self, Vec<Finding>) {
        let lazy = Lazy::load(text);
        let own = lazy.families.iter().filter_map(|family| family.case(&lazy.context, 0).err()).flatten();
        let findings = lazy.findings(own);
        (Self(Cases::Lazy(lazy.into())), findings)
    }

    /// For a spec whose mistakes are already known. It builds no case until one is asked for.
    pub fn open(text: &SpecText) -> Self {
        Self(Cases::Lazy(Lazy::load(text).into()))
    }

    /// For a library, which has no case to attach them to.
    pub(crate) fn library_mistakes(text: &SpecText) -> Vec<Finding> {
        let (mut sources, mut mistakes) = (Sources::default(), Vec::new());
        let root = text.format.read(&text.file.text, sources.add(text.file.source()), &mut mistakes);
        let top = root.map(|root| Table::File.fields(&root, &mut mistakes)).unwrap_or_default();
        check_library(&top, &mut mistakes);
        Importer::new(text, &mut sources, &mut mistakes).defaults(&top);
        mistakes.into_iter().take(limits::FINDINGS).map(|mistake| mistake.resolve(&sources)).collect()
    }

    /// One case that does nothing, with the API and the defaults of `suite`.
    pub fn blank(suite: Option<Arc<FileText>>) -> Self {
        Self::open(&SpecText { suite, ..SpecText::new("empty.yaml", "check: true") })
    }

    /// The cases of another reader, numbered anew.
    pub fn from_cases(cases: Vec<(Entry, Result<Case, Vec<Finding>>)>) -> Self {
        Self(Cases::Ready(cases))
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> {
        let count = match &self.0 {
            Cases::Lazy(lazy) => lazy.ends.last().copied().unwrap_or_default(),
            Cases::Ready(cases) => cases.len(),
        };
        (0..count).map(|number| self.entry(number))
    }

    /// `number` is that of one of its entries.
    pub fn entry(&self, number: usize) -> Entry {
        let entry = match &self.0 {
            Cases::Lazy(lazy) => {
                let (family, index) = lazy.locate(number);
                family.entry(&lazy.context, index)
            }
            Cases::Ready(cases) => cases[number].0.clone(),
        };
        Entry { number, ..entry }
    }

    /// `number` is that of one of its entries. The findings include the file's own.
    pub fn case(&self, number: usize) -> Result<Case, Vec<Finding>> {
        let lazy = match &self.0 {
            Cases::Lazy(lazy) => lazy,
            Cases::Ready(cases) => return cases[number].1.clone(),
        };
        let (family, index) = lazy.locate(number);
        match family.case(&lazy.context, index) {
            Ok(case) if lazy.mistakes.is_empty() => Ok(case),
            built => Err(lazy.findings(built.err().into_iter().flatten())),
        }
    }
}

impl Lazy {
    fn load(text: &SpecText) -> Self {
        let (mut sources, mut mistakes, mut suite_mistakes) = (Sources::default(), Vec::new(), Vec::new());
        let root = text.format.read(&text.file.text, sources.add(text.file.source()), &mut mistakes);
        let suite =
            text.suite.as_ref().map(|suite| Suite::read(suite, sources.add(suite.source()), &mut suite_mistakes));
        let suite = suite.unwrap_or_default();
        let (api, folder) = (suite.api(&mut suite_mistakes), text.file.folder().to_owned());
        let top = root.as_ref().map(|root| Table::File.fields(root, &mut mistakes)).unwrap_or_default();
        let mut importer = Importer::new(text, &mut sources, &mut mistakes);
        let (imported, ways) = (importer.defaults(&top), importer.ways);
        let (tags_on_request, context_sharing) = (suite.tags_on_request(), suite.context_sharing());
        let (id, cache) = (text.id.clone(), Cache::default());
        let context = Context { id, sources, folder, ways, api, tags_on_request, context_sharing, cache };
        let drafts = drafts(root.as_ref(), Layers { top, imported, suite: suite.defaults() }, &mut mistakes);
        mistakes.append(&mut suite_mistakes);

        let mut families = Family::all(drafts, &context, &mut mistakes);
        if families.len() > 1 && families.iter().any(Family::has_unusual_name) {
            refuse_shared_ids(&mut families, &context);
        }
        let mut end = 0;
        let ends = families.iter().map(|family| {
            end += family.len();
            end
        });
        Self { ends: ends.collect(), context, families, mistakes }
    }

    fn locate(&self, number: usize) -> (&Family, usize) {
        let place = self.ends.partition_point(|end| *end <= number);
        let family = &self.families[place];
        (family, number + family.len() - self.ends[place])
    }

    /// The file's mistakes and these, each once, in the order of their places.
    fn findings(&self, others: impl Iterator<Item = Diagnostic>) -> Vec<Finding> {
        let mut seen = HashSet::new();
        let all = self.mistakes.iter().cloned().chain(others);
        let distinct = all.filter(|mistake| seen.insert((mistake.span(), mistake.title().to_owned())));
        let mut mistakes: Vec<_> = distinct.take(limits::FINDINGS).collect();
        mistakes.sort_by_key(Diagnostic::span);
        mistakes.into_iter().map(|mistake| mistake.resolve(&self.context.sources)).collect()
    }
}

fn refuse_shared_ids(families: &mut [Family], context: &Context) {
    let mut ids = HashSet::new();
    for family in families {
        let mut own = (0..family.len()).map(|index| family.entry(context, index).id);
        if let Some(id) = own.find(|id| !ids.insert(id.clone())) {
            family.refuse_id(&id);
        }
    }
}
