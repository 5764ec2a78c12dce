description: Neighbouring work-items each follow their own path through branches, switches and jumps.
rule: c:the-opencl-c-programming-language
source: |
  #define KERNEL(name) kernel void name(global const int *x, global int *out)
  #define IN x[get_global_id(0)]
  #define OUT out[get_global_id(0)]

  KERNEL(chain) {
    if (IN < 0) OUT = 1; else if (IN == 0) OUT = 2; else if (IN % 2) { if (IN > 9) OUT = 3; } else OUT = 4;
  }
  KERNEL(early_return) { OUT = 1; if (IN % 3 == 0) return; OUT = 2; if (IN < 0) return; OUT = 3; }
  KERNEL(dense_switch) {
    int total = 0;
    switch (IN) {
      case 0: total += 1;
      case 1: total += 10; break;
      default: total += 100;
      case 2: case 3: total += 1000; break;
      case 4: return;
    }
    OUT = total;
  }
  #if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  KERNEL(sparse_switch) {
    switch (IN * 0x100000001L) {
      case -0x300000003L: OUT = 1; break;
      case 7: OUT = 2; break;
      case 0x700000007L: OUT = 3; break;
    }
  }
  #endif
  KERNEL(switch_in_loop) {
    for (int trip = 0; trip < 8; trip++) {
      switch ((IN + trip) & 3) { case 0: continue; case 1: break; default: OUT += trip; }
      OUT += 100;
    }
  }
  KERNEL(short_circuit) {
    int calls = 0;
    if ((IN > 0 && ++calls) || (calls += 10, IN < -5)) calls += 100;
    int chosen = IN % 2 ? calls++ : calls--;
    OUT = calls + 1000 * chosen;
  }
  KERNEL(guarded_division) { OUT = IN != 0 ? 1000 / IN : -1; }
  KERNEL(jump_out) {
    for (int a = 0; a < 5; a++)
      for (int b = 0; b < 5; b++)
        if (5 * a + b == IN) { OUT = 10 * a + b; goto found; }
    OUT = -1;
  found:
    OUT *= 2;
  }
let:
  CALLS: int[64] = if(x[i] > 0, 101, if(x[i] < -5, 110, 10))
buffers:
  x: int[64] = i * 27 % 64 - 20
  out: int[64] = 0
global: 64
local: if(device.max_work_group_size >= 16, 16, 1)
cases:
  - name: else-if
    run: chain(x, out)
    expect: {out: "if(x[i] < 0, 1, if(x[i] == 0, 2, if(x[i] % 2 == 0, 4, if(x[i] > 9, 3, 0))))"}
  - name: early-return
    run: early_return(x, out)
    expect: {out: "if(x[i] % 3 == 0, 1, if(x[i] < 0, 2, 3))"}
  - name: switch-falls-through
    let: {TOTALS: [11, 10, 1000, 1000, 0]}
    run: dense_switch(x, out)
    expect: {out: "if(x[i] >= 0 && x[i] < 5, TOTALS[x[i]], 1100)"}
  - name: switch-on-64-bits
    requires: has(long)
    run: sparse_switch(x, out)
    expect: {out: "if(x[i] == -3, 1, if(x[i] == 7, 3, 0))"}
  - name: switch-in-a-loop
    run: switch_in_loop(x, out)
    expect: {out: "600 + sum(if((x[i] + 20 + trip) % 4 >= 2, trip, 0) for trip in 0..8)"}
  - name: short-circuit
    rule: [c:operators-logical, c:operators-ternary-selection, c:operators-comma]
    run: short_circuit(x, out)
    expect: {out: "1001 * CALLS[i] + if(x[i] % 2 != 0, 1, -1)"}
  - name: guarded-division
    rule: c:operators-ternary-selection
    run: guarded_division(x, out)
    expect: {out: "if(x[i] != 0, 1000 / x[i], -1)"}
  - name: goto-out-of-loops
    run: jump_out(x, out)
    expect: {out: "if(x[i] >= 0 && x[i] < 25, 2 * (x[i] / 5 * 10 + x[i] % 5), -2)"}
