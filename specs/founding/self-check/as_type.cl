#include "check.h"

kernel void as_type_scalars() {
    BEGIN;
    INPUT(float, one, 1.0f);
    INPUT(float, negative_zero, -0.0f);
    INPUT(uint, bits, 0xC0200000u);
    INPUT(char, minus_two, -2);
    INPUT(ushort, high, 0x8001);
    CHECK(as_uint(one) == 0x3F800000u);
    CHECK(as_int(negative_zero) == INT_MIN);
    CHECK(as_float(bits) == -2.5f);
    CHECK(as_uchar(minus_two) == 254);
    CHECK(as_short(high) == -32767);
    END(as_type_scalars);
}

kernel void as_type_vectors() {
    BEGIN;
    INPUT(float4, reals, 1.0f, -2.0f, 0.5f, INFINITY);
    INPUT(char8, bytes, 0, 1, -1, 127, -128, 2, -2, 64);
    CHECK(all(as_uint4(reals) == (uint4)(0x3F800000u, 0xC0000000u, 0x3F000000u, 0x7F800000u)));
    CHECK(all(as_int3(reals) == (int3)(0x3F800000, -0x40000000, 0x3F000000)));
    CHECK(all(as_uchar8(bytes) == (uchar8)(0, 1, 255, 127, 128, 2, 254, 64)));
    END(as_type_vectors);
}
