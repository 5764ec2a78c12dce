description: Releasing a memory object, or ending a mapping, gives its memory back.
import: rounds.yaml
rule: clReleaseMemObject
requires: opencl >= 1.2
host:
  data: uchar[SIZE] = i % 251
let:
  FORMAT: cl_image_format(CL_RGBA, CL_UNSIGNED_INT8)
  PLANE: cl_image_desc(CL_MEM_OBJECT_IMAGE2D, 256, SIZE / 1024)
procedures:
  # A driver may put off allocating until the first use.
  touch(buffer):
    - call: clEnqueueFillBuffer(queue, buffer, int(1))
    - call: clFinish()
cases:
  - name: buffers
    matrix:
      FLAGS, FROM:
        plain: [CL_MEM_READ_WRITE, "NULL"]
        pinned: [CL_MEM_ALLOC_HOST_PTR, "NULL"]
        copied: [CL_MEM_COPY_HOST_PTR, data]
        borrowed: [CL_MEM_USE_HOST_PTR, data]
    procedures:
      turn():
        - call: made = clCreateBuffer(context, FLAGS, SIZE, FROM)
        - do: touch(made)
        - call: clReleaseMemObject(made)
  - name: buffers that are never used
    procedures:
      turn():
        - call: made = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, SIZE, data)
        - call: clReleaseMemObject(made)
  - name: buffers that are released while in use
    procedures:
      turn():
        - call: made = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, SIZE, data)
        - call: clEnqueueFillBuffer(queue, made, int(1))
        - call: clReleaseMemObject(made)
        - call: clFinish()
  - name: sub-buffers
    matrix: &orders
      FIRST, LAST: {parent-first: [parent, made], parent-last: [made, parent]}
    procedures:
      turn():
        - call: parent = clCreateBuffer(size = SIZE)
        - do: touch(parent)
        - call: made = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, cl_buffer_region(SIZE / 2, SIZE / 2))
        - do: touch(made)
        - call: clReleaseMemObject(FIRST)
        - call: clReleaseMemObject(LAST)
  - name: images
    requires: device.image_support
    procedures:
      turn():
        - call: made = clCreateImage(context, 0, FORMAT, PLANE)
        - call: clEnqueueWriteImage(queue, made, ptr = data)
        - call: clReleaseMemObject(made)
  - name: images on buffers
    requires: device.image_support
    matrix: *orders
    procedures:
      turn():
        - call: parent = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, SIZE, data)
        - call: >-
            made = clCreateImage(context, 0, FORMAT, cl_image_desc(CL_MEM_OBJECT_IMAGE1D_BUFFER, 2048, buffer = parent))
        - do: touch(parent)
        - call: clReleaseMemObject(FIRST)
        - call: clReleaseMemObject(LAST)
  - name: mappings of a buffer
    rule: clEnqueueUnmapMemObject
    # Declared data would make clt keep a copy for each mapping.
    setup:
      - call: kept = clCreateBuffer(size = SIZE)
      - do: touch(kept)
    procedures:
      turn():
        - call: mapped = clEnqueueMapBuffer(queue, kept)
        - call: clEnqueueUnmapMemObject(queue, kept, mapped)
        - call: clFinish()
  - name: mappings of an image
    rule: clEnqueueUnmapMemObject
    requires: device.image_support
    setup:
      - call: kept = clCreateImage(context, 0, FORMAT, PLANE)
      - call: clEnqueueWriteImage(queue, kept, ptr = data)
    procedures:
      turn():
        - call: mapped = clEnqueueMapImage(queue, kept)
        - call: clEnqueueUnmapMemObject(queue, kept, mapped)
        - call: clFinish()
  - name: shared virtual memory
    rule: ${RULE}
    requires: [opencl >= 2.0, (device.svm_capabilities & GRAIN) != 0]
    matrix:
      GRAIN, FLAGS:
        coarse: [CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, CL_MEM_READ_WRITE]
        fine: [CL_DEVICE_SVM_FINE_GRAIN_BUFFER, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER]
      RULE, FREE:
        freed: [clSVMFree, "clSVMFree(context, made)"]
        enqueued: [clEnqueueSVMFree, "clEnqueueSVMFree(svm_pointers = [made])"]
    procedures:
      turn():
        - call: made = clSVMAlloc(context, FLAGS, SIZE)
        - call: clEnqueueSVMMemcpy(queue, CL_TRUE, made, data, SIZE)
        - call: ${FREE}
        - call: clFinish()
