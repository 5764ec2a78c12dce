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
        _ => return None,
    })
}

/// Where C's type does not tell which constants a parameter takes.
pub fn parameter_type(function: &str, parameter: &str) -> Option<CType> {
    let is_execution_status = matches!(
        (function, parameter),
        ("clSetUserEventStatus", "execution_status") | ("clSetEventCallback", "command_exec_callback_type")
    );
    is_execution_status.then(CType::execution_status)
}
