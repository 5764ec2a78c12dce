description: >-
  A buffer's access flag limits what a kernel does with it, and not which parameter takes it. So a read-only buffer
  suits a kernel that could write to it but does not, and a write-only buffer likewise.
rule: [memory-flags-table, clSetKernelArg]
source: |
  kernel void move(global int *left, global int *right, int rightwards) {
    size_t id = get_global_id(0);
    if (rightwards) right[id] = left[id] + 1; else left[id] = right[id] - 1;
  }
matrix:
  STORAGE: {device: 0, allocated: CL_MEM_ALLOC_HOST_PTR, used: CL_MEM_USE_HOST_PTR}
buffers:
  from: int[64] = 3 * i with CL_MEM_READ_ONLY | STORAGE
  to: int[64] = 0 with CL_MEM_WRITE_ONLY | STORAGE
steps:
  - run: move(from, to, int(1))
    global: 64
    expect: {to: 3 * i + 1}
  - write: {from: 5 * i}
    run: move(to, from, int(0))
    global: 64
    expect: {to: 5 * i - 1, from: 5 * i}
