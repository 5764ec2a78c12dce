description: >-
  What the application never gets a handle for is given back too, such as the event of a command that asked for none,
  or all that a refused call had begun to make. Most drivers' objects hold their context, so its count shows them.
rule: CL_CONTEXT_REFERENCE_COUNT
requires: opencl >= 1.2
timeout: 20s
let:
  TURNS: 32
  format: cl_image_format(CL_RGBA, CL_SIGNED_INT32)
host:
  sent: int4[4] = i
buffers:
  data: int4[4] = 0
procedures:
  turns(times):
    - for: nth in 0..times
      steps:
        - do: turn()
  # A driver may keep what it makes for a first use, and the latest few objects. It may give references back late.
  watch():
    - do: turns(1)
    - call: clFinish()
      let: {before: context.reference_count + queue.reference_count}
    - do: turns(TURNS)
    - call: clFinish()
      wait: context.reference_count + queue.reference_count < before + TURNS / 4
do: watch()
cases:
  - name: commands without events
    procedures:
      turn():
        - call: clEnqueueWriteBuffer(queue, data, CL_FALSE, ptr = sent)
        - call: clEnqueueFillBuffer(queue, data, int(2))
        - call: clEnqueueCopyBuffer(queue, data, data, 0, 32, 32)
        - call: clEnqueueMigrateMemObjects(mem_objects = [data])
        - call: clEnqueueMarkerWithWaitList()
        - call: clEnqueueBarrierWithWaitList()
        - call: clFlush()
        - call: mapped = clEnqueueMapBuffer(queue, data)
        - call: clEnqueueUnmapMemObject(queue, data, mapped)
        - call: clEnqueueReadBuffer(queue, data, ptr = &got)
        - call: clFinish()

  - name: the upload of a new object
    requires: device.image_support
    matrix:
      FLAGS: {copied: CL_MEM_COPY_HOST_PTR, lent: CL_MEM_USE_HOST_PTR}
    procedures:
      turn():
        - call: picture = clCreateImage(context, FLAGS, format, cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 2, 2), sent)
        - call: room = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, host_ptr = sent)
        - call: clEnqueueCopyImageToBuffer(queue, picture, room)
        - call: clFinish()
        - call: clReleaseMemObject(picture)
        - call: clReleaseMemObject(room)

  - name: events with callbacks
    procedures:
      turn():
        - call: clEnqueueFillBuffer(queue, data, int(2), event = &done)
        - call: clSetEventCallback(done, CL_COMPLETE, &told)
        - call: clFinish()
          wait: told.count == 1
        - call: clReleaseEvent(done)

  - name: refused calls
    procedures:
      turn():
        - call: clCreateBuffer(size = 0)
          error: CL_INVALID_BUFFER_SIZE
        - call: clCreateSubBuffer(data, buffer_create_info = cl_buffer_region(0, 128))
          error: CL_INVALID_VALUE
        - call: clEnqueueCopyBuffer(queue, data, data, 0, 48, 32, event = &never)
          error: CL_INVALID_VALUE
        - call: clEnqueueMapBuffer(queue, data, offset = 48, size = 32, event = &never)
          error: CL_INVALID_VALUE
