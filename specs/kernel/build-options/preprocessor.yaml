description: -D defines macros, and -I adds folders that are searched for headers.
rule: preprocessor-options
buffers:
  out: int[3]
run: report(out)
cases:
  - name: define
    options: -D BARE -D SIGNED=-7 -D TOKENS=2+3
    source: &report |
      kernel void report(global int *out) { out[0] = BARE; out[1] = SIGNED; out[2] = TOKENS * 10; }
    expect: {out: [1, -7, 32]}
  - name: define-otherwise
    description: The same source with other options is another program, whatever a cache remembers.
    options: "  -D BARE=4   -D SIGNED=BARE -D TOKENS=6 "
    source: *report
    expect: {out: [4, 4, 60]}
  - name: include-from-two-folders
    options: -I headers -I headers/inner
    source: &includes |
      #include <outer.h>
      #include "inner.h"
      kernel void report(global int *out) { out[0] = OUTER; out[1] = INNER; out[2] = SIBLING; }
    expect: {out: [1, 21, 20]}
  - name: header-not-on-the-path
    options: -I headers
    source: *includes
    error: CL_BUILD_PROGRAM_FAILURE
  - name: include-from-a-quoted-folder
    requires: opencl >= 2.2
    options: -I "more headers"
    source: |
      #include "further.h"
      kernel void report(global int *out) { out[get_global_id(0)] = FURTHER; }
    global: 3
    expect: {out: 300}
