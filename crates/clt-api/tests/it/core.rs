use std::collections::HashSet;

use clt_api::{Answer, Api, CType, Version, image_pixel_size, is_known_capability, is_mandatory_image_format};
use clt_value::Scalar;

fn value(name: &str) -> u32 {
    Api::core().constant(name).unwrap().try_into().unwrap()
}

#[test]
fn every_core_function_has_a_version_and_a_slot_of_its_own() {
    let api = Api::core();
    let slots: HashSet<usize> = api.functions().filter_map(|function| function.since.and(function.slot)).collect();
    assert_eq!((api.functions().filter(|function| function.extension.is_none()).count(), slots.len()), (115, 115));
    let fill = api.function("clEnqueueFillBuffer").unwrap();
    assert_eq!((fill.since, fill.slot), (Some(Version(1, 2)), Some(102)));
}

#[test]
fn types_print_as_c_writes_them() {
    let api = Api::core();
    for (function, index, expected) in [
        ("clCreateProgramWithBinary", 4, "const unsigned char **"),
        ("clEnqueueSVMFree", 2, "void **"),
        ("clCreateImage", 3, "const cl_image_desc *"),
        ("clBuildProgram", 4, "void (*)(cl_program, void *)"),
        ("clSetEventCallback", 2, "void (*)(cl_event, cl_int, void *)"),
    ] {
        assert_eq!(api.function(function).unwrap().parameters[index].ty.to_string(), expected);
    }
}

#[test]
fn values_are_spelt_with_constants() {
    let api = Api::core();
    for (ty, value, expected) in [
        ("cl_mem_flags", 36, Some("CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR")),
        (
            "cl_svm_mem_flags",
            1 | 1 << 10 | 1 << 40,
            Some("CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER | 0x10000000000"),
        ),
        ("cl_mem_flags", 0, None),
        ("cl_mem_flags", -1, None),
        ("cl_device_type", 0xFFFF_FFFF, Some("CL_DEVICE_TYPE_ALL")),
        ("cl_bool", 1, Some("CL_TRUE")),
        ("cl_bool", 3, None),
        ("cl_build_status", -3, Some("CL_BUILD_IN_PROGRESS")),
        ("cl_device_info", 0x102B, Some("CL_DEVICE_NAME")),
        ("execution_status", 0, Some("CL_COMPLETE")),
        ("cl_uint", 1, None),
    ] {
        assert_eq!(api.spell(ty, value).as_deref(), expected, "{ty} {value}");
    }
    assert_eq!(api.status_name(0), Some("CL_SUCCESS"));
    assert_eq!(api.status_name(-1), Some("CL_DEVICE_NOT_FOUND"));
    assert_eq!(api.status_name(-72), Some("CL_MAX_SIZE_RESTRICTION_EXCEEDED"));
    assert_eq!(api.status_name(-1001), Some("CL_PLATFORM_NOT_FOUND_KHR"));
    assert_eq!(api.status_name(1), None);
}

#[test]
fn an_execution_status_is_a_cl_int_with_names_of_its_own() {
    let api = Api::core();
    let Answer::One(answer) = &api.member("cl_event", "command_execution_status").unwrap().answer else { panic!() };
    let second = |function| &api.function(function).unwrap().parameters[1].ty;
    for ty in [answer, second("clSetUserEventStatus"), second("clSetEventCallback")] {
        let CType::Number(_, name) = ty else { panic!("{ty}") };
        assert_eq!((ty.to_string(), api.spell(name, 0)), ("cl_int".into(), Some("CL_COMPLETE".into())));
    }
}

