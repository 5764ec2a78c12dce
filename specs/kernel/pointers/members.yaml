description: >
  A member deep in a struct is the same object however it is reached: by its name, as the first member of its struct,
  by an offset in bytes, through an integer, or from another member. Compilers that keep pointers typed must work each
  of these back to a path of members.
rule: [c:pointer-casting, c:aliasing-rules]
matrix:
  OPTIMISE: {optimised: "", unoptimised: -cl-opt-disable}
requires: [opencl >= 1.1, device.endian_little]
options: ${OPTIMISE}
source: |
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  typedef ulong Wide;
  #define LOW(wide) (uint)(wide)
  #else
  typedef uint2 Wide;
  #define LOW(wide) (wide).x
  #endif
  typedef struct { uint x, y; } Point;
  typedef struct { Point point; } Box;
  typedef struct { uint count; Wide total; } Tally;
  typedef struct { Wide head[2], body[3]; uint last; } State;
  // The words at which the members start are 0, 12, 24, 28 and 40, of 44.
  typedef struct { State first, second; Box boxes[2]; Tally tallies[3]; uint4 lanes; } Whole;

  #define BYTES(SPACE, pointer) ((SPACE uchar *)(pointer))
  #define READ(SPACE) \
    void read_##SPACE(global uint *out, SPACE Whole *whole, int one) { \
      size_t wide_one = one; \
      out[0] = LOW(((SPACE Wide *)whole)[1]); \
      out[1] = LOW(((SPACE State *)whole)->body[one]); \
      out[2] = ((SPACE Point *)whole->boxes)->y; \
      out[3] = *(SPACE uint *)&whole->boxes[one]; \
      out[4] = *(SPACE uint *)(BYTES(SPACE, whole) + 88); \
      out[5] = *(SPACE uint *)(BYTES(SPACE, &whole->second) + 48 + 12 * one); \
      out[6] = BYTES(SPACE, whole->second.body)[13]; \
      out[7] = BYTES(SPACE, &whole->tallies[one].total)[5 * one]; \
      out[8] = ((SPACE Box *)((uintptr_t)whole->boxes + sizeof(Box)))->point.y; \
      out[9] = ((SPACE Tally *)(BYTES(SPACE, &whole->tallies[2 * one].total) - 8))->count; \
      out[10] = (whole->tallies + wide_one + (short)one)[-one].count; \
      out[11] = LOW((&whole->second.body[one])[wide_one]); \
      out[12] = ((SPACE uint *)&whole->lanes)[2 + one]; \
      out[13] = BYTES(SPACE, &whole->tallies[one].count) - BYTES(SPACE, &whole->first.body[2]); \
    }
  #define WRITE(SPACE) \
    void write_##SPACE(SPACE Whole *whole, int one) { \
      *BYTES(SPACE, whole->first.body) = 1; \
      BYTES(SPACE, whole->second.body)[9 * one] = 2; \
      ((SPACE Wide *)whole)[1] = (Wide)0; \
      whole->boxes[0].point.x = 3; \
      ((SPACE Box *)((uintptr_t)whole->boxes + 0 * sizeof(Box)))->point.y = 4; \
      ((SPACE Point *)((uintptr_t)whole->boxes + sizeof(Box)))->x = 5; \
      *(SPACE uint *)(BYTES(SPACE, &whole->first) + 88) = 6; \
      for (int at = 0; at < 3 * one; at++) { SPACE Tally *tally = &whole->tallies[at]; tally->count += at + 1; } \
      whole->tallies[0].count = whole->tallies[1].count; \
      ((SPACE uint *)&whole->lanes)[one] = 7; \
    }
  READ(global) READ(constant) READ(local) READ(private) WRITE(global) WRITE(local) WRITE(private)

  kernel void reach(global uint *out, global Whole *far, constant Whole *fixed, int one) {
    local Whole near;
    Whole mine = far[0];
    near = far[0];
    read_global(out, far, one);
    read_constant(out + 14, fixed, one);
    read_local(out + 28, &near, one);
    read_private(out + 42, &mine, one);
    write_global(far, one);
    write_local(&near, one);
    write_private(&mine, one);
    far[1] = near, far[2] = mine;
  }
functions:
  is_padding(at): at == 11 || at == 23 || at == 29 || at == 33 || at == 37
  changed(at): >-
    if(at == 2 || at == 3, 0, if(at == 4, x[4] & 0xffffff00 | 1, if(at == 18, x[18] & 0xffff00ff | 0x200,
    if(at == 22, 6, if(at >= 24 && at < 27, at - 21, if(at == 28 || at == 32, uint(x[32] + 2),
    if(at == 36, uint(x[36] + 3), if(at == 41, 7, x[at]))))))))
buffers:
  x: uint[44] = random()
  far: uint[3][44] = if(i == 0, x[j], 0)
  out: uint[4][14]
run: reach(out, far, x, int(1))
expect:
  out: >-
    [x[2], x[6], x[25], x[26], x[22], x[27], x[19] >> 8 & 255, x[35] >> 8 & 255, x[27], x[36], x[32], x[20], x[43],
    96][j]
  far: if(is_padding(j), _, changed(j))
