description: >-
  work_group_barrier is a barrier with an optional scope, and it holds in the smaller groups of a non-uniform launch.
rule: c:synchronization-functions
requires: has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  kernel void reverse(global const int *x, global int *far, global int2 *out) {
    local int near[16];
    size_t id = get_local_id(0), mirror = get_local_size(0) - 1 - id, first = get_global_id(0) - id;
    near[id] = x[first + id];
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    far[first + id] = near[mirror];
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
    out[first + id] = (int2)(near[mirror], far[first + mirror]);
  }
buffers:
  x: int[COUNT] = random()
  far: int[COUNT]
  out: int2[COUNT]
run: reverse(x, far, out)
global: COUNT
local: 16
expect:
  out: int2(x[min(i / 16 * 16 + 16, COUNT) - 1 - i % 16], x[i])
cases:
  - name: uniform
    let: {COUNT: 64}
  - name: non-uniform
    requires: opencl < 3.0 || device.non_uniform_work_group_support
    let: {COUNT: 53}
