#include "check.h"

kernel void fabs_scalars() {
    BEGIN;
    INPUT(float, negative, -1.25f);
    INPUT(float, negative_zero, -0.0f);
    INPUT(float, not_a_number, NAN);
    CHECK(fabs(negative) == 1.25f);
    CHECK(fabs(-negative) == 1.25f);
    CHECK(as_uint(fabs(negative_zero)) == 0);
    CHECK(isnan(fabs(not_a_number)));
#ifdef cl_khr_fp64
    INPUT(double, precise, -0x1.0000000000001p0);
    CHECK(fabs(precise) == 0x1.0000000000001p0);
#endif
    END(fabs_scalars);
}

kernel void fabs_vectors() {
    BEGIN;
    INPUT(float4, edges, -FLT_MAX, -FLT_MIN, -INFINITY, 7.0f);
    CHECK(all(fabs(edges) == (float4)(FLT_MAX, FLT_MIN, INFINITY, 7.0f)));
    CHECK(all(fabs(edges.wzy) == (float3)(7.0f, INFINITY, FLT_MIN)));
    END(fabs_vectors);
}
