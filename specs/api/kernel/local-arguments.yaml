description: Local arguments get the room last asked for, aligned, and apart from each other and from local variables.
rule: clSetKernelArg
source: |
  // The count comes in a buffer, so that only the local arguments need be set again.
  kernel void stage(global int *intact, global const int *words, local volatile int *first,
                    local volatile int *second) {
    local volatile int own[16];
    int count = *words, mark = 10000 * get_group_id(0), good = 0;
    for (int n = 0; n < 16; n++) own[n] = 7;
    for (int n = 0; n < count; n++) first[n] = mark + n + 8;
    for (int n = 0; n < count; n++) second[n] = -mark - n;
    for (int n = 0; n < count; n++) good += first[n] == mark + n + 8 && second[n] == -mark - n && own[n % 16] == 7;
    intact[get_group_id(0)] = good;
  }
  kernel void stage_more(global int *out) {
    local volatile int own[${MOST}];
    for (int n = 0; n < ${MOST}; n++) own[n] = out[n];
    out[0] = own[out[1]];
  }
  kernel void mixed(global int *out, local volatile char *a, local volatile int4 *b, local volatile char *c,
                    local volatile short *d, local volatile int16 *e, local volatile char *f) {
    for (int n = 0; n < 3; n++) { a[n] = 1; d[n] = 4; }
    *b = 2; *c = 3; *e = 5; *f = 6;
    int4 four = *b;
    int16 sixteen = *e;
    out[0] = a[0] + a[2]; out[1] = four.x + four.w; out[2] = *c; out[3] = d[0] + d[2];
    out[4] = sixteen.s0 + sixteen.sf; out[5] = *f;
    out[6] = (size_t)b % 16 + (size_t)d % 2 + (size_t)e % 64;
  }
let:
  MOST: min(3000, device.local_mem_size / 12)
buffers:
  intact: int[8]
  words: int[1] = 0
procedures:
  resize(count):
    - call: clSetKernelArg(stage, 2, 4 * count, NULL)
    - call: clSetKernelArg(stage, 3, 4 * count, NULL)
  use(count):
    - write: {words: count, intact: poison}
      call: clEnqueueNDRangeKernel(queue, stage, 1, NULL, [8], [1])
      expect: {intact: count}
setup:
  - call: stage = clCreateKernel(program, "stage")
  - call: clSetKernelArg(stage, 0, arg_value = intact)
  - call: clSetKernelArg(stage, 1, arg_value = words)
cases:
  - name: they grow and shrink between launches
    steps:
      - for: count in [1, MOST / 3, MOST, 5, MOST]
        steps:
          - do: resize(count)
          - do: use(count)
          - do: use(count)

  - name: only one of them grows
    matrix:
      GROWS: {first: 2, second: 3}
    steps:
      - do: resize(MOST)
      - call: clSetKernelArg(stage, GROWS, 4, NULL)
      - do: use(1)
      - call: clSetKernelArg(stage, GROWS, 4 * MOST, NULL)
      - do: use(MOST)

  - name: sizes that were replaced do not add up
    steps:
      - for: turn in 0..device.local_mem_size / (8 * MOST) + 2
        steps:
          - do: resize(MOST - turn % 2)
      - do: use(MOST - 1)

  - name: they shrink while a launch waits
    requires: opencl >= 1.1
    steps:
      - write: {words: MOST}
        do: resize(MOST)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueNDRangeKernel(queue, stage, 1, NULL, [8], [1], event_wait_list = [gate])
      - do: resize(1)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {intact: MOST}

  - name: odd sizes leave the next one aligned
    buffers:
      out: int[7]
    run: mixed(out, local(char[3]), local(int4[1]), local(char[1]), local(short[3]), local(int16[1]), local(char[1]))
    expect:
      out: [2, 4, 3, 8, 10, 6, 0]

  - name: the query adds the arguments to the variables
    rule: kernel-workgroup-info-table
    do: resize(MOST)
    check: stage.local_mem_size >= 8 * MOST + 64

  - name: the query forgets a size that was replaced
    rule: kernel-workgroup-info-table
    steps:
      - do: resize(4)
        let: {small: stage.local_mem_size}
      - do: resize(MOST)
      - do: resize(4)
        check: stage.local_mem_size == small

  - name: the query stays after a launch, and is each kernel's own
    rule: kernel-workgroup-info-table
    steps:
      - let: {unset: stage.local_mem_size}
      - do: resize(MOST)
        let: {before: stage.local_mem_size}
      - do: use(MOST)
        check: stage.local_mem_size >= before
      - call: twin = clCreateKernel(program, "stage")
        check: twin.local_mem_size < unset + 4 * MOST

  - name: the query leaves out the variables of a kernel with a similar name
    rule: kernel-workgroup-info-table
    steps:
      - call: more = clCreateKernel(program, "stage_more")
        check:
          - more.local_mem_size >= 4 * MOST
          - stage.local_mem_size < more.local_mem_size

  - name: more than the device has is refused, and less then runs
    rule: clEnqueueNDRangeKernel
    steps:
      # Each fits by itself.
      - call: clSetKernelArg(stage, 2, device.local_mem_size / 4 * 3, NULL)
      - call: clSetKernelArg(stage, 3, device.local_mem_size / 4 * 3, NULL)
        error: [CL_SUCCESS, CL_OUT_OF_RESOURCES]
      - call: clEnqueueNDRangeKernel(queue, stage, 1, NULL, [8], [1])
        error: [CL_OUT_OF_RESOURCES, CL_INVALID_KERNEL_ARGS]
      - do: resize(MOST)
      - do: use(MOST)

  - name: variables larger than the device has are refused
    description: A device that finds the room may run the kernel all the same.
    tags: [advisory]
    rule: clEnqueueNDRangeKernel
    source: |
      kernel void hoard(global int *words) {
        local volatile int own[${device.local_mem_size / 2}];
        own[*words] = 1;
        *words = own[0];
      }
    setup: []
    run: hoard(words)
    error: [CL_BUILD_PROGRAM_FAILURE, CL_OUT_OF_RESOURCES]
