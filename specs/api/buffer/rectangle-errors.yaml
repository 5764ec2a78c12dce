description: >-
  A rectangular transfer is refused if an origin or the region is missing, empty or out of bounds, or a pitch does not
  suit the region.
rule: ${CALL}
requires: opencl >= 1.1
matrix:
  # Each function has two sides, whose parameters differ in their prefix.
  CALL, SIDE, OTHER:
    read buffer: [clEnqueueReadBufferRect, buffer, ptr = room]
    read host: [clEnqueueReadBufferRect, host, ptr = room]
    write buffer: [clEnqueueWriteBufferRect, buffer, ptr = room]
    write host: [clEnqueueWriteBufferRect, host, ptr = room]
    copy from: [clEnqueueCopyBufferRect, src, copy]
    copy to: [clEnqueueCopyBufferRect, dst, copy]
buffers:
  data: uchar[256] = i
  copy: uchar[256] = 0
host:
  room: uchar[256] = 0
error: CL_INVALID_VALUE

cases:
  - name: no origin
    # Earlier versions name no error for a missing origin or region.
    requires: opencl >= 3.0
    call: ${CALL}(queue, data, ${OTHER}, ${SIDE}_origin = NULL, region = [4, 3, 2])

  - name: no region
    requires: opencl >= 3.0
    where: &once '"${SIDE}" == "buffer" || "${SIDE}" == "src"'
    call: ${CALL}(queue, data, ${OTHER}, region = NULL)

  - name: an empty region
    matrix:
      REGION: [[0, 3, 2], [4, 0, 2], [4, 3, 0]]
    where: *once
    call: ${CALL}(queue, data, ${OTHER}, region = REGION)

  - name: out of bounds
    matrix:
      ORIGIN: [[233, 0, 0], [0, 59, 0], [0, 0, 20], [size_t.max - 1, 0, 0]]
    where: '"${SIDE}" != "host"'
    call: ${CALL}(queue, data, ${OTHER}, ${SIDE}_origin = ORIGIN, region = [4, 3, 2])

  - name: out of bounds by its pitch
    where: '"${SIDE}" != "host"'
    call: ${CALL}(queue, data, ${OTHER}, region = [4, 3, 2], ${SIDE}_slice_pitch = 248)

  - name: rows that overlap
    call: ${CALL}(queue, data, ${OTHER}, region = [4, 3, 2], ${SIDE}_row_pitch = 3)

  - name: slices that overlap and are no whole number of rows
    call: ${CALL}(queue, data, ${OTHER}, region = [4, 3, 2], ${SIDE}_row_pitch = 8, ${SIDE}_slice_pitch = 12)

  - name: slices that overlap
    call: ${CALL}(queue, data, ${OTHER}, region = [4, 3, 2], ${SIDE}_row_pitch = 8, ${SIDE}_slice_pitch = 16)
    # Before OpenCL 3.1, a read or a write had to refuse only a slice pitch that has both faults.
    error: &one_fault [CL_INVALID_VALUE, 'if(opencl < 3.1 && "${OTHER}" != "copy", CL_SUCCESS, CL_INVALID_VALUE)']

  - name: a slice that is no whole number of rows
    call: ${CALL}(queue, data, ${OTHER}, region = [4, 3, 2], ${SIDE}_row_pitch = 8, ${SIDE}_slice_pitch = 28)
    error: *one_fault
