//! Turns actions into steps.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use clt_api::{Api, Effect, Part, Role};
use clt_print::{Entry, Value};
use clt_value::Scalar;

use super::line::literal;
use super::script::Script;
use super::words::Words;
use crate::data::Data;
use crate::follow::{Action, Argument, ROOM_FILL, Step, spelled};
use crate::objects::{Id, Place, Read};
use crate::table::constant;

/// What a call reads into stays in memory to the end, so larger reads take turns at declared memory.
const LARGEST_OWN_ROOM: u64 = 64 << 10;
/// `write` and `expect` handle the whole of a buffer, so they stand only for a fair part of a large one.
const LARGEST_SMALL_BUFFER: u64 = 64 << 10;
const LEAST_SHARE: u64 = 16;
const LAST_CALL: &str = "The application ended in this call.";

pub struct Steps<'w, 'a> {
    pub words: Words<'w, 'a>,
    pub script: Script<'a>,
    /// The step that bound each object that has a bound name.
    bound_in: HashMap<Id, usize>,
    /// The names that the present line binds.
    binds: Vec<Rc<str>>,
    api: std::sync::Arc<Api>,
}

impl<'w, 'a> Steps<'w, 'a> {
    pub fn new(words: Words<'w, 'a>) -> Self {
        Self { words, script: Script::default(), bound_in: HashMap::new(), binds: Vec::new(), api: Api::core() }
    }

    pub fn declare(&mut self) -> io::Result<()> {
        let (objects, words) = (self.words.objects, &mut self.words);
        if let Some(recipe) = words.cast.program.and_then(|id| objects.program(id)?.recipes.first()) {
            words.declarations.set_program(recipe, words.files)?;
        }
        for id in words.cast.buffers.clone() {
            let Some((memory, data)) = objects.memory(id).and_then(|it| Some((it, it.initial.as_ref()?))) else {
                continue;
            };
            let name = words.give_name(id, &words.stem(id));
            words.array_type(objects.scalar(id), memory.size);
            words.line.add(" = ");
            words.elements(id, data)?;
            words.constants(id, if matches!(data, Data::Zeros(_)) { constant("CL_MEM_COPY_HOST_PTR") } else { 0 });
            let declaration = Entry::new(name, Value::expression(words.take_line()?));
            words.declarations.buffers.push(declaration);
        }
        Ok(())
    }

    pub fn add(&mut self, action: &Action<'a>) -> io::Result<()> {
        match action {
            Action::Call(step) => self.call(step)?,
            // It follows the object's last use, which may be later in a replay.
            Action::Release(_) => {}
            Action::Wait(event) => {
                self.words.line.key("call").add("clWaitForEvents(event_list = [");
                self.words.object(*event).add("])");
            }
            Action::Write(place, data) => self.words.contents("write", place, data)?,
            Action::Expect(place, data) => self.words.contents("expect", place, data)?,
        }
        self.end_line();
        Ok(())
    }

    /// Releases the objects whose last action that was, if the application did, and frees their names.
    pub fn retire(&mut self, action: &Action, number: usize) {
        action.each_object(|id, _| {
            let object = &self.words.objects[id];
            if object.last_action != number
                || self.words.cast.buffers.contains(&id)
                || !self.words.named.contains_key(&id)
            {
                return;
            }
            if let Some(release) = self.api.clone().release(object.handle_type).filter(|_| object.references == 0) {
                self.words.line.key("call").add(&release.name).add("(");
                self.words.object(id).add(")");
                self.end_line();
            }
            self.bound_in.remove(&id).inspect(|step| self.script.prolong(*step));
            self.words.named.remove(&id).inspect(|name| self.words.names.give_back(name));
        });
    }

    fn end_line(&mut self) {
        if !self.words.line.text.is_empty() {
            self.script.push(&mut self.words.line, &mut self.binds);
        }
    }

    fn bind(&mut self, id: Id) -> Rc<str> {
        let name = self.words.give_name(id, &self.words.stem(id));
        self.bound_in.insert(id, self.script.sequence.len());
        self.binds.push(name.clone());
        name
    }

    /// Whether the case does it anyway, or nothing comes of it.
    fn goes_without_saying(&self, step: &Step) -> bool {
        let (cast, objects) = (&self.words.cast, self.words.objects);
        let is_idle =
            |id: Id| ["cl_context", "cl_command_queue"].contains(&objects[id].handle_type) && !objects[id].is_used;
        match step.made {
            Some(id) => {
                cast.given_name(id, objects).is_some()
                    || cast.buffers.contains(&id)
                    || is_idle(id) && step.has_returned && !cast.keeps_idle
            }
            None => {
                step.function.effect == Effect::Builds && cast.program.is_some() && step.object(Some(0)) == cast.program
            }
        }
    }

