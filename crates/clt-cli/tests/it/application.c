/* An application to record. Its first argument names what it does. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d\n", __LINE__), exit(99)))
#define OK(call) REQUIRE((call) == CL_SUCCESS)
#define SET(kernel, index, value) OK(clSetKernelArg(kernel, index, sizeof value, &value))

#ifndef N
#define N 2048
#endif

static const char SOURCE[] =
    "typedef struct { int add; short more[4]; } Extra;\n"
    "kernel void scale(global float *x, float by) { x[get_global_id(0)] *= by; }\n"
    "kernel void bump(global int *y, int by) { y[get_global_id(0)] += by; }\n"
    "kernel void mix_up(global const int *in, global int *out, Extra extra, int3 v, local int *room) {\n"
    "  room[0] = extra.add + extra.more[3] + v.z; out[get_global_id(0)] = in[get_global_id(0)] + room[0]; }\n"
    "kernel void flip(read_only image2d_t from, sampler_t how, write_only image2d_t to) {\n"
    "  int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "  write_imageui(to, at, read_imageui(from, how, at + 1).wzyx); }\n";

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static int numbers[N];
static const char *option;

static cl_program built(const char *source, const char *options) {
    cl_program made = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(made, 1, &device, options, NULL, NULL));
    return made;
}

static void start(const char *source) {
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    program = source ? built(source, NULL) : NULL;
    for (int i = 0; i < N; i++)
        numbers[i] = i * 7;
}

static cl_mem filled(void) { return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL); }

static void launch(cl_command_queue on, cl_kernel kernel, size_t size, cl_event *event) {
    OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &size, NULL, 0, NULL, event));
}

static void bump(cl_mem y, int by) {
    cl_kernel kernel = clCreateKernel(program, "bump", NULL);
    SET(kernel, 0, y);
    SET(kernel, 1, by);
    launch(queue, kernel, 16, NULL);
    OK(clReleaseKernel(kernel));
}

static int first_of(cl_mem y) {
    int got[4];
    OK(clEnqueueReadBuffer(queue, y, CL_TRUE, 0, sizeof got, got, 0, NULL, NULL));
    return got[0];
}

static void plain(void) {
    start(SOURCE);
    float values[N] = {-0.0f, INFINITY, 1e-3f, NAN}, by = 0.1f;
    cl_mem x = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof values, NULL, NULL), y = filled();
    cl_mem_flags flags;
    OK(clGetMemObjectInfo(x, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
    REQUIRE(flags == CL_MEM_READ_WRITE);
    OK(clRetainMemObject(x));
    OK(clReleaseMemObject(x));
    OK(clEnqueueWriteBuffer(queue, x, CL_TRUE, 0, 16, values, 0, NULL, NULL));
    cl_kernel scale = clCreateKernel(program, "scale", NULL);
    SET(scale, 0, x);
    SET(scale, 1, by);
    launch(queue, scale, 8, NULL);
    OK(clEnqueueReadBuffer(queue, x, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    REQUIRE(clEnqueueReadBuffer(queue, x, CL_TRUE, 4, 1 << 20, values, 0, NULL, NULL) == CL_INVALID_VALUE);
    bump(y, 1);
    bump(y, -3);
    printf("%d %d\n", first_of(y), getchar());
    exit(option ? atoi(option) : 0);
}

static void parts(void) {
    start(SOURCE);
    cl_mem whole = filled();
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){1024, 512}, NULL);
    cl_kernel kernels[4], mix_up = NULL;
    OK(clCreateKernelsInProgram(program, 4, kernels, NULL));
    for (int i = 0; i < 4; i++) {
        char name[16];
        OK(clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
        mix_up = strcmp(name, "mix_up") ? mix_up : kernels[i];
    }
    struct { int add; short more[4]; } extra = {5, {0, 0, 0, 6}};
    cl_int3 v = {{1, 2, -3}};
    SET(mix_up, 0, whole);
    SET(mix_up, 1, part);
    SET(mix_up, 2, extra);
    SET(mix_up, 3, v);
    OK(clSetKernelArg(mix_up, 4, 16, NULL));
    OK(clEnqueueNDRangeKernel(queue, mix_up, 1, (size_t[]){2}, (size_t[]){8}, (size_t[]){1}, 0, NULL, NULL));
    OK(clEnqueueFillBuffer(queue, part, (int[]){1, 2, 3, 4}, 16, 64, 32, 0, NULL, NULL));
    size_t origin[3] = {1024, 0, 0}, host[3] = {8, 1, 0}, region[3] = {16, 6, 1};
    OK(clEnqueueWriteBufferRect(queue, whole, CL_TRUE, (size_t[]){1120, 0, 0}, host, region, 0, 0, 64, 0, numbers, 0, NULL, NULL));
    region[1] = 12;
    OK(clEnqueueReadBufferRect(queue, whole, CL_TRUE, origin, host, region, 0, 0, 40, 0, numbers, 0, NULL, NULL));
}

static void maps(void) {
    start(SOURCE);
    cl_mem y = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, sizeof numbers, NULL, NULL);
    int *mapped = clEnqueueMapBuffer(queue, y, CL_FALSE, CL_MAP_WRITE, 16, 64, 0, NULL, NULL, NULL);
    OK(clFinish(queue));
    mapped[1] = 40;
    OK(clEnqueueUnmapMemObject(queue, y, mapped, 0, NULL, NULL));
    bump(y, 2);
    mapped = clEnqueueMapBuffer(queue, y, CL_TRUE, CL_MAP_READ, 0, sizeof numbers, 0, NULL, NULL, NULL);
    REQUIRE(mapped[5] == 42);
    OK(clEnqueueUnmapMemObject(queue, y, mapped, 0, NULL, NULL));
}

static void host_pointer(void) {
    start(SOURCE);
    int *own = memcpy(aligned_alloc(4096, sizeof numbers), numbers, sizeof numbers);
    cl_mem y = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof numbers, own, NULL);
    bump(y, 1);
    OK(clFinish(queue));
    own[0] = 100;
    bump(y, 1);
    first_of(y);
    OK(clReleaseMemObject(y));
    free(own);
}

static void images(void) {
    start(SOURCE);
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 6, 4, .image_row_pitch = 32};
    cl_mem from = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, numbers, NULL);
    shape.image_row_pitch = 0;
    cl_mem to = clCreateImage(context, 0, &format, &shape, NULL, NULL);
    cl_sampler how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    size_t origin[3] = {1, 1, 0}, region[3] = {4, 2, 1}, pitch;
    OK(clEnqueueFillImage(queue, from, (cl_uint[]){1, 2, 3, 4}, origin, (size_t[]){1, 1, 1}, 0, NULL, NULL));
    unsigned char *mapped = clEnqueueMapImage(queue, from, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, origin, region, &pitch, NULL, 0, NULL, NULL, NULL);
    mapped[pitch + 5] = 77;
    OK(clEnqueueUnmapMemObject(queue, from, mapped, 0, NULL, NULL));
    cl_kernel flip = clCreateKernel(program, "flip", NULL);
    SET(flip, 0, from);
    SET(flip, 1, how);
    SET(flip, 2, to);
    OK(clEnqueueNDRangeKernel(queue, flip, 2, NULL, (size_t[]){5, 3}, NULL, 0, NULL, NULL));
    OK(clEnqueueReadImage(queue, to, CL_TRUE, origin, region, 48, 0, numbers, 0, NULL, NULL));
    OK(clEnqueueReadImage(queue, to, CL_TRUE, (size_t[3]){0}, (size_t[]){6, 4, 1}, 0, 0, numbers, 0, NULL, NULL));
}

static void svm(void) {
    start(SOURCE);
    int *coarse = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0), got[32];
    int *fine = clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 256, 0), by = 3;
    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, coarse + 4, 32, 0, NULL, NULL));
    coarse[5] = 9;
    if (option)
        *(void **)&coarse[6] = fine;
    OK(clEnqueueSVMUnmap(queue, coarse + 4, 0, NULL, NULL));
    OK(clEnqueueSVMMemcpy(queue, CL_TRUE, coarse, numbers, 8, 0, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "bump", NULL);
    SET(kernel, 1, by);
    for (int round = 0; round < 2; round++) {
        fine[round] = 50;
        OK(clSetKernelArgSVMPointer(kernel, 0, fine));
        launch(queue, kernel, 4, NULL);
        OK(clFinish(queue));
    }
    REQUIRE(fine[0] == 56 && fine[1] == 53);
    OK(clSetKernelArgSVMPointer(kernel, 0, coarse + 1));
    launch(queue, kernel, 8, NULL);
    OK(clEnqueueSVMMemcpy(queue, CL_FALSE, got, coarse, sizeof got, 0, NULL, NULL));
    OK(clFinish(queue));
    clSVMFree(context, coarse);
    clSVMFree(context, fine);
}

static sem_t told;
static int results[3][16];

/* The application may reuse the memory as soon as it knows. */
static void on_read(cl_event event, cl_int status, void *result) {
    memset(result, 0, sizeof results[0]);
    sem_post(&told);
}

