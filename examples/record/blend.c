/* An application to record: it brightens a picture, blends it with another, and prints a checksum. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

static const char *source =
    "kernel void brighten(global uint *picture, uint gain) {\n"
    "  picture[get_global_id(0)] *= gain;\n"
    "}\n"
    "kernel void blend(global const uint *a, global const uint *b, global uint *out) {\n"
    "  size_t at = get_global_id(0);\n"
    "  out[at] = hadd(a[at], b[at]);\n"
    "}\n";

int main(void) {
    static cl_uint pixels[4096];
    size_t count = sizeof pixels / sizeof *pixels;
    cl_uint gain = 3, checksum = 0;
    for (size_t at = 0; at < count; at++)
        pixels[at] = at * 300000;

    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_mem pictures[3];
    for (int n = 0; n < 3; n++)
        pictures[n] = clCreateBuffer(context, n < 2 ? CL_MEM_COPY_HOST_PTR : 0, sizeof pixels, n < 2 ? pixels : NULL, NULL);

    cl_kernel brighten = clCreateKernel(program, "brighten", NULL);
    clSetKernelArg(brighten, 0, sizeof(cl_mem), &pictures[0]);
    clSetKernelArg(brighten, 1, sizeof gain, &gain);
    clEnqueueNDRangeKernel(queue, brighten, 1, NULL, &count, NULL, 0, NULL, NULL);
    cl_kernel blend = clCreateKernel(program, "blend", NULL);
    for (int n = 0; n < 3; n++)
        clSetKernelArg(blend, n, sizeof(cl_mem), &pictures[n]);
    clEnqueueNDRangeKernel(queue, blend, 1, NULL, &count, NULL, 0, NULL, NULL);
    if (clEnqueueReadBuffer(queue, pictures[2], CL_TRUE, 0, sizeof pixels, pixels, 0, NULL, NULL))
        return 1;

    for (size_t at = 0; at < count; at++)
        checksum += pixels[at] >> 16;
    printf("checksum %u\n", checksum);
}
