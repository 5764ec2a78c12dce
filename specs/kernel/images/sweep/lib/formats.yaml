library: true
description: >-
  Every format that has a whole number or a real for each channel. Those that a device does not list are skipped.
matrix:
  # CHANNELS names the lanes of a colour that a pixel stores, in their order.
  ORDER, CHANNELS, LANES, NTH_ORDER:
    r: [CL_R, x, 1, 0]
    a: [CL_A, w, 1, 1]
    rg: [CL_RG, xy, 2, 2]
    ra: [CL_RA, xw, 2, 3]
    rgba: [CL_RGBA, xyzw, 4, 4]
    bgra: [CL_BGRA, zyxw, 4, 5]
    argb: [CL_ARGB, wxyz, 4, 6]
    abgr: [CL_ABGR, wzyx, 4, 7]
    intensity: [CL_INTENSITY, x, 1, 8]
    luminance: [CL_LUMINANCE, x, 1, 9]
  # T is what a channel stores, and C is what a kernel sees.
  TYPE, T, C, SUFFIX, NTH_TYPE:
    unorm8: [CL_UNORM_INT8, uchar, float, f, 0]
    unorm16: [CL_UNORM_INT16, ushort, float, f, 1]
    snorm8: [CL_SNORM_INT8, char, float, f, 2]
    snorm16: [CL_SNORM_INT16, short, float, f, 3]
    half: [CL_HALF_FLOAT, half, float, f, 4]
    float: [CL_FLOAT, float, float, f, 5]
    int8: [CL_SIGNED_INT8, char, int, i, 6]
    int16: [CL_SIGNED_INT16, short, int, i, 7]
    int32: [CL_SIGNED_INT32, int, int, i, 8]
    uint8: [CL_UNSIGNED_INT8, uchar, uint, ui, 9]
    uint16: [CL_UNSIGNED_INT16, ushort, uint, ui, 10]
    uint32: [CL_UNSIGNED_INT32, uint, uint, ui, 11]
let:
  IS_SWIZZLED: ORDER == CL_BGRA || ORDER == CL_ARGB || ORDER == CL_ABGR
  IS_GREY: ORDER == CL_INTENSITY || ORDER == CL_LUMINANCE
  IS_FORMAT: (not IS_SWIZZLED || T.bits == 8) && (not IS_GREY || C == float)
  # The default run gives each format one type of image, so that every order and channel type meets several.
  IS_ITS_SHAPE: (NTH_ORDER + NTH_TYPE) % 6 == NTH_SHAPE
  IS_COMMON: ORDER == CL_RGBA && (TYPE == CL_UNORM_INT8 || TYPE == CL_SIGNED_INT16 || TYPE == CL_UNSIGNED_INT32)
