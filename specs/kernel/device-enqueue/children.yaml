description: >-
  A kernel enqueues blocks with their captured values, ranges and wait lists, and is complete only when they are.
rule: c:built-in-functions-enqueuing-a-kernel
requires: has("__opencl_c_device_enqueue")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
timeout: 20s
source: |
  #define QUEUE get_default_queue()
  #define NOW CLK_ENQUEUE_FLAGS_NO_WAIT
  #define ID get_global_id(0)
  ${kernel}
buffers:
  out: int[8] = 0
setup:
  - call: >-
      on_device = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE |
      CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE])
run: parent(out)
cases:
  - name: block-call
    description: A block keeps the values that its variables had when it was made.
    rule: c:block-literal-expressions
    texts:
      kernel: |
        kernel void parent(global int *out) {
          int base = 10;
          int (^offset)(int) = ^(int by) { return base + by; };
          base = 1000;
          for (int at = 0; at < 8; at++) out[at] = offset(at);
        }
    expect: {out: 10 + i}
  - name: capture
    texts:
      kernel: |
        kernel void parent(global int *out) {
          int4 weights = (int4)(1, 10, 100, 1000) * (int)get_global_size(0);
          out[7] = enqueue_kernel(QUEUE, NOW, ndrange_1D(7), ^{ out[ID] = weights.y * ID + weights.w; }) == CLK_SUCCESS;
        }
    expect: {out: "if(i < 7, 1000 + 10 * i, 1)"}
  - name: ranges
    rule: c:built-in-functions-helper-functions
    requires: device.max_work_group_size >= 6
    texts:
      kernel: |
        #define LOOK(d) ^{ atomic_max(&out[d], 1000 * get_work_dim() + 100 * get_global_id(d) + get_local_size(d)); }
        kernel void parent(global int *out) {
          size_t offset[3] = {1, 2, 3}, size[3] = {4, 6, 2}, group[3] = {2, 3, 1};
          enqueue_kernel(QUEUE, NOW, ndrange_1D(1, 4, 2), LOOK(0));
          enqueue_kernel(QUEUE, NOW, ndrange_2D(offset, size, group), LOOK(1));
          enqueue_kernel(QUEUE, NOW, ndrange_3D(offset, size, group), LOOK(2));
        }
    expect: {"out[0..3]": [1402, 2703, 3401]}
  - name: wait-for-the-parent
    rule: c:determining-when-a-child-kernel-begins-execution
    matrix: {WAIT: [KERNEL, WORK_GROUP]}
    texts:
      kernel: |
        kernel void parent(global int *out) {
          if (ID == 0) enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_WAIT_${WAIT}, ndrange_1D(8), ^{ out[ID] *= 10; });
          out[ID] = ID + 1;
        }
    global: 8
    local: 8
    expect: {out: 10 * (i + 1)}
  - name: local-memory
    rule: c:arguments-that-are-a-pointer-type-to-local-address-space
    requires: device.max_work_group_size >= 8
    texts:
      kernel: |
        kernel void parent(global int *out) {
          enqueue_kernel(QUEUE, NOW, ndrange_1D(8, 8), ^(local void *room) {
            ((local int *)room)[ID] = ID;
            barrier(CLK_LOCAL_MEM_FENCE);
            out[ID] = ((local int *)room)[7 - ID];
          }, 32u);
        }
    expect: {out: 7 - i}
  - name: grandchildren
    rule: c:determining-when-a-parent-kernel-has-finished-execution
    texts:
      kernel: |
        kernel void parent(global int *out) {
          enqueue_kernel(QUEUE, NOW, ndrange_1D(2), ^{
            int half_number = ID;
            enqueue_kernel(QUEUE, NOW, ndrange_1D(4), ^{ out[4 * half_number + ID] = half_number + 1; });
          });
        }
    expect: {out: 1 + i / 4}
  - name: events
    description: A user event holds back the first child, and a marker after it the second.
    rule: [c:built-in-functions-event-functions, c:built-in-functions-queuing-other-commands]
    texts:
      kernel: |
        kernel void parent(global int *out) {
          clk_event_t gate = create_user_event(), first, marker;
          enqueue_kernel(QUEUE, NOW, ndrange_1D(1), 1, &gate, &first, ^{ out[0] = 10 * out[0] + 1; });
          out[1] = enqueue_marker(QUEUE, 1, &first, &marker) == CLK_SUCCESS;
          enqueue_kernel(QUEUE, NOW, ndrange_1D(1), 1, &marker, NULL, ^{ out[0] = 10 * out[0] + 2; });
          retain_event(gate);
          release_event(gate);
          out[2] = is_valid_event(gate);
          set_user_event_status(gate, CL_COMPLETE);
          release_event(gate);
          release_event(first);
          release_event(marker);
        }
    expect: {"out[0..3]": [12, 1, 1]}
  - name: null-event
    rule: c:built-in-functions-event-functions
    texts:
      kernel: |
        kernel void parent(global int *out) { out[0] = 1 + is_valid_event(CLK_NULL_EVENT); }
    expect: {"out[0]": 1}
  - name: profiling
    rule: c:built-in-functions-event-functions
    requires: has(long)
    texts:
      kernel: |
        kernel void parent(global ulong *times) {
          clk_event_t gate = create_user_event(), done;
          enqueue_kernel(QUEUE, NOW, ndrange_1D(1), 1, &gate, &done, ^{ times[2] = 1; });
          capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, times);
          set_user_event_status(gate, CL_COMPLETE);
          release_event(gate);
          release_event(done);
        }
    buffers: {out: "ulong[3]"}
    expect: {"out[2]": 1}
    check: ["result(out)[0] <= result(out)[1]", "result(out)[1] < 20000000000"]
  - name: block-queries
    rule: c:built-in-functions-kernel-query-functions
    texts:
      kernel: |
        kernel void parent(global int *out) {
          void (^child)(void) = ^{ out[7] = 1; };
          out[0] = get_kernel_work_group_size(child);
          out[1] = get_kernel_preferred_work_group_size_multiple(child);
        }
    check:
      - result(out)[0] >= 1 && result(out)[0] <= device.max_work_group_size
      - result(out)[1] >= 1 && result(out)[1] <= device.max_work_group_size
  - name: sub-group-queries
    rule: c:table-kernel-query-functions
    requires: [has("cl_khr_subgroups") || has("__opencl_c_subgroups"), device.max_work_group_size >= 32]
    texts:
      kernel: |
        kernel void parent(global int *out) {
          void (^child)(void) = ^{ if (ID == 0) { out[2] = get_num_sub_groups(); out[3] = get_max_sub_group_size(); } };
          ndrange_t range = ndrange_1D(32, 32);
          out[0] = get_kernel_sub_group_count_for_ndrange(range, child);
          out[1] = get_kernel_max_sub_group_size_for_ndrange(range, child);
          enqueue_kernel(QUEUE, NOW, range, child);
        }
    check: ["result(out)[0] >= 1", "result(out)[1] >= 1", "result(out)[0..2] == result(out)[2..4]"]
