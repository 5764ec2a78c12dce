//! The parts of one run of one case, which all its threads share.

use std::sync::Arc;

use clt_driver::Caller;
use clt_spec::Case;

use super::Backend;
use crate::files::Files;
use crate::findings::Findings;
use crate::flushing::Flushing;
use crate::memory::Budget;
use crate::poison::PoisonWatch;
use crate::program::{GivenProgram, SharedProgram};
use crate::scope::Defined;
use crate::sharing::SharedContexts;
use crate::target::{SharedHandle, SharedHandles, Target};
use crate::{Settings, outline, sharing, teardown};

/// What a case leaves for the next.
#[derive(Clone, Default)]
pub struct Shared {
    context: SharedHandle,
    queue: SharedHandle,
    program: Arc<SharedProgram>,
    /// For cases with `call` steps, which share nothing else. Without these, each has its own.
    pub(crate) contexts_of_calls: Option<SharedContexts>,
}

pub struct Run {
    pub case: Case,
    pub settings: Arc<Settings>,
    pub backend: Arc<dyn Backend>,
    /// The case has `call` steps, and so shares at most a context with others.
    pub makes_calls: bool,
    pub findings: Findings,
    pub(crate) target: Arc<Target>,
    pub(crate) program: GivenProgram,
    pub(crate) defined: Defined,
    pub(crate) budget: Budget,
    pub(crate) files: Files,
    pub(crate) flushing: Flushing,
    pub(crate) poison: PoisonWatch,
    /// Those that it shares, though it makes calls.
    pub(crate) contexts: Option<SharedContexts>,
}

impl Run {
    pub fn new(
        case: &Case,
        settings: Arc<Settings>,
        backend: Arc<dyn Backend>,
        caller: Option<Caller>,
        shared: Option<Shared>,
    ) -> Self {
        let makes_calls = outline::calls_any(case, &|_| true);
        let contexts = shared.as_ref().and_then(|shared| shared.contexts_of_calls.clone());
        let may_share = caller.as_ref().is_some_and(|it| case.context_sharing.applies(it.device.facts.is_cpu));
        let contexts = contexts.filter(|_| makes_calls && may_share && !sharing::can_tell(case));
        let (handles, program) = match shared {
            Some(Shared { context, queue, program, .. }) if !makes_calls => (
                SharedHandles { context: Some(context), queue: Some(queue), ..SharedHandles::default() },
                Some(program),
            ),
            _ => (contexts.as_ref().map(SharedContexts::handles).unwrap_or_default(), None),
        };
        let findings = if caller.is_some() { Findings::default() } else { Findings::of_every_mistake() };
        // Steps that make calls can see the queue's properties.
        let target = Arc::new(Target::new(caller, Arc::default(), handles, settings.measure && !makes_calls));
        let (defined, budget, files, flushing, poison) = Default::default();
        let (case, program) = (case.clone(), GivenProgram::new(program));
        Self {
            case,
            settings,
            backend,
            makes_calls,
            findings,
            target,
            program,
            defined,
            budget,
            files,
            flushing,
            poison,
            contexts,
        }
    }

    /// Returns whether the process is fit for another case.
    pub fn tear_down(&self) -> bool {
        if self.case.leave_running {
            self.target.objects().keep_for_ever();
            return false;
        }
        let is_fit = teardown::tear_down(&self.target, self.case.span);
        if let Some((contexts, caller)) = self.contexts.as_ref().zip(self.target.caller())
            && self.target.objects().ledger.all().iter().any(sharing::leaves_a_mark)
        {
            contexts.release(caller);
        }
        is_fit
    }
}
