//! Whether a device has a declared image's type and format, and the calls that make it.

use clt_api::{Image, Version};
use clt_driver::{Arg, Caller, Word, failure};
use clt_eval::{Result, Stop};
use clt_syntax::{Diagnostic, Span};
use clt_value::Type;

use crate::objects::Objects;

pub fn require_type(caller: &Caller, image: &Image, may_be_too_large: bool) -> Result<()> {
    let (facts, is) = (&caller.device.facts, |name| image.kind == caller.constant(name));
    facts.require_images()?;
    if facts.version < Version(1, 2) && !is("CL_MEM_OBJECT_IMAGE2D") && !is("CL_MEM_OBJECT_IMAGE3D") {
        return Err(Stop::Skip("this type of image needs OpenCL 1.2".to_owned()));
    }
    facts.require_little_endian()?;
    let fields = clt_api::image_dimension_fields(image.kind).filter(|_| !may_be_too_large).unwrap_or_default();
    for (field, length) in fields.iter().zip(&image.dimensions) {
        let side = field.trim_start_matches("image_").to_uppercase();
        let limit = match &*side {
            "ARRAY_SIZE" => "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE".to_owned(),
            _ if is("CL_MEM_OBJECT_IMAGE1D_BUFFER") => "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE".to_owned(),
            _ => format!("CL_DEVICE_IMAGE{}D_MAX_{side}", if is("CL_MEM_OBJECT_IMAGE3D") { 3 } else { 2 }),
        };
        facts.require_within(&limit, 0, *length as Word, &format!("as `{field}`"))?;
    }
    Ok(())
}

pub fn require_format(caller: &Caller, context: Word, image: &Image, flags: Word, span: Span) -> Result<()> {
    let (facts, is) = (&caller.device.facts, |name| image.kind == caller.constant(name));
    let [both, reading, writing] =
        ["CL_MEM_READ_WRITE", "CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"].map(|name| caller.constant(name));
    let access = [both, reading, writing].into_iter().find(|access| flags & access != 0).unwrap_or(both);
    // Where kernels cannot write 3D images, drivers list those formats for reading alone.
    let is_read_only = is("CL_MEM_OBJECT_IMAGE3D") && !facts.has("cl_khr_3d_image_writes");
    let accesses: Vec<Word> =
        [access].into_iter().chain((is_read_only && access != writing).then_some(reading)).collect();
    let spell = |kind, value: u32| caller.api.spell(kind, value.into()).unwrap_or_else(|| format!("{value:#x}"));
    let format =
        format!("{}, {}", spell("cl_channel_order", image.order), spell("cl_channel_type", image.channel_type));
    let largest_3d = ["CL_DEVICE_IMAGE3D_MAX_WIDTH", "CL_DEVICE_IMAGE3D_MAX_HEIGHT", "CL_DEVICE_IMAGE3D_MAX_DEPTH"]
        .map(|limit| facts.limit(limit, 0).unwrap_or(0) as usize);
    let is_mandatory = !(is_read_only && access == writing)
        && clt_api::is_mandatory_image_type(image.kind, facts.embedded, largest_3d)
        && clt_api::is_mandatory_image_format(image.order, image.channel_type, facts.version, facts.embedded, false);
    if caller.port.defer_format(image, &accesses, is_mandatory) {
        return Ok(());
    }
    for access in accesses {
        let formats = caller.ask("clGetSupportedImageFormats", &[context, access, image.kind], span)?.concat();
        if formats.chunks(image.format().len()).any(|format| format == image.format()) {
            return Ok(());
        }
    }
    Err(match is_mandatory {
        true => failure(Diagnostic::error(span, format!("the device lacks the mandatory image format {format}"))),
        false => Stop::Skip(format!("the device lacks the image format {format}")),
    })
}

pub fn create(
    caller: &Caller,
    objects: &Objects,
    context: Word,
    (mut flags, mut host): (Word, Arg),
    image: &Image,
    span: Span,
) -> Result<Word> {
    let c_struct = |name| caller.api.c_struct(name).cloned().map(Type::Struct);
    let (format, mut parent) = (Arg::bytes(&image.format(), c_struct("cl_image_format")), 0);
    if caller.device.facts.version < Version(1, 2) {
        let mut arguments = vec![context.into(), flags.into(), format];
        arguments.extend(image.dimensions.iter().rev().map(|length| Arg::from(*length)));
        arguments.extend(image.dimensions[1..].iter().map(|_| Arg::NULL).chain([host]));
        return caller.demand(&format!("clCreateImage{}D", image.dimensions.len()), arguments, span);
    }
    if image.kind == caller.constant("CL_MEM_OBJECT_IMAGE1D_BUFFER") {
        let size = image.dimensions[0] * clt_api::image_pixel_size(image.order, image.channel_type).unwrap_or(0);
        parent = caller.demand("clCreateBuffer", [context.into(), flags.into(), size.into(), host], span)?;
        objects.own("cl_mem", parent, None);
        // The image inherits both.
        (flags, host) = (0, Arg::NULL);
    }
    let description = Arg::bytes(&Image { parent, ..image.clone() }.description(), c_struct("cl_image_desc"));
    caller.demand("clCreateImage", [context.into(), flags.into(), format, description, host], span)
}
