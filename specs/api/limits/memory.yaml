description: The largest buffers hold what is put at their ends and between, for the host and for kernels.
import: scarcity.yaml
source: |
  #define OFFSET(place) ((size_t)place.y << 16 << 16 | place.x)
  kernel void swap(global uchar *huge, global const uint2 *places, global uchar *found) {
    size_t id = get_global_id(0);
    found[id] = huge[OFFSET(places[id])];
    huge[OFFSET(places[id])] = 200 + id;
  }
  kernel void look_up(constant uchar *huge, global const uint2 *places, global uchar *found) {
    size_t id = get_global_id(0);
    found[id] = huge[OFFSET(places[id])];
  }
let:
  SIZE: device.max_mem_alloc_size
  # The last byte, and others that are a power of two from the first, where a short offset would land.
  PLACES: >-
    ulong[16] = if(i == 15, SIZE - 1, if(i >= 12 && (1 << (i + 19)) < SIZE - 1, 1 << (i + 19), i * (SIZE / 16 - 1)))
host:
  marks: uchar[16] = 1 + i
  got: uchar[16]
buffers:
  places: uint2[16] = uint(PLACES[i] >> 32 * lane)
  found: uchar[16]
procedures:
  mark_and_run(name):
    - for: n in 0..16
      steps:
        - call: clEnqueueWriteBuffer(queue, huge, offset = PLACES[n], size = 1, ptr = address(marks[n]))
    - call: made = clCreateKernel(program, name)
    - call: clSetKernelArg(made, 0, arg_value = huge)
    - call: clSetKernelArg(made, 1, arg_value = places)
    - call: clSetKernelArg(made, 2, arg_value = found)
    - do: launch_if_there_is_room(made, [16], NULL)
      expect: {found: marks}
  use_buffer():
    - do: allocate(CL_MEM_READ_WRITE, SIZE)
      check: huge.size == SIZE
    - do: mark_and_run("swap")
    - for: n in 0..16
      steps:
        - call: clEnqueueReadBuffer(queue, huge, offset = PLACES[n], size = 1, ptr = address(got[n]))
    - expect: {got: 200 + i}
  use_table():
    - do: allocate(CL_MEM_READ_ONLY, SIZE)
    - do: mark_and_run("look_up")
cases:
  - name: the largest buffer
    rule: CL_DEVICE_MAX_MEM_ALLOC_SIZE
    steps:
      - do: require_cheap(SIZE)
      - do: use_buffer()
  - name: the largest buffer, whatever it costs
    rule: CL_DEVICE_MAX_MEM_ALLOC_SIZE
    tags: [slow]
    do: use_buffer()
  - name: the largest constant buffer
    rule: CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE
    let: &constant {SIZE: "min(device.max_constant_buffer_size, device.max_mem_alloc_size)"}
    steps:
      - do: require_cheap(SIZE)
      - do: use_table()
  - name: the largest constant buffer, whatever it costs
    rule: CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE
    tags: [slow]
    let: *constant
    do: use_table()
  - name: gigabytes are filled
    rule: [CL_DEVICE_MAX_MEM_ALLOC_SIZE, clEnqueueFillBuffer]
    tags: [slow]
    timeout: 5m
    requires: opencl >= 1.2
    let:
      SIZE: min(min(device.max_mem_alloc_size, device.global_mem_size / 2), 17 << 28) / 64 * 64
      PATTERN: int16(0x0e0d0c0b)
    steps:
      - do: allocate(CL_MEM_READ_WRITE, SIZE)
      - call: clEnqueueFillBuffer(queue, huge, PATTERN, event = receipt)
        error: SHORTAGES
      - do: require_acceptance()
      - run: swap(huge, places, found)
        global: 16
        expect:
          found: 11 + PLACES[i] % 4
