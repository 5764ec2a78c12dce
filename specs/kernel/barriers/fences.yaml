description: Stores on either side of a fence become visible in order, so whoever sees the flag also sees the data.
rule: c:legacy-mem-fence-functions
matrix:
  WRITER, READER: [[mem_fence, mem_fence], [write_mem_fence, read_mem_fence]]
requires: [opencl >= 1.1, device.max_work_group_size >= 64]
source: |
  // Nobody waits for a flag, since work-items need not run side by side. After the barrier every flag is up.
  #define PUBLISH(WRITER, READER, FLAGS) \
    size_t id = get_global_id(0), other = id ^ 33; \
    data[id] = flags[id] = 0; \
    barrier(FLAGS); \
    atomic_xchg(&data[id], x[id]); \
    WRITER(FLAGS); \
    atomic_xchg(&flags[id], 1); \
    int is_up = atomic_or(&flags[other], 0); \
    READER(FLAGS); \
    int early = atomic_or(&data[other], 0); \
    barrier(FLAGS); \
    out[id] = is_up ? early : data[other];
  #define FENCES(WRITER, READER) \
    kernel void local_##WRITER(global const int *x, global int *out, local int *data, local int *flags) { \
      PUBLISH(WRITER, READER, CLK_LOCAL_MEM_FENCE) \
    } \
    kernel void global_##WRITER(global const int *x, global int *out, global int *data, global int *flags) { \
      PUBLISH(WRITER, READER, CLK_GLOBAL_MEM_FENCE) \
    }
  FENCES(mem_fence, mem_fence)
  FENCES(write_mem_fence, read_mem_fence)
buffers:
  x: int[64] = random(1, 1000000)
  out: int[64]
global: 64
local: 64
expect:
  out: x[i ^ 33]
cases:
  - name: local
    run: local_${WRITER}(x, out, local(int[64]), local(int[64]))
  - name: global
    buffers: {data: "int[64]", flags: "int[64]"}
    run: global_${WRITER}(x, out, data, flags)
