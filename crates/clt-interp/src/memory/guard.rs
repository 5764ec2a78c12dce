//! `--guard`: canaries behind declared buffers and SVM.

use clt_driver::{Caller, Flow, Word};
use clt_eval::Result;
use clt_spec::{Action, Case, MemoryKind};

use super::Transfer;
use crate::outline::{any_step, calls_any};

const CANARY: usize = 4096;

/// Which of a case's memory can have a canary.
pub struct Guard {
    do_sizes_matter: bool,
    largest_allocation: Word,
}

impl Guard {
    pub fn new(case: &Case, caller: Option<&Caller>) -> Self {
        let expects_refusal =
            any_step(case, &|step| step.error.is_some() && matches!(step.action, Some(Action::Call(_))));
        Self {
            do_sizes_matter: expects_refusal || calls_any(case, &|function| &*function.name == "clGetMemObjectInfo"),
            largest_allocation: caller.map_or(0, |caller| caller.device.facts.largest_allocation),
        }
    }

    /// The bytes of canary for such memory, or why it can have none.
    pub fn room(&self, kind: MemoryKind, size: usize) -> std::result::Result<usize, &'static str> {
        if !matches!(kind, MemoryKind::Buffer | MemoryKind::Svm) {
            Err("only buffers and SVM have room for a canary")
        } else if self.do_sizes_matter {
            Err("a canary would change its size, on which the case's calls may depend")
        } else if self.largest_allocation > 0 && size.saturating_add(CANARY) as Word > self.largest_allocation {
            Err("the device has no room for a canary behind it")
        } else {
            Ok(CANARY)
        }
    }

    pub fn plant(memory: &Transfer) -> Result<()> {
        canary(memory).map_or(Ok(()), |(start, canary)| memory.carry_bytes(start, Flow::To(&canary)))
    }

    /// The first byte of the canary that has changed, counted from the memory's start.
    pub fn first_overrun(memory: &Transfer) -> Result<Option<usize>> {
        let Some((start, canary)) = canary(memory) else { return Ok(None) };
        let mut found = vec![0; canary.len()];
        memory.carry_bytes(start, Flow::From(&mut found))?;
        Ok(found.iter().zip(canary).position(|(found, planted)| *found != planted).map(|at| start + at))
    }
}

/// With its offset. It differs from buffer to buffer and byte to byte, so that copying one over another shows.
fn canary(memory: &Transfer) -> Option<(usize, Vec<u8>)> {
    let (random, words) = (clt_value::Random::new(memory.resource.raw), memory.view.guard as u64 / 8);
    let bytes = (0..words).flat_map(|position| random.bits(position).to_le_bytes()).collect();
    memory.view.size().filter(|_| words > 0).zip(Some(bytes))
}
