//! One launch as a `run`, with its inputs and outputs.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail, ensure};
use clt_print::{Entry, Value};
use clt_syntax::parse::is_name;
use clt_value::Scalar;

use super::cast::Cast;
use super::line;
use super::steps::Steps;
use super::words::Words;
use crate::data::{Data, Files, Sort};
use crate::follow::{Action, Argument, Chosen, Made, Step, Story};
use crate::objects::{Id, Objects};
use crate::table::constant;

pub fn launch<'a>(
    story: &Story<'a>,
    chosen: &Chosen<'a>,
    made: &Made<'a>,
    files: &mut Files,
) -> anyhow::Result<Vec<Entry>> {
    let (objects, kernel) = (&story.objects, &made.kernel);
    kernel.problem.iter().try_for_each(|problem| bail!("{problem}"))?;
    ensure!(is_name(&kernel.name), "the kernel's name is not one of the language");
    ensure!(kernel.arguments.keys().copied().eq(0..kernel.arguments.len() as u64), "not all its arguments are set");
    let mut steps = Steps::new(Words::new(objects, Cast { is_one_context: true, ..Cast::default() }, files));
    let mut passed = Vec::new();
    for argument in kernel.arguments.values() {
        argument.each_object(&mut |id| passed.extend((!passed.contains(&id)).then_some(id)));
    }
    let (memory, others): (Vec<Id>, Vec<Id>) = passed.into_iter().partition(|id| objects.memory(*id).is_some());
    let mut setup = declare_memory(&mut steps.words, chosen, &memory)?;

    let plain = kernel.recipes.first().filter(|_| kernel.is_plain);
    plain.map(|recipe| steps.words.declarations.set_program(recipe, steps.words.files)).transpose()?;
    let program = made.program.filter(|_| plain.is_none());
    let needed = with_inputs(objects, others.into_iter().chain(program).collect());
    let makes_needed = |step: &Step| {
        let is_about_program = step.function.name.contains("Program") && step.status == 0;
        step.made.or(step.object(Some(0)).filter(|_| is_about_program)).is_some_and(|id| needed.contains(&id))
    };
    for action in
        story.actions.iter().take(made.actions).filter(|it| matches!(it, Action::Call(step) if makes_needed(step)))
    {
        steps.add(action)?;
    }
    let Steps { mut words, script, .. } = steps;
    for step in 0..script.sequence.len() {
        let fillings =
            script.holes(step).iter().map(|hole| hole.literal(words.files)).collect::<Result<Vec<_>, _>>()?;
        setup.push(Value::Map(line::entries(&line::filled(&script.shape(step).text, &fillings))));
    }

    let mut keys = Vec::from_iter(Entry::list("setup", setup));
    keys.extend(run(&mut words, made, program)?);
    let is_constant = |id: &Id| {
        let mut parameters = kernel.arguments.values().zip(kernel.parameters.iter().flat_map(|all| all.iter()));
        let is_it =
            |argument: &Argument| matches!(argument, Argument::Object(it) | Argument::Address(it, _) if it == id);
        chosen.before.get(id) == chosen.after.get(id)
            && parameters.any(|(it, parameter)| is_it(it) && parameter.is_read_only())
    };
    let mut expected = Vec::new();
    for (id, data) in memory.iter().filter(|id| !is_constant(id)).filter_map(|id| Some((*id, chosen.after.get(id)?))) {
        words.elements(id, data)?;
        expected.push(Entry::new(words.named[&id].text.clone(), Value::expression(words.take_line()?)));
    }
    let status = clt_api::Api::core().status_name(made.status).map_or(made.status.to_string(), str::to_owned);
    keys.push(Entry::map("expect", expected).unwrap_or_else(|| Entry::new("error", Value::expression(status))));
    Ok(words.declarations.entries().into_iter().chain(keys).collect())
}

fn run<'a>(words: &mut Words<'_, 'a>, made: &Made<'a>, program: Option<Id>) -> anyhow::Result<Vec<Entry>> {
    words.line.key("run").add(&made.kernel.name);
    words.joined("(", made.kernel.arguments.values().map(|argument| ("", argument)), ")")?;
    let (launch, has_offset) = (&made.launch, made.launch.offset.iter().any(|offset| *offset != 0));
    let offset = if has_offset { &launch.offset[..] } else { &[] };
    for (key, sizes) in [("global", &launch.global[..]), ("local", &launch.local), ("offset", offset)] {
        match sizes {
            [] => {}
            [only] => _ = words.line.key(key).number(*only),
            _ => _ = words.line.key(key).format(format_args!("{sizes:?}")),
        }
    }
    if let Some(program) = program {
        words.line.key("program");
        words.object(program);
    }
    Ok(line::entries(&words.take_line()?))
}

