description: >-
  A sub-buffer may start at any multiple of the base address alignment, and every buffer suits the widest type.
rule: [CL_DEVICE_MEM_BASE_ADDR_ALIGN, c:alignment-of-types]
requires: opencl >= 1.1
source: |
  kernel void twice(global ${if(has(long), "long16", "int16")} *data, global uint *address) {
    *address = (uint)(size_t)data;
    *(global int16 *)data *= 2;
  }
let:
  STRIDE: device.mem_base_addr_align / 8
  WIDEST: if(has(long), 128, 64)
buffers:
  low_bits: uint[1]
cases:
  - name: sub-buffers
    buffers:
      whole: int[8][STRIDE / 4] = random(-1000, 1000)
    steps:
      - for: n in [1, 2, 3, 5, 7]
        steps:
          - call: part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(n * STRIDE, WIDEST))
          - run: twice(part, low_bits)
            check: result(low_bits)[0] % WIDEST == 0
          - call: clReleaseMemObject(part)
      - expect:
          whole: whole[i][j] * if(j < 16 && (i % 2 == 1 || i == 2), 2, 1)
  - name: buffers of odd sizes
    matrix:
      FLAGS: {plain: CL_MEM_READ_WRITE, pinned: CL_MEM_ALLOC_HOST_PTR}
    steps:
      - for: size in [129, 131, 200, 1001, 4097, 65537]
        steps:
          - call: made = clCreateBuffer(context, FLAGS, size)
          - write: {made: 0}
            run: twice(made, low_bits)
            check: result(low_bits)[0] % WIDEST == 0
