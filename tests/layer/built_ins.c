/* Built-in functions that are slightly wrong, by macros that go before the source. They need a Clang compiler. */
#include "layer.h"

#include <pthread.h>

enum { MAX_OPERANDS = 5 };
static const char ANY[] = "";

/*
 * `result` replaces a call whose operands have exactly these types. In it, the operands are a, b, c and so on, REAL is
 * the driver's function, and OFF(type, integer type, x, n) is x moved n ulp away from zero, if it is a normal number.
 * With ANY, every call is replaced, and the operands are not copied first. With no operand, the name is replaced.
 */
static const struct built_in {
    struct fault fault;
    const char *function;
    const char *operands[MAX_OPERANDS];
    const char *result;
} built_ins[] = {
    {{"founding.sizeof-wrong", "sizeof gives 12 for 16"},
     "sizeof", {ANY}, "sizeof(a) == 16 ? (size_t)12 : sizeof(a)"},
    {{"founding.as-type-wrong", "as_uint flips the lowest bit"},
     "as_uint", {ANY}, "__builtin_astype((a), uint) ^ 1u"},
    {{"founding.convert-type-wrong", "convert_int rounds to nearest"},
     "convert_int", {ANY}, "convert_int_rte(a)"},
    {{"founding.bitselect-wrong", "bitselect swaps its choices"},
     "bitselect", {ANY, ANY, ANY}, "REAL(b, a, c)"},
    {{"founding.fabs-wrong", "fabs keeps the sign"},
     "fabs", {ANY}, "copysign(REAL(a), a)"},
    {{"founding.hadd-wrong", "hadd rounds up"},
     "hadd", {ANY, ANY}, "rhadd(a, b)"},
    {{"founding.rotate-wrong", "rotate turns to the right"},
     "rotate", {ANY, ANY}, "REAL(a, (__typeof__(REAL(a, b)))-(b))"},
    {{"founding.output-lost", "printf prints nothing"},
     "printf", {NULL}, "0 && REAL"},
    {{"founding.constructors-see-wider-range", "get_global_size is 2 where it should be 1"},
     "get_global_size", {ANY}, "REAL(a) + (REAL(a) == 1)"},
    {{"control.prefix", "sin goes through the same macros and stays right: nothing should fail"},
     "sin", {"float"}, "REAL(a)"},
    {{"compiler.sin-float-ulp", "sin of float is 6 ulp off; 4 are allowed"},
     "sin", {"float"}, "OFF(float, int, REAL(a), 6)"},
    {{"compiler.exp-float4-ulp", "exp of float4 is 5 ulp off; 3 are allowed"},
     "exp", {"float4"}, "OFF(float4, int4, REAL(a), 5)"},
    {{"compiler.log-double-ulp", "log of double is 5 ulp off; 3 are allowed"},
     "log", {"double"}, "OFF(double, long, REAL(a), 5)"},
    {{"compiler.atan2-float2-ulp", "atan2 of float2 is 9 ulp off; 6 are allowed"},
     "atan2", {"float2", "float2"}, "OFF(float2, int2, REAL(a, b), 9)"},
    {{"compiler.pow-float-ulp", "pow of float is 20 ulp off; 16 are allowed"},
     "pow", {"float", "float"}, "OFF(float, int, REAL(a, b), 20)"},
    {{"compiler.cbrt-float8-ulp", "cbrt of float8 is 4 ulp off; 2 are allowed"},
     "cbrt", {"float8"}, "OFF(float8, int8, REAL(a), 4)"},
    {{"compiler.sqrt-double-ulp", "sqrt of double is 1 ulp off; it must be exact"},
     "sqrt", {"double"}, "OFF(double, long, REAL(a), 1)"},
    {{"compiler.rsqrt-float16-ulp", "rsqrt of float16 is 4 ulp off; 2 are allowed"},
     "rsqrt", {"float16"}, "OFF(float16, int16, REAL(a), 4)"},
    {{"compiler.erfc-float-ulp", "erfc of float is 20 ulp off; 16 are allowed"},
     "erfc", {"float"}, "OFF(float, int, REAL(a), 20)"},
    {{"compiler.tanh-float3-ulp", "tanh of float3 is 8 ulp off; 5 are allowed"},
     "tanh", {"float3"}, "OFF(float3, int3, REAL(a), 8)"},
    {{"compiler.cos-large", "cos of float reduces large arguments naively"},
     "cos", {"float"}, "fabs(a) > 1e6f ? REAL(fmod(a, 2 * M_PI_F)) : REAL(a)"},
    {{"compiler.log1p-naive", "log1p of float is log(1 + x)"},
     "log1p", {"float"}, "a == 0 ? a : log(1 + a)"},
    {{"compiler.expm1-naive", "expm1 of float is exp(x) - 1"},
     "expm1", {"float"}, "a == 0 ? a : exp(a) - 1"},
    {{"compiler.hypot-overflows", "hypot of float overflows early"},
     "hypot", {"float", "float"}, "isinf(a * a) ? INFINITY : REAL(a, b)"},
    {{"compiler.sinpi-zero-sign", "sinpi of float gives +0 for negative integers"},
     "sinpi", {"float"}, "REAL(a) == 0 && a != 0 ? 0.0f : REAL(a)"},
    {{"compiler.pow-nan-to-zero", "pow(NaN, 0) of float is NaN"},
     "pow", {"float", "float"}, "isnan(a) ? a : REAL(a, b)"},
    {{"compiler.fma-unfused", "fma of float rounds the product"},
     "fma", {"float", "float", "float"}, "as_float(as_int(REAL(a, b, -0.0f))) + c"},
    {{"compiler.fmin-nan", "fmin of float gives NaN when its second operand is"},
     "fmin", {"float", "float"}, "isnan(b) ? b : REAL(a, b)"},
    {{"compiler.round-ties-even", "round of float sends ties to even"},
     "round", {"float"}, "rint(a)"},
    {{"compiler.rint-ties-away", "rint of double sends ties away from zero"},
     "rint", {"double"}, "round(a)"},
    {{"compiler.ceil-zero-sign", "ceil of float gives +0 between -1 and 0"},
     "ceil", {"float"}, "a < 0 && a > -1 ? 0.0f : REAL(a)"},
    {{"compiler.copysign-zero", "copysign of float ignores the sign of -0"},
     "copysign", {"float", "float"}, "b == 0 ? fabs(a) : REAL(a, b)"},
    {{"compiler.remainder-is-fmod", "remainder of float2 is fmod"},
     "remainder", {"float2", "float2"}, "fmod(a, b)"},
    {{"compiler.ldexp-flushes", "ldexp of float flushes subnormal results"},
     "ldexp", {"float", "int"}, "fabs(REAL(a, b)) < FLT_MIN ? copysign(0.0f, a) : REAL(a, b)"},
    {{"compiler.ilogb-subnormal", "ilogb of a subnormal float is -127"},
     "ilogb", {"float"}, "a != 0 && fabs(a) < FLT_MIN ? -127 : REAL(a)"},
    {{"compiler.nextafter-zero", "nextafter of float stays at zero"},
     "nextafter", {"float", "float"}, "a == 0 ? a : REAL(a, b)"},
    {{"compiler.maxmag-tie", "maxmag of float gives its first operand on a tie"},
     "maxmag", {"float", "float"}, "fabs(a) == fabs(b) ? a : REAL(a, b)"},
    {{"compiler.sign-nan", "sign of a float NaN is NaN"},
     "sign", {"float"}, "isnan(a) ? a : REAL(a)"},
    {{"compiler.step-at-edge", "step of float is 0 at the edge"},
     "step", {"float", "float"}, "a == b ? 0.0f : REAL(a, b)"},
    {{"compiler.smoothstep-linear", "smoothstep of float4 is linear"},
     "smoothstep", {"float4", "float4", "float4"}, "clamp((c - a) / (b - a), 0.0f, 1.0f)"},
    {{"compiler.dot-drops-lane", "dot of double4 leaves out the last lane"},
     "dot", {"double4", "double4"}, "REAL(a.xyz, b.xyz)"},
    {{"compiler.cross-fourth-lane", "cross of float4 has 1 in its last lane"},
     "cross", {"float4", "float4"}, "(float4)(REAL(a, b).xyz, 1)"},
    {{"compiler.length-overflows", "length of float2 overflows early"},
     "length", {"float2"}, "sqrt(dot(a, a))"},
    {{"compiler.normalize-zero", "normalize of a zero float3 is NaN"},
     "normalize", {"float3"}, "all(a == 0) ? (float3)NAN : REAL(a)"},
    {{"compiler.abs-diff-overflows", "abs_diff of int wraps"},
     "abs_diff", {"int", "int"}, "abs(as_int(as_uint(a) - as_uint(b)))"},
    {{"compiler.add-sat-wraps", "add_sat of long does not saturate downwards"},
     "add_sat", {"long", "long"}, "a < 0 ? as_long(as_ulong(a) + as_ulong(b)) : REAL(a, b)"},
    {{"compiler.sub-sat-wraps", "sub_sat of uchar16 wraps"},
     "sub_sat", {"uchar16", "uchar16"}, "a - b"},
    {{"compiler.hadd-overflows", "hadd of uint loses the carry"},
     "hadd", {"uint", "uint"}, "(a + b) >> 1"},
    {{"compiler.rhadd-rounds-down", "rhadd of short3 rounds down"},
     "rhadd", {"short3", "short3"}, "hadd(a, b)"},
    {{"compiler.mul-hi-unsigned", "mul_hi of long takes its operands as unsigned"},
     "mul_hi", {"long", "long"}, "as_long(REAL(as_ulong(a), as_ulong(b)))"},
    {{"compiler.mad-sat-early", "mad_sat of int saturates the product first"},
     "mad_sat", {"int", "int", "int"}, "add_sat(REAL(a, b, 0), c)"},
    {{"compiler.mul24-unsigned", "mul24 of int does not extend the sign"},
     "mul24", {"int", "int"}, "as_int((as_uint(a) & 0xFFFFFF) * as_uint(b))"},
    {{"compiler.clz-zero", "clz of a zero ushort is 32"},
     "clz", {"ushort"}, "(ushort)(a ? REAL(a) : 32)"},
    {{"compiler.popcount-low-half", "popcount of ulong2 counts 32 bits"},
     "popcount", {"ulong2"}, "REAL(a & 0xFFFFFFFFul)"},
    {{"compiler.rotate-large-count", "rotate of uchar gives 0 for counts from 8"},
     "rotate", {"uchar", "uchar"}, "(uchar)(b < 8 ? REAL(a, b) : 0)"},
    {{"compiler.upsample-sign", "upsample of int extends the low half's sign"},
     "upsample", {"int", "uint"}, "REAL(a, b) | (long)as_int(b)"},
    {{"compiler.max-signed", "max of ulong compares as signed"},
     "max", {"ulong", "ulong"}, "as_ulong(REAL(as_long(a), as_long(b)))"},
    {{"compiler.select-nonzero", "select of int4 tests for non-zero, not the top bit"},
     "select", {"int4", "int4", "int4"}, "REAL(a, b, c != 0)"},
    {{"compiler.isnan-vector-one", "isnan of float8 gives 1, not -1"},
     "isnan", {"float8"}, "-REAL(a)"},
    {{"compiler.isnotequal-nan", "isnotequal of float is false for NaN"},
     "isnotequal", {"float", "float"}, "islessgreater(a, b)"},
    {{"compiler.isnormal-subnormal", "isnormal of double is true for subnormals"},
     "isnormal", {"double"}, "isfinite(a) && a != 0"},
    {{"compiler.any-last-lane", "any of char16 misses the last lane"},
     "any", {"char16"}, "REAL(a.lo) | REAL(a.s89ab) | REAL(a.scde)"},
    {{"compiler.convert-sat-nan", "convert_int_sat of a float NaN is INT_MIN"},
     "convert_int_sat", {"float"}, "isnan(a) ? INT_MIN : REAL(a)"},
    {{"compiler.convert-sat-negative", "convert_uchar4_sat of int4 wraps negative values"},
     "convert_uchar4_sat", {"int4"}, "convert_uchar4(min(a, 255))"},
    {{"compiler.convert-rte-ties", "convert_int_rte of float sends ties away from zero"},
     "convert_int_rte", {"float"}, "REAL(round(a))"},
    {{"compiler.convert-rtn-truncates", "convert_long_rtn of double truncates"},
     "convert_long_rtn", {"double"}, "convert_long(a)"},
    {{"compiler.convert-rtz-nearest", "convert_float_rtz of uint rounds to nearest"},
     "convert_float_rtz", {"uint"}, "convert_float(a)"},
    {{"compiler.convert-rtp-nearest", "convert_float2_rtp of double2 rounds to nearest"},
     "convert_float2_rtp", {"double2"}, "convert_float2(a)"},
    {{"compiler.shuffle-mask-unreduced", "shuffle of int4 clamps its mask instead of wrapping it"},
     "shuffle", {"int4", "uint4"}, "REAL(a, min(b, 3u))"},
    {{"compiler.shuffle2-first-only", "shuffle2 of float8 reads only its first vector"},
     "shuffle2", {"float8", "float8", "uint8"}, "REAL(a, a, c)"},
    {{"compiler.vload3-stride", "vload3 steps by 4 elements"},
     "vload3", {ANY, ANY}, "REAL(0, (b) + 4 * (a))"},
    {{"compiler.vstore8-offset", "vstore8 rounds its offset down to an even one"},
     "vstore8", {ANY, ANY, ANY}, "REAL(a, (b) & ~(size_t)1, c)"},
    {{"compiler.vloada-half3-stride", "vloada_half3 steps by 3 elements"},
     "vloada_half3", {ANY, ANY}, "vload_half3(a, b)"},
    {{"compiler.vstore-half-rtz", "vstore_half_rtz rounds to nearest"},
     "vstore_half_rtz", {ANY, ANY, ANY}, "vstore_half_rte(a, b, c)"},
    {{"compiler.atomic-xchg-result", "atomic_xchg returns the new value"},
     "atomic_xchg", {ANY, ANY}, "REAL(a, b), (b)"},
    {{"compiler.atomic-dec-result", "atomic_dec returns the new value"},
     "atomic_dec", {ANY}, "REAL(a) - 1"},
    {{"compiler.atomic-xor-is-or", "atomic_xor sets bits and never clears them"},
     "atomic_xor", {ANY, ANY}, "atomic_or(a, b)"},
    {{"compiler.strided-copy-dense", "async_work_group_strided_copy ignores its stride"},
     "async_work_group_strided_copy", {ANY, ANY, ANY, ANY, ANY}, "REAL(a, b, c, 1, e)"},
    {{"compiler.global-offset-y", "get_global_offset(1) is 0"},
     "get_global_offset", {ANY}, "(a) == 1 ? 0 : REAL(a)"},
    {{"compiler.num-groups-z", "get_num_groups(2) is 1"},
     "get_num_groups", {ANY}, "(a) == 2 ? 1 : REAL(a)"},
    {{"compiler.image-array-size", "get_image_array_size is one too low"},
     "get_image_array_size", {ANY}, "REAL(a) - 1"},
    {{"compiler.write-imageui-alpha", "write_imageui writes blue as alpha"},
     "write_imageui", {ANY, ANY, ANY}, "REAL(a, b, (c).xyzz)"},
};
REGISTER(built_ins);

