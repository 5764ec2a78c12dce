description: A program that mixes address spaces, or writes where it may not, does not build.
rule: c:addr-spaces-conversions
source: |
  kernel void misuse(global int *far, local int *near, constant int *fixed, global const int *given) { ${body} }
error: CL_BUILD_PROGRAM_FAILURE
cases:
  - {name: valid, texts: {body: "*far = *near + *fixed + *given;"}, error: CL_SUCCESS}
  - {name: write-to-constant, rule: c:constant-or-constant, texts: {body: "*fixed = 1;"}}
  - {name: write-to-const, rule: c:global-or-global, texts: {body: "*given = 1;"}}
  - {name: local-as-global, texts: {body: "far = near;"}}
  - {name: constant-as-global, texts: {body: "far = (global int *)fixed;"}}
  - {name: initialised-local, rule: c:_initialization, texts: {body: "local int shared = 1; *far = shared;"}}
