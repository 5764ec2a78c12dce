description: The aligned and packed attributes move members, and every variable has the alignment of its type.
rule: [c:specifying-attributes-of-variables, c:specifying-attributes-of-types]
requires: opencl >= 1.1
source: |
  #define OFFSET(s, member) (uint)((char *)&s.member - (char *)&s)
  kernel void aligned_member(global uint *out) {
    struct { char a; short b __attribute__((aligned(32))); char c; } s;
    vstore3((uint3)(OFFSET(s, b), OFFSET(s, c), sizeof(s)), 0, out);
  }
  kernel void aligned_struct(global uint *out) {
    struct __attribute__((aligned(64))) Wide { char a; };
    struct { char a; struct Wide b; char c; } s;
    vstore3((uint3)(OFFSET(s, b), OFFSET(s, c), sizeof(s)), 0, out);
  }
  kernel void packed_member(global uint *out) {
    struct { char a; int b __attribute__((packed)); short c; } s;
    vstore3((uint3)(OFFSET(s, b), OFFSET(s, c), sizeof(s)), 0, out);
  }
  kernel void packed_around_padded(global uint *out) {
    struct Padded { char a; int b; };
    struct __attribute__((packed)) { char a; struct Padded b; short c; } s;
    vstore3((uint3)(OFFSET(s, b), OFFSET(s, c), sizeof(s)), 0, out);
  }
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  // The addresses are stored whole, since a compiler would fold away a test of their low bits.
  constant char constant_odd[3] = {1, 2, 3};
  constant long16 constant_wide = (long16)(1);
  kernel void variables(global ulong *out, local char *odd_argument, local long16 *wide_argument) {
    local char local_odd[3];
    local long16 local_wide;
    char private_odd[3];
    long16 private_wide;
    char asked __attribute__((aligned(128)));
    out[0] = (size_t)&constant_wide;
    out[1] = (size_t)&local_wide;
    out[2] = (size_t)&private_wide;
    out[3] = (size_t)&asked;
    out[4] = (size_t)wide_argument;
    out[5] = (size_t)constant_odd + (size_t)local_odd + (size_t)private_odd + (size_t)odd_argument;
  }
  #endif
buffers:
  out: uint[3]
cases:
  - {name: aligned-member, run: aligned_member(out), expect: {out: [32, 34, 64]}}
  - {name: aligned-struct, run: aligned_struct(out), expect: {out: [64, 128, 192]}}
  - {name: packed-member, run: packed_member(out), expect: {out: [1, 6, 8]}}
  - {name: packed-around-padded, run: packed_around_padded(out), expect: {out: [1, 9, 11]}}
  - name: variable
    rule: [c:alignment-of-types, c:specifying-attributes-of-variables]
    requires: has(long)
    matrix:
      KIND, AT: [[constant, 0], [local, 1], [private, 2], [attribute, 3], [local-argument, 4]]
    buffers:
      out: ulong[6]
    run: variables(out, local(char[3]), local(long16[1]))
    check: result(out)[AT] % 128 == 0