static void *open_gate(void *gate) {
    usleep(20000);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    return NULL;
}

static void events(void) {
    start(SOURCE);
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem y = filled(), z = filled();
    cl_event gate = clCreateUserEvent(context, NULL), read;
    pthread_t opener;
    OK(clEnqueueWriteBuffer(queue, y, CL_FALSE, 0, 64, numbers + 9, 1, &gate, NULL));
    bump(y, 5);
    pthread_create(&opener, NULL, open_gate, gate);
    OK(clFinish(queue));

    sem_init(&told, 0, 0);
    OK(clEnqueueReadBuffer(other, y, CL_FALSE, 0, 64, results[0], 0, NULL, &read));
    OK(clSetEventCallback(read, CL_COMPLETE, on_read, results[0]));
    OK(clReleaseEvent(read));
    OK(clFlush(other));
    sem_wait(&told);

    bump(y, 6);
    OK(clEnqueueReadBuffer(queue, y, CL_FALSE, 0, 64, results[1], 0, NULL, &read));
    OK(clFlush(queue));
    for (cl_int status = CL_QUEUED; status != CL_COMPLETE;)
        OK(clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    memset(results[1], 0, sizeof results[1]);

    OK(clEnqueueReadBuffer(queue, z, CL_FALSE, 0, 64, results[2], 0, NULL, NULL));
    OK(clEnqueueReadBuffer(queue, y, CL_FALSE, 0, 64, results[2], 0, NULL, NULL));
    OK(clEnqueueWriteBuffer(queue, z, CL_FALSE, 0, 64, results[2], 0, NULL, NULL));
    REQUIRE(first_of(z) == 74);
}

/* Objects come and go in several threads at once, so that their addresses are used again. */
static void *work(void *by) {
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    for (int turn = 0; turn < 20; turn++) {
        int got[4], step = (int)(size_t)by + turn;
        cl_mem y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof got, numbers, NULL);
        cl_kernel kernel = clCreateKernel(program, "bump", NULL);
        cl_event read;
        SET(kernel, 0, y);
        SET(kernel, 1, step);
        launch(own, kernel, 4, NULL);
        OK(clEnqueueReadBuffer(own, y, CL_FALSE, 0, sizeof got, got, 0, NULL, &read));
        OK(clReleaseKernel(kernel));
        OK(clReleaseMemObject(y));
        OK(clWaitForEvents(1, &read));
        OK(clReleaseEvent(read));
    }
    return NULL;
}

