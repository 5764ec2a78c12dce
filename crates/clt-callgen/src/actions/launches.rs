//! Samplers, arguments and launches. A launch sets only the arguments that differ from those that its kernel has.

use super::Kernel;
use crate::abilities::{IMAGES, OPENCL_2, OPENCL_2_1};
use crate::action::{Action, HOST, Id, Knob, Proposal, only_if, proposal};
use crate::bytes::{Contents, Wave};
use crate::dice::Dice;
use crate::handles::{Class, Fact};
use crate::image::{Image, Triple};
use crate::kernels::{AMOUNTS, Body, Job, MARGIN};
use crate::memory::{Block, Kind, Memory, copy, overlap};
use crate::script::{Call, list};
use crate::world::{Order, World};

const ADDRESSING: [&str; 4] =
    ["CL_ADDRESS_CLAMP_TO_EDGE", "CL_ADDRESS_CLAMP", "CL_ADDRESS_REPEAT", "CL_ADDRESS_MIRRORED_REPEAT"];
/// A constant argument may be this large on any device.
const LARGEST_CONSTANT: u64 = 1024;
/// Coordinates in a wider image might be rounded to another pixel.
const WIDEST_SAMPLED: u64 = 64;
const MOST_SAMPLES: u64 = 30;

#[derive(Clone, Copy)]
pub struct Sampler {
    addressing: u64,
    is_normalised: bool,
    has_list: bool,
}

pub fn sampler(dice: &mut Dice, world: &World) -> Proposal {
    world.pick_memory(dice, |memory| memory.image().is_some())?;
    proposal(Sampler { addressing: dice.below(4), is_normalised: !dice.one_in(3), has_list: dice.one_in(3) })
}

impl Sampler {
    /// The pixel that a coordinate names on an axis of this length, or `None` for the border.
    fn pixel(self, coordinate: i64, length: u64) -> Option<u64> {
        let length = length.cast_signed();
        let mirrored = coordinate.rem_euclid(2 * length);
        let pixel = match ADDRESSING[self.addressing as usize] {
            "CL_ADDRESS_CLAMP_TO_EDGE" => coordinate.clamp(0, length - 1),
            "CL_ADDRESS_CLAMP" => coordinate,
            "CL_ADDRESS_REPEAT" => coordinate.rem_euclid(length),
            _ => mirrored.min(2 * length - 1 - mirrored),
        };
        (0..length).contains(&pixel).then_some(pixel.cast_unsigned())
    }
}

impl Action for Sampler {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let addressing = ADDRESSING[self.addressing as usize];
        only_if(self.is_normalised || !addressing.ends_with("REPEAT"))?;
        world.script.require(IMAGES);
        let (name, normalised) =
            (world.script.name("sampler"), if self.is_normalised { "CL_TRUE" } else { "CL_FALSE" });
        let call = if self.has_list {
            world.script.require(OPENCL_2);
            let properties = ["CL_SAMPLER_NORMALIZED_COORDS", normalised, "CL_SAMPLER_ADDRESSING_MODE", addressing];
            Call::new("clCreateSamplerWithProperties").with("context").with(list(properties))
        } else {
            Call::new("clCreateSampler").with("context").with(normalised).with(addressing).with("CL_FILTER_NEAREST")
        };
        world.script.call(call.giving(&name));
        world.script.note_if(self.addressing > 0, addressing);
        world.script.note_if(self.is_normalised, "normalised coordinates");
        let facts = vec![Fact::equal("normalized_coords", normalised), Fact::equal("addressing_mode", addressing)];
        world.handles.add(id, Class::Sampler, &name, facts);
        world.samplers.insert(id, *self);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Flag(&mut self.has_list), Knob::Number(&mut self.addressing), Knob::Flag(&mut self.is_normalised)]
    }
}

#[derive(Clone)]
struct CloneKernel(Id);

pub fn clone(dice: &mut Dice, world: &World) -> Proposal {
    proposal(CloneKernel(dice.pick(world.handles.of(Class::Kernel))?))
}

