//! Expressions, from the loosest operator to the tightest.

use std::collections::HashSet;
use std::sync::Arc;

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::not;
use nom::sequence::terminated;

use super::grammar::{Checked, Grammar, Parsed, Tree, assignment, keyword, refuse, symbol, word};
use crate::ast::{Argument, BinaryOp, Expr, ExprKind, UnaryOp};
use crate::{Diagnostic, Span};

/// Ends a constructor whose other fields are zero. It is kept as a name, which no spec can bind.
const REST: &str = "...";

fn binary_operator(input: &str) -> Option<(&str, BinaryOp)> {
    let input = input.trim_ascii_start();
    if input.starts_with([',', ')', ']']) {
        return None;
    }
    BinaryOp::ALL.into_iter().find_map(|operator| Some((input.strip_prefix(operator.symbol())?, operator)))
}

fn unary_operator(input: &str) -> Option<(&str, UnaryOp)> {
    let operator = match input.as_bytes().first()? {
        b'+' => UnaryOp::Plus,
        b'-' => UnaryOp::Negate,
        b'!' => UnaryOp::Not,
        b'~' => UnaryOp::Complement,
        b'n' => return keyword("not")(input).ok().map(|(rest, _)| (rest, UnaryOp::Not)),
        _ => return None,
    };
    Some((&input[1..], operator))
}

fn refuse_misleading(operator: BinaryOp, left: &Tree, right: &Tree, span: Span) -> Checked<()> {
    let misleads = |operand: &Tree| match operand.expr.kind {
        ExprKind::Binary(inner, ..) => !operand.parenthesised && operator.misleads_with(inner),
        _ => false,
    };
    if !misleads(left) && !misleads(right) {
        return Ok(());
    }
    let symbol = operator.symbol();
    refuse(if operator.compares() {
        Diagnostic::error(span, "comparisons cannot be chained").help("join them with `&&`, as in `0 < x && x < 10`")
    } else {
        Diagnostic::error(span, format!("a comparison binds tighter than `{symbol}`"))
            .help(format!("add parentheses, as in `(flags {symbol} A) != 0`"))
    })
}

