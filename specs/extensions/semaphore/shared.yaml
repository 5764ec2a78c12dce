library: true
description: >-
  What the specs of semaphores share. A call that signals or waits may block until that has happened, so no case makes
  one before all that it depends on has been flushed.
import: ../versions.yaml
requires: has("cl_khr_semaphore") && opencl >= 1.2
timeout: 20s
let:
  BINARY: "[CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR]"
  N: min(1 << 20, device.max_mem_alloc_size / 16)
procedures:
  # Keeps the queue busy, and only at the end leaves the value in `target`.
  fill_slowly(on, target, value):
    - for: round in 0..16
      steps:
        - call: clEnqueueFillBuffer(on, target, pattern = uint(if(round < 15, 0, value)))
  signal(on, semaphores):
    - call: clEnqueueSignalSemaphoresKHR(on, sema_objects = semaphores)
    - call: clFlush(on)
