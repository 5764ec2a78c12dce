//! The format and geometry of images.

use clt_api::{Api, Version};
use clt_eval::{Result, Stop};
use clt_opencl::Word;
use clt_syntax::{Diagnostic, Span};
use clt_value::{Scalar, Type};

use super::constants::Constants;
use crate::driver::{Arg, Caller, failure};
use crate::scope::Scope;
use crate::state::View;

/// Each image type, with the fields of `cl_image_desc` that its dimensions fill, outermost first. The first of a rank
/// is that rank's default.
const IMAGE_TYPES: [(&str, &[&str]); 6] = [
    ("CL_MEM_OBJECT_IMAGE1D", &["image_width"]),
    ("CL_MEM_OBJECT_IMAGE2D", &["image_height", "image_width"]),
    ("CL_MEM_OBJECT_IMAGE3D", &["image_depth", "image_height", "image_width"]),
    ("CL_MEM_OBJECT_IMAGE1D_BUFFER", &["image_width"]),
    ("CL_MEM_OBJECT_IMAGE1D_ARRAY", &["image_array_size", "image_width"]),
    ("CL_MEM_OBJECT_IMAGE2D_ARRAY", &["image_array_size", "image_height", "image_width"]),
];

pub struct ImageLayout {
    pub kind: Word,
    pub order: u32,
    pub channel: u32,
    /// Outermost first.
    pub dimensions: Vec<usize>,
}

fn fields_of(api: &Api, kind: Word) -> Option<&'static [&'static str]> {
    IMAGE_TYPES.iter().find(|(name, _)| api.constant(name) == Some(kind.into())).map(|(_, fields)| *fields)
}

/// Where a field of `cl_image_desc` lies.
fn field_bytes(api: &Api, name: &str) -> std::ops::Range<usize> {
    let field = api.c_struct("cl_image_desc").and_then(|layout| layout.fields.iter().find(|field| field.name == name));
    field.map(|field| field.offset..field.offset + field.element.size()).expect("a field of cl_image_desc")
}

/// The type that shows a stored pixel best: a lane for each channel, where channels are whole numbers of bytes.
fn pixel_type(api: &Api, order: u32, channel: u32) -> Option<Type> {
    let size = clt_api::image_pixel_size(order, channel)?;
    let scalar = match api.spell("cl_channel_type", channel.into())?.as_str() {
        "CL_SNORM_INT8" | "CL_SIGNED_INT8" => Scalar::Char,
        "CL_UNORM_INT8" | "CL_UNSIGNED_INT8" => Scalar::UChar,
        "CL_SNORM_INT16" | "CL_SIGNED_INT16" => Scalar::Short,
        "CL_SIGNED_INT32" => Scalar::Int,
        "CL_HALF_FLOAT" => Scalar::Half,
        "CL_FLOAT" => Scalar::Float,
        "CL_UNORM_INT16" | "CL_UNSIGNED_INT16" | "CL_UNORM_SHORT_565" | "CL_UNORM_SHORT_555" => Scalar::UShort,
        _ => Scalar::UInt,
    };
    Type::vector(scalar, size / scalar.size()).filter(|pixel| pixel.size() == size)
}

impl ImageLayout {
    fn format(&self) -> Vec<u8> {
        [self.order.to_le_bytes(), self.channel.to_le_bytes()].concat()
    }
}

