description: The predefined macros agree with what the device reports about itself.
rule: c:preprocessor-directives-and-macros
requires: opencl >= 1.2
source: |
  // A macro that is not defined, or is empty, is spelt differently from one that is 1.
  #define TEXT(x) #x
  #define SPELLING(x) TEXT(x)
  #define IS_ONE(x) (SPELLING(x)[0] == '1')
  kernel void versions(global int *out) {
    out[0] = CL_VERSION_1_0; out[1] = CL_VERSION_1_1; out[2] = CL_VERSION_1_2; out[3] = __OPENCL_C_VERSION__;
  }
  kernel void device_version(global int *out) { *out = __OPENCL_VERSION__; }
  kernel_exec(1, int) void properties(global int *out) {
    out[0] = IS_ONE(__ENDIAN_LITTLE__); out[1] = IS_ONE(__IMAGE_SUPPORT__);
    out[2] = IS_ONE(__EMBEDDED_PROFILE__); out[3] = IS_ONE(__FAST_RELAXED_MATH__);
  }
  kernel void pointer_sizes(global int *out) {
    out[0] = sizeof(size_t); out[1] = sizeof(ptrdiff_t); out[2] = sizeof(intptr_t); out[3] = sizeof(uintptr_t);
  }
  kernel void extensions(global int *out) {
    out[0] = IS_ONE(cl_khr_fp64); out[1] = IS_ONE(cl_khr_fp16);
    out[2] = IS_ONE(cl_khr_int64_base_atomics); out[3] = IS_ONE(cl_khr_3d_image_writes);
  }
buffers:
  out: int[4]
cases:
  - name: versions
    description: Without -cl-std the language is the latest 1.x.
    run: versions(out)
    expect: {out: [100, 110, 120, 120]}
  - name: device-version
    buffers: {out: "int[1] = 0"}
    run: device_version(out)
    check: if(opencl <= 2.0, result(out)[0] == rint(100 * opencl), result(out)[0] > 200)
  - name: properties
    let:
      HOLDS: [device.endian_little == CL_TRUE, device.image_support == CL_TRUE,
        device.profile == "EMBEDDED_PROFILE", false]
    run: properties(out)
    expect: {out: "if(HOLDS[i], 1, 0)"}
  - name: pointer-sizes
    rule: c:built-in-scalar-data-types
    run: pointer_sizes(out)
    expect: {out: device.address_bits / 8}
  - name: extensions
    rule: c:preprocessor-directives-for-optional-extensions
    let:
      HOLDS: [has("cl_khr_fp64"), has("cl_khr_fp16"), has("cl_khr_int64_base_atomics"), has("cl_khr_3d_image_writes")]
    run: extensions(out)
    expect: {out: "if(HOLDS[i], 1, 0)"}
  - name: features
    rule: c:features
    requires: has("CL3.0")
    options: -cl-std=CL3.0
    source: |
      #define TEXT(x) #x
      #define IS_DEFINED(x) *out++ = TEXT(x)[0] != '_';
      kernel void features(global int *out) {
        IS_DEFINED(__opencl_c_images) IS_DEFINED(__opencl_c_3d_image_writes) IS_DEFINED(__opencl_c_read_write_images)
        IS_DEFINED(__opencl_c_fp64) IS_DEFINED(__opencl_c_int64) IS_DEFINED(__opencl_c_pipes)
        IS_DEFINED(__opencl_c_subgroups) IS_DEFINED(__opencl_c_device_enqueue)
        IS_DEFINED(__opencl_c_generic_address_space) IS_DEFINED(__opencl_c_program_scope_global_variables)
        IS_DEFINED(__opencl_c_work_group_collective_functions) IS_DEFINED(__opencl_c_atomic_order_acq_rel)
        IS_DEFINED(__opencl_c_atomic_order_seq_cst) IS_DEFINED(__opencl_c_atomic_scope_device)
      }
    let:
      HOLDS: [has("__opencl_c_images"), has("__opencl_c_3d_image_writes"), has("__opencl_c_read_write_images"),
        has("__opencl_c_fp64"), has("__opencl_c_int64"), has("__opencl_c_pipes"),
        has("__opencl_c_subgroups"), has("__opencl_c_device_enqueue"),
        has("__opencl_c_generic_address_space"), has("__opencl_c_program_scope_global_variables"),
        has("__opencl_c_work_group_collective_functions"), has("__opencl_c_atomic_order_acq_rel"),
        has("__opencl_c_atomic_order_seq_cst"), has("__opencl_c_atomic_scope_device")]
    buffers: {out: "int[14]"}
    run: features(out)
    expect: {out: "if(HOLDS[i], 1, 0)"}
