description: >-
  After an image fence, a work-item reads from a read_write image what it wrote to it, and after a barrier what its
  group wrote.
rule: c:reading-and-writing-to-the-same-image-in-a-kernel
matrix:
  T, TYPE: [[float, CL_FLOAT], [int, CL_SIGNED_INT32], [uint, CL_UNSIGNED_INT32]]
requires: [device.image_support, has("__opencl_c_read_write_images")]
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #define PLACE int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  #define TWICE(shape, axes, T, suffix) \
    kernel void twice_##shape##_##T(read_write image##shape##_t picture) { \
      PLACE \
      write_image##suffix(picture, at.axes, read_image##suffix(picture, at.axes) + get_image_width(picture)); \
      atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item); \
      write_image##suffix(picture, at.axes, read_image##suffix(picture, at.axes) * 3); \
    }
  #define EACH(shape, axes) TWICE(shape, axes, float, f) TWICE(shape, axes, int, i) TWICE(shape, axes, uint, ui)
  EACH(1d, x) EACH(2d, xy) EACH(1d_array, xy) EACH(2d_array, xyzw)
  #ifdef __opencl_c_3d_image_writes
  EACH(3d, xyzw)
  #endif

  kernel void mirror(read_write image2d_t picture) {
    PLACE
    write_imagei(picture, at.xy, -read_imagei(picture, at.xy));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    int4 opposite = read_imagei(picture, (int2)(6 - at.x, at.y));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    write_imagei(picture, at.xy, opposite);
  }
cases:
  - name: own-writes
    matrix:
      SHAPE, KIND, DIMENSIONS, SIZE, AT:
        1d: [1d, IMAGE1D, "[7]", 7, "[i]"]
        2d: [2d, IMAGE2D, "[5][7]", "[7, 5]", "[i][j]"]
        3d: [3d, IMAGE3D, "[3][5][7]", "[7, 5, 3]", "[i][j][k]"]
        1d-array: [1d_array, IMAGE1D_ARRAY, "[5][7]", "[7, 5]", "[i][j]"]
        2d-array: [2d_array, IMAGE2D_ARRAY, "[3][5][7]", "[7, 5, 3]", "[i][j][k]"]
    tags: ${if(T == float || CL_MEM_OBJECT_${KIND} == CL_MEM_OBJECT_IMAGE2D, "quick", "slow")}
    requires: '"${SHAPE}" != "3d" || has("__opencl_c_3d_image_writes")'
    images:
      picture: >-
        vec(T, 4)${DIMENSIONS} = cycle(3, 500, 41, 7, 999, 86, 12, 230, 64) + 10 * i
        with CL_RGBA, TYPE, CL_MEM_OBJECT_${KIND}
    run: twice_${SHAPE}_${T}(picture)
    global: SIZE
    expect:
      picture: (picture${AT} + 7) * 3
  - name: the-groups-writes
    rule: c:synchronization-functions
    where: T == int
    images:
      picture: int4[5][7] = random(-1000, 1000) with CL_RGBA, TYPE
    run: mirror(picture)
    global: [7, 5]
    local: [7, 1]
    expect:
      picture: -picture[i][6 - j]
