/* An OpenCL layer that imitates a smaller device, or spoils a result. CLT_IMITATE says how, as words between commas.
   What the device is said to lack is also refused, so a spec that uses it without asking fails. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static cl_icd_dispatch real, hooks;

static int has_word(const char *words, const char *word, size_t length, char separator) {
    for (const char *end; *words; words = end + (*end != 0))
        if ((size_t)((end = strchrnul(words, separator)) - words) == length && memcmp(words, word, length) == 0)
            return 1;
    return 0;
}

static int imitates(const char *what) { return has_word(getenv("CLT_IMITATE"), what, strlen(what), ','); }

/* The most that each query may answer. These are the least that the specification allows. */
static const struct {
    const char *imitation;
    cl_uint query;
    cl_ulong most;
} limits[] = {
    {"groups-of-1", CL_DEVICE_MAX_WORK_GROUP_SIZE, 1},
    {"groups-of-2", CL_DEVICE_MAX_WORK_GROUP_SIZE, 2},
    {"groups-of-64", CL_DEVICE_MAX_WORK_GROUP_SIZE, 64},

    {"little-memory", CL_DEVICE_GLOBAL_MEM_SIZE, 128 << 20},
    {"little-memory", CL_DEVICE_MAX_MEM_ALLOC_SIZE, 128 << 20},
    {"little-memory", CL_DEVICE_LOCAL_MEM_SIZE, 32 << 10},
    {"little-memory", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 64 << 10},

    {"embedded-limits", CL_DEVICE_GLOBAL_MEM_SIZE, 4 << 20},
    {"embedded-limits", CL_DEVICE_MAX_MEM_ALLOC_SIZE, 1 << 20},
    {"embedded-limits", CL_DEVICE_LOCAL_MEM_SIZE, 1 << 10},
    {"embedded-limits", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 1 << 10},
    {"embedded-limits", CL_DEVICE_MAX_CONSTANT_ARGS, 4},
    {"embedded-limits", CL_DEVICE_MAX_PARAMETER_SIZE, 256},
    {"embedded-limits", CL_DEVICE_PRINTF_BUFFER_SIZE, 1 << 10},
    {"embedded-limits", CL_DEVICE_MAX_SAMPLERS, 8},
    {"embedded-limits", CL_DEVICE_MAX_READ_IMAGE_ARGS, 8},
    {"embedded-limits", CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 8},
    {"embedded-limits", CL_DEVICE_IMAGE2D_MAX_WIDTH, 2048},
    {"embedded-limits", CL_DEVICE_IMAGE2D_MAX_HEIGHT, 2048},
    {"embedded-limits", CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 2048},
    {"embedded-limits", CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 256},

    {"no-compiler", CL_DEVICE_COMPILER_AVAILABLE, 0},
    {"no-compiler", CL_DEVICE_LINKER_AVAILABLE, 0},
    {"big-endian", CL_DEVICE_ENDIAN_LITTLE, 0},
    {"no-3d-images", CL_DEVICE_IMAGE3D_MAX_DEPTH, 0},

    {"no-long", CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, 0},
    {"no-long", CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, 0},
    {"no-long", CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, 0},
    {"no-long", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, 0},
    {"no-long", CL_DEVICE_DOUBLE_FP_CONFIG, 0},

    {"no-images", CL_DEVICE_IMAGE_SUPPORT, 0},
    {"no-images", CL_DEVICE_MAX_SAMPLERS, 0},
    {"no-images", CL_DEVICE_MAX_READ_IMAGE_ARGS, 0},
    {"no-images", CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 0},
    {"no-images", CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, 0},
    {"no-images", CL_DEVICE_IMAGE2D_MAX_WIDTH, 0},
    {"no-images", CL_DEVICE_IMAGE2D_MAX_HEIGHT, 0},
    {"no-images", CL_DEVICE_IMAGE3D_MAX_WIDTH, 0},
    {"no-images", CL_DEVICE_IMAGE3D_MAX_HEIGHT, 0},
    {"no-images", CL_DEVICE_IMAGE3D_MAX_DEPTH, 0},
    {"no-images", CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 0},
    {"no-images", CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 0},
    {"no-images", CL_DEVICE_IMAGE_PITCH_ALIGNMENT, 0},
    {"no-images", CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, 0},
};

