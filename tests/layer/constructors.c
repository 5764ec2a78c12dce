/* Program-scope variables that are not constructed, or do not last. */
#include "layer.h"

#include <pthread.h>
#include <regex.h>

enum victims { ALL, AFTER_FIRST, TEMPLATES };

static const struct {
    struct fault fault;
    enum victims victims;
} skips[] = {
    {{"founding.constructors-not-run", "no program-scope object is constructed"}, ALL},
    {{"founding.constructors-first-only", "only the first program-scope object is constructed"}, AFTER_FIRST},
    {{"founding.constructors-templates-not-run", "program-scope objects of templates are not constructed"}, TEMPLATES},
};
REGISTER(skips);

/* Puts zeroed storage in place of each unindented `global Type name(...);` whose type starts with a capital. */
char *skip_constructors(const char *source) {
    enum { WHOLE, TYPE = 3, ARGUMENTS, NAME, GROUPS = 7 };
    __auto_type row = PLANTED_ROW(skips);
    regex_t definition;
    if (!row || regcomp(&definition,
                        "^((static|global|__global) +)*([A-Z][A-Za-z0-9_]*(<.*>)?) +([A-Za-z_][A-Za-z0-9_]*)"
                        "( *[({=].*)?;",
                        REG_EXTENDED | REG_NEWLINE))
        return NULL;
    char *changed = NULL;
    size_t size;
    FILE *stream = open_memstream(&changed, &size);
    regmatch_t at[GROUPS];
#define GROUP(group) (int)(at[group].rm_eo - at[group].rm_so), source + at[group].rm_so
    for (int seen = 0; regexec(&definition, source, GROUPS, at, seen ? REG_NOTBOL : 0) == 0; seen++) {
        bool is_victim = row->victims == ALL || (row->victims == AFTER_FIRST ? seen > 0 : at[ARGUMENTS].rm_so >= 0);
        fwrite(source, 1, is_victim ? at[WHOLE].rm_so : at[WHOLE].rm_eo, stream);
        if (is_victim)
            fprintf(stream,
                    "global long16 clt_raw%d[sizeof(%.*s) / 128 + 1];\n#define %.*s (*(global %.*s *)clt_raw%d)\n",
                    seen, GROUP(TYPE), GROUP(NAME), GROUP(TYPE), seen);
        source += at[WHOLE].rm_eo;
    }
    fputs(source, stream);
    fclose(stream);
    regfree(&definition);
    return changed;
}

/* In SPIR-V, a constructor is an entry point with the execution mode Initializer. */
HOOK(cl_program, clCreateProgramWithIL, cl_context context, const void *il, size_t size, cl_int *error) {
    enum { HEADER_WORDS = 5, OP_EXECUTION_MODE = 3 << 16 | 16, INITIALIZER = 33, CONTRACTION_OFF = 31 };
    if (!PLANTED_ROW(skips) || PLANTED_ROW(skips)->victims != ALL || !il || !size)
        return CREATE(clCreateProgramWithIL, context, il, size);
    cl_uint *words = memcpy(malloc(size), il, size);
    for (size_t at = HEADER_WORDS; at + 2 < size / sizeof *words && words[at] >> 16; at += words[at] >> 16)
        if (words[at] == OP_EXECUTION_MODE && words[at + 2] == INITIALIZER)
            words[at + 2] = CONTRACTION_OFF;
    cl_program program = CREATE(clCreateProgramWithIL, context, words, size);
    free(words);
    return program;
}

static bool resets_programs(void) {
    return FAULT("founding.program-state-reset",
                 "each launch gets a new copy of its program: constructors run again, and variables lose their values");
}

/* The latest arguments of any kernel. */
static struct argument {
    cl_kernel kernel;
    cl_uint index;
    size_t size;
    bool is_null;
    char bytes[256];
} arguments[256];
static size_t argument_count;
static pthread_mutex_t arguments_lock = PTHREAD_MUTEX_INITIALIZER;

void remember_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (!resets_programs() || (value && size > sizeof arguments->bytes))
        return;
    pthread_mutex_lock(&arguments_lock);
    struct argument *argument = &arguments[argument_count++ % COUNT(arguments)];
    *argument = (struct argument){.kernel = kernel, .index = index, .size = size, .is_null = !value};
    if (value)
        memcpy(argument->bytes, value, size);
    pthread_mutex_unlock(&arguments_lock);
}

static void copy_argument(cl_kernel from, cl_kernel to, cl_uint index) {
    pthread_mutex_lock(&arguments_lock);
    for (size_t age = 1; age <= argument_count && age <= COUNT(arguments); age++) {
        const struct argument *argument = &arguments[(argument_count - age) % COUNT(arguments)];
        if (argument->kernel == from && argument->index == index) {
            real.clSetKernelArg(to, index, argument->size, argument->is_null ? NULL : argument->bytes);
            break;
        }
    }
    pthread_mutex_unlock(&arguments_lock);
}

/* An unbuilt program with the same IL or source. */
static cl_program copy_program(cl_context context, cl_program program) {
    size_t size = 0;
    bool is_il = real.clGetProgramInfo(program, CL_PROGRAM_IL, 0, NULL, &size) == CL_SUCCESS && size > 1;
    if (!is_il)
        real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *text = calloc(size + 1, 1);
    real.clGetProgramInfo(program, is_il ? CL_PROGRAM_IL : CL_PROGRAM_SOURCE, size, text, NULL);
    cl_program copy = is_il ? real.clCreateProgramWithIL(context, text, size, NULL)
                            : real.clCreateProgramWithSource(context, 1, (const char **)&text, NULL, NULL);
    free(text);
    return copy;
}

/* The copies are never released: the launch may still be running when its caller is done. */
cl_kernel kernel_to_launch(cl_kernel kernel, cl_command_queue queue) {
    cl_program program;
    if (!resets_programs() || real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL))
        return kernel;
    cl_context context = NULL;
    cl_device_id device = NULL;
    cl_uint count = 0;
    char name[256] = "", options[4096] = "";
    real.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof context, &context, NULL);
    real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    real.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    real.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    real.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options, NULL);

    cl_program copy = copy_program(context, program);
    real.clBuildProgram(copy, 1, &device, options, NULL, NULL);
    cl_kernel fresh = real.clCreateKernel(copy, name, NULL);
    for (cl_uint index = 0; fresh && index < count; index++)
        copy_argument(kernel, fresh, index);
    return fresh ? fresh : kernel;
}
