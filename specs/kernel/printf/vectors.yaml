description: printf writes the lanes of a vector between commas, and applies flags, width and precision to each.
rule: c:printf-format-string
requires: opencl >= 1.2
source: |
  #ifdef cl_khr_fp16
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #endif
  kernel void floats() {
    printf("%.1v2hlf\n", (float2)(0.5f, 1.5f));
    printf("%.1v3hlf\n", (float3)(0.5f, 1.5f, 2.5f));
    printf("%.1v4hlf\n", (float4)(0.5f, 1.5f, 2.5f, 3.5f));
    printf("%.1v8hlf\n", (float8)(0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f));
    printf("%.0v16hlf\n", (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
  }
  kernel void other_styles() { printf("%.2v2hle %v2hlg\n", (float2)(1536, -0.5f), (float2)(0.25f, 1e6f)); }
  kernel void bases() {
    printf("%#v4hhx %v2ho %v2hlX\n", (uchar4)(1, 171, 16, 255), (ushort2)(8, 65535), (uint2)(10, UINT_MAX));
  }
  kernel void widths() { printf("[%4v2hld] [%-3v2hld] [%+03v2hld]\n", (int2)(1, 22), (int2)(1, 22), (int2)(1, -2)); }
  kernel void among_scalars() { printf("%c %v3hld %d %v2hhu %s\n", 'a', (int3)(1, 2, 3), 4, (uchar2)(5, 6), "z"); }
  #ifdef cl_khr_fp64
  kernel void doubles() { printf("%.10v3lf\n", (double3)(1 + 0x1p-30, -2, 0.5)); }
  #endif
  #ifdef cl_khr_fp16
  kernel void halves() { printf("%.2v4hf\n", (half4)(1.5h, -2.0h, 0.25h, 1024.0h)); }
  #endif
cases:
  - name: floats
    run: floats()
    stdout: |
      0.5,1.5
      0.5,1.5,2.5
      0.5,1.5,2.5,3.5
      0.5,1.5,2.5,3.5,4.5,5.5,6.5,7.5
      0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  - name: other-styles
    run: other_styles()
    stdout: |
      1.54e+03,-5.00e-01 0.25,1e+06
  - name: bases
    run: bases()
    stdout: |
      0x1,0xab,0x10,0xff 10,177777 A,FFFFFFFF
  - name: widths
    run: widths()
    stdout: |
      [   1,  22] [1  ,22 ] [+01,-02]
  - name: among-scalars
    run: among_scalars()
    stdout: |
      a 1,2,3 4 5,6 z
  - name: doubles
    requires: has("cl_khr_fp64")
    run: doubles()
    stdout: |
      1.0000000009,-2.0000000000,0.5000000000
  - name: halves
    requires: has("cl_khr_fp16")
    run: halves()
    stdout: |
      1.50,-2.00,0.25,1024.00
