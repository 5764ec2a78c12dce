//! The kernels of a program, their parameters, and the structs that those use.

use std::collections::HashMap;

use super::tokens::{self, bracketed, is_name, split};

#[derive(Clone, Debug, Default)]
pub struct Variable {
    pub name: String,
    /// Such as `uint`, `image2d_t` or a struct's name, with typedefs resolved.
    pub ty: String,
    /// Without their underscores, such as `global` and `const`.
    qualifiers: Vec<String>,
    pub is_pointer: bool,
    /// An array's lengths, as they are written.
    pub dimensions: String,
}

pub struct Kernel<'a> {
    pub name: &'a str,
    pub parameters: Vec<Variable>,
    pub group_size: Option<Vec<String>>,
    pub body: &'a [&'a str],
}

pub struct Struct {
    pub name: String,
    pub is_packed: bool,
    pub fields: Vec<Variable>,
}

#[derive(Default)]
pub struct Program<'a> {
    pub kernels: Vec<Kernel<'a>>,
    /// Each after those that it holds.
    pub structs: Vec<Struct>,
    aliases: HashMap<String, Variable>,
}

const QUALIFIERS: [&str; 13] = [
    "global",
    "local",
    "constant",
    "private",
    "const",
    "volatile",
    "restrict",
    "read_only",
    "write_only",
    "read_write",
    "pipe",
    "struct",
    "typedef",
];

impl Variable {
    pub fn is(&self, qualifier: &str) -> bool {
        self.qualifiers.iter().any(|own| own == qualifier)
    }
}

/// The tokens without their attributes, and those of the attributes.
fn without_attributes<'a>(mut tokens: &[&'a str]) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut plain, mut attributes) = (Vec::new(), Vec::new());
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        match Some(rest).filter(|_| *first == "__attribute__").and_then(bracketed) {
            Some((inside, after)) => {
                attributes.extend(inside);
                tokens = after;
            }
            None => plain.push(*first),
        }
    }
    (plain, attributes)
}