static void threads(void) {
    pthread_t all[4];
    start(SOURCE);
    for (size_t i = 0; i < 4; i++)
        pthread_create(&all[i], NULL, work, (void *)(100 * i));
    for (size_t i = 0; i < 4; i++)
        pthread_join(all[i], NULL);
}

static void headers(void) {
    char options[4200], here[4096];
    start(NULL);
    REQUIRE(getcwd(here, sizeof here));
    snprintf(options, sizeof options, "-I include -D FOLDER=%s/include -DNOTE=\"${x}\"", here);
    for (int value = 1; value <= 2; value++) {
        FILE *file = fopen("include/value.h", "w");
        fprintf(file, "#define VALUE %d\n", value);
        fclose(file);
        program = built("#include \"outer.h\"\n"
                        "#define TEXT(x) #x\n#define QUOTED(x) TEXT(x)\n#include QUOTED(FOLDER/named.h)\n"
                        "kernel void bump(global int *y, int by) { y[get_global_id(0)] += VALUE * NAMED; }", options);
        cl_mem y = filled();
        bump(y, 0);
        REQUIRE(first_of(y) == 10 * value);
    }
}

/* The first run fills a cache, and the later ones use it. */
static void cached(void) {
    static unsigned char binary[1 << 20], *binaries = binary;
    FILE *cache = fopen("cache", "r");
    size_t size;
    start(NULL);
    if (cache) {
        size = fread(binary, 1, sizeof binary, cache);
        program = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binaries, NULL, NULL);
        OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    } else {
        program = built("kernel void bump(global int *y, int by) { y[get_global_id(0)] += STEP; }", "-DSTEP=4");
        OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, &binaries, NULL));
        fwrite(binary, 1, size, fopen("cache", "w"));
    }
    cl_mem y = filled();
    bump(y, 0);
    first_of(y);
}

