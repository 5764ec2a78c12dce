/* An OpenCL layer that imitates another device, or spoils a result. CLT_IMITATE says how. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch real, hooks;

static int imitates(const char *what) {
    return strcmp(getenv("CLT_IMITATE"), what) == 0;
}

static cl_int device_info(cl_device_id device, cl_device_info query, size_t room, void *value, size_t *size) {
    cl_int status = real.clGetDeviceInfo(device, query, room, value, size);
    int is_zero = (imitates("no-compiler") && query == CL_DEVICE_COMPILER_AVAILABLE) ||
                  (imitates("big-endian") && query == CL_DEVICE_ENDIAN_LITTLE) ||
                  (imitates("no-3d-images") && query == CL_DEVICE_IMAGE3D_MAX_DEPTH);
    if (is_zero && value)
        memset(value, 0, room);
    return status;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
    if (imitates("no-compiler") || imitates("hidden-lack-of-compiler"))
        return CL_COMPILER_NOT_AVAILABLE;
    return real.clBuildProgram(program, count, devices, options, notify, data);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    return real.clCreateKernel(program, imitates("lost-kernels") ? "lost" : name, status);
}

/* Inverts the last byte of one word, which is the top of a scalar of up to four bytes. */
static void spoil(unsigned char *data, size_t size) {
    if (imitates("spoilt-results") && size >= 4)
        data[strtoull(getenv("CLT_SPOILT_WORD"), NULL, 10) % (size / 4) * 4 + 3] ^= 0xFF;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                          void *data, cl_uint count, const cl_event *waits, cl_event *event) {
    cl_int status = real.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, data, count, waits, event);
    spoil(data, size);
    return status;
}

cl_int clGetLayerInfo(cl_layer_info name, size_t room, void *value, size_t *size) {
    (void)name, (void)room;
    if (value)
        *(cl_layer_api_version *)value = CL_LAYER_API_VERSION_100;
    if (size)
        *size = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *own_count, const cl_icd_dispatch **own) {
    enum { SLOTS = sizeof real / sizeof(void *) };
    *own_count = count < SLOTS ? count : SLOTS;
    memcpy(&real, target, *own_count * sizeof(void *));
    hooks = real;
    hooks.clGetDeviceInfo = device_info;
    hooks.clBuildProgram = build;
    hooks.clCreateKernel = create_kernel;
    hooks.clEnqueueReadBuffer = read_buffer;
    *own = &hooks;
    return CL_SUCCESS;
}

/* Later loaders take only a layer that has these two. No property is defined yet. */
cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *target, cl_uint *own_count,
                                 const cl_icd_dispatch **own, const cl_properties *properties) {
    (void)properties;
    return clInitLayer(count, target, own_count, own);
}

cl_int clDeinitLayer(void) { return CL_SUCCESS; }
