# fuzz: api
# symptom: `done.command_type == CL_COMMAND_FILL_IMAGE` is false
# feature: CL_MEM_OBJECT_IMAGE1D_BUFFER
# feature: event.command_type
description: >-
  A command on a 1D image buffer reports the type of the call that enqueued it, not that of a command on buffers.
rule: event-command-type-table
requires: [opencl >= 1.2, device.image_support]
images:
  picture: uchar4[8] = i with CL_RGBA, CL_UNSIGNED_INT8, CL_MEM_OBJECT_IMAGE1D_BUFFER
buffers:
  data: uchar4[8] = 0
cases:
  - name: fill
    call: clEnqueueFillImage(queue, picture, uint4(7), event = &done)
    check: done.command_type == CL_COMMAND_FILL_IMAGE
  - name: copy from a buffer
    call: clEnqueueCopyBufferToImage(queue, data, picture, event = &done)
    check: done.command_type == CL_COMMAND_COPY_BUFFER_TO_IMAGE
  - name: read
    call: clEnqueueReadImage(queue, picture, event = &done)
    check: done.command_type == CL_COMMAND_READ_IMAGE
