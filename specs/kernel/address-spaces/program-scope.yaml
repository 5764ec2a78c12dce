description: A program's global variables start at their initial values, or zero, and last from one launch to the next.
rule: [c:global-or-global, c:_initialization]
requires: has("__opencl_c_program_scope_global_variables")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  global int table[3] = {10, 20, 30};
  global int *global cursor = &table[1];
  global int zeroed;
  int next_ticket(void) { static global int ticket = 5; return ticket++; }
  kernel void look(global int4 *out) { *out = (int4)(table[1], *cursor, zeroed, next_ticket()); }
  kernel void change() { *cursor++ += 1; zeroed -= 7; }
buffers:
  out: int4[1]
steps:
  - {run: look(out), expect: {out: [20, 20, 0, 5]}}
  - run: change()
  - {run: look(out), expect: {out: [21, 30, -7, 6]}}
