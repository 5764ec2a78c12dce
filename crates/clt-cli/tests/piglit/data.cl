// The first word of a test's name is the result that it must get. Each kernel copies bytes.
/*!
[config]
name: Literals, lists and tolerances
kernel_name: copy
global_size: 4 0 0

[test]
name: pass integers wrap, and a leading zero is octal
arg_in:  0 buffer char[4] 255 -129 010 0X7f
arg_out: 1 buffer uchar[4] -1 127 8 +127

[test]
name: fail one wrong element
arg_in:  0 buffer char[4] 1 2 3 4
arg_out: 1 buffer char[4] 1 2 3 5

[test]
name: pass a continued line has no separator
arg_in:  0 buffer int[1] 1\   # a comment
\
2
arg_out: 1 buffer int[1] 12

[test]
name: pass the ends of 64 bits
global_size: 16 0 0
arg_in:  0 buffer long[2] -9223372036854775808 0xffffffffffffffff
arg_out: 1 buffer ulong[2] 9223372036854775808 18446744073709551615 tolerance 0

[test]
name: pass repeat passes over padding, and need not divide the length
global_size: 8 0 0
arg_in:  0 buffer char3[2] repeat 1 2 3 4
arg_out: 1 buffer char3[2] 1 2 3 4 1 2

[test]
name: pass repeat may be longer than the buffer
arg_in:  0 buffer short[2] REPEAT 1 2 3
arg_out: 1 buffer short2[1] repeat 1 2 9

[test]
name: fail an output that was never written
global_size: 1 0 0
arg_in:  0 buffer char[4] repeat 0
arg_out: 1 buffer char[4] repeat 0

[test]
name: pass an output starts as its input, in another type
global_size: 1 0 0
arg_in:  0 buffer char[1] 9
arg_in:  1 buffer int[1] 0x01010101
arg_out: 1 buffer char[4] 9 1 1 1

[test]
name: fail an output of another type
global_size: 1 0 0
arg_in:  0 buffer char[1] 9
arg_in:  1 buffer int[1] random
arg_out: 1 buffer char[4] 8 1 1 1

[test]
name: pass an integer within its tolerance
arg_in:  0 buffer int[1] -1
arg_out: 1 buffer int[1] 1 tolerance 2

[test]
name: fail an integer past its tolerance
arg_in:  0 buffer int[1] -2
arg_out: 1 buffer int[1] 1 tolerance 2

[test]
name: pass reals in every form
global_size: 24 0 0
arg_in:  0 buffer float[6] 0.1 -0x1.8p1 0x10 010 -INFINITY 1e-45
arg_out: 1 buffer uint[6] 0x3dcccccd 0xc0400000 0x41800000 0x41200000 0xff800000 1

[test]
name: pass a double that no short decimal is
global_size: 8 0 0
arg_in:  0 buffer ulong[1] 0x3fb999999999999b
arg_out: 1 buffer double[1] 0.1 tolerance 1 ulp

[test]
name: pass halves are truncated
arg_in:  0 buffer half[2] 0.3 inf
arg_out: 1 buffer ushort[2] 0x34cc 0x7c00

[test]
name: pass the sign of zero is not judged
arg_in:  0 buffer float[1] -0
arg_out: 1 buffer float[1] 0

[test]
name: pass any NaN is a NaN
arg_in:  0 buffer uint[1] 0xffc00123
arg_out: 1 buffer float[1] nan

[test]
name: fail a number is no NaN
arg_in:  0 buffer float[1] 1
arg_out: 1 buffer float[1] nan tolerance 4 ulp

[test]
name: fail the other infinity
arg_in:  0 buffer float[1] -inf
arg_out: 1 buffer float[1] inf

[test]
name: fail a number is not the largest float
arg_in:  0 buffer float[1] 1
arg_out: 1 buffer float[1] 0x1.fffffep127 tolerance 2 ulp

[test]
name: fail a guard of half NaNs that was overwritten
arg_in:  0 buffer half[2] 1 2
arg_out: 1 buffer half[2] 1 0xdeadp1

[test]
name: pass an ulp is the gap above a power of two
global_size: 12 0 0
arg_in:  0 buffer float[3] 0x1.000004p0 0x1.fffff8p-1 0x1.800004p0
arg_out: 1 buffer float3[1] 1 1 1.5 tolerance 2 ulp

[test]
name: fail one ulp too many beside a power of two
global_size: 8 0 0
arg_in:  0 buffer float[2] 1 0x1.800006p0
arg_out: 1 buffer float[2] 1 1.5 tolerance 2 ulp

[test]
name: fail one ulp too many at a power of two
arg_in:  0 buffer float[1] 0x1.000006p0
arg_out: 1 buffer float[1] 1 tolerance 2 ulp

[test]
name: pass a plain tolerance is absolute
arg_in:  0 buffer float[1] 1.09
arg_out: 1 buffer float[1] 1 tolerance 0.1

[test]
name: fail past a plain tolerance
arg_in:  0 buffer float[1] 1.11
arg_out: 1 buffer float[1] 1 tolerance 0.1

[test]
name: pass so many ulp mean any value
arg_in:  0 buffer float[1] nan
arg_out: 1 buffer float[1] 1 tolerance 16777216 ulp

[test]
name: pass an output that must differ, and does
expect_test_fail: true
arg_in:  0 buffer char2[2] 1 2 3 4
arg_out: 1 buffer char2[2] 1 2 3 6 tolerance 1

[test]
name: fail an output that must differ, and is near enough
expect_test_fail: 1
arg_in:  0 buffer char2[2] 1 2 3 4
arg_out: 1 buffer char2[2] 1 2 3 5 tolerance 1

[test]
name: pass reals that must differ, and do
expect_test_fail: true
global_size: 8 0 0
arg_in:  0 buffer float[2] nan 0x1.800004p0
arg_out: 1 buffer float[2] nan 1.5 tolerance 1 ulp

[test]
name: fail reals that must differ, and are near enough
expect_test_fail: true
global_size: 12 0 0
arg_in:  0 buffer float[3] nan -inf 0x1.800002p0
arg_out: 1 buffer float[3] nan -inf 1.5 tolerance 1 ulp

[test]
name: pass an infinity that must differ, and does
expect_test_fail: true
arg_in:  0 buffer float[1] 1
arg_out: 1 buffer float[1] inf tolerance 1 ulp
!*/

kernel void copy(global const char *from, global char *to) {
	to[get_global_id(0)] = from[get_global_id(0)];
}
