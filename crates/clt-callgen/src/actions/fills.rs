//! Filling and migrating: the commands that use one memory and no data of the host.

use super::transfers::origin_in;
use crate::abilities::{FULL_PROFILE, OPENCL_2_1};
use crate::action::{Action, Id, Knob, Proposal, only_if, proposal};
use crate::bytes::{Contents, Wave};
use crate::dice::Dice;
use crate::image::{Format, Triple};
use crate::memory::{Block, Kind, LARGEST_TRANSFER, Memory};
use crate::script::{Call, list};
use crate::world::{Order, World};

#[derive(Clone)]
struct Fill {
    order: Order,
    memory: Id,
    /// In pixels or patterns.
    origin: Triple,
    region: Triple,
    /// The pattern has two to this power bytes.
    power: u64,
}

pub fn fill(dice: &mut Dice, world: &World) -> Proposal {
    let memory = world.pick_memory(dice, |_| true)?;
    let power = dice.between(0, memory.size.ilog2().min(7).into());
    let (origin, region) = area(memory, 1 << power, LARGEST_TRANSFER, dice);
    proposal(Fill { order: Order::propose(dice, world), memory: memory.id, origin, region, power })
}

/// The origin and region of some pixels, or of at most `most` bytes in whole units.
pub fn area(memory: &Memory, unit: u64, most: u64, dice: &mut Dice) -> (Triple, Triple) {
    if let Some(image) = memory.image() {
        let region = image.size.map(|length| dice.amount(length.min(most)));
        return (origin_in(image, region, dice), region);
    }
    let count = dice.amount(memory.size.min(most) / unit);
    ([dice.place(memory.size / unit - count), 0, 0], [count, 1, 1])
}

/// The colour whose pixel has the first bytes of `wave`.
fn colour(format: &Format, wave: Wave) -> String {
    let channel = |number: u64| {
        let number = if format.is_reversed() { [2, 1, 0, 3][number as usize] } else { number };
        let bytes = (number * format.channel_size..(number + 1) * format.channel_size).rev();
        let value = bytes.fold(0, |high, at| high << 8 | u64::from(wave.at(at)));
        if format.is_normalised() { format!("{value} / 255.0") } else { value.to_string() }
    };
    let channels = Vec::from_iter((0..4).map(channel)).join(", ");
    format!("{}({channels})", if format.is_normalised() { "float4" } else { "uint4" })
}

impl Action for Fill {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let (memory, wave) = (world.memory(self.memory)?, Wave::of(id));
        let unit = memory.image().map_or(1 << self.power.min(7), |image| image.format().pixel_size());
        let (offset, size) = (self.origin[0] * unit, self.region[0] * unit);
        let mut pattern = None;
        let (block, call, kind) = if let Some(image) = memory.image() {
            if image.format().is_normalised() {
                world.script.require(FULL_PROFILE);
            }
            let call = Call::new("clEnqueueFillImage").with(&memory.name).with(colour(image.format(), wave));
            let call = call.unless_zeros("origin", &image.shape().for_api(self.origin));
            let call = call.named("region", list(image.shape().for_api(self.region)));
            (memory.pixels(self.origin, self.region)?, call, "FILL_IMAGE")
        } else {
            let array = pattern.insert(world.script.array("pattern", unit, wave));
            let (call, kind) = if memory.kind == Kind::Svm {
                // Only there is an allocation aligned for the longest pattern.
                world.script.require(FULL_PROFILE);
                let call = Call::new("clEnqueueSVMMemFill").with(memory.pointer(offset)).with(array);
                (call.noting(offset > 0, "offset"), "SVM_MEMFILL")
            } else {
                let call = Call::new("clEnqueueFillBuffer").with(&memory.name).with(array);
                (call.unless_zero("offset", offset), "FILL_BUFFER")
            };
            let call = call.named("size", size).noting(unit > 1, &format!("of {unit}-byte patterns"));
            (memory.inside(Block::spaced([offset, 0, 0], [size, 1, 1], [0; 2])?)?, call, kind)
        };
        for (range, _) in block.pieces(block)? {
            let filled = Contents::filled(range.clone(), wave.repeating(unit).moved(0, range.start));
            world.memories.contents_mut(&memory).replace(range, filled);
        }
        world.enqueue(id, &self.order, call, kind, vec![memory.touch(true)])?;
        // The pattern is the host's again as soon as the call returns.
        if let Some(array) = pattern.filter(|_| world.schedule.is_held(id)) {
            world.script.write(array, "0".into());
        }
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { order, memory, origin, region, power } = self;
        let numbers = [power].into_iter().chain(region).chain(origin).map(Knob::Number);
        order.knobs().into_iter().chain(numbers).chain([Knob::Object(memory)]).collect()
    }
}

#[derive(Clone)]
struct Migrate {
    order: Order,
    memories: Vec<Id>,
    is_to_host: bool,
    drops_contents: bool,
}

pub fn migrate(dice: &mut Dice, world: &World) -> Proposal {
    let memories = (0..dice.between(1, 2)).filter_map(|_| Some(world.pick_memory(dice, |_| true)?.id)).collect();
    let order = Order::propose(dice, world);
    proposal(Migrate { order, memories, is_to_host: dice.one_in(2), drops_contents: dice.one_in(8) })
}

impl Action for Migrate {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let memories = self.memories.iter().map(|&id| world.memory(id)).collect::<Option<Vec<_>>>()?;
        let is_svm = memories.first()?.kind == Kind::Svm;
        for (at, memory) in memories.iter().enumerate() {
            only_if((memory.kind == Kind::Svm) == is_svm && memories[..at].iter().all(|it| it.store != memory.store))?;
            only_if(world.memories.get(memory.store)?.size <= LARGEST_TRANSFER)?;
            if self.drops_contents {
                only_if(memory.parent.is_none())?;
                *world.memories.contents_mut(memory) = Contents::default();
            }
        }
        let names = list(memories.iter().map(|memory| &memory.name));
        let (call, kind) = if is_svm {
            world.script.require(OPENCL_2_1);
            // Its type of command has a name only since OpenCL 3.0.
            (Call::new("clEnqueueSVMMigrateMem").named("svm_pointers", names), "")
        } else {
            (Call::new("clEnqueueMigrateMemObjects").named("mem_objects", names), "MIGRATE_MEM_OBJECTS")
        };
        let flags = [
            if self.is_to_host { "CL_MIGRATE_MEM_OBJECT_HOST" } else { "" },
            if self.drops_contents { "CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED" } else { "" },
        ];
        let touches = memories.iter().map(|memory| memory.touch(true)).collect();
        world.enqueue(id, &self.order, call.flags("flags", &flags), kind, touches)
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { order, memories, is_to_host, drops_contents } = self;
        let own = [Knob::Objects(memories), Knob::Flag(is_to_host), Knob::Flag(drops_contents)];
        order.knobs().into_iter().chain(own).collect()
    }
}
