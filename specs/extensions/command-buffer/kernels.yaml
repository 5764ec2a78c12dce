description: >-
  A recorded launch keeps the range and the arguments that it was given, whatever happens to its kernel later.
import: shared.yaml
rule: [clCommandNDRangeKernelKHR, cl_khr_command_buffer]
buffers:
  x: uint[8] = i
  y: uint[8] = 100 + i
setup:
  - call: recording = clCreateCommandBufferKHR()
cases:
  - name: arguments that change afterwards
    steps:
      - do: make_advance(x, 1)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8])
      - call: clSetKernelArg(advance, 1, arg_value = uint(2))
      - call: clFinalizeCommandBufferKHR(recording)
        expect: {x: x}
      - call: clSetKernelArg(advance, 0, arg_value = y)
      - do: replay(recording)
        expect: {x: "advanced(x[i], 1)", y: y}
      # Nor has the replay changed the kernel.
      - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8])
        expect: {x: "advanced(x[i], 1)", y: "advanced(y[i], 2)"}
      - do: replay(recording)
        expect: {x: "advanced(advanced(x[i], 1), 1)", y: "advanced(y[i], 2)"}

  - name: one kernel, recorded with different arguments
    steps:
      - do: make_advance(x, 1)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8], sync_point = &first)
      - call: clSetKernelArg(advance, 1, arg_value = uint(2))
      - call: >-
          clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8], sync_point_wait_list = [first])
      - call: clSetKernelArg(advance, 0, arg_value = y)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8])
      - do: finalize_and_replay(recording)
        expect: {x: "advanced(advanced(x[i], 1), 2)", y: "advanced(y[i], 2)"}

  - name: one kernel in two command buffers
    steps:
      - call: other = clCreateCommandBufferKHR()
      - do: make_advance(x, 1)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8])
      - call: clSetKernelArg(advance, 1, arg_value = uint(2))
      - call: clCommandNDRangeKernelKHR(other, kernel = advance, global_work_size = [8])
      - do: finalize_and_replay(other)
      - call: clReleaseCommandBufferKHR(other)
      - do: finalize_and_replay(recording)
        expect: {x: "advanced(advanced(x[i], 2), 1)"}

  - name: a range
    matrix:
      OFFSET, GLOBAL, LOCAL:
        line: ["[5]", "[6]", "[2]"]
        box: ["[1, 20, 300]", "[4, 3, 2]", "[2, 3, 1]"]
    let:
      DIMENSIONS: len(GLOBAL)
      COUNT: if(DIMENSIONS == 1, 6, 24)
    source: |
      kernel void look(global uint4 *ids, global uint4 *groups) {
        size_t at = 0;
        for (int axis = 2; axis >= 0; axis--)
          at = at * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
        ids[at] = (uint4)(get_global_id(0), get_global_id(1), get_global_id(2), get_work_dim());
        groups[at] = (uint4)(get_local_size(0), get_local_size(1), get_local_size(2), get_group_id(0));
      }
    buffers:
      ids: uint4[32] = 0
      groups: uint4[32] = 0
    steps:
      - call: look = clCreateKernel(program, "look")
      - requires: look.work_group_size >= 6 && device.max_work_item_sizes[1] >= 3
        call: clSetKernelArg(look, 0, arg_value = ids)
      - call: clSetKernelArg(look, 1, arg_value = groups)
      - call: >-
          clCommandNDRangeKernelKHR(recording, kernel = look, global_work_offset = OFFSET, global_work_size = GLOBAL,
          local_work_size = LOCAL)
      - do: finalize_and_replay(recording)
        expect:
          ids: >-
            if(i >= COUNT, 0, if(DIMENSIONS == 1, uint4(5 + i, 0, 0, 1), uint4(1 + i % 4, 20 + i / 4 % 3, 300 + i / 12,
            3)))
          groups: if(i >= COUNT, 0, if(DIMENSIONS == 1, uint4(2, 1, 1, i / 2), uint4(2, 3, 1, i % 4 / 2)))

  - name: every kind of argument
    types:
      Pair: struct { char small; int large; }
    source: |
      typedef struct { char small; int large; } Pair;
      kernel void gather(global uint *out, char tiny, uint4 wide, Pair pair, constant uint *table,
                         local volatile uint *low, local volatile uint *high, global uint *absent) {
        // Were the sizes of the local arguments lost, the two would overlap.
        for (int n = 0; n < 64; n++) low[n] = n;
        for (int n = 0; n < 64; n++) high[n] = 1000 + n;
        uint total = 0;
        for (int n = 0; n < 64; n++) total += low[n];
        out[0] = tiny, out[1] = wide.x, out[2] = wide.w, out[3] = pair.small, out[4] = pair.large;
        out[5] = table[3], out[6] = total, out[7] = absent == 0;
      }
    procedures:
      set_arguments(tiny, wide, pair, table, room, absent):
        - call: clSetKernelArg(gather, 1, arg_value = tiny)
        - call: clSetKernelArg(gather, 2, arg_value = wide)
        - call: clSetKernelArg(gather, 3, arg_value = pair)
        - call: clSetKernelArg(gather, 4, arg_value = table)
        - call: clSetKernelArg(gather, 5, room, NULL)
        - call: clSetKernelArg(gather, 6, room, NULL)
        - call: clSetKernelArg(gather, 7, arg_value = absent)
    steps:
      - call: gather = clCreateKernel(program, "gather")
      - call: clSetKernelArg(gather, 0, arg_value = x)
      - do: set_arguments(char(3), uint4(4, 0, 0, 5), Pair(6, 7), y, 256, NULL)
      - call: clCommandNDRangeKernelKHR(recording, kernel = gather, global_work_size = [1])
      - do: set_arguments(char(0), uint4(0), Pair(0, 0), x, 4, y)
      - call: clFinalizeCommandBufferKHR(recording)
      - for: turn in 0..3
        steps:
          - write: {x: 0, y: turn + i}
            do: replay(recording)
            expect:
              x: 3, 4, 5, 6, 7, turn + 3, 2016, 1

  - name: images
    requires: device.image_support
    source: &peek |
      kernel void copy(read_only image2d_t from, write_only image2d_t to) {
        write_imageui(to, (int2)(1, 0), read_imageui(from, (int2)(2, 1)));
      }
      kernel void peek(read_only image2d_t from, write_only image2d_t to, sampler_t how) {
        write_imageui(to, (int2)(1, 0), read_imageui(from, how, (int2)(9, 1)));
      }
    images: &pictures
      from: uchar4[2][3] = random(1, 255) with CL_MEM_READ_ONLY, CL_RGBA, CL_UNSIGNED_INT8
      unused: uchar4[2][3] = 0 with CL_MEM_READ_ONLY, CL_RGBA, CL_UNSIGNED_INT8
      to: uchar4[2][3] = 0 with CL_MEM_WRITE_ONLY, CL_RGBA, CL_UNSIGNED_INT8
    steps:
      - call: copy = clCreateKernel(program, "copy")
      - call: clSetKernelArg(copy, 0, arg_value = from)
      - call: clSetKernelArg(copy, 1, arg_value = to)
      - call: clCommandNDRangeKernelKHR(recording, kernel = copy, global_work_size = [1])
      - call: clSetKernelArg(copy, 0, arg_value = unused)
      - call: clFinalizeCommandBufferKHR(recording)
      - for: turn in 0..2
        steps:
          - write: {from: "random(1, 255)"}
            do: replay(recording)
            expect:
              to: if(i == 0 && j == 1, from[1][2], 0)

  - name: a sampler
    requires: device.image_support
    source: *peek
    images: *pictures
    steps:
      - call: peek = clCreateKernel(program, "peek")
      - call: edge = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST)
      - call: border = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
      - call: clSetKernelArg(peek, 0, arg_value = from)
      - call: clSetKernelArg(peek, 1, arg_value = to)
      - call: clSetKernelArg(peek, 2, arg_value = edge)
      - call: clCommandNDRangeKernelKHR(recording, kernel = peek, global_work_size = [1])
      - call: clSetKernelArg(peek, 2, arg_value = border)
      - do: finalize_and_replay(recording)
        expect:
          to: if(i == 0 && j == 1, from[1][2], 0)

  - name: printf
    rule: [CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR, cl_khr_command_buffer]
    source: |
      kernel void tell(global uint *x) { printf("turn %u\n", x[0]++); }
    steps:
      - call: tell = clCreateKernel(program, "tell")
      - call: clSetKernelArg(tell, 0, arg_value = x)
      - call: clCommandNDRangeKernelKHR(recording, kernel = tell, global_work_size = [1])
        error: if(capable(CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR), CL_SUCCESS, CL_INVALID_OPERATION)
      - when: capable(CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR)
        steps:
          - do: finalize_and_replay(recording)
          - do: replay(recording)
          - call: clFinish()
        stdout: "turn 0\nturn 1\n"

  - name: a kernel that enqueues another
    rule: [CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR, cl_khr_command_buffer]
    requires: has("__opencl_c_device_enqueue")
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    source: |
      kernel void parent(global uint *x) {
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(8),
                       ^{ x[get_global_id(0)] += 10; });
      }
    steps:
      - call: >-
          children = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES,
          OUT_OF_ORDER | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT])
      - call: parent = clCreateKernel(program, "parent")
      - call: clSetKernelArg(parent, 0, arg_value = x)
      - call: clCommandNDRangeKernelKHR(recording, kernel = parent, global_work_size = [1])
        error: if(capable(CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR), CL_SUCCESS, CL_INVALID_OPERATION)
      - when: capable(CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR)
        steps:
          - do: finalize_and_replay(recording)
          - do: replay(recording)
            expect: {x: i + 20}
