#include "check.h"

kernel void hadd_rounds_down() {
    BEGIN;
    INPUT(int, three, 3);
    INPUT(short4, values, 1, -1, -4, 6);
    CHECK(hadd(three, 4) == 3);
    CHECK(hadd(-three, -4) == -4);
    CHECK(all(hadd(values, (short4)(0, 0, 1, 2)) == (short4)(0, -1, -2, 4)));
    END(hadd_rounds_down);
}

kernel void hadd_does_not_overflow() {
    BEGIN;
    INPUT(uint, top, UINT_MAX);
    INPUT(int2, ends, INT_MAX, INT_MIN);
    INPUT(uchar, byte, 255);
    CHECK(hadd(top, top - 1) == UINT_MAX - 1);
    CHECK(all(hadd(ends, ends) == (int2)(INT_MAX, INT_MIN)));
    CHECK(all(hadd(ends, ends.yx) == (int2)-1));
    CHECK(hadd(byte, (uchar)253) == 254);
    END(hadd_does_not_overflow);
}
