//! Memory, and the data that passes between it and the host.

use std::collections::HashMap;
use std::ops::Range;

use clt_api::{Effect, Part, Pitches, Role};
use clt_record_layer::format::{Blob, Kind, Record, flags, words};
use clt_value::{Scalar, Type};

use super::{Action, Argument, Followed, Step, World, host_writes, spelled};
use crate::data::{Data, LARGEST};
use crate::log::Call;
use crate::objects::{Detail, Id, Memory, Place, Read, Rows};
use crate::table::constant;

/// What the host's memory holds before a read with gaps. It is not poison, since it is meant to stay.
pub const ROOM_FILL: u8 = 0xA5;
const CL_MAP_READ: u64 = 1;
const CL_MEM_USE_HOST_PTR: u64 = 1 << 3;
const CL_MEM_COPY_HOST_PTR: u64 = 1 << 5;
const CL_MEM_SVM_FINE_GRAIN_BUFFER: u64 = 1 << 10;
const REFILL_NOTE: &str = "The application changes the data of a write that waits for a user event, which OpenCL \
    forbids. This spec writes the data as it was when that event was set";

/// A command's pointer to host memory, which may turn out to stand for something else.
#[derive(Clone, Copy)]
struct HostPointer {
    action: usize,
    parameter: usize,
    /// The bytes that it covers.
    size: u64,
}

impl HostPointer {
    fn replace<'a>(self, world: &mut World<'_, 'a>, argument: Argument<'a>) {
        if let Some(Action::Call(step)) = world.story.actions.get_mut(self.action) {
            step.set(self.parameter, Some(argument));
            step.function.part(Part::Size).inspect(|size| step.set(*size, Some(Argument::Number(self.size))));
        }
    }
}

#[derive(Default)]
pub struct Transfers {
    /// Where the result of each unfinished read or mapping goes, by its call.
    results: HashMap<u64, Place>,
    /// The call of the latest read into each host address.
    reads: HashMap<u64, u64>,
    /// By their call.
    mappings: HashMap<u64, Place>,
    /// The calls that made those of each pointer and object, oldest first.
    mapped: HashMap<[u64; 2], Vec<u64>>,
    /// Those of unfinished commands, by their call.
    pointers: HashMap<u64, HostPointer>,
    unseen_reads: usize,
}

impl Transfers {
    pub fn unseen_reads(&self) -> usize {
        self.unseen_reads
    }

