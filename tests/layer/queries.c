/* Queries that give the wrong answer. */
#include "layer.h"

enum twist {
    /* These change the first number of the answer. */
    ZERO,
    ONE_MORE,
    TOO_LARGE,
    IN_PROGRESS,
    SUCCESS_AS_ERROR,
    ERROR_AS_SUCCESS,
    /* These change a list. */
    REVERSED,
    LAST_ZERO,
    ONES_FOR_ZEROS,
    /* These change the size that is reported. */
    HALF_SIZE,
    NO_TERMINATOR,
    EMPTY_TEXT,
    /* This one changes the status. */
    SHORT_ROOM_ACCEPTED,
};

#define TWIST(name, query, twist, words) {{name, #query " " words}, query, twist}
#define WRONG_SIZE(name, query) {{name, #query " reports half its size"}, query, HALF_SIZE}
#define IS_ZERO(name, query) {{name, #query " is always 0"}, query, ZERO}
#define ONE_HIGH(name, query) {{name, #query " is one too high"}, query, ONE_MORE}
#define IS_EMPTY(name, query) {{name, #query " is empty"}, query, EMPTY_TEXT}

static const struct {
    struct fault fault;
    cl_uint query;
    enum twist twist;
} twists[] = {
    TWIST("founding.binary-missing", CL_PROGRAM_BINARY_SIZES, LAST_ZERO, "is 0 for the last device"),
    WRONG_SIZE("founding.work-group-size-width", CL_KERNEL_WORK_GROUP_SIZE),
    WRONG_SIZE("founding.work-group-required-width", CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
    WRONG_SIZE("founding.work-group-local-width", CL_KERNEL_LOCAL_MEM_SIZE),
    WRONG_SIZE("founding.work-group-multiple-width", CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
    WRONG_SIZE("founding.work-group-private-width", CL_KERNEL_PRIVATE_MEM_SIZE),
    IS_ZERO("founding.work-group-size-zero", CL_KERNEL_WORK_GROUP_SIZE),
    TWIST("founding.work-group-size-huge", CL_KERNEL_WORK_GROUP_SIZE, TOO_LARGE, "exceeds the device's limit"),
    IS_ZERO("founding.work-group-local-zero", CL_KERNEL_LOCAL_MEM_SIZE),
    IS_ZERO("founding.work-group-multiple-zero", CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
    TWIST("founding.work-group-required-reversed", CL_KERNEL_COMPILE_WORK_GROUP_SIZE, REVERSED, "is z, y, x"),
    TWIST("founding.work-group-required-ones", CL_KERNEL_COMPILE_WORK_GROUP_SIZE, ONES_FOR_ZEROS,
          "is 1, 1, 1 without the attribute"),
    TWIST("founding.async-stays-in-progress", CL_PROGRAM_BUILD_STATUS, IN_PROGRESS, "stays CL_BUILD_IN_PROGRESS"),
    TWIST("founding.async-ends-in-error", CL_PROGRAM_BUILD_STATUS, SUCCESS_AS_ERROR, "is an error after a good build"),
    TWIST("founding.async-failure-hidden", CL_PROGRAM_BUILD_STATUS, ERROR_AS_SUCCESS, "is success after a bad build"),

    TWIST("runtime.platform-name-size", CL_PLATFORM_NAME, NO_TERMINATOR, "leaves the final zero out of its size"),
    TWIST("runtime.device-short-room", CL_DEVICE_VENDOR, SHORT_ROOM_ACCEPTED, "succeeds with too little room"),
    WRONG_SIZE("runtime.cache-size-width", CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
    IS_ZERO("runtime.constant-arguments-zero", CL_DEVICE_MAX_CONSTANT_ARGS),
    IS_ZERO("runtime.parent-device-null", CL_DEVICE_PARENT_DEVICE),
    ONE_HIGH("runtime.context-device-count", CL_CONTEXT_NUM_DEVICES),
    IS_ZERO("runtime.context-properties-lost", CL_CONTEXT_PROPERTIES),
    IS_ZERO("runtime.queue-properties-lost", CL_QUEUE_PROPERTIES),
    IS_ZERO("runtime.sub-buffer-offset-lost", CL_MEM_OFFSET),
    IS_ZERO("runtime.sub-buffer-parent-lost", CL_MEM_ASSOCIATED_MEMOBJECT),
    IS_ZERO("runtime.map-count-zero", CL_MEM_MAP_COUNT),
    IS_ZERO("runtime.host-pointer-lost", CL_MEM_HOST_PTR),
    IS_ZERO("runtime.uses-svm-false", CL_MEM_USES_SVM_POINTER),
    ONE_HIGH("runtime.image-depth", CL_IMAGE_DEPTH),
    IS_ZERO("runtime.image-array-size-zero", CL_IMAGE_ARRAY_SIZE),
    IS_ZERO("runtime.sampler-normalized-false", CL_SAMPLER_NORMALIZED_COORDS),
    ONE_HIGH("runtime.program-kernel-count", CL_PROGRAM_NUM_KERNELS),
    IS_EMPTY("runtime.build-options-lost", CL_PROGRAM_BUILD_OPTIONS),
    IS_ZERO("runtime.binary-type-none", CL_PROGRAM_BINARY_TYPE),
    IS_EMPTY("runtime.kernel-attributes-lost", CL_KERNEL_ATTRIBUTES),
    IS_ZERO("runtime.argument-qualifiers-lost", CL_KERNEL_ARG_TYPE_QUALIFIER),
    TWIST("runtime.argument-name-size", CL_KERNEL_ARG_NAME, NO_TERMINATOR, "leaves the final zero out of its size"),
    IS_ZERO("runtime.event-queue-lost", CL_EVENT_COMMAND_QUEUE),
    TWIST("runtime.event-error-hidden", CL_EVENT_COMMAND_EXECUTION_STATUS, ERROR_AS_SUCCESS,
          "is CL_COMPLETE after an error"),
    IS_ZERO("runtime.profiling-submit-zero", CL_PROFILING_COMMAND_SUBMIT),
};
REGISTER(twists);

static cl_long twist_number(enum twist twist, cl_long number) {
    switch (twist) {
    case ZERO:
        return 0;
    case ONE_MORE:
        return number + 1;
    case TOO_LARGE:
        return 1 << 30;
    case IN_PROGRESS:
        return number == CL_BUILD_NONE ? number : CL_BUILD_IN_PROGRESS;
    case SUCCESS_AS_ERROR:
        return number == CL_BUILD_SUCCESS ? CL_BUILD_ERROR : number;
    case ERROR_AS_SUCCESS:
        return number < CL_BUILD_NONE && number != CL_BUILD_IN_PROGRESS ? CL_SUCCESS : number;
    default:
        return number;
    }
}

static void twist_value(enum twist twist, void *value, size_t size) {
    size_t *list = value, count = size / sizeof *list;
    if (twist == EMPTY_TEXT && size) {
        *(char *)value = 0;
    } else if (twist == REVERSED && count) {
        size_t first = list[0];
        list[0] = list[count - 1];
        list[count - 1] = first;
    } else if (twist == LAST_ZERO && count) {
        list[count - 1] = 0;
    } else if (twist == ONES_FOR_ZEROS) {
        for (size_t index = 0; index < count; index++)
            list[index] += !list[index];
    } else if (size == sizeof(cl_int)) {
        *(cl_int *)value = twist_number(twist, *(cl_int *)value);
    } else if (size >= sizeof(cl_long)) {
        *(cl_long *)value = twist_number(twist, *(cl_long *)value);
    }
}

/* Twists what the driver answered: `status`, and `size` bytes at `value`. */
static cl_int twist_answer(cl_int status, cl_uint query, void *value, size_t size, size_t *size_out) {
    __auto_type row = PLANTED_ROW(twists);
    if (row && row->query == query && status == CL_SUCCESS) {
        if (value)
            twist_value(row->twist, value, size);
        size = row->twist == HALF_SIZE ? size / 2 : row->twist == EMPTY_TEXT ? 1 : size - (row->twist == NO_TERMINATOR);
    }
    if (size_out)
        *size_out = size;
    bool is_forgiven = row && row->query == query && row->twist == SHORT_ROOM_ACCEPTED && status == CL_INVALID_VALUE;
    return is_forgiven ? CL_SUCCESS : status;
}

#define QUERY_PARAMETERS cl_uint query, size_t room, void *value, size_t *size_out
#define ASK(function, ...)                                                   \
    ({                                                                       \
        size_t size = size_out ? *size_out : 0;                              \
        cl_int answer = CALL(function, __VA_ARGS__, query, room, value, &size); \
        twist_answer(answer, query, value, size, size_out);                  \
    })
#define GETTER(function, type) \
    HOOK(cl_int, function, type object, QUERY_PARAMETERS) { return ASK(function, object); }

GETTER(clGetPlatformInfo, cl_platform_id)
GETTER(clGetDeviceInfo, cl_device_id)
GETTER(clGetContextInfo, cl_context)
GETTER(clGetCommandQueueInfo, cl_command_queue)
GETTER(clGetMemObjectInfo, cl_mem)
GETTER(clGetImageInfo, cl_mem)
GETTER(clGetSamplerInfo, cl_sampler)
GETTER(clGetKernelInfo, cl_kernel)
GETTER(clGetEventInfo, cl_event)

HOOK(cl_int, clGetEventProfilingInfo, cl_event event, QUERY_PARAMETERS) {
    cl_int status = ASK(clGetEventProfilingInfo, event);
    if (FAULT("runner.constant-profiling", "every command has the same profiling times") && value &&
        status == CL_SUCCESS)
        *(cl_ulong *)value = query;
    return status;
}

HOOK(cl_int, clGetKernelArgInfo, cl_kernel kernel, cl_uint index, QUERY_PARAMETERS) {
    return ASK(clGetKernelArgInfo, kernel, index);
}

HOOK(cl_int, clGetProgramBuildInfo, cl_program program, cl_device_id device, QUERY_PARAMETERS) {
    return ASK(clGetProgramBuildInfo, program, device);
}

/* Leaves the prefix out, so that this query does not give every compiler fault away. */
static cl_int own_source(cl_program program, size_t room, void *value, size_t *size_out) {
    size_t size = 0, prefix = strlen(source_prefix());
    cl_int status = real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    if (status != CL_SUCCESS)
        return status;
    char *text = calloc(size + 1, 1);
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, text, NULL);
    size_t start = strncmp(text, source_prefix(), prefix) == 0 ? prefix : 0;
    if (value && room < size - start)
        status = CL_INVALID_VALUE;
    else if (value)
        memcpy(value, text + start, size - start);
    if (size_out && status == CL_SUCCESS)
        *size_out = size - start;
    free(text);
    return status;
}

HOOK(cl_int, clGetProgramInfo, cl_program program, QUERY_PARAMETERS) {
    if (query == CL_PROGRAM_SOURCE && source_prefix())
        return own_source(program, room, value, size_out);
    return ASK(clGetProgramInfo, program);
}

static cl_device_id first_device(cl_kernel kernel) {
    cl_context context = NULL;
    cl_device_id devices[64] = {0};
    real.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof context, &context, NULL);
    real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    return devices[0];
}

HOOK(cl_int, clGetKernelWorkGroupInfo, cl_kernel kernel, cl_device_id device, QUERY_PARAMETERS) {
    bool is_named = query >= CL_KERNEL_WORK_GROUP_SIZE && query <= CL_KERNEL_GLOBAL_WORK_SIZE;
    if (FAULT("founding.work-group-null-device-refused", "a NULL device is refused where there is only one") && !device)
        return CL_INVALID_DEVICE;
    if (FAULT("founding.work-group-null-device-accepted", "a NULL device is accepted where there are two") && !device)
        device = first_device(kernel);
    if (FAULT("founding.work-group-global-size-accepted", "CL_KERNEL_GLOBAL_WORK_SIZE is answered for any kernel") &&
        query == CL_KERNEL_GLOBAL_WORK_SIZE)
        query = CL_KERNEL_COMPILE_WORK_GROUP_SIZE;
    if (FAULT("founding.work-group-wrong-name-accepted", "clGetKernelWorkGroupInfo answers any name") && !is_named)
        query = CL_KERNEL_WORK_GROUP_SIZE;
    if (FAULT("founding.work-group-short-room-accepted", "clGetKernelWorkGroupInfo accepts too little room") &&
        real.clGetKernelWorkGroupInfo(kernel, device, query, room, value, NULL) == CL_INVALID_VALUE)
        value = NULL;
    return ASK(clGetKernelWorkGroupInfo, kernel, device);
}
