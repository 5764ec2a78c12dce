description: clSVMAlloc gives usable memory with the alignment that was asked for, and NULL for a request that is not valid.
requires: [opencl >= 2.0, device.svm_capabilities != 0]

cases:
  - name: coarse-grained
    matrix:
      FLAGS: [0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY]
    steps: &use_and_free
      - call: shared = clSVMAlloc(context, FLAGS, 1001)
        check: shared != NULL
      - write: {shared: random()}
        expect: {shared: shared}
      - call: clFinish()
      - call: clSVMFree(context, shared)

  - name: fine-grained
    requires: (device.svm_capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0
    let: {FLAGS: CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER}
    steps: *use_and_free

  - name: with atomics
    requires: (device.svm_capabilities & CL_DEVICE_SVM_ATOMICS) != 0
    let: {FLAGS: CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS}
    steps: *use_and_free

  - name: aligned
    requires: device.profile == "FULL_PROFILE"
    source: kernel void locate(global char *p, global ulong *place) { *place = (ulong)p; }
    buffers: {place: "ulong[1]"}
    steps:
      - for: alignment in [0, 1, 2, 4, 8, 16, 32, 64, 128, 128, 128, 0, 0]
        steps:
          - call: shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 3, alignment)
            check: shared != NULL
          - write: {place: 0}
            run: locate(shared, place)
            check:
              - result(place)[0] != 0
              - result(place)[0] % if(alignment == 0, sizeof(long16), alignment) == 0

  - name: refused
    matrix:
      WRONG:
        - context = NULL, size = 64
        - size = 0
        - size = device.max_mem_alloc_size + 1
        - size = 64, alignment = 3
        - size = 64, alignment = 48
        - size = 64, flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY
        - size = 64, flags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY
        - size = 64, flags = CL_MEM_SVM_ATOMICS
        - size = 64, flags = CL_MEM_USE_HOST_PTR
        - size = 64, flags = 1 << 62
    call: shared = clSVMAlloc(${WRONG})
    check: shared == NULL

  - name: a grain that the device lacks
    requires: (device.svm_capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) == 0
    call: shared = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64)
    check: shared == NULL

  - name: freeing NULL does nothing
    svm: {shared: "int[4] = i"}
    call: clSVMFree(context, NULL)
    expect: {shared: i}
