/* Programs: creating, building, and the callbacks of builds. */
#include "layer.h"

#include <stdatomic.h>

typedef void (*build_callback)(cl_program, void *);

/* The latest programs that came from binaries. */
static _Atomic(cl_program) from_binary[64];
static atomic_size_t from_binary_count;

bool is_from_binary(cl_program program) {
    for (size_t index = 0; index < COUNT(from_binary); index++)
        if (program && from_binary[index] == program)
            return true;
    return false;
}

/* A new program may have the address of a released one. */
static cl_program not_from_binary(cl_program program) {
    for (size_t index = 0; index < COUNT(from_binary); index++)
        if (from_binary[index] == program)
            from_binary[index] = NULL;
    return program;
}

/* The strings as one, or NULL if the driver will refuse them. */
static char *join(cl_uint count, const char **strings, const size_t *lengths) {
    for (cl_uint index = 0; index < count; index++)
        if (!strings || !strings[index])
            return NULL;
    char *text = NULL;
    size_t size;
    FILE *stream = count ? open_memstream(&text, &size) : NULL;
    for (cl_uint index = 0; index < count; index++)
        fwrite(strings[index], 1, lengths && lengths[index] ? lengths[index] : strlen(strings[index]), stream);
    if (stream)
        fclose(stream);
    return text;
}

HOOK(cl_program, clCreateProgramWithSource, cl_context context, cl_uint count, const char **strings,
     const size_t *lengths, cl_int *error) {
    if (FAULT("runtime.third-string-ignored", "clCreateProgramWithSource reads only two strings") && count > 2)
        count = 2;
    char *source = join(count, strings, lengths), *changed = source ? rewrite_source(source) : NULL;
    cl_program program = changed ? CREATE(clCreateProgramWithSource, context, 1, (const char **)&changed, NULL)
                                 : CREATE(clCreateProgramWithSource, context, count, strings, lengths);
    free(source);
    free(changed);
    return not_from_binary(program);
}

HOOK(cl_program, clCreateProgramWithBinary, cl_context context, cl_uint count, const cl_device_id *devices,
     const size_t *lengths, const unsigned char **binaries, cl_int *statuses, cl_int *error) {
    if (FAULT("founding.binary-refused", "clCreateProgramWithBinary refuses the driver's own binaries"))
        return refuse(error, CL_INVALID_BINARY);
    if (FAULT("founding.binary-status-unwritten", "clCreateProgramWithBinary does not write binary_status"))
        statuses = NULL;
    cl_program program = CREATE(clCreateProgramWithBinary, context, count, devices, lengths, binaries, statuses);
    from_binary[from_binary_count++ % COUNT(from_binary)] = program;
    return program;
}

HOOK(cl_int, clUnloadPlatformCompiler, cl_platform_id platform) { return CALL(clUnloadPlatformCompiler, platform); }

HOOK(cl_int, clUnloadCompiler, void) { return misreport("clUnloadPlatformCompiler", real.clUnloadCompiler()); }

enum stage { BUILD, COMPILE, LINK };
enum slip { DROPPED, DROPPED_ON_FAILURE, TWICE, WRONG_PROGRAM, WRONG_DATA };

#define SLIPS(name, stage)                                                                                    \
    {{"founding." name "-callback-dropped", "the callback of a " name " never comes"}, stage, DROPPED},        \
    {{"founding." name "-callback-dropped-on-failure", "the callback of a failing " name " never comes"},     \
     stage, DROPPED_ON_FAILURE},                                                                              \
    {{"founding." name "-callback-twice", "the callback of a " name " comes twice"}, stage, TWICE},            \
    {{"founding." name "-callback-program", "the callback of a " name " gets NULL"}, stage, WRONG_PROGRAM},    \
    {{"founding." name "-callback-data", "the callback of a " name " gets other user data"}, stage, WRONG_DATA}

static const struct {
    struct fault fault;
    enum stage stage;
    enum slip slip;
} slips[] = {SLIPS("build", BUILD), SLIPS("compile", COMPILE), SLIPS("link", LINK)};
REGISTER(slips);

/* Where a slip is planted, the driver works without the callback, and `notify_wrongly` calls it afterwards. */
static bool slips_at(enum stage stage, build_callback notify) {
    return notify && PLANTED_ROW(slips) && PLANTED_ROW(slips)->stage == stage;
}

static void notify_wrongly(build_callback notify, cl_program program, void *data, cl_int status) {
    static char other_data[256];
    enum slip slip = PLANTED_ROW(slips)->slip;
    if (slip == DROPPED || (slip == DROPPED_ON_FAILURE && status != CL_SUCCESS))
        return;
    notify(slip == WRONG_PROGRAM ? NULL : program, slip == WRONG_DATA ? other_data : data);
    if (slip == TWICE)
        notify(program, data);
}

HOOK(cl_int, clBuildProgram, cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
     build_callback notify, void *data) {
    if (FAULT("founding.binary-build-fails", "a program from a binary does not build") && is_from_binary(program))
        return CL_BUILD_PROGRAM_FAILURE;
    char *changed = rewrite_options(options);
    bool slipping = slips_at(BUILD, notify);
    cl_int status = CALL(clBuildProgram, program, count, devices, changed ? changed : options, slipping ? NULL : notify,
                         slipping ? NULL : data);
    free(changed);
    if (slipping)
        notify_wrongly(notify, program, data, status);
    return status;
}

HOOK(cl_int, clCompileProgram, cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
     cl_uint header_count, const cl_program *headers, const char **names, build_callback notify, void *data) {
    if (FAULT("runtime.second-header-ignored", "clCompileProgram reads only its first header") && header_count > 1)
        header_count = 1;
    if (FAULT("runtime.compile-options-ignored", "clCompileProgram ignores its options"))
        options = NULL;
    char *changed = rewrite_options(options);
    bool slipping = slips_at(COMPILE, notify);
    cl_int status = CALL(clCompileProgram, program, count, devices, changed ? changed : options, header_count, headers,
                         names, slipping ? NULL : notify, slipping ? NULL : data);
    free(changed);
    if (slipping)
        notify_wrongly(notify, program, data, status);
    return status;
}

HOOK(cl_program, clLinkProgram, cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
     cl_uint input_count, const cl_program *inputs, build_callback notify, void *data, cl_int *error) {
    if (FAULT("runtime.link-options-ignored", "clLinkProgram ignores its options, -create-library too"))
        options = NULL;
    cl_int status = CL_SUCCESS;
    error = error ? error : &status;
    bool slipping = slips_at(LINK, notify);
    cl_program program = CREATE(clLinkProgram, context, count, devices, options, input_count, inputs,
                                slipping ? NULL : notify, slipping ? NULL : data);
    if (slipping)
        notify_wrongly(notify, program, data, *error);
    return not_from_binary(program);
}
