//! TOML into the tree.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::align::{Escapes, align};
use super::{Kind, Node, Pair, Size, Style, empty_file, odd_space_help, too_deep};
use crate::{Diagnostic, FileId, Span, Text, limits};

/// Reads `source`. There is a tree unless it has a mistake.
pub fn toml(source: &str, file: FileId, mistakes: &mut Vec<Diagnostic>) -> Option<Node> {
    Builder { source, file }.read().map_err(|mistake| mistakes.push(mistake)).ok()
}

struct Builder<'a> {
    source: &'a str,
    file: FileId,
}

impl Builder<'_> {
    fn read(&self) -> Result<Node, Diagnostic> {
        self.count_values()?;
        let table = DeTable::parse(self.source).map_err(|error| self.invalid(&error))?;
        if table.get_ref().is_empty() {
            return Err(empty_file(self.file));
        }
        self.map(table.get_ref(), Span::new(self.file, table.span()), 1)
    }

    /// The parser builds its whole tree before any of it can be counted, so the tokens are counted first.
    fn count_values(&self) -> Result<(), Diagnostic> {
        let mut size = Size::default();
        toml_parser::Source::new(self.source).lex().try_for_each(|token| {
            let values = match token.kind() {
                TokenKind::Equals => 2,
                TokenKind::Comma | TokenKind::LeftSquareBracket => 1,
                _ => return Ok(()),
            };
            size.grow(Size { values, bytes: 0 }, Span::new(self.file, token.span().start()..token.span().end()))
        })
    }

    fn invalid(&self, error: &toml::de::Error) -> Diagnostic {
        let (span, message) = (Span::new(self.file, error.span().unwrap_or_default()), error.message());
        let written = self.source.get(span.bytes()).unwrap_or_default();
        if message.contains("recursion") {
            return too_deep(span);
        }
        if message.starts_with("duplicate key") {
            return Diagnostic::error(span, format!("the key `{written}` is repeated"))
                .help("keep one of the two; each case starts with `[[cases]]`, and each step with `[[steps]]`");
        }
        let help = if message.contains("escape") {
            "use single quotes, which keep backslashes"
        } else {
            "put expressions in quotes, also as keys; text of several lines goes between `'''`"
        };
        let help = odd_space_help(self.source, span.start as usize).unwrap_or_else(|| help.into());
        Diagnostic::error(span, format!("this is not valid TOML: {message}")).help(help)
    }

    fn map(&self, table: &DeTable, span: Span, depth: usize) -> Result<Node, Diagnostic> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let pair = |(key, value): (&Spanned<toml::de::DeString>, _)| {
            Ok(Pair { key: self.text(key.get_ref(), key.span()), value: self.node(value, depth)? })
        };
        let pairs: Vec<Pair> = entries.into_iter().map(pair).collect::<Result<_, Diagnostic>>()?;
        Ok(Node { span: pairs.last().map_or(span, |last| span.to(last.value.span)), kind: Kind::Map(pairs.into()) })
    }

    fn node(&self, value: &Spanned<DeValue>, depth: usize) -> Result<Node, Diagnostic> {
        let span = Span::new(self.file, value.span());
        match value.get_ref() {
            DeValue::Array(_) | DeValue::Table(_) if depth >= limits::DOCUMENT_DEPTH => Err(too_deep(span)),
            DeValue::Table(table) => self.map(table, span, depth + 1),
            DeValue::Array(items) => {
                if let Some(list) = Node::long_list(self.source, self.file, value.span().start) {
                    return Ok(list);
                }
                let items = items.iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>()?;
                Ok(Node { span, kind: Kind::List(items) })
            }
            DeValue::String(text) => Ok(Node::scalar(span, self.text(text, value.span()), Style::Exact)),
            _ => {
                let text = Text::plain(&self.source[value.span()], self.file, value.span().start);
                Ok(Node::scalar(span, text, Style::Exact))
            }
        }
    }

    /// A string or a key, which is written as the bytes `written` with any quotes.
    fn text(&self, decoded: &str, written: Range<usize>) -> Text {
        let raw = &self.source[written.clone()];
        let quotes =
            ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| raw.starts_with(quotes)).unwrap_or_default();
        let escapes = if quotes.starts_with('"') { Escapes::Backslash } else { Escapes::None };
        let first_break = usize::from(raw[quotes.len()..].starts_with('\n'));
        let inside = written.start + quotes.len() + first_break..written.end - quotes.len();
        align(decoded, self.source, inside, self.file, escapes)
    }
}
