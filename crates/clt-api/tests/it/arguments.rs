use clt_api::{Api, Arguments, Function, Image, ImageArgument, Pitches};
use clt_api::{closing_zeros, inherited_memory_flags, is_device_queue, is_mandatory_image_type};

const WORD: usize = size_of::<usize>();

#[derive(Clone)]
enum Value {
    Number(usize),
    Bytes(Vec<u8>),
    Pixels(ImageArgument),
    Unknown,
}
use Value::{Bytes, Number, Pixels, Unknown};

/// What is not named is zero or NULL.
struct Named<'a>(&'a Function, &'a [(&'a str, Value)]);

impl Named<'_> {
    fn get(&self, parameter: usize) -> Value {
        let given = self.1.iter().find(|(name, _)| self.0.position(name).unwrap() == parameter);
        given.map_or(Number(0), |(_, value)| value.clone())
    }
}

impl Arguments for Named<'_> {
    fn number(&self, parameter: usize) -> Option<usize> {
        if let Number(number) = self.get(parameter) { Some(number) } else { None }
    }

    fn bytes(&self, parameter: usize, length: usize) -> Option<Vec<u8>> {
        match self.get(parameter) {
            Bytes(bytes) => Some(bytes.into_iter().take(length).collect()),
            Number(0) => Some(Vec::new()),
            _ => None,
        }
    }

    fn image(&self, parameter: usize) -> Option<ImageArgument> {
        if let Pixels(image) = self.get(parameter) { Some(image) } else { None }
    }
}

fn constant(name: &str) -> u64 {
    Api::core().constant(name).unwrap() as u64
}

fn covered(function: &str, parameter: &str, given: &[(&str, Value)]) -> Option<usize> {
    let api = Api::core();
    let function = api.function(function).unwrap();
    function.covered_bytes(function.position(parameter).unwrap(), &Named(function, given))
}

fn sizes(sizes: [usize; 3]) -> Value {
    Bytes(sizes.iter().flat_map(|size| size.to_le_bytes()).collect())
}

fn pixels(kind: &str, may_be_depth: bool) -> Value {
    Pixels(ImageArgument { kind: constant(kind), pixel_size: 4, may_be_depth })
}

#[test]
fn counts_and_sizes_say_what_a_pointer_covers() {
    for (function, parameter, count, expected) in [
        ("clEnqueueReadBuffer", "ptr", "size", 3),
        ("clEnqueueSVMMemcpy", "dst_ptr", "size", 3),
        ("clSetKernelArg", "arg_value", "arg_size", 3),
        ("clGetDeviceInfo", "param_value", "param_value_size", 3),
        ("clGetSupportedImageFormats", "image_formats", "num_entries", 24),
        ("clEnqueueNDRangeKernel", "local_work_size", "work_dim", 3 * WORD),
        ("clCreateProgramWithSource", "lengths", "count", 3 * WORD),
        ("clCreateProgramWithBinary", "binaries", "num_devices", 3 * WORD),
        ("clCreateProgramWithBinary", "binary_status", "num_devices", 12),
    ] {
        assert_eq!(covered(function, parameter, &[(count, Number(3))]), Some(expected), "{function} {parameter}");
        assert_eq!(covered(function, parameter, &[(count, Unknown)]), None, "{function} {parameter}");
    }
    assert_eq!(covered("clWaitForEvents", "event_list", &[("num_events", Number(usize::MAX))]), Some(usize::MAX));
}

#[test]
fn some_pointers_cover_a_fixed_size_or_mark_their_own_end() {
    for (function, parameter, expected) in [
        ("clCreateImage", "errcode_ret", Some(4)),
        ("clCreateImage", "image_format", Some(8)),
        ("clCreateSubBuffer", "buffer_create_info", Some(2 * WORD)),
        ("clEnqueueFillImage", "origin", Some(3 * WORD)),
        ("clEnqueueFillImage", "event", Some(WORD)),
        ("clEnqueueFillImage", "image", None),
        ("clBuildProgram", "options", None),
        ("clCreateContext", "properties", None),
    ] {
        assert_eq!(covered(function, parameter, &[]), expected, "{function} {parameter}");
    }
    let color =
        |depth| covered("clEnqueueFillImage", "fill_color", &[("image", pixels("CL_MEM_OBJECT_IMAGE2D", depth))]);
    assert_eq!((color(false), color(true)), (Some(16), Some(4)));
}

