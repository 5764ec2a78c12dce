//! `--guard`: canaries around declared buffers and SVM.

use clt_api::{Effect, Function, Part, Version};
use clt_driver::{Caller, Flow, Word};
use clt_eval::Result;
use clt_spec::{Action, Case, Memory, MemoryKind};
use clt_syntax::ast::{Expr, ExprKind};

use super::Transfer;
use crate::outline::{any_expression, any_step, calls_any};

const CANARY: usize = 4096;
/// The queries whose answers differ for a sub-buffer.
const ORIGIN: [&str; 5] = ["associated_memobject", "offset", "flags", "reference_count", "map_count"];

/// Which of a case's memory can have a canary.
pub struct Guard<'a> {
    case: &'a Case,
    /// The bytes that the start of a sub-buffer must be a multiple of, if the device has sub-buffers.
    alignment: Option<usize>,
    do_sizes_matter: bool,
    largest_allocation: Word,
}

impl<'a> Guard<'a> {
    pub fn new(case: &'a Case, caller: Option<&Caller>) -> Self {
        let expects_refusal =
            any_step(case, &|step| step.error.is_some() && matches!(step.action, Some(Action::Call(_))));
        let facts = caller.map(|caller| &caller.device.facts).filter(|facts| facts.version >= Version(1, 1));
        Self {
            case,
            alignment: facts
                .and_then(|facts| facts.limit("CL_DEVICE_MEM_BASE_ADDR_ALIGN", 0))
                .map(|bits| bits as usize / 8),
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
        } else if self.largest_allocation > 0
            && size.saturating_add(CANARY + self.front()) as Word > self.largest_allocation
        {
            Err("the device has no room for a canary behind it")
        } else {
            Ok(CANARY)
        }
    }

    fn front(&self) -> usize {
        CANARY.next_multiple_of(self.alignment.unwrap_or(0).max(1))
    }

    /// The same for the front of memory that has one behind. Such memory is a part of a larger whole, which must not show.
    pub fn room_in_front(&self, memory: &Memory) -> std::result::Result<usize, &'static str> {
        let asks_for_origin = |expr: &Expr| {
            let mut found = false;
            expr.walk(&mut |it| {
                found |= matches!(&it.kind, ExprKind::Member(_, name) if ORIGIN.contains(&&*name.name))
            });
            found
        };
        let could_tell = |function: &Function| {
            let takes = |part| function.part(part).is_some();
            matches!(function.effect, Effect::FreesSvm | Effect::Releases | Effect::Retains)
                && (function.effect == Effect::FreesSvm || function.parameters[0].ty.handle() == Some("cl_mem"))
                || takes(Part::SubBufferRegion)
                || takes(Part::ImageDescription)
                // Drivers get these wrong for sub-buffers, and the spec did not ask for one.
                || takes(Part::Region)
                || &*function.name == "clSetMemObjectDestructorCallback"
        };
        let is_asked = any_expression(self.case, &asks_for_origin)
            || self.case.functions.iter().any(|it| asks_for_origin(&it.body));
        if is_asked || calls_any(self.case, &could_tell) {
            Err("it has no canary in front, since the steps could tell it from a part of larger memory")
        } else if memory.kind == MemoryKind::Buffer && self.alignment.is_none() {
            Err("it has no canary in front, since the device has no sub-buffers")
        } else {
            Ok(self.front())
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
