//! The types and formats of images.
//!
//! The model gives every image three axes, and keeps the layers of any array on the third.

pub type Triple = [u64; 3];

#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    pub constant: &'static str,
    /// In OpenCL C.
    pub type_name: &'static str,
    /// The device's limit for each axis that it has, and the least that OpenCL 1.2 allows for it.
    pub limits: [Option<(&'static str, u64)>; 3],
    pub is_array: bool,
}

const WIDTH: Option<(&str, u64)> = Some(("image2d_max_width", 8192));
const HEIGHT: Option<(&str, u64)> = Some(("image2d_max_height", 8192));
const LAYERS: Option<(&str, u64)> = Some(("image_max_array_size", 2048));
const VOLUME: [Option<(&str, u64)>; 3] =
    [Some(("image3d_max_width", 2048)), Some(("image3d_max_height", 2048)), Some(("image3d_max_depth", 2048))];

const fn shape(constant: &'static str, type_name: &'static str, limits: [Option<(&'static str, u64)>; 3]) -> Shape {
    Shape { constant, type_name, limits, is_array: false }
}

pub static SHAPES: [Shape; 6] = [
    shape("CL_MEM_OBJECT_IMAGE2D", "image2d_t", [WIDTH, HEIGHT, None]),
    shape("CL_MEM_OBJECT_IMAGE3D", "image3d_t", VOLUME),
    shape("CL_MEM_OBJECT_IMAGE1D", "image1d_t", [WIDTH, None, None]),
    Shape { is_array: true, ..shape("CL_MEM_OBJECT_IMAGE2D_ARRAY", "image2d_array_t", [WIDTH, HEIGHT, LAYERS]) },
    Shape { is_array: true, ..shape("CL_MEM_OBJECT_IMAGE1D_ARRAY", "image1d_array_t", [WIDTH, None, LAYERS]) },
    shape("CL_MEM_OBJECT_IMAGE1D_BUFFER", "image1d_buffer_t", [Some(("image_max_buffer_size", 65536)), None, None]),
];
/// Positions in [`SHAPES`].
pub const PLANE: u64 = 0;
pub const SOLID: u64 = 1;
pub const ON_BUFFER: u64 = 5;

impl Shape {
    pub fn has(&self, axis: usize) -> bool {
        self.limits[axis].is_some()
    }

    pub fn dimensions(&self) -> usize {
        self.limits.iter().flatten().count()
    }

    /// As the API wants an origin or a region: the layers of a 1D array are its second axis.
    pub fn for_api(&self, [x, y, z]: Triple) -> Triple {
        if self.has(2) && !self.has(1) { [x, z, y] } else { [x, y, z] }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Format {
    pub order: &'static str,
    pub channel_type: &'static str,
    pub channels: u64,
    pub channel_size: u64,
}

const fn format(order: &'static str, channel_type: &'static str, channels: u64, channel_size: u64) -> Format {
    Format { order, channel_type, channels, channel_size }
}

/// In each of these, every bit pattern is a value of its own, so a copy must keep it.
pub static FORMATS: [Format; 7] = [
    format("CL_RGBA", "CL_UNSIGNED_INT8", 4, 1),
    format("CL_RGBA", "CL_UNORM_INT8", 4, 1),
    format("CL_BGRA", "CL_UNORM_INT8", 4, 1),
    format("CL_RGBA", "CL_UNSIGNED_INT16", 4, 2),
    format("CL_RGBA", "CL_UNSIGNED_INT32", 4, 4),
    format("CL_R", "CL_UNSIGNED_INT8", 1, 1),
    format("CL_R", "CL_UNSIGNED_INT16", 1, 2),
];

impl Format {
    pub fn pixel_size(&self) -> u64 {
        self.channels * self.channel_size
    }

    pub fn is_normalised(&self) -> bool {
        self.channel_type == "CL_UNORM_INT8"
    }

    pub fn is_reversed(&self) -> bool {
        self.order == "CL_BGRA"
    }

    pub fn is_optional(&self) -> bool {
        self.channels != 4
    }

    pub fn expression(&self) -> String {
        format!("cl_image_format({}, {})", self.order, self.channel_type)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub shape: u64,
    pub format: u64,
    /// In pixels.
    pub size: Triple,
}

impl Image {
    pub fn shape(&self) -> &'static Shape {
        &SHAPES[self.shape as usize]
    }

    pub fn format(&self) -> &'static Format {
        &FORMATS[self.format as usize]
    }

    pub fn bytes(&self) -> u64 {
        self.size.iter().product::<u64>() * self.format().pixel_size()
    }

    pub fn holds(&self, origin: Triple, region: Triple) -> bool {
        (0..3).all(|axis| region[axis] > 0 && origin[axis] + region[axis] <= self.size[axis])
    }
}
