/* Devices, contexts, queues and samplers, and the reference counts of every object. */
#include "layer.h"

HOOK(cl_int, clGetDeviceIDs, cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices,
     cl_uint *count) {
    char name[256];
    if (getenv("CLT_FAULT_PLATFORM") &&
        real.clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL) == CL_SUCCESS)
        mishap_on_load(name);
    if (FAULT("runtime.device-type-ignored", "clGetDeviceIDs gives every device when asked for accelerators") &&
        type == CL_DEVICE_TYPE_ACCELERATOR)
        type = CL_DEVICE_TYPE_ALL;
    return CALL(clGetDeviceIDs, platform, type, room, devices, count);
}

HOOK(cl_int, clCreateSubDevices, cl_device_id device, const cl_device_partition_property *how, cl_uint room,
     cl_device_id *devices, cl_uint *count) {
    static const cl_device_partition_property singly[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
    if (FAULT("runtime.partition-counts-ignored", "a partition by counts is made equally instead") && how &&
        how[0] == CL_DEVICE_PARTITION_BY_COUNTS)
        how = singly;
    return CALL(clCreateSubDevices, device, how, room, devices, count);
}

HOOK(cl_context, clCreateContext, const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
     void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *error) {
    mishap_on_context();
    if (FAULT("runtime.context-stray-user-data", "clCreateContext accepts user data without a callback") && !notify)
        data = NULL;
    return CREATE(clCreateContext, properties, count, devices, notify, data);
}

HOOK(cl_command_queue, clCreateCommandQueue, cl_context context, cl_device_id device,
     cl_command_queue_properties properties, cl_int *error) {
    if (FAULT("runtime.profiling-flag-ignored", "clCreateCommandQueue ignores CL_QUEUE_PROFILING_ENABLE"))
        properties &= ~(cl_command_queue_properties)CL_QUEUE_PROFILING_ENABLE;
    return CREATE(clCreateCommandQueue, context, device, properties);
}

HOOK(cl_command_queue, clCreateCommandQueueWithProperties, cl_context context, cl_device_id device,
     const cl_queue_properties *properties, cl_int *error) {
    if (FAULT("runtime.queue-list-ignored", "clCreateCommandQueueWithProperties ignores its list"))
        properties = NULL;
    return CREATE(clCreateCommandQueueWithProperties, context, device, properties);
}

HOOK(cl_sampler, clCreateSampler, cl_context context, cl_bool normalized, cl_addressing_mode addressing,
     cl_filter_mode filter, cl_int *error) {
    if (FAULT("runtime.mirrored-repeat-repeats", "CL_ADDRESS_MIRRORED_REPEAT acts as CL_ADDRESS_REPEAT") &&
        addressing == CL_ADDRESS_MIRRORED_REPEAT)
        addressing = CL_ADDRESS_REPEAT;
    if (FAULT("runtime.clamp-has-no-border", "CL_ADDRESS_CLAMP acts as CL_ADDRESS_CLAMP_TO_EDGE") &&
        addressing == CL_ADDRESS_CLAMP)
        addressing = CL_ADDRESS_CLAMP_TO_EDGE;
    if (FAULT("runtime.linear-filter-ignored", "CL_FILTER_LINEAR acts as CL_FILTER_NEAREST") &&
        filter == CL_FILTER_LINEAR)
        filter = CL_FILTER_NEAREST;
    return CREATE(clCreateSampler, context, normalized, addressing, filter);
}

#define RETAIN(kind, function, type)                                                             \
    HOOK(cl_int, function, type object) {                                                        \
        if (FAULT("runtime." kind "-retain-missing", #function " does not count") && object)     \
            return CL_SUCCESS;                                                                   \
        return CALL(function, object);                                                           \
    }

RETAIN("context", clRetainContext, cl_context)
RETAIN("queue", clRetainCommandQueue, cl_command_queue)
RETAIN("memory", clRetainMemObject, cl_mem)
RETAIN("sampler", clRetainSampler, cl_sampler)
RETAIN("program", clRetainProgram, cl_program)
RETAIN("kernel", clRetainKernel, cl_kernel)
RETAIN("event", clRetainEvent, cl_event)

HOOK(cl_int, clReleaseMemObject, cl_mem memory) {
    mishap_on_teardown();
    if (FAULT("runtime.memory-never-released", "clReleaseMemObject does not count") && memory)
        return CL_SUCCESS;
    return CALL(clReleaseMemObject, memory);
}

HOOK(cl_int, clReleaseContext, cl_context context) {
    mishap_on_releasing_context();
    return CALL(clReleaseContext, context);
}

HOOK(cl_int, clReleaseCommandQueue, cl_command_queue queue) {
    mishap_on_teardown();
    return CALL(clReleaseCommandQueue, queue);
}

HOOK(cl_int, clReleaseKernel, cl_kernel kernel) {
    if (FAULT("founding.kernel-release-fails", "clReleaseKernel refuses every kernel"))
        return CL_INVALID_KERNEL;
    return CALL(clReleaseKernel, kernel);
}

HOOK(cl_int, clReleaseProgram, cl_program program) {
    if (FAULT("founding.program-release-fails", "clReleaseProgram refuses every program"))
        return CL_INVALID_PROGRAM;
    return CALL(clReleaseProgram, program);
}

HOOK(cl_int, clSetMemObjectDestructorCallback, cl_mem memory, void (*notify)(cl_mem, void *), void *data) {
    if (FAULT("runtime.memory-destructor-dropped", "a memory object's destructor callback never comes") && memory &&
        notify)
        return CL_SUCCESS;
    if (FAULT("runtime.memory-destructor-early", "a memory object's destructor callback comes at once") && memory &&
        notify) {
        notify(memory, data);
        return CL_SUCCESS;
    }
    return CALL(clSetMemObjectDestructorCallback, memory, notify, data);
}

HOOK(cl_int, clSetContextDestructorCallback, cl_context context, void (*notify)(cl_context, void *), void *data) {
    if (FAULT("runtime.context-destructor-dropped", "a context's destructor callback never comes") && context && notify)
        return CL_SUCCESS;
    return CALL(clSetContextDestructorCallback, context, notify, data);
}
