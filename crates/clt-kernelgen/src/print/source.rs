//! A kernel and its statements as OpenCL C.

use clt_value::Scalar;

use super::expressions::{id_name, operand, primary, symbol, text};
use super::listed;
use super::types::{declaration, fields, initialiser, qualifier, record_name, records};
use crate::features::{self, Features};
use crate::tree::{
    Action, Expression, Form, GroupSize, Home, Id, Kernel, Layout, Loop, Number, Operator, Query, Space, Statement,
    Type, VariableId,
};

pub const KERNEL_NAME: &str = "generated";

pub fn source(kernel: &Kernel) -> String {
    let mut writer = Writer { kernel, text: String::new(), depth: 0 };
    let features = features::of_kernel(kernel);
    writer.pragmas(&features);
    writer.types_and_tables();
    writer.functions();
    writer.kernel(&features);
    match kernel.build.leaves_private_unsaid && !features::need_latest_language(&features) {
        true => writer.text.replace(qualifier(Space::Private), ""),
        false => writer.text,
    }
}

/// The kernel's parameters, in order.
pub fn parameters(kernel: &Kernel) -> impl Iterator<Item = VariableId> {
    let is_passed = |home: Home| !home.is_declared() && !matches!(home, Home::Table | Home::Local);
    kernel.used().into_iter().filter(move |&it| is_passed(kernel.variables[it].home))
}

