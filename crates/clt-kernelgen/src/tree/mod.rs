//! A kernel as a tree, with its data, its launch and its build.

mod expression;
mod launch;
mod scopes;
mod statement;
mod tidy;
mod types;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use expression::{Expression, Form, Operator, Unary};
pub use launch::{Axis, GroupSize, Id, Launch, MOST_ITEMS, Query};
pub use statement::{Action, Block, Loop, Statement, each_block};
pub use types::{Layout, Number, Record, Space, Type, integer, wrapped};

pub const UNOPTIMISED: &str = "-cl-opt-disable";
pub const LATEST_LANGUAGE: &str = r#"-cl-std=${if(has("CL3.0"), "CL3.0", if(has("CL2.0"), "CL2.0", "CL1.2"))}"#;

/// What a result holds where no work-item stores to it.
const UNTOUCHED: i128 = 77;

pub type VariableId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    /// Those that nothing names are not printed.
    pub variables: Vec<Variable>,
    /// Each calls only earlier ones. Those that nothing calls have no body, and are not printed.
    pub functions: Vec<Function>,
    pub body: Block,
    pub launch: Launch,
    pub build: Build,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub ty: Type,
    pub home: Home,
    /// Its value when the kernel starts, if it has one.
    pub data: Arc<[u64]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Private,
    Volatile,
    /// A kernel argument that is passed by value.
    Argument,
    /// Constant, at program scope.
    Table,
    ConstantBuffer,
    Buffer,
    /// A buffer that is only stored to.
    Result,
    Local,
    LocalArgument,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    pub parameters: Vec<VariableId>,
    pub returns: Option<Type>,
    pub body: Block,
    pub is_never_inlined: bool,
    /// Whether its pointers are written as `int name[]`.
    pub has_array_parameters: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Build {
    pub options: BTreeSet<&'static str>,
    /// The route, unless it is from source.
    pub via: Option<&'static str>,
    /// Whether products may be fused into sums. They must then be exact, so that it makes no difference.
    pub contracts: bool,
    pub restricts_buffers: bool,
    /// Whether `private` is left out of pointers where the language makes it the default.
    pub leaves_private_unsaid: bool,
    /// Whether ids are kept in a `size_t`, rather than an `int`.
    pub has_wide_ids: bool,
}

impl Home {
    pub fn space(self) -> Space {
        match self {
            Self::Private | Self::Volatile | Self::Argument => Space::Private,
            Self::Table | Self::ConstantBuffer => Space::Constant,
            Self::Buffer | Self::Result => Space::Global,
            Self::Local | Self::LocalArgument => Space::Local,
        }
    }

    /// Whether a statement or a parameter of a function brings it into being.
    pub fn is_declared(self) -> bool {
        matches!(self, Self::Private | Self::Volatile)
    }
}

impl Variable {
    pub fn new(ty: impl Into<Type>, home: Home) -> Self {
        Self { ty: ty.into(), home, data: Arc::default() }
    }

    pub fn result(element: Type, length: usize) -> Self {
        let untouched = |(_, scalar): (usize, clt_value::Scalar)| {
            scalar.format().map_or(UNTOUCHED as u64, |format| format.encode(UNTOUCHED as f64))
        };
        let ty = element.array(length);
        Self { data: ty.leaves().into_iter().map(untouched).collect(), ty, home: Home::Result }
    }
}

impl Kernel {
    pub fn new(launch: Launch, build: Build) -> Self {
        Self { variables: Vec::new(), functions: Vec::new(), body: Block::new(), launch, build }
    }

    pub fn add(&mut self, variable: Variable) -> VariableId {
        self.variables.push(variable);
        self.variables.len() - 1
    }

    pub fn named(&self, variable: VariableId) -> Expression {
        Expression::new(self.variables[variable].ty.clone(), Form::Variable(variable), [])
    }

    pub fn name(&self, variable: VariableId) -> String {
        let stem = match self.variables[variable].home {
            Home::Private | Home::Volatile => "v",
            Home::Argument => "arg",
            Home::Table => "table",
            Home::ConstantBuffer | Home::Buffer => "data",
            Home::Result => "out",
            Home::Local | Home::LocalArgument => "tile",
        };
        format!("{stem}{variable}")
    }

    /// The bodies of the functions, and then its own.
    pub fn bodies(&self) -> impl Iterator<Item = &Block> {
        self.functions.iter().map(|function| &function.body).chain([&self.body])
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.functions.iter_mut().map(|function| &mut function.body).chain([&mut self.body])
    }

    pub fn statements(&self) -> Vec<&Statement> {
        let mut all = Vec::new();
        self.bodies().flatten().for_each(|statement| statement.each(&mut |it| all.push(it)));
        all
    }

    pub fn expressions(&self) -> Vec<&Expression> {
        let mut all = Vec::new();
        self.statements().into_iter().for_each(|statement| statement.each_expression(&mut |it| all.push(it)));
        all
    }

    pub fn each_block_mut(&mut self, mut visit: impl FnMut(&mut Block)) {
        self.bodies_mut().for_each(|body| each_block(body, &mut visit));
    }

    pub fn each_statement_mut(&mut self, mut visit: impl FnMut(&mut Statement)) {
        self.bodies_mut().flatten().for_each(|statement| statement.each_mut(&mut visit));
    }

    pub fn each_expression_mut(&mut self, mut visit: impl FnMut(&mut Expression)) {
        self.each_statement_mut(|it| it.operands.iter_mut().for_each(|operand| operand.each_mut(&mut visit)));
    }

    /// The variables that some expression names.
    pub fn used(&self) -> BTreeSet<VariableId> {
        let named = |it: &Expression| if let Form::Variable(variable) = it.form { Some(variable) } else { None };
        self.expressions().into_iter().filter_map(named).collect()
    }

    /// The variables that are stored to, or could be through a pointer.
    pub fn changed(&self) -> BTreeSet<VariableId> {
        let addresses = self.expressions().into_iter().filter(|it| it.form == Form::Address);
        let targets = self.statements().into_iter().filter_map(Statement::target);
        addresses.filter_map(Expression::root).chain(targets).collect()
    }

    /// The buffers that a spec has expectations for.
    pub fn outputs(&self) -> Vec<VariableId> {
        self.changed().into_iter().filter(|&it| self.variables[it].home.space() == Space::Global).collect()
    }

    /// Whether names, labels and jumps are where a compiler needs them.
    pub fn is_well_formed(&self) -> bool {
        scopes::hold(self)
    }

    /// Makes it the least of kernels, which has no feature.
    pub fn store_only_ids(&mut self) {
        let (id, buffer) =
            (Expression::id(Id::Item), self.add(Variable::result(Number::INT.into(), self.launch.items())));
        self.body = vec![Statement::assign(self.named(buffer).index(id.clone()), id)];
    }

    /// Removes what no output depends on.
    pub fn tidy(&mut self) {
        tidy::remove_dead_code(self);
    }
}
