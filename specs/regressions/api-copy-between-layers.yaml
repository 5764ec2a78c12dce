# fuzz: api
# symptom: clEnqueueCopyImage returned CL_MEM_COPY_OVERLAP
# feature: clEnqueueCopyImage inside one object
# feature: CL_MEM_OBJECT_IMAGE2D_ARRAY
description: >-
  Two regions of one image do not overlap if they lie in different layers, though they have the same rows and columns.
rule: clEnqueueCopyImage
requires: opencl >= 1.2
images:
  picture: uchar4[3][2][4] = random() with CL_RGBA, CL_UNSIGNED_INT8, CL_MEM_OBJECT_IMAGE2D_ARRAY
call: clEnqueueCopyImage(queue, picture, picture, src_origin = [0, 0, 0], dst_origin = [0, 0, 2], region = [4, 2, 1])
expect:
  picture: picture[if(i == 2, 0, i)][j][k]
