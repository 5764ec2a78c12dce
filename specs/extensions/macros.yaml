description: An extension of the language defines a macro of its name if, and only if, the device lists it.
rule: c:preprocessor-directives-for-optional-extensions
# Some extensions need a later language than the default one.
options: -cl-std=${if(has("CL3.0"), "CL3.0", if(has("CL2.0"), "CL2.0", if(has("CL1.2"), "CL1.2", "CL1.1")))}
requires: opencl >= 1.1
let:
  NAMES: >-
    ["cl_khr_3d_image_writes", "cl_khr_async_work_group_copy_fence", "cl_khr_byte_addressable_store",
    "cl_khr_depth_images", "cl_khr_extended_async_copies", "cl_khr_extended_bit_ops", "cl_khr_gl_msaa_sharing",
    "cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics", "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics", "cl_khr_integer_dot_product", "cl_khr_kernel_clock",
    "cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics", "cl_khr_mipmap_image",
    "cl_khr_mipmap_image_writes", "cl_khr_srgb_image_writes", "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_clustered_reduce", "cl_khr_subgroup_extended_types", "cl_khr_subgroup_non_uniform_arithmetic",
    "cl_khr_subgroup_non_uniform_vote", "cl_khr_subgroup_rotate", "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative", "cl_khr_subgroups", "cl_khr_work_group_uniform_arithmetic",
    "cl_ext_float_atomics"]
source: |
  // A name that is no macro stays as it is, and so starts with a letter.
  #define TEXT(name) #name
  #define LOOK(name) *is_defined++ = TEXT(name)[0] != 'c';
  kernel void look(global int *is_defined) { ${join(["LOOK(${name})" for name in NAMES], " ")} }
buffers:
  is_defined: int[len(NAMES)]
setup:
  - run: look(is_defined)
    error: CL_SUCCESS
cases:
  - name: each listed extension has its macro
    steps:
      - let:
          missing: >-
            join([if(has(NAMES[n]) && result(is_defined)[n] != 1, "${NAMES[n]} ", "") for n in 0..len(NAMES)], "")
        check: missing == ""

  - name: no other extension has one
    steps:
      - let:
          extra: >-
            join([if(not has(NAMES[n]) && result(is_defined)[n] != 0, "${NAMES[n]} ", "") for n in 0..len(NAMES)], "")
        check: extra == ""