impl Scope<'_> {
    /// `None` if only a device could tell the dimensions.
    pub(super) fn image_layout(&self, view: &View, constants: &Constants, span: Span) -> Result<Option<ImageLayout>> {
        let api = &self.run.case.api;
        let (Some(order), Some(channel)) = (constants.order, constants.channel) else {
            let mistake = Diagnostic::error(span, "an image needs a channel order and a channel type");
            return Err(mistake.help("add, say, `with CL_RGBA, CL_UNORM_INT8`").into());
        };
        let (order, channel, rank) = (order as u32, channel as u32, view.shape.dimensions.len());
        let default = || IMAGE_TYPES.get(rank.wrapping_sub(1)).map(|(name, _)| self.run.constant(name));
        let kind = constants.image_type.or_else(default).unwrap_or(0);
        if fields_of(api, kind).is_none_or(|fields| fields.len() != rank) {
            let mistake = Diagnostic::error(span, format!("an image of this type cannot have {rank} dimensions"));
            return Err(mistake.help("an array's layer is its outermost dimension: `[layers][rows][columns]`").into());
        }
        let Some((element, dimensions)) = view.layout() else { return Ok(None) };
        if let Some(size) = clt_api::image_pixel_size(order, channel).filter(|size| *size != element.size()) {
            let title = format!("a pixel of this format has {size} bytes, but `{element}` has {}", element.size());
            let fitting =
                pixel_type(api, order, channel).map_or("a struct of that size".to_owned(), |ty| format!("`{ty}`"));
            return Err(Diagnostic::error(span, title)
                .help(format!("an image's data is its stored pixels: use {fitting}"))
                .into());
        }
        Ok(Some(ImageLayout { kind, order, channel, dimensions }))
    }

    pub fn require_images(&self, caller: &Caller) -> Result<()> {
        match caller.driver.facts.has("__opencl_c_images") {
            true => Ok(()),
            false => Err(Stop::Skip("the device has no images".to_owned())),
        }
    }

    pub(super) fn require_format(&self, caller: &Caller, image: &ImageLayout, flags: Word, span: Span) -> Result<()> {
        self.require_images(caller)?;
        let (api, facts) = (caller.api, &caller.driver.facts);
        let is = |name| image.kind == caller.constant(name);
        if facts.version < Version(1, 2) && !is("CL_MEM_OBJECT_IMAGE2D") && !is("CL_MEM_OBJECT_IMAGE3D") {
            return Err(Stop::Skip("this type of image needs OpenCL 1.2".to_owned()));
        }
        facts.require_little_endian()?;
        if crate::steps::judge_of_declarations(self.run.case).is_none() {
            for (field, length) in fields_of(api, image.kind).unwrap_or_default().iter().zip(&image.dimensions) {
                let side = field.trim_start_matches("image_").to_uppercase();
                let limit = match &*side {
                    "ARRAY_SIZE" => "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE".to_owned(),
                    _ if is("CL_MEM_OBJECT_IMAGE1D_BUFFER") => "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE".to_owned(),
                    _ => format!("CL_DEVICE_IMAGE{}D_MAX_{side}", if is("CL_MEM_OBJECT_IMAGE3D") { 3 } else { 2 }),
                };
                facts.require_within(&limit, 0, *length as Word, &format!("as `{field}`"))?;
            }
        }
        let access = ["CL_MEM_READ_WRITE", "CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"].map(|name| caller.constant(name));
        let access = access.into_iter().find(|access| flags & access != 0).unwrap_or(access[0]);
        let context = self.given_handle(clt_api::Given::Context, span)?;
        let lists = |access| -> Result<bool> {
            let formats = caller.ask("clGetSupportedImageFormats", &[context, access, image.kind], span)?.concat();
            Ok(formats.chunks(image.format().len()).any(|format| format == image.format()))
        };
        // Where kernels cannot write 3D images, drivers list those formats for reading alone.
        let read_only = is("CL_MEM_OBJECT_IMAGE3D") && !facts.has("cl_khr_3d_image_writes");
        let reading = read_only && access != caller.constant("CL_MEM_WRITE_ONLY");
        let accesses: Vec<Word> =
            [access].into_iter().chain(reading.then(|| caller.constant("CL_MEM_READ_ONLY"))).collect();
        let spell = |kind, value: u32| api.spell(kind, value.into()).unwrap_or_else(|| format!("{value:#x}"));
        let format = format!("{}, {}", spell("cl_channel_order", image.order), spell("cl_channel_type", image.channel));
        let is_depth = Word::from(image.order) == caller.constant("CL_DEPTH");
        let optional = read_only && access == caller.constant("CL_MEM_WRITE_ONLY")
            || is_depth && !is("CL_MEM_OBJECT_IMAGE2D") && !is("CL_MEM_OBJECT_IMAGE2D_ARRAY")
            || format.starts_with("CL_s") && access != caller.constant("CL_MEM_READ_ONLY");
        let is_mandatory = !optional
            && clt_api::is_mandatory_image_format(image.order, image.channel, facts.version, facts.embedded, false);
        if let Some(exporter) = caller.exporter {
            self.export_format_check(exporter, image, &accesses, is_mandatory);
            return Ok(());
        }
        for access in accesses {
            if lists(access)? {
                return Ok(());
            }
        }
        if is_mandatory {
            return Err(failure(Diagnostic::error(
                span,
                format!("the device lacks the mandatory image format {format}"),
            )));
        }
        Err(Stop::Skip(format!("the device lacks the image format {format}")))
    }

    pub(super) fn create_image(
        &self,
        caller: &Caller,
        context: Word,
        mut flags: Word,
        image: &ImageLayout,
        mut host: Arg,
        span: Span,
    ) -> Result<Word> {
        let api = caller.api;
        let c_struct = |name| api.c_struct(name).cloned().map(Type::Struct);
        let format = Arg::bytes(&image.format(), c_struct("cl_image_format"));
        if caller.driver.facts.version < Version(1, 2) {
            let mut arguments = vec![context.into(), flags.into(), format];
            arguments.extend(image.dimensions.iter().rev().map(|length| Arg::from(*length)));
            arguments.extend(image.dimensions[1..].iter().map(|_| Arg::NULL).chain([host]));
            return caller.demand(&format!("clCreateImage{}D", image.dimensions.len()), arguments, span);
        }
        let mut description = vec![0; c_struct("cl_image_desc").map_or(0, |ty| ty.size())];
        let mut set = |name, value: Word| {
            let bytes = &mut description[field_bytes(api, name)];
            bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
        };
        set("image_type", image.kind);
        for (name, length) in fields_of(api, image.kind).unwrap_or_default().iter().zip(&image.dimensions) {
            set(name, *length as Word);
        }
        if image.kind == caller.constant("CL_MEM_OBJECT_IMAGE1D_BUFFER") {
            let size = image.dimensions[0] * clt_api::image_pixel_size(image.order, image.channel).unwrap_or(0);
            let buffer = caller.demand("clCreateBuffer", [context.into(), flags.into(), size.into(), host], span)?;
            self.run.own("cl_mem", buffer);
            set("buffer", buffer);
            // The image inherits both.
            (flags, host) = (0, Arg::NULL);
        }
        let description = Arg::bytes(&description, c_struct("cl_image_desc"));
        caller.demand("clCreateImage", [context.into(), flags.into(), format, description, host], span)
    }
}
