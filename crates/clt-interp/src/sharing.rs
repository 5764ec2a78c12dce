//! Which cases with `call` steps may work in a context that others have used. On a GPU, a new one takes far longer than
//! most such cases do.

use std::cell::Cell;

use clt_api::{Effect, Function};
use clt_driver::{Caller, lock};
use clt_spec::{Case, Visitor};
use clt_syntax::Span;
use clt_syntax::ast::{Expr, ExprKind};

use crate::objects::Holding;
use crate::outline::calls_any;
use crate::target::{SharedHandle, SharedHandles};

/// The given context, and one for `new_context`.
#[derive(Clone, Default)]
pub struct SharedContexts([SharedHandle; 2]);

impl SharedContexts {
    pub fn handles(&self) -> SharedHandles {
        let [context, second] = self.0.clone().map(Some);
        SharedHandles { context, queue: None, second_context: second.into() }
    }

    /// The next case that needs one makes another.
    pub fn release(&self, caller: &Caller) {
        for context in self.0.iter().filter_map(|context| lock(context).take()) {
            let _ = caller.demand("clReleaseContext", [context.into()], Span::default());
        }
    }
}

/// Whether it could tell that its context is older than itself, and outlives it.
pub fn can_tell(case: &Case) -> bool {
    case.leave_running || calls_any(case, &concerns_life_of_context) || may_count_references(case)
}

/// What a suite's own function does is not known.
fn concerns_life_of_context(function: &Function) -> bool {
    let is_on_context = function.parameters.first().is_some_and(|first| first.ty.handle() == Some("cl_context"));
    let leaves_it_alone = function.effect.creates()
        || matches!(function.effect, Effect::AllocatesSvm | Effect::FreesSvm)
        || &*function.name == "clGetSupportedImageFormats";
    is_on_context && !leaves_it_alone || function.since.is_none() && function.extension.is_none()
}

/// No type is known before a case runs, so it is enough that it speaks of a context and of any count.
fn may_count_references(case: &Case) -> bool {
    let (has_context, has_count) = (Cell::new(false), Cell::new(false));
    let note = |expr: &Expr| {
        expr.walk(&mut |part| {
            let name = match &part.kind {
                ExprKind::Name(name) => name.to_ascii_lowercase(),
                ExprKind::Member(_, member) => member.name.to_string(),
                _ => return,
            };
            has_context.set(has_context.get() || name.contains("context"));
            has_count.set(has_count.get() || name.ends_with("reference_count"));
        });
        false
    };
    Visitor { wants: &note, change: &|_| {} }.case(&mut case.clone());
    has_context.get() && has_count.get()
}

/// Whether a later case could tell that this was in its context. OpenCL promises nothing of a context in which a
/// command was terminated, and a context remembers its default queue on the device.
pub fn leaves_a_mark(holding: &Holding) -> bool {
    holding.is_on_device || holding.is_awaited && (holding.is_open || holding.has_failed)
}
