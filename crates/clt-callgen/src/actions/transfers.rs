//! Reading, writing and copying, between any two of the host, buffers, images and shared memory.

use crate::action::{Action, HOST, Id, Knob, Proposal, only_if, proposal};
use crate::bytes::{Contents, Wave};
use crate::dice::Dice;
use crate::image::{Image, Triple};
use crate::memory::{Block, Kind, LARGEST_TRANSFER, Memory, Piece, copy, overlap, pointer};
use crate::schedule::State;
use crate::script::{Call, list};
use crate::world::{Order, Sight, World};

/// What a host array holds where a read must not reach, and how many such bytes follow the data.
const UNTOUCHED: u8 = 255;
const TAIL: u64 = 4;
/// More would make an expectation too long to read.
const MOST_RUNS: usize = 120;

#[derive(Clone, Copy)]
struct End {
    memory: Id,
    /// Pixels in an image, and otherwise bytes, rows and slices.
    origin: Triple,
    /// The bytes or pixels after each row, and the rows after each slice.
    gaps: [u64; 2],
}

impl End {
    fn at(memory: Id, offset: u64) -> Self {
        Self { memory, origin: [offset, 0, 0], gaps: [0; 2] }
    }

    /// The pitches as the API takes them: zero where there is no gap.
    fn pitches(&self, block: Block) -> [u64; 2] {
        [if self.gaps[0] > 0 { block.row } else { 0 }, if self.gaps[1] > 0 { block.slice } else { 0 }]
    }
}

#[derive(Clone)]
struct Transfer {
    order: Order,
    ends: [End; 2],
    /// Pixels if an end is an image, and otherwise bytes, rows and slices.
    region: Triple,
    is_rectangle: bool,
    is_asynchronous: bool,
    /// The host changes its array as soon as a blocking write returns.
    spoils_data: bool,
}

pub fn any(dice: &mut Dice, world: &World) -> Proposal {
    let one = world.pick_memory(dice, |_| true)?;
    let is_partner = |other: &Memory| match (one.image(), other.image()) {
        (Some(one), Some(other)) => one.format == other.format,
        _ => (one.kind == Kind::Svm) == (other.kind == Kind::Svm),
    };
    let other = world.pick_memory(dice, is_partner).filter(|_| dice.one_in(2));
    let memories = if dice.one_in(2) { [Some(one), other] } else { [other, Some(one)] };
    let images = Vec::from_iter(memories.iter().flatten().filter_map(|memory| memory.image()));
    let is_rectangle = images.is_empty() && one.kind == Kind::Buffer && dice.one_in(3);
    let room = memories.iter().flatten().map(|memory| memory.size).min()?.min(LARGEST_TRANSFER);
    let room = if other.is_some_and(|other| other.store == one.store) { room.div_ceil(2) } else { room };
    let region = match &images[..] {
        [] if is_rectangle => [dice.amount(room.div_ceil(40).min(300)), dice.between(1, 4), dice.between(1, 3)],
        [] => [dice.amount(room), 1, 1],
        _ => [0, 1, 2].map(|axis| dice.amount(images.iter().map(|image| image.size[axis]).min().unwrap_or(1))),
    };
    let bytes = region.iter().product::<u64>() * images.first().map_or(1, |image| image.format().pixel_size());
    let mut end = |memory: Option<&Memory>| {
        let id = memory.map_or(HOST, |memory| memory.id);
        let gaps = [dice.seldom(2, 9), dice.seldom(2, 2)];
        match (memory, memory.and_then(Memory::image)) {
            (_, Some(image)) => End { origin: origin_in(image, region, dice), ..End::at(id, 0) },
            _ if is_rectangle => {
                let mut origin = [dice.seldom(2, 9), dice.seldom(2, 3), dice.seldom(2, 2)];
                let span = Block::spaced([origin[0], origin[1], 0], region, gaps);
                if let (Some(memory), Some(block), true) = (memory, span, dice.one_in(2)) {
                    origin[2] = dice.place(memory.size.saturating_sub(block.span().end) / block.slice);
                }
                End { memory: id, origin, gaps }
            }
            (Some(memory), _) => End::at(id, dice.place(memory.size.saturating_sub(bytes))),
            (None, _) if images.is_empty() => End::at(id, dice.seldom(4, 17)),
            (None, _) => End { gaps, ..End::at(id, 0) },
        }
    };
    let mut ends = memories.map(&mut end);
    if ends[0].memory == ends[1].memory {
        ends[1].gaps = ends[0].gaps;
    }
    let (order, is_asynchronous) = (Order::propose(dice, world), !dice.one_in(3));
    proposal(Transfer { order, ends, region, is_rectangle, is_asynchronous, spoils_data: dice.one_in(2) })
}

