//! A message about a place in a spec.

use clt_outcome::{Excerpt, Finding, Mismatch, Note, Severity};

use crate::{Sources, Span, limits};

/// A [`Finding`] whose places are still spans.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    labels: Vec<(Span, String)>,
    finding: Finding,
}

impl Diagnostic {
    pub fn error(span: Span, title: impl Into<String>) -> Self {
        let finding = Finding { title: title.into(), ..Finding::default() };
        Self(Box::new(Parts { labels: vec![(span, String::new())], finding }))
    }

    pub fn warning(span: Span, title: impl Into<String>) -> Self {
        let mut warning = Self::error(span, title);
        warning.0.finding.severity = Severity::Warning;
        warning
    }

    /// Matrix values have gone past [`limits::SUBSTITUTED_BYTES`].
    pub fn too_much_substituted(span: Span) -> Self {
        Self::error(span, format!("the matrix values put in here exceed {} MiB", limits::SUBSTITUTED_BYTES >> 20))
            .help("shorten the values, or use them fewer times")
    }

    /// Words under the caret.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.labels[0].1 = label.into();
        self
    }

    /// Another place that matters.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.labels.push((span, label.into()));
        self
    }

    /// A place in a file that is no spec, such as a kernel's source.
    pub fn excerpt(mut self, excerpt: Excerpt) -> Self {
        self.0.finding.excerpts.push(excerpt);
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.finding.notes.push(Note::Note(note.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.finding.notes.push(Note::Help(help.into()));
        self
    }

    /// Offers the candidate nearest to `written`, if one is near.
    pub fn suggest<S: AsRef<str>>(self, written: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        match nearest(written, candidates) {
            Some(name) => self.help(format!("did you mean `{}`?", name.as_ref())),
            None => self,
        }
    }

    pub fn mismatch(mut self, mismatch: Mismatch) -> Self {
        self.0.finding.notes.extend(mismatch.spread.iter().flat_map(|spread| spread.notes()).map(Note::Note));
        self.0.finding.mismatch = Some(Box::new(mismatch));
        self
    }

    pub fn span(&self) -> Span {
        self.0.labels[0].0
    }

    pub fn title(&self) -> &str {
        &self.0.finding.title
    }

    pub fn is_error(&self) -> bool {
        self.0.finding.severity == Severity::Error
    }

    pub fn resolve(self, sources: &Sources) -> Finding {
        let Parts { labels, mut finding } = *self.0;
        finding.excerpts.splice(0..0, labels.iter().map(|(span, label)| sources.excerpt(*span, label)));
        finding
    }
}

/// The candidate that `written` is most likely a misspelling of.
pub fn nearest<S: AsRef<str>>(written: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let written = written.to_lowercase();
    let allowed = written.len().div_ceil(3);
    candidates
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(written.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&written, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, name)| name)
}
