library: true
description: The formats that pack all their channels into one integer.
matrix:
  ORDER, TYPE, T, BITS, NTH_TYPE:
    rgb565: [CL_RGB, CL_UNORM_SHORT_565, ushort, "int4(5, 6, 5, 0)", 0]
    rgb555: [CL_RGB, CL_UNORM_SHORT_555, ushort, "int4(5, 5, 5, 0)", 1]
    rgb101010: [CL_RGB, CL_UNORM_INT_101010, uint, "int4(10, 10, 10, 0)", 2]
    rgbx565: [CL_RGBx, CL_UNORM_SHORT_565, ushort, "int4(5, 6, 5, 0)", 3]
    rgbx555: [CL_RGBx, CL_UNORM_SHORT_555, ushort, "int4(5, 5, 5, 0)", 4]
    rgbx101010: [CL_RGBx, CL_UNORM_INT_101010, uint, "int4(10, 10, 10, 0)", 5]
    rgba1010102: [CL_RGBA, CL_UNORM_INT_101010_2, uint, "int4(10, 10, 10, 2)", 1]
  C, SUFFIX, LANES: {float: [float, f, 1]}
let:
  USED: BITS.x + BITS.y + BITS.z + BITS.w
  IS_ITS_SHAPE: NTH_SHAPE == NTH_TYPE
