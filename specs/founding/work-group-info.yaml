description: >-
  clGetKernelWorkGroupInfo gives each answer in its type's size and with a possible value, and refuses bad calls.
rule: clGetKernelWorkGroupInfo
let:
  # A compiler may refuse a required size that its device cannot run.
  fits: device.max_work_group_size >= 24 && all(device.max_work_item_sizes[n] >= 4 - n for n in 0..3)
source: |
  kernel void plain(global int *out) { out[get_global_id(0)] = 1; }

  #if ${if(fits, 1, 0)}
  kernel __attribute__((reqd_work_group_size(4, 3, 2))) void shaped(global int *out) { out[get_global_id(0)] = 1; }
  #endif

  kernel void staged(global int *data) {
    local int stage[100];
    for (size_t at = get_local_id(0); at < 100; at += get_local_size(0)) stage[at] = data[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = stage[data[100]];
  }
setup:
  - call: plain = clCreateKernel(kernel_name = "plain")
cases:
  - name: size
    rule: ${QUERY}
    matrix:
      QUERY:
        - CL_KERNEL_WORK_GROUP_SIZE
        - CL_KERNEL_COMPILE_WORK_GROUP_SIZE
        - CL_KERNEL_LOCAL_MEM_SIZE
        - CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
        - CL_KERNEL_PRIVATE_MEM_SIZE
    let:
      is_memory: QUERY == CL_KERNEL_LOCAL_MEM_SIZE || QUERY == CL_KERNEL_PRIVATE_MEM_SIZE
      BYTES: if(is_memory, sizeof(ulong), if(QUERY == CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 3, 1) * sizeof(size_t))
    steps:
      - call: clGetKernelWorkGroupInfo(plain, device, QUERY, 0, NULL, &size)
        check: size == BYTES
      - call: clGetKernelWorkGroupInfo(plain, device, QUERY, BYTES + 8, param_value_size_ret = &size)
        check: size == BYTES

  - name: too little room
    steps:
      - for: query in [CL_KERNEL_WORK_GROUP_SIZE, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, CL_KERNEL_LOCAL_MEM_SIZE,
          CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, CL_KERNEL_PRIVATE_MEM_SIZE]
        steps:
          - call: clGetKernelWorkGroupInfo(plain, device, query, param_value_size_ret = &size)
          - call: clGetKernelWorkGroupInfo(plain, device, query, size - 1)
            error: CL_INVALID_VALUE

  - name: the largest group
    rule: CL_KERNEL_WORK_GROUP_SIZE
    check:
      - plain.work_group_size >= 1
      - plain.work_group_size <= device.max_work_group_size

  - name: the preferred multiple
    rule: CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
    check:
      - plain.preferred_work_group_size_multiple >= 1
      - plain.preferred_work_group_size_multiple <= device.max_work_group_size

  - name: the required size
    rule: CL_KERNEL_COMPILE_WORK_GROUP_SIZE
    requires: fits
    call: shaped = clCreateKernel(kernel_name = "shaped")
    check: shaped.compile_work_group_size == [4, 3, 2]

  - name: no required size
    rule: CL_KERNEL_COMPILE_WORK_GROUP_SIZE
    check: plain.compile_work_group_size == [0, 0, 0]

  - name: local memory
    rule: CL_KERNEL_LOCAL_MEM_SIZE
    call: staged = clCreateKernel(kernel_name = "staged")
    check:
      - staged.local_mem_size >= 100 * sizeof(int)
      - staged.local_mem_size <= device.local_mem_size

  - name: private memory
    rule: CL_KERNEL_PRIVATE_MEM_SIZE
    check: plain.private_mem_size < device.global_mem_size

  - name: the global size is only for custom devices
    rule: CL_KERNEL_GLOBAL_WORK_SIZE
    requires: opencl >= 1.2
    call: clGetKernelWorkGroupInfo(plain, device, CL_KERNEL_GLOBAL_WORK_SIZE)
    # Editions of the specification differ on whether a custom device answers for a kernel that is not built in.
    error: if(device.type == CL_DEVICE_TYPE_CUSTOM, [CL_SUCCESS, CL_INVALID_VALUE], [CL_INVALID_VALUE])

  - name: a wrong query name
    call: clGetKernelWorkGroupInfo(plain, device, CL_DEVICE_NAME)
    error: CL_INVALID_VALUE

  - name: a NULL kernel
    call: clGetKernelWorkGroupInfo(NULL, device, CL_KERNEL_WORK_GROUP_SIZE)
    error: CL_INVALID_KERNEL

  - name: a NULL device where there is one
    call: largest = clGetKernelWorkGroupInfo(plain, NULL, CL_KERNEL_WORK_GROUP_SIZE)
    check: largest == plain.work_group_size

  - name: a NULL device where there are two
    setup:
      - call: devices = clGetDeviceIDs()
      - requires: len(devices) >= 2
    steps:
      - call: shared = clCreateContext(devices = [devices[0], devices[1]])
      - call: both = clCreateProgramWithSource(shared, strings = [source])
      - call: clBuildProgram(both)
      - call: plain = clCreateKernel(both, "plain")
      - call: clGetKernelWorkGroupInfo(plain, devices[1], CL_KERNEL_WORK_GROUP_SIZE)
      - call: clGetKernelWorkGroupInfo(plain, NULL, CL_KERNEL_WORK_GROUP_SIZE)
        error: CL_INVALID_DEVICE
