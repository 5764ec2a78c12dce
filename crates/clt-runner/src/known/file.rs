//! Reading one file of known results.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use clt_outcome::Finding;
use clt_spec::{Case, FileText, Format, Table, matches_glob};
use clt_syntax::ast::Expr;
use clt_syntax::document::Node;
use clt_syntax::{Diagnostic, Sources, Span, parse};
use serde::{Deserialize, Serialize};

use super::Entry;
use crate::empty_case;

/// A known file as it is sent to a worker, which evaluates its condition.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownText {
    pub file: FileText,
    /// Its suite's file, whose queries the condition may use.
    suite: Option<Arc<FileText>>,
}

pub struct KnownFile {
    pub(crate) text: KnownText,
    sources: Sources,
    /// Without one, the file applies to every device.
    condition: Option<Expr>,
    pub(super) entries: Vec<(Entry, Vec<(String, Span)>)>,
}

impl KnownText {
    fn parse_into(self, mut sources: Sources) -> Result<KnownFile, Vec<Finding>> {
        let id = sources.add(self.file.source());
        let mut mistakes = Vec::new();
        let root = Format::of(&self.file.path).unwrap_or(Format::Toml).read(&self.file.text, id, &mut mistakes);
        let mut file = KnownFile { text: self, sources, condition: None, entries: Vec::new() };
        if let Some(root) = &root {
            let fields = Table::KnownFile.fields(root, &mut mistakes);
            let condition = fields.get("driver").map(|node| node.text().and_then(parse::expression));
            file.condition = condition.and_then(|parsed| parsed.map_err(|mistake| mistakes.push(mistake)).ok());
            let entries = fields.get("known").map_or(&[][..], Node::items);
            file.entries = entries.iter().filter_map(|node| entry(node, &mut mistakes)).collect();
        }
        match mistakes.iter().any(Diagnostic::is_error) {
            true => Err(mistakes.into_iter().map(|mistake| mistake.resolve(&file.sources)).collect()),
            false => Ok(file),
        }
    }

    /// The condition, if there is one, with an empty case to evaluate it in.
    pub(crate) fn condition(self) -> Result<(Case, Option<Expr>), Vec<Finding>> {
        let context = empty_case(self.suite.clone())?;
        let file = self.parse_into(context.sources.clone())?;
        Ok((Case { sources: file.sources, ..context }, file.condition))
    }
}

/// `None` only where the table of keys has reported a mistake.
fn entry(node: &Node, mistakes: &mut Vec<Diagnostic>) -> Option<(Entry, Vec<(String, Span)>)> {
    let fields = Table::KnownEntry.fields(node, mistakes);
    let text = |key| Some(fields.get(key)?.text().ok()?.as_str());
    let patterns = fields.get("cases")?.items().iter().filter_map(|item| item.text().ok());
    let patterns = patterns.map(|pattern| (pattern.as_str().to_owned(), pattern.whole())).collect();
    Some((Entry { status: text("status")?.parse().ok()?, reason: text("reason")?.into() }, patterns))
}

impl KnownFile {
    pub fn read(path: &Path, suite: Option<Arc<FileText>>) -> Result<Self, Vec<Finding>> {
        let file = FileText::read(path).map_err(|finding| vec![finding])?;
        KnownText { file, suite }.parse_into(Sources::default())
    }

    /// A warning for each pattern that matches none of `ids`.
    pub(crate) fn unmatched(&self, ids: &HashSet<String>) -> Vec<Finding> {
        let matches_some = |pattern: &String| {
            ids.contains(pattern) || (pattern.contains('*') && ids.iter().any(|id| matches_glob(pattern, id)))
        };
        let patterns = self.entries.iter().flat_map(|(_, patterns)| patterns);
        let warn = |(pattern, span): &(String, Span)| {
            Diagnostic::warning(*span, format!("the known result `{pattern}` matches no case"))
                .help("remove it, or mend it with an id from `clt list --all`")
                .resolve(&self.sources)
        };
        patterns.filter(|(pattern, _)| !matches_some(pattern)).map(warn).collect()
    }
}
