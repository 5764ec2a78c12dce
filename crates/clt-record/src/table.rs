//! The core functions by their slot, each with the rules by which the layer logs its arguments.

use std::sync::LazyLock;

use clt_api::{Api, CType, Function, Parameter, Part, Role};
use clt_record_layer::plan::{self, Rule};

pub struct Logged {
    pub function: Function,
    pub rules: Vec<Rule>,
}

static BY_SLOT: LazyLock<Vec<Option<Logged>>> = LazyLock::new(|| {
    let (api, mut all) = (Api::core(), Vec::new());
    for (function, slot) in api.functions().map_while(|function| Some((function, function.slot?))) {
        all.resize_with(all.len().max(slot + 1), || None);
        let rules = function.parameters.iter().enumerate().map(|(index, it)| rule(function, index, it)).collect();
        all[slot] = Some(Logged { function: function.clone(), rules });
    }
    all
});

pub fn in_slot(slot: u64) -> Option<&'static Logged> {
    BY_SLOT.get(usize::try_from(slot).ok()?)?.as_ref()
}

pub fn named(name: &str) -> &'static Function {
    let mut all = BY_SLOT.iter().flatten().map(|logged| &logged.function);
    all.find(|function| &*function.name == name).expect("a core function")
}

pub fn constant(name: &str) -> u64 {
    Api::core().constant(name).expect("a core constant") as u64
}

pub fn for_plan() -> Vec<plan::Function> {
    let planned = |Logged { function, rules }: &Logged| plan::Function {
        name: function.name.to_string(),
        slot: function.slot.unwrap_or_default(),
        parameters: function.parameters.iter().map(|it| it.name.to_string()).zip(rules.iter().copied()).collect(),
    };
    BY_SLOT.iter().flatten().map(planned).collect()
}

fn rule(function: &Function, index: usize, parameter: &Parameter) -> Rule {
    let entry = match &parameter.ty {
        CType::Number(scalar, _) if scalar.size() < 8 => return Rule::Narrow,
        CType::Handle(kind) if &**kind == "cl_mem" => return Rule::Memory,
        CType::Pointer { to, .. } => &**to,
        _ => return Rule::Word,
    };
    let (count, size) =
        (parameter.counted_by.or(function.with_role(|it| *it == Role::SizeOf(index))), entry.size() as u64);
    match (&parameter.role, parameter.part, count) {
        (Role::Memory { .. }, ..) => Rule::Memory,
        (Role::Output { .. } | Role::Listing { .. } | Role::Answer { .. } | Role::ErrorCode | Role::UserData, ..) => {
            Rule::Word
        }
        (Role::Properties, ..) => Rule::Properties,
        (Role::Origin | Role::Region { .. }, ..) => Rule::Bytes(3 * size),
        (_, Some(Part::SubBufferRegion | Part::FillColor), _) => Rule::Bytes(16),
        (.., Some(count)) if entry.pointee().is_some_and(|it| *it != CType::Void) => {
            Rule::Texts { count, lengths: function.with_role(|it| *it == Role::LengthsOf(index)) }
        }
        (.., Some(count)) => Rule::List { count, entry: size },
        _ if *entry == CType::Char => Rule::Text,
        _ => Rule::Bytes(size),
    }
}
