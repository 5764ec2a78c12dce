// Many overloads in one kernel, which is far cheaper to build than a kernel for each.
#include "widths.h"

// Stores a result of element type T in the next table of `to`. Each table has the six rows of widths.h.
#define NEXT(N, T, to, value) STORE_##N(N, T, to, value); to += 6 * get_global_size(0);

// Whole vectors build faster than vstoren does. Only those of three lanes are not aligned.
#define WHOLE(N, T, to, value) ((global WIDE(T, N) *)(to + ROW(N) * get_global_size(0)))[get_global_id(0)] = (value)
#define STORE_1 WHOLE
#define STORE_2 WHOLE
#define STORE_3(N, T, to, value) PUT(3, to, value)
#define STORE_4 WHOLE
#define STORE_8 WHOLE
#define STORE_16 WHOLE

#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
#define WITH_LONG(code) code
#else
#define WITH_LONG(code)
#endif
