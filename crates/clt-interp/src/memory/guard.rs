//! `--guard`: canaries behind declared buffers and SVM.

use clt_eval::{Result, Stop, Value};
use clt_opencl::Word;
use clt_spec::MemoryKind;
use clt_syntax::{Diagnostic, Span};

use super::transfer::{Flow, Part};
use crate::driver::Caller;
use crate::scope::Scope;
use crate::state::{Thing, View, lock};

const GUARD: usize = 4096;

/// Differs from buffer to buffer and byte to byte, so that copying one guard over another shows.
fn canary(thing: &Thing) -> Vec<u8> {
    let random = clt_value::Random::new(thing.raw);
    (0..GUARD as u64 / 8).flat_map(|position| random.bits(position).to_le_bytes()).collect()
}

fn guarded(thing: &Thing) -> Option<Part> {
    thing.view.as_ref().filter(|view| view.guard > 0).and_then(View::size).map(Part::Bytes)
}

impl Scope<'_> {
    /// Steps that make calls would see the greater size, and so would memory that the host lends.
    pub(super) fn guard_size(&self, kind: MemoryKind, flags: Word) -> usize {
        let lent = flags & (self.run.constant("CL_MEM_USE_HOST_PTR") | self.run.constant("CL_MEM_COPY_HOST_PTR")) != 0;
        let wanted = self.run.settings.guard && matches!(kind, MemoryKind::Buffer | MemoryKind::Svm);
        if wanted && !self.run.makes_calls && !lent { GUARD } else { 0 }
    }

    pub(super) fn plant_canary(&self, caller: &Caller, thing: &Thing, span: Span) -> Result<()> {
        guarded(thing).map_or(Ok(()), |behind| self.transfer(caller, thing, &behind, Flow::To(&canary(thing)), span))
    }

    /// Fails if the launch at `span` wrote behind any declared memory.
    pub fn inspect_canaries(&self, caller: &Caller, span: Span) -> Result<()> {
        let mut overruns = Vec::new();
        for memory in self.run.case.memory.iter().filter(|_| self.run.settings.guard) {
            let Some(Value::Object(object)) = lock(&self.run.defined).get(&memory.name.name).cloned() else { continue };
            let thing = self.run.thing(object);
            let (Some(behind), Some((element, dimensions))) =
                (guarded(&thing), thing.view.as_ref().and_then(View::layout))
            else {
                continue;
            };
            let mut found = vec![0; GUARD];
            self.transfer(caller, &thing, &behind, Flow::From(&mut found), span)?;
            if let Some(first) = found.iter().zip(canary(&thing)).position(|(found, planted)| *found != planted) {
                let (name, length) = (&memory.name.name, dimensions.iter().product::<usize>());
                let overrun = Diagnostic::error(span, format!("the kernel wrote past the end of `{name}`"))
                    .also(memory.declaration.span, format!("it has {length} elements"))
                    .note(format!("the first overwritten element is number {}", length + first / element.size()));
                overruns.push(overrun);
            }
        }
        if overruns.is_empty() { Ok(()) } else { Err(Stop::Failures(overruns)) }
    }
}
