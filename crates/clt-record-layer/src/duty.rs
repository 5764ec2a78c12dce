//! What the layer does about a function besides logging its arguments, and where those that it needs are.

use crate::plan::{Function, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    None,
    MakesQueue,
    MakesBuffer,
    MakesImage,
    MakesSubBuffer,
    RetainsMemory,
    ReleasesMemory,
    AllocatesSvm,
    FreesSvm,
    Writes,
    Reads,
    CopiesSvm,
    Maps,
    Unmaps,
    TakesSource,
    Compiles,
    MakesKernel,
    MakesKernels,
    ClonesKernel,
    SetsArgument,
    SetsPointer,
    SetsIndirect,
    Launches,
    MakesUserEvent,
    SetsUserEvent,
    Waits,
    /// The rest are not logged as calls.
    Asks(Question),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Event,
    Profile,
    Callback,
    Program,
    Memory,
    Address,
    /// It changes nothing that a recording needs, so the layer leaves it alone.
    Idle,
}

impl Duty {
    fn of(name: &str) -> Self {
        let starts = |start| name.starts_with(start);
        match name {
            _ if starts("clCreateCommandQueue") => Self::MakesQueue,
            _ if starts("clCreateBuffer") => Self::MakesBuffer,
            _ if starts("clCreateImage") => Self::MakesImage,
            _ if starts("clEnqueueWrite") => Self::Writes,
            _ if starts("clEnqueueRead") => Self::Reads,
            "clCreateSubBuffer" => Self::MakesSubBuffer,
            "clRetainMemObject" => Self::RetainsMemory,
            "clReleaseMemObject" => Self::ReleasesMemory,
            "clSVMAlloc" => Self::AllocatesSvm,
            "clSVMFree" | "clEnqueueSVMFree" => Self::FreesSvm,
            "clEnqueueSVMMemcpy" => Self::CopiesSvm,
            "clEnqueueMapBuffer" | "clEnqueueMapImage" | "clEnqueueSVMMap" => Self::Maps,
            "clEnqueueUnmapMemObject" | "clEnqueueSVMUnmap" => Self::Unmaps,
            "clCreateProgramWithSource" => Self::TakesSource,
            "clBuildProgram" | "clCompileProgram" => Self::Compiles,
            "clCreateKernel" => Self::MakesKernel,
            "clCreateKernelsInProgram" => Self::MakesKernels,
            "clCloneKernel" => Self::ClonesKernel,
            "clSetKernelArg" => Self::SetsArgument,
            "clSetKernelArgSVMPointer" => Self::SetsPointer,
            "clSetKernelExecInfo" => Self::SetsIndirect,
            "clEnqueueNDRangeKernel" | "clEnqueueTask" => Self::Launches,
            "clCreateUserEvent" => Self::MakesUserEvent,
            "clSetUserEventStatus" => Self::SetsUserEvent,
            // Some drivers finish a queue that is released, and some applications rely on it.
            "clFinish" | "clWaitForEvents" | "clReleaseCommandQueue" => Self::Waits,
            "clGetEventInfo" => Self::Asks(Question::Event),
            "clGetEventProfilingInfo" => Self::Asks(Question::Profile),
            "clSetEventCallback" => Self::Asks(Question::Callback),
            "clGetProgramInfo" => Self::Asks(Question::Program),
            "clGetMemObjectInfo" => Self::Asks(Question::Memory),
            _ if starts("clGetExtensionFunctionAddress") => Self::Asks(Question::Address),
            _ if starts("clGet") || name.ends_with("Callback") || name.contains("Devices") => {
                Self::Asks(Question::Idle)
            }
            "clRetainDevice" | "clReleaseDevice" => Self::Asks(Question::Idle),
            _ => Self::None,
        }
    }
}

/// The place of a parameter, in a function that has it.
pub type Place = Option<usize>;

pub struct Hook {
    pub name: String,
    pub slot: usize,
    pub rules: Vec<Rule>,
    pub duty: Duty,
    pub is_command: bool,
    pub returns_status: bool,
    pub error_code: Place,
    pub event: Place,
    pub wait_list: Place,
    pub blocking: Place,
    pub object: Place,
    pub image: Place,
    pub flags: Place,
    pub properties: Place,
    pub size: Place,
    pub pointer: Place,
    pub host_origin: Place,
    pub region: Place,
    pub pitches: [Place; 2],
    pub description: Place,
    pub lengths: [Place; 3],
}

impl Hook {
    pub fn new(Function { name, slot, parameters }: Function) -> Self {
        let any = |names: &[&str]| parameters.iter().position(|(name, _)| names.contains(&name.as_str()));
        let (is_command, error_code) = (name.starts_with("clEnqueue"), any(&["errcode_ret"]));
        Self {
            duty: Duty::of(&name),
            is_command,
            returns_status: error_code.is_none() && !name.starts_with("clSVM"),
            error_code,
            event: any(&["event"]).filter(|_| is_command),
            wait_list: any(&["event_wait_list"]),
            blocking: parameters.iter().position(|(name, _)| name.starts_with("blocking")),
            object: any(&["buffer", "image", "memobj"]),
            image: any(&["image"]),
            flags: any(&["flags", "map_flags"]),
            properties: any(&["properties"]),
            size: any(&["size"]),
            pointer: any(&["ptr", "host_ptr", "mapped_ptr", "svm_ptr", "svm_pointer"]),
            host_origin: any(&["host_origin"]),
            region: any(&["region"]),
            pitches: [
                any(&["row_pitch", "input_row_pitch", "host_row_pitch", "image_row_pitch"]),
                any(&["slice_pitch", "input_slice_pitch", "host_slice_pitch", "image_slice_pitch"]),
            ],
            description: any(&["image_desc"]),
            lengths: ["image_width", "image_height", "image_depth"].map(|name| any(&[name])),
            rules: parameters.iter().map(|(_, rule)| *rule).collect(),
            name,
            slot,
        }
    }
}
