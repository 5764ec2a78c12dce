// The least that the loader takes for a driver, for behaviour that no installed driver has.
// DEVICES is how many it lists, and FIRST_SLOT what its dispatch table starts with.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <string.h>

#ifndef NAME
#define NAME "Stub"
#endif
#ifndef REFUSES_TO_LOAD
#define REFUSES_TO_LOAD 0
#endif

#define SPIRV_EXTENSIONS 0x12BA

static struct _cl_icd_dispatch table;
static struct { void *dispatch; } platform = {&table}, device = {&table};

static cl_int answer(const void *bytes, size_t size, size_t room, void *value, size_t *size_ret) {
  if (value && room < size) return CL_INVALID_VALUE;
  if (value) memcpy(value, bytes, size);
  if (size_ret) *size_ret = size;
  return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id id, cl_platform_info name, size_t room, void *value, size_t *size_ret) {
  const char *text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : name == CL_PLATFORM_VERSION ? "OpenCL 3.0 " : NAME;
  return answer(text, strlen(text) + 1, room, value, size_ret);
}

static cl_int device_info(cl_device_id id, cl_device_info name, size_t room, void *value, size_t *size_ret) {
  static const char *extensions[] = {"SPV_first", "SPV_second"};
  if (name == SPIRV_EXTENSIONS) return answer(extensions, sizeof extensions, room, value, size_ret);
  return name == CL_DEVICE_VERSION ? answer("OpenCL 3.0 ", 12, room, value, size_ret) : CL_INVALID_VALUE;
}

static cl_int device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count) {
  if (ids) *ids = (cl_device_id)&device;
  if (count) *count = DEVICES;
  return DEVICES ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int silent_timer(cl_device_id id, cl_ulong *time) { return CL_SUCCESS; }

// Answers as many dimensions as there is room for.
static cl_int sub_group_info(cl_kernel kernel, cl_device_id id, cl_kernel_sub_group_info name, size_t input_size,
                             const void *input, size_t room, void *value, size_t *size_ret) {
  size_t local[] = {8, 1, 1};
  return room ? answer(local, room, room, value, size_ret) : CL_INVALID_VALUE;
}

static cl_int platform_ids(cl_uint room, cl_platform_id *ids, cl_uint *count) {
  if (REFUSES_TO_LOAD) return CL_PLATFORM_NOT_FOUND_KHR;
  table.clGetPlatformIDs = (void *)FIRST_SLOT;
  table.clGetPlatformInfo = platform_info;
  table.clGetDeviceIDs = device_ids;
  table.clGetDeviceInfo = device_info;
  table.clGetHostTimer = silent_timer;
  table.clGetKernelSubGroupInfo = sub_group_info;
  if (ids) *ids = (cl_platform_id)&platform;
  if (count) *count = 1;
  return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name) {
  if (!strcmp(name, "clIcdGetPlatformIDsKHR")) return platform_ids;
  return strcmp(name, "clGetPlatformInfo") ? NULL : platform_info;
}
