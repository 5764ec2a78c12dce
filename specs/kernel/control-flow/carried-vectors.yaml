description: Vectors of 8 and of 3 lanes that depend on each other across trips leave a loop with their last values.
rule: c:vector-operations
source: |
  int vectors_in_step(int n) {
    int8 a = 1, b = (int8)(0, 0, 0, 0, 0, 0, 0, 2);
    int3 c = 1, d = (int3)(0, 0, 2);
    for (int trip = 0; trip < n; trip++) {
      int8 sum = a + b;
      int3 other = c + d;
      a = b, b = sum, c = d, d = other;
    }
    return a.s7 + 1000 * c.z;
  }
  kernel void carry(global int *x) { x[get_global_id(0)] = vectors_in_step(x[get_global_id(0)]); }
let:
  FIBONACCI: int[16] = if(i < 2, i + 1, FIBONACCI[i - 1] + FIBONACCI[i - 2])
buffers:
  x: int[16] = i * 7 % 16
run: carry(x)
global: 16
expect:
  x: 1001 * FIBONACCI[x[i]]
