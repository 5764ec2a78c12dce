description: A short is negated as an int, so the low half of the negation of SHRT_MIN is SHRT_MIN again.
rule: [c:operators-unary, c:reinterpreting-types-using-as_type-and-as_typen]
source: |
  kernel void negate(global int *out, global const short *in) {
    int id = get_global_id(0);
    out[id] = as_short((ushort)-in[id]);
  }
buffers:
  out: int[2]
  in: short[2] = [32767, -32768]
run: negate(out, in)
global: 2
expect:
  out: [-32767, -32768]
