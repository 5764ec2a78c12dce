//! The parsed forms of the language. Cloning any of them is cheap.

use std::sync::Arc;

use clt_value::Array;

use crate::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Ident {
    pub name: Arc<str>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Integer(u128, IntegerSuffix),
    /// Decimal or hexadecimal text without its suffix, kept so that it is rounded only once.
    Real(Arc<str>, RealSuffix),
    Text(Template),
    /// Also `true`, `false`, `nan`, `inf`, `NULL`, `poison`, `_` and the names of types.
    Name(Arc<str>),
    List(Arc<[Expr]>),
    /// A list of numbers that another format's reader has already stored. No text parses to it.
    Numbers(Arc<Array>),
    Unary(UnaryOp, Arc<Expr>),
    Binary(BinaryOp, Arc<Expr>, Arc<Expr>),
    Range(Arc<Expr>, Arc<Expr>),
    /// An element or, with a range, a slice; on a type, an array type as in `local(float[64])`.
    Index(Arc<Expr>, Arc<Expr>),
    Member(Arc<Expr>, Ident),
    /// A function, a cast or a constructor: `sin(x)`, `if(c, a, b)`, `vec(T, 4)(0)`.
    Call(Arc<Expr>, Arc<[Argument]>),
    /// `value for name in range`, the only argument of a call.
    Comprehension {
        value: Arc<Expr>,
        name: Ident,
        over: Arc<Expr>,
    },
    /// `&name`, an argument of an OpenCL call.
    Output(Ident),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSuffix {
    None,
    Unsigned,
    Long,
    UnsignedLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RealSuffix {
    None,
    Float,
    Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub name: Option<Ident>,
    pub value: Expr,
}

/// Text with `${expression}` in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub parts: Arc<[Part]>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// `origins` pairs offsets in `text` with offsets in the file, ascending, wherever the two stop running together.
    Literal {
        text: Arc<str>,
        origins: Arc<[(u32, u32)]>,
    },
    Insert(Expr),
}

/// `TYPE[n][m] = data with CONSTANT, CONSTANT`. Data written without brackets is a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub element: Expr,
    pub dimensions: Vec<Expr>,
    pub data: Option<Expr>,
    pub with: Vec<Expr>,
    pub span: Span,
}

/// The value of a `let`.
#[derive(Clone, Debug, PartialEq)]
pub enum Binding {
    Value(Expr),
    Array(Declaration),
}

/// `data within 4 ulp or 1e-6 abs outliers 2`, `data within 1e-6 l2`, or `data unordered`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    pub data: Expr,
    pub within: Vec<Tolerance>,
    /// How many elements may differ.
    pub outliers: Option<Expr>,
    pub unordered: bool,
    pub span: Span,
}

impl Expected {
    /// The data with nothing after it.
    pub fn exactly(data: Expr, span: Span) -> Self {
        Self { data, within: Vec::new(), outliers: None, unordered: false, span }
    }

    /// The amount of `within AMOUNT l2`, which is never beside another tolerance.
    pub fn l2(&self) -> Option<&Expr> {
        self.within.iter().find(|tolerance| tolerance.unit == Unit::L2).map(|tolerance| &tolerance.amount)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tolerance {
    pub amount: Expr,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Ulp,
    Abs,
    Rel,
    /// The norm of the error over the norm of the expected data.
    L2,
}

/// `packed struct { char a; int c[3]; }`.
#[derive(Clone, Debug, PartialEq)]
pub struct StructDefinition {
    pub packed: bool,
    pub fields: Vec<FieldDefinition>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldDefinition {
    pub name: Ident,
    pub element: Expr,
    pub dimensions: Vec<Expr>,
}

/// `[binding =] function(arguments)`: the value of `call` or, without a binding, of `run`.
#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    pub binding: Option<Ident>,
    /// A name; for `run`, also any expression that gives a kernel, such as `kernels[0]`.
    pub function: Expr,
    pub arguments: Arc<[Argument]>,
    pub span: Span,
}

impl Expr {
    /// The name, if this is just a name.
    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The path, if this is just `file(path)`.
    pub fn as_file(&self) -> Option<&Expr> {
        match &self.kind {
            ExprKind::Call(function, arguments) if function.as_name() == Some("file") && arguments.len() == 1 => {
                Some(&arguments[0].value)
            }
            _ => None,
        }
    }

    /// Visits this expression and every one inside it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        match &self.kind {
            ExprKind::Integer(..)
            | ExprKind::Real(..)
            | ExprKind::Name(_)
            | ExprKind::Numbers(_)
            | ExprKind::Output(_) => {}
            ExprKind::Text(template) => template.inserts().for_each(|insert| insert.walk(visit)),
            ExprKind::List(items) => items.iter().for_each(|item| item.walk(visit)),
            ExprKind::Unary(_, operand) | ExprKind::Member(operand, _) => operand.walk(visit),
            ExprKind::Binary(_, left, right)
            | ExprKind::Range(left, right)
            | ExprKind::Index(left, right)
            | ExprKind::Comprehension { value: left, over: right, .. } => {
                left.walk(visit);
                right.walk(visit);
            }
            ExprKind::Call(function, arguments) => {
                function.walk(visit);
                arguments.iter().for_each(|argument| argument.value.walk(visit));
            }
        }
    }
}

impl BinaryOp {
    /// Every operator, each before any whose symbol is the start of its own.
    pub const ALL: [Self; 18] = [
        Self::ShiftLeft,
        Self::ShiftRight,
        Self::LessOrEqual,
        Self::GreaterOrEqual,
        Self::Equal,
        Self::NotEqual,
        Self::And,
        Self::Or,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
        Self::Add,
        Self::Subtract,
        Self::Less,
        Self::Greater,
        Self::BitAnd,
        Self::BitXor,
        Self::BitOr,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::BitAnd => "&",
            Self::BitXor => "^",
            Self::BitOr => "|",
            Self::And => "&&",
            Self::Or => "||",
        }
    }

    /// As in C: the higher binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::BitOr => 3,
            Self::BitXor => 4,
            Self::BitAnd => 5,
            Self::Equal | Self::NotEqual => 6,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 7,
            Self::ShiftLeft | Self::ShiftRight => 8,
            Self::Add | Self::Subtract => 9,
            Self::Multiply | Self::Divide | Self::Remainder => 10,
        }
    }

    pub fn compares(self) -> bool {
        (Self::Equal.precedence()..=Self::Less.precedence()).contains(&self.precedence())
    }

    /// Whether C's reading of `inner`, as an operand of this without parentheses, is seldom what was meant.
    pub(crate) fn misleads_with(self, inner: Self) -> bool {
        inner.compares()
            && (self.precedence() == inner.precedence() || matches!(self, Self::BitAnd | Self::BitXor | Self::BitOr))
    }
}

impl Template {
    /// Text with nothing inserted, which stands in the file from the start of `span` on.
    pub fn plain(text: impl Into<Arc<str>>, span: Span) -> Self {
        Self { parts: [Part::Literal { text: text.into(), origins: [(0, span.start)].into() }].into(), span }
    }

    /// The text, if nothing is inserted into it.
    pub fn as_literal(&self) -> Option<&str> {
        match &*self.parts {
            [] => Some(""),
            [Part::Literal { text, .. }] => Some(text),
            _ => None,
        }
    }

    pub fn inserts(&self) -> impl Iterator<Item = &Expr> {
        self.parts.iter().filter_map(|part| match part {
            Part::Insert(expr) => Some(expr),
            Part::Literal { .. } => None,
        })
    }
}
