//! Making images.

use super::buffers::Backing;
use crate::abilities::{IMAGES, LITTLE_ENDIAN};
use crate::action::{Action, HOST, Id, Knob, Proposal, only_if, proposal};
use crate::bytes::{Contents, Wave};
use crate::dice::Dice;
use crate::handles::Fact;
use crate::image::{FORMATS, Image, ON_BUFFER, PLANE, SHAPES, SOLID, Triple};
use crate::memory::{Block, KERNEL_ACCESS, Kind, Memory, copy};
use crate::script::Call;
use crate::world::World;

/// Every device with images allows this many pixels along each axis.
const ALWAYS_ALLOWED: u64 = 64;

#[derive(Clone)]
struct NewImage {
    image: Image,
    /// The buffer whose bytes it shows, or the host.
    under: Id,
    backing: Backing,
    kernel_access: u64,
    /// In the host's data: the pixels after each row, and the rows after each slice.
    gaps: [u64; 2],
    uses_old_function: bool,
}

pub fn image(dice: &mut Dice, world: &World) -> Proposal {
    // Only images of one format can be copied to each other.
    let sibling =
        world.pick_memory(dice, |it| it.image().is_some()).and_then(Memory::image).filter(|_| !dice.one_in(3));
    let format = sibling.map_or_else(|| dice.seldom(2, FORMATS.len() as u64 - 1), |image| image.format);
    let shape = if dice.one_in(4) { PLANE } else { dice.below(SHAPES.len()) };
    let limits = SHAPES[shape as usize].limits;
    let mut size: Triple = [0, 1, 2].map(|axis| limits[axis].map_or(1, |_| dice.amount([40, 7, 4][axis])));
    let axis = dice.below(3) as usize;
    if let Some((_, limit)) = limits[axis].filter(|_| dice.one_in(6)) {
        size = size.map(|length| length.min(3));
        size[axis] = limit - dice.seldom(2, 1);
    }
    let mut under = HOST;
    if shape == ON_BUFFER {
        let buffer = world.pick_memory(dice, |memory| memory.kind == Kind::Buffer)?;
        (under, size[0]) = (buffer.id, size[0].min(buffer.size / FORMATS[format as usize].pixel_size()));
    }
    proposal(NewImage {
        image: Image { shape, format, size },
        under,
        backing: Backing::propose(dice),
        kernel_access: dice.seldom(4, 3),
        gaps: [dice.seldom(3, 9), dice.seldom(3, 2)],
        uses_old_function: shape <= SOLID && dice.one_in(4),
    })
}

impl NewImage {
    /// `pitches` are those of the host's data, or zero.
    fn call(&self, pitches: [u64; 2], buffer: Option<&str>) -> Option<Call> {
        let Image { shape: number, size, .. } = self.image;
        let (shape, format) = (self.image.shape(), self.image.format().expression());
        let lengths = ["image_width", "image_height", if shape.is_array { "image_array_size" } else { "image_depth" }];
        let lengths = (0..3).filter(|&axis| shape.has(axis)).map(|axis| format!("{} = {}", lengths[axis], size[axis]));
        let given = ["image_row_pitch", "image_slice_pitch"].into_iter().zip(pitches).filter(|(_, pitch)| *pitch != 0);
        let fields = lengths.chain(given.clone().map(|(name, pitch)| format!("{name} = {pitch}")));
        let fields = Vec::from_iter(fields.chain(buffer.map(|name| format!("buffer = {name}")))).join(", ");
        let call = match (self.uses_old_function, number) {
            (false, _) => (Call::new("clCreateImage").named("image_format", format))
                .named("image_desc", format!("cl_image_desc({}, {fields})", shape.constant)),
            (true, PLANE) => Call::new("clCreateImage2D").named("image_format", format).with(fields),
            (true, SOLID) if size[2] > 1 => Call::new("clCreateImage3D").named("image_format", format).with(fields),
            (true, _) => return None,
        };
        Some(given.fold(call, |call, (name, _)| call.noting(true, name)))
    }

