description: A range may have more groups than 16 bits count, and more work-items than 32 bits do.
import: scarcity.yaml
rule: [clEnqueueNDRangeKernel, c:work-item-functions]
requires: [opencl >= 1.1, device.max_work_item_dimensions >= 3]
source: |
  // The last work-item of each stretch of 2 ^ shift counts itself.
  kernel void count(global uint *hits, int shift) {
    size_t nth = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    if ((nth + 1) >> shift << shift == nth + 1) atomic_inc(&hits[nth >> shift]);
  }
buffers:
  hits: uint[STRETCHES + 1] = 0
steps:
  - call: counter = clCreateKernel(program, "count")
  - call: clSetKernelArg(counter, 0, arg_value = hits)
  - call: clSetKernelArg(counter, 1, arg_value = int(SHIFT))
  - do: launch(counter, RANGE, GROUP)
    expect:
      hits: if(i < STRETCHES, 1, 0)
cases:
  - name: many groups
    matrix:
      RANGE: {x: "[66000, 1, 1]", y: "[1, 66000, 1]", z: "[1, 1, 66000]"}
    let: {GROUP: [1, 1, 1], SHIFT: 0, STRETCHES: 66000}
  - name: many work-items
    tags: [slow]
    timeout: 10m
    requires: device.address_bits == 64 && sizeof(size_t) == 8
    matrix:
      RANGE: {line: "[(1 << 32) + (1 << 20)]", cube: "[1 << 12, 1 << 8, (1 << 12) + 1]"}
    let: {GROUP: NULL, SHIFT: 20, STRETCHES: 4097}
