description: >-
  The commands on memory, as a matrix. `prepare()` makes `origin`, which holds `first`, and `target`, which holds
  `blank`. Then `${BIND}${CALL}(${ARGUMENTS})` enqueues on the queue `tested` a command that takes the one to the other.
library: true
requires:
  - opencl >= 1.2
  - device.image_support || not contains("${FROM} ${TO}", "image")
  - not contains("${FROM} ${TO}", "svm") || opencl >= 2.0 && device.svm_capabilities != 0
timeout: 30s
matrix:
  # A `view` is a mapping. With `same`, the command moves nothing and the target is the origin.
  BIND, CALL, FROM, TO, ARGUMENTS:
    read: ["", clEnqueueReadBuffer, buffer, host, "tested, origin, CL_FALSE, ptr = target"]
    write: ["", clEnqueueWriteBuffer, host, buffer, "tested, target, CL_FALSE, ptr = origin"]
    copy: ["", clEnqueueCopyBuffer, buffer, buffer, "tested, origin, target"]
    fill: ["", clEnqueueFillBuffer, colour, buffer, "tested, target, origin"]
    read-rect: ["", clEnqueueReadBufferRect, buffer, host, "tested, origin, CL_FALSE, region = box, ptr = target"]
    write-rect: ["", clEnqueueWriteBufferRect, host, buffer, "tested, target, CL_FALSE, region = box, ptr = origin"]
    copy-rect: ["", clEnqueueCopyBufferRect, buffer, buffer, "tested, origin, target, region = box"]
    map: ["target = ", clEnqueueMapBuffer, buffer, buffer_view, "tested, origin, CL_FALSE, CL_MAP_READ"]
    unmap: ["", clEnqueueUnmapMemObject, buffer_view, buffer, "tested, target, origin"]
    migrate: ["", clEnqueueMigrateMemObjects, buffer, same, "tested, mem_objects = [origin]"]
    read-image: ["", clEnqueueReadImage, image, host, "tested, origin, CL_FALSE, ptr = target"]
    write-image: ["", clEnqueueWriteImage, host, image, "tested, target, CL_FALSE, ptr = origin"]
    copy-image: ["", clEnqueueCopyImage, image, image, "tested, origin, target"]
    fill-image: ["", clEnqueueFillImage, colour, image, "tested, target, origin"]
    image-to-buffer: ["", clEnqueueCopyImageToBuffer, image, buffer, "tested, origin, target"]
    buffer-to-image: ["", clEnqueueCopyBufferToImage, buffer, image, "tested, origin, target"]
    map-image: ["target = ", clEnqueueMapImage, image, image_view, "tested, origin, CL_FALSE, CL_MAP_READ"]
    unmap-image: ["", clEnqueueUnmapMemObject, image_view, image, "tested, target, origin"]
    migrate-image: ["", clEnqueueMigrateMemObjects, image, same, "tested, mem_objects = [origin]"]
    copy-svm: ["", clEnqueueSVMMemcpy, svm, svm, "tested, CL_FALSE, target, origin, 512"]
    fill-svm: ["", clEnqueueSVMMemFill, colour, svm, "tested, target, origin, size = 512"]
    map-svm: ["", clEnqueueSVMMap, svm, svm_view, "tested, CL_FALSE, CL_MAP_READ, origin, 512"]
    unmap-svm: ["", clEnqueueSVMUnmap, svm_view, svm, "tested, target"]
    marker: ["", clEnqueueMarkerWithWaitList, buffer, same, tested]
    barrier: ["", clEnqueueBarrierWithWaitList, buffer, same, tested]
let:
  box: "[128, 2, 2]"
  filling: '"${FROM}" == "colour"'
  # Whether each side is memory that commands can write, and whether it is a memory object.
  from_device: '"${FROM}" == "buffer" || "${FROM}" == "image" || "${FROM}" == "svm"'
  to_device: '"${TO}" == "buffer" || "${TO}" == "image" || "${TO}" == "svm"'
  from_object: '"${FROM}" == "buffer" || "${FROM}" == "image"'
  to_object: '"${TO}" == "buffer" || "${TO}" == "image"'
  unmapping: contains("${FROM}", "view")
