description: Every form of vstore_half and vload_half works, with each mode, on local, private and generic pointers.
rule: c:vector-data-load-and-store-functions
matrix:
  HOME, QUALIFIER: {local: [local, local], private: [private, private], generic: [local, ""]}
  T: [float, double]
tags: ${if(T == double && "${QUALIFIER}" != "local", "slow", "quick")}
requires:
  - has(T)
  - (device.single_fp_config & CL_FP_ROUND_TO_NEAREST) != 0
  - not GENERIC || has("__opencl_c_generic_address_space")
timeout: 5m
options: -I .. -DT=${T} ${if(GENERIC, if(has("CL3.0"), "-cl-std=CL3.0", "-cl-std=CL2.0"), "")}
source: |
  #include "widths.h"
  // A row of 80 halves takes each form once, with its number of lanes and at its place.
  #define FORMS(DO, M) \
    DO(a_half, 16, 0, M) DO(a_half, 8, 16, M) DO(a_half, 4, 24, M) DO(a_half, 3, 28, M) DO(a_half, 2, 32, M) \
    DO(_half, 4, 36, M) DO(_half, 8, 40, M) DO(_half, 16, 48, M) DO(_half, 3, 64, M) DO(_half, 2, 67, M) \
    DO(_half, 1, 69, M)
  #define STORE(FORM, N, AT, MODE) JOIN(WIDE(vstore##FORM, N), MODE)(vload##N(0, a + AT), 0, room + AT);
  #define LOAD(FORM, N, AT, unused) vstore##N(WIDE(vload##FORM, N)(0, room + AT), 0, loaded + AT);
  #define ROUND(MODE) FORMS(STORE, MODE) room += 80;
  WIDE_KERNEL store(global ushort *out, global float *loaded, global const T *a) {
    ${HOME} ushort words[400] __attribute__((aligned(32)));
    ${QUALIFIER} half *room = (${HOME} half *)words;
    size_t id = get_global_id(0);
    a += 80 * id;
    loaded += 80 * id;
    // The halves are reached as bytes, which may alias them.
    ${HOME} uchar *bytes = (${HOME} uchar *)words;
    for (int at = 0; at < 800; at++) bytes[at] = 0;
    ROUND() ROUND(_rte) ROUND(_rtz) ROUND(_rtp) ROUND(_rtn)
    room -= 80;
    FORMS(LOAD, )
    for (int at = 0; at < 800; at++) ((global uchar *)out)[800 * id + at] = bytes[at];
  }
functions:
  is_used(at): at < 70 && at != 31 && at != 34 && at != 35
let:
  GENERIC: '"${QUALIFIER}" == ""'
buffers:
  # Ties between normal halves, and values just to either side of them.
  a: >-
    T[8][80] = cycle(1, -1, 1) * (1024.5 + rint(random(0, 1000))) * exp2(rint(random(-20, 4))) *
    (1 + (i % 3 - 1) * T.epsilon)
  out: half[8][5][80]
  loaded: float[8][80] = 0
run: store(out, loaded, a)
global: 8
local: 1
expect:
  out: >-
    if(k == 31, _, if(not is_used(k), 0, if(j < 2, convert_half_rte(a[i][k]), if(j == 2, convert_half_rtz(a[i][k]),
    if(j == 3, convert_half_rtp(a[i][k]), convert_half_rtn(a[i][k]))))))
  loaded: if(is_used(j), convert_half_rtn(a[i][j]), 0)
