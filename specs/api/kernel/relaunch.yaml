description: Each kind of argument serves every later launch of its kernel, until that one argument is set again.
rule: clSetKernelArg
import: every-argument.yaml
setup:
  - call: gather = clCreateKernel(program, "gather")
  - do: set_old(gather)
cases:
  - name: nothing is set again
    matrix:
      LAUNCH, RANGE: {range: [clEnqueueNDRangeKernel, 'global_work_size = [1],'], task: [clEnqueueTask, '']}
    steps:
      - for: turn in 0..4
        steps:
          - write: {out: poison}
            call: ${LAUNCH}(${RANGE} kernel = gather)
            expect: {out: OLD}

  - name: one argument is set again, and then set back
    matrix:
      INDEX, SLOT, BEFORE, AFTER:
        buffer: [1, 0, old_plain, new_plain]
        scalar: [3, 1, char(-3), char(5)]
        constant: [4, 2, old_table, new_table]
        vector: [5, 3, 'float4(1, 2, 3, 4)', 'float4(5, 6, 7, 8)']
        struct: [7, 4, old_record, new_record]
    steps:
      - do: launch(gather)
        expect: {out: OLD}
      - call: clSetKernelArg(gather, INDEX, arg_value = AFTER)
      - do: launch(gather)
        expect: {out: "if(i == SLOT, NEW[i], OLD[i])"}
      - call: clSetKernelArg(gather, INDEX, arg_value = BEFORE)
      - do: launch(gather)
        expect: {out: OLD}

  - name: a value changes only in its last bytes, at the same address
    host:
      vector: float4[1] = float4(1, 2, 3, 4)
      record: Record[1] = old_record
    steps:
      - call: clSetKernelArg(gather, 5, sizeof(float4), vector)
      - call: clSetKernelArg(gather, 7, sizeof(Record), record)
      - do: launch(gather)
      - write:
          vector: float4(1, 2, 3, 9)
          record: Record(1, old_record.body, 7)
        call: clSetKernelArg(gather, 5, sizeof(float4), vector)
      - call: clSetKernelArg(gather, 7, sizeof(Record), record)
      - write: {vector: 0, record: new_record}
        do: launch(gather)
        expect: {out: "if(i == 3, 91, if(i == 4, 7211, OLD[i]))"}

  - name: all are set again
    steps:
      - do: launch(gather)
      - do: set_new(gather)
      - do: launch(gather)
        expect: {out: OLD, other_out: NEW}

  - name: all are set again while launches wait
    requires: opencl >= 1.1
    steps:
      - call: gate = clCreateUserEvent()
      - do: hold(gather)
      - do: set_new(gather)
      - do: hold(gather)
      # The earlier launch must not get these values, nor the later one the smaller local arrays.
      - do: set_old(gather)
      - call: clSetKernelArg(gather, 3, arg_value = char(99))
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {out: OLD, other_out: NEW}

  - name: the buffers get new contents
    rule: [clSetKernelArg, clEnqueueWriteBuffer]
    steps:
      - do: launch(gather)
        expect: {out: OLD}
      - write: {old_plain: 70 + i, old_table: 80 + i}
        do: launch(gather)
        expect: {out: "if(i == 0, 71, if(i == 2, 82, OLD[i]))"}

  - name: a buffer is filled between being set and the launch
    requires: opencl >= 1.2
    steps:
      - call: clEnqueueFillBuffer(buffer = old_plain, pattern = int(61))
      - call: clEnqueueCopyBuffer(queue, new_table, old_table)
      - do: launch(gather)
        expect: {out: "if(i == 0, 61, if(i == 2, 42, OLD[i]))"}

  - name: a buffer gives way to NULL, which stays until it returns
    steps:
      - do: launch(gather)
      - call: clSetKernelArg(gather, 1, sizeof(size_t), NULL)
      - for: turn in 0..2
        steps:
          - write: {out: poison}
            do: launch(gather)
            expect: {out: "if(i == 0, -1, OLD[i])"}
      - call: clSetKernelArg(gather, 1, arg_value = old_plain)
      - do: launch(gather)
        expect: {out: OLD}

  - name: a buffer and its parts take turns
    requires: opencl >= 1.1
    let:
      STEP: device.mem_base_addr_align / 32
    buffers:
      whole: int[3 * STEP] = 1000 + i
    steps:
      - call: middle = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(4 * STEP, 16))
      - call: last = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(8 * STEP, 16))
      - let: {parts: "[whole, middle, last]"}
      - for: n in [1, 2, 0, 2]
        steps:
          - call: clSetKernelArg(gather, 1, arg_value = parts[n])
          - call: clSetKernelArg(gather, 4, arg_value = parts[2 - n])
          - for: turn in 0..2
            steps:
              - write: {out: poison}
                do: launch(gather)
                expect: {out: "if(i == 0, 1001 + n * STEP, if(i == 2, 1002 + (2 - n) * STEP, OLD[i]))"}

  - name: a new buffer follows a released one
    description: It is likely to get the same handle, which must not pass for the same argument.
    host:
      contents: int[4] = 0
    steps:
      - for: turn in 0..12
        steps:
          - write: {contents: 100 * turn + i}
            call: brief = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = contents)
          - call: clSetKernelArg(gather, 1, arg_value = brief)
          - do: launch(gather)
            expect: {out: "if(i == 0, 100 * turn + 1, OLD[i])"}
          - call: clFinish()
          - call: clReleaseMemObject(brief)

  - name: pointers into one shared allocation take turns
    rule: clSetKernelArgSVMPointer
    svm:
      shared: int[16] = 500 + i
    steps:
      - for: at in [0, 8, 3]
        steps:
          - call: clSetKernelArgSVMPointer(gather, 1, address(shared[at]))
          - for: turn in 0..2
            steps:
              - write: {out: poison}
                do: launch(gather)
                expect: {out: "if(i == 0, 501 + at, OLD[i])"}

  - name: a shared pointer is changed while a launch waits
    rule: clSetKernelArgSVMPointer
    svm:
      shared: int[16] = 500 + i
    steps:
      - call: gate = clCreateUserEvent()
      - call: clSetKernelArgSVMPointer(gather, 1, address(shared[4]))
      - do: hold(gather)
      - call: clSetKernelArgSVMPointer(gather, 1, address(shared[9]))
      - call: clSetUserEventStatus(gate, CL_COMPLETE)
        expect: {out: "if(i == 0, 505, OLD[i])"}

  - name: another queue launches it
    rule: [clSetKernelArg, shared-opencl-objects]
    steps:
      - call: brief = clCreateCommandQueue()
      - call: clEnqueueNDRangeKernel(brief, gather, global_work_size = [1])
      - call: clFinish(brief)
        expect: {out: OLD}
      - call: clReleaseCommandQueue(brief)
      - write: {out: poison}
        do: launch(gather)
        expect: {out: OLD}

  - name: a launch was refused
    rule: [clSetKernelArg, clEnqueueNDRangeKernel]
    steps:
      - call: clEnqueueNDRangeKernel(queue, gather, 0, NULL, [1])
        error: CL_INVALID_WORK_DIMENSION
      - do: launch(gather)
        expect: {out: OLD}

  - name: another kernel of the same name runs and is released
    steps:
      - call: twin = clCreateKernel(program, "gather")
      - do: set_new(twin)
      - do: launch(gather)
      - do: launch(twin)
        expect: {out: OLD, other_out: NEW}
      - call: clReleaseKernel(twin)
      - write: {out: poison}
        do: launch(gather)
        expect: {out: OLD}

  - name: a new kernel has none of a released one's arguments
    rule: clEnqueueNDRangeKernel
    steps:
      - do: launch(gather)
      - call: clFinish()
      - call: clReleaseKernel(gather)
      - call: fresh = clCreateKernel(program, "gather")
      - call: clEnqueueNDRangeKernel(queue, fresh, global_work_size = [1])
        error: CL_INVALID_KERNEL_ARGS

  - name: all but one are set
    rule: clEnqueueNDRangeKernel
    matrix:
      MISSING: {buffer: 1, local: 2, constant: 4, struct: 7}
    steps:
      - call: partial = clCreateKernel(program, "gather")
      - let: {values: "[out, old_plain, local(int[ROOM]), char(-3), old_table, float4(1, 2, 3, 4), local(int[ROOM]),
          old_record, int(ROOM / 2)]"}
      # Setting the others twice does not make up for it.
      - for: n in 0..18
        steps:
          - when: n % 9 != MISSING
            call: clSetKernelArg(partial, n % 9, arg_value = values[n % 9])
      - call: clEnqueueNDRangeKernel(queue, partial, global_work_size = [1])
        error: CL_INVALID_KERNEL_ARGS
      - call: clSetKernelArg(partial, MISSING, arg_value = values[MISSING])
      - do: launch(partial)
        expect: {out: OLD}