    /// The part of a buffer and its data, if `write` or `expect` makes the very same call.
    fn as_key<'s>(&self, step: &'s Step<'a>) -> Option<(&'static str, &'s Place, &'s Data<'a>)> {
        let (place, objects) = (step.plain_transfer.as_deref()?, self.words.objects);
        let has_event = step.object(step.function.position("event")).is_some_and(|event| objects[event].is_used);
        let (key, data) = match (&step.result, step.argument(step.function.part(Part::HostPointer))?) {
            (Some(result), _) => ("expect", &result.1),
            // A call takes these as they are, and `write` would make them anew each time.
            (None, Argument::Data(Data::Zeros(length))) if *length > LARGEST_SMALL_BUFFER => return None,
            (None, Argument::Data(data)) if !self.words.cast.repeated.contains_key(data) => ("write", data),
            _ => return None,
        };
        let size = objects.memory(place.object)?.size;
        let is_fair = size <= LARGEST_SMALL_BUFFER || size / LEAST_SHARE <= data.length();
        (is_fair && !has_event && step.object(Some(0)) == self.words.cast.queue).then_some((key, place, data))
    }

    fn call(&mut self, step: &Step<'a>) -> io::Result<()> {
        if self.goes_without_saying(step) {
            return Ok(());
        }
        if let Some((key, place, data)) = self.as_key(step) {
            return self.words.contents(key, place, data);
        }
        let objects = self.words.objects;
        for (id, read) in step.outputs().filter_map(|id| Some((id, objects.read(id)?))) {
            if read.needs_room || read.size > LARGEST_OWN_ROOM && !read.is_passed_on {
                self.take_room(id, read);
            }
        }
        self.words.line.key("call");
        if let Some(made) = step.made {
            let name = self.bind(made);
            self.words.line.add(&name).add(" = ");
        }
        self.words.line.add(&step.function.name).add("(");
        self.arguments(step)?;
        self.words.line.add(")");
        if !step.has_returned {
            self.words.line.comment(LAST_CALL);
        }
        if step.status != 0 {
            let status = self.api.status_name(step.status).map_or(step.status.to_string(), str::to_owned);
            self.words.line.key("error").add(&status);
        }
        if let Some(made) = step.made {
            self.give_elements(made)?;
        }
        step.result.as_ref().map_or(Ok(()), |result| self.words.contents("expect", &result.0, &result.1))
    }

    fn arguments(&mut self, step: &Step<'a>) -> io::Result<()> {
        let (objects, function) = (self.words.objects, step.function);
        let needs_no_zeros = |memory: &&crate::objects::Memory| {
            memory.is_overwritten && memory.flags & constant("CL_MEM_COPY_HOST_PTR") == 0 && memory.initial.is_some()
        };
        let unzeroed = step.made.and_then(|made| objects.memory(made)).filter(needs_no_zeros);
        let (mut written, mut is_positional) = (0, true);
        for (index, argument) in &step.arguments {
            let (parameter, own_flags) = (&function.parameters[*index], unzeroed.map(|memory| memory.flags));
            let argument = match (argument, parameter.part, own_flags) {
                (_, Some(Part::InitialData), Some(_)) | (_, Some(Part::Flags), Some(0)) => continue,
                (_, Some(Part::Flags), Some(flags)) => &spelled(&self.api, "cl_mem_flags", flags),
                (Argument::Object(id), ..)
                    if matches!(parameter.role, Role::Given(_))
                        && self.words.cast.given_name(*id, objects).is_some() =>
                {
                    continue;
                }
                (Argument::Output(id), ..) if !objects[*id].is_used && !self.words.named.contains_key(id) => continue,
                _ => argument,
            };
            is_positional &= written == *index
                && (parameter.ty.handle().is_some() || ["arg_index", "kernel_name"].contains(&&*parameter.name));
            self.words.line.add(if written == 0 { "" } else { ", " });
            written += 1;
            if !is_positional {
                self.words.line.add(&parameter.name).add(" = ");
            }
            if let Argument::Output(id) = argument
                && !self.words.named.contains_key(id)
            {
                self.bind(*id);
                self.words.line.add("&");
            }
            self.words.argument(argument)?;
        }
        Ok(())
    }

    /// Declared memory for a read. It is filled first, so that an earlier result cannot pass for this one.
    fn take_room(&mut self, id: Id, read: &Read) {
        let (is_used, scalar) = (self.words.objects[id].is_used, self.words.objects.scalar(id));
        let (element, count) = (scalar.name(), read.size / scalar.size() as u64);
        let name = self.words.give_name(id, &format!("{}_{count}_{element}", if is_used { "read" } else { "unused" }));
        self.words.declarations.host.insert(name.to_string(), format!("{element}[{count}]"));
        if is_used {
            let fill = literal(scalar, scalar.read_bits(&[ROOM_FILL; 8]));
            self.words.line.map("write").add(&name).value().add(&fill);
        }
    }

    /// Tells the language what new memory holds, where that is not what it assumes.
    fn give_elements(&mut self, id: Id) -> io::Result<()> {
        let (objects, scalar) = (self.words.objects, self.words.objects.scalar(id));
        let Some(memory) = objects.memory(id).filter(|memory| memory.image.is_none()) else { return Ok(()) };
        let parent = objects[id].parent.filter(|_| memory.origin.is_some());
        if scalar != parent.map_or(Scalar::UChar, |parent| objects.scalar(parent)) {
            self.words.line.map("let");
            self.words.object(id).value().add("view(");
            self.words.object(id).add(", ");
            self.words.array_type(scalar, memory.size);
            self.words.line.add(")");
        }
        if let Some(zeros) = memory.initial.as_ref().filter(|_| objects[id].handle_type.is_empty()) {
            self.end_line();
            self.words.contents("write", &id.into(), zeros)?;
        }
        Ok(())
    }
}
