description: A launch that waits has all that it needs, whatever the application releases or overwrites meanwhile.
rule: clEnqueueNDRangeKernel
import: every-argument.yaml
requires: opencl >= 1.1
procedures:
  # Whatever was freed too early is likely to be used again for these.
  churn():
    - for: turn in 0..8
      steps:
        - call: clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = junk)
host:
  junk: int[4] = -77
setup:
  - call: gather = clCreateKernel(program, "gather")
  - do: set_old(gather)
  - call: gate = clCreateUserEvent()
cases:
  - name: its kernel and program are released
    rule: [clReleaseKernel, clReleaseProgram]
    steps:
      - do: hold(gather)
      - call: clReleaseKernel(gather)
      - call: clReleaseProgram()
      - do: churn()
      - &open
        call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {out: OLD}

  - name: a new kernel takes the place of its own
    rule: clReleaseKernel
    steps:
      - do: hold(gather)
      - call: clReleaseKernel(gather)
      - call: successor = clCreateKernel(program, "gather")
      - do: set_new(successor)
      - do: hold(successor)
      - *open
      - expect: {other_out: NEW}

  - name: an argument is released
    rule: clReleaseMemObject
    matrix:
      INDEX, INPUT, SPARE: {global: [1, old_plain, new_plain], constant: [4, old_table, new_table]}
      REPLACED: {still-set: false, replaced: true}
    steps:
      - call: clSetMemObjectDestructorCallback(INPUT, &destroyed)
      - do: hold(gather)
      - when: REPLACED
        call: clSetKernelArg(gather, INDEX, arg_value = SPARE)
      - call: clReleaseMemObject(INPUT)
      - do: churn()
        check: destroyed.count == 0
      - *open

  - name: a sub-buffer and its parent are released
    rule: clReleaseMemObject
    let:
      STEP: device.mem_base_addr_align / 32
    buffers:
      whole: int[2 * STEP] = i - STEP + 10
    steps:
      - call: clSetMemObjectDestructorCallback(whole, &destroyed)
      - call: part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(4 * STEP, 16))
      - call: clSetKernelArg(gather, 1, arg_value = part)
      - do: hold(gather)
      - call: clReleaseMemObject(part)
      - call: clReleaseMemObject(whole)
      - do: churn()
        check: destroyed.count == 0
      - *open

  - name: one buffer is two arguments of two launches, and is destroyed once
    rule: [clReleaseMemObject, clSetMemObjectDestructorCallback]
    steps:
      - call: clSetMemObjectDestructorCallback(old_plain, &destroyed)
      - call: clSetKernelArg(gather, 4, arg_value = old_plain)
      - call: clEnqueueTask(queue, gather)
      - call: clFinish()
      - write: {out: poison}
        do: hold(gather)
      - call: clReleaseMemObject(old_plain)
        check: destroyed.count == 0
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {out: "if(i == 2, 12, OLD[i])"}
      - call: clFinish()
      - call: clReleaseKernel(gather)
        wait: destroyed.count == 1

  - name: a kernel does not keep its arguments alive
    rule: [clSetKernelArg, clSetMemObjectDestructorCallback]
    steps:
      - call: brief = clCreateBuffer(size = 16)
      - call: clSetMemObjectDestructorCallback(brief, &destroyed)
      - call: clSetKernelArg(gather, 1, arg_value = brief)
      - call: clReleaseMemObject(brief)
        wait: destroyed.count == 1
      - call: clSetKernelArg(gather, 1, arg_value = old_plain)
      - do: hold(gather)
      - *open

  - name: a refused launch keeps nothing alive
    rule: [clEnqueueNDRangeKernel, clSetMemObjectDestructorCallback]
    steps:
      - call: brief = clCreateBuffer(size = 16)
      - call: clSetMemObjectDestructorCallback(brief, &destroyed)
      - call: clSetKernelArg(gather, 1, arg_value = brief)
      - call: clEnqueueNDRangeKernel(queue, gather, 1, NULL, [3], [2])
        error: [CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE]
      - call: clReleaseKernel(gather)
      - call: clReleaseMemObject(brief)
        wait: destroyed.count == 1

  - name: its event is released
    steps:
      - call: clEnqueueTask(queue, gather, event_wait_list = [gate], event = &done)
      - call: clReleaseEvent(done)
      - do: churn()
      - *open

  - name: a program can be built again once its launches are over
    rule: [clBuildProgram, clReleaseKernel]
    steps:
      - do: hold(gather)
      - call: clReleaseKernel(gather)
      - *open
      - call: clFinish()
        expect: {out: OLD}
      - call: clBuildProgram(program)
