//! Edits of the launch, the build and the sizes of buffers.

use super::edit::Edit;
use crate::run::Trace;
use crate::tree::{Axis, Build, Form, GroupSize, Kernel, Launch, Space, VariableId};

/// All at once, since the build seldom matters.
pub fn plain_build(_: &Kernel, _: &Trace) -> Vec<Edit> {
    vec![Edit::new(|kernel| {
        kernel.build = Build { contracts: kernel.build.contracts, ..Build::default() };
        kernel.launch.group_size = GroupSize::Given;
    })]
}

pub fn plainer_build(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let changes: [fn(&mut Kernel); 6] = [
        |kernel| kernel.build.leaves_private_unsaid = false,
        |kernel| kernel.build.via = None,
        |kernel| kernel.build.restricts_buffers = false,
        |kernel| kernel.build.has_wide_ids = false,
        |kernel| kernel.build.contracts = true,
        |kernel| kernel.launch.group_size = GroupSize::Given,
    ];
    let options = kernel.build.options.iter().map(|&it| Edit::new(move |kernel| _ = kernel.build.options.remove(it)));
    changes.into_iter().map(Edit::new).chain(options).collect()
}

pub fn smaller_launch(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let (old, size) = (&kernel.launch, kernel.launch.items_in_group());
    let lines = [(1, 1), (1, size), (old.groups(), size)];
    let mut all: Vec<_> = lines.into_iter().map(|(groups, local)| Launch::line(groups, local).axes).collect();
    for (at, &axis) in old.axes.iter().enumerate() {
        let locals = [axis.local.next_power_of_two() / 2, axis.local - 1].map(|local| Axis { local, ..axis });
        for smaller in [Axis { offset: 0, ..axis }, Axis { groups: axis.groups - 1, ..axis }].into_iter().chain(locals)
        {
            let mut axes = old.axes.clone();
            axes[at] = smaller;
            all.extend((smaller.global() > 0).then_some(axes));
        }
    }
    all.into_iter().map(|axes| Edit::new(|kernel| kernel.launch.axes = axes)).collect()
}

/// All to one element for each work-item, and then each to a half.
pub fn shorter_arrays(kernel: &Kernel, _: &Trace) -> Vec<Edit> {
    let given = kernel.used().into_iter().filter(|&it| !kernel.variables[it].home.is_declared());
    let arrays: Vec<_> = given.filter_map(|it| Some((it, kernel.variables[it].ty.length()?))).collect();
    let needed = |array: VariableId| match kernel.variables[array].home.space() {
        Space::Local => kernel.launch.items_in_group(),
        _ => kernel.launch.items(),
    };
    let fitted: Vec<_> = arrays.iter().map(|&(array, length)| (array, length.min(needed(array)))).collect();
    let halved = arrays.into_iter().map(|(array, length)| vec![(array, length.div_ceil(2))]);
    [fitted]
        .into_iter()
        .chain(halved)
        .map(|all| Edit::new(|kernel| all.into_iter().for_each(|it| shorten(kernel, it))))
        .collect()
}

fn shorten(kernel: &mut Kernel, (array, length): (VariableId, usize)) {
    let variable = &mut kernel.variables[array];
    let ty = variable.ty.element().expect("an array").clone().array(length);
    variable.data = variable.data.iter().copied().take(ty.leaves().len()).collect();
    variable.ty = ty.clone();
    kernel.each_expression_mut(|it| {
        if it.form == Form::Variable(array) {
            it.ty = ty.clone();
        }
    });
}
