//! Memory, byte by byte, with what is needed to refuse races and reads of what was never written.

use std::ops::Range;
use std::rc::Rc;

use clt_value::Scalar;

use super::{Refusal, Value, arithmetic};
use crate::tree::{Launch, Space, Type, Variable, VariableId};

/// A place in the accessing work-item's copy of a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub variable: VariableId,
    pub offset: usize,
    /// The array or object that it may move in.
    pub bounds: Range<usize>,
}

impl Pointer {
    pub fn to_all_of(variable: VariableId, ty: &Type) -> Self {
        Self { variable, offset: 0, bounds: 0..ty.size() }
    }

    pub fn bits(&self) -> u64 {
        let parts = [self.variable, self.offset, self.bounds.start, self.bounds.end];
        parts
            .into_iter()
            .fold(0, |bits, part| bits << 16 | u64::from(u16::try_from(part).expect("variables are small")))
    }

    pub fn from_bits(bits: u64) -> Self {
        let [variable, offset, start, end] = [48, 32, 16, 0].map(|shift| usize::from((bits >> shift) as u16));
        Self { variable, offset, bounds: start..end }
    }

    /// It may end up just past its bounds.
    pub fn moved(self, bytes: i128) -> Result<Self, Refusal> {
        let offset = usize::try_from(self.offset as i128 + bytes).ok();
        let offset = offset.filter(|offset| (self.bounds.start..=self.bounds.end).contains(offset));
        Ok(Self { offset: offset.ok_or(Refusal::OutOfBounds)?, ..self })
    }

