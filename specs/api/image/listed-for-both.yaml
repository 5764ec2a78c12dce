description: One kernel can read and write an image of each format that is listed for that.
rule: [clGetSupportedImageFormats, CL_MEM_KERNEL_READ_AND_WRITE]
requires: [opencl >= 2.0, device.image_support, device.max_read_write_image_args > 0]
source: |
  // Copies the first pixel to the second.
  kernel void repeat(read_write image2d_t picture, int kind) {
    int2 from = (int2)(0, 0), to = (int2)(1, 0);
    if (kind == 0) write_imagef(picture, to, read_imagef(picture, from));
    if (kind == 1) write_imagei(picture, to, read_imagei(picture, from));
    if (kind == 2) write_imageui(picture, to, read_imageui(picture, from));
  }
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
host:
  # These bytes make a positive, normal number of every type, which a read and a write leave as it is.
  sent: uchar[32] = 0x21 + i
  got: uchar[32]
functions:
  among(value, list): any(value == each for each in list)
  # The others have padding, lose something in conversion, or take another type of image.
  is_plain(format): >-
    among(format.image_channel_order, [CL_R, CL_A, CL_RG, CL_RA, CL_RGBA, CL_BGRA, CL_ARGB, CL_ABGR])
    && (kind(format) > 0 || among(format.image_channel_data_type,
    [CL_UNORM_INT8, CL_UNORM_INT16, CL_SNORM_INT8, CL_SNORM_INT16, CL_HALF_FLOAT, CL_FLOAT]))
  kind(format): >-
    if(among(format.image_channel_data_type, [CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32]), 1,
    if(among(format.image_channel_data_type, [CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32]), 2, 0))
steps:
  # An embedded device converts less exactly.
  - requires: device.profile == "FULL_PROFILE"
    call: listed = clGetSupportedImageFormats(context, CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D)
  - for: format in listed
    steps:
      - when: is_plain(format)
        steps:
          - call: >-
              picture = clCreateImage(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, format,
              cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 2, 1), sent)
            let: {size: picture.element_size}
          - run: repeat(picture, int(kind(format)))
          - write: {got: 0}
            call: clEnqueueReadImage(queue, picture, ptr = got)
            expect: {got: "if(i < 2 * size, sent[i % size], 0)"}
          - call: clReleaseMemObject(picture)