/* The extensions and feature macros that go, and the names that no source may use. */
static const struct {
    const char *imitation, *macros, *names;
} lacks[] = {
    {"no-long",
     "__opencl_c_int64 __opencl_c_fp64 cles_khr_int64 cl_khr_fp64 cl_khr_int64_base_atomics "
     "cl_khr_int64_extended_atomics",
     "long long2 long3 long4 long8 long16 ulong ulong2 ulong3 ulong4 ulong8 ulong16 atomic_long atomic_ulong "
     "double double2 double3 double4 double8 double16"},
    {"no-images",
     "__IMAGE_SUPPORT__ __opencl_c_images __opencl_c_3d_image_writes __opencl_c_read_write_images "
     "cl_khr_3d_image_writes cl_khr_depth_images cl_khr_image2d_from_buffer",
     "sampler_t image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image3d_t"},
};

static cl_ulong limit(cl_uint query) {
    cl_ulong most = -1;
    for (size_t row = 0; row < COUNT(limits); row++)
        if (limits[row].query == query && limits[row].most < most && imitates(limits[row].imitation))
            most = limits[row].most;
    return most;
}

static int is_lacking(const char *name, size_t length) {
    for (size_t row = 0; row < COUNT(lacks); row++)
        if (imitates(lacks[row].imitation) && has_word(lacks[row].macros, name, length, ' '))
            return 1;
    return 0;
}

/* Lowers a little-endian number of any width. */
static void lower(void *number, size_t size, cl_ulong most) {
    cl_ulong value = 0;
    memcpy(&value, number, size);
    if (value > most)
        memcpy(number, &most, size);
}

static cl_int answer(const void *whole, size_t whole_size, size_t room, void *value, size_t *size) {
    if (value && room < whole_size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, whole, whole_size);
    if (size)
        *size = whole_size;
    return CL_SUCCESS;
}

static int adds_long_as_extension(void) { return imitates("embedded") && !imitates("no-long"); }

static size_t edit_extensions(char *text) {
    char *kept = text, *words = strdup(text), *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (!is_lacking(word, strlen(word)))
            kept += sprintf(kept, "%s ", word);
    free(words);
    return stpcpy(kept, adds_long_as_extension() ? "cles_khr_int64" : "") + 1 - text;
}

static size_t edit_names(cl_name_version *names, size_t size, cl_device_info query) {
    size_t kept = 0;
    for (size_t at = 0; at < size / sizeof *names; at++)
        if (!is_lacking(names[at].name, strlen(names[at].name)))
            names[kept++] = names[at];
    if (query == CL_DEVICE_EXTENSIONS_WITH_VERSION && adds_long_as_extension())
        names[kept++] = (cl_name_version){CL_MAKE_VERSION(1, 0, 0), "cles_khr_int64"};
    return kept * sizeof *names;
}

