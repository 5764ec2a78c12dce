description: Recorded commands copy, fill and compute on shared virtual memory.
import: shared.yaml
matrix:
  FLAGS: {coarse: CL_MEM_READ_WRITE, fine: CL_MEM_SVM_FINE_GRAIN_BUFFER}
requires: opencl >= 2.0
svm:
  x: uint[32] = random() with ${FLAGS}
  y: uint[32] = random() with ${FLAGS}
setup:
  - call: recording = clCreateCommandBufferKHR()
cases:
  - name: a copy
    rule: [clCommandSVMMemcpyKHR, cl_khr_command_buffer]
    requires: from_revision(4)
    steps:
      - call: clCommandSVMMemcpyKHR(recording, dst_ptr = address(y[9]), src_ptr = address(x[2]), size = 44)
      - call: clFinalizeCommandBufferKHR(recording)
        expect: {y: y}
      - for: turn in 0..2
        steps:
          - write: {x: random(), y: random()}
            do: replay(recording)
            expect:
              y: if(i >= 9 && i < 20, x[i - 7], y[i])

  - name: a fill
    rule: [clCommandSVMMemFillKHR, cl_khr_command_buffer]
    requires: from_revision(4)
    host:
      pattern: uint[2] = 11, 22
    steps:
      - call: clCommandSVMMemFillKHR(recording, svm_ptr = address(y[6]), pattern = pattern, size = 40)
      - write: {pattern: 0}
        call: clFinalizeCommandBufferKHR(recording)
        expect: {y: y}
      - for: turn in 0..2
        steps:
          - write: {y: random()}
            do: replay(recording)
            expect:
              y: if(i >= 6 && i < 16, 11 + i % 2 * 11, y[i])

  - name: a kernel keeps the pointer that it was recorded with
    rule: [clCommandNDRangeKernelKHR, cl_khr_command_buffer]
    steps:
      - call: advance = clCreateKernel(program, "advance")
      - call: clSetKernelArgSVMPointer(advance, 0, address(y[4]))
      - call: clSetKernelArg(advance, 1, arg_value = uint(5))
      - call: clCommandNDRangeKernelKHR(recording, kernel = advance, global_work_size = [8])
      - call: clSetKernelArgSVMPointer(advance, 0, x)
      - do: finalize_and_replay(recording)
        expect:
          x: x
          y: if(i >= 4 && i < 12, advanced(y[i], 5), y[i])
