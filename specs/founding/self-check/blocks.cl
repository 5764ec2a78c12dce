#include "check.h"

kernel void blocks_take_arguments() {
    BEGIN;
    int (^difference)(int, int) = ^(int a, int b) { return a - b; };
    INPUT(int, nine, 9);
    CHECK(difference(nine, 4) == 5);
    CHECK(difference(4, difference(nine, 1)) == -4);
    END(blocks_take_arguments);
}

kernel void blocks_capture_by_value() {
    BEGIN;
    INPUT(int, seven, 7);
    int factor = seven;
    int (^scale)(int) = ^(int x) { return factor * x; };
    factor = 0;
    CHECK(scale(3) == 21);
    CHECK(scale(scale(2)) == 98);
    END(blocks_capture_by_value);
}
