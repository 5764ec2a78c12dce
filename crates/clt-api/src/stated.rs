//! What the table's functions mean, where a prototype cannot say it.

use crate::{CType, Effect, Given, Role};

pub fn effect(function: &str) -> Effect {
    match function {
        "clCloneKernel"
        | "clCreateBuffer"
        | "clCreateBufferWithProperties"
        | "clCreateCommandQueue"
        | "clCreateCommandQueueWithProperties"
        | "clCreateContext"
        | "clCreateContextFromType"
        | "clCreateImage"
        | "clCreateImage2D"
        | "clCreateImage3D"
        | "clCreateImageWithProperties"
        | "clCreateKernel"
        | "clCreateKernelsInProgram"
        | "clCreatePipe"
        | "clCreateProgramWithBinary"
        | "clCreateProgramWithBuiltInKernels"
        | "clCreateProgramWithIL"
        | "clCreateProgramWithSource"
        | "clCreateSampler"
        | "clCreateSamplerWithProperties"
        | "clCreateSubBuffer"
        | "clCreateSubDevices" => Effect::Creates,
        "clRetainCommandQueue"
        | "clRetainContext"
        | "clRetainDevice"
        | "clRetainEvent"
        | "clRetainKernel"
        | "clRetainMemObject"
        | "clRetainProgram"
        | "clRetainSampler" => Effect::Retains,
        "clReleaseCommandQueue"
        | "clReleaseContext"
        | "clReleaseDevice"
        | "clReleaseEvent"
        | "clReleaseKernel"
        | "clReleaseMemObject"
        | "clReleaseProgram"
        | "clReleaseSampler" => Effect::Releases,
        "clCreateUserEvent" => Effect::CreatesUserEvent,
        "clSetUserEventStatus" => Effect::CompletesUserEvent,
        "clBuildProgram" | "clCompileProgram" => Effect::Builds,
        "clLinkProgram" => Effect::Links,
        "clEnqueueMapBuffer" | "clEnqueueMapImage" => Effect::Maps,
        "clEnqueueUnmapMemObject" => Effect::Unmaps,
        "clEnqueueSVMMap" => Effect::MapsSvm,
        "clEnqueueSVMUnmap" => Effect::UnmapsSvm,
        "clSVMAlloc" => Effect::AllocatesSvm,
        "clSVMFree" | "clEnqueueSVMFree" => Effect::FreesSvm,
        "clEnqueueNDRangeKernel" | "clEnqueueTask" => Effect::Launches,
        "clEnqueueReadBuffer" | "clEnqueueReadBufferRect" | "clEnqueueReadImage" => Effect::Reads,
        _ => extension_effect(function),
    }
}

fn extension_effect(function: &str) -> Effect {
    match function {
        "clCreateCommandBufferKHR"
        | "clCreateCommandQueueWithPropertiesKHR"
        | "clCreateEventFromEGLSyncKHR"
        | "clCreateEventFromGLsyncKHR"
        | "clCreateFromD3D10BufferKHR"
        | "clCreateFromD3D10Texture2DKHR"
        | "clCreateFromD3D10Texture3DKHR"
        | "clCreateFromD3D11BufferKHR"
        | "clCreateFromD3D11Texture2DKHR"
        | "clCreateFromD3D11Texture3DKHR"
        | "clCreateFromDX9MediaSurfaceKHR"
        | "clCreateFromEGLImageKHR"
        | "clCreateFromGLBuffer"
        | "clCreateFromGLRenderbuffer"
        | "clCreateFromGLTexture"
        | "clCreateFromGLTexture2D"
        | "clCreateFromGLTexture3D"
        | "clCreateProgramWithILKHR"
        | "clCreateSemaphoreWithPropertiesKHR"
        | "clCreateSubDevicesEXT"
        | "clRemapCommandBufferKHR" => Effect::Creates,
        "clRetainCommandBufferKHR" | "clRetainDeviceEXT" | "clRetainSemaphoreKHR" => Effect::Retains,
        "clReleaseCommandBufferKHR" | "clReleaseDeviceEXT" | "clReleaseSemaphoreKHR" => Effect::Releases,
        "clSVMAllocWithPropertiesKHR" => Effect::Allocates,
        "clSVMFreeWithPropertiesKHR" => Effect::FreesSvm,
        "clCommandNDRangeKernelKHR" => Effect::Launches,
        _ => Effect::None,
    }
}

/// Where the conventions give the wrong role.
pub fn role(function: &str, parameter: &str) -> Option<Role> {
    Some(match (function, parameter) {
        ("clCreateContext", "devices") => Role::GivenList(Given::Device),
        ("clEnqueueMarker", "event") => Role::Output { mandatory: true, each: None },
        ("clEnqueueNativeKernel", "args") => Role::Payload { optional: true },
        ("clEnqueueNativeKernel", "mem_list" | "args_mem_loc") => Role::Zero,
        ("clCompileProgram", "input_headers" | "header_include_names") => Role::Zero,
        ("clEnqueueSVMMigrateMem", "sizes") => Role::Zero,
        ("clRemapCommandBufferKHR", "automatic") => Role::Fixed(1),
        ("clRemapCommandBufferKHR", "handles") => Role::Zero,
        ("clGetSVMSuggestedTypeIndexKHR", "desired_capabilities") => Role::Zero,
        ("clGetSemaphoreHandleForTypeKHR", "handle_size") => Role::Room,
        ("clGetSemaphoreHandleForTypeKHR", "handle_ptr") => Role::Answer { name: 2, room: 3, size: 5 },
        _ => return None,
    })
}

/// The function that frees what that one allocates.
pub fn deallocator(allocator: &str) -> Option<&'static str> {
    match allocator {
        "clSVMAlloc" => Some("clSVMFree"),
        "clSVMAllocWithPropertiesKHR" => Some("clSVMFreeWithPropertiesKHR"),
        _ => None,
    }
}

/// Where C's type does not tell which constants a parameter takes.
pub fn parameter_type(function: &str, parameter: &str) -> Option<CType> {
    let is_execution_status = matches!(
        (function, parameter),
        ("clSetUserEventStatus", "execution_status") | ("clSetEventCallback", "command_exec_callback_type")
    );
    is_execution_status.then(CType::execution_status)
}