    pub fn note<'a>(&mut self, world: &mut World<'_, 'a>, record: &Record<'a>) -> Followed<()> {
        let (subject, unfollowed) =
            (record.number(0), |why: String| format!("clt cannot follow the host's memory: {why}"));
        let shared = || world.handles.memory(subject).map(Place::from);
        let place = match record.kind {
            Kind::Complete => {
                self.pointers.remove(&subject);
                self.results.remove(&subject)
            }
            Kind::Refilled => return self.refill(world, record).map_err(unfollowed),
            Kind::Unmapping => self.mappings.get(&subject).cloned(),
            Kind::HostWrote | Kind::DeviceWrote => shared(),
            _ => None,
        };
        let filled = match place.as_ref().filter(|_| record.kind == Kind::Unmapping) {
            Some(mapping) => self.read_into_mapping(world, mapping, record).map_err(unfollowed)?,
            None => Vec::new(),
        };
        let Some((place, data)) = place.zip(Data::of(record.blob(0))) else { return Ok(()) };
        let data = as_in(world, &place, data).map_err(unfollowed)?;
        let object = &world.story.objects[place.object];
        self.unseen_reads -= usize::from(matches!(object.detail, Detail::Read(_)));
        if let Some(before) = Data::of(record.blob(1)) {
            return host_writes::changes(world, place.object, &before, data).map_err(unfollowed);
        }
        if !filled.is_empty() {
            return host_writes::around(world, &place, &data, filled).map_err(unfollowed);
        }
        let is_result = matches!(record.kind, Kind::Complete | Kind::DeviceWrote);
        world.story.push(if is_result { Action::Expect(place, data) } else { Action::Write(place, data) });
        Ok(())
    }

    fn refill<'a>(&self, world: &mut World<'_, 'a>, record: &Record<'a>) -> Followed<()> {
        if let Some((pointer, data)) = self.pointers.get(&record.number(0)).zip(Data::of(record.blob(0))) {
            let data = to_write(world, data, pointer.size)?;
            pointer.replace(world, Argument::Data(data));
            world.story.notes.insert(REFILL_NOTE.to_owned());
        }
        Ok(())
    }

    /// Lets the reads that are unfinished at an unmapping fill the mapping itself. Gives the bytes that they fill.
    fn read_into_mapping(&mut self, world: &mut World, mapping: &Place, record: &Record) -> Followed<Vec<Range<u64>>> {
        let mut filled = Vec::new();
        for [call, offset] in record.numbers.get(1..).unwrap_or_default().as_chunks().0 {
            let read = self.results.remove(call).and_then(|it| world.story.objects.read(it.object));
            let is_plain = read.is_some_and(|read| read.rows.is_none() && !read.is_passed_on);
            let pointer = self.pointers.remove(call).filter(|_| is_plain);
            let pointer = pointer.ok_or("an unfinished read into a mapping has gaps, or another command takes it")?;
            let address = in_mapping(world, mapping, *offset)?;
            pointer.replace(world, address);
            self.unseen_reads -= 1;
            filled.push(*offset..offset.saturating_add(pointer.size));
        }
        Ok(filled)
    }

    pub fn follow<'a>(&mut self, world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>) -> Followed<()> {
        let function = call.function();
        for (index, parameter) in function.parameters.iter().enumerate() {
            if matches!(parameter.role, Role::Memory { .. }) && function.part(Part::Kernel).is_none() {
                let argument = self.pointer(world, call, step, index)?;
                step.set(index, argument);
            }
        }
        if call.status() != 0 {
            return Ok(());
        }
        match function.effect {
            Effect::Creates if function.returns.handle() == Some("cl_mem") => add_object(world, call, step)?,
            Effect::AllocatesSvm => add_svm(world, call, step)?,
            Effect::FreesSvm => free_svm(world, call, step),
            Effect::Maps | Effect::MapsSvm => self.map(world, call, step)?,
            _ => refuse_mapped_input(world, step)?,
        }
        note_transfer(world, call, step);
        Ok(())
    }

    /// The argument for a pointer to host memory, a mapping or SVM.
    fn pointer<'a>(
        &mut self,
        world: &mut World<'_, 'a>,
        call: &Call<'a>,
        step: &mut Step<'a>,
        index: usize,
    ) -> Followed<Option<Argument<'a>>> {
        let (function, pointer, objects) = (call.function(), call.word(index), &mut world.story.objects);
        let parameter = &function.parameters[index];
        if let Effect::Unmaps | Effect::UnmapsSvm = function.effect {
            let key = [pointer, if function.effect == Effect::Unmaps { call.word(1) } else { 0 }];
            let mapping = self.mapped.get_mut(&key).and_then(Vec::pop).and_then(|call| self.mappings.remove(&call));
            if function.effect == Effect::Unmaps {
                let id = mapping.ok_or("it takes a pointer that no recorded call has mapped")?.object;
                let is_written = matches!(objects[id].detail, Detail::Mapping { is_written: true });
                if let Some(memory) = objects[id].parent.and_then(|it| objects.memory_mut(it)) {
                    memory.mappings_for_writing -= usize::from(is_written);
                }
                return Ok(Some(Argument::Object(id)));
            }
        }
        let (is_svm_call, is_copy) = (call.name().contains("SVM"), call.name() == "clEnqueueSVMMemcpy");
        match world.handles.in_svm(pointer).and_then(|(id, offset)| Some((id, offset, objects.memory_mut(id)?))) {
            None if pointer == 0 => return Ok((parameter.part != Some(Part::InitialData)).then(Argument::null)),
            Some((id, offset, memory)) if is_svm_call || memory.flags & CL_MEM_SVM_FINE_GRAIN_BUFFER != 0 => {
                memory.cuts |= offset | call.part(Part::Size);
                return Ok(Some(Argument::Address(id, offset)));
            }
            Some(_)
                if parameter.part == Some(Part::InitialData) && call.part(Part::Flags) & CL_MEM_USE_HOST_PTR != 0 =>
            {
                return world.handles.address(pointer).map(Some);
            }
            None if is_svm_call && !is_copy => return world.handles.address(pointer).map(Some),
            _ => {}
        }
        let image = step.object(function.part(Part::Image)).and_then(|image| objects.image_argument(image));
        let size = function.covered_bytes(index, &call.with_image(image)).map(|size| size as u64);
        let is_filled = function.reads_into(parameter) || &*parameter.name == "dst_ptr";
        let size = match size.filter(|size| (1..=LARGEST).contains(size)) {
            // clt pads the room of a call that is to be refused.
            _ if call.status() != 0 => return Ok(Some(Argument::Data(Data::Bytes(vec![0].into())))),
            Some(size) => size,
            None => return Err("its host memory is empty, larger than 1 GiB, or in an unknown format".to_owned()),
        };
        if call.has_flag(flags::WATCHED) && !call.is_blocking() {
            self.pointers
                .insert(call.number(), HostPointer { action: world.story.actions.len(), parameter: index, size });
        }
        if is_filled {
            return self.read(world, call, step, pointer, size).map(|read| Some(Argument::Output(read)));
        }
        if call.has_flag(flags::TAKES_UNFINISHED) {
            let fits = |read: &&mut Read| read.size >= size && !read.needs_room;
            let objects = &mut world.story.objects;
            let unfinished = self.reads.get(&pointer).and_then(|call| self.results.get(call));
            let read = unfinished.and_then(|it| Some((it.object, objects.read_mut(it.object).filter(fits)?)));
            let (id, read) = read.ok_or("it takes a part of what an unfinished read is to fill")?;
            read.is_passed_on = true;
            return Ok(Some(Argument::Object(id)));
        }
        if let Some((mapping, offset)) = call.taken_mapping() {
            let mapping = self.mappings.get(&mapping).ok_or("it takes a mapping that no recorded call has made")?;
            return in_mapping(world, mapping, offset).map(Some);
        }
        to_write(world, Data::of(call.taken()).unwrap_or(Data::Zeros(size)), size).map(|it| Some(Argument::Data(it)))
    }

    fn read<'a>(
        &mut self,
        world: &mut World<'_, 'a>,
        call: &Call<'a>,
        step: &mut Step<'a>,
        pointer: u64,
        size: u64,
    ) -> Followed<Id> {
        const MOST_SUPPLIED: u64 = 256 << 20;
        let (function, objects) = (call.function(), &mut world.story.objects);
        let source = match function.effect {
            Effect::Reads => step.object(Some(1)),
            _ => world.handles.in_svm(call.word(3)).map(|(id, _)| id),
        };
        let image = source.and_then(|source| objects.image_argument(source));
        let rows = function.sizes(Part::Region, &call.with_image(image)).map(|region| Rows {
            origin: function.sizes(Part::HostOrigin, &call.with_image(image)).unwrap_or_default(),
            lengths: image.map_or(region, |image| clt_api::box_of(image.kind, image.pixel_size, region)),
            pitches: Pitches { row: call.part(Part::RowPitch) as usize, slice: call.part(Part::SlicePitch) as usize },
        });
        let rows = rows.filter(|rows| rows.lengths.into_iter().fold(1, usize::saturating_mul) as u64 != size);
        let needs_room = rows.is_some() || function.effect != Effect::Reads || size > MOST_SUPPLIED;
        let read = objects.add("", source, Detail::Read(Read { size, rows, needs_room, is_passed_on: false }.into()));
        self.reads.insert(pointer, call.number());
        self.unseen_reads += usize::from(!call.is_blocking());
        self.expect(world, call, step, read.into()).map(|()| read)
    }

    fn expect<'a>(
        &mut self,
        world: &World<'_, 'a>,
        call: &Call<'a>,
        step: &mut Step<'a>,
        place: Place,
    ) -> Followed<()> {
        match Data::of(call.given()) {
            Some(data) => step.result = Some((place.clone(), as_in(world, &place, data)?).into()),
            None if !call.is_blocking() => _ = self.results.insert(call.number(), place),
            None => {}
        }
        Ok(())
    }

    fn map<'a>(&mut self, world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>) -> Followed<()> {
        let (objects, is_written) = (&mut world.story.objects, call.part(Part::Flags) != CL_MAP_READ);
        let (place, key) = match (call.function().effect, world.handles.in_svm(call.word(3))) {
            (Effect::MapsSvm, Some((object, offset))) => {
                let bytes = Some(offset..offset.saturating_add(call.part(Part::Size)));
                (Place { object, bytes }, [call.word(3), 0])
            }
            _ => {
                let memory = step.object(Some(1));
                if let Some(memory) = memory.and_then(|it| objects.memory_mut(it)) {
                    memory.mappings_for_writing += usize::from(is_written);
                }
                let mapping = *step.made.insert(objects.add("", memory, Detail::Mapping { is_written }));
                (mapping.into(), [call.result(), call.word(1)])
            }
        };
        self.mapped.entry(key).or_default().push(call.number());
        self.mappings.insert(call.number(), place.clone());
        self.expect(world, call, step, place)
    }
}

