//! A case's axes. A combination is a number, and its values are made only when they are needed.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use clt_eval::Stop;
use clt_syntax::ast::{Expr, ExprKind};
use clt_syntax::document::{Kind, Node, Pair};
use clt_syntax::{Diagnostic, Span, Text, parse};

use crate::build::refuse_spec_key;
use crate::constants::into_mistakes;
use crate::draft::one_line;
use crate::limits;
use crate::mentions::{comma_separated, words};
use crate::scope::Scope;

#[derive(Default)]
pub struct Matrix {
    axes: Vec<Axis>,
}

struct Axis {
    names: Vec<Arc<str>>,
    rows: Rows,
    /// How many combinations pass before its next row comes.
    stride: usize,
}

enum Rows {
    Listed(Vec<Row>),
    Counted(Range<i128>, Span),
}

struct Row {
    /// One for each of the axis's names.
    values: Vec<Text>,
    /// Its part of an id.
    label: String,
}

impl Axis {
    fn len(&self) -> usize {
        match &self.rows {
            Rows::Listed(rows) => rows.len(),
            Rows::Counted(range, _) => range.end.abs_diff(range.start).try_into().unwrap_or(usize::MAX),
        }
    }

    fn row(&self, combination: usize) -> usize {
        combination / self.stride % self.len()
    }

    fn value(&self, combination: usize, column: usize) -> Text {
        let row = self.row(combination);
        match &self.rows {
            Rows::Listed(rows) => rows[row].values[column].clone(),
            Rows::Counted(range, span) => {
                let mut text = Text::plain("", span.file, span.start as usize);
                text.push(&(range.start + row as i128).to_string(), span.bytes());
                text
            }
        }
    }
}

pub fn too_many_combinations(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this file's matrices have more than {} combinations", limits::COMBINATIONS))
        .help("cover many values in one case, with `for` or a larger buffer")
}

