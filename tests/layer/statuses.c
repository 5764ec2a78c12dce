/* Calls that return the wrong status. */
#include "layer.h"

#define WRONG(name, function, right, wrong) \
    {{name, #function " returns " #wrong " for " #right}, #function, right, wrong}

static const struct {
    struct fault fault;
    const char *function;
    cl_int right, wrong;
} statuses[] = {
    WRONG("founding.work-group-null-kernel", clGetKernelWorkGroupInfo, CL_INVALID_KERNEL, CL_INVALID_VALUE),
    WRONG("founding.binary-compile-accepted", clCompileProgram, CL_INVALID_OPERATION, CL_SUCCESS),
    WRONG("founding.finish-fails", clFinish, CL_SUCCESS, CL_OUT_OF_RESOURCES),
    WRONG("founding.unload-fails", clUnloadPlatformCompiler, CL_SUCCESS, CL_INVALID_PLATFORM),
    WRONG("runtime.device-type-code", clGetDeviceIDs, CL_INVALID_DEVICE_TYPE, CL_INVALID_VALUE),
    WRONG("runtime.context-property-code", clCreateContext, CL_INVALID_PROPERTY, CL_INVALID_VALUE),
    WRONG("runtime.buffer-size-code", clCreateBuffer, CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE),
    WRONG("runtime.host-pointer-code", clCreateBuffer, CL_INVALID_HOST_PTR, CL_INVALID_VALUE),
    WRONG("runtime.misaligned-code", clCreateSubBuffer, CL_MISALIGNED_SUB_BUFFER_OFFSET, CL_INVALID_VALUE),
    WRONG("runtime.overlap-accepted", clEnqueueCopyBuffer, CL_MEM_COPY_OVERLAP, CL_SUCCESS),
    WRONG("runtime.rect-overlap-code", clEnqueueCopyBufferRect, CL_MEM_COPY_OVERLAP, CL_INVALID_VALUE),
    WRONG("runtime.forbidden-read-code", clEnqueueReadBuffer, CL_INVALID_OPERATION, CL_INVALID_VALUE),
    WRONG("runtime.bad-fill-accepted", clEnqueueFillBuffer, CL_INVALID_VALUE, CL_SUCCESS),
    WRONG("runtime.format-mismatch-code", clEnqueueCopyImage, CL_IMAGE_FORMAT_MISMATCH, CL_INVALID_VALUE),
    WRONG("runtime.bad-unmap-accepted", clEnqueueUnmapMemObject, CL_INVALID_VALUE, CL_SUCCESS),
    WRONG("runtime.build-options-code", clBuildProgram, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE),
    WRONG("runtime.rebuild-with-kernels-accepted", clBuildProgram, CL_INVALID_OPERATION, CL_SUCCESS),
    WRONG("runtime.unbuilt-program-code", clCreateKernel, CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_KERNEL_NAME),
    WRONG("runtime.argument-size-accepted", clSetKernelArg, CL_INVALID_ARG_SIZE, CL_SUCCESS),
    WRONG("runtime.argument-index-code", clSetKernelArg, CL_INVALID_ARG_INDEX, CL_INVALID_VALUE),
    WRONG("runtime.unset-arguments-code", clEnqueueNDRangeKernel, CL_INVALID_KERNEL_ARGS, CL_INVALID_KERNEL),
    WRONG("runtime.work-dimension-code", clEnqueueNDRangeKernel, CL_INVALID_WORK_DIMENSION, CL_INVALID_VALUE),
    WRONG("runtime.user-event-set-twice", clSetUserEventStatus, CL_INVALID_OPERATION, CL_SUCCESS),
    WRONG("runtime.failed-wait-succeeds", clWaitForEvents, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_SUCCESS),
    WRONG("runtime.profiling-unavailable-code", clGetEventProfilingInfo, CL_PROFILING_INFO_NOT_AVAILABLE,
          CL_INVALID_VALUE),
};
REGISTER(statuses);

cl_int misreport(const char *function, cl_int status) {
    __auto_type row = PLANTED_ROW(statuses);
    return row && row->right == status && strcmp(row->function, function) == 0 ? row->wrong : status;
}

void *refuse(cl_int *error, cl_int status) {
    if (error)
        *error = status;
    return NULL;
}
