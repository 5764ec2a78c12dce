//! Puts objects, arguments and data into the words of the language.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use clt_api::Api;
use clt_value::{Scalar, Type};

use super::cast::Cast;
use super::declarations::{Declarations, opaque_type};
use super::line::{self, Hole, Line};
use super::names::{Name, Names};
use crate::data::{Data, Files, Sort};
use crate::follow::Argument;
use crate::objects::{Detail, Id, Objects, Place};
use crate::table::constant;

pub struct Words<'w, 'a> {
    pub objects: &'w Objects<'a>,
    pub cast: Cast<'a>,
    pub files: &'w mut Files,
    pub names: Names,
    pub declarations: Declarations,
    pub line: Line<'a>,
    /// The objects that have a name now.
    pub named: HashMap<Id, Name>,
    declared_data: HashMap<Data<'a>, Rc<str>>,
}

impl<'w, 'a> Words<'w, 'a> {
    pub fn new(objects: &'w Objects<'a>, cast: Cast<'a>, files: &'w mut Files) -> Self {
        let (names, declarations, line, named, declared_data) = Default::default();
        Self { objects, cast, files, names, declarations, line, named, declared_data }
    }

    pub fn stem(&self, id: Id) -> String {
        let object = &self.objects[id];
        let of_parent = |ending| format!("{}_{ending}", object.parent.map_or("host".to_owned(), |it| self.stem(it)));
        match (&object.detail, object.handle_type) {
            (Detail::Kernel(kernel), _) => kernel.name.clone(),
            (Detail::Memory(memory), _) if memory.name.is_some() => memory.name.clone().unwrap_or_default(),
            (Detail::Memory(memory), _) if memory.image.is_some() => "image".to_owned(),
            (Detail::Memory(_), "") => "shared".to_owned(),
            (Detail::Mapping { .. }, _) => of_parent("mapped"),
            (Detail::Read(_), _) => of_parent("read"),
            (Detail::Program(program), _) => format!("{}_program", program.first_kernel.as_deref().unwrap_or("a")),
            (_, "cl_mem") => "buffer".to_owned(),
            (_, "cl_command_queue") => "queue".to_owned(),
            (_, "cl_event") if object.parent.is_some_and(|it| self.objects.queue(it).is_some()) => "done".to_owned(),
            (_, "cl_event") => "gate".to_owned(),
            (_, other) => other.trim_start_matches("cl_").to_owned(),
        }
    }

    pub fn give_name(&mut self, id: Id, stem: &str) -> Rc<str> {
        let name = self.names.take(stem);
        self.named.insert(id, name.clone());
        name.text
    }