/// The data as the memory in a replay holds it: a read's rows have their gaps again.
fn as_in<'a>(world: &World, place: &Place, data: Data<'a>) -> Followed<Data<'a>> {
    refuse_pointers(world, &data)?;
    let Some(Read { size, rows: Some(Rows { origin, lengths: [width, rows, slices], pitches }), .. }) =
        world.story.objects.read(place.object)
    else {
        return Ok(data);
    };
    let (packed, mut bytes) = (world.load(&data)?, vec![ROOM_FILL; *size as usize]);
    let row_pitch = if pitches.row == 0 { *width } else { pitches.row };
    let slice = if pitches.slice == 0 { row_pitch.saturating_mul(*rows) } else { pitches.slice };
    let places = (0..*slices).flat_map(|z| (0..*rows).map(move |y| (y, z)));
    for ((y, z), row) in places.zip(packed.chunks_exact(*width.max(&1))) {
        let origin = [origin[0], origin[1].saturating_add(y), origin[2].saturating_add(z)];
        let end = Pitches { row: row_pitch, slice }.box_end(origin, [*width, 1, 1]);
        bytes.get_mut(end.saturating_sub(*width)..end).ok_or("its rows do not fit")?.copy_from_slice(row);
    }
    Ok(Data::Bytes(bytes.into()))
}

