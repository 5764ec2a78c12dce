description: >-
  Drivers print infinities and NaNs by a path of their own. It keeps the text around the conversion, and obeys its
  width and flags.
rule: c:printf-format-string
requires: [opencl >= 1.2, (device.single_fp_config & CL_FP_INF_NAN) != 0]
source: |
  kernel void show(int which, float infinity, float no_number) {
    if (which == 0) printf("it is %f, as before\n", infinity);
    if (which == 0) printf("it is %e, as before\n", no_number);
    if (which == 0) printf("first %g, then %d, last %A, and the end\n", -infinity, 5, infinity);
    if (which == 1) printf("[%12f] [%-12e] [%.1f]\n", infinity, -infinity, infinity);
    if (which == 2) printf("[%+f] [% f] [%012f]\n", infinity, infinity, infinity);
    if (which == 3) printf("lanes %v4hlg, and the end\n", (float4)(1, infinity, no_number, 2));
  }
texts:
  inf_text: inf(inity)?
  nan_text: -?nan([(][^)]*[)])?
run: show(int(WHICH), float(inf), float(nan))
cases:
  - name: among text
    let: {WHICH: 0}
    check: >-
      matches(stdout, concat("^it is ${inf_text}, as before\nit is ${nan_text}, as before\n",
      "first -${inf_text}, then 5, last INF(INITY)?, and the end\n$"))
  - name: with a width or a precision
    let: {WHICH: 1}
    check: 'matches(stdout, "^.( {9}inf| {4}infinity). .(-inf {8}|-infinity {3}). .${inf_text}.\n$")'
  - name: with flags
    description: The flag 0 does not pad an infinity with zeros.
    let: {WHICH: 2}
    check: 'matches(stdout, "^.[+]${inf_text}. . ${inf_text}. .( {9}inf| {4}infinity).\n$")'
  - name: in a vector
    let: {WHICH: 3}
    check: matches(stdout, "^lanes 1,${inf_text},${nan_text},2, and the end\n$")
