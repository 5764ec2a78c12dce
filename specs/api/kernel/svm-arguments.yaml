description: clSetKernelArgSVMPointer passes a pointer to any place in shared virtual memory, in turn with buffers.
rule: clSetKernelArgSVMPointer
requires: opencl >= 2.0
source: |
  kernel void mark(global int *out, global int *maybe, int amount) { *out = maybe ? *maybe + amount : -1; }
let:
  has_svm: device.svm_capabilities != 0
setup:
  - call: mark = clCreateKernel(program, "mark")
cases:
  - name: pointers into one allocation
    svm: &numbers
      numbers: int[8] = 10 * i
    steps:
      - call: clSetKernelArgSVMPointer(mark, 0, address(numbers[1]))
      - call: clSetKernelArgSVMPointer(mark, 1, address(numbers[6]))
      - call: clSetKernelArg(mark, 2, arg_value = int(5))
      - call: clEnqueueTask(queue, mark)
        expect:
          numbers: if(i == 1, 65, 10 * i)

  - name: a pointer and a buffer replace each other
    svm: *numbers
    buffers:
      plain: int[1] = 700
    steps:
      - run: mark(plain, plain, int(1))
      - call: clSetKernelArgSVMPointer(mark, 0, numbers)
      - call: clEnqueueTask(queue, mark)
      - call: clSetKernelArg(mark, 0, arg_value = plain)
      - call: clEnqueueTask(queue, mark)
        expect:
          numbers: if(i == 0, 702, 10 * i)
          plain: 702

  - name: a pointer may be NULL
    # The specification speaks only of pointers into an allocation.
    tags: [advisory]
    svm: *numbers
    steps:
      - run: mark(numbers, numbers, int(1))
      - call: clSetKernelArgSVMPointer(mark, 1, NULL)
      - call: clEnqueueTask(queue, mark)
        expect:
          numbers[0]: -1

  - name: an index past the last
    svm: *numbers
    call: clSetKernelArgSVMPointer(mark, 3, numbers)
    error: CL_INVALID_ARG_INDEX

  - name: a device without shared virtual memory refuses
    requires: not has_svm
    call: clSetKernelArgSVMPointer(mark, 0, NULL)
    error: CL_INVALID_OPERATION

  - name: a NULL kernel
    call: clSetKernelArgSVMPointer(NULL, 0, NULL)
    error: [CL_INVALID_KERNEL, 'if(has_svm, CL_INVALID_KERNEL, CL_INVALID_OPERATION)']
