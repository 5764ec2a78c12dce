description: Global, constant, local and private memory each keep their own contents, through any valid pointer.
rule: c:constant-or-constant
source: |
  #define ID get_global_id(0)
  constant int primes[2][3] = {{2, 3, 5}, {7, 11, 13}};
  constant char word[] = "OpenCL";

  kernel void constant_table(global int *out) { out[ID] = primes[ID % 2][ID % 3]; }
  kernel void constant_text(global int *out) { out[ID] = word[ID % sizeof(word)]; }
  kernel void constant_in_kernel(global int *out) {
    constant short steps[4] = {-1, 10, -100};
    out[ID] = steps[ID % 4];
  }
  kernel void constant_choice(global int *out, constant int *given) { out[ID] = (ID % 2 ? given : primes[0])[ID % 3]; }
  kernel void constant_last(global int *out, constant int *given, int length) { out[ID] = given[length - 1 - ID]; }

  kernel void locals_apart(global int *out, local char *bytes, local int *words) {
    local short first[8];
    local int second[8];
    size_t id = get_local_id(0);
    bytes[id] = 1; words[id] = 20; first[id] = 300; second[id] = 4000 * ID;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = bytes[7 - id] + words[7 - id] + first[7 - id] + second[7 - id];
  }
  kernel void local_large(global int *out, local int *room, int length) {
    for (int at = get_local_id(0); at < length; at += 8) room[at] = at + get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = room[length - 1 - ID];
  }
  kernel void private_array(global int *out, int step) {
    int mine[256];
    for (int at = 0; at < 256; at++) mine[at * step % 256] = at + 1000 * ID;
    out[ID] = mine[ID * step % 256];
  }
  kernel void pointers(global int *out, global int *x) {
    global int *ends[2] = {x, x + 15};
    global int **chosen = &ends[ID % 2];
    global int *again = (global int *)((uintptr_t)*chosen - ID % 2 * sizeof(int));
    out[ID] = *again + (again - x) * 1000 + (again > x);
  }
  kernel void null_argument(global int *out, global int *absent, constant int *also, global int *present) {
    out[ID] = (absent == 0) + 2 * !also + 4 * (present != 0);
  }
  kernel void aliases(global int *out, global int *same) { out[ID] = 1; same[ID] += 2; out[ID] *= 5; }
  kernel void single_bytes(global uchar *out) { out[4 * ID + ID % 4] = 0; }
let:
  PRIMES: int[2][3] = 2, 3, 5, 7, 11, 13
buffers:
  x: int[16] = 100 + i
  out: int[16]
global: 16
local: if(device.max_work_group_size >= 8, 8, 1)
cases:
  - name: constant-table
    run: constant_table(out)
    expect: {out: "PRIMES[i % 2][i % 3]"}
  - name: constant-pointers
    source: |
      constant int primes[2][3] = {{2, 3, 5}, {7, 11, 13}};
      constant int *constant rows[2] = {primes[1], primes[0]};
      kernel void constant_pointers(global int *out) { size_t id = get_global_id(0); out[id] = rows[id % 2][id % 3]; }
    run: constant_pointers(out)
    expect: {out: "PRIMES[1 - i % 2][i % 3]"}
  - name: constant-text
    run: constant_text(out)
    expect: {out: "cycle(79, 112, 101, 110, 67, 76, 0)"}
  - name: constant-in-a-kernel
    run: constant_in_kernel(out)
    expect: {out: "cycle(-1, 10, -100, 0)"}
  - name: constant-argument-or-table
    run: constant_choice(out, x)
    expect: {out: "if(i % 2 == 1, x[i % 3], PRIMES[0][i % 3])"}
  - name: constant-argument-of-32-kib
    rule: [c:constant-or-constant, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE]
    requires: device.max_constant_buffer_size >= 65536
    buffers: {x: "int[8192] = random()"}
    run: constant_last(out, x, int(len(x)))
    expect: {out: "x[8191 - i]"}
  - name: locals-do-not-overlap
    rule: c:local-or-local
    run: locals_apart(out, local(char[9]), local(int[8]))
    local: 8
    expect: {out: 321 + 4000 * (i ^ 7)}
  - name: half-of-all-local-memory
    rule: [c:local-or-local, CL_DEVICE_LOCAL_MEM_SIZE]
    let: {LENGTH: device.local_mem_size / 8}
    run: local_large(out, local(int[LENGTH]), int(LENGTH))
    local: 8
    expect: {out: LENGTH - 1 - i + i / 8}
  - name: private-array
    rule: c:private-or-private
    run: private_array(out, int(77))
    expect: {out: 1001 * i}
  - name: pointer-arithmetic
    rule: [c:global-or-global, c:pointer-casting]
    run: pointers(out, x)
    expect: {out: "cycle(100, 14115)"}
  - name: null-arguments
    rule: clSetKernelArg
    run: null_argument(out, NULL, NULL, x)
    expect: {out: 7}
  - name: one-buffer-twice
    rule: [c:global-or-global, c:aliasing-rules]
    run: aliases(out, out)
    expect: {out: 15}
  - name: single-bytes
    rule: c:cl_khr_byte_addressable_store
    buffers: {out: "uchar[16][4] = 255"}
    run: single_bytes(out)
    expect: {out: "if(j == i % 4, 0, 255)"}