#[test]
fn constants_and_numbers_have_types() {
    let api = Api::core();
    for (name, ty) in [
        ("CL_MEM_SVM_ATOMICS", "cl_mem_flags"),
        ("CL_sRGBA", "cl_channel_order"),
        ("CL_HALF_FLOAT", "cl_channel_type"),
        ("CL_MEM_OBJECT_IMAGE2D_ARRAY", "cl_mem_object_type"),
        ("CL_MEM_OBJECT_ALLOCATION_FAILURE", "cl_int"),
    ] {
        assert_eq!(api.constant_type(name), Some(ty));
    }
    assert_eq!(api.constant("CL_ULONG_MAX"), Some(u64::MAX.into()));
    assert_eq!(api.constant("CL_LONG_MIN"), Some(i64::MIN.into()));
    assert_eq!(api.number_type("cl_kernel_arg_type_qualifier"), Some(Scalar::ULong));
    assert_eq!(api.number_type("cl_mem"), None);
}

#[test]
fn members_drop_their_prefix_unless_they_collide() {
    let api = Api::core();
    for (object, member, expected) in [
        ("cl_device_id", "version", "CL_DEVICE_VERSION char[]"),
        ("cl_device_id", "driver_version", "CL_DRIVER_VERSION char[]"),
        ("cl_device_id", "max_work_item_sizes", "CL_DEVICE_MAX_WORK_ITEM_SIZES size_t[]"),
        ("cl_device_id", "driver_uuid_khr", "CL_DRIVER_UUID_KHR cl_uchar[16]"),
        ("cl_command_queue", "properties", "CL_QUEUE_PROPERTIES cl_command_queue_properties"),
        ("cl_mem", "properties", "CL_MEM_PROPERTIES cl_mem_properties[]"),
        ("cl_mem", "pipe_properties", "CL_PIPE_PROPERTIES cl_pipe_properties[]"),
        ("cl_mem", "width", "CL_IMAGE_WIDTH size_t"),
        ("cl_mem", "image_width", "CL_IMAGE_WIDTH size_t"),
        ("cl_program", "build_log", "CL_PROGRAM_BUILD_LOG char[]"),
        ("cl_program", "binaries", "CL_PROGRAM_BINARIES unsigned char *[]"),
        ("cl_kernel", "compile_work_group_size", "CL_KERNEL_COMPILE_WORK_GROUP_SIZE size_t[3]"),
        ("cl_event", "command_execution_status", "CL_EVENT_COMMAND_EXECUTION_STATUS cl_int"),
        ("cl_event", "command_start", "CL_PROFILING_COMMAND_START cl_ulong"),
    ] {
        let query = api.member(object, member).unwrap();
        assert_eq!(format!("{} {}", query.constant, query.answer), expected);
    }
    assert!(api.member("cl_kernel", "arg_name").is_none());
    assert!(api.query("clGetKernelArgInfo", value("CL_KERNEL_ARG_NAME")).is_some());
    assert!(api.query("clGetKernelInfo", value("CL_KERNEL_ARG_NAME")).is_none());
    assert_eq!(
        api.query("clGetDeviceInfo", value("CL_DEVICE_MAX_WORK_GROUP_SIZES")).unwrap().since,
        Some(Version(1, 0))
    );
}

#[test]
#[cfg(target_pointer_width = "64")]
fn structs_are_laid_out_as_in_c() {
    let api = Api::core();
    let image = api.c_struct("cl_image_desc").unwrap();
    let offsets: Vec<usize> = image.fields.iter().map(|field| field.offset).collect();
    assert_eq!((image.size, offsets), (72, vec![0, 8, 16, 24, 32, 40, 48, 56, 60, 64, 64]));
    assert_eq!(api.c_struct("cl_name_version").unwrap().size, 68);
    assert!(api.struct_names().any(|name| name == "cl_buffer_region"));
}

#[test]
fn listed_errors_are_statuses() {
    let api = Api::core();
    let errors: Vec<_> = api.functions().flat_map(|function| api.errors(&function.name)).collect();
    assert!(errors.len() > 700);
    assert!(errors.iter().all(|name| api.constant_type(name) == Some("cl_int")));
    assert!(api.errors("clCreateKernel").contains(&"CL_INVALID_KERNEL_NAME"));
    assert!(api.errors("clSVMFree").is_empty());
}

