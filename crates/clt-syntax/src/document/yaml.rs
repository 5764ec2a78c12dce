//! YAML into the tree. The only module that knows granit-parser.

use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, ScanError, StructureStyle};

use super::align::{Escapes, align};
use super::quoting::{line_help, quoting_help};
use super::{Kind, Node, Pair, Size, Style, empty_file, odd_space_help, too_deep};
use crate::{Diagnostic, FileId, Span, Text, limits};

/// Reads `source`. There is a tree unless a mistake hides the file's structure.
pub fn yaml(source: &str, file: FileId, mistakes: &mut Vec<Diagnostic>) -> Option<Node> {
    let mut builder = Builder {
        source,
        file,
        mistakes,
        open: Vec::new(),
        anchors: HashMap::new(),
        size: Size::default(),
        root: None,
    };
    builder.read().map_err(|mistake| mistakes.push(mistake)).ok()
}

/// A list or map whose end is still to come.
struct Open {
    start: usize,
    in_brackets: bool,
    is_map: bool,
    anchor: usize,
    /// Of a map, keys and values in turn.
    items: Vec<Node>,
    size_before: Size,
    height: usize,
}

#[derive(Clone)]
struct Anchored {
    node: Node,
    size: Size,
    height: usize,
}

struct Builder<'a> {
    source: &'a str,
    file: FileId,
    mistakes: &'a mut Vec<Diagnostic>,
    open: Vec<Open>,
    anchors: HashMap<usize, Anchored>,
    size: Size,
    root: Option<Node>,
}

