description: >-
  A kernel reaches every allocation that clSetKernelExecInfo named, however many they are. The list serves
  every later launch, and goes to a clone.
rule: CL_KERNEL_EXEC_INFO_SVM_PTRS
requires: [opencl >= 2.0, device.svm_capabilities != 0]
timeout: 30s
# As in exec-info.yaml, so that one build serves both.
source: |
  typedef struct { global int *target; } Link;
  kernel void attach(global Link *link, global int *target) { link->target = target; }
  kernel void follow(global Link *link) { link->target[get_global_id(0)] += 100; }
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
let:
  COUNT: 200
svm:
  links: size_t[COUNT]
host:
  got: int[1]
procedures:
  # Makes a launch follow the link to one allocation.
  launch(kernel, n):
    - call: clSetKernelArgSVMPointer(kernel, 0, address(links[n]))
    - call: clEnqueueNDRangeKernel(queue, kernel, global_work_size = [1])
  holds(n, added):
    - call: clEnqueueSVMMemcpy(queue, CL_TRUE, got, targets[n], 4)
      expect: {got: n + added}
  name(kernel, pointers):
    - call: clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value = pointers)
setup:
  - call: attach = clCreateKernel(program, "attach")
  - call: follow = clCreateKernel(program, "follow")
    let: {targets: "[]"}
  - for: n in 0..COUNT
    carry: [targets]
    steps:
      - call: made = clSVMAlloc(size = 4)
        let: {targets: "concat(targets, [made])"}
      - call: clEnqueueSVMMemFill(queue, made, int(n), size = 4)
      - call: clSetKernelArgSVMPointer(attach, 1, made)
      - do: launch(attach, n)
  - call: clFinish()
cases:
  - name: hundreds, for several launches
    steps:
      - do: name(follow, targets)
      - for: n in [0, COUNT / 2, COUNT - 1]
        steps:
          - do: launch(follow, n)
          - do: holds(n, 100)

  - name: another list while a launch waits
    steps:
      - call: gate = clCreateUserEvent()
      - call: clEnqueueBarrierWithWaitList(event_wait_list = [gate])
      - do: name(follow, [targets[1]])
      - do: launch(follow, 1)
      - do: name(follow, targets[2..COUNT])
      - do: launch(follow, COUNT - 1)
      - do: name(follow, [targets[0]])
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
      - do: holds(1, 100)
      - do: holds(COUNT - 1, 100)

  - name: an allocation of an earlier list is freed
    steps:
      - do: name(follow, targets[0..2])
      - do: launch(follow, 0)
      - call: clFinish()
      - do: name(follow, [targets[2]])
      - call: clSVMFree(context, targets[0])
      - do: launch(follow, 2)
      - do: holds(2, 100)

  - name: a clone keeps the list
    rule: [CL_KERNEL_EXEC_INFO_SVM_PTRS, clCloneKernel]
    requires: opencl >= 2.1
    steps:
      - do: name(follow, targets[0..4])
      - call: copy = clCloneKernel(follow)
      - do: name(follow, [targets[9]])
      - call: clReleaseKernel(follow)
      - do: launch(copy, 3)
      - do: holds(3, 100)
