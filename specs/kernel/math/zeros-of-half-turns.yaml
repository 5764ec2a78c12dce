description: The zeros and poles of sinpi, cospi and tanpi have their prescribed signs at every exponent.
rule: c:additional-requirements-beyond-c99-tc2
requires:
  - opencl >= 1.1
  - (device.single_fp_config & CL_FP_INF_NAN) != 0
source: |
  kernel void zeros(global const float *whole, global const float *halfway, global float4 *out) {
    size_t at = get_global_id(0);
    out[at] = (float4)(sinpi(whole[at]), tanpi(whole[at]), cospi(halfway[at]), tanpi(halfway[at]));
  }
let:
  FRACTIONS: uint[4096] = random(0, 0x7FFFFF)
functions:
  with_exponent(n, exponent): floor(as_float(uint(n % 2 << 31 | 127 + exponent << 23 | FRACTIONS[n])))
  is_odd(x): fmod(x, 2) != 0
  zero(x): copysign(0.0, x)
buffers:
  whole: float[4096] = with_exponent(i, i / 2 % 128)
  halfway: float[4096] = with_exponent(i, i / 2 % 22) + 0.5
  out: float4[4096]
run: zeros(whole, halfway, out)
global: 4096
expect:
  out: >-
    float4(zero(whole[i]), zero(if(is_odd(whole[i]), -whole[i], whole[i])), 0.0, if(is_odd(floor(halfway[i])), -inf, inf))
