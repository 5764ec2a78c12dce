description: An argument passed by value is private, so a work-item that changes it changes only its own copy.
rule: c:private-or-private
source: |
  #define ID get_global_id(0)
  void add(int *to, int amount) { *to += amount; }
  #define KERNELS(N) \
    typedef struct { int part[N]; } Parts##N; \
    kernel void by_index_##N(global int *out, Parts##N parts, int one) { \
      parts.part[one] += ID; \
      out[ID] = parts.part[0] + parts.part[1]; \
    } \
    kernel void by_member_##N(global int *out, Parts##N parts, int one) { \
      parts.part[1] += ID; \
      out[ID] = parts.part[0] + parts.part[one]; \
    } \
    kernel void by_pointer_##N(global int *out, Parts##N parts, int one) { \
      add(parts.part + one, ID); \
      out[ID] = parts.part[0] + parts.part[1]; \
    } \
    kernel void across_a_barrier_##N(global int *out, Parts##N parts, int one) { \
      parts.part[one] += ID; \
      barrier(CLK_GLOBAL_MEM_FENCE); \
      out[ID] = parts.part[0] + parts.part[1]; \
    }
  KERNELS(2)
  // The embedded profile need not take so many bytes of arguments.
  #ifndef __EMBEDDED_PROFILE__
  KERNELS(64)
  #endif
  kernel void vector(global int *out, int2 parts, int one) {
    add((int *)&parts + one, ID);
    out[ID] = parts.x + parts.y;
  }
  kernel void scalar(global int *out, int part) {
    add(&part, ID);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[ID] = part;
  }
buffers:
  out: int[8]
global: 8
local: if(device.max_work_group_size >= 4, 4, min(2, device.max_work_group_size))
expect:
  out: 30 + i
cases:
  - name: struct
    matrix:
      HOW: [by_index, by_member, by_pointer, across_a_barrier]
      N: [2, 64]
    requires: N == 2 || device.profile == "FULL_PROFILE"
    types:
      Parts: struct { int part[${N}]; }
    let:
      PARTS: int[N] = 10 * (i + 1)
    run: ${HOW}_${N}(out, Parts(PARTS), int(1))
  - name: vector
    run: vector(out, int2(10, 20), int(1))
  - name: scalar
    run: scalar(out, int(30))