pub fn origin_in(image: Image, region: Triple, dice: &mut Dice) -> Triple {
    [0, 1, 2].map(|axis| dice.place(image.size[axis].saturating_sub(region[axis])))
}

/// Plain reads of all that it holds, or of the parts that are in use if it is too large.
pub fn read_all(memory: &Memory, world: &World) -> Vec<Box<dyn Action>> {
    let read = |offset, region| {
        let ends = [End::at(memory.id, offset), End::at(HOST, 0)];
        proposal(Transfer {
            order: Order::PLAIN,
            ends,
            region,
            is_rectangle: false,
            is_asynchronous: false,
            spoils_data: false,
        })
    };
    let used = world.memories.contents(memory).part(memory.touch(false).range, 0);
    match memory.image() {
        _ if used.defined_bytes() == 0 => Vec::new(),
        Some(image) => Vec::from_iter(read(0, image.size)),
        None if memory.size <= LARGEST_TRANSFER => Vec::from_iter(read(0, [memory.size, 1, 1])),
        None => used.runs().take(8).filter_map(|run| read(run.start, [run.end - run.start, 1, 1])).collect(),
    }
}

/// An end, with its place in its store or array.
struct Placed {
    end: End,
    memory: Option<Memory>,
    name: String,
    block: Block,
}

impl Placed {
    fn kind(&self) -> Option<Kind> {
        self.memory.as_ref().map(|memory| memory.kind)
    }

    fn pointer(&self) -> String {
        pointer(&self.name, self.end.origin[0])
    }

    fn rectangle(&self, call: Call, side: &str) -> Call {
        let [row, slice] = self.end.pitches(self.block);
        (call.unless_zeros(&format!("{side}_origin"), &self.end.origin))
            .unless_zero(&format!("{side}_row_pitch"), row)
            .unless_zero(&format!("{side}_slice_pitch"), slice)
    }

    /// For the host's side of an image.
    fn pitches(&self, call: Call, prefix: &str, image: Image) -> Call {
        let [row, slice] = self.end.pitches(self.block);
        // Drivers differ on which pitch steps between the layers of a 1D array, so both say the same.
        let slice = if image.shape().is_array && !image.shape().has(1) { row } else { slice };
        call.unless_zero(&format!("{prefix}row_pitch"), row).unless_zero(&format!("{prefix}slice_pitch"), slice)
    }

    fn origin(&self, call: Call, parameter: &str, image: Image) -> Call {
        call.unless_zeros(parameter, &image.shape().for_api(self.end.origin))
    }
}

impl Transfer {
    fn place(&self, mut end: End, world: &World, image: Option<Image>) -> Option<Placed> {
        let memory = if end.memory == HOST { None } else { Some(world.memory(end.memory)?) };
        let name = memory.as_ref().map(|memory| memory.name.clone()).unwrap_or_default();
        if let Some(own) = memory.as_ref().filter(|memory| memory.image().is_some()) {
            return Some(Placed { end, block: own.pixels(end.origin, self.region)?, memory, name });
        }
        let pixel = image.map_or(1, |image| image.format().pixel_size());
        // Leave out what the function cannot express.
        end = match image {
            None if self.is_rectangle => end,
            Some(image) if memory.is_none() => End {
                gaps: [end.gaps[0], if image.shape().dimensions() == 3 { end.gaps[1] } else { 0 }],
                ..End::at(HOST, 0)
            },
            _ => End::at(end.memory, end.origin[0]),
        };
        let extent = [self.region[0] * pixel, self.region[1], self.region[2]];
        let block = Block::spaced(end.origin, extent, [end.gaps[0] * pixel, end.gaps[1]])?;
        let block = memory.as_ref().map_or(Some(block), |memory| memory.inside(block))?;
        Some(Placed { end, memory, name, block })
    }

