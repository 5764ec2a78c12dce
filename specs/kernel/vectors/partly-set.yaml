description: A vector of which only some lanes were set can be stored whole, and those lanes arrive.
rule: c:vector-components
source: |
  #define STORE(T) { \
    T##2 two; T##4 four; T##8 eight; T##16 sixteen; \
    T value = x[id]; \
    two.y = value; \
    four.xw = (T##2)(value, 7); \
    eight.s5 = value; \
    sixteen.s0 = 9, sixteen.hi.hi = (T##4)(value); \
    global T *row = T##s + 32 * id; \
    *(global T##16 *)row = sixteen; \
    *(global T##8 *)(row + 16) = eight; \
    vstore4(four, 6, row); \
    *(global T##2 *)(row + 28) = two; \
    *(global T##2 *)(row + 30) = (T##2)(0); \
  }
  kernel void store(global char *chars, global short *shorts, global int *ints, global float *floats,
                    global const int *x) {
    size_t id = get_global_id(0);
    STORE(char) STORE(short) STORE(int) STORE(float)
  }
functions:
  lane_of(at, value): >-
    if(at == 0, 9, if(at == 27, 7, if(at >= 30, 0,
    if(at >= 12 && at < 16 || at == 21 || at == 24 || at == 29, value, _))))
buffers:
  x: int[16] = random(-100, 100)
  chars: char[16][32]
  shorts: short[16][32]
  ints: int[16][32]
  floats: float[16][32]
run: store(chars, shorts, ints, floats, x)
global: 16
expect:
  chars: lane_of(j, x[i])
  shorts: lane_of(j, x[i])
  ints: lane_of(j, x[i])
  floats: lane_of(j, x[i])
