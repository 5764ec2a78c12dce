description: With cl_khr_work_group_uniform_arithmetic, groups also scan and reduce by product, by bits and by truth.
rule: c:work-group-collective-uniform-arithmetic-functions
requires: has("cl_khr_work_group_uniform_arithmetic") && has("__opencl_c_work_group_collective_functions")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #define THREE(op) \
    (int3)(work_group_scan_exclusive_##op(value), work_group_scan_inclusive_##op(value), work_group_reduce_##op(value))
  #define KERNEL(op, result) \
    kernel void fold_##op(global const int *x, global int3 *out) { \
      int value = x[get_global_id(0)]; \
      out[get_global_id(0)] = result; \
    }
  #define NUMBERS(op) KERNEL(op, THREE(op))
  #define TRUTHS(op) KERNEL(op, -(THREE(op) != 0))
  NUMBERS(mul) NUMBERS(and) NUMBERS(or) NUMBERS(xor) TRUTHS(logical_and) TRUTHS(logical_or) TRUTHS(logical_xor)
buffers:
  x: int[4] = VALUES[i]
  out: int3[4]
global: 4
local: 4
expect:
  # RUNNING starts with the operation's identity, and then takes in one value after another.
  out: int3(RUNNING[i], RUNNING[i + 1], RUNNING[4])
cases:
  - {name: mul, run: "fold_mul(x, out)", let: {VALUES: [2, -3, 5, 7], RUNNING: [1, 2, -6, -30, -210]}}
  - {name: and, run: "fold_and(x, out)", let: {VALUES: [15, 14, 7, 12], RUNNING: [-1, 15, 14, 6, 4]}}
  - {name: or, run: "fold_or(x, out)", let: {VALUES: [1, 3, 8, 6], RUNNING: [0, 1, 3, 11, 15]}}
  - {name: xor, run: "fold_xor(x, out)", let: {VALUES: [1, 3, 8, 6], RUNNING: [0, 1, 2, 10, 12]}}
  - {name: logical-and, run: "fold_logical_and(x, out)", let: {VALUES: [2, 4, 0, 1], RUNNING: [1, 1, 1, 0, 0]}}
  - {name: logical-or, run: "fold_logical_or(x, out)", let: {VALUES: [0, 0, 2, 0], RUNNING: [0, 0, 0, 1, 1]}}
  - {name: logical-xor, run: "fold_logical_xor(x, out)", let: {VALUES: [2, 4, 0, 8], RUNNING: [0, 1, 0, 0, 1]}}
