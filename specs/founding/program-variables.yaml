description: In OpenCL C, a program-scope variable starts with its initial value and keeps what a kernel stores in it.
rule: c:global-or-global
requires: has("__opencl_c_program_scope_global_variables")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  global int cells[4] = {5, 6, 7, 8};
  kernel void store(int base) { cells[get_global_id(0)] = base + get_global_id(0); }
  kernel void peek(global int *out) { out[get_global_id(0)] = cells[get_global_id(0)]; }
buffers:
  out: int[4]
steps:
  - run: peek(out)
    global: 4
    expect:
      out: 5 + i
  - run: store(int(20))
    global: 4
  - for: launch in 0..4
    steps:
      - write:
          out: poison
        run: peek(out)
        global: 4
        expect:
          out: 20 + i