    /// Bound to the `size` bytes that it points at.
    pub fn narrowed(self, size: usize) -> Result<Self, Refusal> {
        let bounds = self.offset..self.offset + size;
        if bounds.end <= self.bounds.end { Ok(Self { bounds, ..self }) } else { Err(Refusal::OutOfBounds) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    /// Those with the same number commute, so they do not race with each other.
    Atomic(u8),
}

/// Who has accessed a byte in some way, and how many barriers their group had passed by then.
#[derive(Clone, Copy, Default)]
enum Visitors {
    #[default]
    Nobody,
    Item(u8, u16),
    Group(u8, u16),
    SeveralGroups,
}

#[derive(Clone, Copy)]
struct Visitor {
    item: u8,
    group: u8,
    group_size: u8,
    barriers: u16,
}

impl Visitors {
    fn come_before(self, next: Visitor) -> bool {
        match self {
            Self::Nobody => true,
            Self::Item(item, _) if item == next.item => true,
            Self::Item(item, barriers) => item / next.group_size == next.group && barriers < next.barriers,
            Self::Group(group, barriers) => group == next.group && barriers < next.barriers,
            Self::SeveralGroups => false,
        }
    }

    fn add(&mut self, next: Visitor) {
        *self = match *self {
            _ if self.come_before(next) => Self::Item(next.item, next.barriers),
            Self::Item(item, _) if item / next.group_size == next.group => Self::Group(next.group, next.barriers),
            Self::Group(group, _) if group == next.group => Self::Group(group, next.barriers),
            _ => Self::SeveralGroups,
        };
    }
}

#[derive(Clone, Copy, Default)]
struct History {
    readers: Visitors,
    writers: Visitors,
    atomics: Visitors,
    last_atomic: u8,
}

impl History {
    fn admit(&mut self, access: Access, visitor: Visitor) -> bool {
        let is_ordered = self.writers.come_before(visitor)
            && (access == Access::Read || self.readers.come_before(visitor))
            && (access == Access::Atomic(self.last_atomic) || self.atomics.come_before(visitor));
        match access {
            Access::Read => self.readers.add(visitor),
            Access::Write => self.writers.add(visitor),
            Access::Atomic(kind) => {
                // Another kind counts as a write, since the kind that it follows is forgotten.
                if kind != self.last_atomic && !matches!(self.atomics, Visitors::Nobody) {
                    self.writers = self.atomics;
                }
                self.atomics.add(visitor);
                self.last_atomic = kind;
            }
        }
        is_ordered
    }
}

/// All copies of one variable.
#[derive(Clone)]
struct Object {
    space: Space,
    size: usize,
    bytes: Vec<Option<u8>>,
    /// Empty unless work-items share it and may write it.
    histories: Vec<History>,
    /// How many blocks and calls are around its declaration.
    depth: usize,
}

/// A copy shares the objects until one of them changes.
#[derive(Clone)]
pub struct Memory {
    objects: Vec<Rc<Object>>,
    group_size: usize,
    /// For each group, the barriers that it has passed with a local and with a global fence.
    barriers: Vec<[u16; 2]>,
}

fn width(scalar: Scalar) -> usize {
    if scalar == Scalar::Pointer { 8 } else { scalar.size() }
}

impl Memory {
    pub fn new(launch: &Launch) -> Self {
        Self { objects: Vec::new(), group_size: launch.items_in_group(), barriers: vec![[0; 2]; launch.groups()] }
    }

    /// Makes room for those of the variables that are new.
    pub fn extend(&mut self, variables: &[Variable]) {
        for variable in &variables[self.objects.len()..] {
            let (space, size) = (variable.home.space(), variable.ty.size());
            let copies = match space {
                Space::Private => self.barriers.len() * self.group_size,
                Space::Local => self.barriers.len(),
                _ => 1,
            };
            let mut bytes = vec![None; size];
            put(&mut bytes, &variable.ty, &variable.data);
            let shared = if matches!(space, Space::Local | Space::Global) { size * copies } else { 0 };
            let histories = vec![History::default(); shared];
            self.objects.push(Rc::new(Object { space, size, bytes: bytes.repeat(copies), histories, depth: 0 }));
        }
    }

    pub fn begin_life(&mut self, variable: VariableId, depth: usize) {
        Rc::make_mut(&mut self.objects[variable]).depth = depth;
    }

    pub fn end_life(&mut self, variable: VariableId) {
        Rc::make_mut(&mut self.objects[variable]).bytes.fill(None);
    }

    pub fn pass_barrier(&mut self, group: usize, fence: Space) {
        self.barriers[group][usize::from(fence == Space::Global)] += 1;
    }

    /// Notes an access, and gives the position of its first byte.
    fn visit(&mut self, at: &Pointer, size: usize, item: usize, access: Access) -> Result<usize, Refusal> {
        let (object, group) = (&mut self.objects[at.variable], item / self.group_size);
        if at.offset + size > at.bounds.end {
            return Err(Refusal::OutOfBounds);
        }
        let start = at.offset
            + match object.space {
                Space::Private => item * object.size,
                Space::Local => group * object.size,
                _ => 0,
            };
        if !object.histories.is_empty() {
            let barriers = self.barriers[group][usize::from(object.space == Space::Global)];
            let visitor = Visitor { item: item as u8, group: group as u8, group_size: self.group_size as u8, barriers };
            if !Rc::make_mut(object).histories[start..start + size].iter_mut().all(|it| it.admit(access, visitor)) {
                return Err(Refusal::Race);
            }
        }
        Ok(start)
    }

    pub fn read(&mut self, at: &Pointer, ty: &Type, item: usize, access: Access) -> Result<Value, Refusal> {
        let start = self.visit(at, ty.size(), item, access)?;
        get(&self.objects[at.variable].bytes[start..], ty)
    }

    pub fn write(
        &mut self,
        at: &Pointer,
        ty: &Type,
        item: usize,
        access: Access,
        value: &[u64],
    ) -> Result<(), Refusal> {
        if ty.number().is_none() {
            let pointers = ty.leaves().into_iter().zip(value).filter(|((_, scalar), _)| *scalar == Scalar::Pointer);
            let mut depths = pointers.map(|(_, &bits)| self.objects[Pointer::from_bits(bits).variable].depth);
            if depths.any(|depth| depth > self.objects[at.variable].depth) {
                return Err(Refusal::Dangling);
            }
        }
        let start = self.visit(at, ty.size(), item, access)?;
        put(&mut Rc::make_mut(&mut self.objects[at.variable]).bytes[start..], ty, value);
        Ok(())
    }

    /// What the host reads after the launch.
    pub fn contents(&self, buffer: VariableId, ty: &Type) -> Result<Value, Refusal> {
        get(&self.objects[buffer].bytes, ty)
    }
}

fn get(bytes: &[Option<u8>], ty: &Type) -> Result<Value, Refusal> {
    let leaf = |(offset, scalar): (usize, Scalar)| {
        let mut bytes = bytes[offset..offset + width(scalar)].iter().rev();
        let bits = bytes.try_fold(0, |bits, byte| Some(bits << 8 | u64::from((*byte)?)));
        arithmetic::ordinary(scalar, bits.ok_or(Refusal::Uninitialised)?)
    };
    ty.leaves().into_iter().map(leaf).collect()
}

fn put(bytes: &mut [Option<u8>], ty: &Type, value: &[u64]) {
    for ((offset, scalar), bits) in ty.leaves().into_iter().zip(value) {
        bytes[offset..offset + width(scalar)]
            .iter_mut()
            .zip(bits.to_le_bytes())
            .for_each(|(to, byte)| *to = Some(byte));
    }
}
