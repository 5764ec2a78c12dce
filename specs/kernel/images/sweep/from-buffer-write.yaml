description: What a kernel writes to a 2D image that was made from a buffer is in that buffer, at the image's pitch.
import: [lib/planes.yaml, lib/writing.yaml]
rule: cl_khr_image2d_from_buffer
let:
  NEW: PIXEL[65] = PIXELS[194 - i]
functions:
  widened(pixel): if(LANES == 2, vec(T, 4)(pixel, pixel), pixel)
buffers:
  colours: vec(C, 4)[65] = widened(NEW[i]) / if(TYPE == CL_UNORM_INT8, 255.0, 1)
steps:
  - do: make_plane()
  - run: write_${C}(plane, colours)
    global: COUNT
    expect:
      store: if(is_pixel(i - FROM) && not is_kept(nth_pixel(i - FROM)), NEW[nth_pixel(i - FROM)], store[i])
cases:
  - name: buffer
    let: {FROM: 0}
  - name: sub-buffer
    let: {FROM: START}
