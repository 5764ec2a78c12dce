//! The elements of memory that the spec knows only as bytes, as a recording does: kernels tell them.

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

/// How memory was last passed to a kernel.
struct Use {
    viewed_as: Option<Type>,
    code: Built,
    kernel: String,
    index: usize,
}

#[derive(Default)]
pub(super) struct Elements {
    /// By the memory's key.
    uses: HashMap<String, Use>,
    sources: Sources,
}

impl Elements {
    pub fn note(&mut self, frame: &Frame, launched: &Launched) {
        let code = launched.code(frame);
        for (index, argument) in launched.arguments.iter().enumerate() {
            if let Passed::Memory { memory, elements, .. } = argument {
                let viewed_as = elements.clone().filter(|it| *it != BYTE);
                let kernel = launched.kernel.clone();
                self.uses.insert(memory.key.clone(), Use { viewed_as, code: code.clone(), kernel, index });
            }
        }
    }

    pub fn parameter(&mut self, frame: &Frame, code: &Built, kernel: &str, index: usize) -> Option<Variable> {
        let program = self.sources.read(frame, code)?;
        program.kernels().find(|it| it.name == kernel)?.parameters.get(index).cloned()
    }

    /// What was read from `memory`, with the best elements that are known.
    pub fn typed(&mut self, frame: &Frame, memory: &Tracked, array: Array) -> Array {
        let is_image = frame.objects().get(memory.object).view.as_ref().is_some_and(|view| view.image.is_some());
        if matches!(array.element, Type::Struct(_)) || array.dimensions.len() != 1 || is_image {
            return array;
        }
        let Some(Use { viewed_as, code, kernel, index }) = self.uses.get(&memory.key) else { return array };
        let (viewed_as, code, kernel, index) = (viewed_as.clone(), code.clone(), kernel.clone(), *index);
        let declared = self.parameter(frame, &code, &kernel, index).filter(|it| it.is_exact).and_then(|it| it.ty);
        let stated = viewed_as.or(Some(array.element.clone()).filter(|it| *it != BYTE));
        // A kernel that stores a `float3` may store anything in the fourth `float`.
        let padded = declared.clone().filter(|it| has_padding(it) && array.bytes.len().is_multiple_of(it.size()));
        let Some(element) = padded.filter(|_| !stated.as_ref().is_some_and(has_padding)).or(stated).or(declared) else {
            return array;
        };
        // Memory is often larger than its elements need.
        let leaves = element.leaves();
        let scalar = leaves.first().map(|leaf| leaf.scalar).filter(|it| leaves.iter().all(|leaf| leaf.scalar == *it));
        match [element]
            .into_iter()
            .chain(scalar.map(Type::Scalar))
            .find(|it| array.bytes.len().is_multiple_of(it.size()))
        {
            Some(element) => {
                Array { dimensions: vec![array.bytes.len() / element.size()], element, bytes: array.bytes }
            }
            None => array,
        }
    }
}
