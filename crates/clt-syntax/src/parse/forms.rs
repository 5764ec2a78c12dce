//! The forms that are built around expressions: declarations, expectations, structs, invocations and loops.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::grammar::{Checked, Grammar, Parsed, assignment, keyword, refuse, symbol, word};
use crate::Diagnostic;
use crate::ast::{
    Binding, Declaration, Expected, Expr, ExprKind, FieldDefinition, Ident, Invocation, StructDefinition, Tolerance,
    Unit,
};

/// Splits `base[a][b]` into `base` and `[a, b]`.
fn peel(mut base: Expr) -> (Expr, Vec<Expr>) {
    let mut dimensions = Vec::new();
    while let ExprKind::Index(inner, dimension) = base.kind {
        dimensions.insert(0, Arc::unwrap_or_clone(dimension));
        base = Arc::unwrap_or_clone(inner);
    }
    (base, dimensions)
}

fn unit(input: &str) -> Parsed<'_, Unit> {
    let named = |unit, name| value(unit, keyword(name));
    alt((named(Unit::Ulp, "ulp"), named(Unit::Abs, "abs"), named(Unit::Rel, "rel"), named(Unit::L2, "l2"))).parse(input)
}

/// `rest` is what follows the expectation, where a word in the wrong order is left.
fn refuse_combinations(expected: &Expected, rest: &str) -> Checked<()> {
    let follows = |word| keyword(word)(rest).is_ok();
    let (title, help) = if expected.unordered && (!expected.within.is_empty() || follows("within")) {
        (
            "`within` and `unordered` cannot be combined",
            "keep one; `check` can compare `sorted(result(y))` with a tolerance",
        )
    } else if expected.unordered && (expected.outliers.is_some() || follows("outliers")) {
        ("`outliers` and `unordered` cannot be combined", "keep one")
    } else if expected.l2().is_some() && (expected.within.len() > 1 || expected.outliers.is_some()) {
        ("`l2` stands alone", "it judges the whole array; judge the elements in an expectation of their own")
    } else if expected.outliers.is_some() && follows("within") {
        ("`outliers` comes after the tolerance", "write it like `x[i] within 2 ulp outliers 3`")
    } else {
        return Ok(());
    };
    refuse(Diagnostic::error(expected.span, title).help(help))
}

