description: The compiler does not merge two readings of a clock, so that time passes while a work-item waits for it.
rule: [c:kernel-clock-functions, cl_khr_kernel_clock]
matrix:
  SCOPE, BIT: {device: [device, DEVICE], work-group: [work_group, WORK_GROUP], sub-group: [sub_group, SUB_GROUP]}
requires:
  - has("cl_khr_kernel_clock") && has("CL3.0") && has(long)
  - (device.kernel_clock_capabilities_khr & CL_DEVICE_KERNEL_CLOCK_SCOPE_${BIT}_KHR) != 0
options: -cl-std=CL3.0
source: |
  // The limit allows for a clock that ticks only a hundred times a second.
  kernel void await_ticks(global int *has_ticked) {
    ulong first = clock_read_${SCOPE}();
    for (int turn = 0; turn < 50000000 && !has_ticked[0]; turn++) has_ticked[0] = clock_read_${SCOPE}() != first;
    uint2 halves = clock_read_hilo_${SCOPE}();
    for (int turn = 0; turn < 50000000 && !has_ticked[1]; turn++)
      has_ticked[1] = any(clock_read_hilo_${SCOPE}() != halves);
  }
buffers:
  has_ticked: int[2] = 0
run: await_ticks(has_ticked)
expect: {has_ticked: 1}