impl Builder<'_> {
    fn read(&mut self) -> Result<Node, Diagnostic> {
        let mut events =
            Parser::new_from_str_with_options(self.source, granit_parser::options! { emit_comments: false });
        while let Some(next) = events.next() {
            let (event, place) = next.map_err(|error| self.invalid(&error))?;
            let span = Span::new(self.file, self.offset(&place.start)..self.offset(&place.end));
            let tag = place.tag_start().map(|tag| self.refuse_tag(self.offset(&tag)));
            match event {
                Event::DocumentStart { .. } if self.root.is_some() => {
                    let mistake = Diagnostic::error(span, "a second YAML document starts here");
                    self.mistakes.push(mistake.help("list the tests under `cases`, or give each a file of its own"));
                    break;
                }
                Event::Scalar { value, style, anchor_id, .. } => {
                    let node = tag.map_or_else(|| self.scalar(&value, style, span), Ok)?;
                    self.add_scalar(node, anchor_id)?;
                }
                Event::Alias { anchor_id, .. } => self.alias(anchor_id, span)?,
                Event::SequenceStart { style, anchor_id, .. } => {
                    let flow = style == StructureStyle::Flow;
                    match flow.then(|| Node::long_list(self.source, self.file, span.start as usize)).flatten() {
                        Some(list) => {
                            let end = events.find(|next| matches!(next, Ok((Event::SequenceEnd { .. }, _)) | Err(_)));
                            end.transpose().map_err(|error| self.invalid(&error))?;
                            self.add_scalar(list, anchor_id)?;
                        }
                        None => self.begin(span, style, anchor_id, false)?,
                    }
                }
                Event::MappingStart { style, anchor_id, .. } => self.begin(span, style, anchor_id, true)?,
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(span)?,
                _ => {}
            }
        }
        self.root.take().filter(|root| !root.is_absent()).ok_or_else(|| empty_file(self.file))
    }

    fn offset(&self, marker: &Marker) -> usize {
        self.source.floor_char_boundary(marker.byte_offset().unwrap_or_default())
    }

    fn invalid(&self, error: &ScanError) -> Diagnostic {
        let at = self.offset(error.marker());
        let span = Span::new(self.file, at..self.source.ceil_char_boundary(at + 1));
        let mistake = Diagnostic::error(span, format!("this is not valid YAML: {}", error.info()));
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => too_deep(span),
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabAtBlockScalarStart
            | ErrorKind::TabInIndentation
            | ErrorKind::TabInPlainScalar => mistake.help("indent with spaces; a tab may only follow them"),
            ErrorKind::UnclosedFlowCollection { .. } | ErrorKind::UnclosedQuotedScalar => {
                mistake.help("close the bracket or quote")
            }
            ErrorKind::UnknownQuotedScalarEscape => mistake.help("use single quotes, which keep backslashes"),
            _ => {
                mistake
                    .help(odd_space_help(self.source, at).or_else(|| line_help(self.source, at)).unwrap_or_else(|| {
                    "check the indentation, and that a space follows each key's colon; quote a value that holds `: `"
                        .into()
                }))
            }
        }
    }

    /// Gives the rest of the line as the value, so that the tag leads to no further mistakes.
    fn refuse_tag(&mut self, start: usize) -> Node {
        let line = self.source[start..].lines().next().unwrap_or_default();
        self.mistakes.push(
            Diagnostic::error(Span::new(self.file, start..start + 1), "YAML takes this `!` for a tag, and drops it")
                .help("to negate, write `not`")
                .help(line_help(self.source, start).unwrap_or_else(|| quoting_help(self.source, start))),
        );
        let text = Text::plain(&line[..line.floor_char_boundary(1000)], self.file, start);
        Node::scalar(text.whole(), text, Style::Bare)
    }

    fn scalar(&self, value: &str, style: ScalarStyle, span: Span) -> Result<Node, Diagnostic> {
        let unquoted = span.start as usize + 1..(span.end as usize).saturating_sub(1);
        let (inside, escapes) = match style {
            ScalarStyle::SingleQuoted { .. } => (unquoted, Escapes::DoubledQuote),
            ScalarStyle::DoubleQuoted { .. } => (unquoted, Escapes::Backslash),
            _ => (span.bytes(), Escapes::None),
        };
        let raw = self.source.get(inside.clone()).unwrap_or_default();
        let mut breaks = raw.trim_ascii().rsplit('\n').skip(1);
        let is_plain = matches!(style, ScalarStyle::Plain { .. });
        let (value, style) = match style {
            ScalarStyle::Plain { implicit: true, .. } => ("", Style::Bare),
            ScalarStyle::Literal { .. } => (value, Style::Exact),
            _ if breaks.any(|line| !(escapes == Escapes::Backslash && line.ends_with('\\'))) => (value, Style::Folded),
            _ => (value, if is_plain { Style::Bare } else { Style::Exact }),
        };
        if is_plain {
            self.refuse_split(value, span)?;
        }
        Ok(Node::scalar(span, align(value, self.source, inside, self.file, escapes), style))
    }

    /// Between brackets, YAML cuts a plain value at every comma.
    fn refuse_split(&self, value: &str, span: Span) -> Result<(), Diagnostic> {
        let Some(open) = self.open.last().filter(|open| open.in_brackets) else { return Ok(()) };
        let after = self.source[span.end as usize..].trim_ascii_start();
        let is_lone_key = open.is_map && open.items.len() % 2 == 0 && !open.items.is_empty() && !after.starts_with(':');
        let is_cut = after.starts_with(',') && value.matches('(').count() > value.matches(')').count();
        let title = match (is_cut, is_lone_key) {
            (true, _) => "YAML ends this value at the comma",
            (_, true) => "YAML takes this for a key, because of the comma before it",
            _ => return Ok(()),
        };
        let help = line_help(self.source, span.start as usize);
        Err(Diagnostic::error(span, title).help(help.unwrap_or_else(|| "put the whole value in single quotes".into())))
    }

    fn add_scalar(&mut self, node: Node, anchor: usize) -> Result<(), Diagnostic> {
        let size = Size { values: 1, bytes: node.span.bytes().len() };
        self.size.grow(size, node.span)?;
        self.add(Anchored { node, size, height: 0 }, anchor);
        Ok(())
    }

    fn add(&mut self, value: Anchored, anchor: usize) {
        if anchor != 0 {
            self.anchors.insert(anchor, value.clone());
        }
        match self.open.last_mut() {
            Some(open) => {
                open.height = open.height.max(value.height);
                open.items.push(value.node);
            }
            None => self.root = Some(value.node),
        }
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<(), Diagnostic> {
        let Some(value) = self.anchors.get(&anchor).cloned() else {
            return Err(Diagnostic::error(span, "this alias is inside what it stands for").help("move it outside"));
        };
        if self.open.len() + value.height > limits::DOCUMENT_DEPTH {
            return Err(too_deep(span));
        }
        self.size.grow(value.size, span)?;
        self.add(value, 0);
        Ok(())
    }

    fn begin(&mut self, span: Span, style: StructureStyle, anchor: usize, is_map: bool) -> Result<(), Diagnostic> {
        if self.open.len() >= limits::DOCUMENT_DEPTH {
            return Err(too_deep(span));
        }
        let (start, in_brackets) = (span.start as usize, style == StructureStyle::Flow);
        self.open.push(Open {
            start,
            in_brackets,
            is_map,
            anchor,
            items: Vec::new(),
            size_before: self.size,
            height: 0,
        });
        self.size.grow(Size { values: 1, bytes: 0 }, span)
    }

    fn end(&mut self, end: Span) -> Result<(), Diagnostic> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let last = open.items.last().filter(|_| !open.in_brackets).map_or(end, |last| last.span);
        let span = Span::new(self.file, open.start..open.start).to(last);
        let kind = if open.is_map { Kind::Map(self.pairs(&open.items)?.into()) } else { Kind::List(open.items.into()) };
        let before = open.size_before;
        let size = Size { values: self.size.values - before.values, bytes: self.size.bytes - before.bytes };
        self.add(Anchored { node: Node { span, kind }, size, height: open.height + 1 }, open.anchor);
        Ok(())
    }

    /// A map's own keys replace those that `<<` merges in, and of those the first stands.
    fn pairs(&mut self, items: &[Node]) -> Result<Vec<Pair>, Diagnostic> {
        let mut pairs: Vec<Pair> = Vec::with_capacity(items.len() / 2);
        let mut seen: HashMap<&str, (usize, bool)> = HashMap::with_capacity(items.len() / 2);
        for [key, value] in items.as_chunks().0 {
            let Some(name) = key.as_text() else {
                let help = quoting_help(self.source, key.span.start as usize);
                return Err(
                    Diagnostic::error(key.span, format!("YAML takes this for {} as a key", key.describe())).help(help)
                );
            };
            if name.as_str() == "<<" && key.style() == Some(Style::Bare) {
                for merged in value.items() {
                    for pair in merged.pairs().map_err(|mistake| mistake.help("`<<` merges maps: `<<: *name`"))? {
                        seen.entry(pair.key.as_str()).or_insert_with(|| {
                            pairs.push(pair.clone());
                            (pairs.len() - 1, false)
                        });
                    }
                }
                continue;
            }
            let pair = Pair { key: name.clone(), value: value.clone() };
            let (index, is_own) = seen.entry(name.as_str()).or_insert((pairs.len(), false));
            match pairs.get_mut(*index) {
                Some(first) if *is_own => self.mistakes.push(
                    Diagnostic::error(key.span, format!("the key `{}` is repeated", name.as_str()))
                        .also(first.key.whole(), "first given here")
                        .help("keep one of the two; to do a thing twice, use `steps`"),
                ),
                Some(merged) => *merged = pair,
                None => pairs.push(pair),
            }
            *is_own = true;
        }
        Ok(pairs)
    }
}
