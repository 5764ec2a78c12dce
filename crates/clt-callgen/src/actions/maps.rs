//! Mapping and unmapping.

use super::fills::area;
use crate::action::{Action, Id, Knob, Proposal, only_if, proposal};
use crate::bytes::{Contents, Wave};
use crate::dice::Dice;
use crate::image::Triple;
use crate::memory::{Block, Kind, LARGEST_TRANSFER, Memory, Touch, copy, overlap};
use crate::schedule::{Command, State};
use crate::script::{Call, list};
use crate::world::{Order, Sight, World};

const FLAGS: [&str; 4] =
    ["CL_MAP_READ", "CL_MAP_WRITE", "CL_MAP_READ | CL_MAP_WRITE", "CL_MAP_WRITE_INVALIDATE_REGION"];
const INVALIDATING: u64 = 3;
/// The channels of a mapped image are listed one by one.
const MOST_CHANNELS: u64 = 128;

#[derive(Clone)]
pub struct Mapping {
    pub memory: Memory,
    /// The array that shows it: a name of its own, or that of the shared memory.
    name: String,
    /// Where it starts in that array, and how long the array is.
    first: u64,
    length: u64,
    block: Block,
    flags: u64,
}

impl Mapping {
    fn writes(&self) -> bool {
        self.flags > 0
    }

    /// Whether a command may use the memory while it is mapped.
    pub fn allows(&self, touch: &Touch) -> bool {
        touch.store != self.memory.store || !(touch.writes || self.writes())
    }

    fn may_join(&self, other: &Self) -> bool {
        let is_apart = self.memory.id == other.memory.id && !overlap(&self.block.span(), &other.block.span());
        is_apart || self.allows(&other.memory.touch(other.writes()))
    }

    /// The same rows without gaps, as the array shows them.
    fn shown(&self) -> Option<Block> {
        Block::spaced([self.first, 0, 0], self.block.extent, [0; 2])
    }

    /// The entries of a `write` or an `expect`.
    fn entries(&self, contents: &Contents) -> Vec<(String, String)> {
        let Some(image) = self.memory.image() else { return contents.expectations(&self.name, self.length) };
        let channels = contents.list(0..self.length, image.format().channel_size);
        Vec::from_iter(channels.contains(char::is_numeric).then(|| (self.name.clone(), channels)))
    }

    fn command(&self, [buffer, image, svm]: [&'static str; 3]) -> Command {
        let type_name = match self.memory.kind {
            Kind::Buffer => buffer,
            Kind::Image(_) => image,
            Kind::Svm => svm,
        };
        Command { type_name, touches: vec![self.memory.touch(self.writes())], ..Command::default() }
    }
}

#[derive(Clone)]
struct Map {
    order: Order,
    memory: Id,
    origin: Triple,
    region: Triple,
    flags: u64,
    is_asynchronous: bool,
}

pub fn map(dice: &mut Dice, world: &World) -> Proposal {
    let memory = world.pick_memory(dice, |_| true)?;
    let (origin, region) = area(memory, 1, if memory.image().is_some() { 4 } else { LARGEST_TRANSFER }, dice);
    let (order, flags) = (Order::propose(dice, world), dice.below(FLAGS.len()));
    proposal(Map { order, memory: memory.id, origin, region, flags, is_asynchronous: dice.one_in(2) })
}

impl Action for Map {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let (memory, flags) = (world.memory(self.memory)?, FLAGS[self.flags as usize]);
        only_if((self.flags == 0 || memory.host_may(true)) && (!flags.contains("READ") || memory.host_may(false)))?;
        let (offset, size) = (self.origin[0], self.region[0]);
        let block = match memory.image() {
            Some(image) => (memory.pixels(self.origin, self.region))
                .filter(|block| block.bytes() <= MOST_CHANNELS * image.format().channel_size)?,
            None => memory.inside(Block::spaced([offset, 0, 0], [size, 1, 1], [0; 2])?)?,
        };
        let (name, first, length) = match memory.kind {
            Kind::Svm => (memory.name.clone(), offset, memory.size),
            _ => (world.script.name("mapped"), 0, block.bytes()),
        };
        let call = match memory.kind {
            Kind::Buffer => {
                (Call::new("clEnqueueMapBuffer").giving(&name).with(&memory.name).named("map_flags", flags))
                    .unless_zero("offset", offset)
                    .named("size", size)
            }
            Kind::Image(image) => (Call::new("clEnqueueMapImage").giving(&name).with(&memory.name))
                .named("map_flags", flags)
                .unless_zeros("origin", &image.shape().for_api(self.origin))
                .named("region", list(image.shape().for_api(self.region))),
            Kind::Svm => (Call::new("clEnqueueSVMMap").named("flags", flags))
                .named("svm_ptr", memory.pointer(offset))
                .named("size", size),
        };
        let mapping = Mapping { memory: memory.clone(), name, first, length, block, flags: self.flags };
        let mut others = world.mappings.values().filter(|other| other.memory.store == memory.store).peekable();
        let call = call.noting(others.peek().is_some(), "of mapped memory").noting(self.flags > 0, flags);
        // OpenCL does not say what mapping shared memory twice means.
        only_if(others.all(|other| memory.kind != Kind::Svm && other.may_join(&mapping)))?;

