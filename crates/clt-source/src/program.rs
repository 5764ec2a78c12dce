//! What is known of a program.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use clt_value::Type;

use crate::Build;
use crate::declarations::Declarations;
use crate::outline::{Outline, bracketed};
use crate::preprocess::preprocess;

pub struct Program {
    /// Those that have a body, in the order of the text.
    pub functions: Vec<Function>,
    /// Those of the typedefs, the enumerators, and the variables outside functions that are given a value.
    pub names: BTreeSet<String>,
    /// The real paths of the headers that it includes with these options and macros.
    pub headers: BTreeSet<PathBuf>,
    /// What a compiler will object to, such as a missing header or an `#error`. The rest is read all the same.
    pub errors: Vec<String>,
    /// `#pragma pack` is not followed, so no struct's layout is exact.
    pub has_pragma_pack: bool,
}

pub struct Function {
    pub name: String,
    pub is_kernel: bool,
    /// Only a kernel's are read.
    pub parameters: Vec<Variable>,
    /// Those of `reqd_work_group_size`: numbers, or text where the program leaves one open.
    pub group_size: Option<Vec<String>>,
    /// Its tokens, with macros expanded.
    pub body: Vec<Box<str>>,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    pub name: String,
    /// Such as `uint`, `image2d_t`, `void` or a struct's name, with typedefs resolved.
    pub type_name: String,
    /// Its type, or that of what it points to, if that is data.
    pub ty: Option<Type>,
    /// Whether `ty` is laid out as the compiler does it. For a union, a bit-field or `aligned` it is only near that.
    pub is_exact: bool,
    /// The first type that it needs and that nothing defines.
    pub unknown: Option<String>,
    /// The first name in its lengths, or those of its fields, that nothing defines. Such a length is taken as 1.
    pub open_length: Option<String>,
    pub is_pointer: bool,
    /// An array's lengths.
    pub dimensions: Vec<usize>,
    pub(crate) qualifiers: BTreeSet<&'static str>,
    /// Of the structs inside it.
    pub(crate) depth: usize,
}

impl Variable {
    /// One of a type that the program does not define.
    pub(crate) fn of(name: &str) -> Self {
        let ty = Type::parse(name.strip_prefix("atomic_").map_or(name, |it| if it == "flag" { "int" } else { it }));
        let is_opaque = ["void", "bool", "sampler_t", "queue_t"].contains(&name)
            || name.starts_with("image") && name.ends_with("_t");
        let unknown = (ty.is_none() && !is_opaque).then(|| name.to_owned());
        Self { type_name: name.into(), is_exact: ty.is_some(), ty, unknown, ..Self::default() }
    }

    /// Whether it has a qualifier: an address space, an access such as `write_only`, `const` or `pipe`.
    pub fn is(&self, qualifier: &str) -> bool {
        self.qualifiers.contains(qualifier)
    }

    pub fn is_read_only(&self) -> bool {
        ["const", "constant", "read_only"].iter().any(|qualifier| self.is(qualifier))
    }
}

impl Function {
    /// The name of each call in its body, and the first token of its arguments.
    pub fn calls(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_call = |call: &&[Box<str>]| {
            &*call[1] == "(" && call[0].starts_with(|first: char| first.is_alphabetic() || first == '_')
        };
        self.body.windows(3).filter(is_call).map(|call| (&*call[0], &*call[2]))
    }

    /// Whether it does nothing with this pointer but assign to its elements.
    pub fn only_writes(&self, name: &str) -> bool {
        let mut uses = (1..self.body.len()).filter(|at| &*self.body[*at] == name).peekable();
        let is = |at: usize, token| self.body.get(at).is_some_and(|it| &**it == token);
        let is_assigned = |at: usize| match is(at + 1, "[") {
            true => is(at + 1 + bracketed(&self.body[at + 1..], ["[", "]"]), "="),
            false => is(at - 1, "*") && is(at + 1, "="),
        };
        uses.peek().is_some() && uses.all(is_assigned)
    }
}

impl Program {
    /// Fails only past the limits, and then says which. What the grammar cannot read is passed over.
    pub fn read(source: &str, build: Build) -> Result<Self, String> {
        let text = preprocess(source, build)?;
        let (mut outline, mut errors) = (Outline::of(&text.tokens), text.errors);
        errors.append(&mut outline.errors);
        let (mut functions, names) = Declarations::read(outline).ok_or("it takes too long to parse")?;
        for parameter in functions.iter_mut().flat_map(|function| &mut function.parameters) {
            parameter.is_exact &= !(text.has_pragma_pack && matches!(parameter.ty, Some(Type::Struct(_))));
        }
        Ok(Self { functions, names, headers: text.headers, errors, has_pragma_pack: text.has_pragma_pack })
    }

    /// Each name once.
    pub fn kernels(&self) -> impl Iterator<Item = &Function> {
        let mut names = BTreeSet::new();
        self.functions.iter().filter(move |function| function.is_kernel && names.insert(&function.name))
    }

    /// The functions of this name, and those of the program that they call, directly or not.
    pub fn reached_from(&self, name: &str) -> Vec<&Function> {
        let mut unreached = HashMap::<&str, Vec<&Function>>::new();
        self.functions.iter().for_each(|function| unreached.entry(&function.name).or_default().push(function));
        let (mut reached, mut done) = (unreached.remove(name).unwrap_or_default(), 0);
        while let Some(function) = reached.get(done).copied() {
            reached.extend(function.calls().filter_map(|(called, _)| unreached.remove(called)).flatten());
            done += 1;
        }
        reached
    }

    /// The names that a kernel calls, directly or not, and that the program does not define: built-ins, and `if`.
    pub fn outside_calls(&self, kernel: &str) -> BTreeSet<&str> {
        let reached = self.reached_from(kernel);
        let defined = BTreeSet::from_iter(reached.iter().map(|function| &*function.name));
        reached.into_iter().flat_map(Function::calls).map(|(name, _)| name).filter(|it| !defined.contains(it)).collect()
    }
}
