description: A command that has ended keeps neither its memory objects nor a copy of their data.
import: rounds.yaml
rule: clReleaseMemObject
requires: opencl >= 1.2
source: |
  kernel void touch(global uchar *to, global const uchar *from) { *to = *from; }
host:
  data: uchar[SIZE] = i % 251
procedures:
  turn():
    - call: from = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, SIZE, data)
    - call: to = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, SIZE, data)
    - do: command()
    - call: clFinish()
    - call: clReleaseEvent(done)
    - call: clReleaseMemObject(from)
    - call: clReleaseMemObject(to)
cases:
  - name: on buffers
    matrix:
      COMMAND:
        read: clEnqueueReadBuffer(queue, from, CL_FALSE, ptr = data, event = &done)
        write: clEnqueueWriteBuffer(queue, to, CL_FALSE, ptr = data, event = &done)
        copy: clEnqueueCopyBuffer(queue, from, to, event = &done)
        fill: clEnqueueFillBuffer(queue, to, int(1), event = &done)
        read-rectangle: clEnqueueReadBufferRect(queue, from, region = [SIZE / 4, 4, 1], ptr = data, event = &done)
        write-rectangle: clEnqueueWriteBufferRect(queue, to, region = [SIZE / 4, 4, 1], ptr = data, event = &done)
        copy-rectangle: clEnqueueCopyBufferRect(queue, from, to, region = [SIZE / 4, 4, 1], event = &done)
        migrate: clEnqueueMigrateMemObjects(mem_objects = [from, to], event = &done)
    procedures:
      command():
        - call: ${COMMAND}
  - name: on images
    requires: device.image_support
    matrix:
      COMMAND:
        read: clEnqueueReadImage(queue, picture, ptr = data, event = &done)
        fill: clEnqueueFillImage(queue, picture, uint4(1), region = [256, 1, 1], event = &done)
        copy: clEnqueueCopyImage(queue, picture, picture, [0, 0, 0], [0, 1, 0], [256, 1, 1], event = &done)
        to-buffer: clEnqueueCopyImageToBuffer(queue, picture, to, event = &done)
        from-buffer: clEnqueueCopyBufferToImage(queue, from, picture, event = &done)
    procedures:
      command():
        - call: >-
            picture = clCreateImage(context, CL_MEM_COPY_HOST_PTR, cl_image_format(CL_RGBA, CL_UNSIGNED_INT8),
            cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 256, SIZE / 1024), data)
        - call: ${COMMAND}
        - call: clFinish()
        - call: clReleaseMemObject(picture)
  - name: a launch
    setup:
      - call: touch = clCreateKernel(program, "touch")
    procedures:
      command():
        - call: clSetKernelArg(touch, 0, arg_value = to)
        - call: clSetKernelArg(touch, 1, arg_value = from)
        - call: clEnqueueNDRangeKernel(queue, touch, global_work_size = [1], event = &done)
  - name: a command that waited
    procedures:
      command():
        - call: gate = clCreateUserEvent()
        - call: clEnqueueCopyBuffer(queue, from, to, event_wait_list = [gate], event = &done)
        - call: clSetUserEventStatus(gate, CL_COMPLETE)
        - call: clFinish()
        - call: clReleaseEvent(gate)
  - name: after a refusal
    procedures:
      command():
        - call: clEnqueueCopyBuffer(queue, from, to, dst_offset = 1, size = SIZE)
          error: CL_INVALID_VALUE
        - call: clEnqueueMarkerWithWaitList(event = &done)