static cl_int device_info(cl_device_id device, cl_device_info query, size_t room, void *value, size_t *size) {
    static _Thread_local _Alignas(cl_ulong) char whole[1 << 16];
    size_t used;
    if (real.clGetDeviceInfo(device, query, sizeof whole / 2, whole, &used) != CL_SUCCESS)
        return real.clGetDeviceInfo(device, query, room, value, size);
    if (query == CL_DEVICE_PROFILE && imitates("embedded"))
        used = stpcpy(whole, "EMBEDDED_PROFILE") + 1 - whole;
    else if (query == CL_DEVICE_EXTENSIONS)
        used = edit_extensions(whole);
    else if (query == CL_DEVICE_EXTENSIONS_WITH_VERSION || query == CL_DEVICE_OPENCL_C_FEATURES)
        used = edit_names((void *)whole, used, query);
    else if (query == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        for (size_t at = 0; at < used; at += sizeof(size_t))
            lower(whole + at, sizeof(size_t), limit(CL_DEVICE_MAX_WORK_GROUP_SIZE));
    else if (limit(query) != (cl_ulong)-1)
        lower(whole, used, limit(query));
    else
        return real.clGetDeviceInfo(device, query, room, value, size);
    return answer(whole, used, room, value, size);
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info query, size_t room, void *value, size_t *size) {
    if (query == CL_PLATFORM_PROFILE && imitates("embedded"))
        return answer("EMBEDDED_PROFILE", sizeof "EMBEDDED_PROFILE", room, value, size);
    /* Every device has the extensions of its platform. */
    static _Thread_local _Alignas(cl_ulong) char whole[1 << 16];
    size_t used;
    int is_text = query == CL_PLATFORM_EXTENSIONS, is_list = is_text || query == CL_PLATFORM_EXTENSIONS_WITH_VERSION;
    if (!is_list || real.clGetPlatformInfo(platform, query, sizeof whole / 2, whole, &used) != CL_SUCCESS)
        return real.clGetPlatformInfo(platform, query, room, value, size);
    used = is_text ? edit_extensions(whole) : edit_names((void *)whole, used, CL_DEVICE_EXTENSIONS_WITH_VERSION);
    return answer(whole, used, room, value, size);
}

static void *refuse(cl_int *error, cl_int status) {
    if (error)
        *error = status;
    return NULL;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *data, cl_int *error) {
    if (context && size > limit(CL_DEVICE_MAX_MEM_ALLOC_SIZE))
        return refuse(error, CL_INVALID_BUFFER_SIZE);
    return real.clCreateBuffer(context, flags, size, data, error);
}

static cl_mem create_buffer_with(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                 size_t size, void *data, cl_int *error) {
    if (context && size > limit(CL_DEVICE_MAX_MEM_ALLOC_SIZE))
        return refuse(error, CL_INVALID_BUFFER_SIZE);
    return real.clCreateBufferWithProperties(context, properties, flags, size, data, error);
}

static void *allocate_svm(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    return size > limit(CL_DEVICE_MAX_MEM_ALLOC_SIZE) ? NULL : real.clSVMAlloc(context, flags, size, alignment);
}

static cl_int refusal_of_image(const cl_image_desc *image) {
    if (imitates("no-images"))
        return CL_INVALID_OPERATION;
    cl_mem_object_type type = image ? image->image_type : 0;
    cl_uint width = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE : CL_DEVICE_IMAGE2D_MAX_WIDTH;
    int is_flat = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    int is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    int is_too_large = (image && type != CL_MEM_OBJECT_IMAGE3D && image->image_width > limit(width)) ||
                       (is_flat && image->image_height > limit(CL_DEVICE_IMAGE2D_MAX_HEIGHT)) ||
                       (is_array && image->image_array_size > limit(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE));
    return is_too_large ? CL_INVALID_IMAGE_SIZE : CL_SUCCESS;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *image, void *data, cl_int *error) {
    cl_int status = refusal_of_image(image);
    return status ? refuse(error, status) : real.clCreateImage(context, flags, format, image, data, error);
}

static cl_mem create_image_with(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                const cl_image_format *format, const cl_image_desc *image, void *data, cl_int *error) {
    cl_int status = refusal_of_image(image);
    return status ? refuse(error, status)
                  : real.clCreateImageWithProperties(context, properties, flags, format, image, data, error);
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                              size_t height, size_t pitch, void *data, cl_int *error) {
    cl_int status = refusal_of_image(
        &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height});
    return status ? refuse(error, status)
                  : real.clCreateImage2D(context, flags, format, width, height, pitch, data, error);
}

static cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                              size_t height, size_t depth, size_t row, size_t slice, void *data, cl_int *error) {
    if (imitates("no-images"))
        return refuse(error, CL_INVALID_OPERATION);
    return real.clCreateImage3D(context, flags, format, width, height, depth, row, slice, data, error);
}

static cl_int image_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                            cl_image_format *formats, cl_uint *count) {
    cl_int status = real.clGetSupportedImageFormats(context, flags, type, room, formats, count);
    if (status == CL_SUCCESS && count && imitates("no-images"))
        *count = 0;
    return status;
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                                 cl_filter_mode filter, cl_int *error) {
    if (imitates("no-images"))
        return refuse(error, CL_INVALID_OPERATION);
    return real.clCreateSampler(context, normalized, addressing, filter, error);
}

static cl_sampler create_sampler_with(cl_context context, const cl_sampler_properties *properties, cl_int *error) {
    if (imitates("no-images"))
        return refuse(error, CL_INVALID_OPERATION);
    return real.clCreateSamplerWithProperties(context, properties, error);
}

/* The directives that go before every source. */
static char prefix[4096];

static void write_prefix(void) {
    char *end = prefix;
    for (size_t row = 0; row < COUNT(lacks); row++) {
        if (!imitates(lacks[row].imitation))
            continue;
        for (const char *word = lacks[row].macros, *stop; *word; word = stop + (*stop != 0))
            end += sprintf(end, "#undef %.*s\n", (int)((stop = strchrnul(word, ' ')) - word), word);
        for (const char *word = lacks[row].names, *stop; *word; word = stop + (*stop != 0))
            end += sprintf(end, "#define %.*s lacking\n", (int)((stop = strchrnul(word, ' ')) - word), word);
    }
    if (imitates("embedded"))
        end = stpcpy(end, "#define __EMBEDDED_PROFILE__ 1\n");
    if (adds_long_as_extension())
        end = stpcpy(end, "#define cles_khr_int64 1\n");
    if (end > prefix)
        strcpy(end, "#line 1\n");
}