struct Writer<'a> {
    kernel: &'a Kernel,
    text: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([&"  ".repeat(self.depth), line.as_ref(), "\n"]);
    }

    fn declared(&self, variable: VariableId) -> String {
        let it = &self.kernel.variables[variable];
        let qualifier = if it.home == Home::Volatile { "volatile " } else { "" };
        format!("{qualifier}{}", declaration(&it.ty, &self.kernel.name(variable)))
    }

    fn living_in(&self, home: Home) -> Vec<VariableId> {
        self.kernel.used().into_iter().filter(|&it| self.kernel.variables[it].home == home).collect()
    }

    fn called(&self) -> Vec<usize> {
        let statements = self.kernel.statements();
        (0..self.kernel.functions.len())
            .filter(|&it| statements.iter().any(|at| at.action == Action::Call(it)))
            .collect()
    }

    fn pragmas(&mut self, features: &Features) {
        if features.contains(features::HALF) {
            self.line("#pragma OPENCL EXTENSION cl_khr_fp16 : enable");
        }
        if features.contains(features::SUB_GROUPS) {
            self.line("#ifdef cl_khr_subgroups");
            self.line("#pragma OPENCL EXTENSION cl_khr_subgroups : enable");
            self.line("#endif");
        }
        let has_reals = [features::HALF, features::FLOAT, features::DOUBLE].iter().any(|it| features.contains(it));
        if has_reals && !self.kernel.build.contracts {
            self.line("#pragma OPENCL FP_CONTRACT OFF");
        }
    }

    fn types_and_tables(&mut self) {
        let kernel = self.kernel;
        let declared = kernel.statements().into_iter().filter_map(|it| it.declares).map(|it| &kernel.variables[it].ty);
        for record in records(kernel.expressions().into_iter().map(|it| &it.ty).chain(declared)) {
            let keyword = match record.layout {
                Layout::Struct => "struct",
                Layout::Packed => "struct __attribute__((packed))",
                Layout::Union => "union",
            };
            self.line(format!("typedef {keyword} {} {};", fields(record), record_name(record)));
        }
        for table in self.living_in(Home::Table) {
            let it = &kernel.variables[table];
            self.line(format!(
                "constant {} = {};",
                self.declared(table),
                initialiser(&it.ty, &mut it.data.iter().copied())
            ));
        }
    }

    fn functions(&mut self) {
        for number in self.called() {
            let function = &self.kernel.functions[number];
            let parameter = |&variable: &VariableId| match &self.kernel.variables[variable].ty {
                Type::Pointer(space, to)
                    if function.has_array_parameters && *space != Space::Generic && !to.is_pointer() =>
                {
                    format!("{}{}[]", qualifier(*space), declaration(to, &self.kernel.name(variable)))
                }
                _ => self.declared(variable),
            };
            let parameters = listed(function.parameters.iter().map(parameter));
            let name = format!("helper{number}({})", if parameters.is_empty() { "void" } else { &parameters });
            let head = function.returns.as_ref().map_or_else(|| format!("void {name}"), |ty| declaration(ty, &name));
            self.line(format!(
                "{}{head} {{",
                if function.is_never_inlined { "__attribute__((noinline)) " } else { "" }
            ));
            self.body(&[], &function.body);
        }
    }

    fn kernel(&mut self, features: &Features) {
        let (kernel, changed) = (self.kernel, self.kernel.changed());
        // C does not say what `restrict` promises about other work-items.
        let is_alone = !features.contains(features::BARRIER) && !features.contains(features::ATOMIC);
        let restrict = if kernel.build.restricts_buffers && is_alone { "restrict " } else { "" };
        let parameter = |variable| {
            let (it, name) = (&kernel.variables[variable], kernel.name(variable));
            let Some(element) = it.ty.element() else { return declaration(&it.ty, &name) };
            let constant = if it.home == Home::Buffer && !changed.contains(&variable) { "const " } else { "" };
            format!("{}{constant}{}", qualifier(it.home.space()), declaration(element, &format!("*{restrict}{name}")))
        };
        let sizes = (0..3).map(|dimension| kernel.launch.value(Id::Query(Query::LocalSize, dimension), 0));
        let attribute = match kernel.launch.group_size {
            GroupSize::Required => format!("__attribute__((reqd_work_group_size({}))) ", listed(sizes)),
            _ => String::new(),
        };
        self.line(format!("kernel {attribute}void {KERNEL_NAME}({}) {{", listed(parameters(kernel).map(parameter))));
        self.body(&self.living_in(Home::Local), &kernel.body);
    }

    fn body(&mut self, locals: &[VariableId], body: &[Statement]) {
        self.depth += 1;
        for &local in locals {
            self.line(format!("local {};", self.declared(local)));
        }
        let mut expressions = Vec::new();
        for statement in body {
            statement.each(&mut |inner| inner.each_expression(&mut |it| expressions.push(it)));
        }
        let used = [Id::Item, Id::InGroup, Id::Group].into_iter();
        let used = used.filter(|&id| expressions.iter().any(|it| it.form == Form::Id(id)));
        let ids = listed(used.filter_map(|id| Some(format!("{} = {}", id_name(id)?, self.linear(id)))));
        if !ids.is_empty() {
            self.line(format!("{} {ids};", if self.kernel.build.has_wide_ids { "size_t" } else { "int" }));
        }
        self.depth -= 1;
        self.block(body);
        self.line("}");
    }

    fn linear(&self, id: Id) -> String {
        let mut stride = 1;
        let terms = self.kernel.launch.axes.iter().enumerate().map(|(dimension, axis)| {
            let (query, extent, offset) = match id {
                Id::Item => (Query::GlobalId, axis.global(), axis.offset),
                Id::InGroup => (Query::LocalId, axis.local, 0),
                _ => (Query::GroupId, axis.groups, 0),
            };
            let call = format!("{}({dimension})", query.name());
            let term = match (stride, offset) {
                (1, 0) => call,
                (1, _) => format!("{call} - {offset}"),
                (_, 0) => format!("{stride} * {call}"),
                _ => format!("{stride} * ({call} - {offset})"),
            };
            stride *= extent;
            term
        });
        terms.collect::<Vec<_>>().join(" + ")
    }

    fn block(&mut self, block: &[Statement]) {
        self.depth += 1;
        block.iter().for_each(|statement| self.statement(statement));
        self.depth -= 1;
    }

    fn braced(&mut self, head: String, block: &[Statement], tail: &str) {
        match block {
            [] => self.line(format!("{head} {{}}{tail}")),
            [only] if tail.is_empty() && only.declares.is_none() && only.blocks.is_empty() => {
                self.line(format!("{head} {};", self.simple(only)));
            }
            _ => {
                self.line(format!("{head} {{"));
                self.block(block);
                self.line(format!("}}{tail}"));
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let (blocks, condition) = (&statement.blocks, || text(self.kernel, &statement.operands[0]));
        match &statement.action {
            Action::If if blocks[1].is_empty() => self.braced(format!("if ({})", condition()), &blocks[0], ""),
            Action::If => {
                self.braced(format!("if ({})", condition()), &blocks[0], " else {");
                self.block(&blocks[1]);
                self.line("}");
            }
            Action::Loop(Loop::For) if blocks[1].is_empty() => {
                self.braced(format!("while ({})", condition()), &blocks[0], "");
            }
            Action::Loop(Loop::For) => {
                let steps = listed(blocks[1].iter().map(|step| self.simple(step)));
                self.braced(format!("for (; {}; {steps})", condition()), &blocks[0], "");
            }
            Action::Loop(form) => {
                let all = listed(blocks[1].iter().map(|step| self.simple(step)).chain([condition()]));
                match form {
                    Loop::Goto(label) => {
                        self.braced(format!("again{label}:"), &blocks[0], &format!(" if ({all}) goto again{label};"))
                    }
                    _ => self.braced("do".to_owned(), &blocks[0], &format!(" while ({all});")),
                }
            }
            Action::Switch(labels) => {
                self.line(format!("switch ({}) {{", condition()));
                self.depth += 1;
                for (label, block) in labels.iter().zip(blocks) {
                    self.braced(label.map_or("default:".to_owned(), |it| format!("case {it}:")), block, "");
                }
                self.depth -= 1;
                self.line("}");
            }
            _ => self.line(self.simple(statement) + ";"),
        }
    }

    /// A statement without blocks, and without its semicolon.
    fn simple(&self, statement: &Statement) -> String {
        let (kernel, operands) = (self.kernel, &statement.operands);
        let (one, all) =
            (|at: usize| text(kernel, &operands[at]), || listed(operands.iter().map(|it| text(kernel, it))));
        let text = match statement.action {
            Action::Declare => one(0),
            Action::Assign(Some(operator @ (Operator::Add | Operator::Subtract)))
                if is_one_for(&operands[0], &operands[1]) =>
            {
                primary(kernel, &operands[0]) + &symbol(operator).repeat(2)
            }
            Action::Assign(operator) => format!("{} {}= {}", one(0), operator.map_or("", symbol), one(1)),
            Action::Store => format!("vstore{}({})", operands[0].number().lanes, all()),
            Action::Break => "break".to_owned(),
            Action::Continue => "continue".to_owned(),
            Action::Goto(label) => format!("goto later{label}"),
            Action::Label(label) => format!("later{label}:"),
            Action::Return => format!("return {}", all()).trim_end().to_owned(),
            Action::Call(function) => format!("helper{function}({})", all()),
            Action::Barrier(Space::Local) => "barrier(CLK_LOCAL_MEM_FENCE)".to_owned(),
            Action::Barrier(_) => "barrier(CLK_GLOBAL_MEM_FENCE)".to_owned(),
            Action::Atomic(name) => format!("{name}({})", all()),
            Action::SubGroupTotal(name) => {
                let part = format!(
                    "{} part = {}({})",
                    operands[1].number(),
                    name.replace("atomic", "sub_group_reduce"),
                    one(1)
                );
                format!("do {{ {part}; if (get_sub_group_local_id() == 0) {name}({}, part); }} while (0)", one(0))
            }
            Action::SubGroupIdentity(text) => text.replace('$', &operand(kernel, &operands[0])),
            Action::If | Action::Loop(_) | Action::Switch(_) => unreachable!("it has blocks"),
        };
        statement.declares.map_or(text.clone(), |variable| format!("{} = {text}", self.declared(variable)))
    }
}

/// Whether `++` means the same as adding this. With a one of another type, the sum may overflow in only one of them.
fn is_one_for(place: &Expression, one: &Expression) -> bool {
    let suits = |number: Number| !number.is_real() && [Scalar::Int, number.scalar].contains(&one.scalar());
    one.as_whole() == Some(1) && place.ty.number().is_none_or(suits)
}