impl<'a> Program<'a> {
    pub fn read(mut tokens: &'a [&'a str]) -> Self {
        let mut program = Self::default();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let is_function = || without_attributes(&tokens[..at]).0.last() == Some(&")");
            match (*token, Some(&tokens[at..]).filter(|_| *token == "{").and_then(bracketed)) {
                (";", _) => {
                    program.declare(&tokens[..at]);
                    (tokens, at) = (&tokens[at + 1..], 0);
                }
                (_, Some((body, after))) if is_function() => {
                    program.define(&tokens[..at], body);
                    (tokens, at) = (after, 0);
                }
                (_, Some((_, after))) => at = tokens.len() - after.len(),
                ("{", None) => break,
                _ => at += 1,
            }
        }
        program
    }

    fn define(&mut self, head: &[&'a str], body: &'a [&'a str]) -> Option<()> {
        let (head, attributes) = without_attributes(head);
        let keyword = head.iter().position(|token| token.trim_start_matches('_') == "kernel")?;
        let open = keyword + head[keyword..].iter().position(|token| *token == "(")?;
        let parameters = split(bracketed(&head[open..])?.0, ",").filter_map(|tokens| self.variable(tokens)).collect();
        let required = attributes.iter().position(|token| *token == "reqd_work_group_size");
        let sizes = required.and_then(|at| bracketed(&attributes[at + 1..]));
        let group_size = sizes.map(|(sizes, _)| split(sizes, ",").map(<[&str]>::concat).collect());
        let name = head[open - 1];
        if self.kernels.iter().all(|kernel| kernel.name != name) {
            self.kernels.push(Kernel { name, parameters, group_size, body });
        }
        Some(())
    }

    /// Notes a typedef or a struct.
    fn declare(&mut self, tokens: &[&str]) -> Option<()> {
        let (mut tokens, attributes) = without_attributes(tokens);
        if let Some(open) = tokens.iter().position(|token| *token == "{") {
            let (head, (inside, after)) = (&tokens[..open], bracketed(&tokens[open..])?);
            let tag = head.last().filter(|word| !["struct", "enum", "union"].contains(word));
            let name = *tag.or(after.first())?;
            if head.contains(&"enum") {
                self.aliases.insert(name.into(), Variable { ty: "int".into(), ..Variable::default() });
            } else if head.contains(&"struct") && self.structs.iter().all(|other| other.name != name) {
                let fields = split(inside, ";").flat_map(|declaration| self.variables(declaration)).collect();
                let is_packed = attributes.iter().any(|token| token.trim_matches('_') == "packed");
                self.structs.push(Struct { name: name.into(), is_packed, fields });
            }
            tokens = [&head[..head.len().min(1)], &[name], after].concat();
        }
        if tokens.first() == Some(&"typedef") {
            for alias in self.variables(&tokens) {
                self.aliases.entry(alias.name.clone()).or_insert(alias);
            }
        }
        Some(())
    }

    /// Those of a declaration such as `float x, y[2]`.
    fn variables(&self, declaration: &[&str]) -> Vec<Variable> {
        let mut declarators = split(declaration, ",");
        let Some(first) = declarators.next().and_then(|tokens| self.variable(tokens)) else { return Vec::new() };
        let ty = first.ty.clone();
        [first].into_iter().chain(declarators.filter_map(|tokens| self.variable(&[&[&*ty], tokens].concat()))).collect()
    }

    fn variable(&self, tokens: &[&str]) -> Option<Variable> {
        let (declarator, dimensions) = tokens.split_at(tokens.iter().position(|it| *it == "[").unwrap_or(tokens.len()));
        let names = declarator.iter().copied().filter(|token| is_name(token));
        let (qualifiers, words): (Vec<_>, Vec<_>) =
            names.partition(|word| QUALIFIERS.contains(&word.trim_matches('_')));
        let [words @ .., name] = &words[..] else { return None };
        let base = words.iter().find(|word| !["signed", "unsigned", "int", "enum", "union"].contains(word));
        let sign = if words.contains(&"unsigned") { "u" } else { "" };
        let ty = format!("{sign}{}", base.or(words.first().and(Some(&"int")))?);
        let mut variable = self.aliases.get(&ty).cloned().unwrap_or(Variable { ty, ..Variable::default() });
        variable.name = (*name).into();
        variable.qualifiers.extend(qualifiers.into_iter().map(|word| word.trim_matches('_').to_owned()));
        variable.is_pointer |= declarator.contains(&"*");
        variable.dimensions.insert_str(0, &dimensions.concat());
        Some(variable)
    }
}

impl Kernel<'_> {
    /// Array lengths and group sizes that look like macros, but that nothing defines.
    pub fn undefined_lengths(&self, program: &[&str]) -> Vec<String> {
        let lengths = self.body.windows(2).filter(|pair| pair[0] == "[").map(|pair| pair[1]);
        let is_macro = |name: &&str| is_name(name) && name.len() > 1 && *name == name.to_uppercase();
        let is_declared = |name: &&str| {
            self.parameters.iter().any(|parameter| parameter.name == *name)
                || program.windows(2).any(|pair| pair[0] == *name && pair[1] == "=")
        };
        let all = lengths.chain(self.group_size.iter().flatten().map(String::as_str));
        all.filter(|name| is_macro(name) && !is_declared(name)).map(str::to_owned).collect()
    }

    /// The dimensions that its work-item functions ask about.
    pub fn rank(&self) -> usize {
        let asked = self.body.windows(3).filter_map(|call| match call {
            [function, "(", dimension] if function.starts_with("get_") => dimension.parse::<usize>().ok(),
            _ => None,
        });
        let required = self.group_size.iter().filter_map(|sizes| sizes.iter().rposition(|size| size != "1"));
        asked.chain(required).filter(|dimension| *dimension < 3).max().unwrap_or(0) + 1
    }

    pub fn uses_groups(&self) -> bool {
        let words = ["get_local_id", "get_group_id", "barrier", "work_group_barrier"];
        self.body.iter().any(|token| words.contains(token))
    }

    /// Whether it does nothing with this pointer but assign to its elements.
    pub fn only_writes(&self, name: &str) -> bool {
        let mut uses = (0..self.body.len()).filter(|at| self.body[*at] == name).peekable();
        let is_assignment = |at: usize| match &self.body[at + 1..] {
            ["=", ..] => self.body[..at].last() == Some(&"*"),
            index @ ["[", ..] => tokens::bracketed(index).is_some_and(|(_, after)| after.first() == Some(&"=")),
            _ => false,
        };
        uses.peek().is_some() && uses.all(is_assignment)
    }
}