impl Action for CloneKernel {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let (original, kernel) = (world.handles.name(self.0, Class::Kernel)?, world.kernels[&self.0].clone());
        only_if(kernel.arguments.iter().flatten().filter_map(|it| it.1).all(|it| !world.handles.is_released(it)))?;
        world.script.require(OPENCL_2_1);
        let name = world.script.name(kernel.body.name());
        world.script.call(Call::new("clCloneKernel").giving(&name).with(original));
        world.handles.add(id, Class::Kernel, &name, kernel.facts());
        world.kernels.insert(id, kernel);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Object(&mut self.0)]
    }
}

#[derive(Clone)]
struct Launch {
    order: Order,
    kernel: Id,
    /// From where to where, and the first byte of each that is no image.
    memories: [Id; 2],
    starts: [u64; 2],
    sampler: Id,
    /// Decides the last argument: the amount to add, or the room in local memory.
    value: u64,
    offset: Triple,
    groups: Triple,
    local: Triple,
    gives_local: bool,
    is_task: bool,
}

/// Whether the kernel can read, or write, this memory.
fn suits(body: Body, memory: &Memory, writes: bool) -> bool {
    let wants_image = if writes { body.job == Job::Paint } else { [Job::Fetch, Job::Sample].contains(&body.job) };
    let is_of_type = |image: Image| (image.shape, image.format) == (body.shape, body.format);
    let fits = writes || !body.reads_constant || (memory.kind == Kind::Buffer && memory.size <= LARGEST_CONSTANT);
    memory.kernels_may(writes) && fits && memory.image().map_or(!wants_image, |image| wants_image && is_of_type(image))
}

pub fn launch(dice: &mut Dice, world: &World) -> Proposal {
    let kernel = dice.pick(world.handles.of(Class::Kernel))?;
    let (body, set) = (world.kernels[&kernel].body, &world.kernels[&kernel].arguments);
    let mut pick = |at: usize| {
        let kept = set[at].as_ref().and_then(|(_, id)| world.memory((*id)?)).filter(|_| dice.one_in(2));
        kept.or_else(|| world.pick_memory(dice, |memory| suits(body, memory, at == 1)).cloned())
    };
    let memories = [pick(0)?, pick(1)?];
    let image = memories.iter().find_map(Memory::image);
    let room = memories.iter().filter(|memory| memory.image().is_none()).map(|memory| memory.size).min()?;
    let most = match image {
        Some(image) if body.job == Job::Sample => [image.size[0].min(3) + 2 * MARGIN, 4, 1],
        Some(image) => image.shape().for_api(image.size),
        None if dice.one_in(2) => [room.min(3000), 1, 1],
        None => [room.div_ceil(40).min(12), 5, dice.between(1, 4)],
    };
    let (is_task, gives_local) = (image.is_none() && dice.one_in(8), body.job == Job::Stage || dice.one_in(4));
    let local = most.map(|most| if gives_local && !is_task { dice.between(1, most.min(3)) } else { 1 });
    let groups = [0, 1, 2].map(|axis| if is_task { 1 } else { dice.amount(most[axis] / local[axis]) });
    let spare = [0, 1, 2].map(|axis| most[axis] - groups[axis] * local[axis]);
    let offset = spare.map(|spare| if is_task || dice.one_in(2) { 0 } else { dice.place(spare) });
    let sampler = dice.pick(world.handles.of(Class::Sampler)).unwrap_or(HOST);
    let (order, ids) = (Order::propose(dice, world), [memories[0].id, memories[1].id]);
    let value = dice.below(3) * dice.between(1, 2);
    let mut launch = Launch {
        order,
        kernel,
        memories: ids,
        starts: [0; 2],
        sampler,
        value,
        offset,
        groups,
        local,
        gives_local,
        is_task,
    };
    let used = launch.items(0, if image.is_some() { 4 } else { 1 })?.span().end;
    launch.starts = memories.map(|it| if dice.one_in(2) { 0 } else { dice.place(it.size.saturating_sub(used)) });
    if ids[0] == ids[1] && dice.one_in(2) {
        launch.starts[1] = launch.starts[0];
    }
    proposal(launch)
}

/// An argument's text, and the object that it names.
type Extra = (String, Option<Id>);

