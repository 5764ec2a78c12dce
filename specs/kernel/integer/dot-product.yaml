description: The integer dot products extend each byte by its own signedness, and only the accumulation saturates.
rule: [c:cl_khr_integer_dot_product, c:integer-functions]
matrix:
  A, B, R, SIGNS: [[uchar, uchar, uint, uu], [char, char, int, ss], [uchar, char, int, us], [char, uchar, int, su]]
requires: has("cl_khr_integer_dot_product")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL1.2")}
buffers:
  a: vec(A, 4)[4096] = edges(0)
  b: vec(B, 4)[4096] = edges(1)
  start: R[4096] = edges(2)
  product: R[4096]
  total: R[4096]
run: multiply(product, total, a, b, start)
global: 4096
expect:
  product: sum(a[i][n] * b[i][n] for n in 0..4)
  total: clamp(start[i] + sum(a[i][n] * b[i][n] for n in 0..4), R.min, R.max)
cases:
  - name: vectors
    requires: (device.integer_dot_product_capabilities_khr & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR) != 0
    source: |
      kernel void multiply(global ${R} *product, global ${R} *total,
                           global const ${A}4 *a, global const ${B}4 *b, global const ${R} *start) {
        size_t i = get_global_id(0);
        product[i] = dot(a[i], b[i]);
        total[i] = dot_acc_sat(a[i], b[i], start[i]);
      }

  - name: packed
    source: |
      kernel void multiply(global ${R} *product, global ${R} *total,
                           global const uint *a, global const uint *b, global const ${R} *start) {
        size_t i = get_global_id(0);
        product[i] = dot_4x8packed_${SIGNS}_${R}(a[i], b[i]);
        total[i] = dot_acc_sat_4x8packed_${SIGNS}_${R}(a[i], b[i], start[i]);
      }
