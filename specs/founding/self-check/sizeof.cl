#include "check.h"

#define CHECK_WIDTHS(type, bytes)                                                              \
    CHECK(sizeof(type) == bytes && sizeof(type##2) == 2 * bytes && sizeof(type##3) == 4 * bytes && \
          sizeof(type##4) == 4 * bytes && sizeof(type##8) == 8 * bytes && sizeof(type##16) == 16 * bytes)

kernel void sizeof_types() {
    BEGIN;
    CHECK_WIDTHS(char, 1);
    CHECK_WIDTHS(uchar, 1);
    CHECK_WIDTHS(short, 2);
    CHECK_WIDTHS(ushort, 2);
    CHECK_WIDTHS(int, 4);
    CHECK_WIDTHS(uint, 4);
    CHECK_WIDTHS(float, 4);
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
    CHECK_WIDTHS(long, 8);
    CHECK_WIDTHS(ulong, 8);
#endif
#ifdef cl_khr_fp64
    CHECK_WIDTHS(double, 8);
#endif
    CHECK(sizeof(size_t) == sizeof(ptrdiff_t));
    END(sizeof_types);
}

typedef struct {
    char tag;
    float4 value;
} Padded;

kernel void sizeof_expressions() {
    BEGIN;
    short values[5];
    int8 wide = 0;
    char small = 0;
    CHECK(sizeof(values) == 10);
    CHECK(sizeof(wide.lo) == 16);
    CHECK(sizeof(wide.s012) == 16);
    CHECK(sizeof(small + small) == 4);
    CHECK(sizeof(Padded) == 32);
    END(sizeof_expressions);
}
