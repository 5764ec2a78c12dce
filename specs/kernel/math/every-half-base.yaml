description: >-
  Powers of a half stay within their bound for every positive normal base. Drivers mend their logarithm at single
  values, and the largest power that is still finite magnifies an error there the most.
rule: [cl_khr_fp16, c:relative-error-as-ulps]
matrix:
  F: [pow, powr]
requires:
  - has(half)
  - (device.half_fp_config & CL_FP_INF_NAN) != 0
source: |
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #define KERNEL(F) \
    kernel void test_##F(global half *out, global const half *a, global const half *b) { \
      size_t id = get_global_id(0); \
      out[id] = F(a[id], b[id]), out[id + get_global_size(0)] = F(a[id], -b[id]); \
    }
  KERNEL(pow) KERNEL(powr)
buffers:
  a: half[30720] = as_half(ushort(1024 + i))
  b: half[30720] = if(a[i] == 1, 100, 13.5 / log2(a[i]))
  out: half[2][30720]
run: test_${F}(out, a, b)
global: 30720
expect:
  out: ${F}(a[j], if(i == 0, b[j], -b[j])) within if(device.profile == "EMBEDDED_PROFILE", 5, 4) ulp