#[test]
fn handles_know_their_release() {
    let api = Api::core();
    assert_eq!(&*api.release("cl_mem").unwrap().name, "clReleaseMemObject");
    assert!(api.release("cl_platform_id").is_none());
}

#[test]
fn image_formats() {
    let size = |order, ty| image_pixel_size(value(order), value(ty));
    assert_eq!(size("CL_RGBA", "CL_FLOAT"), Some(16));
    assert_eq!(size("CL_RG", "CL_HALF_FLOAT"), Some(4));
    assert_eq!(size("CL_RGBx", "CL_UNORM_SHORT_565"), Some(2));
    assert_eq!(size("CL_DEPTH_STENCIL", "CL_FLOAT"), Some(8));
    assert_eq!(size("CL_R", "CL_UNORM_SHORT_565"), None);
    assert_eq!(size("CL_FLOAT", "CL_R"), None);
    for (order, ty, major, embedded, both, expected) in [
        ("CL_RGBA", "CL_UNSIGNED_INT16", 1, true, false, true),
        ("CL_RGBA", "CL_SNORM_INT8", 2, false, false, true),
        ("CL_RGBA", "CL_SNORM_INT8", 3, false, false, false),
        ("CL_R", "CL_FLOAT", 2, false, false, true),
        ("CL_R", "CL_FLOAT", 3, false, false, false),
        ("CL_R", "CL_FLOAT", 3, false, true, true),
        ("CL_RGBA", "CL_UNORM_INT16", 3, false, true, false),
        ("CL_BGRA", "CL_UNORM_INT8", 3, false, false, true),
        ("CL_BGRA", "CL_UNORM_INT8", 3, true, false, false),
    ] {
        let actual = is_mandatory_image_format(value(order), value(ty), Version(major, 0), embedded, both);
        assert_eq!(actual, expected, "{order} {ty} {major} {embedded} {both}");
    }
}

#[test]
fn capabilities() {
    assert!(is_known_capability("cl_khr_fp64") && is_known_capability("__opencl_c_pipes"));
    assert!(!is_known_capability("cl_khr_fp46"));
}

#[test]
fn descriptions() {
    let api = Api::core();
    assert!(api.names().all(|name| api.describe(name).is_some()));
    assert_eq!(api.describe("clNothing"), None);
    assert_eq!(
        api.describe("clCreateBuffer").unwrap(),
        "cl_mem clCreateBuffer, since OpenCL 1.0

  Parameter            If left out
  cl_context context   context
  cl_mem_flags flags   0
  size_t size          the size of host_ptr
  void *host_ptr       NULL
  cl_int *errcode_ret  supplied

Errors:
  CL_INVALID_CONTEXT CL_INVALID_VALUE CL_INVALID_BUFFER_SIZE CL_INVALID_HOST_PTR
  CL_MEM_OBJECT_ALLOCATION_FAILURE CL_OUT_OF_RESOURCES CL_OUT_OF_HOST_MEMORY
"
    );
    assert_eq!(
        api.describe("CL_DRIVER_VERSION").unwrap(),
        "CL_DRIVER_VERSION = 0x102D (cl_device_info)

  Query of   clGetDeviceInfo
  Type       char[]
  In a spec  device.driver_version
  Since      OpenCL 1.0
"
    );
    assert!(api.describe("cl_name_version").unwrap().contains("char name[64]  4\n"));
}

#[test]
fn only_these_members_keep_their_prefix() {
    let api = Api::core();
    let kept = api.queries().filter(|query| query.constant[3..].eq_ignore_ascii_case(&query.member));
    let kept: Vec<&str> = kept.map(|query| &*query.member).collect();
    assert_eq!(kept, ["driver_version", "driver_uuid", "driver_uuid_khr", "pipe_properties", "gl_num_samples"]);
}