impl Launch {
    fn global(&self) -> Triple {
        [0, 1, 2].map(|axis| self.groups[axis] * self.local[axis])
    }

    /// The bytes of each local argument.
    fn room(&self) -> u64 {
        1 + 123 * self.value
    }

    /// The bytes that the work-items use in memory that is no image, at `unit` bytes each.
    fn items(&self, start: u64, unit: u64) -> Option<Block> {
        let ([x, y, z], [width, height, depth]) = (self.offset, self.global());
        Block::spaced([start + x * unit, y, z], [width * unit, height, depth], [x * unit, y])
    }

    fn block(&self, memory: &Memory, start: u64, unit: u64) -> Option<Block> {
        match memory.image() {
            Some(image) => memory.pixels(image.shape().for_api(self.offset), image.shape().for_api(self.global())),
            None => memory.inside(self.items(start, unit)?).filter(|_| start <= u32::MAX.into()),
        }
    }

    /// The arguments after `layout`, and what they make the kernel add.
    fn extras(&self, body: Body, from: &Memory, world: &mut World) -> Option<(Vec<Extra>, u64)> {
        Some(match body.job {
            Job::Shift => {
                let (name, lanes, lane_size) = AMOUNTS[body.amount as usize];
                let byte = 2 * self.value + 1;
                let value = format!("{name}(0x{})", format!("{byte:02x}").repeat(lane_size as usize));
                (vec![(value, None)], byte * lanes * lane_size)
            }
            Job::Stage => {
                only_if(self.gives_local || self.is_task)?;
                let room = self.room();
                let local = (format!("local(uchar[{room}])"), None);
                let size: u64 = self.local.iter().product();
                (vec![local.clone(), local, (format!("uint({room})"), None)], size + room - 1 + 3)
            }
            Job::Sample => {
                let (name, sampler) =
                    (world.handles.name(self.sampler, Class::Sampler)?, world.samplers[&self.sampler]);
                let [width, height, _] = if sampler.is_normalised { from.image()?.size } else { [1; 3] };
                (vec![(name, Some(self.sampler)), (format!("float2({width}, {height})"), None)], 0)
            }
            Job::Fetch | Job::Paint => (Vec::new(), 0),
        })
    }

    /// What the work-items read through the sampler, in their order.
    fn samples(&self, from: &Memory, world: &World) -> Option<Contents> {
        let (sampler, size, [width, height, depth]) =
            (world.samplers[&self.sampler], from.image()?.size, self.global());
        only_if(width * height <= MOST_SAMPLES && depth == 1 && size.iter().all(|&it| it <= WIDEST_SAMPLED))?;
        let mut samples = Contents::default();
        for item in 0..width * height {
            let pixel = |axis: usize, id: u64| {
                sampler.pixel((self.offset[axis] + id).cast_signed() - MARGIN.cast_signed(), size[axis])
            };
            let bytes = match pixel(0, item % width).zip(pixel(1, item / width)) {
                Some((x, y)) => world.memories.contents(from).part(from.pixels([x, y, 0], [1; 3])?.span(), 4 * item),
                None => Contents::filled(4 * item..4 * item + 4, Wave::constant(0)),
            };
            samples.replace(4 * item..4 * item + 4, bytes);
        }
        Some(samples)
    }

    /// Changes the model as the kernel will change the memory.
    fn predict(&self, body: Body, [from, to]: &[Memory; 2], amount: u64, world: &mut World) -> Option<()> {
        let unit = if [Job::Shift, Job::Stage].contains(&body.job) { 1 } else { 4 };
        let target = self.block(to, self.starts[1], unit)?;
        let packed = Block::spaced([0; 3], target.extent, [0; 2])?;
        let mut read = Contents::default();
        if body.job == Job::Sample {
            read = self.samples(from, world)?;
        } else {
            let source = self.block(from, self.starts[0], unit)?;
            let is_own = from.id == to.id && !body.reads_constant;
            let is_safe = is_own && (source == target || !overlap(&source.span(), &target.span()));
            only_if(is_safe || !from.touch(false).conflicts(&to.touch(true)))?;
            copy(world.memories.contents(from), &source.pieces(packed)?, &mut read);
        }
        only_if(read.defined_bytes() == packed.bytes() && (unit == 1 || from.store != to.store))?;
        copy(&read.plus(amount as u8), &packed.pieces(target)?, world.memories.contents_mut(to));
        Some(())
    }

