//! The functions and types that a program declares.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use clt_value::{Scalar, StructType, Type};
use tree_sitter::{Node, ParseOptions, ParseState, Parser};

use crate::outline::Outline;
use crate::{Function, Variable, limits};

const QUALIFIERS: [&str; 8] = ["global", "local", "constant", "const", "read_only", "write_only", "read_write", "pipe"];

pub struct Declarations {
    outline: Outline,
    /// Typedefs, and tags such as `struct a`.
    types: HashMap<String, Variable>,
    /// The variables and enumerators, with their values where those are plain numbers.
    constants: HashMap<String, Option<i64>>,
    functions: Vec<Function>,
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

fn declarators(node: Node) -> Vec<Node> {
    node.children_by_field_name("declarator", &mut node.walk()).collect()
}

/// A node and all below it, in the order of the text.
fn descendants(node: Node) -> impl Iterator<Item = Node> {
    let mut pending = vec![node];
    std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(children(*node).into_iter().rev())))
}

impl Declarations {
    /// The functions that have a body, and the names of the constants and types.
    pub fn read(outline: Outline) -> Option<(Vec<Function>, BTreeSet<String>)> {
        let (mut parser, start) = (Parser::new(), Instant::now());
        parser.set_language(&tree_sitter_c::LANGUAGE.into()).ok()?;
        let mut in_time = |_: &ParseState| {
            if start.elapsed() < limits::TIME { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut in_time);
        let mut text = |at, _| outline.plain.as_bytes().get(at..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut text, None, Some(options))?;
        let mut this = Self { outline, types: HashMap::new(), constants: HashMap::new(), functions: Vec::new() };
        let mut pending = vec![tree.root_node()];
        while let Some(node) = pending.pop() {
            if this.declare(node).is_none() {
                pending.extend(children(node).into_iter().rev());
            }
        }
        Some((this.functions, this.constants.into_keys().chain(this.types.into_keys()).collect()))
    }

    fn text(&self, node: Node) -> &str {
        self.outline.plain.get(node.byte_range()).unwrap_or_default()
    }

    /// `None` if the node may hold declarations, as `extern "C" { }` does.
    fn declare(&mut self, node: Node) -> Option<()> {
        match node.kind() {
            "function_definition" => return self.function(node),
            "type_definition" => {
                for alias in self.variables(node, 0) {
                    self.types.insert(alias.name.clone(), alias);
                }
            }
            "declaration" => {
                self.variables(node, 0);
                for declarator in declarators(node) {
                    let [name, value] = ["declarator", "value"].map(|field| declarator.child_by_field_name(field));
                    let constant = name.zip(value.map(|value| self.number(value, 0)));
                    self.constants.extend(constant.map(|(name, value)| (self.text(name).to_owned(), value)));
                }
            }
            "struct_specifier" | "union_specifier" | "enum_specifier" => drop(self.specified(node, None, 0)),
            _ => return None,
        }
        Some(())
    }

    fn function(&mut self, node: Node) -> Option<()> {
        let brace = node.child_by_field_name("body")?.start_byte();
        let body = self.outline.bodies.remove(&brace)?;
        let head =
            descendants(node.child_by_field_name("declarator")?).find(|it| it.kind() == "function_declarator")?;
        let name = head.child_by_field_name("declarator")?;
        let is_kernel = self.outline.words(node.start_byte()..name.start_byte()).any(|word| word == "kernel");
        let list = children(head.child_by_field_name("parameters")?).into_iter().filter(|_| is_kernel);
        let parameters = list.flat_map(|parameter| self.variables(parameter, 0)).collect();
        let is_required = |call: &Node| {
            call.child_by_field_name("function").is_some_and(|it| self.text(it).contains("reqd_work_group_size"))
        };
        let sizes = descendants(node).find(is_required).and_then(|call| call.child_by_field_name("arguments"));
        let size = |size| self.number(size, 0).map_or_else(|| self.text(size).replace(' ', ""), |it| it.to_string());
        let group_size = sizes.map(|sizes| children(sizes).into_iter().map(size).collect());
        self.functions.push(Function { name: self.text(name).into(), is_kernel, parameters, group_size, body });
        Some(())
    }

    /// Those of a declaration such as `float x, *y[2]`.
    fn variables(&mut self, node: Node, depth: usize) -> Vec<Variable> {
        let (Some(specifier), declarators) = (node.child_by_field_name("type"), declarators(node)) else {
            return Vec::new();
        };
        let alias = declarators.first().filter(|it| it.kind() == "type_identifier").map(|it| self.text(*it).to_owned());
        let mut base = self.specified(specifier, alias, depth);
        // A struct's fields have qualifiers of their own, and so has a pointer after its star.
        let end = declarators.first().map_or(node.end_byte(), Node::start_byte);
        let inside = specifier.child_by_field_name("body").map_or(end..end, |body| body.byte_range());
        let outside = self.outline.words(node.start_byte()..inside.start).chain(self.outline.words(inside.end..end));
        let words = BTreeSet::from_iter(outside);
        base.qualifiers.extend(QUALIFIERS.into_iter().filter(|word| words.contains(word)));
        let after = self.outline.with_blanks(end..node.end_byte());
        base.is_exact &=
            !words.contains("aligned") && !self.outline.words(after).any(|it| ["aligned", ":"].contains(&it));
        declarators.into_iter().map(|declarator| self.declared(base.clone(), declarator)).collect()
    }

    fn declared(&self, mut variable: Variable, mut declarator: Node) -> Variable {
        loop {
            if declarator.kind().ends_with("array_declarator") {
                let size = declarator.child_by_field_name("size");
                let length = size.and_then(|size| self.number(size, 0));
                let is_open = |it: &Node| it.kind() == "identifier" && !self.constants.contains_key(self.text(*it));
                let open = size.filter(|_| length.is_none()).and_then(|size| descendants(size).find(is_open));
                variable.open_length = variable.open_length.or(open.map(|name| self.text(name).into()));
                let length = length.and_then(|length| usize::try_from(length).ok());
                variable.is_exact &= length.is_some();
                variable.dimensions.insert(0, length.unwrap_or(1));
                variable.dimensions.truncate(limits::NESTING);
            }
            variable.is_pointer |= declarator.kind().ends_with("pointer_declarator");
            match declarator.child_by_field_name("declarator").or_else(|| declarator.named_child(0)) {
                Some(inner) => declarator = inner,
                None => return Variable { name: self.text(declarator).into(), ..variable },
            }
        }
    }

    /// A nameless variable of a type. `alias` names a struct that has no tag.
    fn specified(&mut self, node: Node, alias: Option<String>, depth: usize) -> Variable {
        let tag = node.child_by_field_name("name").map(|name| self.text(name).to_owned());
        let key = tag.as_ref().map(|tag| format!("struct {tag}"));
        match (node.kind(), node.child_by_field_name("body").filter(|_| depth < limits::NESTING)) {
            ("enum_specifier", body) => {
                let mut next = Some(0);
                for constant in body.map(children).unwrap_or_default() {
                    let value = constant.child_by_field_name("value").map_or(next, |value| self.number(value, 0));
                    let name = constant.child_by_field_name("name").map(|name| self.text(name).to_owned());
                    self.constants.extend(name.zip(Some(value)));
                    next = value.map(|value| value.wrapping_add(1));
                }
                Variable::of("int")
            }
            ("struct_specifier" | "union_specifier", Some(body)) => {
                let name = tag.or(alias).unwrap_or_else(|| format!("Struct{}", node.start_byte()));
                let layout = self.layout(node, body, name, depth);
                self.types.extend(key.map(|key| (key, layout.clone())));
                layout
            }
            ("struct_specifier" | "union_specifier", None) => {
                self.types.get(&key.unwrap_or_default()).cloned().unwrap_or(Variable::of("void"))
            }
            _ => {
                let words = Vec::from_iter(self.text(node).split_whitespace());
                let base = words.iter().find(|word| !["signed", "unsigned", "int", "const", "volatile"].contains(word));
                let name = format!("{}{}", if words.contains(&"unsigned") { "u" } else { "" }, base.unwrap_or(&"int"));
                // A typedef may come before the struct that it names.
                let found = self.types.get(&name).filter(|it| it.type_name != "void" || it.is_pointer);
                let found = found.or_else(|| self.types.get(&format!("struct {name}"))).or(self.types.get(&name));
                found.cloned().unwrap_or_else(|| Variable::of(&name))
            }
        }
    }

    fn layout(&mut self, node: Node, body: Node, name: String, depth: usize) -> Variable {
        let (mut result, mut fields) = (Variable { is_exact: true, unknown: None, ..Variable::of(&name) }, Vec::new());
        for declaration in children(body) {
            // A struct or union with no name lends its fields to this one.
            let members = match declaration.child_by_field_name("type").filter(|_| declarators(declaration).is_empty())
            {
                Some(inner) => {
                    vec![Variable { name: format!("part{}", fields.len()), ..self.specified(inner, None, depth + 1) }]
                }
                None => self.variables(declaration, depth + 1),
            };
            for member in members {
                result.is_exact &= member.is_exact;
                result.depth = result.depth.max(member.depth + 1);
                result.open_length = result.open_length.or(member.open_length);
                result.unknown = result.unknown.or(member.unknown.filter(|_| !member.is_pointer));
                let ty = if member.is_pointer { Some(Type::Scalar(Scalar::Pointer)) } else { member.ty };
                fields.push((member.name, ty.unwrap_or(Type::Scalar(Scalar::UChar)), member.dimensions));
            }
        }
        if node.kind() == "union_specifier" {
            let bytes = |lengths: &[usize], ty: &Type| lengths.iter().fold(ty.size(), |it, n| it.saturating_mul(*n));
            fields = Vec::from_iter(fields.into_iter().rev().max_by_key(|(_, ty, lengths)| bytes(lengths, ty)));
            result.is_exact = false;
        }
        let end = self.outline.with_blanks(node.byte_range()).end;
        let attributes = self.outline.words(node.start_byte()..body.start_byte());
        let attributes = Vec::from_iter(attributes.chain(self.outline.words(body.end_byte()..end)));
        result.is_exact &= !attributes.contains(&"aligned") && !body.has_error();
        result.is_exact &= !self.outline.words(body.start_byte() + 1..body.end_byte()).any(|word| word == "packed");
        let layout = StructType::new(name, attributes.contains(&"packed"), fields).ok();
        result.ty = layout.filter(|_| result.depth < limits::NESTING).map(|layout| Type::Struct(Arc::new(layout)));
        result.is_exact &= result.ty.is_some();
        result
    }

    /// The value of a constant expression.
    fn number(&self, node: Node, depth: usize) -> Option<i64> {
        let part = |field| self.number(node.child_by_field_name(field).filter(|_| depth < limits::NESTING)?, depth + 1);
        let operator = || node.child_by_field_name("operator").map(|operator| self.text(operator));
        match node.kind() {
            "number_literal" => match self.text(node).to_lowercase().trim_end_matches(['u', 'l']) {
                hex if hex.starts_with("0x") => i64::from_str_radix(&hex[2..], 16).ok(),
                digits => i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
            },
            "identifier" => *self.constants.get(self.text(node))?,
            "parenthesized_expression" if depth < limits::NESTING => self.number(node.named_child(0)?, depth + 1),
            "cast_expression" => part("value"),
            "conditional_expression" => part(if part("condition")? == 0 { "alternative" } else { "consequence" }),
            "unary_expression" if operator()? == "-" => part("argument")?.checked_neg(),
            "sizeof_expression" => {
                let name = self.text(node).trim_start_matches("sizeof").trim_matches([' ', '(', ')']);
                let variable = self.types.get(name).cloned().unwrap_or_else(|| Variable::of(name));
                let is_plain = variable.is_exact && !variable.is_pointer && variable.dimensions.is_empty();
                variable.ty.filter(|_| is_plain).map(|ty| ty.size() as i64)
            }
            "binary_expression" => {
                let (left, right) = (part("left")?, part("right")?);
                match operator()? {
                    "+" => left.checked_add(right),
                    "-" => left.checked_sub(right),
                    "*" => left.checked_mul(right),
                    "/" => left.checked_div(right),
                    "%" => left.checked_rem(right),
                    "<<" => left.checked_shl(right.try_into().ok()?),
                    ">>" => left.checked_shr(right.try_into().ok()?),
                    "&" => Some(left & right),
                    "|" => Some(left | right),
                    "<" => Some((left < right).into()),
                    ">" => Some((left > right).into()),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
