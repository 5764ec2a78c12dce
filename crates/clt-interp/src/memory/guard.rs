//! `--guard`: canaries behind declared buffers and SVM.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use clt_eval::{Result, Stop, Value};
use clt_opencl::Word;
use clt_spec::{Action, Memory, MemoryKind};
use clt_syntax::{Diagnostic, Span};

use super::transfer::{Flow, Part};
use crate::driver::{Caller, unjudged};
use crate::scope::Scope;
use crate::state::{Held, Thing, View, any_step, calls_any, lock};

const GUARD: usize = 4096;

/// How the functions start that make memory which a kernel can write.
const ALLOCATORS: [&str; 3] = ["clCreateBuffer", "clCreateImage", "clSVMAlloc"];

/// Differs from buffer to buffer and byte to byte, so that copying one guard over another shows.
fn canary(thing: &Thing) -> Vec<u8> {
    let random = clt_value::Random::new(thing.raw);
    (0..GUARD as u64 / 8).flat_map(|position| random.bits(position).to_le_bytes()).collect()
}

fn guarded(thing: &Thing) -> Option<Part> {
    thing.view.as_ref().filter(|view| view.guard > 0).and_then(View::size).map(Part::Bytes)
}

impl Scope<'_> {
    pub(super) fn guard_size(&self, kind: MemoryKind, size: usize) -> usize {
        if self.run.settings.guard && self.obstacle(kind, size).is_none() { GUARD } else { 0 }
    }

    /// Why such memory can have no canary.
    fn obstacle(&self, kind: MemoryKind, size: usize) -> Option<&'static str> {
        let case = self.run.case;
        let largest = self.run.caller().map_or(0, |caller| caller.driver.facts.largest_allocation);
        let expects_refusal =
            || any_step(case, &|step| step.error.is_some() && matches!(step.action, Some(Action::Call(_))));
        if !matches!(kind, MemoryKind::Buffer | MemoryKind::Svm) {
            Some("only buffers and SVM have room for a canary")
        } else if expects_refusal() || calls_any(case, &|name| name == "clGetMemObjectInfo") {
            Some("a canary would change its size, on which the case's calls may depend")
        } else if largest > 0 && size.saturating_add(GUARD) as Word > largest {
            Some("the device has no room for a canary behind it")
        } else {
            None
        }
    }

    /// The bytes of canary that the driver counts as part of this memory, under whichever name.
    pub fn guard_of(&self, thing: &Thing) -> usize {
        let things = self.run.things();
        let same = things.iter().filter(|other| other.life.is_some() && other.life == thing.life);
        same.filter_map(|other| Some(other.view.as_ref()?.guard)).max().unwrap_or(0)
    }

    pub(super) fn plant_canary(&self, caller: &Caller, thing: &Thing, span: Span) -> Result<()> {
        guarded(thing).map_or(Ok(()), |behind| self.transfer(caller, thing, &behind, Flow::To(&canary(thing)), span))
    }

    fn declared(&self) -> impl Iterator<Item = (&Memory, Arc<Thing>)> {
        self.run.case.memory.iter().filter_map(|memory| match lock(&self.run.defined).get(&memory.name.name) {
            Some((Value::Object(object), _)) => Some((memory, self.run.thing(*object))),
            _ => None,
        })
    }

    /// Fails if the launch at `span` wrote behind any declared memory. Among calls, a read could wait for ever or hide
    /// a fault of ordering, so those cases are left to [`Self::conclude_guarding`].
    pub fn inspect_canaries(&self, caller: &Caller, span: Span) -> Result<()> {
        if !self.run.settings.guard || self.run.makes_calls {
            return Ok(());
        }
        let overruns = self.declared().map(|(memory, thing)| self.overrun(caller, memory, &thing, span));
        fail_on(overruns.filter_map(Result::transpose).collect::<Result<_>>()?)
    }

    /// After the last step: inspects what is left to inspect, and warns of all that a kernel could overrun unseen.
    pub fn conclude_guarding(&self) -> Result<()> {
        let run = self.run;
        let Some(caller) = run.caller().filter(|_| run.settings.guard && run.launched.load(Ordering::Relaxed)) else {
            return Ok(());
        };
        let is_settled = !run.makes_calls || run.settle();
        let (mut overruns, mut gaps) = (Vec::new(), Vec::new());
        for (memory, thing) in self.declared().filter(|(memory, _)| memory.kind != MemoryKind::Host) {
            let size = thing.view.as_ref().and_then(View::size).unwrap_or(0);
            let is_released = lock(&run.ledger).end_of(thing.life).is_some();
            let gap = match self.obstacle(memory.kind, size) {
                Some(obstacle) => obstacle,
                None if !run.makes_calls => continue,
                None if is_released => "the steps release it before its canary is read",
                None if !is_settled => "the steps leave commands that cannot finish",
                None => match self.overrun(caller, memory, &thing, memory.name.span).map_err(unjudged) {
                    Err(Stop::Mistakes(_)) => "the steps release the queue that would read its canary",
                    overrun => {
                        overruns.extend(overrun?);
                        continue;
                    }
                },
            };
            gaps.push(format!("`{}`: {gap}", memory.name));
        }
        let has_vendor_memory = lock(&run.ledger)
            .entries
            .iter()
            .any(|entry| matches!(&entry.held, Held::Allocation { free, .. } if &**free != "clSVMFree"));
        if has_vendor_memory || calls_any(run.case, &|name| ALLOCATORS.iter().any(|start| name.starts_with(start))) {
            gaps.push("memory that a `call` makes: only declared memory gets a canary".to_owned());
        }
        if !gaps.is_empty() {
            let warning = Diagnostic::warning(run.case.span, "--guard leaves some of this case's memory unguarded");
            let warning = gaps.into_iter().fold(warning, Diagnostic::note).help("--sanitize checks every access");
            lock(&run.diagnostics).push(warning);
        }
        fail_on(overruns)
    }

    fn overrun(&self, caller: &Caller, memory: &Memory, thing: &Thing, span: Span) -> Result<Option<Diagnostic>> {
        let (Some(behind), Some((element, dimensions))) = (guarded(thing), thing.view.as_ref().and_then(View::layout))
        else {
            return Ok(None);
        };
        let mut found = vec![0; GUARD];
        self.transfer(caller, thing, &behind, Flow::From(&mut found), span)?;
        Ok(found.iter().zip(canary(thing)).position(|(found, planted)| *found != planted).map(|first| {
            let (name, length) = (&memory.name, dimensions.iter().product::<usize>());
            let culprit = if self.run.makes_calls { "a kernel or a command" } else { "the kernel" };
            Diagnostic::error(span, format!("{culprit} wrote past the end of `{name}`"))
                .also(memory.declaration.span, format!("it has {length} elements"))
                .note(format!("the first overwritten element is number {}", length + first / element.size()))
                .help("--sanitize shows the kernel's line")
        }))
    }
}

fn fail_on(overruns: Vec<Diagnostic>) -> Result<()> {
    if overruns.is_empty() { Ok(()) } else { Err(Stop::Failures(overruns)) }
}
