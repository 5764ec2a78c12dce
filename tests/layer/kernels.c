/* Kernels, their arguments and their launches. */
#include "layer.h"

HOOK(cl_kernel, clCreateKernel, cl_program program, const char *name, cl_int *error) {
    return CREATE(clCreateKernel, program, name);
}

HOOK(cl_int, clCreateKernelsInProgram, cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count) {
    cl_uint total = 0;
    if (FAULT("runtime.listed-kernel-null", "clCreateKernelsInProgram gives NULL for the first kernel") && kernels) {
        cl_int status = CALL(clCreateKernelsInProgram, program, room, kernels, count);
        if (status == CL_SUCCESS && room)
            kernels[0] = NULL;
        return status;
    }
    bool finds_none = FAULT("founding.no-kernels-found", "clCreateKernelsInProgram finds no kernel");
    bool misses_last = FAULT("founding.last-kernel-missed", "clCreateKernelsInProgram leaves out the last kernel");
    if (!(finds_none || misses_last) || real.clCreateKernelsInProgram(program, 0, NULL, &total) != CL_SUCCESS || !total)
        return CALL(clCreateKernelsInProgram, program, room, kernels, count);
    cl_uint found = finds_none ? 0 : total - 1;
    if (kernels) {
        if (room < found)
            return CL_INVALID_VALUE;
        cl_kernel all[total];
        real.clCreateKernelsInProgram(program, total, all, NULL);
        memcpy(kernels, all, found * sizeof *all);
        for (cl_uint index = found; index < total; index++)
            real.clReleaseKernel(all[index]);
    }
    if (count)
        *count = found;
    return CL_SUCCESS;
}

static cl_program program_of(cl_kernel kernel) {
    cl_program program = NULL;
    real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    return program;
}

HOOK(cl_kernel, clCloneKernel, cl_kernel kernel, cl_int *error) {
    char name[256];
    if (FAULT("runtime.clone-loses-arguments", "clCloneKernel does not copy the arguments") &&
        real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) == CL_SUCCESS)
        return real.clCreateKernel(program_of(kernel), name, error);
    return CREATE(clCloneKernel, kernel);
}

HOOK(cl_int, clSetKernelArg, cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    cl_int mishap = mishap_on_argument(size, value);
    if (mishap != CL_SUCCESS)
        return mishap;
    char bytes[128] = {0};
    if (FAULT("runtime.wide-argument-cut", "a 128-byte argument loses its last 8 bytes") && value &&
        size == sizeof bytes)
        value = memcpy(bytes, value, sizeof bytes - 8);
    if (FAULT("runtime.short-argument-cut", "a 2-byte argument loses a byte") && value && size == 2)
        value = memcpy(bytes, value, 1);
    if (FAULT("runtime.local-argument-halved", "a local argument gets half its size") && !value && size > 256)
        size /= 2;
    remember_argument(kernel, index, size, value);
    return CALL(clSetKernelArg, kernel, index, size, value);
}

static bool is_on_later_device(cl_command_queue queue, cl_program program) {
    cl_device_id device = NULL, devices[64] = {0};
    real.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    real.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, NULL);
    return device != devices[0];
}

static bool is_dropped(cl_command_queue queue, cl_kernel kernel) {
    if (FAULT("founding.binary-kernel-not-run", "a kernel from a binary does nothing"))
        return is_from_binary(program_of(kernel));
    if (FAULT("founding.binary-second-device-idle", "a kernel from a binary runs only on the first device"))
        return is_from_binary(program_of(kernel)) && is_on_later_device(queue, program_of(kernel));
    return FAULT("founding.kernel-not-run", "no kernel does anything");
}

/* What both ways of launching share. Returns whether to go on; if not, `status` is the call's. */
static bool before_launch(cl_command_queue queue, cl_kernel kernel, EVENT_PARAMETERS, cl_int *status) {
    if (FAULT("founding.stray-output", "every launch prints a line of its own")) {
        puts("stray output");
        fflush(stdout);
    }
    *status = mishap_on_launch(kernel);
    if (*status != CL_SUCCESS || !is_dropped(queue, kernel))
        return *status == CL_SUCCESS;
    *status = skip_command(queue, EVENTS);
    return false;
}

HOOK(cl_int, clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
     const size_t *global, const size_t *local, EVENT_PARAMETERS) {
    cl_int status;
    if (!before_launch(queue, kernel, EVENTS, &status))
        return status;
    WAIT_LIST_FAULT("launch", clEnqueueNDRangeKernel);
    size_t changed[3];
    if (FAULT("runtime.global-offset-z-ignored", "a launch ignores global_work_offset[2]") && dimensions == 3)
        offset = replace_axis(changed, offset, 2, 0);
    if (FAULT("runtime.offset-needs-local-size", "a launch without a local size ignores its offset") && !local)
        offset = NULL;
    if (FAULT("runtime.local-size-z-ignored", "a launch takes local_work_size[2] for 1") && dimensions == 3)
        local = replace_axis(changed, local, 2, 1);
    if (FAULT("runtime.odd-range-cut", "a long, odd range without a local size loses its last work-item") &&
        dimensions == 1 && global && !local && global[0] > 64) {
        changed[0] = global[0] & ~(size_t)1;
        global = changed;
    }
    return CALL(clEnqueueNDRangeKernel, queue, kernel_to_launch(kernel, queue), dimensions, offset, global, local,
                EVENTS);
}

HOOK(cl_int, clEnqueueTask, cl_command_queue queue, cl_kernel kernel, EVENT_PARAMETERS) {
    cl_int status;
    if (!before_launch(queue, kernel, EVENTS, &status))
        return status;
    WAIT_LIST_FAULT("task", clEnqueueTask);
    if (FAULT("runtime.task-runs-twice", "clEnqueueTask runs its kernel twice"))
        real.clEnqueueTask(queue, kernel, wait_count, wait_list, NULL);
    return CALL(clEnqueueTask, queue, kernel_to_launch(kernel, queue), EVENTS);
}

HOOK(cl_int, clEnqueueNativeKernel, cl_command_queue queue, void (*function)(void *), void *arguments, size_t size,
     cl_uint count, const cl_mem *list, const void **places, EVENT_PARAMETERS) {
    if (FAULT("runtime.native-kernel-not-run", "clEnqueueNativeKernel never calls its function") && function)
        return skip_command(queue, EVENTS);
    return CALL(clEnqueueNativeKernel, queue, function, arguments, size, count, list, places, EVENTS);
}
