//! Making buffers, sub-buffers and shared memory.

use crate::abilities::{FINE_SVM, OPENCL_3, PAST_2_GIB, PAST_4_GIB, SVM};
use crate::action::{Action, Id, Knob, Proposal, only_if, proposal};
use crate::bytes::{Contents, Wave};
use crate::dice::Dice;
use crate::handles::Fact;
use crate::memory::{HOST_ACCESS, KERNEL_ACCESS, Kind, LARGEST_TRANSFER, Memory, pointer};
use crate::script::{Call, joined};
use crate::world::World;

/// The origin of a sub-buffer is a multiple of this, which suits every device that is known.
const ALIGNMENT: u64 = 512;
const LARGE: u64 = 1 << 16;

/// Where a new buffer or image gets its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Backing(pub u64);

impl Backing {
    const FLAGS: [[&str; 2]; 5] = [
        ["CL_MEM_COPY_HOST_PTR", ""],
        ["", ""],
        ["CL_MEM_USE_HOST_PTR", ""],
        ["", "CL_MEM_ALLOC_HOST_PTR"],
        ["CL_MEM_COPY_HOST_PTR", "CL_MEM_ALLOC_HOST_PTR"],
    ];
    pub const NONE: Self = Self(1);

    pub fn propose(dice: &mut Dice) -> Self {
        Self(dice.seldom(2, 4))
    }

    pub fn has_data(self) -> bool {
        !Self::FLAGS[self.0 as usize][0].is_empty()
    }

    pub fn is_lent(self) -> bool {
        Self::FLAGS[self.0 as usize][0] == "CL_MEM_USE_HOST_PTR"
    }

    /// Gives the call its flags, and adds the fact that the object reports them. Copied data is the plainest.
    pub fn flag(self, call: Call, memory: &Memory, facts: &mut Vec<Fact>) -> Call {
        let [data, place] = Self::FLAGS[self.0 as usize];
        let flags = [memory.kernel_access, memory.host_access, place, data];
        let Some(all) = joined(&flags) else { return call.noting(true, "without data") };
        facts.push(Fact::has_flags("flags", &all));
        let call = call.named("flags", all).noting(!self.has_data(), "without data");
        flags.iter().fold(call, |call, flag| call.noting(!["", "CL_MEM_COPY_HOST_PTR"].contains(flag), flag))
    }
}

#[derive(Clone)]
struct Buffer {
    size: u64,
    backing: Backing,
    kernel_access: u64,
    host_access: u64,
    /// How far the host's pointer is from an aligned address.
    skew: u64,
    has_properties: bool,
    /// The host changes its array as soon as it has been copied.
    spoils_data: bool,
}

const PLAIN: Buffer = Buffer {
    size: 1,
    backing: Backing(0),
    kernel_access: 0,
    host_access: 0,
    skew: 0,
    has_properties: false,
    spoils_data: false,
};

pub fn plain(size: u64) -> Proposal {
    proposal(Buffer { size, ..PLAIN })
}

fn size(dice: &mut Dice) -> u64 {
    match dice.below(24) {
        0 => dice.amount(LARGEST_TRANSFER),
        1 | 2 => dice.amount(2 * LARGE),
        3..8 => dice.amount(300),
        _ => dice.between(600, 5000),
    }
}

pub fn buffer(dice: &mut Dice, _: &World) -> Proposal {
    if dice.one_in(60) {
        let size = (1 << dice.between(31, 32)) + dice.amount(LARGE);
        return proposal(Buffer { size, backing: Backing::NONE, ..PLAIN });
    }
    proposal(Buffer {
        size: size(dice),
        backing: Backing::propose(dice),
        kernel_access: dice.seldom(4, 3),
        host_access: dice.seldom(10, 3),
        skew: dice.seldom(4, 65),
        has_properties: dice.one_in(10),
        spoils_data: dice.one_in(4),
    })
}

impl Action for Buffer {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let Self { size, backing, skew, .. } = *self;
        let is_far = size > LARGEST_TRANSFER;
        // Far offsets take address space, not memory, for as long as few bytes are used.
        only_if(size > 0 && (!is_far || backing == Backing::NONE))?;
        only_if(!is_far || world.memories.all().all(|other| other.size <= LARGEST_TRANSFER))?;
        let name = world.script.name("buffer");
        let data = backing.has_data().then(|| world.script.array("data", skew + size, Wave::of(id)));
        let memory = Memory {
            kernel_access: KERNEL_ACCESS[self.kernel_access as usize],
            host_access: HOST_ACCESS[self.host_access as usize],
            lender: data.clone().filter(|_| backing.is_lent()).map(|array| (array, skew)),
            ..Memory::new(id, &name, Kind::Buffer, size)
        };
        let mut facts = facts_of(&memory, "NULL");
        let call = if self.has_properties {
            world.script.require(OPENCL_3);
            facts.push(Fact::equal("properties", "[0]"));
            Call::new("clCreateBufferWithProperties").named("properties", "[]")
        } else {
            Call::new("clCreateBuffer").plain()
        };
        let mut call = backing.flag(call.giving(&name), &memory, &mut facts).named("size", size);
        if let Some(array) = &data {
            call = call.named("host_ptr", pointer(array, skew)).noting(skew != 0, "from an unaligned pointer");
            *world.memories.contents_mut(&memory) = Contents::filled(0..size, Wave::of(id).moved(skew, 0));
        }
        world.script.call(call);
        world.script.note_if(size > LARGE, "large memory");
        if is_far {
            world.script.note("far offsets");
            world.script.require(if size > (1 << 31) + LARGE { PAST_4_GIB } else { PAST_2_GIB });
            let scarce = ["CL_MEM_OBJECT_ALLOCATION_FAILURE", "CL_OUT_OF_HOST_MEMORY", "CL_OUT_OF_RESOURCES"];
            world.script.accept(&[&["CL_SUCCESS"], &scarce[..]].concat());
            world.script.go_on_if(format!("{name} != NULL"));
        }
        if let Some(array) = data.filter(|_| self.spoils_data && !backing.is_lent()) {
            world.script.note("copied data is changed");
            world.script.write(array, "0".into());
        }
        world.add_memory(memory, facts);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { size, backing, kernel_access, host_access, skew, has_properties, spoils_data } = self;
        let numbers = [&mut backing.0, kernel_access, host_access, skew, size].map(Knob::Number);
        numbers.into_iter().chain([has_properties, spoils_data].map(Knob::Flag)).collect()
    }
}

