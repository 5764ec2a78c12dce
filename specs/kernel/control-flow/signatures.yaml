description: >
  A function that is not inlined takes and returns vectors and small structs, which calling conventions pack into
  registers in many ways.
rule: c:supported-data-types
matrix:
  OPTIMISE: {optimised: "", unoptimised: -cl-opt-disable}
options: ${OPTIMISE}
source: |
  #define APART __attribute__((noinline))
  #define VECTOR(T, N, LAST) APART T##N step_##T##N(char by, T##N value, T##N other) { return value - other + (T)by; }
  #define CALL(T, N, LAST) { \
      T##N value = (T##N)(id), other = (T##N)(1); \
      value.LAST = 20; \
      value = step_##T##N(5, value, other); \
      *out++ = (int2)(value.s0, value.LAST); \
    }
  #define VECTORS(DO) \
    DO(char, 2, y) DO(uchar, 3, z) DO(char, 4, w) DO(uchar, 8, s7) DO(char, 16, sf) DO(short, 2, y) DO(ushort, 3, z) \
    DO(short, 16, sf) DO(int, 2, y) DO(uint, 3, z) DO(int, 8, s7) DO(float, 2, y) DO(float, 3, z) DO(float, 16, sf)
  #define STRUCT(NAME, A, BETWEEN, B) \
    typedef struct { A a; BETWEEN B b; } NAME; \
    APART NAME step_##NAME(char by, NAME value, NAME other) { \
      NAME made = other; \
      made.a = value.a - other.a + by, made.b = value.b - other.b + by; \
      return made; \
    }
  #define PASS(NAME, A, BETWEEN, B) { \
      NAME value = {.a = id, .b = 20}, other = {.a = 1, .b = 1}; \
      value = step_##NAME(5, value, other); \
      *out++ = (int2)(value.a, value.b); \
    }
  #define STRUCTS(DO) \
    DO(Bytes, char, char c;, uchar) DO(Padded, char, , int) DO(Reals, float, , float) DO(Mixed, float, , short) \
    DO(Twelve, float, float c;, int) DO(Sixteen, int, float c[2];, float) DO(Flagged, short, bool c;, char) \
    DO(Large, uchar, int4 c;, float)
  VECTORS(VECTOR) STRUCTS(STRUCT)
  kernel void call(global int2 *out) {
    int id = get_global_id(0);
    out += 22 * id;
    VECTORS(CALL) STRUCTS(PASS)
  }
buffers:
  out: int2[8][22]
run: call(out)
global: 8
expect:
  out: int2(i + 4, 24)