impl<'a> Grammar<'a> {
    fn expr(&self, input: &'a str) -> Parsed<'a, Expr> {
        self.expression(input).map(|(rest, tree)| (rest, tree.expr))
    }

    pub fn declaration(&self, input: &'a str) -> Parsed<'a, Declaration> {
        let (rest, head) = self.postfix(input)?;
        let span = head.expr.span;
        let (element, dimensions) = peel(head.expr);
        if !(1..=3).contains(&dimensions.len()) {
            let mistake = Diagnostic::error(span, "a declaration starts with a type and one to three sizes");
            return refuse(mistake.help("write it like `float[1024]`, `int[3] = 1, 2, 3` or `float[4][8] = i + j`"));
        }
        let (rest, data) = opt(preceded(assignment, |rest| self.data(rest))).parse(rest)?;
        let constants = separated_list1(symbol(","), |rest| self.expr(rest));
        let (rest, with) = opt(preceded(keyword("with"), constants)).parse(rest)?;
        if data.is_none() && with.is_none() && !rest.trim_ascii().is_empty() {
            return refuse(self.surprise(rest, "`=`, `with` or the end"));
        }
        let (data, with) = (data.map(|data| data.expr), with.unwrap_or_default());
        Ok((rest, Declaration { element, dimensions, data, with, span: self.span(input, rest) }))
    }

    pub fn binding(&self, input: &'a str) -> Parsed<'a, Binding> {
        let (rest, value) = self.data(input)?;
        if assignment(rest).is_err() {
            return Ok((rest, Binding::Value(value.expr)));
        }
        let (rest, declaration) = self.declaration(input)?;
        match declaration.with.first() {
            None => Ok((rest, Binding::Array(declaration))),
            Some(flag) => refuse(
                Diagnostic::error(flag.span, "an array under `let` takes no `with`")
                    .help("memory is declared under `buffers`, `images` or `svm`"),
            ),
        }
    }

    pub fn expected(&self, input: &'a str) -> Parsed<'a, Expected> {
        let (rest, data) = self.data(input)?;
        let tolerances = separated_list1(keyword("or"), |rest| self.tolerance(rest));
        let (rest, within) = opt(preceded(keyword("within"), tolerances)).parse(rest)?;
        let (rest, outliers) = opt(preceded(keyword("outliers"), |rest| self.expr(rest))).parse(rest)?;
        let (rest, unordered) = opt(keyword("unordered")).parse(rest)?;
        let (within, unordered, span) = (within.unwrap_or_default(), unordered.is_some(), self.span(input, rest));
        let expected = Expected { data: data.expr, within, outliers, unordered, span };
        refuse_combinations(&expected, rest)?;
        if !expected.within.is_empty() && expected.outliers.is_none() && !rest.trim_ascii().is_empty() {
            return refuse(self.surprise(rest, "`or` or the end"));
        }
        Ok((rest, expected))
    }

    fn tolerance(&self, input: &'a str) -> Parsed<'a, Tolerance> {
        let (rest, amount) = self.expr(input)?;
        match unit(rest) {
            Ok((rest, unit)) => Ok((rest, Tolerance { amount, unit })),
            Err(_) => refuse(
                Diagnostic::error(amount.span, "this tolerance has no unit")
                    .help("follow it with `ulp`, `abs`, `rel` or `l2`"),
            ),
        }
    }

    pub fn struct_definition(&self, input: &'a str) -> Parsed<'a, StructDefinition> {
        let (rest, packed) = opt(keyword("packed")).parse(input)?;
        let (rest, _) = self.require(keyword("struct"), rest, "`struct { ... }`")?;
        let (mut rest, _) = self.require(symbol("{"), rest, "`{`")?;
        let mut fields = Vec::new();
        while fields.is_empty() || symbol("}")(rest).is_err() {
            let (after, declared) = self.fields(rest)?;
            fields.extend(declared);
            rest = if symbol("}")(after).is_ok() { after } else { self.require(symbol(";"), after, "`;`")?.0 };
        }
        let mut seen = std::collections::HashSet::new();
        if let Some(FieldDefinition { name, .. }) = fields.iter().find(|field| !seen.insert(field.name.name.clone())) {
            let mistake = Diagnostic::error(name.span, format!("there are two fields called `{}`", name.name));
            return refuse(mistake.help("rename one of them"));
        }
        let (rest, _) = (symbol("}"), opt(symbol(";"))).parse(rest)?;
        Ok((rest, StructDefinition { packed: packed.is_some(), fields, span: self.span(input, rest) }))
    }

    /// `TYPE a, b[3]`.
    fn fields(&self, input: &'a str) -> Parsed<'a, Vec<FieldDefinition>> {
        let (after, first) = self.require(word, input, "a field, such as `int count;`")?;
        if first == "unsigned" || first == "signed" {
            let mistake = Diagnostic::error(self.span(input, after), "a field's type is one word");
            return refuse(mistake.help("write `uchar`, `ushort`, `uint` or `ulong`"));
        }
        let (rest, element) = self.postfix(input)?;
        if symbol("*")(rest).is_ok() {
            return refuse(self.surprise(rest, "a name").help("a pointer field is written `pointer next;`"));
        }
        separated_list1(symbol(","), |input| {
            let (mut rest, name) = self.name(input)?;
            let mut dimensions = Vec::new();
            while let (after, Some(size)) = opt(preceded(symbol("["), |rest| self.expr(rest))).parse(rest)? {
                (rest, _) = self.require(symbol("]"), after, "`]`")?;
                dimensions.push(size);
            }
            Ok((rest, FieldDefinition { name, element: element.expr.clone(), dimensions }))
        })
        .parse(rest)
    }

    pub fn invocation(&self, input: &'a str) -> Parsed<'a, Invocation> {
        let (rest, binding) = match terminated(word, assignment).parse(input) {
            Ok((rest, _)) => (rest, Some(self.new_name(input)?.1)),
            Err(_) => (input, None),
        };
        let (rest, call) = self.postfix(rest)?;
        if !rest.trim_ascii().is_empty() {
            return refuse(self.surprise(rest, "one call and nothing after it"));
        }
        let ExprKind::Call(function, arguments) = call.expr.kind else {
            let mistake = Diagnostic::error(call.expr.span, "the arguments are missing");
            return refuse(
                mistake.help(format!("write `{}()`, with any arguments between the parentheses", call.expr)),
            );
        };
        let function = Arc::unwrap_or_clone(function);
        Ok((rest, Invocation { binding, function, arguments, span: self.span(input, rest) }))
    }

    pub fn iteration(&self, input: &'a str) -> Parsed<'a, (Ident, Expr)> {
        let (rest, name) = self.new_name(input)?;
        let (rest, _) = self.require(keyword("in"), rest, "`in`, as in `n in 0..4`")?;
        let (rest, over) = self.data(rest)?;
        Ok((rest, (name, over.expr)))
    }
}
