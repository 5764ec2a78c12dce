// Conversions from the type FROM.
#include "widths.h"

#define CONVERT(N, to, TO, SUFFIX) PUT(N, to, SPELL(convert_, TO, N, SUFFIX)(GET(N, a)))
#define CAST(N, TO) (WIDE(TO, N))FIRST(N, a)

// Without a rounding mode, and with each of the four. SAT is _sat or nothing.
#define MODES(name, TO, SAT) \
  WIDE_KERNEL name(global TO *plain, global TO *rte, global TO *rtz, global TO *rtp, global TO *rtn, \
                   global const FROM *a) { \
    FOR_WIDTHS(CONVERT, plain, TO, SAT) \
    FOR_WIDTHS(CONVERT, rte, TO, SAT##_rte) \
    FOR_WIDTHS(CONVERT, rtz, TO, SAT##_rtz) \
    FOR_WIDTHS(CONVERT, rtp, TO, SAT##_rtp) \
    FOR_WIDTHS(CONVERT, rtn, TO, SAT##_rtn) \
  }

#ifdef WITHOUT_MODES
#define TO_INTEGER(TO) \
  WIDE_KERNEL to_##TO(global TO *wrapped, global TO *saturated, global TO *cast, global const FROM *a) { \
    FOR_WIDTHS(CONVERT, wrapped, TO, ) \
    FOR_WIDTHS(CONVERT, saturated, TO, _sat) \
    FILL(cast, CAST, TO) \
  }
#else
#define TO_INTEGER(TO) MODES(to_##TO, TO, ) MODES(saturate_to_##TO, TO, _sat)
#endif

#ifdef TO_REALS
MODES(to_float, float, )
#ifdef cl_khr_fp64
MODES(to_double, double, )
#endif
#ifdef cl_khr_fp16
MODES(to_half, half, )
#endif
#else
TO_INTEGER(char) TO_INTEGER(uchar) TO_INTEGER(short) TO_INTEGER(ushort) TO_INTEGER(int) TO_INTEGER(uint)
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64) || defined(__opencl_c_int64)
TO_INTEGER(long) TO_INTEGER(ulong)
#endif
#endif
