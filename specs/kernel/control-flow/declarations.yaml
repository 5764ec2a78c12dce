description: >
  A call reaches its function though the declaration that it saw is spelt otherwise than the definition in
  another program. A linker may then call through a cast of the function.
rule: [c:restrictions, clLinkProgram]
requires: [opencl >= 1.2, device.linker_available]
texts:
  caller: |
    struct Hidden;
    typedef struct { int first; short second; } Pair;
    int seven();
    int look(global struct Hidden *hidden);
    int pick(const int row[], unsigned at);
    Pair swap(Pair);
    kernel void call(global int *out, global int *x) {
      int row[2] = {x[0], x[1]};
      Pair pair = {x[0], x[1]};
      out[0] = seven();
      out[1] = look((global struct Hidden *)x);
      out[2] = pick(row, 1);
      out[3] = swap(pair).first, out[4] = swap(pair).second;
    }
  called: |
    struct Hidden { int before, value; };
    typedef struct { int first; short second; } Pair;
    int seven(void) { return 7; }
    int look(global struct Hidden *hidden) { return hidden->value - hidden->before; }
    int pick(const int *const row, const uint at) { return row[at]; }
    Pair swap(const Pair pair) { Pair made = {pair.second, pair.first}; return made; }
buffers:
  x: int[2] = -30, 400
  out: int[5]
steps:
  - call: upper = clCreateProgramWithSource(strings = [caller])
  - call: lower = clCreateProgramWithSource(strings = [called])
  - call: clCompileProgram(upper)
  - call: clCompileProgram(lower)
  - call: linked = clLinkProgram(input_programs = [upper, lower])
  - run: call(out, x)
    program: linked
    expect: {out: [7, 430, 400, 400, -30]}