impl Matrix {
    /// `scope` evaluates the ranges.
    pub fn read(pairs: &[Pair], scope: &Scope) -> Result<Self, Vec<Diagnostic>> {
        let (mut axes, mut mistakes, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        let mut combinations = 1usize;
        for pair in pairs {
            let axis = names(&pair.key, &mut seen)
                .map_err(Stop::from)
                .and_then(|names| Ok(Axis { rows: rows(&names, &pair.value, scope)?, names, stride: 1 }));
            match axis {
                Ok(axis) => {
                    combinations = combinations.saturating_mul(axis.len());
                    axes.push(axis);
                }
                Err(stop) => mistakes.extend(into_mistakes(stop)),
            }
            if combinations > limits::COMBINATIONS {
                mistakes.push(too_many_combinations(pair.key.whole()));
                break;
            }
        }
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        for axis in &mut axes {
            combinations /= axis.len();
            axis.stride = combinations;
        }
        Ok(Self { axes })
    }

    pub fn combinations(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    pub fn is_empty(&self) -> bool {
        self.axes.is_empty()
    }

    pub fn values(&self, combination: usize) -> Vec<(Arc<str>, Text)> {
        let columns = self.axes.iter().flat_map(|axis| (0..axis.names.len()).map(move |column| (axis, column)));
        columns.map(|(axis, column)| (axis.names[column].clone(), axis.value(combination, column))).collect()
    }

    /// Appends `[T=int,N=4]`.
    pub fn write_label(&self, combination: usize, id: &mut String) {
        for (index, axis) in self.axes.iter().enumerate() {
            id.push(if index == 0 { '[' } else { ',' });
            match &axis.rows {
                Rows::Listed(rows) => id.push_str(&rows[axis.row(combination)].label),
                Rows::Counted(range, _) => {
                    _ = write!(id, "{}={}", axis.names[0], range.start + axis.row(combination) as i128)
                }
            }
        }
        if !self.is_empty() {
            id.push(']');
        }
    }

    /// The axis and column of a name.
    pub fn find(&self, name: &str) -> Option<(usize, usize)> {
        let column = |axis: &Axis| axis.names.iter().position(|known| **known == *name);
        self.axes.iter().enumerate().find_map(|(index, axis)| Some((index, column(axis)?)))
    }

    pub fn value(&self, combination: usize, (axis, column): (usize, usize)) -> Text {
        self.axes[axis].value(combination, column)
    }

    /// The words in all the values of one name.
    pub fn words(&self, (axis, column): (usize, usize)) -> impl Iterator<Item = &str> {
        let rows = if let Rows::Listed(rows) = &self.axes[axis].rows { &rows[..] } else { &[] };
        rows.iter().flat_map(move |row| words(row.values[column].as_str()))
    }

    /// The first combination that has the same rows as this one on these names' axes.
    pub fn first_alike(&self, combination: usize, names: &[(usize, usize)]) -> usize {
        let used = self.axes.iter().enumerate().filter(|(index, _)| names.iter().any(|name| name.0 == *index));
        used.map(|(_, axis)| axis.row(combination) * axis.stride).sum()
    }
}

/// The names of `F, ULPS`.
fn names(key: &Text, seen: &mut HashMap<Arc<str>, Span>) -> Result<Vec<Arc<str>>, Diagnostic> {
    let name = |text: Text| {
        let ident = parse::name(&text)?;
        refuse_spec_key(&ident)?;
        if let Some(first) = seen.insert(ident.name.clone(), ident.span) {
            let mistake = Diagnostic::error(ident.span, format!("`{ident}` is on two axes of the matrix"));
            return Err(mistake.also(first, "the other").help("to replace a default axis, repeat all of its names"));
        }
        if seen.len() > limits::MATRIX_NAMES {
            let title = format!("this matrix has more than {} names", limits::MATRIX_NAMES);
            return Err(Diagnostic::error(ident.span, title).help("derive some of them with `let`"));
        }
        Ok(ident.name)
    };
    comma_separated(key).map(name).collect()
}

fn rows(names: &[Arc<str>], node: &Node, scope: &Scope) -> Result<Rows, Stop> {
    if let Some(pairs) = node.as_pairs() {
        let row = |Pair { key, value }: &Pair| Ok(Row { label: label(key)?, values: tied(names, value)? });
        return Ok(Rows::Listed(pairs.iter().map(row).collect::<Result<_, Diagnostic>>()?));
    }
    let values = match node.as_text().filter(|_| names.len() == 1) {
        None => node.items().iter().map(|row| tied(names, row)).collect::<Result<_, _>>()?,
        Some(text) => match parse::data(text).map(|expr| expr.kind) {
            Ok(ExprKind::Range(start, end)) => return counted(&start, &end, scope),
            Ok(ExprKind::List(items)) if !matches!(&*items, [Expr { kind: ExprKind::Comprehension { .. }, .. }]) => {
                items.iter().map(|item| vec![scope.written(item.span)]).collect()
            }
            _ if is_meant_as_range(text.as_str()) => match scope.parse(text, parse::expression)?.kind {
                ExprKind::Range(start, end) => return counted(&start, &end, scope),
                _ => vec![vec![text.clone()]],
            },
            _ => vec![vec![text.clone()]],
        },
    };
    if values.is_empty() {
        return Err(Diagnostic::error(node.span, "this axis has no values").help("list at least one").into());
    }
    let mut seen = HashMap::new();
    let row = |values: Vec<Text>| {
        let parts: Vec<_> =
            names.iter().zip(&values).map(|(name, value)| format!("{name}={}", one_line(value.as_str()))).collect();
        let (label, span) = (parts.join(","), values[0].whole());
        match seen.insert(label.clone(), span) {
            None => Ok(Row { values, label }),
            Some(first) => Err(Diagnostic::error(span, format!("`{label}` is in the matrix twice"))
                .also(first, "the other")
                .help("remove one of the two")),
        }
    };
    Ok(Rows::Listed(values.into_iter().map(row).collect::<Result<_, _>>()?))
}

/// The reader has made sure that no two keys are equal.
fn label(key: &Text) -> Result<String, Diagnostic> {
    let label = key.as_str();
    let breaks_id = |letter: char| letter.is_control() || "[],=*".contains(letter);
    if label.is_empty()
        || label != one_line(label)
        || label.contains(breaks_id)
        || label.contains("::")
        || label.contains("${")
    {
        let mistake =
            Diagnostic::error(key.whole(), format!("`{}` cannot be the label of a row", label.escape_debug()));
        return Err(
            mistake.help("it becomes part of an id as it stands: write a plain word, such as `small` or `tile-16`")
        );
    }
    Ok(label.to_owned())
}

/// A path such as `../kernel.cl` is not.
fn is_meant_as_range(text: &str) -> bool {
    text.contains("..") && !text.contains("../")
}

fn counted(start: &Expr, end: &Expr, scope: &Scope) -> Result<Rows, Stop> {
    let (range, span) = (scope.integer(start)?..scope.integer(end)?, start.span.to(end.span));
    if range.is_empty() {
        let mistake = Diagnostic::error(span, format!("the range {range:?} has no values"));
        return Err(mistake.help("a range `a..b` stops before b").into());
    }
    Ok(Rows::Counted(range, span))
}

/// The values of one row.
fn tied(names: &[Arc<str>], row: &Node) -> Result<Vec<Text>, Diagnostic> {
    match (names.len(), row.items()) {
        (1, _) => Ok(vec![flattened(row)]),
        (wanted, values) if wanted == values.len() => Ok(values.iter().map(flattened).collect()),
        (wanted, values) => {
            Err(Diagnostic::error(row.span, format!("this row needs {wanted} values, but has {}", values.len()))
                .help(format!("write each row as a list: `[{}]`", names.join(", "))))
        }
    }
}

/// A list as the text `[a, b]`.
fn flattened(node: &Node) -> Text {
    let Kind::List(items) = &node.kind else {
        return node.as_text().cloned().unwrap_or_else(|| Text::plain("", node.span.file, 0));
    };
    let bytes = node.span.bytes();
    let mut text = Text::plain("", node.span.file, bytes.start);
    let items: Vec<_> = items.iter().map(|item| flattened(item).as_str().to_owned()).collect();
    text.push(&format!("[{}]", items.join(", ")), bytes);
    text
}