fn facts_of(memory: &Memory, parent: &str) -> Vec<Fact> {
    let lent = memory.lender.as_ref().map(|(array, skew)| format!("address({array}[{}])", skew + memory.start));
    vec![
        Fact::equal("type", "CL_MEM_OBJECT_BUFFER"),
        Fact::equal("size", memory.size),
        Fact::equal("offset", memory.start),
        Fact::equal("associated_memobject", parent),
        Fact::equal("host_ptr", lent.as_deref().unwrap_or("NULL")),
    ]
}

#[derive(Clone)]
struct SubBuffer {
    parent: Id,
    /// In units of [`ALIGNMENT`].
    origin: u64,
    size: u64,
    kernel_access: u64,
    host_access: u64,
}

pub fn sub_buffer(dice: &mut Dice, world: &World) -> Proposal {
    let parent = world.pick_memory(dice, |memory| memory.kind == Kind::Buffer && memory.parent.is_none())?;
    let origin = dice.place((parent.size - 1) / ALIGNMENT);
    let size = dice.amount((parent.size - origin * ALIGNMENT).min(LARGEST_TRANSFER));
    let (kernel_access, host_access) = (dice.seldom(4, 3), dice.seldom(10, 3));
    proposal(SubBuffer { parent: parent.id, origin, size, kernel_access, host_access })
}

impl Action for SubBuffer {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        let parent = world.memory(self.parent).filter(|it| it.kind == Kind::Buffer && it.parent.is_none())?;
        let (origin, size) = (self.origin * ALIGNMENT, self.size);
        only_if(size > 0 && origin + size <= parent.size)?;
        let name = world.script.name("part");
        let mut memory = parent.child(id, &name, Kind::Buffer, origin..origin + size);
        let flags = [KERNEL_ACCESS[self.kernel_access as usize], HOST_ACCESS[self.host_access as usize]];
        for (own, inherited) in flags.into_iter().zip([&mut memory.kernel_access, &mut memory.host_access]) {
            // A flag may narrow what the parent allows, and not widen it.
            only_if(own.is_empty() || ["", "CL_MEM_READ_WRITE", own].contains(inherited))?;
            *inherited = if own.is_empty() { inherited } else { own };
        }
        if origin > 0 {
            world.script.require(format!("device.mem_base_addr_align <= {}", 8 * ALIGNMENT));
        }
        let call = Call::new("clCreateSubBuffer").giving(&name).with(&parent.name).flags("flags", &flags);
        let region = format!("cl_buffer_region(origin = {origin}, size = {size})");
        world.script.call(call.named("buffer_create_info", region).noting(origin > 0, "origin"));
        let mut facts = facts_of(&memory, &parent.name);
        facts.extend(joined(&flags).map(|flags| Fact::has_flags("flags", &flags)));
        world.add_memory(memory, facts);
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        let Self { parent, origin, size, kernel_access, host_access } = self;
        [kernel_access, host_access, origin, size].map(Knob::Number).into_iter().chain([Knob::Object(parent)]).collect()
    }
}

#[derive(Clone)]
struct Svm {
    size: u64,
    is_fine: bool,
}

pub fn svm(dice: &mut Dice, _: &World) -> Proposal {
    proposal(Svm { size: size(dice), is_fine: dice.one_in(3) })
}

impl Action for Svm {
    fn play(&self, id: Id, world: &mut World) -> Option<()> {
        only_if(self.size > 0)?;
        world.script.require(if self.is_fine { FINE_SVM } else { SVM });
        let name = world.script.name("shared");
        let flags = joined(&["CL_MEM_READ_WRITE", if self.is_fine { "CL_MEM_SVM_FINE_GRAIN_BUFFER" } else { "" }])?;
        let call = Call::new("clSVMAlloc").giving(&name).named("flags", flags).named("size", self.size);
        world.script.call(call.noting(self.is_fine, "fine-grained"));
        world.script.note_if(self.size > LARGE, "large memory");
        world.add_memory(Memory::new(id, &name, Kind::Svm, self.size), Vec::new());
        Some(())
    }

    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![Knob::Flag(&mut self.is_fine), Knob::Number(&mut self.size)]
    }
}
