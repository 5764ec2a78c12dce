// The work of sqrt.yaml as a plain host program. Usage: sqrt THREADS
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 1 << 20, PARTS = 4096, MOST_THREADS = 256 };

static const char *source =
    "kernel void root(global const float *x, global float *y) { y[get_global_id(0)] = sqrt(x[get_global_id(0)]); }";
static cl_device_id device;
static cl_context context;
static cl_program program;
static atomic_uint next_part;
static atomic_ulong wrong;

static void must(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(2);
    }
}

// A root is never subnormal, so its ulp as a float is a power of two that its exponent gives.
static int is_right(float actual, double expected) {
    if (isnan(expected)) return isnan(actual);
    if (expected == 0 || isinf(expected)) return actual == expected;
    uint64_t bits;
    memcpy(&bits, &expected, sizeof bits);
    bits = (bits - 1) & 0x7FF0000000000000;
    double binade;
    memcpy(&binade, &bits, sizeof binade);
    return fabs(actual - expected) <= 3 * 0x1p-23 * binade;
}

static void *work(void *unused) {
    cl_int status;
    size_t count = COUNT, size = COUNT * sizeof(float);
    float *x = malloc(size), *y = malloc(size);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    must(status);
    cl_kernel kernel = clCreateKernel(program, "root", &status);
    must(status);
    cl_mem buffers[2];
    for (int n = 0; n < 2; n++) {
        buffers[n] = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &status);
        must(status);
        must(clSetKernelArg(kernel, n, sizeof(cl_mem), &buffers[n]));
    }
    for (uint32_t part; (part = next_part++) < PARTS;) {
        for (uint32_t i = 0; i < COUNT; i++) memcpy(&x[i], &(uint32_t){part * COUNT + i}, sizeof(float));
        memset(y, 0x7B, size);
        must(clEnqueueWriteBuffer(queue, buffers[0], CL_TRUE, 0, size, x, 0, NULL, NULL));
        must(clEnqueueWriteBuffer(queue, buffers[1], CL_TRUE, 0, size, y, 0, NULL, NULL));
        must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
        must(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, size, y, 0, NULL, NULL));
        unsigned long misses = 0;
        for (uint32_t i = 0; i < COUNT; i++) misses += !is_right(y[i], sqrt(x[i]));
        wrong += misses;
    }
    return unused;
}

int main(int argc, char **argv) {
    int count = argc == 2 ? atoi(argv[1]) : 0;
    if (count < 1 || count > MOST_THREADS) return fputs("Usage: sqrt THREADS\n", stderr), 2;
    cl_int status;
    cl_platform_id platform;
    must(clGetPlatformIDs(1, &platform, NULL));
    must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    must(status);
    program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    must(status);
    must(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    pthread_t threads[MOST_THREADS];
    for (int n = 0; n < count; n++) pthread_create(&threads[n], NULL, work, NULL);
    for (int n = 0; n < count; n++) pthread_join(threads[n], NULL);
    printf("%lu wrong\n", (unsigned long)wrong);
    return wrong != 0;
}
