//! The loader's functions that `ocl` declares.

/// Only addresses are taken: a few of `ocl`'s prototypes are wrong, and the API table has the right ones.
pub fn address(name: &str) -> Option<usize> {
    macro_rules! among {
        ($($function:ident)*) => {
            match name {
                $(stringify!($function) => Some(ocl::ffi::$function as *const () as usize),)*
                _ => None,
            }
        };
    }
    among! {
        clBuildProgram clCloneKernel clCompileProgram clCreateBuffer clCreateCommandQueue
        clCreateCommandQueueWithProperties clCreateContext clCreateContextFromType clCreateImage clCreateImage2D
        clCreateImage3D clCreateKernel clCreateKernelsInProgram clCreatePipe clCreateProgramWithBinary
        clCreateProgramWithBuiltInKernels clCreateProgramWithIL clCreateProgramWithSource clCreateSampler
        clCreateSamplerWithProperties clCreateSubBuffer clCreateSubDevices clCreateUserEvent clEnqueueBarrier
        clEnqueueBarrierWithWaitList clEnqueueCopyBuffer clEnqueueCopyBufferRect clEnqueueCopyBufferToImage
        clEnqueueCopyImage clEnqueueCopyImageToBuffer clEnqueueFillBuffer clEnqueueFillImage clEnqueueMapBuffer
        clEnqueueMapImage clEnqueueMarker clEnqueueMarkerWithWaitList clEnqueueMigrateMemObjects
        clEnqueueNDRangeKernel clEnqueueNativeKernel clEnqueueReadBuffer clEnqueueReadBufferRect clEnqueueReadImage
        clEnqueueSVMFree clEnqueueSVMMap clEnqueueSVMMemFill clEnqueueSVMMemcpy clEnqueueSVMMigrateMem
        clEnqueueSVMUnmap clEnqueueTask clEnqueueUnmapMemObject clEnqueueWaitForEvents clEnqueueWriteBuffer
        clEnqueueWriteBufferRect clEnqueueWriteImage clFinish clFlush clGetCommandQueueInfo clGetContextInfo
        clGetDeviceAndHostTimer clGetDeviceIDs clGetDeviceInfo clGetEventInfo clGetEventProfilingInfo
        clGetExtensionFunctionAddress clGetExtensionFunctionAddressForPlatform clGetHostTimer clGetImageInfo
        clGetKernelArgInfo clGetKernelInfo clGetKernelSubGroupInfo clGetKernelWorkGroupInfo clGetMemObjectInfo
        clGetPipeInfo clGetPlatformIDs clGetPlatformInfo clGetProgramBuildInfo clGetProgramInfo clGetSamplerInfo
        clGetSupportedImageFormats clLinkProgram clReleaseCommandQueue clReleaseContext clReleaseDevice
        clReleaseEvent clReleaseKernel clReleaseMemObject clReleaseProgram clReleaseSampler clRetainCommandQueue
        clRetainContext clRetainDevice clRetainEvent clRetainKernel clRetainMemObject clRetainProgram clRetainSampler
        clSVMAlloc clSVMFree clSetDefaultDeviceCommandQueue clSetEventCallback clSetKernelArg
        clSetKernelArgSVMPointer clSetKernelExecInfo clSetMemObjectDestructorCallback clSetUserEventStatus
        clUnloadCompiler clWaitForEvents
    }
}
