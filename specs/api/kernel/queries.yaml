description: >-
  clGetKernelInfo reports each answer's size, refuses less room, and gives the attributes as they were declared.
rule: clGetKernelInfo
source: |
  kernel void plain(global int *out) { *out = 1; }
  kernel __attribute__((reqd_work_group_size(4,2,1))) void required(global int *out) { *out = 1; }
  kernel __attribute__((work_group_size_hint(8,1,1))) void hinted(global int *out) { *out = 1; }
  kernel __attribute__((vec_type_hint(float4))) void vectored(global int *out) { *out = 1; }
  kernel void stages(global int *out, local int *stage) {
    stage[get_local_id(0)] = *out;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = stage[0];
  }
setup:
  - call: plain = clCreateKernel(program, "plain")
cases:
  - name: size
    rule: ["${QUERY}", clGetKernelInfo]
    matrix:
      QUERY, BYTES:
        - [CL_KERNEL_FUNCTION_NAME, 6]
        - [CL_KERNEL_NUM_ARGS, 4]
        - [CL_KERNEL_REFERENCE_COUNT, 4]
        - [CL_KERNEL_CONTEXT, sizeof(size_t)]
        - [CL_KERNEL_PROGRAM, sizeof(size_t)]
    steps:
      - call: clGetKernelInfo(plain, QUERY, BYTES + 8, param_value_size_ret = &size)
        check: size == BYTES
      - call: clGetKernelInfo(plain, QUERY, BYTES - 1)
        error: CL_INVALID_VALUE

  - name: an attribute
    rule: CL_KERNEL_ATTRIBUTES
    requires: opencl >= 1.2
    matrix:
      KERNEL, ATTRIBUTE:
        required size: [required, 'reqd_work_group_size(4,2,1)']
        size hint: [hinted, 'work_group_size_hint(8,1,1)']
        type hint: [vectored, vec_type_hint(float4)]
    call: marked = clCreateKernel(program, "${KERNEL}")
    check: contains(marked.attributes, "${ATTRIBUTE}")

  - name: no attributes
    rule: CL_KERNEL_ATTRIBUTES
    requires: opencl >= 1.2
    check: plain.attributes == ""

  - name: a hint requires no size
    rule: CL_KERNEL_COMPILE_WORK_GROUP_SIZE
    call: hinted = clCreateKernel(program, "hinted")
    check: hinted.compile_work_group_size == [0, 0, 0]

  - name: local arguments count as local memory
    rule: CL_KERNEL_LOCAL_MEM_SIZE
    steps:
      - call: stages = clCreateKernel(program, "stages")
      - for: bytes in [1024, 4096]
        steps:
          - call: clSetKernelArg(stages, 1, bytes, NULL)
            check: stages.local_mem_size >= bytes

  - name: a wrong query name
    call: clGetKernelInfo(plain, CL_KERNEL_WORK_GROUP_SIZE)
    error: CL_INVALID_VALUE

  - name: a NULL kernel
    call: clGetKernelInfo(NULL, CL_KERNEL_NUM_ARGS)
    error: CL_INVALID_KERNEL
