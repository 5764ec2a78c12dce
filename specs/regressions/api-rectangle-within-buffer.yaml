# fuzz: api
# symptom: clEnqueueCopyBufferRect returned CL_MEM_COPY_OVERLAP
# feature: clEnqueueCopyBufferRect inside one object
description: >-
  Two rectangles of one buffer do not overlap if one ends before the other starts, also where an origin reaches past a
  pitch.
rule: [clEnqueueCopyBufferRect, check-copy-overlap]
requires: opencl >= 1.1
buffers:
  data: uchar[80] = random()
# The source has the bytes 20 to 23 and 30 to 33, and the target 57 to 60 and 67 to 70.
call: >-
  clEnqueueCopyBufferRect(queue, data, data, src_origin = [0, 0, 1], dst_origin = [7, 3, 1], region = [4, 2, 1],
  src_row_pitch = 10, dst_row_pitch = 10)
expect:
  data: data[if(i >= 57 && i < 61 || i >= 67 && i < 71, i - 37, i)]
