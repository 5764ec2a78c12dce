//! The elements by which memory is compared. Kernels tell them where the spec knows only bytes, as a recording does, and
//! overrule a spec whose elements would hide a difference.

use std::collections::HashMap;

use clt_source::Variable;
use clt_value::{Array, Scalar, Type};

use super::builds::Built;
use super::inventory::Tracked;
use super::launched::{Launched, Passed, Sources};
use crate::frame::Frame;

pub(super) const BYTE: Type = Type::Scalar(Scalar::UChar);

fn has_padding(ty: &Type) -> bool {
    ty.leaves().iter().map(|leaf| leaf.scalar.size()).sum::<usize>() < ty.size()
}

pub(super) fn has_reals(ty: &Type) -> bool {
    ty.leaves().iter().any(|leaf| leaf.scalar.is_real())
}

/// Whether comparing `size` bytes as `compared` could miss a difference in what a kernel stores as `stored`: by taking
/// it for another kind of real, with NaNs and a tolerance, or for padding.
fn hides(compared: &Type, stored: &Type, size: usize) -> bool {
    // For each byte, the scalar that it is part of and its place in that.
    let layout = |ty: &Type| {
        let mut bytes = vec![None; ty.size()];
        for leaf in ty.leaves() {
            (0..leaf.scalar.size()).for_each(|at| bytes[leaf.offset + at] = Some((leaf.scalar, at)));
        }
        bytes.into_iter().cycle()
    };
    let period = compared.size().saturating_mul(stored.size());
    layout(compared).zip(layout(stored)).take(size.min(period)).any(|pair| match pair {
        (Some(ours), Some(theirs)) => ours.0.is_real() && ours != theirs,
        // A pointer to bytes is also how a kernel reaches structs, whose padding it may fill with anything.
        (None, Some((theirs, _))) => theirs.size() > 1,
        (_, None) => false,
    })
}

/// `element`, or its one kind of scalar: memory is often larger than its elements need.
fn fitted(element: Type, size: usize) -> Option<Type> {
    let leaves = element.leaves();
    let scalar = leaves.first().map(|leaf| leaf.scalar).filter(|it| leaves.iter().all(|leaf| leaf.scalar == *it));
    [element].into_iter().chain(scalar.map(Type::Scalar)).find(|it| size.is_multiple_of(it.size()))
}

/// How memory was passed to a kernel.
#[derive(PartialEq)]
struct Use {
    viewed_as: Option<Type>,
    code: Built,
    kernel: String,
    index: usize,
}

#[derive(Default)]
pub(super) struct Elements {
    /// By the memory's key: the last group of launches that was given it, and each way in which it was.
    uses: HashMap<String, (u64, Vec<Use>)>,
    sources: Sources,
}

impl Elements {
    pub fn note(&mut self, frame: &Frame, launched: &Launched, group: u64) {
        let code = launched.code(frame);
        for (index, argument) in launched.arguments.iter().enumerate() {
            if let Passed::Memory { memory, elements, .. } = argument {
                let viewed_as = elements.clone().filter(|it| *it != BYTE);
                let kernel = launched.kernel.clone();
                let (last, uses) = self.uses.entry(memory.key.clone()).or_default();
                let new = Use { viewed_as, code: code.clone(), kernel, index };
                uses.retain(|old| *last == group && *old != new);
                uses.push(new);
                *last = group;
            }
        }
    }

    pub fn parameter(&mut self, frame: &Frame, code: &Built, kernel: &str, index: usize) -> Option<Variable> {
        self.sources.parameter(frame, code, kernel, index)
    }

    /// What was read from `memory`, with the best elements that are known.
    pub fn typed(&mut self, frame: &Frame, memory: &Tracked, array: Array) -> Array {
        let Some((_, uses)) = self.uses.get(&memory.key).filter(|_| !memory.is_image(frame)) else { return array };
        let declared =
            |it: &Use| self.sources.parameter(frame, &it.code, &it.kernel, it.index).filter(|it| it.is_exact)?.ty;
        let (declared, size) = (Vec::from_iter(uses.iter().map(declared)), array.bytes.len());
        let is_shaped = matches!(array.element, Type::Struct(_)) || array.dimensions.len() != 1;
        let preferred = uses.last().zip(declared.last()).filter(|_| !is_shaped).and_then(|(last, declared)| {
            let stated = last.viewed_as.clone().or(Some(array.element.clone()).filter(|it| *it != BYTE));
            // A kernel that stores a `float3` may store anything in the fourth `float`.
            let padded = declared.clone().filter(|it| has_padding(it) && size.is_multiple_of(it.size()));
            let padded = padded.filter(|_| !stated.as_ref().is_some_and(has_padding));
            fitted(padded.or(stated).or(declared.clone())?, size)
        });
        // Where the source does not tell, the name that was passed does.
        let stored = Vec::from_iter(declared.into_iter().zip(uses).filter_map(|(ty, it)| ty.or(it.viewed_as.clone())));
        let is_safe = |element: &Type| !stored.iter().any(|stored| hides(element, stored, size));
        if preferred.is_none() && is_safe(&array.element) {
            return array;
        }
        let others = stored.iter().filter_map(|it| fitted(it.clone(), size));
        let element = preferred.into_iter().chain(others).find(is_safe).unwrap_or(BYTE);
        Array { dimensions: vec![size / element.size()], element, bytes: array.bytes }
    }
}