    fn facts(&self) -> Vec<Fact> {
        let (shape, [width, height, depth]) = (self.image.shape(), self.image.size);
        vec![
            Fact::equal("type", shape.constant),
            Fact::equal("format", self.image.format().expression()),
            Fact::equal("element_size", self.image.format().pixel_size()),
            Fact::equal("width", width),
            Fact::equal("height", if shape.has(1) { height } else { 0 }),
            Fact::equal("depth", if self.image.shape == SOLID { depth } else { 0 }),
            Fact::equal("array_size", if shape.is_array { depth } else { 0 }),
        ]
    }

    fn require(&self, world: &mut World) -> Option<()> {
        let (shape, format) = (self.image.shape(), self.image.format());
        world.script.require(IMAGES);
        for (limit, length) in shape.limits.into_iter().zip(self.image.size) {
            only_if(length == 1 || (length > 1 && limit.is_some()))?;
            // An embedded device may have no 3D images.
            if let Some((query, _)) = limit.filter(|_| length > ALWAYS_ALLOWED || self.image.shape == SOLID) {
                world.script.require(format!("device.{query} >= {length}"));
            }
            world.script.note_if(length > ALWAYS_ALLOWED, "large image");
        }
        if format.channel_size > 1 {
            world.script.require(LITTLE_ENDIAN);
        }
        world.script.note_if(self.image.shape != PLANE, shape.constant);
        world.script.note_if(self.image.format != 0, &format!("{} {}", format.order, format.channel_type));
        Some(())
    }

    fn on_buffer(&self, id: Id, name: &str, world: &World) -> Option<(Memory, Call)> {
        let buffer = world.memory(self.under).filter(|it| it.kind == Kind::Buffer && it.size >= self.image.bytes())?;
        // The host's pointer must be aligned for an image.
        only_if(buffer.lender.as_ref().is_none_or(|(_, skew)| *skew == 0))?;
        let memory = buffer.child(id, name, Kind::Image(self.image), 0..self.image.bytes());
        Some((memory, self.call([0, 0], Some(&buffer.name))?))
    }

    fn on_its_own(&self, id: Id, name: &str, facts: &mut Vec<Fact>, world: &mut World) -> Option<(Memory, Call)> {
        let (image, shape) = (self.image, self.image.shape());
        let kernel_access = KERNEL_ACCESS[self.kernel_access as usize];
        // Kernels need not be able to write a 3D image, and a device may then refuse one that allows it.
        let kernel_access = if image.shape == SOLID { "CL_MEM_READ_ONLY" } else { kernel_access };
        let memory = Memory { kernel_access, ..Memory::new(id, name, Kind::Image(image), image.bytes()) };
        if !self.backing.has_data() {
            return Some((memory.clone(), self.backing.flag(self.call([0, 0], None)?, &memory, facts)));
        }
        let own = memory.pixels([0; 3], image.size)?;
        let gaps = [self.gaps[0] * image.format().pixel_size(), if shape.has(2) { self.gaps[1] } else { 0 }];
        let host = Block::spaced([0; 3], own.extent, gaps)?;
        let size = host.slice * image.size[2];
        copy(&Contents::filled(0..size, Wave::of(id)), &host.pieces(own)?, world.memories.contents_mut(&memory));
        let pitches = [if gaps[0] > 0 { host.row } else { 0 }, if gaps[1] > 0 { host.slice } else { 0 }];
        let call = self.backing.flag(self.call(pitches, None)?, &memory, facts);
        Some((memory, call.named("host_ptr", world.script.array("data", size, Wave::of(id)))))
    }
}

impl Action for NewImage {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        self.require(world)?;
        let (name, mut facts) = (world.script.name("image"), self.facts());
        let (memory, call) = match self.image.shape {
            ON_BUFFER => self.on_buffer(id, &name, world)?,
            _ => self.on_its_own(id, &name, &mut facts, world)?,
        };
        world.script.call(call.giving(&name));
        if self.image.format().is_optional() {
            world.script.accept(&["CL_SUCCESS", "CL_IMAGE_FORMAT_NOT_SUPPORTED"]);
            world.script.go_on_if(format!("{name} != NULL"));
        }
        world.add_memory(memory, facts);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { image: Image { shape, format, size }, under, backing, kernel_access, gaps, uses_old_function } =
            self;
        let numbers = [shape, format, &mut backing.0, kernel_access].into_iter().chain(gaps).chain(size);
        numbers.map(Knob::Number).chain([Knob::Flag(uses_old_function), Knob::Object(under)]).collect()
    }
}
