description: A clone has every kind of argument and property of its original, and shares no later change with it.
rule: clCloneKernel
import: every-argument.yaml
requires: opencl >= 2.1
setup:
  - call: original = clCreateKernel(program, "gather")
  - do: set_old(original)
cases:
  - name: of a kernel that has run
    steps:
      - do: launch(original)
      - call: copy = clCloneKernel(original)
      - for: turn in 0..2
        steps:
          - write: {out: poison}
            do: launch(copy)
            expect: {out: OLD}

  - name: one of the two gets new arguments
    matrix:
      CHANGED, KEPT: {the-original: [original, copy], the-clone: [copy, original]}
    steps:
      - call: copy = clCloneKernel(original)
      - do: set_new(CHANGED)
      - do: launch(CHANGED)
      - do: launch(KEPT)
        expect: {out: OLD, other_out: NEW}

  - name: it has the latest arguments
    steps:
      - call: clCloneKernel(original)
      - do: set_new(original)
      - call: copy = clCloneKernel(original)
      - do: launch(copy)
        expect: {out: poison, other_out: NEW}

  - name: of a clone, which outlives both and the program
    steps:
      - call: copy = clCloneKernel(original)
      - call: last = clCloneKernel(copy)
      - call: clReleaseKernel(original)
      - call: clReleaseKernel(copy)
      - call: clReleaseProgram()
      - do: launch(last)
        expect: {out: OLD}

  - name: the original outlives it
    steps:
      - call: copy = clCloneKernel(original)
      - do: launch(copy)
      - call: clReleaseKernel(copy)
      - write: {out: poison}
        do: launch(original)
        expect: {out: OLD}

  - name: of a kernel whose launch waits
    steps:
      - call: gate = clCreateUserEvent()
      - do: hold(original)
      - call: copy = clCloneKernel(original)
      - do: set_new(copy)
      - do: hold(copy)
      - call: clReleaseKernel(copy)
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {out: OLD, other_out: NEW}

  - name: a NULL buffer
    steps:
      - call: clSetKernelArg(original, 1, sizeof(size_t), NULL)
      - call: copy = clCloneKernel(original)
      - do: launch(copy)
        expect: {out: "if(i == 0, -1, OLD[i])"}

  - name: a sub-buffer
    let:
      STEP: device.mem_base_addr_align / 32
    buffers:
      whole: int[2 * STEP] = i - STEP + 10
    steps:
      - call: part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(4 * STEP, 16))
      - call: clSetKernelArg(original, 1, arg_value = part)
      - call: copy = clCloneKernel(original)
      - do: launch(copy)
        expect: {out: OLD}

  - name: a shared pointer that the original then loses
    svm:
      shared: int[16] = 500 + i
    steps:
      - call: clSetKernelArgSVMPointer(original, 1, address(shared[4]))
      - call: copy = clCloneKernel(original)
      - call: clSetKernelArgSVMPointer(original, 1, address(shared[9]))
      - do: launch(copy)
        expect: {out: "if(i == 0, 505, OLD[i])"}

  - name: its queries
    call: copy = clCloneKernel(original)
    check:
      - copy.num_args == 9
      - copy.context == context
      - copy.local_mem_size == original.local_mem_size
      - copy.work_group_size == original.work_group_size

  - name: it is attached to the program like any kernel
    rule: [clCloneKernel, clBuildProgram]
    steps:
      - call: copy = clCloneKernel(original)
      - call: clReleaseKernel(original)
      - call: clBuildProgram(program)
        error: CL_INVALID_OPERATION
      - call: clReleaseKernel(copy)
      - call: clBuildProgram(program)

  - name: each thread launches its own
    rule: [clCloneKernel, _multiple_host_threads]
    steps:
      - call: one = clCloneKernel(original)
      - call: two = clCloneKernel(original)
      - do: set_new(two)
      - for: copy in [one, two]
        threads: true
        steps:
          - for: turn in 0..50
            steps:
              - do: launch(copy)
      - expect: {out: OLD, other_out: NEW}

  - name: its private memory outlives the original
    source: |
      kernel void spill(global int *out) {
        volatile int own[512];
        for (int n = 0; n < 512; n++) own[n] = 3 * n;
        *out = own[*out];
      }
    buffers:
      at: int[1] = 500
    setup: []
    steps:
      - call: original = clCreateKernel(program, "spill")
      - call: clSetKernelArg(original, 0, arg_value = at)
      - call: copy = clCloneKernel(original)
      - call: clReleaseKernel(original)
      - do: launch(copy)
        expect: {at: 1500}