    /// The call, the type of its command, and its parameter for blocking if it has one.
    fn call(&self, from: &Placed, to: &Placed) -> Option<(Call, &'static str, Option<&'static str>)> {
        use Kind::{Buffer, Image, Svm};
        let (read, write) = (Some("blocking_read"), Some("blocking_write"));
        let of = |function, ends: &[&Placed]| ends.iter().fold(Call::new(function), |call, end| call.with(&end.name));
        let sized = |call: Call| {
            let [size, 1, 1] = self.region else { return None };
            Some(call.named("size", size).noting(size > 8 && size % 4 != 0, "of an odd size"))
        };
        let boxed = |call: Call, region: Triple| {
            call.named("region", list(region)).noting(region[1] > 1, "of rows").noting(region[2] > 1, "of slices")
        };
        let pixels = |call, image: crate::image::Image| boxed(call, image.shape().for_api(self.region));
        let (source, target) = (from.end.origin[0], to.end.origin[0]);
        Some(match (from.kind(), to.kind(), self.is_rectangle) {
            (Some(Buffer), None, false) => {
                let call = of("clEnqueueReadBuffer", &[from]).plain().unless_zero("offset", source);
                (sized(call)?.named("ptr", to.pointer()), "READ_BUFFER", read)
            }
            (None, Some(Buffer), false) => {
                let call = of("clEnqueueWriteBuffer", &[to]).unless_zero("offset", target);
                (sized(call)?.named("ptr", from.pointer()), "WRITE_BUFFER", write)
            }
            (Some(Buffer), Some(Buffer), false) => {
                let call = of("clEnqueueCopyBuffer", &[from, to]).unless_zero("src_offset", source);
                (sized(call.unless_zero("dst_offset", target))?, "COPY_BUFFER", None)
            }
            (Some(Buffer), None, true) => {
                let call = to.rectangle(from.rectangle(of("clEnqueueReadBufferRect", &[from]), "buffer"), "host");
                (boxed(call, self.region).named("ptr", &to.name), "READ_BUFFER_RECT", read)
            }
            (None, Some(Buffer), true) => {
                let call = from.rectangle(to.rectangle(of("clEnqueueWriteBufferRect", &[to]), "buffer"), "host");
                (boxed(call, self.region).named("ptr", &from.name), "WRITE_BUFFER_RECT", write)
            }
            (Some(Buffer), Some(Buffer), true) => {
                only_if(from.end.memory != to.end.memory || from.end.gaps == to.end.gaps)?;
                let call = to.rectangle(from.rectangle(of("clEnqueueCopyBufferRect", &[from, to]), "src"), "dst");
                (boxed(call, self.region), "COPY_BUFFER_RECT", None)
            }
            (Some(Image(image)), None, false) => {
                let call = pixels(from.origin(of("clEnqueueReadImage", &[from]), "origin", image), image);
                (to.pitches(call, "", image).named("ptr", &to.name), "READ_IMAGE", read)
            }
            (None, Some(Image(image)), false) => {
                let call = pixels(to.origin(of("clEnqueueWriteImage", &[to]), "origin", image), image);
                (from.pitches(call, "input_", image).named("ptr", &from.name), "WRITE_IMAGE", write)
            }
            (Some(Image(one)), Some(Image(other)), false) => {
                only_if(one.format == other.format)?;
                only_if(one.shape().for_api(self.region) == other.shape().for_api(self.region))?;
                let call = from.origin(of("clEnqueueCopyImage", &[from, to]), "src_origin", one);
                (pixels(to.origin(call, "dst_origin", other), one), "COPY_IMAGE", None)
            }
            (Some(Image(image)), Some(Buffer), false) => {
                let call = from.origin(of("clEnqueueCopyImageToBuffer", &[from, to]), "src_origin", image);
                (pixels(call, image).unless_zero("dst_offset", target), "COPY_IMAGE_TO_BUFFER", None)
            }
            (Some(Buffer), Some(Image(image)), false) => {
                let call = of("clEnqueueCopyBufferToImage", &[from, to]).unless_zero("src_offset", source);
                (pixels(to.origin(call, "dst_origin", image), image), "COPY_BUFFER_TO_IMAGE", None)
            }
            (Some(Svm), None | Some(Svm), false) | (None, Some(Svm), false) => {
                let call = Call::new("clEnqueueSVMMemcpy").named("dst_ptr", to.pointer());
                let call = call.named("src_ptr", from.pointer()).noting(source + target > 0, "offset");
                (sized(call)?, "SVM_MEMCPY", Some("blocking_copy"))
            }
            _ => return None,
        })
    }
}

