#include "check.h"

kernel void convert_type_rounds() {
    BEGIN;
    INPUT(float, real, -2.75f);
    INPUT(float4, reals, 1.5f, 2.5f, -1.5f, -0.25f);
    INPUT(int, odd, 0x1000001);
    CHECK(convert_int(real) == -2);
    CHECK(all(convert_int4(reals) == (int4)(1, 2, -1, 0)));
    CHECK(all(convert_int4_rte(reals) == (int4)(2, 2, -2, 0)));
    CHECK(all(convert_int4_rtp(reals) == (int4)(2, 3, -1, 0)));
    CHECK(all(convert_int4_rtn(reals) == (int4)(1, 2, -2, -1)));
    CHECK(convert_float_rte(odd) == 0x1p24f);
    CHECK(convert_float_rtp(odd) == 0x1.000002p24f);
    END(convert_type_rounds);
}

kernel void convert_type_saturates() {
    BEGIN;
    INPUT(int4, wide, -200, -1, 200, 300);
    INPUT(float, huge, 1e20f);
    CHECK(all(convert_uchar4(wide) == (uchar4)(56, 255, 200, 44)));
    CHECK(all(convert_uchar4_sat(wide) == (uchar4)(0, 0, 200, 255)));
    CHECK(all(convert_char4_sat(wide) == (char4)(-128, -1, 127, 127)));
    CHECK(convert_short_sat(huge) == SHRT_MAX);
    CHECK(convert_uint_sat(-huge) == 0);
    END(convert_type_saturates);
}