#[test]
fn a_box_ends_with_its_last_row_not_its_last_pitch() {
    let rectangle = |origin, row, slice| {
        let pitches = [("host_row_pitch", Number(row)), ("host_slice_pitch", Number(slice))];
        let given = [pitches, [("host_origin", sizes(origin)), ("region", sizes([8, 3, 2]))]].concat();
        covered("clEnqueueReadBufferRect", "ptr", &given)
    };
    assert_eq!(rectangle([0; 3], 0, 0), Some(48));
    assert_eq!(rectangle([4, 1, 1], 20, 100), Some(2 * 100 + 3 * 20 + 4 + 8));
    assert_eq!(rectangle([usize::MAX; 3], 20, 100), Some(usize::MAX));
}

#[test]
fn the_layers_of_a_1d_array_are_slices() {
    let write = |kind| {
        let pitches = [("input_row_pitch", Number(10)), ("input_slice_pitch", Number(100))];
        let given = [pitches, [("image", pixels(kind, false)), ("region", sizes([2, 3, 1]))]].concat();
        covered("clEnqueueWriteImage", "ptr", &given)
    };
    assert_eq!((write("CL_MEM_OBJECT_IMAGE2D"), write("CL_MEM_OBJECT_IMAGE1D_ARRAY")), (Some(28), Some(208)));
    assert_eq!(Pitches { row: 10, slice: 100 }.strides(constant("CL_MEM_OBJECT_IMAGE1D_ARRAY"), 4), [100, 4]);
}

#[test]
fn a_new_image_covers_its_padding() {
    let image = Image {
        kind: constant("CL_MEM_OBJECT_IMAGE2D_ARRAY"),
        order: constant("CL_RGBA") as u32,
        channel_type: constant("CL_UNORM_INT8") as u32,
        dimensions: vec![2, 3, 4],
        pitches: Some(Pitches { row: 20, slice: 100 }),
        parent: 7,
    };
    let format = ("image_format", Bytes(image.format()));
    let given = [format.clone(), ("image_desc", Bytes(image.description()))];
    assert_eq!(covered("clCreateImage", "host_ptr", &given), Some(200));
    let api = Api::core();
    let create = api.function("clCreateImage").unwrap();
    assert_eq!(create.created_image(&Named(create, &given)), Some(image));
    let given = [format, ("image_width", Number(4)), ("image_height", Number(3)), ("image_row_pitch", Number(20))];
    assert_eq!(covered("clCreateImage2D", "host_ptr", &given), Some(60));
    assert_eq!(covered("clCreateImage2D", "host_ptr", &given[1..]), None);
}

#[test]
fn flags_and_properties() {
    let [reads, writes, copy] =
        ["CL_MEM_HOST_READ_ONLY", "CL_MEM_HOST_WRITE_ONLY", "CL_MEM_COPY_HOST_PTR"].map(constant);
    assert_eq!((inherited_memory_flags(1, reads | copy), inherited_memory_flags(writes, reads)), (1 | reads, writes));
    let [key, on_device, counts] =
        ["CL_QUEUE_PROPERTIES", "CL_QUEUE_ON_DEVICE", "CL_DEVICE_PARTITION_BY_COUNTS"].map(constant);
    assert!(is_device_queue(&[key, on_device | 1, 0]) && !is_device_queue(&[key, 1, 0]));
    assert_eq!([&[counts, 1][..], &[counts, 1, 0], &[key, 1], &[]].map(closing_zeros), [2, 1, 1, 1]);
}

#[test]
fn only_an_embedded_device_may_lack_3d_images() {
    let [flat, deep] = ["CL_MEM_OBJECT_IMAGE2D", "CL_MEM_OBJECT_IMAGE3D"].map(constant);
    assert!(!is_mandatory_image_type(deep, true, [0; 3]));
    assert!(is_mandatory_image_type(deep, true, [256; 3]) && is_mandatory_image_type(deep, false, [0; 3]));
    assert!(is_mandatory_image_type(flat, true, [0; 3]));
}
