description: >-
  A shared pointer gives way to NULL and returns, also in a clone. The specification speaks only of pointers into an
  allocation.
tags: [advisory]
rule: clSetKernelArgSVMPointer
requires: opencl >= 2.0
source: |
  kernel void peek(global int *out, global int *maybe) { *out = maybe ? *maybe : -1; }
svm:
  shared: int[1] = 7
buffers:
  out: int[1]
procedures:
  gives(kernel, value):
    - write: {out: poison}
      call: clEnqueueNDRangeKernel(queue, kernel, global_work_size = [1])
      expect: {out: value}
setup:
  - call: peek = clCreateKernel(program, "peek")
  - call: clSetKernelArg(peek, 0, arg_value = out)
  - call: clSetKernelArgSVMPointer(peek, 1, shared)
  - do: gives(peek, 7)
  - call: clSetKernelArgSVMPointer(peek, 1, NULL)
cases:
  - name: the same pointer returns
    steps:
      - do: gives(peek, -1)
      - call: clSetKernelArgSVMPointer(peek, 1, shared)
      - do: gives(peek, 7)

  - name: a clone has the NULL
    requires: opencl >= 2.1
    steps:
      - call: copy = clCloneKernel(peek)
      - do: gives(copy, -1)
