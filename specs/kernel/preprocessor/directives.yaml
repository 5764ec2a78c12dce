description: The preprocessor is that of C99.
rule: c:preprocessor-directives-and-macros
requires: opencl >= 1.2
source: |
  #define KERNEL(name, a, b, c) kernel void name(global int *out) { out[0] = a; out[1] = b; out[2] = c; }
  #define TEXT(x) #x
  #define EXPANDED_TEXT(x) TEXT(x)
  #define JOIN(a, b) a##b
  #define THOUSAND 1000
  #define TWICE(x) (2 * (x))
  #define APPLY(f, x) f(x)
  KERNEL(operators, sizeof(TEXT(THOUSAND)), sizeof(EXPANDED_TEXT(THOUSAND)), JOIN(THOU, SAND) + JOIN(4, 2))

  enum { itself = 5 };
  #define itself (itself + 1)
  KERNEL(rescanning, itself, APPLY(TWICE, TWICE(3)), JOIN(, 7))

  #if defined(THOUSAND) && THOUSAND / 10 == 100 && !UNDEFINED
  #  define FIRST 1
  #else
  #  error The wrong branch.
  #endif
  #undef THOUSAND
  #ifdef THOUSAND
  #  define SECOND 0
  #elif -1 < 0u
  #  define SECOND 1
  #elif 1 << 40 > 0x7fffffff
  #  define SECOND 2
  #endif
  #if 0
  This is not OpenCL C.
  #endif
  #pragma unknown_pragmas_are_ignored
  KERNEL(conditions, FIRST, SECOND, 1 /* + 1 */ + 1\
  0)

  #line 500 "renamed.cl"
  KERNEL(position, __LINE__, sizeof(__FILE__), sizeof(__func__))
buffers:
  out: int[3]
cases:
  - {name: quote-and-paste, run: operators(out), expect: {out: [9, 5, 1042]}}
  - {name: rescanning, run: rescanning(out), expect: {out: [6, 12, 7]}}
  - {name: conditions, run: conditions(out), expect: {out: [1, 2, 11]}}
  - {name: position, run: position(out), expect: {out: [500, 11, 9]}}
  - name: error
    source: |
      #error Stop here.
      kernel void unused(global int *out) { *out = 1; }
    run: unused(out)
    error: CL_BUILD_PROGRAM_FAILURE
  - name: variadic-macros
    rule: [c:preprocessor-directives-and-macros, c:restrictions]
    requires: has("CL3.0")
    options: -cl-std=CL3.0
    source: |
      #define STORE(to, ...) vstore3((int3)(__VA_ARGS__), 0, to)
      kernel void variadic(global int *out) { STORE(out, CL_VERSION_2_0, CL_VERSION_3_0, out != NULL); }
    run: variadic(out)
    expect: {out: [200, 300, 1]}
