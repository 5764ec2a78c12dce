#include "check.h"

kernel void rotate_scalars() {
    BEGIN;
    INPUT(uint, word, 0x80000013u);
    INPUT(char, negative, -127);
    CHECK(rotate(word, 0u) == 0x80000013u);
    CHECK(rotate(word, 4u) == 0x00000138u);
    CHECK(rotate(word, 33u) == 0x00000027u);
    CHECK(rotate(negative, (char)1) == 3);
    END(rotate_scalars);
}

kernel void rotate_vectors() {
    BEGIN;
    INPUT(ushort4, counts, 1, 4, 15, 16);
    INPUT(int2, backwards, -1, -8);
    CHECK(all(rotate((ushort4)0x8421, counts) == (ushort4)(0x0843, 0x4218, 0xC210, 0x8421)));
    CHECK(all(rotate((int2)0x100, backwards) == (int2)(0x80, 1)));
    END(rotate_vectors);
}
