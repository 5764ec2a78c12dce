// Tests a scalar and every vector width in one kernel.
//
// The operands a, b and c are flat arrays with one scalar for each work-item, and their length is a multiple of 48.
// A result has six rows of that length: row 0 is computed with scalars, and rows 1 to 5 with vectors of 2, 3, 4, 8
// and 16. So out[i][j] comes from a[j] in every row, and the row of a mismatch tells its width.
//
// Vectorising such a kernel again, across work-items, would be most of a CPU driver's work. So they are declared with
// WIDE_KERNEL, whose hint says that they use vectors already, and are run with `local: 1`.

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define WIDE_KERNEL kernel __attribute__((vec_type_hint(int16))) void

#define PASTE(left, right) left##right
#define JOIN(left, right) PASTE(left, right)

// WIDE(float, 4) is float4, and WIDE(float, 1) is float.
#define WIDE(name, N) JOIN(name, SUFFIX_##N)
#define SUFFIX_1
#define SUFFIX_2 2
#define SUFFIX_3 3
#define SUFFIX_4 4
#define SUFFIX_8 8
#define SUFFIX_16 16

// SPELL(convert_, int, 4, _sat) is convert_int4_sat. The prefix comes last, as convert_int may itself be a macro.
#define SPELL(prefix, type, N, suffix) JOIN(prefix, JOIN(WIDE(type, N), suffix))

#define ROW(N) ((N > 1) + (N > 2) + (N > 3) + (N > 4) + (N > 8))
#define vload1(at, from) (from)[at]
#define vstore1(value, at, to) (to)[at] = (value)

#define GET(N, from) vload##N(get_global_id(0), from)
#define PUT(N, to, value) vstore##N(value, get_global_id(0), to + ROW(N) * get_global_size(0))

// The scalar beside the first lane of GET(N, from), for overloads that mix vectors and scalars.
#define FIRST(N, from) from[get_global_id(0) * N]

// Runs the statement STEP(N, x, y, z) for each width, in as many work-items as there are vectors.
#define AT_WIDTH(N, STEP, x, y, z) if (get_global_id(0) < get_global_size(0) / N) { STEP(N, x, y, z); }
#define FOR_WIDTHS(STEP, x, y, z) \
  AT_WIDTH(1, STEP, x, y, z) AT_WIDTH(2, STEP, x, y, z) AT_WIDTH(3, STEP, x, y, z) \
  AT_WIDTH(4, STEP, x, y, z) AT_WIDTH(8, STEP, x, y, z) AT_WIDTH(16, STEP, x, y, z)

// Fills the rows of `to` with the expression FORM(N, F).
#define FILL_ROW(N, to, FORM, F) PUT(N, to, FORM(N, F))
#define FILL(to, FORM, F) FOR_WIDTHS(FILL_ROW, to, FORM, F)

#define CALL1(N, F) F(GET(N, a))
#define CALL2(N, F) F(GET(N, a), GET(N, b))
#define CALL3(N, F) F(GET(N, a), GET(N, b), GET(N, c))
#define CALL2_SCALAR(N, F) F(GET(N, a), FIRST(N, b))
#define CALL3_SCALARS(N, F) F(GET(N, a), FIRST(N, b), FIRST(N, c))
#define PREFIX(N, OP) (OP GET(N, a))
#define INFIX(N, OP) (GET(N, a) OP GET(N, b))

// Kernels with a result of type R and operands of types A, B and C.
#define KERNEL1(name, R, A, FORM, F) WIDE_KERNEL name(global R *out, global const A *a) { FILL(out, FORM, F) }
#define KERNEL2(name, R, A, B, FORM, F) \
  WIDE_KERNEL name(global R *out, global const A *a, global const B *b) { FILL(out, FORM, F) }
#define KERNEL3(name, R, A, B, C, FORM, F) \
  WIDE_KERNEL name(global R *out, global const A *a, global const B *b, global const C *c) { FILL(out, FORM, F) }

// The kernel test_F, for a function whose operands and result are all of type T.
#define UNARY(F) KERNEL1(test_##F, T, T, CALL1, F)
#define BINARY(F) KERNEL2(test_##F, T, T, T, CALL2, F)
#define TERNARY(F) KERNEL3(test_##F, T, T, T, T, CALL3, F)