impl<'a> Grammar<'a> {
    /// An expression, or a list without its brackets.
    pub fn data(&self, input: &'a str) -> Parsed<'a, Tree> {
        // YAML reads `[value for n in range]` as a list of one text, so that text is data too.
        let (mut rest, first) = self.entry(input)?;
        if symbol(",")(rest).is_err() {
            return Ok((rest, first));
        }
        let (mut items, mut height) = (vec![first.expr], first.height);
        while let Ok((after, _)) = symbol(",")(rest) {
            rest = after;
            if after.trim_ascii().is_empty() {
                break;
            }
            let (after, item) = self.entry(after)?;
            (rest, height) = (after, height.max(item.height));
            items.push(item.expr);
        }
        refuse_mixed(&items)?;
        Ok((rest, self.tree(ExprKind::List(items.into()), self.span(input, rest), height)?))
    }

    /// An expression, or `value for name in range`.
    fn entry(&self, input: &'a str) -> Parsed<'a, Tree> {
        let (rest, value) = self.expression(input)?;
        match keyword("for")(rest) {
            Ok((rest, _)) => self.comprehension(value, rest),
            Err(_) => Ok((rest, value)),
        }
    }

    pub fn expression(&self, input: &'a str) -> Parsed<'a, Tree> {
        self.nested(input, |input| {
            let (rest, start) = self.binary(input, 0)?;
            match symbol("..")(rest) {
                Ok((rest, _)) => self.range(start, rest),
                Err(_) => Ok((rest, start)),
            }
        })
    }

    fn range(&self, start: Tree, input: &'a str) -> Parsed<'a, Tree> {
        if input.starts_with('=') || symbol("]")(input).is_ok() {
            let mistake = Diagnostic::error(start.expr.span, "this starts a range that has no plain end");
            return refuse(mistake.help("write `a..b`, which stops before b"));
        }
        let (rest, end) = self.binary(input, 0)?;
        let (span, height) = (start.expr.span.to(end.expr.span), start.height.max(end.height));
        Ok((rest, self.tree(ExprKind::Range(start.expr.into(), end.expr.into()), span, height)?))
    }

    /// Operands joined by operators that bind tighter than `floor`.
    fn binary(&self, input: &'a str, floor: u8) -> Parsed<'a, Tree> {
        let (mut rest, mut left) = self.unary(input)?;
        while let Some((after, operator)) = binary_operator(rest).filter(|(_, next)| next.precedence() > floor) {
            let (after, right) = self.nested(after, |after| self.binary(after, operator.precedence()))?;
            (rest, left) = (after, self.join(operator, left, right)?);
        }
        Ok((rest, left))
    }

    fn join(&self, operator: BinaryOp, left: Tree, right: Tree) -> Checked<Tree> {
        let (span, height) = (left.expr.span.to(right.expr.span), left.height.max(right.height));
        refuse_misleading(operator, &left, &right, span)?;
        self.tree(ExprKind::Binary(operator, left.expr.into(), right.expr.into()), span, height)
    }

    fn unary(&self, input: &'a str) -> Parsed<'a, Tree> {
        let input = input.trim_ascii_start();
        let Some((rest, operator)) = unary_operator(input) else { return self.postfix(input) };
        let (rest, operand) = self.nested(rest, |rest| self.unary(rest))?;
        Ok((rest, self.tree(ExprKind::Unary(operator, operand.expr.into()), self.span(input, rest), operand.height)?))
    }

    /// A value with its calls, indices and members.
    pub fn postfix(&self, input: &'a str) -> Parsed<'a, Tree> {
        let (mut rest, mut tree) = self.primary(input.trim_ascii_start())?;
        loop {
            let next = rest.trim_ascii_start();
            let (after, (kind, height)) = match next.as_bytes() {
                [b'(', ..] => self.call(tree.expr, &next[1..])?,
                [b'[', ..] => self.index(tree.expr, &next[1..])?,
                [b'.', tail @ ..] if !tail.starts_with(b".") => {
                    let (after, member) = self.name(&next[1..])?;
                    (after, (ExprKind::Member(tree.expr.into(), member), 0))
                }
                _ => return Ok((rest, tree)),
            };
            (rest, tree) = (after, self.tree(kind, self.span(input, after), height.max(tree.height))?);
        }
    }

    fn index(&self, array: Expr, input: &'a str) -> Parsed<'a, (ExprKind, usize)> {
        let (rest, index) = self.expression(input)?;
        let (rest, _) = self.require(symbol("]"), rest, "`]`")?;
        Ok((rest, (ExprKind::Index(array.into(), index.expr.into()), index.height)))
    }

    fn primary(&self, input: &'a str) -> Parsed<'a, Tree> {
        let (rest, kind) = match input.as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(input)?,
            [b'\'', ..] => self.character(input)?,
            [b'"', ..] => return self.string(input),
            [b'[', ..] => return self.list(input),
            [b'(', ..] => return self.group(input),
            _ => {
                let (rest, name) = self.require(word, input, "a value")?;
                return Ok((rest, self.named_value(name, self.span(input, rest))?));
            }
        };
        Ok((rest, self.tree(kind, self.span(input, rest), 0)?))
    }

    fn group(&self, input: &'a str) -> Parsed<'a, Tree> {
        let (rest, mut tree) = self.expression(&input[1..])?;
        let (rest, _) = self.require(symbol(")"), rest, "`)`")?;
        (tree.expr.span, tree.parenthesised) = (self.span(input, rest), true);
        Ok((rest, tree))
    }

    /// Items with commas between, up to and including `close`, and the height of the highest.
    fn items<T>(
        &self,
        mut input: &'a str,
        close: &'static str,
        item: impl Fn(&'a str) -> Parsed<'a, (T, usize)>,
    ) -> Parsed<'a, (Arc<[T]>, usize)> {
        let (mut items, mut highest) = (Vec::new(), 0);
        loop {
            if let Ok((rest, _)) = symbol(close)(input) {
                return Ok((rest, (items.into(), highest)));
            }
            let (rest, (next, height)) = item(input)?;
            items.push(next);
            highest = highest.max(height);
            input = match symbol(",")(rest) {
                Ok((rest, _)) => rest,
                Err(_) if symbol(close)(rest).is_ok() => rest,
                Err(_) => return refuse(self.surprise(rest, &format!("`,` or `{close}`"))),
            };
        }
    }

    fn list(&self, input: &'a str) -> Parsed<'a, Tree> {
        let item = |input| self.entry(input).map(|(rest, item)| (rest, (item.expr, item.height)));
        let (rest, (items, height)) = self.items(&input[1..], "]", item)?;
        refuse_mixed(&items)?;
        Ok((rest, self.tree(ExprKind::List(items), self.span(input, rest), height)?))
    }

    fn call(&self, function: Expr, input: &'a str) -> Parsed<'a, (ExprKind, usize)> {
        let (rest, (arguments, height)) = self.items(input, ")", |input| self.argument(input))?;
        refuse_disorder(&arguments)?;
        Ok((rest, (ExprKind::Call(function.into(), arguments), height)))
    }

    fn argument(&self, input: &'a str) -> Parsed<'a, (Argument, usize)> {
        if let Ok((rest, _)) = symbol(REST)(input) {
            let span = self.span(input, rest);
            if symbol(")")(rest).is_err() {
                let mistake = Diagnostic::error(span, "`...` must be the last argument");
                return refuse(mistake.help("write it like `Box(count = 3, ...)`"));
            }
            return Ok((rest, (Argument { name: None, value: Expr { kind: ExprKind::Name(REST.into()), span } }, 1)));
        }
        let (input, name) = match terminated(word, assignment).parse(input) {
            Ok((rest, _)) => (rest, Some(self.name(input)?.1)),
            Err(_) => (input, None),
        };
        let (rest, value) = match terminated(symbol("&"), not(char('&'))).parse(input) {
            Ok((rest, _)) => self.output(input, rest)?,
            Err(_) => self.entry(input)?,
        };
        Ok((rest, (Argument { name, value: value.expr }, value.height)))
    }

    fn output(&self, ampersand: &'a str, input: &'a str) -> Parsed<'a, Tree> {
        let (rest, name) = self.new_name(input)?;
        if rest.starts_with('[') {
            return refuse(self.surprise(ampersand, "a value"));
        }
        Ok((rest, self.tree(ExprKind::Output(name), self.span(ampersand, rest), 0)?))
    }

    fn comprehension(&self, value: Tree, input: &'a str) -> Parsed<'a, Tree> {
        let (rest, name) = self.new_name(input)?;
        let (rest, _) = self.require(keyword("in"), rest, "`in`")?;
        let (rest, over) = self.expression(rest)?;
        let (span, height) = (value.expr.span.to(over.expr.span), value.height.max(over.height));
        let kind = ExprKind::Comprehension { value: value.expr.into(), name, over: over.expr.into() };
        Ok((rest, self.tree(kind, span, height)?))
    }
}

fn refuse_mixed(items: &[Expr]) -> Checked<()> {
    match items.iter().find(|item| items.len() > 1 && matches!(item.kind, ExprKind::Comprehension { .. })) {
        Some(item) => refuse(
            Diagnostic::error(item.span, "an entry with `for` must be the only one")
                .help("join two lists, as in `concat([0], [x[n] for n in 0..4])`"),
        ),
        None => Ok(()),
    }
}

fn refuse_disorder(arguments: &[Argument]) -> Checked<()> {
    let mut named = HashSet::new();
    for Argument { name, value } in arguments {
        if arguments.len() > 1 && matches!(value.kind, ExprKind::Comprehension { .. }) {
            let mistake = Diagnostic::error(value.span, "an argument with `for` must be the only one");
            return refuse(mistake.help("give it a call of its own, as in `max(0, max(x[n] for n in 0..4))`"));
        }
        match name {
            Some(name) if !named.insert(&name.name) => {
                let mistake = Diagnostic::error(name.span, format!("`{}` is given twice", name.name));
                return refuse(mistake.help("remove one of the two"));
            }
            None if !named.is_empty() && value.as_name() != Some(REST) => {
                let mistake = Diagnostic::error(value.span, "an argument without a name follows one with a name");
                return refuse(mistake.help("write `parameter = ` before it, or move it to the front"));
            }
            _ => {}
        }
    }
    Ok(())
}
