description: An update changes any kind of argument of one recorded launch, and neither its kernel nor other launches.
import: shared.yaml
rule: [clUpdateMutableCommandsKHR, cl_khr_command_buffer_mutable_dispatch]
requires: can_change(ARGUMENTS)
buffers:
  x: uint[8] = i
  y: uint[8] = 100 + i
cases:
  - name: a value, before each of many replays
    let:
      AFTER: uint[41] = if(i == 0, 0, advanced(AFTER[i - 1], 10 * i))
    buffers:
      x: uint[8] = 0
    steps:
      - do: make_advance(x, 1)
      - do: record(advance, [8], NULL)
      - for: turn in 1..41
        steps:
          - do: update_and_replay(new_arguments(launch, [value_at(1, 4, uint(10 * turn))]))
      - expect: {x: "AFTER[40]"}

  - name: a buffer, and back again
    steps:
      - do: make_advance(x, 1)
      - do: record(advance, [8], NULL)
      - do: replay(recording)
      - do: update_and_replay(new_arguments(launch, [object_at(0, y)]))
        expect: {x: "advanced(x[i], 1)", y: "advanced(y[i], 1)"}
      - do: update_and_replay(new_arguments(launch, [value_at(1, 4, uint(7)), object_at(0, x)]))
        expect: {x: "advanced(advanced(x[i], 1), 7)", y: "advanced(y[i], 1)"}

  - name: the kernel and its other launch are not changed
    rule: [mutable-commands, cl_khr_command_buffer_mutable_dispatch]
    steps:
      - do: make_advance(x, 1)
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8], mutable_handle = &launch)
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8], mutable_handle = &kept)
      - call: clFinalizeCommandBufferKHR(recording)
      - do: update_and_replay(new_arguments(launch, [object_at(0, y), value_at(1, 4, uint(7))]))
        expect: {x: "advanced(x[i], 1)", y: "advanced(y[i], 7)"}
      - call: clEnqueueNDRangeKernel(kernel = advance, global_work_size = [8])
        expect: {x: "advanced(advanced(x[i], 1), 1)", y: "advanced(y[i], 7)"}

  - name: an update takes nothing from the kernel as it is by then
    steps:
      - do: make_advance(x, 1)
      - do: record(advance, [8], NULL)
      - call: clSetKernelArg(advance, 0, arg_value = y)
      - call: clReleaseKernel(advance)
      - do: update_and_replay(new_arguments(launch, [value_at(1, 4, uint(7))]))
        expect: {x: "advanced(x[i], 7)", y: y}

  - name: the value is copied by the update
    host:
      step: uint[1] = 7
    steps:
      - do: make_advance(x, 1)
      - do: record(advance, [8], NULL)
      - do: update(new_arguments(launch, [value_at(1, 4, address(step[0]))]))
      - write: {step: 99}
        do: replay(recording)
        expect: {x: "advanced(x[i], 7)"}

  - name: a replaced buffer may be released
    rule: [mutable-dispatch-kernel-argument-safe-usage, cl_khr_command_buffer_mutable_dispatch]
    steps:
      - call: doomed = clCreateBuffer(size = 32)
      - do: make_advance(doomed, 1)
      - do: record(advance, [8], NULL)
      - do: replay(recording)
      - do: update(new_arguments(launch, [object_at(0, x)]))
      - call: clReleaseMemObject(doomed)
      - do: replay(recording)
        expect: {x: "advanced(x[i], 1)"}

  - name: a replay that is already enqueued keeps its arguments
    rule: [CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, cl_khr_command_buffer_mutable_dispatch]
    requires: offers_simultaneous_use()
    let:
      MUTABLE: "[CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR | CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR]"
    steps:
      - do: make_advance(x, 1)
      - do: record(advance, [8], NULL)
      - call: gate = clCreateUserEvent()
      - call: clEnqueueCommandBufferKHR(command_buffer = recording, event_wait_list = [gate])
      - do: update(new_arguments(launch, [object_at(0, y), value_at(1, 4, uint(7))]))
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {x: "advanced(x[i], 1)", y: "advanced(y[i], 7)"}

  - name: each kind of argument
    types:
      Pair: struct { char small; int large; }
    source: |
      typedef struct { char small; int large; } Pair;
      kernel void gather(global uint *out, char tiny, uint4 wide, Pair pair, constant uint *table, uint count,
                         local volatile uint *low, local volatile uint *high, global uint *absent) {
        // Were the sizes of the local arguments not updated, the two would overlap.
        for (uint n = 0; n < count; n++) low[n] = 1;
        for (uint n = 0; n < count; n++) high[n] = 1000;
        uint total = 0;
        for (uint n = 0; n < count; n++) total += low[n];
        out[0] = tiny, out[1] = wide.x, out[2] = wide.w, out[3] = pair.small, out[4] = pair.large;
        out[5] = table[3], out[6] = total, out[7] = absent == 0;
      }
    buffers:
      z: uint[8] = 200 + i
    steps:
      - call: gather = clCreateKernel(program, "gather")
      - call: clSetKernelArg(gather, 0, arg_value = x)
      - call: clSetKernelArg(gather, 1, arg_value = char(1))
      - call: clSetKernelArg(gather, 2, arg_value = uint4(2))
      - call: clSetKernelArg(gather, 3, arg_value = Pair(3, 4))
      - call: clSetKernelArg(gather, 4, arg_value = y)
      - call: clSetKernelArg(gather, 5, arg_value = uint(1))
      - call: clSetKernelArg(gather, 6, 4, NULL)
      - call: clSetKernelArg(gather, 7, 4, NULL)
      - call: clSetKernelArg(gather, 8, arg_value = y)
      - do: record(gather, [1], NULL)
      - do: replay(recording)
        expect: {x: "1, 2, 2, 3, 4, 103, 1, 0"}
      - do: >-
          update_and_replay(new_arguments(launch, [value_at(1, 1, char(11)), value_at(2, 16, uint4(12, 0, 0, 13)),
          value_at(3, 8, Pair(14, 15)), object_at(4, z)]))
        expect: {x: "11, 12, 13, 14, 15, 203, 1, 0"}
      - do: >-
          update_and_replay(new_arguments(launch, [value_at(5, 4, uint(100)), value_at(6, 400, NULL),
          value_at(7, 400, NULL)]))
        expect: {x: "11, 12, 13, 14, 15, 203, 100, 0"}
      - do: update_and_replay(new_arguments(launch, [value_at(8, sizeof(size_t), NULL)]))
        expect: {x: "11, 12, 13, 14, 15, 203, 100, 1"}

  - name: an image and a sampler
    requires: device.image_support
    source: |
      kernel void peek(global uint4 *out, read_only image2d_t from, sampler_t how) {
        out[0] = read_imageui(from, how, (int2)(9, 1));
        out[1] = get_image_width(from);
      }
    images:
      narrow: uchar4[2][3] = 10 * j + lane + 1 with CL_RGBA, CL_UNSIGNED_INT8
      wide: ushort4[2][5] = 1000 * j + lane with CL_RGBA, CL_UNSIGNED_INT16
    steps:
      - call: peek = clCreateKernel(program, "peek")
      - call: edge = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST)
      - call: border = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST)
      - call: clSetKernelArg(peek, 0, arg_value = x)
      - call: clSetKernelArg(peek, 1, arg_value = narrow)
      - call: clSetKernelArg(peek, 2, arg_value = edge)
      - do: record(peek, [1], NULL)
      - do: replay(recording)
        expect: {x: "if(i < 4, 21 + i, 3)"}
      - do: update_and_replay(new_arguments(launch, [object_at(1, wide)]))
        expect: {x: "if(i < 4, 4000 + i, 5)"}
      - do: update_and_replay(new_arguments(launch, [object_at(2, border)]))
        expect: {x: "if(i < 4, 0, 5)"}

  - name: a pointer into SVM in place of a buffer, and back again
    svm:
      shared: uint[16] = 50 + i
    steps:
      - do: make_advance(x, 1)
      - do: record(advance, [8], NULL)
      - do: >-
          update_and_replay(cl_mutable_dispatch_config_khr(command = launch, work_dim = 1, num_svm_args = 1,
          arg_svm_list = [value_at(0, 0, address(shared[4]))]))
        expect: {x: x, shared: "if(i >= 4 && i < 12, advanced(shared[i], 1), shared[i])"}
      - do: update_and_replay(new_arguments(launch, [object_at(0, x)]))
        expect: {x: "advanced(x[i], 1)", shared: "if(i >= 4 && i < 12, advanced(shared[i], 1), shared[i])"}

  - name: the pointers that a kernel follows
    rule: [CL_MUTABLE_DISPATCH_EXEC_INFO_KHR, cl_khr_command_buffer_mutable_dispatch]
    requires: can_change(CL_MUTABLE_DISPATCH_EXEC_INFO_KHR) && device.address_bits == 8 * sizeof(size_t)
    options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
    types:
      Link: struct { pointer to; }
    source: |
      typedef struct { global uint *to; } Link;
      kernel void follow(global Link *link) { *link->to += 1; }
    svm:
      first: uint[1] = 10
      second: uint[1] = 20
      link: Link[1] = Link(address(first[0]))
    steps:
      - call: follow = clCreateKernel(program, "follow")
      - call: clSetKernelArgSVMPointer(follow, 0, link)
      - call: clSetKernelExecInfo(follow, CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value = [address(first[0])])
      - do: record(follow, [1], NULL)
      - do: replay(recording)
      - write: {link: "Link(address(second[0]))"}
        do: >-
          update_and_replay(cl_mutable_dispatch_config_khr(command = launch, work_dim = 1, num_exec_infos = 1,
          exec_info_list = [cl_mutable_dispatch_exec_info_khr(CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(size_t),
          [address(second[0])])]))
        expect: {first: 11, second: 21}

  - name: an argument that is first set by an update
    rule: [CL_COMMAND_BUFFER_STATE_FINALIZED_KHR, cl_khr_command_buffer_mutable_dispatch]
    requires: since("cl_khr_command_buffer_mutable_dispatch", 0, 9, 5)
    steps:
      - call: advance = clCreateKernel(program, "advance")
      - call: clSetKernelArg(advance, 0, arg_value = x)
      - call: recording = clCreateCommandBufferKHR(properties = MUTABLE)
      - call: >-
          clCommandNDRangeKernelKHR(recording, properties = [CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, ARGUMENTS],
          kernel = advance, global_work_size = [8], mutable_handle = &launch)
      - call: clFinalizeCommandBufferKHR(recording)
        check: recording.state_khr == CL_COMMAND_BUFFER_STATE_FINALIZED_KHR
      - call: clEnqueueCommandBufferKHR(command_buffer = recording)
        error: CL_INVALID_OPERATION
      - do: update_and_replay(new_arguments(launch, [value_at(1, 4, uint(7))]))
        expect: {x: "advanced(x[i], 7)"}
        check: recording.state_khr == CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR
