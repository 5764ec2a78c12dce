//! Which functions call which, or which procedures do.

use std::collections::HashMap;

use clt_syntax::ast::Ident;
use clt_syntax::{Diagnostic, Span};

use crate::limits;

pub struct CallGraph<'a> {
    /// `function` or `procedure`.
    noun: &'static str,
    names: Vec<&'a Ident>,
    /// For each definition, those that it calls, and where.
    calls: Vec<Vec<(usize, Span)>>,
}

/// One walk of the graph.
struct Walk {
    /// The definitions that are being walked, outermost first.
    path: Vec<usize>,
    /// Of each finished definition, the length of the longest chain that starts with it.
    heights: Vec<Option<usize>>,
    finished: Vec<usize>,
}

impl<'a> CallGraph<'a> {
    /// Each definition with all that it calls. Calls of anything else are left out.
    pub fn new(noun: &'static str, definitions: Vec<(&'a Ident, Vec<(&'a str, Span)>)>) -> Self {
        let names: Vec<_> = definitions.iter().map(|definition| definition.0).collect();
        let numbers: HashMap<&str, usize> = names.iter().map(|name| &*name.name).zip(0..).collect();
        let known = |(name, span): (&str, Span)| Some((*numbers.get(name)?, span));
        let calls = definitions.into_iter().map(|(_, calls)| calls.into_iter().filter_map(known).collect()).collect();
        Self { noun, names, calls }
    }

    /// The definitions' numbers, each after all those that it calls.
    pub fn callees_first(&self) -> Result<Vec<usize>, Diagnostic> {
        let mut walk = Walk { path: Vec::new(), heights: vec![None; self.names.len()], finished: Vec::new() };
        for (number, name) in self.names.iter().enumerate() {
            self.height(number, name.span, &mut walk)?;
        }
        Ok(walk.finished)
    }

    /// `span` is where it is called.
    fn height(&self, number: usize, span: Span, walk: &mut Walk) -> Result<usize, Diagnostic> {
        if let Some(start) = walk.path.iter().position(|outer| *outer == number) {
            return Err(self.recursion(&walk.path[start..], span));
        }
        if walk.path.len() + walk.heights[number].unwrap_or(1) > limits::CALL_DEPTH {
            let title = format!("{}s use each other in a chain of more than {}", self.noun, limits::CALL_DEPTH);
            return Err(Diagnostic::error(span, title).help("write some of them out"));
        }
        if let Some(height) = walk.heights[number] {
            return Ok(height);
        }
        walk.path.push(number);
        let mut below = 0;
        for (callee, span) in &self.calls[number] {
            below = below.max(self.height(*callee, *span, walk)?);
        }
        walk.path.pop();
        walk.heights[number] = Some(below + 1);
        walk.finished.push(number);
        Ok(below + 1)
    }

    fn recursion(&self, circle: &[usize], span: Span) -> Diagnostic {
        let first = self.names[circle[0]];
        let mut mistake = Diagnostic::error(span, format!("the {} `{first}` uses itself", self.noun));
        if circle.len() > 1 {
            let names: Vec<_> = circle.iter().map(|number| format!("`{}`", self.names[*number])).collect();
            mistake = mistake.note(format!("the circle is {}, `{first}`", names.join(", ")));
        }
        mistake.help(match self.noun {
            "function" => {
                "there is no recursion: a `let` array may read its own earlier elements, and a function that wraps a \
                 built-in needs another name"
            }
            _ => "there is no recursion: repeat steps with `for` or `while`",
        })
    }
}
