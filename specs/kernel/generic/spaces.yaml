library: true
description: Gives work-item n a generic pointer into global, local or private memory, as n % 3 says.
rule: c:the-generic-address-space
requires: has("__opencl_c_generic_address_space")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
texts:
  # It declares `chosen`, and `far`, `near` and `mine` that it may point to. Each group is one work-item.
  prelude: |
    #define APART __attribute__((noinline))
    #define CHOOSE(T) \
      int id = get_global_id(0); \
      global T *far = (global T *)(room + 4 * id); \
      local T near[1]; \
      T mine[1]; \
      T *chosen = id % 3 == 0 ? (T *)far : id % 3 == 1 ? (T *)near : (T *)mine;
    #define NAMED(member) (id % 3 == 0 ? far->member : id % 3 == 1 ? near->member : mine->member)
    #define KERNEL(name) kernel void name(global int *out, global int16 *room)
buffers:
  room: int16[6][4] = 0
