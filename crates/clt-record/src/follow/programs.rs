//! Programs, their kernels, and the kernels' arguments.

use std::collections::HashMap;
use std::rc::Rc;

use clt_api::{Effect, Part};
use clt_record_layer::format::{Kind, Record, digest, texts, words};
use clt_source::Variable;
use clt_value::{Scalar, Type};

use super::memory::refuse_pointers;
use super::{Action, Argument, Followed, Step, World, text};
use crate::data::Data;
use crate::headers::Answer;
use crate::log::Call;
use crate::objects::{Detail, Id, Kernel, Objects, Program};
use crate::sources::Recipe;
use crate::table::{self, constant};

#[derive(Default)]
pub struct Builds<'a> {
    /// What clt said of the headers of each program's next build.
    answers: HashMap<u64, &'a [u8]>,
}

impl<'a> Builds<'a> {
    pub fn note(&mut self, world: &mut World, record: &Record<'a>) {
        if record.kind == Kind::Headers {
            self.answers.insert(record.number(0), record.bytes(0));
            return;
        }
        let program = world.handles.get(record.number(0)).and_then(|id| world.story.objects.program(id));
        if let Some([recipe]) = program.filter(|program| program.is_plain).map(|program| &program.recipes[..]) {
            let digests =
                record.blobs.iter().filter_map(|blob| Some(u128::from_le_bytes(blob.inline()?.try_into().ok()?)));
            world.sources.of_binaries.extend(digests.map(|digest| (digest, recipe.clone())));
        }
    }

