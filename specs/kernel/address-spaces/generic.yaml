description: An unqualified pointer reaches global, local and private memory, and can be asked which it points to.
rule: c:the-generic-address-space
requires: has("__opencl_c_generic_address_space")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  // Work-item n of each group gets a pointer into space n.
  #define CHOOSE \
    local int4 near; \
    int4 mine = 300; \
    size_t id = get_global_id(0); \
    if (get_local_id(0) == 1) near = 200; \
    int *spaces[3] = {(global int *)(far + id), (local int *)&near, (private int *)&mine}; \
    int *chosen = spaces[get_local_id(0)];
  __attribute__((noinline)) void bump(int *value) { *value += 1; }

  kernel void access(global int4 *far, global int *out) {
    CHOOSE
    bump(chosen);
    out[id] = id % 3 == 0 ? far[id].x : id % 3 == 1 ? near.x : mine.x;
  }
  kernel void convert(global int4 *far, global int *out) {
    CHOOSE
    global int *as_global = to_global(chosen);
    local int *as_local = to_local(chosen);
    private int *as_private = to_private(chosen);
    out[id] = id % 3 == 0 ? *as_global : id % 3 == 1 ? *as_local : *as_private;
  }
  kernel void convert_to_each(global int4 *far, global int *out) {
    CHOOSE
    int *cast[3] = {to_global(chosen), to_local(chosen), to_private(chosen)};
    // Where the spaces are one memory, a cast to another space can succeed. It must then keep the address.
    out[id] = 0;
    for (int space = 0; space < 3; space++)
      out[id] += cast[space] == chosen || (cast[space] == NULL && space != id % 3);
  }
  kernel void fence(global int4 *far, global int *out) {
    CHOOSE
    // Where local memory is a part of global memory, a global fence serves for it too.
    cl_mem_fence_flags flags = get_fence(chosen), both = CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE;
    out[id] = !(flags & ~both) && (id % 3 == 0 ? flags & CLK_GLOBAL_MEM_FENCE : id % 3 == 2 || flags);
  }
  kernel void built_ins(global int4 *far, global int *out) {
    CHOOSE
    frexp(8.0f, chosen);
    vstore2(vload2(0, chosen), 1, chosen);
    out[id] = chosen[2] + chosen[3];
  }
buffers:
  far: int4[6] = 100
  out: int[6]
global: 6
local: 3
cases:
  - {name: access, run: "access(far, out)", expect: {out: "cycle(101, 201, 301)"}}
  - name: convert
    rule: c:address-space-qualifier-functions
    run: convert(far, out)
    expect: {out: "cycle(100, 200, 300)"}
  - name: null-for-another-space
    rule: c:address-space-qualifier-functions
    run: convert_to_each(far, out)
    expect: {out: 3}
  - name: get-fence
    rule: c:address-space-qualifier-functions
    run: fence(far, out)
    expect: {out: 1}
  - {name: built-ins, run: "built_ins(far, out)", expect: {out: "cycle(104, 204, 304)"}}
