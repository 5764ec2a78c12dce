description: >
  Constant tables and initialised private arrays of every shape hold their values, with zeros where the initialiser
  stops, and each is aligned beside its neighbours.
rule: [c:constant-or-constant, c:_initialization]
matrix:
  OPTIMISE: {optimised: "", unoptimised: -cl-opt-disable}
options: ${OPTIMISE}
source: |
  typedef struct { char tag; int2 pair; short tail[3]; } Record;
  typedef union { short narrow; int wide[2]; } Either;
  constant char odd[3] = {-1, 2, -3};
  constant char8 eights[2] = {(char8)(1, 2, 3, 4, 5, 6, 7, -8), (char8)(9)};
  constant uchar single = 200;
  constant uchar4 quads[2] = {(uchar4)(1, 128, 3, 4), (uchar4)(0)};
  constant short3 triples[2] = {(short3)(-1, -2, -3), (short3)(4, 5, 6)};
  // A compiler may store a row that ends in many zeros as another type than its neighbours.
  constant int ragged[3][20] = {{1, 2, 3}, {[19] = 4}, {5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20}};
  constant int zeros[8] = {0}, twin[2] = {31, 32}, other_twin[2] = {31, 32};
  constant float reals[4] = {-0.0f, 1.5f, -FLT_MAX, FLT_MIN};
  constant Record records[3] = {{1, (int2)(2, 3), {4}}, {0}, {-5, (int2)(6), {7, 8, 9}}};
  constant Either eithers[2] = {{-7}, {.wide = {70000, -80000}}};
  constant char words[2][6] = {"ab", "cdefg"};
  constant int never_used[5] = {1, 2, 3, 4, 5};
  int from_helper(int at) { const int steps[4] = {11, 22, 33, 44}; return steps[at]; }

  kernel void look(global int *out) {
    int id = get_global_id(0), low = id & 1;
    constant ushort inside[4] = {65535, 1, 2, 40000};
    const int fixed[4] = {-10, -20, -30, -40};
    int changed[4] = {-10, -20, -30, -40};
    changed[id] = id;
    int all[] = {
      odd[id % 3], eights[low].s7, single, quads[low].y, ragged[id % 3][2], ragged[id % 3][19],
      ragged[0][1] + ragged[2][15], zeros[2 * id], twin[low] + other_twin[1 - low], as_int(reals[id]),
      records[id % 3].tag, records[id % 3].pair.y, records[id % 3].tail[low],
      low ? eithers[low].wide[1] : eithers[low].narrow, words[low][id + 1], "wxyz"[id], inside[id], fixed[id],
      changed[3 - id] + changed[id], from_helper(id), triples[low].z};
    for (int at = 0; at < 21; at++) out[4 * at + id] = all[at];
  }
buffers:
  out: int4[21]
run: look(out)
global: 4
cases:
  - name: most shapes
    expect:
      out[0..20]:
        - int4(-1, 2, -3, -1)
        - int4(-8, 9, -8, 9)
        - int4(200)
        - int4(128, 0, 128, 0)
        - int4(3, 0, 7, 3)
        - int4(0, 4, 0, 0)
        - int4(22)
        - int4(0)
        - int4(63)
        - as_int4(float4(-0.0, 1.5, -FLT_MAX, FLT_MIN))
        - int4(1, 0, -5, 1)
        - int4(3, 0, 6, 3)
        - int4(4, 0, 7, 0)
        - int4(-7, -80000, -7, -80000)
        - int4(98, 101, 0, 103)
        - int4(119, 120, 121, 122)
        - int4(65535, 1, 2, 40000)
        - int4(-10, -20, -30, -40)
        - int4(-40, -29, -18, -7)
        - int4(11, 22, 33, 44)
  - name: three-lane vectors
    expect:
      out[20]: int4(-3, 6, -3, 6)