static void linked(void) {
    const char *sources[] = {"int twice(int);", "#include \"twice.h\"\nint twice(int x) { return 2 * x; }",
                             "int twice(int); kernel void bump(global int *y, int by) { y[get_global_id(0)] += twice(by); }"};
    cl_program all[3];
    start(NULL);
    for (int i = 0; i < 3; i++) {
        all[i] = clCreateProgramWithSource(context, 1, &sources[i], NULL, NULL);
        if (i > 0)
            OK(clCompileProgram(all[i], 0, NULL, NULL, 1, all, (const char *[]){"twice.h"}, NULL, NULL));
    }
    program = clLinkProgram(context, 0, NULL, NULL, 2, all + 1, NULL, NULL, NULL);
    cl_mem y = filled();
    bump(y, 4);
    REQUIRE(first_of(y) == 8);
}

static void forks(void) {
    OK(clGetPlatformIDs(1, &platform, NULL));
    if (fork() != 0)
        wait(NULL);
    maps();
}

static void ends(void) {
    start(SOURCE);
    cl_mem y = filled();
    bump(y, 1);
    first_of(y);
    if (option) {
        kill(getppid(), SIGINT);
        pause();
    }
    /* With the fault-planting layer, this launch crashes. */
    program = built("kernel void clt_crash(global int *y) { *y = 1; }", NULL);
    cl_kernel kernel = clCreateKernel(program, "clt_crash", NULL);
    SET(kernel, 0, y);
    launch(queue, kernel, 1, NULL);
    OK(clFinish(queue));
}

static void on_host(void *arguments) {}

static void native(void) {
    start(SOURCE);
    cl_mem y = filled();
    bump(y, 1);
    first_of(y);
    OK(clEnqueueNativeKernel(queue, on_host, NULL, 0, 0, NULL, NULL, 0, NULL, NULL));
    first_of(y);
}

/* `option` turns. Without an order, each turn does one of several things. */
static void turns(int has_order) {
    start(SOURCE);
    cl_mem y[2] = {filled(), filled()};
    cl_kernel kernel = clCreateKernel(program, "bump", NULL);
    cl_event last = NULL;
    for (int turn = 0; turn < atoi(option); turn++) {
        int by = rand() % 100, choice = has_order ? turn : rand() >> 8;
        SET(kernel, 0, y[choice % 2]);
        SET(kernel, 1, by);
        cl_event next;
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){4}, NULL, last != NULL, last ? &last : NULL, &next));
        if (last)
            OK(clReleaseEvent(last));
        last = next;
        if (choice % 6 == 5)
            first_of(y[choice % 2]);
    }
    OK(clWaitForEvents(1, &last));
    first_of(y[0]);
}

static int is(const char *way) { return strcmp(option, way) == 0; }

static void bump_svm(int *y) {
    cl_kernel kernel = clCreateKernel(program, "bump", NULL);
    OK(clSetKernelArgSVMPointer(kernel, 0, y));
    SET(kernel, 1, (int){1});
    launch(queue, kernel, 16, NULL);
}

/* The host changes a little of what a kernel has left, and only then is anything read. */
static void amends(void) {
    start(SOURCE);
    int *own = is("svm") ? clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0)
               : is("on_svm") ? clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 0)
                              : memset(aligned_alloc(4096, 4096), 0, 4096);
    if (is("svm")) {
        bump_svm(own);
        OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, own, 64, 0, NULL, NULL));
        own[0] = 9;
        OK(clEnqueueSVMUnmap(queue, own, 0, NULL, NULL));
        OK(clEnqueueSVMMemcpy(queue, CL_TRUE, numbers, own, 64, 0, NULL, NULL));
        return;
    }
    cl_mem y = is("mapped") ? filled() : clCreateBuffer(context, CL_MEM_USE_HOST_PTR, is("on_svm") ? 64 : 4096, own, NULL);
    bump(y, 1);
    OK(clFinish(queue));
    if (is("mapped"))
        own = clEnqueueMapBuffer(queue, y, CL_TRUE, CL_MAP_WRITE, 0, 64, 0, NULL, NULL, NULL);
    for (int i = 0; i < (is("scattered") ? 100 : 4); i += 3)
        own[i] = 9;
    if (is("mapped"))
        OK(clEnqueueUnmapMemObject(queue, y, own, 0, NULL, NULL));
    first_of(y);
}