/// Whether OpenCL defines a copy between the two.
fn is_apart(from: &Placed, to: &Placed, pieces: &[Piece]) -> bool {
    let (Some(one), Some(other)) = (&from.memory, &to.memory) else { return true };
    let lands_on =
        |(source, _): &Piece| pieces.iter().any(|(own, at)| overlap(source, &(*at..at + own.end - own.start)));
    match one.id == other.id {
        true if one.image().is_some() => !pieces.iter().any(lands_on),
        true => !overlap(&from.block.span(), &to.block.span()),
        // An image may not be copied to or from its own buffer, even outside its pixels.
        false => {
            one.store != other.store || (one.kind == other.kind && !one.touch(false).conflicts(&other.touch(true)))
        }
    }
}

impl Action for Transfer {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let image = self.ends.iter().find_map(|end| world.memory(end.memory)?.image());
        let [mut from, mut to] = [self.place(self.ends[0], world, image)?, self.place(self.ends[1], world, image)?];
        let pieces = from.block.pieces(to.block)?;
        only_if(is_apart(&from, &to, &pieces))?;
        let room = |block: Block| block.start + block.slice * block.extent[2];
        let source = match &from.memory {
            Some(memory) => world.memories.contents(memory).clone(),
            None => {
                only_if(to.memory.as_ref()?.host_may(true) && room(from.block) <= 2 * LARGEST_TRANSFER)?;
                from.name = world.script.array("data", room(from.block), Wave::of(id));
                Contents::filled(0..room(from.block), Wave::of(id))
            }
        };
        if let Some(memory) = &to.memory {
            copy(&source, &pieces, world.memories.contents_mut(memory));
        } else {
            let (size, untouched) = (room(to.block) + TAIL, Wave::constant(UNTOUCHED));
            let mut got = Contents::filled(0..size, untouched);
            copy(&source, &pieces, &mut got);
            only_if(from.memory.as_ref()?.host_may(false) && got.runs().len() <= MOST_RUNS)?;
            to.name = world.script.array("got", size, untouched);
            world.when_over(id, Sight::Data(got.expectations(&to.name, size)));
        }

        let (call, kind, blocking) = self.call(&from, &to)?;
        let call = call.noting(from.end.memory == to.end.memory, "inside one object");
        let call =
            blocking.into_iter().fold(call, |call, it| call.optional(it, self.is_asynchronous.then_some("CL_FALSE")));
        let touches = [(&from, false), (&to, true)].map(|(end, writes)| Some(end.memory.as_ref()?.touch(writes)));
        world.enqueue(id, &self.order, call, kind, touches.into_iter().flatten().collect())?;
        if blocking.is_none() || self.is_asynchronous {
            return Some(());
        }
        if to.memory.is_none() {
            return world.block_on(&[id], State::Delivered);
        }
        // Before OpenCL 3.0 a blocking write promised only that the host's array is free again.
        only_if(!world.schedule.may_be_held(id))?;
        if self.spoils_data && from.memory.is_none() {
            world.script.note("written data is changed");
            world.script.write(from.name, "0".into());
        }
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { order, ends, region, is_rectangle, is_asynchronous, spoils_data } = self;
        let mut knobs = order.knobs();
        knobs.extend([is_asynchronous, spoils_data, is_rectangle].map(Knob::Flag));
        knobs.extend(region.iter_mut().map(Knob::Number));
        for End { memory, origin, gaps } in ends {
            knobs.extend(origin.iter_mut().chain(gaps).map(Knob::Number).chain([Knob::Object(memory)]));
        }
        knobs
    }
}
