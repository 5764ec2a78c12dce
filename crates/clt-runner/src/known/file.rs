//! Reading one file of known results.

use std::path::Path;
use std::sync::Arc;

use clt_outcome::{Finding, Status, WORKER_EXIT};
use clt_spec::{Case, FileText, Format, Table};
use clt_syntax::ast::Expr;
use clt_syntax::document::Node;
use clt_syntax::{Diagnostic, Sources, Span, parse};
use serde::{Deserialize, Serialize};

use super::patterns::Patterns;
use super::{Entry, Reach, Statuses};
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
    entries: Vec<(Entry, Vec<(String, Span)>)>,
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

/// `None` only where a mistake is reported.
fn entry(node: &Node, mistakes: &mut Vec<Diagnostic>) -> Option<(Entry, Vec<(String, Span)>)> {
    let fields = Table::KnownEntry.fields(node, mistakes);
    let text = |key| Some(fields.get(key)?.text().ok()?.as_str());
    let patterns = fields.get("cases")?.items().iter().filter_map(|item| item.text().ok());
    let patterns = patterns.map(|pattern| (pattern.as_str().to_owned(), pattern.whole())).collect();
    let symptoms = fields.get("symptom").map_or(&[][..], Node::items).iter().filter_map(Node::as_text);
    let symptoms = symptoms.map(|symptom| symptom.as_str().trim().to_owned()).collect();
    let written = fields.get("status")?;
    let statuses = written.items().iter().filter_map(|status| status.as_text()?.as_str().parse().ok()).collect();
    // In a list `skip` is a result, which must not turn into the order not to run the cases.
    let is_sound = |it: &Statuses| written.as_text().is_some() || it.summary() != Status::Skip;
    let Some(statuses) = Statuses::new(statuses).filter(is_sound) else {
        let mistake = Diagnostic::error(written.span, "this `status` names no way to fail, or has `flaky` in a list");
        mistakes.push(mistake.help(r#"list the results that were seen, as in ["pass", "crash"]"#));
        return None;
    };
    Some((Entry { statuses, reason: text("reason")?.into(), symptoms }, patterns))
}

impl KnownFile {
    pub fn read(path: &Path, suite: Option<Arc<FileText>>) -> Result<Self, Vec<Finding>> {
        let file = FileText::read(path).map_err(|finding| vec![finding])?;
        KnownText { file, suite }.parse_into(Sources::default())
    }

    /// Its path, as messages show it.
    pub fn name(&self) -> &str {
        &self.text.file.name
    }

    /// Its `driver` condition.
    pub fn driver(&self) -> Option<String> {
        self.condition.as_ref().map(Expr::to_string)
    }

    /// The folder of the suite that brought it along.
    pub(super) fn home(&self) -> Option<&Path> {
        self.text.suite.as_deref().map(FileText::folder)
    }

    /// Each with its patterns.
    pub fn entries(&self) -> impl Iterator<Item = (&Entry, impl Iterator<Item = &str>)> {
        self.entries.iter().map(|(entry, patterns)| (entry, patterns.iter().map(|(pattern, _)| pattern.as_str())))
    }
}

/// A warning for each pattern of `files` that speaks for none of `ids`.
pub(crate) fn unmatched(files: &[&KnownFile], ids: impl Iterator<Item = String>, reach: &Reach) -> Vec<Finding> {
    let mut written = Vec::new();
    for file in files {
        let patterns = file.entries.iter().flat_map(|(_, patterns)| patterns);
        written.extend(patterns.filter(|(pattern, _)| pattern != WORKER_EXIT).map(|(it, span)| (*file, it, *span)));
    }
    if written.is_empty() {
        return Vec::new();
    }
    let patterns = written.iter().enumerate().map(|(at, (_, pattern, _))| (pattern.as_str(), at));
    let index = Patterns::new(patterns, &reach.renames, |pattern| reach.is_starred_id(pattern));
    let mut is_used = vec![false; written.len()];
    for id in ids {
        for (pattern, &at) in index.matching(&id, &reach.renames) {
            is_used[at] = is_used[at] || reach.covers(written[at].0.home(), pattern, &id);
        }
    }
    let warn = |((file, pattern, span), _): ((&KnownFile, &String, Span), bool)| {
        Diagnostic::warning(span, format!("the known result `{pattern}` matches no case"))
            .help("remove it, or mend it with an id from `clt list --all`")
            .resolve(&file.sources)
    };
    written.into_iter().zip(is_used).filter(|(_, is_used)| !is_used).map(warn).collect()
}