/* Commands take from a mapping and fill one, and the host waits for none of them. */
static void pinned(void) {
    start(SOURCE);
    cl_mem y = filled(), z = filled();
    cl_event gate = clCreateUserEvent(context, NULL);
    int *mapped = is("fills") ? clEnqueueMapBuffer(queue, z, CL_TRUE, CL_MAP_WRITE, 0, 64, 0, NULL, NULL, NULL) : NULL;
    OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
    bump(y, 1);
    if (is("takes")) {
        mapped = clEnqueueMapBuffer(queue, y, CL_FALSE, CL_MAP_READ, 0, 64, 0, NULL, NULL, NULL);
        OK(clEnqueueWriteBuffer(queue, z, CL_FALSE, 4, 8, mapped + 2, 0, NULL, NULL));
    } else {
        if (is("fills"))
            mapped[0] = mapped[3] = 42;
        else
            mapped = clEnqueueMapBuffer(queue, z, CL_FALSE, CL_MAP_WRITE, 0, 64, 0, NULL, NULL, NULL);
        OK(clEnqueueReadBuffer(queue, y, CL_FALSE, 8, 8, mapped + 1, 0, NULL, NULL));
    }
    OK(clEnqueueUnmapMemObject(queue, is("takes") ? y : z, mapped, 0, NULL, NULL));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    first_of(z);
}

/* The host prepares a command's input while that waits for a user event. */
static void held(void) {
    start(SOURCE);
    cl_mem y = filled();
    cl_event gate = clCreateUserEvent(context, NULL), read;
    int *input = is("svm") ? clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 0) : numbers;
    if (is("read") || is("untouched"))
        OK(clEnqueueReadBuffer(queue, y, CL_FALSE, 64, 64, input, 0, NULL, &read));
    OK(clEnqueueWriteBuffer(queue, y, CL_FALSE, 0, 64, input, 1, &gate, NULL));
    bump(y, 1);
    if (is("read") || is("untouched"))
        OK(clWaitForEvents(1, &read));
    if (!is("untouched"))
        input[0] = 500;
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    first_of(y);
}

static void counts(void) {
    start(NULL);
    program = built("global int sum; kernel void bump(global int *y, int by) { if (!get_global_id(0)) *y = sum += by; }",
                    "-cl-std=CL2.0");
    bump(filled(), 1);
    bump(filled(), 1);
    OK(clFinish(queue));
}

/* New memory is likely to be where the old was. */
static void fresh(void) {
    start(SOURCE);
    for (int i = 0; i < 8; i++)
        OK(clReleaseMemObject(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 64, numbers, NULL)));
    bump(clCreateBuffer(context, CL_MEM_HOST_NO_ACCESS, 64, NULL, NULL), 1);
    OK(clFinish(queue));
}

/* The child lives until clt has ended. */
static void outlived(void) {
    pid_t clt = getppid();
    if (fork() == 0) {
        close(1), close(2);
        for (int turn = 0; turn < 3000 && kill(clt, 0) == 0; turn++)
            usleep(20000);
        _exit(0);
    }
    maps();
}

static void several(void) { maps(), images(), svm(), events(), linked(); }
static void loop(void) { turns(1); }
static void jumble(void) { turns(0); }
static void asks(void) { OK(clGetPlatformIDs(1, &platform, NULL)); }

int main(int count, char **arguments) {
#define WAY(name) {#name, name}
    struct { const char *name; void (*run)(void); } ways[] = {
        WAY(plain), WAY(parts), WAY(maps), WAY(host_pointer), WAY(images), WAY(svm), WAY(events), WAY(headers),
        WAY(cached), WAY(linked), WAY(forks), WAY(ends), WAY(native), WAY(loop), WAY(jumble), WAY(asks),
        WAY(several), WAY(threads), WAY(amends), WAY(pinned), WAY(held), WAY(counts), WAY(fresh), WAY(outlived),
    };
    option = arguments[2 < count ? 2 : count];
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        if (count > 1 && strcmp(arguments[1], ways[i].name) == 0)
            return ways[i].run(), 0;
    return 98;
}
