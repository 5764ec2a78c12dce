description: >
  Halves are loaded from and stored to every address space, and the packed forms need no more than a half's alignment.
rule: c:vector-data-load-and-store-functions
requires: opencl >= 1.1
matrix:
  LOAD, STORE, SKIP: {packed: [vload_half, vstore_half, 1], aligned: [vloada_half, vstorea_half, 0]}
options: -I ..
source: |
  #include "widths.h"
  // A half cannot be declared without cl_khr_fp16, so the room is made of ushort.
  #define LOAD(N, from) ${LOAD}##N(1, from + ${SKIP})
  #define STORE(N, value, to) ${STORE}##N(value, 1, to + ${SKIP})
  #define THROUGH(N, room) \
    STORE(N, LOAD(N, a), room); \
    vstore##N(LOAD(N, room), 0, out + 16 * (ROW(N) - 1));
  #define KERNEL(name, FROM, SPACE, DECLARATION) \
    kernel void name(global float *out, FROM half *a, global ushort16 *outside) { \
      DECLARATION; \
      SPACE half *room = (SPACE half *)words; \
      THROUGH(2, room) THROUGH(3, room) THROUGH(4, room) THROUGH(8, room) THROUGH(16, room) \
    }
  KERNEL(through_private, constant, private, ushort16 words[3])
  KERNEL(through_local, constant, local, local ushort16 words[3])
  KERNEL(through_global, global const, global, global ushort16 *words = outside)
let:
  widths: [2, 3, 4, 8, 16]
  strides: [2, 4 - SKIP, 4, 8, 16]
cases:
  - name: round trip
    matrix:
      SPACE: [private, local, global]
    buffers:
      a: half[48] = random(-1000, 1000)
      outside: ushort16[3]
      out: float[5][16]
    run: through_${SPACE}(out, a, outside)
    expect:
      out: if(j < widths[i], a[SKIP + strides[i] + j], poison)
