//! Keeps calls of a spec's functions from growing without end when they are written out.

use std::collections::HashMap;
use std::rc::Rc;

use clt_syntax::ast::ExprKind;
use clt_syntax::{Diagnostic, Span};

use crate::run::Ran;
use crate::{Function, Host, limits};

/// The parts and the levels of something that is written out.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    parts: usize,
    levels: usize,
}

/// Counts what is compiled while a call is open.
#[derive(Default)]
pub(super) struct Expansion {
    open_calls: usize,
    /// Of the outermost open call, up to where the compiler is.
    so_far: Extent,
    deepest: usize,
    all_parts: usize,
    /// Once a limit is passed, nothing more is written out.
    excess: Option<Diagnostic>,
    outermost: Span,
}

impl Expansion {
    pub fn open_call(&mut self, span: Span) {
        if self.open_calls == 0 {
            (self.so_far, self.outermost) = (Extent::default(), span);
        }
        self.open_calls += 1;
    }

    pub fn is_open(&self) -> bool {
        self.open_calls > 0
    }

    pub fn close_call(&mut self) {
        self.open_calls -= 1;
    }

    /// Goes into one part of an expression. If that is allowed, [`Self::ascend`] must follow.
    pub fn descend(&mut self) -> Ran<()> {
        if self.open_calls > 0 {
            self.all_parts += 1;
            self.add(Extent { parts: 1, levels: 1 })?;
            self.so_far.levels += 1;
        }
        Ok(())
    }

    pub fn ascend(&mut self) {
        self.so_far.levels -= usize::from(self.open_calls > 0);
    }

    /// An argument that is shared counts at each use, since branches and reductions evaluate it again.
    pub fn add(&mut self, extent: Extent) -> Ran<()> {
        self.so_far.parts += extent.parts;
        self.deepest = self.deepest.max(self.so_far.levels + extent.levels);
        if self.excess.is_none() {
            self.excess = self.past_a_limit(self.so_far.levels + extent.levels);
        }
        self.excess.clone().map_or(Ok(()), |mistake| Err(mistake.into()))
    }

    fn past_a_limit(&self, levels: usize) -> Option<Diagnostic> {
        let title = if self.so_far.parts > limits::CALL_PARTS {
            return Some(too_large(self.outermost));
        } else if levels > limits::CALL_LEVELS {
            format!("written out, this call is more than {} levels deep", limits::CALL_LEVELS)
        } else if self.all_parts > limits::ALL_CALL_PARTS {
            format!("written out, the calls of this expression have more than {} parts", limits::ALL_CALL_PARTS)
        } else {
            return None;
        };
        Some(Diagnostic::error(self.outermost, title).help(REMEDY))
    }

    /// Starts to measure, for [`Self::since`].
    pub fn mark(&mut self) -> Extent {
        Extent { parts: self.so_far.parts, levels: std::mem::replace(&mut self.deepest, self.so_far.levels) }
    }

    pub fn since(&mut self, mark: Extent) -> Extent {
        let levels = self.deepest - self.so_far.levels;
        self.deepest = self.deepest.max(mark.levels);
        Extent { parts: self.so_far.parts.saturating_sub(mark.parts), levels }
    }

    pub fn parts(&self) -> usize {
        self.so_far.parts
    }

    /// The turns of a comprehension are written only once.
    pub fn start_turn(&mut self, parts: usize) {
        self.so_far.parts = parts;
    }
}

const REMEDY: &str = "compute a stage under `let`, or many stages as an array that reads its earlier elements";

fn too_large(call: Span) -> Diagnostic {
    Diagnostic::error(call, format!("written out, this call has more than {} parts", limits::CALL_PARTS)).help(REMEDY)
}

/// The spec's functions. Each is surveyed before its first call, also through branches that will not be taken and
/// through arguments that the host evaluates.
#[derive(Default)]
pub(super) struct Functions {
    /// Here, levels are calls inside one another.
    surveyed: HashMap<String, (Rc<Function>, Extent)>,
}

impl Functions {
    pub fn find(&mut self, host: &dyn Host, name: &str, call: Span) -> Ran<Option<Rc<Function>>> {
        match self.survey(host, name, call, &mut Vec::new())? {
            Some((_, extent)) if extent.parts > limits::CALL_PARTS => Err(too_large(call).into()),
            found => Ok(found.map(|(function, _)| function)),
        }
    }

    fn survey(
        &mut self,
        host: &dyn Host,
        name: &str,
        call: Span,
        callers: &mut Vec<(String, Span)>,
    ) -> Ran<Option<(Rc<Function>, Extent)>> {
        let outermost = callers.first().map_or(call, |(_, span)| *span);
        let too_deep = || {
            let title = format!("more than {} functions call one another here", limits::NESTED_CALLS);
            Err(Diagnostic::error(outermost, title).help(REMEDY).into())
        };
        if let Some(known) = self.surveyed.get(name) {
            let fits = callers.len() + known.1.levels <= limits::NESTED_CALLS;
            return if fits { Ok(Some(known.clone())) } else { too_deep() };
        }
        let Some(function) = host.function(name) else { return Ok(None) };
        if let Some(first) = callers.iter().position(|(caller, _)| caller == name) {
            let circle: Vec<&str> = callers[first..].iter().map(|(caller, _)| caller.as_str()).collect();
            return Err(Diagnostic::error(call, format!("`{name}` calls itself, and a function cannot be recursive"))
                .also(outermost, "in this call")
                .note(format!("{} -> {name}", circle.join(" -> ")))
                .help("use `sum(... for n in ...)`, or a `let` array that reads its earlier elements")
                .into());
        }
        if callers.len() == limits::NESTED_CALLS {
            return too_deep();
        }
        let (mut extent, mut calls) = (Extent { parts: 0, levels: 1 }, Vec::new());
        function.body.walk(&mut |part| {
            extent.parts += 1;
            if let ExprKind::Call(callee, _) = &part.kind {
                calls.extend(callee.as_name().zip(Some(part.span)));
            }
        });
        callers.push((name.to_owned(), call));
        for (callee, span) in calls {
            if let Some((_, inner)) = self.survey(host, callee, span, callers)? {
                extent.parts = extent.parts.saturating_add(inner.parts);
                extent.levels = extent.levels.max(inner.levels + 1);
            }
        }
        callers.pop();
        let known = (Rc::new(function), extent);
        self.surveyed.insert(name.to_owned(), known.clone());
        Ok(Some(known))
    }
}
