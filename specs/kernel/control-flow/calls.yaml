description: Functions take and return values of every kind, inlined or not, and see the calling work-item's ids.
rule: c:the-opencl-c-programming-language
requires: opencl >= 1.2
source: |
  #define KERNEL(name) kernel void name(global const int *x, global int *out)
  #define IN x[get_global_id(0)]
  #define OUT out[get_global_id(0)]
  #define APART __attribute__((noinline))

  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  APART long weigh(char a, ushort b, float c, long d, int3 e, uchar f, float8 g, short h, int i, int j, char2 k) {
    return a + 2 * b + 3 * (int)c + 4 * d + 5 * e.z + 6 * f + 7 * (int)g.s7 + 8 * h + 9 * i + 10 * j + 11 * k.y;
  }
  KERNEL(many_arguments) {
    OUT = weigh(-1, 60000, IN, -2, (int3)(0, 0, IN), 200, (float8)((float4)(0), (float4)(3)), -4, 5, 6, (char2)(0, -7));
  }
  #endif
  APART char narrow(int value) { return value; }
  APART int16 wide(int value) { return (int16)((int8)(0), (int8)(value)); }
  KERNEL(results) { OUT = narrow(IN) + wide(IN).sf; }

  APART void divide(int value, int *quotient, global int *remainder) { *quotient = value / 7; *remainder = value % 7; }
  KERNEL(outputs) { int quotient; divide(IN, &quotient, &OUT); OUT += 10 * quotient; }

  static int first_factor(int value) {
    for (int factor = 2; factor < 10; factor++) if (value % factor == 0) return factor;
    return 0;
  }
  KERNEL(return_from_loop) { OUT = first_factor(IN); }

  int declared_first(int value);
  KERNEL(nested) { OUT = IN % 2 ? declared_first(IN) : -1; }
  APART int innermost(void) { return get_global_id(0) + 100 * get_local_id(0); }
  APART int middle(int value) { return innermost() + value; }
  int declared_first(int value) { return middle(middle(value)); }

  KERNEL(calls_a_kernel) { results(x, out); OUT += 1; }
let:
  GROUP: if(device.max_work_group_size >= 16, 16, 1)
buffers:
  x: int[64] = random(-1000, 1000)
  out: int[64]
global: 64
local: GROUP
cases:
  - name: many-arguments
    requires: has(long)
    run: many_arguments(x, out)
    expect: {out: "-1 + 120000 + 8 * x[i] - 8 + 1200 + 21 - 32 + 45 + 60 - 77"}
  - name: narrow-and-wide-results
    run: results(x, out)
    expect: {out: "char(x[i]) + x[i]"}
  - name: outputs-by-pointer
    run: outputs(x, out)
    expect: {out: "x[i] % 7 + 10 * (x[i] / 7)"}
  - name: return-from-a-loop
    run: return_from_loop(x, out)
    expect: {out: "min(if(x[i] % factor == 0, factor, 10) for factor in 2..10) % 10"}
  - name: nested-in-a-branch
    rule: c:work-item-functions
    run: nested(x, out)
    expect: {out: "if(x[i] % 2 != 0, x[i] + 2 * (i + 100 * (i % GROUP)), -1)"}
  - name: kernel-as-a-function
    rule: c:kernel-or-kernel
    run: calls_a_kernel(x, out)
    expect: {out: "char(x[i]) + x[i] + 1"}