/* Writes `format` for each operand, with its letter as argument 1 and its type as argument 2. */
static void each_operand(FILE *out, const struct built_in *row, const char *format, const char *separator) {
    for (int index = 0; index < MAX_OPERANDS && row->operands[index]; index++) {
        fputs(index ? separator : "", out);
        fprintf(out, format, 'a' + index, row->operands[index]);
    }
}

/* Both branches must compile, so operands of other types reach the wrong one as zeros. */
static void write_typed_call(FILE *out, const struct built_in *row) {
    fputs("__builtin_choose_expr(", out);
    each_operand(out, row, "_Generic((%1$c), %2$s: 1, default: 0)", " && ");
    fputs(", ({ ", out);
    each_operand(out, row, "%2$s clt_%1$c = _Generic((%1$c), %2$s: (%1$c), default: (%2$s)0);", " ");
    fputs(" CLT_WRONG(CLT_REAL, CLT_OFF, ", out);
    each_operand(out, row, "clt_%c", ", ");
    fputs("); }), CLT_REAL(", out);
    each_operand(out, row, "%c", ", ");
    fputs("))", out);
}

static void write_macros(FILE *out, const struct built_in *row) {
    /* PoCL renames its built-ins with macros. */
    fprintf(out, "#ifdef %1$s\n#undef %1$s\n#define CLT_REAL _cl_%1$s\n#else\n#define CLT_REAL %1$s\n#endif\n",
            row->function);
    if (!row->operands[0]) {
        fprintf(out, "#define CLT_WRONG(REAL) %s\n#define %s CLT_WRONG(CLT_REAL)\n", row->result, row->function);
        return;
    }
    fputs("#define CLT_OFF(T, I, x, n) ({ T clt_x = x; isnormal(clt_x) ? as_##T(as_##I(clt_x) + n) : clt_x; })\n", out);
    fputs("#define CLT_WRONG(REAL, OFF, ", out);
    each_operand(out, row, "%c", ", ");
    fprintf(out, ") (%s)\n#define %s(", row->result, row->function);
    each_operand(out, row, "%c", ", ");
    fputs(") ", out);
    if (row->operands[0] == ANY) {
        fputs("CLT_WRONG(CLT_REAL, CLT_OFF, ", out);
        each_operand(out, row, "%c", ", ");
        fputs(")", out);
    } else {
        write_typed_call(out, row);
    }
    fputs("\n", out);
}

static char *prefix;

static void make_prefix(void) {
    const struct built_in *row = PLANTED_ROW(built_ins);
    if (!row)
        return;
    size_t size;
    FILE *out = open_memstream(&prefix, &size);
    bool needs_double = row->operands[0] && strstr(row->operands[0], "double");
    fprintf(out, "#if %s\n", needs_double ? "defined(cl_khr_fp64) && __OPENCL_C_VERSION__ >= 120" : "1");
    write_macros(out, row);
    fputs("#endif\n#line 1\n", out);
    fclose(out);
}

const char *source_prefix(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_prefix);
    return prefix;
}