/// A replay's SVM has other addresses.
pub fn refuse_pointers(world: &World, data: &Data) -> Followed<()> {
    if !world.handles.has_svm() || matches!(data, Data::Zeros(_)) {
        return Ok(());
    }
    let bytes = world.load(data)?;
    match words(&bytes).any(|word| world.handles.in_svm(word).is_some()) {
        true => Err("the data holds a pointer into SVM".to_owned()),
        false => Ok(()),
    }
}

/// The layer sees what the host wrote to a mapping only when that is given up.
fn refuse_mapped_input(world: &World, step: &Step) -> Followed<()> {
    let (objects, function, mut is_mapped) = (&world.story.objects, step.function, false);
    let kernel = step.object(Some(1)).and_then(|it| objects.kernel(it)).filter(|_| function.effect == Effect::Launches);
    let source = step.argument(if function.effect == Effect::Reads { Some(1) } else { function.part(Part::Source) });
    for input in kernel.iter().flat_map(|kernel| kernel.arguments.values()).chain(source) {
        input.each_object(&mut |id| is_mapped |= objects.memory(id).is_some_and(|it| it.mappings_for_writing > 0));
    }
    if is_mapped { Err("it reads memory that is mapped for writing".to_owned()) } else { Ok(()) }
}

fn in_mapping(world: &mut World, mapping: &Place, offset: u64) -> Followed<Argument<'static>> {
    if world.story.objects.has_pixels(mapping.object) {
        return Err("an unfinished command uses the mapping of an image, whose pitches vary".to_owned());
    }
    world.story.objects.cut(mapping.object, mapping.offset(offset));
    Ok(Argument::Address(mapping.object, mapping.offset(offset)))
}

/// The data for a pointer that covers so many bytes.
fn to_write<'a>(world: &World, data: Data<'a>, size: u64) -> Followed<Data<'a>> {
    refuse_pointers(world, &data)?;
    Ok(match data {
        Data::Zeros(_) => Data::Zeros(size),
        // The padding after an image's last row.
        _ if data.length() < size => {
            let mut bytes = world.load(&data)?.into_owned();
            bytes.resize(size as usize, 0);
            Data::Bytes(bytes.into())
        }
        _ => data,
    })
}

