description: A clone starts with its original's arguments and one reference, and is independent from then on.
rule: clCloneKernel
requires: opencl >= 2.1
source: |
  kernel void add(global int *sum, int amount, local int *stage) {
    *stage = amount;
    barrier(CLK_LOCAL_MEM_FENCE);
    *sum += *stage;
  }
buffers:
  total: int[1] = 0
setup:
  - call: original = clCreateKernel(program, "add")
  - call: clSetKernelArg(original, 0, arg_value = total)
  - call: clSetKernelArg(original, 2, arg_value = local(int[1]))
cases:
  - name: it is the same function
    steps:
      - call: clRetainKernel(original)
      - call: copy = clCloneKernel(original)
        check:
          - copy != original
          - copy.function_name == "add"
          - copy.program == program
          - copy.reference_count == 1
          - original.reference_count == 2

  - name: it keeps the arguments and outlives the original
    steps:
      - call: clSetKernelArg(original, 1, arg_value = int(7))
      - call: copy = clCloneKernel(original)
      - call: clReleaseKernel(original)
      - call: clEnqueueTask(queue, copy)
        expect:
          total: 7

  - name: it keeps a pointer to shared virtual memory
    svm:
      shared: int[4] = 100
    steps:
      - call: clSetKernelArgSVMPointer(original, 0, address(shared[2]))
      - call: clSetKernelArg(original, 1, arg_value = int(7))
      - call: copy = clCloneKernel(original)
      - call: clEnqueueTask(queue, copy)
        expect:
          shared: [100, 100, 107, 100]
          total: 0

  - name: later arguments reach only one of them
    steps:
      - call: clSetKernelArg(original, 1, arg_value = int(1))
      - call: kept = clCloneKernel(original)
      - call: changed = clCloneKernel(original)
      - call: clSetKernelArg(changed, 1, arg_value = int(10))
      - call: clEnqueueTask(queue, original)
      - call: clSetKernelArg(original, 1, arg_value = int(100))
      - call: clEnqueueTask(queue, kept)
      - call: clEnqueueTask(queue, changed)
        expect:
          total: 12

  - name: an argument that was not set is still missing
    steps:
      - call: copy = clCloneKernel(original)
      - call: clEnqueueTask(queue, copy)
        error: CL_INVALID_KERNEL_ARGS

  - name: a NULL kernel
    call: clCloneKernel(NULL)
    error: CL_INVALID_KERNEL
