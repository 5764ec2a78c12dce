#include "check.h"

kernel void bitselect_integers() {
    BEGIN;
    INPUT(uint, first, 0x12345678u);
    INPUT(uint, second, 0x9ABCDEF0u);
    INPUT(uchar4, masks, 0x00, 0xFF, 0x0F, 0x81);
    CHECK(bitselect(first, second, 0xFF00F00Fu) == 0x9A34D670u);
    CHECK(all(bitselect((uchar4)0xAA, (uchar4)0x55, masks) == (uchar4)(0xAA, 0x55, 0xA5, 0x2B)));
    END(bitselect_integers);
}

kernel void bitselect_reals() {
    BEGIN;
    INPUT(float, sign_bit, -0.0f);
    INPUT(float2, signs, -1.0f, 1.0f);
    CHECK(bitselect(3.0f, -8.0f, sign_bit) == -3.0f);
    CHECK(all(bitselect((float2)(5.0f, -6.0f), signs, (float2)sign_bit) == (float2)(-5.0f, 6.0f)));
    END(bitselect_reals);
}
