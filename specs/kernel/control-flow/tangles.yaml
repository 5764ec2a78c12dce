description: >
  Loops with several exits and back edges, flags that last from trip to trip, and switches on few bits
  all compute what C says.
rule: c:the-opencl-c-programming-language
matrix:
  OPTIMISE: {optimised: "", unoptimised: -cl-opt-disable}
options: ${OPTIMISE}
source: |
  // The inner loop ends just where the outer one continues.
  int shared_latch(int n) {
    int total = 0, outer = 0;
    do {
      int inner = 0;
      if (outer & 1) while (inner < n && (++total, inner != outer)) inner++;
    } while (++outer < 4);
    return total;
  }
  // Both ways from the loop's head stay inside it.
  int forked_head(int n) {
    int total = 0, trip = 0;
    for (;;) {
      if (trip & 1) { total += 10; if (trip >= n) break; } else { total += 1; if (trip >= n) return -total; }
      trip++;
    }
    return total;
  }
  int two_back_edges(int n) {
    int total = 0;
    while (n > 0) {
      if (n % 3 == 0) { n -= 2; total += 100; continue; }
      n--, total++;
    }
    return total;
  }
  int continue_outer(int n) {
    int total = 0;
    for (int a = 0; a < 4; a++) {
      for (int b = 0; b < 4; b++) { if (a + b == n) goto next; total++; }
      total += 100;
    next:;
    }
    return total;
  }
  int flags(int n) {
    bool is_odd = false, has_seen = false;
    for (int trip = 0; trip < n; trip++) is_odd = !is_odd, has_seen |= trip == 5;
    return is_odd + 2 * has_seen + 4 * (is_odd ^ has_seen);
  }
  // Every value has a case, so the default is unreachable.
  int low_bits(int n) {
    switch ((n + 5) & 7) {
      case 0: return n;
      case 1: case 6: return 2 * n;
      case 2: n += 7;
      case 3: return n - 50;
      case 4: return -n;
      case 5: return 77;
      case 7: return n * n;
    }
    return 0;
  }
  int narrow_switch(int n) {
    switch ((char)(n * 32)) { case -128: return 1; case -32: return 2; case 0: return 3; case 96: return 4; }
    return 5;
  }
  // It becomes a table.
  int constants(uint n) {
    switch (n - 2) { case 0: return 9; case 1: return -4; case 2: return 300; case 4: return 7; case 5: return 1; }
    return 0;
  }
  kernel void tangle(global int *out, global const int *x) {
    int id = get_global_id(0), n = x[id];
    int all[] = {shared_latch(n), forked_head(n), two_back_edges(n), continue_outer(n), flags(n),
                 low_bits(n), narrow_switch(n), constants(n)};
    for (int at = 0; at < 8; at++) out[16 * at + n] = all[at];
  }
let:
  BACK: int[16] = if(i == 0, 0, if(i % 3 == 0, 100 + BACK[i - 2], 1 + BACK[i - 1]))
buffers:
  x: int[16] = i * 7 % 16
  out: int[8][16]
run: tangle(out, x)
global: 16
expect:
  out[0]: min(j, 2) + min(j, 4)
  out[1]: if(j % 2 == 1, 11 * (j + 1) / 2, -(11 * j / 2 + 1))
  out[2]: BACK[j]
  out[3]: sum(if(j >= a && j - a < 4, j - a, 104) for a in 0..4)
  out[4]: j % 2 + if(j > 5, 2, 0) + if((j % 2 == 1) != (j > 5), 4, 0)
  out[5]: "[j, 2 * j, j - 43, j - 50, -j, 77, 2 * j, j * j][(j + 5) % 8]"
  out[6]: "[3, 5, 5, 4, 1, 5, 5, 2][j % 8]"
  out[7]: if(j < 8, [0, 0, 9, -4, 300, 0, 7, 1][j], 0)
