description: Commands on shared memory cover the whole of a long range, and reach bytes far into an allocation.
requires: opencl >= 2.0
matrix:
  # In words of four bytes.
  COUNT: {64-KiB: (1 << 14) + 37, 16-MiB: (1 << 22) + 37}
svm:
  shared: uint[COUNT + 8] = i
functions:
  inside(n): n >= 3 && n < COUNT + 3

cases:
  - name: copy to the host
    rule: clEnqueueSVMMemcpy
    host: {got: "uint[COUNT + 8] = 0"}
    call: clEnqueueSVMMemcpy(queue, CL_TRUE, address(got[3]), address(shared[1]), 4 * COUNT)
    expect:
      got: if(inside(i), i - 2, 0)

  - name: copy from the host
    rule: clEnqueueSVMMemcpy
    host: &fresh
      fresh: uint[COUNT] = 3 * i
    call: &copy clEnqueueSVMMemcpy(queue, CL_FALSE, address(shared[3]), fresh, 4 * COUNT)
    expect: &copied
      shared: if(inside(i), 3 * (i - 3), i)

  - name: copy between allocations
    rule: clEnqueueSVMMemcpy
    svm: *fresh
    call: *copy
    expect: *copied

  - name: fill
    rule: clEnqueueSVMMemFill
    call: clEnqueueSVMMemFill(queue, address(shared[3]), uint(0x1020304), size = 4 * COUNT)
    expect:
      shared: if(inside(i), 0x1020304, i)

  - name: fill the end
    rule: clEnqueueSVMMemFill
    call: clEnqueueSVMMemFill(queue, address(shared[COUNT]), uint(7), size = 32)
    expect:
      shared: if(i >= COUNT, 7, i)