    pub fn follow(&mut self, world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>) -> Followed<()> {
        let (function, subject) = (call.function(), step.object(Some(0)));
        if let Some(program) = subject.filter(|_| step.made.is_some()) {
            build_stand_in(world, program)?;
        }
        match (step.made, function.returns.handle(), call.name()) {
            (Some(made), Some("cl_program"), _) => add_program(world, call, step, made),
            (Some(made), Some("cl_kernel"), _) => {
                let objects = &mut world.story.objects;
                let original = subject.and_then(|it| Some((objects.kernel(it)?.clone(), objects[it].parent)));
                let (kernel, program) = original
                    .unwrap_or_else(|| (kernel_of(objects, subject, call.pointee(1).unwrap_or_default()), subject));
                (objects[made].detail, objects[made].parent) = (Detail::Kernel(kernel.into()), program);
            }
            _ if function.effect == Effect::Builds => return self.build(world, call, step),
            (.., "clSetKernelArg" | "clSetKernelArgSVMPointer") => return set_argument(world, call, step),
            (.., "clSetKernelExecInfo") => {
                if call.word(1) == constant("CL_KERNEL_EXEC_INFO_SVM_PTRS") {
                    let pointers = words(call.pointee(3).unwrap_or_default()).map(|it| world.handles.address(it));
                    step.set(3, Some(Argument::List(pointers.collect::<Followed<_>>()?)));
                }
                if let Some(kernel) = subject.and_then(|it| world.story.objects.kernel_mut(it)) {
                    kernel.problem = Some("`run` cannot say what clSetKernelExecInfo does".to_owned());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn build(&mut self, world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>) -> Followed<()> {
        let (parameter, answer) = (call.function().part(Part::BuildOptions), self.answers.remove(&call.word(0)));
        let Some((parameter, id)) = parameter.zip(step.object(Some(0))) else { return Ok(()) };
        let mut inputs = Vec::new();
        step.arguments.iter().skip(1).for_each(|(_, it)| it.each_object(&mut |input| inputs.push(input)));
        let Some(program) = world.story.objects.program_mut(id) else { return Ok(()) };
        if program.first_options.is_some() && call.status() != 0 {
            return Err("what is refused for a binary may not be for its source".to_owned());
        }
        let mut options = call.pointee(parameter).unwrap_or_default();
        if let Some(answer) = answer.map(Answer::read) {
            if !answer.problem.is_empty() {
                return Err(format!("its headers could not be saved: {}", String::from_utf8_lossy(answer.problem)));
            }
            options = answer.options;
            program.source = Some(answer.source).filter(|it| !it.is_empty()).map(Rc::from).or(program.source.take());
        }
        let options = program.first_options.clone().unwrap_or_else(|| String::from_utf8_lossy(options).trim().into());
        step.set(parameter, (!options.is_empty()).then(|| text(options.as_bytes())).transpose()?);
        program.builds += 1;
        if call.status() == 0 {
            program.recipes = Vec::from_iter(program.source.clone().map(|source| Recipe { source, options }));
            program.is_plain = call.name() == "clBuildProgram";
            program.inputs.extend(inputs);
        }
        Ok(())
    }
}

fn add_program<'a>(world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>, made: Id) {
    let (objects, mut program) = (&mut world.story.objects, Program::default());
    match call.name() {
        "clCreateProgramWithSource" => {
            program.source = Some(Vec::from_iter(texts(call.pointee(2).unwrap_or_default())).concat().into());
        }
        "clCreateProgramWithBinary" => {
            let binary = texts(call.pointee(4).unwrap_or_default()).next().unwrap_or_default();
            match world.sources.of_binaries.get(&digest(binary)).cloned() {
                Some(Recipe { source, options }) => {
                    (program.source, program.first_options) = (Some(source), Some(options))
                }
                None => _ = world.story.notes.insert(BINARY_NOTE.to_owned()),
            }
        }
        "clLinkProgram" => {
            step.arguments.iter().skip(1).for_each(|(_, it)| it.each_object(&mut |input| program.inputs.push(input)));
            let inputs = Vec::from_iter(program.inputs.iter().filter_map(|input| objects.program(*input)));
            program.recipes = inputs.iter().flat_map(|input| input.recipes.clone()).collect();
            let has_options = !call.pointee(3).unwrap_or_default().trim_ascii().is_empty();
            program.is_plain = !has_options && matches!(inputs[..], [only] if only.inputs.is_empty());
        }
        _ => {}
    }
    if program.source.is_some() {
        step.function = table::named("clCreateProgramWithSource");
        step.arguments.truncate(1);
        step.set(2, Some(Argument::Source(made)));
    }
    objects[made].detail = Detail::Program(program.into());
}

/// Some drivers give the kernels of a binary that was never built. A source that stands for it must be.
fn build_stand_in(world: &mut World, id: Id) -> Followed<()> {
    let Some(program) = world.story.objects.program_mut(id).filter(|program| program.builds == 0) else {
        return Ok(());
    };
    let Some((source, options)) = program.source.clone().zip(program.first_options.clone()) else { return Ok(()) };
    let mut step = Step::new(table::named("clBuildProgram"), vec![(0, Argument::Object(id))]);
    step.set(3, (!options.is_empty()).then(|| text(options.as_bytes())).transpose()?);
    (program.recipes, program.is_plain, program.builds) = (vec![Recipe { source, options }], true, 1);
    world.story.push(Action::Call(step));
    Ok(())
}

const BINARY_NOTE: &str = "A program comes from a binary whose source was not seen, so it suits only this driver and \
    device. If the application keeps a cache, empty that and record again";

fn kernel_of<'a>(objects: &mut Objects, program: Option<Id>, name: &[u8]) -> Kernel<'a> {
    let mut kernel = Kernel { name: String::from_utf8_lossy(name).into(), ..Kernel::default() };
    if let Some(program) = program.and_then(|program| objects.program_mut(program)) {
        program.first_kernel.get_or_insert_with(|| kernel.name.clone());
        (kernel.recipes, kernel.is_plain) = (program.recipes.clone(), program.is_plain);
    }
    kernel
}

/// Each by its name, since drivers list them in different orders.
pub fn make_kernels<'a>(world: &mut World<'_, 'a>, call: &Call<'a>) -> Followed<()> {
    let program = world.handles.of_type(call.word(0), "cl_program", &world.story.objects)?;
    build_stand_in(world, program)?;
    for (handle, name) in texts(call.taken().inline().unwrap_or_default()).filter_map(<[u8]>::split_first_chunk) {
        let kernel = kernel_of(&mut world.story.objects, Some(program), name);
        let made = world.story.objects.add("cl_kernel", Some(program), Detail::Kernel(kernel.into()));
        world.handles.insert(u64::from_le_bytes(*handle), made);
        let step = Step::new(table::named("clCreateKernel"), vec![(0, Argument::Object(program)), (1, text(name)?)]);
        world.story.push(Action::Call(Step { made: Some(made), ..step }));
    }
    Ok(())
}

fn set_argument<'a>(world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>) -> Followed<()> {
    let parameters = step.object(Some(0)).and_then(|kernel| world.story.objects.kernel_mut(kernel)).map(|kernel| {
        let read =
            || kernel.recipes.iter().find_map(|it| world.sources.parameters(it, &kernel.name)).unwrap_or_default();
        kernel.parameters.get_or_insert_with(read).clone()
    });
    let (index, last) = (call.word(1), call.function().parameters.len() - 1);
    let parameter = parameters.as_ref().and_then(|all| all.get(index as usize));
    let argument = match call.name() {
        "clSetKernelArg" => value(world, call, parameter)?,
        _ => world.handles.address(call.word(last))?,
    };
    step.arguments.retain(|(index, _)| *index < 2);
    step.set(last, Some(argument.clone()));
    if call.status() == 0 {
        let objects = &mut world.story.objects;
        argument.each_object(&mut |memory| parameter.into_iter().for_each(|it| describe(objects, memory, it)));
        step.object(Some(0)).and_then(|it| objects.kernel_mut(it)).map(|it| it.arguments.insert(index, argument));
    }
    Ok(())
}

fn value<'a>(world: &World<'_, 'a>, call: &Call<'a>, parameter: Option<&Variable>) -> Followed<Argument<'a>> {
    let (size, objects) = (call.word(2), &world.story.objects);
    let is_pointer = parameter.is_some_and(|it| it.is_pointer && !it.is("local"));
    let bytes = match (call.word(3), call.pointee(3)) {
        (0, _) if size == 8 && is_pointer => return Ok(Argument::null()),
        (0, _) if (1..=u64::from(u32::MAX)).contains(&size) => return Ok(Argument::Local(size)),
        (_, Some(bytes)) if (1..=1 << 16).contains(&bytes.len()) => bytes,
        _ => return Err(format!("it passes {size} bytes")),
    };
    if let Ok(word) = bytes.try_into().map(u64::from_le_bytes) {
        let is_argument = |id: &Id| {
            ["cl_mem", "cl_sampler", "cl_command_queue"].contains(&objects[*id].handle_type)
                && (objects[*id].references > 0 || is_pointer && call.status() == 0)
        };
        match world.handles.get(word).filter(is_argument) {
            Some(id) => return Ok(Argument::Object(id)),
            None if word == 0 && is_pointer => return Ok(Argument::null()),
            None if word != 0 && (is_pointer || call.status() != 0) => {
                return Err("it passes memory that no recorded call has made".to_owned());
            }
            None => {}
        }
    }
    refuse_pointers(world, &Data::Bytes(bytes.into()))?;
    let ty = parameter.filter(|it| !it.is_pointer).and_then(|it| it.ty.clone());
    Ok(Argument::Value(bytes, ty.filter(|ty| ty.size() == bytes.len() && ty.scalar().is_some())))
}

/// Takes a name and a type for some memory, and for what it is a part of, from a parameter.
fn describe(objects: &mut Objects, id: Id, parameter: &Variable) {
    let (scalar, parent) = (parameter.ty.as_ref().and_then(Type::scalar), objects[id].parent);
    for (id, name) in [(Some(id), parameter.name.as_str()), (parent, "whole")] {
        let Some(memory) = id.and_then(|id| objects.memory_mut(id)) else { continue };
        memory.name.get_or_insert_with(|| name.to_owned());
        memory.scalar = match (memory.scalar, scalar) {
            // As reals, integers that look like NaN would all be equal.
            (Some(old), Some(new)) if old != new => {
                [old, new].map(Scalar::unsigned).into_iter().min_by_key(|it| it.size())
            }
            (old, new) => old.or(new),
        };
    }
}
