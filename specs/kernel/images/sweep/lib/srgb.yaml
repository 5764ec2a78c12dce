library: true
description: The sRGB formats that have an alpha channel, which stays linear.
matrix:
  ORDER, CHANNELS, NTH_ORDER: {srgba: [CL_sRGBA, xyzw, 0], sbgra: [CL_sBGRA, zyxw, 1]}
  TYPE, T, C, SUFFIX, LANES: {unorm8: [CL_UNORM_INT8, uchar, float, f, 4]}
requires: opencl >= 2.0
