//! Arguments whose bytes a kernel takes for something else. A driver checks only their size.

use clt_value::{Leaf, Scalar, StructType, Type};

use crate::{Program, Variable};

/// What is passed for a parameter.
#[derive(Clone, Debug)]
pub enum Argument {
    Value(Type),
    /// A buffer, shared or local memory, with its elements' type.
    Memory(Type),
    /// Such as an image, a sampler or `NULL`.
    Other,
}

impl Program {
    /// A sentence for each argument that does not suit its parameter. Where that is in doubt, there is none.
    pub fn mismatches(&self, kernel: &str, arguments: &[Argument]) -> Vec<String> {
        let is_launched = |it: &&crate::Function| it.name == kernel && it.parameters.len() == arguments.len();
        let parameters = self.kernels().filter(is_launched).take(1).flat_map(|kernel| &kernel.parameters);
        let sentence = |(parameter, argument): (&Variable, _)| {
            Some(format!("the parameter `{}` of `{kernel}` {}", parameter.name, mismatch(parameter, argument)?))
        };
        parameters.zip(arguments).filter_map(sentence).collect()
    }
}

fn mismatch(parameter: &Variable, argument: &Argument) -> Option<String> {
    let declared = parameter.ty.as_ref().filter(|_| parameter.is_exact && !parameter.is("pipe"))?;
    let (passed, start) = match (argument, parameter.is_pointer || !parameter.dimensions.is_empty()) {
        (Argument::Value(passed), false) => (passed, format!("has the type `{declared}`, but is given `{passed}`")),
        (Argument::Memory(passed), true) => {
            // Memory is often declared as scalars, and read as vectors or structs of them.
            let is_flat = [declared, passed].iter().any(|ty| ty.scalar().is_some());
            let is_same = is_flat && repeated(declared).is_some() && repeated(declared) == repeated(passed);
            (Some(passed).filter(|_| !is_same)?, format!("points to `{declared}`, but is given memory of `{passed}`"))
        }
        _ => return None,
    };
    let reason = match (declared, passed) {
        (Type::Struct(theirs), Type::Struct(ours)) if is_reordered(theirs, ours) => {
            format!("its fields are in the order {} in the kernel, and {} in the spec", names(theirs), names(ours))
        }
        _ => difference(declared, passed)?,
    };
    let is_same_name = declared.to_string() == passed.to_string();
    Some(if is_same_name {
        format!("takes another `{declared}` than the spec's: {reason}")
    } else {
        format!("{start}: {reason}")
    })
}

/// A sign changes no bits, and `ushort` is the usual stand-in for `half`.
fn kind(scalar: Scalar) -> Scalar {
    if matches!(scalar, Scalar::Float | Scalar::Double) { scalar } else { scalar.signed() }
}

/// The one kind of scalar that fills a type, with no padding.
fn repeated(ty: &Type) -> Option<Scalar> {
    let leaves = ty.leaves();
    let first = kind(leaves.first()?.scalar);
    (leaves.iter().all(|leaf| kind(leaf.scalar) == first) && leaves.len() * first.size() == ty.size()).then_some(first)
}

fn names(layout: &StructType) -> String {
    Vec::from_iter(layout.fields.iter().map(|field| format!("`{}`", field.name))).join(", ")
}

fn is_reordered(theirs: &StructType, ours: &StructType) -> bool {
    let [mut theirs, mut ours] = [theirs, ours].map(|it| Vec::from_iter(it.fields.iter().map(|field| &field.name)));
    let differ = theirs != ours;
    theirs.sort();
    ours.sort();
    differ && theirs == ours
}

fn difference(declared: &Type, passed: &Type) -> Option<String> {
    let (theirs, ours) = (declared.leaves(), passed.leaves());
    let at = |offset| ours.binary_search_by_key(&offset, |leaf: &Leaf| leaf.offset).ok().map(|at| &ours[at]);
    let is_missed = |leaf: &&Leaf| at(leaf.offset).is_none_or(|own| kind(own.scalar) != kind(leaf.scalar));
    let missed = theirs.iter().filter(|leaf| leaf.offset < passed.size()).find(is_missed);
    let described = |leaf: &Leaf| {
        format!("`{}`", format!("{} {}", leaf.scalar.name(), leaf.path.trim_start_matches('.')).trim_end())
    };
    match missed {
        Some(_) if declared.scalar().is_some() && passed.scalar().is_some() => {
            Some("the kernel gets the same bits, not the same values".into())
        }
        Some(leaf) => Some(format!(
            "at byte {} the kernel has {}, and the spec {}",
            leaf.offset,
            described(leaf),
            at(leaf.offset).map_or("the start of no field".into(), described)
        )),
        None => (declared.size() != passed.size())
            .then(|| format!("one takes {} bytes in the kernel, and {} in the spec", declared.size(), passed.size())),
    }
}
