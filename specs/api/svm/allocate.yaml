description: >-
  clSVMAlloc gives usable memory with the alignment that was asked for, and NULL for a request that is not valid.
rule: clSVMAlloc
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
        no context: context = NULL, size = 64
        empty: size = 0
        too large: size = device.max_mem_alloc_size + 1
        alignment of 3: size = 64, alignment = 3
        alignment of 48: size = 64, alignment = 48
        read and write: size = 64, flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY
        both and read: size = 64, flags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY
        coarse atomics: size = 64, flags = CL_MEM_SVM_ATOMICS
        a flag of buffers: size = 64, flags = CL_MEM_USE_HOST_PTR
        an unknown flag: size = 64, flags = 1 << 62
    call: shared = clSVMAlloc(${WRONG})
    check: shared == NULL

  - name: a grain that the device lacks
    requires: (device.svm_capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) == 0
    call: shared = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64)
    check: shared == NULL

  - name: freeing NULL does nothing
    rule: clSVMFree
    svm: {shared: "int[4] = i"}
    call: clSVMFree(context, NULL)
    expect: {shared: i}