    pub fn object(&mut self, id: Id) -> &mut Line<'a> {
        self.line.add(
            self.named.get(&id).map(|name| &*name.text).or(self.cast.given_name(id, self.objects)).unwrap_or("NULL"),
        )
    }

    /// As `float[64]`.
    pub fn array_type(&mut self, scalar: Scalar, size: u64) {
        self.line.add(scalar.name()).add("[").number(size / scalar.size() as u64).add("]");
    }

    /// A map key's entry for the contents of some memory.
    pub fn contents(&mut self, key: &str, place: &Place, data: &Data<'a>) -> io::Result<()> {
        let size = self.objects.scalar(place.object).size() as u64;
        self.line.map(key);
        self.object(place.object);
        let whole = self.objects.memory(place.object).map(|memory| 0..memory.size);
        if let Some(bytes) = place.bytes.as_ref().filter(|_| place.bytes != whole) {
            self.line.add("[").number(bytes.start / size).add("..").number(bytes.end / size).add("]");
        }
        self.line.value();
        self.elements(place.object, data)
    }

    /// Data for the elements of that memory.
    pub fn elements(&mut self, id: Id, data: &Data<'a>) -> io::Result<()> {
        let (has_pixels, scalar) = (self.objects.has_pixels(id), self.objects.scalar(id));
        match data {
            Data::Zeros(_) => _ = self.line.add("0"),
            Data::Bytes(bytes) if !has_pixels && is_short(bytes) && bytes.len().is_multiple_of(scalar.size()) => {
                self.line.hole(Hole::Elements(scalar, bytes.clone()));
            }
            _ => self.data_file(data)?,
        }
        Ok(())
    }

    fn data_file(&mut self, data: &Data) -> io::Result<()> {
        let path = Sort::Data.path("*");
        let (before, after) = path.split_once('*').unwrap_or_default();
        self.line.add("file(\"").add(before).number(self.files.add_data(data)?.into()).add(after).add("\")");
        Ok(())
    }

    /// Data for a pointer.
    fn host_data(&mut self, data: &Data<'a>) -> io::Result<()> {
        match data {
            Data::Zeros(length) => {
                self.declarations.zeros = self.declarations.zeros.max(*length);
                self.line.add("zeros");
            }
            Data::Bytes(bytes) if is_short(bytes) => _ = self.line.hole(Hole::Bytes(bytes.clone())),
            _ if self.cast.repeated.contains_key(data) => {
                let file = line::file(Sort::Data, self.files.add_data(data)?);
                let name = self.declared_data.entry(data.clone()).or_insert_with(|| self.names.take("host_data").text);
                self.declarations.host.insert(name.to_string(), format!("uchar[{}] = {file}", data.length()));
                self.line.add(name);
            }
            _ => self.data_file(data)?,
        }
        Ok(())
    }

    /// What a declaration of that memory ends with.
    pub fn constants(&mut self, id: Id, left_out: u64) {
        let (api, Some(memory)) = (Api::core(), self.objects.memory(id)) else { return };
        let flags = Some(memory.flags & !(left_out | constant("CL_MEM_READ_WRITE"))).filter(|flags| *flags != 0);
        let ty = if self.objects[id].handle_type.is_empty() { "cl_svm_mem_flags" } else { "cl_mem_flags" };
        let format = memory.image.iter().flat_map(|image| {
            let kind =
                Some(image.kind).filter(|kind| Some(*kind) != clt_api::Image::plain_kind(image.dimensions.len()));
            [
                ("cl_channel_order", Some(image.order.into())),
                ("cl_channel_type", Some(image.channel_type.into())),
                ("cl_mem_object_type", kind),
            ]
        });
        let spelled =
            |(ty, value): (&str, Option<u64>)| Some(api.spell(ty, value?.into()).unwrap_or(value?.to_string()));
        for (place, constant) in [(ty, flags)].into_iter().chain(format).filter_map(spelled).enumerate() {
            self.line.add(if place == 0 { " with " } else { ", " }).add(&constant);
        }
    }

    /// Takes the line that is written so far, with its holes filled.
    pub fn take_line(&mut self) -> io::Result<String> {
        std::mem::take(&mut self.line).finish(self.files)
    }

    pub fn argument(&mut self, argument: &Argument<'a>) -> io::Result<()> {
        match argument {
            Argument::Written(text) => _ = self.line.add(text),
            Argument::Number(number) => _ = self.line.number(*number),
            Argument::Object(id) | Argument::Output(id) | Argument::Address(id, 0) => _ = self.object(*id),
            Argument::Address(id, offset) => {
                self.line.add("address(");
                let size = self.objects.scalar(*id).size() as u64;
                self.object(*id).add("[").number(offset / size).add("])");
            }
            Argument::List(entries) => self.joined("[", entries.iter().map(|entry| ("", entry)), "]")?,
            Argument::Struct(name, fields) => {
                self.line.add(name);
                self.joined("(", fields.iter().map(|(name, field)| (*name, field)), ")")?;
            }
            Argument::Value(bytes, ty) => self.value(bytes, ty.as_ref()),
            Argument::Local(size) => _ = self.line.add("local(uchar[").number(*size).add("])"),
            Argument::Data(data) => self.host_data(data)?,
            Argument::Source(id) => {
                let source = self.objects.program(*id).and_then(|program| program.source.clone()).unwrap_or_default();
                let file = line::file(Sort::Source, self.files.add(Sort::Source, &source)?);
                self.line.add(if source.is_empty() { "\"\"" } else { &file });
            }
            Argument::File(sort, bytes) => _ = self.line.add(&line::file(*sort, self.files.add(*sort, bytes)?)),
        }
        Ok(())
    }

    /// Each with its name, unless that is empty.
    pub fn joined<'e>(
        &mut self,
        open: &str,
        entries: impl Iterator<Item = (&'e str, &'e Argument<'a>)>,
        close: &str,
    ) -> io::Result<()>
    where
        'a: 'e,
    {
        self.line.add(open);
        for (place, (name, entry)) in entries.enumerate() {
            self.line.add(if place == 0 { "" } else { ", " }).add(name).add(if name.is_empty() { "" } else { " = " });
            self.argument(entry)?;
        }
        self.line.add(close);
        Ok(())
    }

    fn value(&mut self, bytes: &'a [u8], ty: Option<&Type>) {
        let unsigned = [Scalar::UChar, Scalar::UShort, Scalar::UInt, Scalar::ULong]
            .into_iter()
            .find(|it| it.size() == bytes.len());
        let typed = ty.and_then(|ty| Some((ty.scalar()?, ty.lanes()))).or(unsigned.map(|scalar| (scalar, 1)));
        let Some((scalar, lanes)) = typed else {
            self.declarations.opaque_sizes.insert(bytes.len());
            self.line.add(&opaque_type(bytes.len())).add("(").hole(Hole::Bytes(bytes.into())).add(")");
            return;
        };
        self.line.add(scalar.name());
        if lanes > 1 {
            self.line.format(format_args!("{lanes}"));
        }
        for (lane, bytes) in bytes.chunks(scalar.size()).take(lanes).enumerate() {
            self.line.add(if lane == 0 { "(" } else { ", " }).hole(Hole::Scalar(scalar, scalar.read_bits(bytes)));
        }
        self.line.add(")");
    }
}

/// Short enough to be a row of a table.
fn is_short(bytes: &[u8]) -> bool {
    (1..=clt_record_layer::format::INLINE_BYTES).contains(&bytes.len())
}
