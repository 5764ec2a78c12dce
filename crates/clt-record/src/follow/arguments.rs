//! The arguments of any call, by the roles and types that the API table gives its parameters.

use clt_api::{Api, CType, Given, Parameter, Part, Role};
use clt_record_layer::format::{texts, words};
use clt_syntax::Span;
use clt_syntax::ast::{Expr, ExprKind, Template};

use super::handles::Handles;
use super::{Argument, Followed};
use crate::data::Sort;
use crate::log::Call;
use crate::objects::Objects;

/// The keys of property lists, by the type that names them, and the types of their values.
const KEY_TYPES: [&str; 3] = ["cl_command_queue_info", "cl_sampler_info", "cl_queue_properties"];
const VALUE_TYPES: [(&str, &str); 4] = [
    ("CL_QUEUE_PROPERTIES", "cl_command_queue_properties"),
    ("CL_SAMPLER_NORMALIZED_COORDS", "cl_bool"),
    ("CL_SAMPLER_ADDRESSING_MODE", "cl_addressing_mode"),
    ("CL_SAMPLER_FILTER_MODE", "cl_filter_mode"),
];
const IMAGE_LENGTHS: [&str; 6] =
    ["image_width", "image_height", "image_depth", "image_array_size", "image_row_pitch", "image_slice_pitch"];

pub struct Reader<'r, 'a> {
    pub call: &'r Call<'a>,
    pub handles: &'r Handles,
    pub objects: &'r Objects<'a>,
    pub api: &'r Api,
}

pub fn text<'a>(bytes: &[u8]) -> Followed<Argument<'a>> {
    let (text, span) = (str::from_utf8(bytes).map_err(|_| "it takes a text that is not UTF-8")?, Span::default());
    Ok(Argument::Written(Expr { kind: ExprKind::Text(Template::plain(text, span)), span }.to_string()))
}

/// As constants of that type, if it has any.
pub fn spelled<'a>(api: &Api, type_name: &str, value: u64) -> Argument<'a> {
    let spelling = (type_name != "size_t").then(|| api.spell(type_name, value.into())).flatten();
    spelling.map_or(Argument::Number(value), Argument::Written)
}