/// These objects, and the programs that any of them was compiled or linked with.
fn with_inputs(objects: &Objects, mut pending: Vec<Id>) -> BTreeSet<Id> {
    let mut all = BTreeSet::new();
    while let Some(id) = pending.pop() {
        pending.extend(objects.program(id).filter(|_| !all.contains(&id)).iter().flat_map(|program| &program.inputs));
        all.insert(id);
    }
    all
}

/// Gives the steps that make the arguments which are parts of one buffer.
fn declare_memory<'a>(words: &mut Words<'_, 'a>, chosen: &Chosen<'a>, memory: &[Id]) -> anyhow::Result<Vec<Value>> {
    let (objects, mut families, mut setup) = (words.objects, BTreeMap::<Id, Vec<Member>>::new(), Vec::new());
    for &id in memory {
        let name = words.give_name(id, &words.stem(id));
        let data = chosen.before.get(&id).with_context(|| format!("the contents of `{name}` could not be read"))?;
        let parents =
            std::iter::successors(Some(id), |id| objects[*id].parent.filter(|it| objects.memory(*it).is_some()));
        let origin = parents.clone().filter_map(|it| objects.memory(it)?.origin).fold(0, u64::saturating_add);
        families.entry(parents.last().unwrap_or(id)).or_default().push(Member { id, origin, data });
    }
    let mut alone = BTreeSet::new();
    for family in families.values_mut() {
        family.sort_by_key(|member| member.origin);
        match family.windows(2).any(|pair| pair[1].origin - pair[0].origin < pair[0].data.length()) {
            true => setup.extend(declare_family(words, family)?),
            false => alone.extend(family.iter().map(|member| member.id)),
        }
    }
    memory.iter().filter(|id| alone.contains(id)).try_for_each(|id| declare(words, *id, &chosen.before[id]))?;
    Ok(setup)
}

/// An argument, and where it starts in the buffer that it is a part of.
struct Member<'m, 'a> {
    id: Id,
    origin: u64,
    data: &'m Data<'a>,
}

fn declare<'a>(words: &mut Words<'_, 'a>, id: Id, data: &Data<'a>) -> anyhow::Result<()> {
    let (objects, name) = (words.objects, words.named[&id].text.clone());
    let image = objects.memory(id).and_then(|memory| memory.image.as_ref());
    match image.and_then(|it| Some((it, clt_api::image_pixel_type(it.order, it.channel_type)?))) {
        Some((image, pixel)) => {
            ensure!(image.kind != constant("CL_MEM_OBJECT_IMAGE1D_BUFFER"), "`{name}` is an image on a buffer");
            words.line.format(format_args!("{pixel}"));
            image.dimensions.iter().for_each(|length| _ = words.line.format(format_args!("[{length}]")));
        }
        None => words.array_type(objects.scalar(id), data.length()),
    }
    words.line.add(" = ");
    words.elements(id, data)?;
    let of_host = ["CL_MEM_USE_HOST_PTR", "CL_MEM_ALLOC_HOST_PTR", "CL_MEM_COPY_HOST_PTR"].map(constant);
    words.constants(id, of_host.into_iter().sum());
    let (declaration, all) = (Entry::new(name, Value::expression(words.take_line()?)), &mut words.declarations);
    match (image, objects[id].handle_type) {
        (Some(_), _) => all.images.push(declaration),
        (None, "") => all.svm.push(declaration),
        (None, _) => all.buffers.push(declaration),
    }
    Ok(())
}

/// Arguments that overlap become sub-buffers of one buffer again.
fn declare_family(words: &mut Words, family: &[Member]) -> anyhow::Result<Vec<Value>> {
    let (objects, whole, mut bytes) = (words.objects, words.names.take("whole").text, Vec::new());
    let mut steps = Vec::new();
    for Member { id, origin, data } in family {
        let (name, start) = (words.named[id].text.clone(), origin - family[0].origin);
        ensure!(objects.image_argument(*id).is_none(), "`{name}` is an image that shares memory with another argument");
        let (data, scalar) = (words.files.load(data)?, objects.scalar(*id));
        let end = start.checked_add(data.len() as u64).filter(|end| *end <= crate::data::LARGEST);
        bytes.resize(bytes.len().max(end.context("its arguments are parts of more than 1 GiB")? as usize), 0);
        bytes[start as usize..][..data.len()].copy_from_slice(&data);
        let region = format!("cl_buffer_region(origin = {start}, size = {})", data.len());
        words
            .line
            .key("call")
            .format(format_args!("{name} = clCreateSubBuffer({whole}, buffer_create_info = {region})"));
        if scalar != Scalar::UChar {
            words.line.map("let").add(&name).value().format(format_args!("view({name}, "));
            words.array_type(scalar, data.len() as u64);
            words.line.add(")");
        }
        steps.push(Value::Map(line::entries(&words.take_line()?)));
    }
    let file = line::file(Sort::Data, words.files.add(Sort::Data, &bytes)?);
    words.declarations.buffers.push(Entry::new(whole, Value::expression(format!("uchar[{}] = {file}", bytes.len()))));
    Ok(steps)
}
