description: The capabilities that an extension reports agree with its version, its feature macros and its compiler.
import: versions.yaml
requires: opencl >= 3.0
cases:
  - name: the inputs of dot products
    rule: [CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, cl_khr_integer_dot_product]
    requires: has("cl_khr_integer_dot_product") && device.compiler_available
    let:
      VECTORS: (device.integer_dot_product_capabilities_khr & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR) != 0
    check:
      - (device.integer_dot_product_capabilities_khr & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR) != 0
      - VECTORS || not since("cl_khr_integer_dot_product", 2, 0, 0)
      - has("__opencl_c_integer_dot_product_input_4x8bit_packed")
      - has("__opencl_c_integer_dot_product_input_4x8bit") == VECTORS

  - name: the acceleration of dot products
    rule: ["CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_${INPUT}_KHR", cl_khr_integer_dot_product]
    matrix: {INPUT: [8BIT, 4x8BIT_PACKED]}
    requires: has("cl_khr_integer_dot_product") && since("cl_khr_integer_dot_product", 2, 0, 0)
    call: it = clGetDeviceInfo(device, CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_${INPUT}_KHR)
    check: >-
      max([it.signed_accelerated, it.unsigned_accelerated, it.mixed_signedness_accelerated,
      it.accumulating_saturating_signed_accelerated, it.accumulating_saturating_unsigned_accelerated,
      it.accumulating_saturating_mixed_signedness_accelerated]) <= CL_TRUE

  - name: the scopes of clocks
    rule: [CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, cl_khr_kernel_clock]
    matrix:
      SCOPE, BIT: {device: [device, DEVICE], work-group: [work_group, WORK_GROUP], sub-group: [sub_group, SUB_GROUP]}
    requires: has("cl_khr_kernel_clock") && device.compiler_available
    let:
      IS_OFFERED: (device.kernel_clock_capabilities_khr & CL_DEVICE_KERNEL_CLOCK_SCOPE_${BIT}_KHR) != 0
      HAS_FEATURE: has("__opencl_c_kernel_clock_scope_${SCOPE}")
    check: HAS_FEATURE == IS_OFFERED
