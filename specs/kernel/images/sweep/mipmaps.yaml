description: Each level of a mipmapped image has its own pixels, which the host and kernels reach by the level's number.
rule: [cl_khr_mipmap_image, image-mipmap-access]
requires: [has("cl_khr_mipmap_image"), has("CL2.0") || has("CL3.0")]
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #pragma OPENCL EXTENSION cl_khr_mipmap_image : enable
  #define AT (int2)(get_global_id(0), get_global_id(1))
  #define NTH (get_global_id(1) * get_global_size(0) + get_global_id(0))
  kernel void peek(read_only image2d_t picture, sampler_t how, int level, global uint4 *out) {
    float2 middle = (convert_float2(AT) + 0.5f) / (float2)(get_global_size(0), get_global_size(1));
    out[NTH] = read_imageui(picture, how, middle, (float)level);
  }
  kernel void count(read_only image2d_t picture, global uint4 *out) { *out = get_image_num_mip_levels(picture); }
  #ifdef cl_khr_mipmap_image_writes
  #pragma OPENCL EXTENSION cl_khr_mipmap_image_writes : enable
  kernel void poke(write_only image2d_t picture, int level) { write_imageui(picture, AT, level, (uint4)(7 + NTH)); }
  #endif
host:
  pixels: uint4[128]
buffers:
  out: uint4[128]
functions:
  extent(level): "[16 >> level, 8 >> level, 1]"
  area(level): 128 >> 2 * level
  first(level, nth, channel): 1000 * level + 4 * nth + channel
procedures:
  read_level(level):
    - write: {pixels: 0}
      call: clEnqueueReadImage(queue, picture, origin = [0, 0, level], region = extent(level), ptr = pixels)
setup:
  - call: >-
      picture = clCreateImage(context, 0, cl_image_format(CL_RGBA, CL_UNSIGNED_INT32),
      cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 16, 8, num_mip_levels = 3))
  - for: level in 0..3
    steps:
      - write: {pixels: "first(level, i, lane)"}
        call: clEnqueueWriteImage(queue, picture, origin = [0, 0, level], region = extent(level), ptr = pixels)
cases:
  - name: the host reads each level
    steps:
      - for: level in 0..3
        steps:
          - do: read_level(level)
            expect:
              pixels: if(i < area(level), first(level, i, lane), 0)
  - name: the levels are counted
    run: count(picture, out)
    expect: {"out[0]": 3}
    check: picture.num_mip_levels == 3
  - name: a kernel reads each level
    steps:
      - call: >-
          how = clCreateSamplerWithProperties(context,
          [CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE, CL_SAMPLER_MIP_FILTER_MODE_KHR, CL_FILTER_NEAREST])
      - for: level in 0..3
        steps:
          - write: {out: 0}
            run: peek(picture, how, int(level), out)
            global: [16 >> level, 8 >> level]
            expect:
              out: if(i < area(level), first(level, i, lane), 0)
  - name: a kernel writes one level
    rule: cl_khr_mipmap_image_writes
    requires: has("cl_khr_mipmap_image_writes")
    steps:
      - run: poke(picture, int(1))
        global: [8, 4]
      - for: level in 0..3
        steps:
          - do: read_level(level)
            expect:
              pixels: if(i >= area(level), 0, if(level == 1, 7 + i, first(level, i, lane)))