        let mut shown = Contents::default();
        copy(world.memories.contents(&memory), &block.pieces(mapping.shown()?)?, &mut shown);
        if self.flags != INVALIDATING && memory.host_may(false) {
            world.when_over(id, Sight::Data(mapping.entries(&shown)));
        }
        if let (Some((array, skew)), Kind::Buffer) = (&memory.lender, memory.kind) {
            let lent = format!("address({}[0]) == address({array}[{}])", mapping.name, skew + block.start);
            world.when_over(id, Sight::Check(lent));
        }
        let call = call.optional("blocking_map", self.is_asynchronous.then_some("CL_FALSE"));
        world.submit(id, &self.order, call, mapping.command(["MAP_BUFFER", "MAP_IMAGE", "SVM_MAP"]))?;
        world.mappings.insert(id, mapping);
        if self.is_asynchronous { Some(()) } else { world.block_on(&[id], State::Delivered) }
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { order, memory, origin, region, flags, is_asynchronous } = self;
        let numbers = [flags].into_iter().chain(region).chain(origin).map(Knob::Number);
        order.knobs().into_iter().chain(numbers).chain([Knob::Flag(is_asynchronous), Knob::Object(memory)]).collect()
    }
}

#[derive(Clone)]
struct Unmap {
    order: Order,
    mapping: Id,
    /// The first bytes, which the host leaves as they are.
    kept: u64,
}

pub fn unmap(dice: &mut Dice, world: &World) -> Proposal {
    let (&mapping, own) = dice.pick(&world.mappings)?;
    let kept = if dice.one_in(2) { dice.place(own.block.bytes() - 1) } else { 0 };
    proposal(Unmap { order: Order::propose(dice, world), mapping, kept })
}

pub fn unmap_all(first_id: Id, world: &mut World) -> Option<()> {
    let mut mappings = (first_id..).zip(Vec::from_iter(world.mappings.keys().copied()));
    mappings.try_for_each(|(id, mapping)| {
        // A finished queue needs no event, which the host may have released.
        super::events::finish_all(world)?;
        Unmap { order: Order::PLAIN, mapping, kept: 0 }.play(id, world)
    })
}

impl Action for Unmap {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let mapping = world.mappings.remove(&self.mapping)?;
        if world.schedule.get(self.mapping)?.is_pending() {
            world.wait_for(&[self.mapping])?;
        }
        let (memory, shown) = (&mapping.memory, mapping.shown()?);
        if mapping.writes() {
            let kept = if mapping.flags == INVALIDATING || memory.image().is_some() { 0 } else { self.kept };
            let range = shown.start + kept.min(shown.bytes() - 1)..shown.span().end;
            let mut new = Contents::default();
            copy(world.memories.contents(memory), &mapping.block.pieces(shown)?, &mut new);
            let written = Contents::filled(range.clone(), Wave::of(id));
            mapping.entries(&written).into_iter().for_each(|(target, data)| world.script.write(target, data));
            new.replace(range, written);
            copy(&new, &shown.pieces(mapping.block)?, world.memories.contents_mut(memory));
        }
        let call = match memory.kind {
            Kind::Svm => Call::new("clEnqueueSVMUnmap").with(memory.pointer(mapping.first)),
            _ => Call::new("clEnqueueUnmapMemObject").with(&memory.name).with(&mapping.name),
        };
        world.submit(id, &self.order, call, mapping.command(["UNMAP_MEM_OBJECT", "UNMAP_MEM_OBJECT", "SVM_UNMAP"]))
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let own = [Knob::Number(&mut self.kept), Knob::Object(&mut self.mapping)];
        self.order.knobs().into_iter().chain(own).collect()
    }
}