host:
  first: int4[32] = 1000 + lane + if(filling, 0, 4 * i)
  second: int4[32] = 2000 + lane + if(filling, 0, 4 * i)
  blank: int4[32] = -1 - i
  sent: int4[32] = 0
  received: int4[32] = blank
  colour: int4[1] = 0
  fetched: int4[32] = 0

procedures:
  prepare():
    - do: make_${TO}(blank, received)
      let: {target: made}
    - do: make_${FROM}(first, sent)
      let: {origin: made}
    - when: '"${TO}" == "same" || "${TO}" == "svm_view"'
      let: {target: origin}
  # The target must hold the data. This also ends a mapping that the command made.
  arrived(data):
    - do: check_${TO}(target, data)
  # Gives the origin other data.
  reload(data):
    - do: put_${FROM}(data)
    - call: clFinish()

  make_host(data, room): [{write: {room: data}, let: {made: room}}]
  make_colour(data, room): [{write: {colour: "data[0]"}, let: {made: colour}}]
  make_same(data, room): [{let: {made: NULL}}]
  make_buffer(data, room):
    - call: made = clCreateBuffer(flags = CL_MEM_COPY_HOST_PTR, host_ptr = data)
  make_image(data, room):
    - call: >-
        made = clCreateImage(context, CL_MEM_COPY_HOST_PTR, cl_image_format(CL_RGBA, CL_SIGNED_INT32),
        cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 8, 4), data)
  make_svm(data, room):
    - call: made = clSVMAlloc(size = 512)
      let: {made: "view(made, int4[32])"}
    - call: clEnqueueSVMMemcpy(queue, CL_TRUE, made, data, 512)
  make_buffer_view(data, room): [{let: {made: NULL}}, {when: unmapping, do: put_buffer_view(data), let: {made: origin}}]
  make_image_view(data, room): [{let: {made: NULL}}, {when: unmapping, do: put_image_view(data), let: {made: origin}}]
  make_svm_view(data, room): [{let: {made: NULL}}, {when: unmapping, do: put_svm_view(data)}]

  put_host(data): [{write: {sent: data}}]
  put_colour(data): [{write: {colour: "data[0]"}}]
  put_buffer(data): [{do: 'send("buffer", queue, origin, data)'}]
  put_image(data): [{do: 'send("image", queue, origin, data)'}]
  put_svm(data): [{do: 'send("svm", queue, origin, data)'}]
  put_buffer_view(data):
    - call: origin = clEnqueueMapBuffer(queue, target, map_flags = CL_MAP_WRITE)
    - write: {origin: data}
  put_image_view(data):
    - call: origin = clEnqueueMapImage(queue, target, map_flags = CL_MAP_WRITE)
    - write: {origin: "data[8 * i + j]"}
  put_svm_view(data):
    - call: clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, target, 512)
    - write: {target: data}

  # Enqueues a write and does not wait for it.
  send(kind, on, object, data):
    - {when: kind == "buffer", call: "clEnqueueWriteBuffer(on, object, CL_FALSE, ptr = data)"}
    - {when: kind == "image", call: "clEnqueueWriteImage(on, object, CL_FALSE, ptr = data)"}
    - {when: kind == "svm", call: "clEnqueueSVMMemcpy(on, CL_FALSE, object, data, 512)"}

  check_host(object, data): [{expect: {received: data}}]
  check_same(object, data):
    - {when: '"${FROM}" == "buffer"', do: "check_buffer(object, data)"}
    - {when: '"${FROM}" == "image"', do: "check_image(object, data)"}
  check_buffer(object, data):
    - call: clEnqueueReadBuffer(queue, object, ptr = fetched)
      expect: {fetched: data}
  check_image(object, data):
    - call: clEnqueueReadImage(queue, object, ptr = fetched)
      expect: {fetched: data}
  check_svm(object, data):
    - call: clEnqueueSVMMemcpy(queue, CL_TRUE, fetched, object, 512)
      expect: {fetched: data}
  check_buffer_view(object, data):
    - expect: {object: data}
    - call: clEnqueueUnmapMemObject(queue, origin, object)
    - call: clFinish()
  check_image_view(object, data):
    - expect: {object: "data[8 * i + j]"}
    - call: clEnqueueUnmapMemObject(queue, origin, object)
    - call: clFinish()
  check_svm_view(object, data):
    - expect: {object: data}
    - call: clEnqueueSVMUnmap(queue, object)
    - call: clFinish()