fn add_object<'a>(world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>) -> Followed<()> {
    let (function, objects) = (call.function(), &mut world.story.objects);
    let Some(made) = step.made else { return Ok(()) };
    if step.argument(function.part(Part::Properties)).is_some() {
        return Err("its properties may name memory of another API".to_owned());
    }
    let mut memory = Memory { size: call.part(Part::Size), flags: call.part(Part::Flags), ..Memory::default() };
    if let Some([origin, size]) = function.sizes(Part::SubBufferRegion, &call.with_image(None)) {
        (memory.origin, memory.size) = (Some(origin as u64), size as u64);
        if let Some(parent) = objects[made].parent.and_then(|it| objects.memory_mut(it)) {
            parent.cuts |= (origin | size) as u64;
        }
    }
    if function.part(Part::ImageFormat).is_some() {
        let image = function.created_image(&call.with_image(None));
        let image = image.filter(|it| clt_api::image_pixel_type(it.order, it.channel_type).is_some());
        let image = memory.image.insert(image.ok_or("clt does not know its format")?);
        memory.size = image.initial_size().unwrap_or(0) as u64;
    }
    if let Some((flags, host)) = function.part(Part::Flags).zip(function.part(Part::InitialData)) {
        if call.has_flag(flags::ZEROED) {
            step.set(flags, Some(spelled(&world.api, "cl_mem_flags", memory.flags | CL_MEM_COPY_HOST_PTR)));
            step.set(host, Some(Argument::Data(Data::Zeros(memory.size))));
        }
        if let Some(Argument::Data(data)) = step.argument(Some(host)).filter(|_| memory.image.is_none()) {
            memory.initial = Some(data.clone()).filter(|_| memory.flags & CL_MEM_USE_HOST_PTR == 0);
        }
    }
    memory.cuts = memory.size;
    objects[made].detail = Detail::Memory(memory.into());
    Ok(())
}

fn add_svm<'a>(world: &mut World<'_, 'a>, call: &Call<'a>, step: &mut Step<'a>) -> Followed<()> {
    let (size, flags) = (call.part(Part::Size), call.part(Part::Flags));
    if flags & constant("CL_MEM_SVM_ATOMICS") != 0 {
        world
            .story
            .notes
            .insert("With SVM atomics, what the host does while a kernel runs is not in this spec".to_owned());
    }
    let initial = Data::of(if call.has_flag(flags::ZEROED) { Blob::Zeros(size) } else { Blob::Absent });
    let memory = Memory { size, flags, cuts: size, initial, ..Memory::default() };
    let made = *step.made.insert(world.story.objects.add("", step.object(Some(0)), Detail::Memory(memory.into())));
    world.handles.add_svm(call.result(), size, made);
    Ok(())
}

fn free_svm(world: &mut World, call: &Call, step: &mut Step) {
    match call.function().part(Part::Pointers) {
        // The application's callback frees them, with calls that are recorded too.
        Some(list) if call.word(list + 1) != 0 => step.set(list + 1, Some(Argument::Written("&freeing".to_owned()))),
        Some(list) => words(call.pointee(list).unwrap_or_default()).for_each(|it| world.handles.free_svm(it)),
        None => world.handles.free_svm(call.word(1)),
    }
}

/// Notes which part of a buffer a call works on, and leaves out a size that goes without saying.
fn note_transfer(world: &mut World, call: &Call, step: &mut Step) {
    let (function, objects) = (call.function(), &mut world.story.objects);
    if let Some((index, Some(Argument::Value(color, _)))) =
        function.part(Part::FillColor).map(|it| (it, step.argument(Some(it))))
    {
        let image = step.object(Some(1)).and_then(|it| objects.memory(it)?.image.as_ref());
        let name = image.and_then(|it| world.api.spell("cl_channel_type", it.channel_type.into())).unwrap_or_default();
        let scalar = if name.contains("SIGNED") { Scalar::Int } else { Scalar::Float };
        step.set(index, Some(Argument::Value(color, Type::vector(scalar, 4).filter(|ty| ty.size() == color.len()))));
    }
    let (offset, size, buffer) =
        (call.part(Part::Offset), call.part(Part::Size), step.object(function.part(Part::Buffer)));
    let Some(parameter) = function.part(Part::Size) else { return };
    let host = step.argument(function.part(Part::HostPointer).or(function.part(Part::InitialData)));
    let mut is_implied = matches!(host, Some(Argument::Data(Data::Bytes(_) | Data::Stored { .. })));
    let (is_write, is_read) = (matches!(host, Some(Argument::Data(_))), matches!(host, Some(Argument::Output(_))));
    let has_host = host.is_some();
    if let Some((object, is_used, memory)) =
        buffer.and_then(|it| Some((it, objects[it].is_used, objects.memory_mut(it)?)))
    {
        memory.cuts |= offset | size;
        memory.is_overwritten |= is_write && !is_used && size == memory.size;
        is_implied |= (is_read || !has_host) && offset.checked_add(size) == Some(memory.size);
        if (is_write || step.result.is_some() && is_read) && call.is_blocking() && call.part(Part::WaitList) == 0 {
            let bytes = Some(offset..offset.saturating_add(size)).filter(|_| size != memory.size);
            step.plain_transfer = Some(Place { object, bytes }.into()).filter(|_| call.has_returned());
        }
    }
    if is_implied {
        step.set(parameter, None);
    }
}
