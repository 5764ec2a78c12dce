description: >
  Global variables of every shape start at their initial values, do not overlap, and are reached through constant
  addresses and through pointers in other variables.
rule: c:global-or-global
requires: has("__opencl_c_program_scope_global_variables")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  typedef struct { char tag; int3 lanes; global short *link; } Record;
  extern global int declared_first;
  global char odd[3] = {1, 2, 3};
  global float16 wide = (float16)(4);
  global bool is_set = true;
  global short row[4] = {5, 6, 7};
  global Record records[2] = {{8, (int3)(9, 10, 11), &row[2]}, {.link = row}};
  global int3 triples[2];
  constant int fixed[2] = {12, 13};
  constant int *global into_constant = &fixed[1];
  global union { uchar bytes[4]; uint word; } either = {{14, 15}};
  static global int large[100] = {[99] = 16};
  global int declared_first = 17;

  kernel void look(global int *out, int one) {
    volatile uintptr_t address = (uintptr_t)&wide;
    int all[] = {odd[2 * one], wide.sf, is_set, row[3], records[0].tag, records[0].lanes.z, *records[0].link,
                 records[one].link[one], triples[one].z, *into_constant, either.bytes[one], large[99 * one],
                 declared_first, address % 64};
    for (int at = 0; at < 14; at++) out[at] = all[at];
  }
  kernel void change(int one) {
    odd[2] = -3, wide *= 2, is_set = false, triples[one] = 20, into_constant--, large[99]++, declared_first = -17;
    records[1] = records[0];
    records[0].link[0] = 70, records[0].link[one] = 80;
    ((global uchar *)&either)[1] = 150;
  }
buffers:
  out: int[14]
steps:
  - run: look(out, int(1))
    expect: {out: [3, 4, 1, 0, 8, 11, 7, 6, 0, 13, 15, 16, 17, 0]}
  - run: change(int(1))
    error: CL_SUCCESS
  - run: look(out, int(1))
    expect: {out: [-3, 8, 0, 80, 8, 11, 70, 80, 20, 12, 150, 17, -17, 0]}
