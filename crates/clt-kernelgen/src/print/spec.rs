//! The spec that runs a kernel.

use super::listed;
use super::source::{KERNEL_NAME, parameters, source};
use super::types::{digits, fields, record_name, records, type_name};
use crate::abilities;
use crate::features::{self, Features};
use crate::run::Results;
use crate::tree::{Axis, Form, GroupSize, Home, Kernel, LATEST_LANGUAGE, Layout, Type, VariableId};

enum Value {
    Text(String),
    Expression(String),
    List(Vec<String>),
    Map(Vec<(String, String)>),
}

pub fn spec(kernel: &Kernel, results: &Results) -> String {
    let (features, launch) = (features::of_kernel(kernel), &kernel.launch);
    let is_buffer =
        |&it: &VariableId| !kernel.variables[it].data.is_empty() && kernel.variables[it].home != Home::Argument;
    let buffers: Vec<_> =
        parameters(kernel).filter(is_buffer).map(|it| (kernel.name(it), &kernel.variables[it])).collect();
    let host_types: Vec<_> = parameters(kernel).map(|it| host_array(&kernel.variables[it].ty).0).collect();
    let definition = |record| {
        let (name, fields) = (record_name(record), fields(record));
        (name, format!("{}struct {fields}", if record.layout == Layout::Packed { "packed " } else { "" }))
    };
    let buffers =
        buffers.into_iter().map(|(name, it)| (name, format!("{} = {}", host_type(&it.ty), data(&it.ty, &it.data))));
    let expected = results.iter().map(|(&it, value)| (kernel.name(it), data(&kernel.variables[it].ty, value)));
    let range = |extent: fn(&Axis) -> usize| match &launch.axes[..] {
        [only] => Value::Expression(extent(only).to_string()),
        all => Value::Expression(format!("[{}]", listed(all.iter().map(extent)))),
    };
    let arguments = listed(parameters(kernel).map(|it| argument(kernel, it)));
    let entries = [
        ("requires", Some(Value::List(requirements(kernel, &features)))),
        ("via", kernel.build.via.map(|route| Value::Text(route.to_owned()))),
        ("options", options(kernel, &features).map(Value::Text)),
        ("source", Some(Value::Text(source(kernel)))),
        ("types", Some(Value::Map(records(host_types).map(definition).collect()))),
        ("buffers", Some(Value::Map(buffers.collect()))),
        ("run", Some(Value::Expression(format!("{KERNEL_NAME}({arguments})")))),
        ("global", Some(range(Axis::global))),
        ("local", needs_group_size(kernel, &features).then(|| range(|axis| axis.local))),
        ("offset", launch.has_offset().then(|| range(|axis| axis.offset))),
        ("expect", Some(Value::Map(expected.collect()))),
    ];
    yaml(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

fn yaml(entries: impl Iterator<Item = (&'static str, Value)>) -> String {
    let lines = |key, lines: Vec<String>| {
        if lines.is_empty() { String::new() } else { format!("{key}\n  {}\n", lines.join("\n  ")) }
    };
    let entry = |(key, value)| match value {
        Value::Text(text) if text.contains('\n') => lines(format!("{key}: |"), text.lines().map(Into::into).collect()),
        Value::Text(text) | Value::Expression(text) => format!("{key}: {text}\n"),
        Value::List(items) => lines(format!("{key}:"), items.iter().map(|it| format!("- {it}")).collect()),
        Value::Map(all) => lines(format!("{key}:"), all.iter().map(|(key, it)| format!("{key}: {it}")).collect()),
    };
    entries.map(entry).collect()
}

fn needs_group_size(kernel: &Kernel, features: &Features) -> bool {
    kernel.launch.group_size != GroupSize::Free
        || [features::BARRIER, features::LOCAL_MEMORY, features::SUB_GROUPS].iter().any(|it| features.contains(it))
        || kernel.expressions().iter().any(|it| matches!(it.form, Form::Id(id) if id.depends_on_groups()))
}

fn options(kernel: &Kernel, features: &Features) -> Option<String> {
    let mut options = kernel.build.options.clone();
    if features.contains(features::SUB_GROUPS) || features.contains(features::GENERIC_SPACE) {
        options.retain(|option| !option.starts_with("-cl-std"));
        options.insert(LATEST_LANGUAGE);
    }
    (!options.is_empty()).then(|| Vec::from_iter(options).join(" "))
}

fn requirements(kernel: &Kernel, features: &Features) -> Vec<String> {
    let needs: [(&[&str], &str); 7] = [
        (&[features::DOUBLE], abilities::DOUBLE),
        (&[features::HALF], abilities::HALF),
        (&[features::LONG], abilities::LONG),
        (&[features::SUB_GROUPS], abilities::SUB_GROUPS),
        (&[features::GENERIC_SPACE], abilities::GENERIC_SPACE),
        (&[features::UNION, features::BYTE_CAST], "device.endian_little"),
        // An embedded device may round towards zero, and need not have atomic functions.
        (&[features::FLOAT, features::ATOMIC], r#"device.profile == "FULL_PROFILE""#),
    ];
    let needed = needs.into_iter().filter(|(by, _)| by.iter().any(|it| features.contains(it))).map(|(_, it)| it);
    let mut all: Vec<_> = ["opencl_c >= 1.2"].into_iter().chain(needed).map(str::to_owned).collect();
    let size = kernel.launch.items_in_group();
    if size > 1 && needs_group_size(kernel, features) {
        all.push(format!("device.max_work_group_size >= {size}"));
        let later = kernel.launch.axes.iter().enumerate().skip(1).filter(|(_, axis)| axis.local > 1);
        all.extend(later.map(|(at, axis)| format!("device.max_work_item_sizes[{at}] >= {}", axis.local)));
    }
    all
}

fn argument(kernel: &Kernel, variable: VariableId) -> String {
    let it = &kernel.variables[variable];
    match it.home {
        Home::Argument => format!("{}({})", type_name(&it.ty), listed(scalars(&it.ty, &it.data))),
        Home::LocalArgument => format!("local({})", host_type(&it.ty)),
        _ => kernel.name(variable),
    }
}

/// The element and length of the one-dimensional array that a spec declares. It knows a union by its first member.
fn host_array(ty: &Type) -> (&Type, usize) {
    match ty {
        Type::Array(element, length) => (host_array(element).0, host_array(element).1 * length),
        Type::Record(record) if record.layout == Layout::Union => host_array(&record.fields[0]),
        _ => (ty, 1),
    }
}

fn host_type(ty: &Type) -> String {
    let (element, length) = host_array(ty);
    format!("{}[{length}]", type_name(element))
}

fn scalars(ty: &Type, value: &[u64]) -> Vec<String> {
    ty.leaves().into_iter().zip(value).map(|((_, scalar), &bits)| digits(scalar, bits)).collect()
}

fn data(ty: &Type, value: &[u64]) -> String {
    let scalars = scalars(ty, value);
    let is_uniform = host_array(ty).0.number().is_some() && scalars.iter().all(|it| *it == scalars[0]);
    if is_uniform { scalars[0].clone() } else { format!("[{}]", listed(scalars)) }
}
