description: Children run on any device queue that a kernel is given, and events order them from one queue to another.
rule: [c:enqueuing-kernels, CL_DEVICE_MAX_ON_DEVICE_QUEUES]
requires: [has("__opencl_c_device_enqueue"), device.max_on_device_queues >= QUEUES]
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
timeout: 20s
source: |
  #define NOW CLK_ENQUEUE_FLAGS_NO_WAIT
  #define ID get_global_id(0)
  kernel void on_one(global int *out, queue_t given, int add) {
    if (enqueue_kernel(given, NOW, ndrange_1D(8), ^{ out[ID] += add + ID; }) != CLK_SUCCESS) out[0] = -1;
  }
  kernel void by_item(global int *out, queue_t even, queue_t odd) {
    int parent = ID;
    void (^child)(void) = ^{ out[2 * parent + ID] = 10 * parent + ID; };
    if (parent & 1) enqueue_kernel(odd, NOW, ndrange_1D(2), child);
    else enqueue_kernel(even, NOW, ndrange_1D(2), child);
  }
  kernel void in_turn(global int *out, queue_t first, queue_t second) {
    clk_event_t gate = create_user_event(), one, two;
    enqueue_kernel(first, NOW, ndrange_1D(8), 1, &gate, &one, ^{ out[ID] = ID; });
    enqueue_kernel(second, NOW, ndrange_1D(8), 1, &one, &two, ^{ out[ID] = 10 * out[ID] + 1; });
    enqueue_kernel(first, NOW, ndrange_1D(8), 1, &two, NULL, ^{ out[ID] = 10 * out[ID] + 2; });
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(one);
    release_event(two);
  }
  kernel void handed_down(global int *out, queue_t first, queue_t second) {
    enqueue_kernel(first, NOW, ndrange_1D(2), ^{
      int parent = ID;
      enqueue_kernel(second, NOW, ndrange_1D(4), ^{ out[4 * parent + ID] = 10 * parent + ID + 1; });
    });
  }
let:
  ON_DEVICE: CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
  QUEUES: 2
buffers:
  out: int[8] = 0
setup:
  - call: >-
      first = clCreateCommandQueueWithProperties(
      properties = [CL_QUEUE_PROPERTIES, ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT])
  - when: QUEUES > 1
    call: second = clCreateCommandQueueWithProperties(properties = [CL_QUEUE_PROPERTIES, ON_DEVICE])
cases:
  - name: the default one as an argument
    let: {QUEUES: 1}
    run: on_one(out, first, int(100))
    expect: {out: 100 + i}
  - name: another one at each launch
    steps:
      - {run: "on_one(out, second, int(100))", expect: {out: 100 + i}}
      - {run: "on_one(out, first, int(20))", expect: {out: 120 + 2 * i}}
  - name: one for each work-item
    run: by_item(out, first, second)
    global: 4
    expect: {out: i / 2 * 10 + i % 2}
  - name: events between them
    run: in_turn(out, first, second)
    expect: {out: 100 * i + 12}
  - name: a child uses the other
    run: handed_down(out, first, second)
    expect: {out: i / 4 * 10 + i % 4 + 1}
