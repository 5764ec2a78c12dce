description: Intel's shuffles move every lane of a vector between the work-items of a sub-group, each by its own index.
rule: https://registry.khronos.org/OpenCL/extensions/intel/cl_intel_subgroups.html
matrix:
  T: [int, uint, float]
requires: has("cl_intel_subgroups")
options: -I .. ${if(has("CL3.0"), "-cl-std=CL3.0", "")}
source: |
  #include "widths.h"
  // A value tells its work-item and its lane, and the second operand is 5000 more.
  #define MOVED(N, ROW, call) vstore##N(call, 0, out + 34 * ROW);
  #define SHUFFLES(N) { \
      WIDE(${T}, N) one = vload##N(0, lanes) + (${T})(16 * id), other = one + (${T})5000; \
      MOVED(N, 0, intel_sub_group_shuffle(one, size - 1 - id)) \
      MOVED(N, 1, intel_sub_group_shuffle_xor(one, id ^ (id + 1) % size)) \
      MOVED(N, 2, intel_sub_group_shuffle_down(one, other, by)) \
      MOVED(N, 3, intel_sub_group_shuffle_up(other, one, by)) \
      out += N; \
    }
  kernel void move(global ${T} *out, global uint3 *place, global const ${T} *lanes) {
    uint id = get_sub_group_local_id(), size = get_sub_group_size(), by = (2 * id + 1) % size;
    place[get_global_id(0)] = (uint3)(id, size, get_max_sub_group_size());
    // In a short sub-group, these shuffles could name a work-item that is not there.
    if (size != get_max_sub_group_size()) by = 0;
    out += 4 * 34 * get_global_id(0);
    SHUFFLES(16) SHUFFLES(8) SHUFFLES(4) SHUFFLES(3) SHUFFLES(2) SHUFFLES(1)
  }
functions:
  around(at, size): 16 * ((at + size) % size) + if(at < 0 || at >= size, 5000, 0)
  step_of(at): if(at.y == at.z, (2 * at.x + 1) % at.y, 0)
  moved(at): >-
    [16 * (at.y - 1 - at.x), 16 * ((at.x + 1) % at.y),
    around(at.x + step_of(at), at.y), around(at.x - step_of(at), at.y)]
let:
  GROUP: min(32, device.max_work_group_size)
  LANE: concat(0..16, 0..8, 0..4, 0..3, 0..2, 0..1)
buffers:
  lanes: T[16] = i
  place: uint3[GROUP]
  out: T[GROUP][4][34]
run: move(out, place, lanes)
global: GROUP
local: GROUP
expect:
  out: moved(result(place)[i])[j] + LANE[k]
