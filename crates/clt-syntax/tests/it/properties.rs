use std::sync::Arc;

use clt_syntax::ast::{Argument, BinaryOp, Expr, ExprKind, Ident, IntegerSuffix, Part, RealSuffix, Template, UnaryOp};
use clt_syntax::{Span, parse};
use fastrand::Rng;

use crate::text;

fn expr(kind: ExprKind) -> Expr {
    Expr { kind, span: Span::default() }
}

fn ident(rng: &mut Rng) -> Ident {
    Ident { name: rng.choice(["x", "e1", "in", "s0", "_", "nothing"]).unwrap().into(), span: Span::default() }
}

fn generate(rng: &mut Rng, depth: u32) -> Expr {
    let child = |rng: &mut Rng| generate(rng, depth - 1);
    let shared = |rng: &mut Rng| Arc::new(child(rng));
    let argument = |name, value| Argument { name, value };
    expr(match rng.u32(..if depth == 0 { 3 } else { 16 }) {
        0 => ExprKind::Integer(
            rng.u128(..) >> rng.u32(..128),
            rng.choice([IntegerSuffix::None, IntegerSuffix::UnsignedLong]).unwrap(),
        ),
        1 => ExprKind::Real(
            rng.choice(["0.5", "1e-3", "0x1.8p+2"]).unwrap().into(),
            rng.choice([RealSuffix::None, RealSuffix::Float]).unwrap(),
        ),
        2 => ExprKind::Name(ident(rng).name),
        3 => {
            let literal: String = (0..rng.usize(1..6))
                .map(|_| rng.choice(['$', '{', '}', '"', '\\', '\n', '\0', 'é', '7']).unwrap())
                .collect();
            let parts = [Part::Literal { text: literal.into(), origins: [].into() }, Part::Insert(child(rng))];
            ExprKind::Text(Template { parts: parts.into(), span: Span::default() })
        }
        4 => ExprKind::List((0..rng.usize(..3)).map(|_| child(rng)).collect()),
        5 => ExprKind::Unary(
            rng.choice([UnaryOp::Plus, UnaryOp::Negate, UnaryOp::Not, UnaryOp::Complement]).unwrap(),
            shared(rng),
        ),
        6 => ExprKind::Range(shared(rng), shared(rng)),
        7 => ExprKind::Index(shared(rng), shared(rng)),
        8 => ExprKind::Member(shared(rng), ident(rng)),
        9 => {
            let output = argument(Some(ident(rng)), expr(ExprKind::Output(ident(rng))));
            ExprKind::Call(shared(rng), [argument(None, child(rng)), output].into())
        }
        10 => {
            let each = ExprKind::Comprehension { value: shared(rng), name: ident(rng), over: shared(rng) };
            ExprKind::Call(shared(rng), [argument(None, expr(each))].into())
        }
        _ => ExprKind::Binary(rng.choice(BinaryOp::ALL).unwrap(), shared(rng), shared(rng)),
    })
}

/// The whole tree, without its places.
fn structure(expr: &Expr) -> String {
    let mut shown = format!("{expr:?}");
    for (open, close) in [("Span {", '}'), ("origins: [", ']')] {
        shown = shown
            .split(open)
            .enumerate()
            .map(|(n, part)| if n == 0 { part } else { part.split_once(close).unwrap().1 })
            .collect();
    }
    shown
}

#[test]
fn a_printed_expression_parses_to_the_same_tree() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let tree = generate(&mut rng, 4);
        let printed = tree.to_string();
        let parsed =
            parse::expression(&text(&printed)).unwrap_or_else(|mistake| panic!("{printed}: {}", mistake.title()));
        assert_eq!(structure(&parsed), structure(&tree), "{printed}");
    }
}

#[test]
fn a_damaged_expression_parses_or_has_a_mistake_inside_it() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let mut characters: Vec<char> = generate(&mut rng, 3).to_string().chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..characters.len());
            characters[at] = rng.choice("()[]{}\"'\\$.,=&0xeé \n".chars().collect::<Vec<_>>()).unwrap();
        }
        let source: String = characters.into_iter().collect();
        let input = text(&source);
        let mistakes = [
            parse::expected(&input).err(),
            parse::binding(&input).err(),
            parse::invocation(&input).err(),
            parse::template(&input).err(),
        ];
        for mistake in mistakes.into_iter().flatten() {
            assert!(source.get(mistake.span().bytes()).is_some(), "{source}: {}", mistake.title());
        }
    }
}