impl<'a> Reader<'_, 'a> {
    /// Host memory and kernels' arguments are left to those who know more of the call.
    pub fn all(&self) -> Followed<Vec<(usize, Argument<'a>)>> {
        let mut arguments = Vec::with_capacity(4);
        for (index, parameter) in self.call.function().parameters.iter().enumerate() {
            arguments.extend(self.one(index, parameter)?.map(|argument| (index, argument)));
        }
        Ok(arguments)
    }

    /// `None` for the default.
    fn one(&self, index: usize, parameter: &Parameter) -> Followed<Option<Argument<'a>>> {
        let (call, word) = (self.call, self.call.word(index));
        let is_default = match parameter.role {
            Role::Given(Given::Platform | Given::Device) | Role::GivenList(_) | Role::DeviceList => true,
            Role::Callback | Role::UserData | Role::ErrorCode | Role::LengthsOf(_) | Role::KernelArgument => true,
            Role::Listing { .. } | Role::Room | Role::Memory { .. } => true,
            Role::Output { mandatory, .. } => word != 0 || !mandatory,
            Role::CountOf(list) | Role::SizeOf(list) => call.word(list) != 0 || word == 0,
            Role::Zero | Role::Properties | Role::Payload { optional: true } => word == 0,
            Role::Fixed(number) => word == number,
            _ => false,
        };
        Ok(match &parameter.ty {
            _ if is_default => None,
            CType::Number(scalar, _) if scalar.is_signed_integer() && (word as i32) < 0 => {
                Some(Argument::Written((word as i32).to_string()))
            }
            CType::Number(_, name) if &**name != "cl_uint" => Some(spelled(self.api, name, word)),
            CType::Number(..) => Some(Argument::Number(word)),
            _ if word == 0 => Some(Argument::null()),
            CType::Handle(kind) => Some(self.handle(word, kind)?),
            CType::Pointer { to, .. } => {
                let unreadable = || format!("its `{}` could not be read", parameter.name);
                self.pointee(parameter, to, call.pointee(index).ok_or_else(unreadable)?)?
            }
            _ => return Err("it runs a function of the application's own".to_owned()),
        })
    }

    fn handle(&self, word: u64, kind: &str) -> Followed<Argument<'a>> {
        let id = self.handles.of_type(word, kind, self.objects)?;
        let is_dead = self.objects[id].references == 0 && self.call.status() != 0;
        if is_dead { Err("it takes a released object".to_owned()) } else { Ok(Argument::Object(id)) }
    }

    fn pointee(&self, parameter: &Parameter, entry: &CType, bytes: &'a [u8]) -> Followed<Option<Argument<'a>>> {
        let list = |entries: &mut dyn Iterator<Item = Followed<Argument<'a>>>| {
            entries.collect::<Followed<_>>().map(Argument::List)
        };
        Ok(Some(match (&parameter.role, parameter.part, entry) {
            (Role::Properties, ..) | (_, Some(Part::BuildOptions), _) if bytes.is_empty() => return Ok(None),
            (Role::Properties, ..) => self.properties(bytes),
            (.., CType::Char) => text(bytes)?,
            _ if bytes.is_empty() => return Err(format!("its `{}` is empty", parameter.name)),
            (Role::Origin, ..) if bytes.iter().all(|byte| *byte == 0) => return Ok(None),
            (_, Some(Part::SubBufferRegion), _) => {
                let fields = ["origin", "size"].into_iter().zip(words(bytes).map(Argument::Number));
                Argument::Struct("cl_buffer_region", fields.collect())
            }
            (_, Some(Part::ImageFormat), _) => {
                let format = words(bytes).next().unwrap_or(0);
                let order = spelled(self.api, "cl_channel_order", format & 0xFFFF_FFFF);
                let fields = vec![("", order), ("", spelled(self.api, "cl_channel_type", format >> 32))];
                Argument::Struct("cl_image_format", fields)
            }
            (_, Some(Part::ImageDescription), _) => self.image_description(bytes)?,
            (_, Some(Part::Pointers), _) => list(&mut words(bytes).map(|pointer| self.handles.address(pointer)))?,
            (.., CType::Handle(kind)) => list(&mut words(bytes).map(|word| self.handle(word, kind)))?,
            (.., CType::Number(..)) => Argument::List(words(bytes).map(Argument::Number).collect()),
            (.., CType::Pointer { .. }) if &*parameter.name == "header_include_names" => {
                list(&mut texts(bytes).map(text))?
            }
            // The binary of the first device, or a source that is put in its place.
            (.., CType::Pointer { .. }) => {
                Argument::List(vec![Argument::File(Sort::Binary, texts(bytes).next().unwrap_or_default())])
            }
            _ if &*parameter.name == "il" => Argument::File(Sort::Module, bytes),
            _ => Argument::Value(bytes, None),
        }))
    }

    fn properties(&self, bytes: &[u8]) -> Argument<'a> {
        let pair = |&[key, value]: &[u64; 2]| {
            let name =
                KEY_TYPES.iter().find_map(|ty| self.api.spell(ty, key.into())).filter(|it| it.starts_with("CL_"));
            let ty = VALUE_TYPES.iter().find(|(known, _)| Some(*known) == name.as_deref()).map_or("", |(_, ty)| ty);
            [name.map_or(Argument::Number(key), Argument::Written), spelled(self.api, ty, value)]
        };
        Argument::List(Vec::from_iter(words(bytes)).as_chunks().0.iter().flat_map(pair).collect())
    }

    /// An application need not set the lengths that its type of image lacks.
    fn image_description(&self, bytes: &[u8]) -> Followed<Argument<'a>> {
        let [kind, lengths @ .., 0, parent] = &Vec::from_iter(words(bytes))[..] else {
            return Err("its image has mipmaps or samples".to_owned());
        };
        let (kind, mut fields) = (kind & 0xFFFF_FFFF, Vec::new());
        fields.push(("", spelled(self.api, "cl_mem_object_type", kind)));
        let used = clt_api::image_dimension_fields(kind).unwrap_or(&IMAGE_LENGTHS);
        let lengths = IMAGE_LENGTHS.into_iter().zip(lengths.iter().copied());
        let lengths = lengths.filter(|(name, length)| *length != 0 && (used.contains(name) || name.ends_with("pitch")));
        fields.extend(lengths.map(|(name, length)| (name, Argument::Number(length))));
        if *parent != 0 {
            fields.push(("buffer", self.handle(*parent, "cl_mem")?));
        }
        Ok(Argument::Struct("cl_image_desc", fields))
    }
}
