//! The spec that runs a kernel.

use clt_print::{Entry, Value};

use super::listed;
use super::source::{KERNEL_NAME, parameters, source};
use super::types::{digits, fields, record_name, records, type_name};
use crate::abilities;
use crate::features::{self, Features};
use crate::run::Results;
use crate::tree::{Axis, Form, GroupSize, Home, Kernel, LATEST_LANGUAGE, Layout, Record, Space, Type, VariableId};

pub fn spec(kernel: &Kernel, results: &Results) -> String {
    let (features, launch) = (features::of_kernel(kernel), &kernel.launch);
    let host_types = parameters(kernel).map(|it| host_array(&kernel.variables[it].ty).0);
    let definition = |record: &Record| {
        let packed = if record.layout == Layout::Packed { "packed " } else { "" };
        Entry::new(record_name(record), Value::expression(format!("{packed}struct {}", fields(record))))
    };
    let buffer = |variable: VariableId| {
        let it = Some(&kernel.variables[variable])
            .filter(|it| matches!(it.home.space(), Space::Global | Space::Constant))?;
        let declaration = format!("{} = {}", host_type(&it.ty), data(&it.ty, &it.data));
        Some(Entry::new(kernel.name(variable), Value::Expression(declaration)))
    };
    let expected = |(&it, value): (&VariableId, &Vec<u64>)| {
        Entry::new(kernel.name(it), Value::Expression(data(&kernel.variables[it].ty, value)))
    };
    let range = |key, extent: fn(&Axis) -> usize| match &launch.axes[..] {
        [only] => Entry::new(key, Value::expression(extent(only))),
        all => Entry::new(key, Value::expression(format!("[{}]", listed(all.iter().map(extent))))),
    };
    let arguments = listed(parameters(kernel).map(|it| argument(kernel, it)));
    let entries = [
        Entry::list("requires", requirements(kernel, &features).into_iter().map(Value::Expression)),
        kernel.build.via.map(|route| Entry::new("via", Value::text(route))),
        options(kernel, &features).map(|options| Entry::new("options", Value::Text(options))),
        Some(Entry::new("source", Value::Text(source(kernel)))),
        Entry::map("types", records(host_types).map(definition)),
        Entry::map("buffers", parameters(kernel).filter_map(buffer)),
        Some(Entry::new("run", Value::expression(format!("{KERNEL_NAME}({arguments})")))),
        Some(range("global", Axis::global)),
        needs_group_size(kernel, &features).then(|| range("local", |axis| axis.local)),
        launch.has_offset().then(|| range("offset", |axis| axis.offset)),
        Entry::map("expect", results.iter().map(expected)),
    ];
    clt_print::write(&entries.into_iter().flatten().collect::<Vec<_>>(), clt_spec::Format::Yaml)
}

fn needs_group_size(kernel: &Kernel, features: &Features) -> bool {
    kernel.launch.group_size != GroupSize::Free
        || [features::BARRIER, features::LOCAL_MEMORY, features::SUB_GROUPS].iter().any(|it| features.contains(it))
        || kernel.expressions().iter().any(|it| matches!(it.form, Form::Id(id) if id.depends_on_groups()))
}

fn options(kernel: &Kernel, features: &Features) -> Option<String> {
    let mut options = kernel.build.options.clone();
    if features::need_latest_language(features) {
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
        Home::Argument => constructed(&it.ty, &mut it.data.iter().copied()),
        Home::LocalArgument => format!("local({})", host_type(&it.ty)),
        _ => kernel.name(variable),
    }
}

/// Takes the scalars that it needs.
fn constructed(ty: &Type, scalars: &mut dyn Iterator<Item = u64>) -> String {
    let parts = match ty.number() {
        Some(number) => listed(scalars.take(number.lanes).map(|bits| digits(number.scalar, bits))),
        None => listed(ty.parts().into_iter().map(|part| constructed(part, scalars))),
    };
    if ty.length().is_some() { format!("[{parts}]") } else { format!("{}({parts})", type_name(ty)) }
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