    fn call(&self, kernel: &str, world: &mut World) -> Option<(Call, &'static str)> {
        let global = self.global();
        if self.is_task {
            only_if(global == [1; 3] && self.offset == [0; 3])?;
            // OpenCL 2.0 no longer says which type its command has.
            return Some((Call::new("clEnqueueTask").with(kernel), ""));
        }
        let dimensions = (1..3).rfind(|&axis| global[axis] > 1 || self.offset[axis] > 0).unwrap_or(0) + 1;
        let group: u64 = self.local.iter().product();
        if self.gives_local && group > 1 {
            let axes = (0..3).filter(|&axis| self.local[axis] > 1);
            axes.for_each(|axis| {
                world.script.require(format!("device.max_work_item_sizes[{axis}] >= {}", self.local[axis]))
            });
            world.script.go_on_if(format!("{kernel}.work_group_size >= {group}"));
        }
        let call = (Call::new("clEnqueueNDRangeKernel").with(kernel).noting(dimensions > 1, "in several dimensions"))
            .unless_zeros("global_work_offset", &self.offset[..dimensions])
            .named("global_work_size", list(&global[..dimensions]))
            .optional("local_work_size", self.gives_local.then(|| list(&self.local[..dimensions])));
        Some((call, "NDRANGE_KERNEL"))
    }
}

impl Action for Launch {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let (name, kernel) = (world.handles.name(self.kernel, Class::Kernel)?, world.kernels[&self.kernel].clone());
        let memories = [world.memory(self.memories[0])?, world.memory(self.memories[1])?];
        let [from, to] = &memories;
        only_if(suits(kernel.body, from, false) && suits(kernel.body, to, true))?;
        let (extras, amount) = self.extras(kernel.body, from, world)?;
        self.predict(kernel.body, &memories, kernel.bias + amount, world)?;

        // Shared memory is passed as a pointer to the first byte, and a buffer with that byte's place.
        let [source, target] = [0, 1].map(|at| match memories[at].kind {
            Kind::Buffer => (memories[at].name.clone(), self.starts[at]),
            Kind::Image(_) => (memories[at].name.clone(), 0),
            Kind::Svm => (memories[at].pointer(self.starts[at]), 0),
        });
        let items = self.items(0, 1)?;
        let layout = format!("uint4({}, {}, {}, {})", source.1, target.1, items.row, items.slice);
        let first = [(source.0, Some(from.id)), (target.0, Some(to.id)), (layout, None)];
        let arguments = Vec::from_iter(first.into_iter().chain(extras).map(Some));
        for (index, (new, old)) in arguments.iter().zip(&kernel.arguments).enumerate() {
            world.script.note_if(old.is_some(), if new == old { "a kept argument" } else { "a changed argument" });
            let Some((value, _)) = new.as_ref().filter(|_| new != old) else { continue };
            world.script.call(match memories.get(index).is_some_and(|memory| memory.kind == Kind::Svm) {
                true => Call::new("clSetKernelArgSVMPointer").with(&name).with(index).with(value),
                false => Call::new("clSetKernelArg").plain().with(&name).with(index).named("arg_value", value),
            });
        }
        let local_bytes = if kernel.body.job == Job::Stage { 2 * self.room() } else { 0 };
        world.kernels.insert(self.kernel, Kernel { arguments, local_bytes, ..kernel });
        let (call, kind) = self.call(&name, world)?;
        world.enqueue(id, &self.order, call, kind, vec![from.touch(false), to.touch(true)])
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { order, kernel, memories, starts, sampler, value, offset, groups, local, gives_local, is_task } =
            self;
        let numbers = groups.iter_mut().chain(offset).chain(local).chain(starts).chain([value]).map(Knob::Number);
        let objects = [kernel, sampler].into_iter().chain(memories).map(Knob::Object);
        order.knobs().into_iter().chain([is_task, gives_local].map(Knob::Flag)).chain(numbers).chain(objects).collect()
    }
}
