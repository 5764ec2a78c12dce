//! Facts about image formats.

use clt_value::{Scalar, Type};

use crate::geometry::IMAGE_3D;
use crate::{Api, Version};

/// The bytes of one pixel; `None` if the pair is no format, or its pixels are not whole bytes.
pub fn image_pixel_size(order: u32, channel_type: u32) -> Option<usize> {
    let api = Api::core();
    let (order, channel_type) = names(&api, order, channel_type)?;
    let channels = match order {
        "R" | "A" | "INTENSITY" | "LUMINANCE" | "DEPTH" => 1,
        "RG" | "RA" | "Rx" | "DEPTH_STENCIL" => 2,
        "RGB" | "RGx" | "sRGB" => 3,
        _ => 4,
    };
    match channel_type {
        "UNORM_SHORT_565" | "UNORM_SHORT_555" => matches!(order, "RGB" | "RGBx").then_some(2),
        "UNORM_INT_101010" => matches!(order, "RGB" | "RGBx").then_some(4),
        "UNORM_INT_101010_2" => (order == "RGBA").then_some(4),
        "UNORM_INT_2_101010_EXT" => (order == "ABGR").then_some(4),
        "UNORM_INT24" => matches!(order, "DEPTH" | "DEPTH_STENCIL").then_some(4),
        "UNSIGNED_INT_RAW10_EXT" | "UNSIGNED_INT_RAW12_EXT" => None,
        "SNORM_INT8" | "UNORM_INT8" | "SIGNED_INT8" | "UNSIGNED_INT8" => Some(channels),
        "SIGNED_INT32" | "UNSIGNED_INT32" | "FLOAT" => Some(4 * channels),
        _ => Some(2 * channels),
    }
}

/// The type that shows a stored pixel best: a lane for each channel, where channels are whole numbers of bytes.
pub fn image_pixel_type(order: u32, channel_type: u32) -> Option<Type> {
    let size = image_pixel_size(order, channel_type)?;
    let scalar = match names(&Api::core(), order, channel_type)?.1 {
        "SNORM_INT8" | "SIGNED_INT8" => Scalar::Char,
        "UNORM_INT8" | "UNSIGNED_INT8" => Scalar::UChar,
        "SNORM_INT16" | "SIGNED_INT16" => Scalar::Short,
        "SIGNED_INT32" => Scalar::Int,
        "HALF_FLOAT" => Scalar::Half,
        "FLOAT" => Scalar::Float,
        "UNORM_INT16" | "UNSIGNED_INT16" | "UNORM_SHORT_565" | "UNORM_SHORT_555" => Scalar::UShort,
        _ => Scalar::UInt,
    };
    Type::vector(scalar, size / scalar.size()).filter(|pixel| pixel.size() == size)
}

/// Whether a device with images must offer that type of image. An embedded device may do without 3D images, and then
/// answers 0 for `CL_DEVICE_IMAGE3D_MAX_WIDTH`, `_HEIGHT` and `_DEPTH`, which are `largest_3d`.
pub fn is_mandatory_image_type(kind: u64, embedded: bool, largest_3d: [usize; 3]) -> bool {
    !(kind == IMAGE_3D && embedded && largest_3d == [0; 3])
}

/// Whether a device with images must offer the format for every [mandatory type](is_mandatory_image_type) of image.
/// Depth and sRGB formats never are: OpenCL 2 asks for them only for some types and uses. `kernel_reads_and_writes`
/// asks about `CL_MEM_KERNEL_READ_AND_WRITE`, of a device that has such images at all.
pub fn is_mandatory_image_format(
    order: u32,
    channel_type: u32,
    device: Version,
    embedded: bool,
    kernel_reads_and_writes: bool,
) -> bool {
    let api = Api::core();
    let Some((order, channel_type)) = names(&api, order, channel_type) else { return false };
    let is_basic = matches!(
        channel_type.trim_start_matches("UN"),
        "SIGNED_INT8" | "SIGNED_INT16" | "SIGNED_INT32" | "HALF_FLOAT" | "FLOAT"
    ) || channel_type == "UNORM_INT8";
    if kernel_reads_and_writes {
        return !embedded && device >= Version(2, 0) && matches!(order, "R" | "RGBA") && is_basic;
    }
    let has_long_list = !embedded && device.0 == 2;
    let is_listed = is_basic
        || channel_type == "UNORM_INT16"
        || (has_long_list && matches!(channel_type, "SNORM_INT8" | "SNORM_INT16"));
    match order {
        "RGBA" => is_listed,
        "R" | "RG" => has_long_list && is_listed,
        "BGRA" => !embedded && channel_type == "UNORM_INT8",
        _ => false,
    }
}

/// The names of both, without `CL_`.
fn names(api: &Api, order: u32, channel_type: u32) -> Option<(&str, &str)> {
    let name = |ty, value: u32| api.constants.name_of(ty, value.into())?.strip_prefix("CL_");
    name("cl_channel_order", order).zip(name("cl_channel_type", channel_type))
}
