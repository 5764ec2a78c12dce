description: >-
  Every command works on a sub-device and on a context's second device, and each device sees what the other wrote. A
  memory object that both have used is still destroyed by its last release.
requires: opencl >= 1.2
timeout: 30s
# This gives PoCL a second device.
env: {POCL_DEVICES: pthread pthread}
matrix:
  PAIR: [roots, halves]
let:
  box: "[16, 2, 2]"
  format: cl_image_format(CL_RGBA, CL_SIGNED_INT32)
  plane: cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 4, 1)
host:
  start: int4[4] = 4 * i + lane
  fresh: int4[4] = 100 + 4 * i + lane
  got: int4[4]
setup:
  - call: pair = clGetDeviceIDs()
  - when: '"${PAIR}" == "halves"'
    requires:
      - device.partition_max_sub_devices >= 2
      - any(each == CL_DEVICE_PARTITION_EQUALLY for each in device.partition_properties)
    call: pair = clCreateSubDevices(properties = [CL_DEVICE_PARTITION_EQUALLY, device.max_compute_units / 2])
  - requires: len(pair) >= 2
  - call: both = clCreateContext(devices = [pair[0], pair[1]])
  - call: first = clCreateCommandQueue(both, pair[0])
  - call: second = clCreateCommandQueue(both, pair[1])
procedures:
  # One queue has written `data`, and the other reads it.
  shows(writer, reader, wanted):
    - call: clFinish(writer)
    - write: {got: poison}
      call: clEnqueueReadBuffer(reader, data, ptr = got)
      expect: {got: wanted}
    - call: clFinish(reader)
  ends(object):
    - call: clSetMemObjectDestructorCallback(object, &destroyed)
    - call: clFinish(first)
    - call: clFinish(second)
      check: destroyed.count == 0
    - call: clReleaseMemObject(object)
      wait: destroyed.count == 1

cases:
  - name: on buffers
    rule: [shared-opencl-objects, clCreateSubDevices, clReleaseMemObject]
    steps:
      - for: turn in 0..2
        steps:
          - let: {near: "[second, first][turn]", far: "[first, second][turn]"}
          - call: data = clCreateBuffer(both, CL_MEM_COPY_HOST_PTR, host_ptr = start)
          - call: kept = clCreateBuffer(both, CL_MEM_COPY_HOST_PTR, host_ptr = start)
          - do: shows(near, far, start)
          - call: clEnqueueWriteBuffer(near, data, CL_FALSE, ptr = fresh)
          - do: shows(near, far, fresh)
          - call: clEnqueueCopyBuffer(near, kept, data)
          - do: shows(near, far, start)
          - call: clEnqueueFillBuffer(near, data, int(7))
          - do: shows(near, far, 7)
          - call: clEnqueueWriteBufferRect(near, data, CL_FALSE, region = box, ptr = fresh)
          - do: shows(near, far, fresh)
          - call: clEnqueueCopyBufferRect(near, kept, data, region = box)
          - do: shows(near, far, start)
          # A write to a part must first fetch the rest from the other device.
          - call: clEnqueueFillBuffer(far, data, int(8))
          - call: clFinish(far)
          - call: clEnqueueFillBuffer(near, data, int(9), offset = 16, size = 16)
          - call: clEnqueueReadBufferRect(near, data, region = box, ptr = got)
            expect: {got: "if(i == 1, 9, 8)"}
          - call: clFinish(near)
          - call: mapped = clEnqueueMapBuffer(far, data)
            expect: {mapped: "if(i == 1, 9, 8)"}
          - write: {mapped: fresh}
            call: clEnqueueUnmapMemObject(far, data, mapped)
          - call: clFinish(far)
          - call: clEnqueueMigrateMemObjects(near, mem_objects = [data, kept])
          - do: shows(near, far, fresh)
          - do: ends(data)
          - do: ends(kept)

  - name: on images
    rule: [shared-opencl-objects, clCreateSubDevices, clReleaseMemObject]
    steps:
      - requires: pair[0].image_support && pair[1].image_support
      - for: turn in 0..2
        steps:
          - let: {near: "[second, first][turn]", far: "[first, second][turn]"}
          - call: data = clCreateBuffer(both, CL_MEM_COPY_HOST_PTR, host_ptr = fresh)
          - call: picture = clCreateImage(both, 0, format, plane)
          - call: kept = clCreateImage(both, CL_MEM_COPY_HOST_PTR, format, plane, start)
          - call: clEnqueueCopyBufferToImage(near, data, picture)
          - do: pictures(fresh)
          - call: clEnqueueCopyImage(near, kept, picture)
          - do: pictures(start)
          - call: clEnqueueFillImage(near, picture, int4(7))
          - do: pictures(7)
          - call: clEnqueueWriteImage(near, picture, CL_FALSE, ptr = fresh)
          - do: pictures(fresh)
          - call: mapped = clEnqueueMapImage(near, picture)
            expect: {mapped: "fresh[j]"}
          - write: {mapped: 5}
            call: clEnqueueUnmapMemObject(near, picture, mapped)
          - call: clFinish(near)
          - call: clEnqueueCopyImageToBuffer(far, picture, data)
          - do: shows(far, near, 5)
          - do: ends(picture)
          - do: ends(kept)
    procedures:
      pictures(wanted):
        - call: clFinish(near)
        - write: {got: poison}
          call: clEnqueueReadImage(far, picture, ptr = got)
          expect: {got: wanted}
        - call: clFinish(far)

  - name: on shared virtual memory
    rule: [shared-virtual-memory, clCreateSubDevices]
    requires: opencl >= 2.0
    steps:
      - requires: pair[0].svm_capabilities != 0 && pair[1].svm_capabilities != 0
      - call: shared = clSVMAlloc(both, size = 64)
      - call: clEnqueueSVMMemcpy(second, CL_TRUE, shared, start, 64)
      - call: clFinish(second)
      - call: clEnqueueSVMMemFill(first, address(shared[16]), int(7), size = 16)
      - call: clFinish(first)
      - call: clEnqueueSVMMemcpy(second, CL_TRUE, got, shared, 64)
        expect: {got: "if(i == 1, 7, start[i])"}
      - call: clEnqueueSVMFree(second, svm_pointers = [shared])
      - call: clFinish(second)