static cl_program create_program(cl_context context, cl_uint count, const char **texts, const size_t *lengths,
                                 cl_int *error) {
    /* A byte order mark must stay first. */
    if (!*prefix || !count || !texts || !texts[0] || texts[0][0] == '\xEF')
        return real.clCreateProgramWithSource(context, count, texts, lengths, error);
    const char **all_texts = calloc(count + 1, sizeof *texts);
    size_t *all_lengths = calloc(count + 1, sizeof *lengths);
    all_texts[0] = prefix;
    memcpy(all_texts + 1, texts, count * sizeof *texts);
    if (lengths)
        memcpy(all_lengths + 1, lengths, count * sizeof *lengths);
    cl_program program = real.clCreateProgramWithSource(context, count + 1, all_texts, all_lengths, error);
    free(all_texts);
    free(all_lengths);
    return program;
}

static cl_int program_info(cl_program program, cl_program_info query, size_t room, void *value, size_t *size) {
    size_t whole_size = 0;
    if (query != CL_PROGRAM_SOURCE || !*prefix || real.clGetProgramInfo(program, query, 0, NULL, &whole_size))
        return real.clGetProgramInfo(program, query, room, value, size);
    char *whole = calloc(whole_size + 1, 1);
    real.clGetProgramInfo(program, query, whole_size, whole, NULL);
    size_t start = strncmp(whole, prefix, strlen(prefix)) ? 0 : strlen(prefix);
    cl_int status = answer(whole + start, whole_size - start, room, value, size);
    free(whole);
    return status;
}

static int lacks_compiler(void) { return imitates("no-compiler") || imitates("hidden-lack-of-compiler"); }

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
    if (lacks_compiler())
        return CL_COMPILER_NOT_AVAILABLE;
    return real.clBuildProgram(program, count, devices, options, notify, data);
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      cl_uint header_count, const cl_program *headers, const char **names,
                      void (*notify)(cl_program, void *), void *data) {
    if (lacks_compiler())
        return CL_COMPILER_NOT_AVAILABLE;
    return real.clCompileProgram(program, count, devices, options, header_count, headers, names, notify, data);
}

static cl_program link_programs(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                                cl_uint input_count, const cl_program *inputs, void (*notify)(cl_program, void *),
                                void *data, cl_int *error) {
    if (lacks_compiler())
        return refuse(error, CL_LINKER_NOT_AVAILABLE);
    return real.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data, error);
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query, size_t room,
                         void *value, size_t *size) {
    cl_int status = real.clGetKernelWorkGroupInfo(kernel, device, query, room, value, size);
    int is_size = query == CL_KERNEL_WORK_GROUP_SIZE || query == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE;
    if (status == CL_SUCCESS && value && is_size)
        lower(value, sizeof(size_t), limit(CL_DEVICE_MAX_WORK_GROUP_SIZE));
    return status;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint count, const cl_event *waits, cl_event *event) {
    cl_ulong most = limit(CL_DEVICE_MAX_WORK_GROUP_SIZE), local_bytes = 0, items = 1;
    size_t required[3] = {0}, ones[3] = {1, 1, 1};
    if (kernel && limit(CL_DEVICE_LOCAL_MEM_SIZE) != (cl_ulong)-1)
        real.clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL);
    if (local_bytes > limit(CL_DEVICE_LOCAL_MEM_SIZE))
        return CL_OUT_OF_RESOURCES;
    if (kernel && most != (cl_ulong)-1 && dimensions <= 3) {
        real.clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL);
        local = local || required[0] ? local : ones;
        for (cl_uint axis = 0; axis < dimensions; axis++)
            items *= (local ? local : required)[axis];
    }
    if (items > most)
        return CL_INVALID_WORK_GROUP_SIZE;
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event);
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
    write_prefix();
    hooks.clGetPlatformInfo = platform_info;
    hooks.clGetDeviceInfo = device_info;
    hooks.clCreateBuffer = create_buffer;
    hooks.clCreateBufferWithProperties = create_buffer_with;
    hooks.clSVMAlloc = allocate_svm;
    hooks.clCreateImage = create_image;
    hooks.clCreateImageWithProperties = create_image_with;
    hooks.clCreateImage2D = create_image_2d;
    hooks.clCreateImage3D = create_image_3d;
    hooks.clGetSupportedImageFormats = image_formats;
    hooks.clCreateSampler = create_sampler;
    hooks.clCreateSamplerWithProperties = create_sampler_with;
    hooks.clCreateProgramWithSource = create_program;
    hooks.clGetProgramInfo = program_info;
    hooks.clBuildProgram = build;
    hooks.clCompileProgram = compile;
    hooks.clLinkProgram = link_programs;
    hooks.clGetKernelWorkGroupInfo = group_info;
    hooks.clEnqueueNDRangeKernel = launch;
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
