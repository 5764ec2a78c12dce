description: A clock never runs backwards within a work-item, whether it is read whole or as two halves.
rule: c:kernel-clock-functions
matrix:
  SCOPE, BIT: [[device, DEVICE], [work_group, WORK_GROUP], [sub_group, SUB_GROUP]]
requires:
  - has("cl_khr_kernel_clock") && has("CL3.0") && has(long)
  - (device.kernel_clock_capabilities_khr & CL_DEVICE_KERNEL_CLOCK_SCOPE_${BIT}_KHR) != 0
options: -cl-std=CL3.0
source: |
  // Differences stay right when the clock wraps around.
  kernel void sample(global long *gaps) {
    ulong first = clock_read_${SCOPE}();
    uint2 halves = clock_read_hilo_${SCOPE}();
    ulong second = upsample(halves.hi, halves.lo), third = clock_read_${SCOPE}();
    gaps[0] = second - first;
    gaps[1] = third - second;
  }
buffers:
  gaps: long[2] = -1
run: sample(gaps)
check: min(result(gaps)) >= 0
