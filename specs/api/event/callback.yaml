description: >-
  Each callback comes once, with its event and the status that it was registered for, when the event reaches or has
  passed that status.
rule: clSetEventCallback
requires: opencl >= 1.1
timeout: 20s
buffers:
  data: int[4] = i
functions:
  # Before OpenCL 2.2, a callback could be told a later status than the one that it was registered for.
  is_told(told, wanted): told == wanted || opencl < 2.2 && told >= CL_COMPLETE && told < wanted
setup:
  - call: gate = clCreateUserEvent()

cases:
  - name: registered beforehand
    # OpenCL 1.1 has callbacks only for completion.
    requires: &has_status opencl >= 1.2 || STATUS == CL_COMPLETE
    matrix: &statuses
      STATUS: [CL_SUBMITTED, CL_RUNNING, CL_COMPLETE]
    steps:
      - &pending
        call: clEnqueueReadBuffer(queue, data, CL_FALSE, event_wait_list = gate, event = &done)
      - call: clSetEventCallback(done, STATUS, &notified)
        check: STATUS == CL_SUBMITTED || notified.count == 0
      - &open
        call: clSetUserEventStatus(gate, CL_COMPLETE)
      - call: clFinish()
        wait: notified.count > 0
        check: &once [notified.count == 1, notified.object == done, "is_told(notified.status, STATUS)"]

  - name: registered afterwards
    requires: *has_status
    matrix: *statuses
    steps:
      - call: clEnqueueReadBuffer(queue, data, event = &done)
      - call: clFinish()
      - call: clSetEventCallback(done, STATUS, &notified)
        wait: notified.count > 0
        check: *once

  - name: on a user event
    requires: *has_status
    matrix: *statuses
    steps:
      - call: clSetEventCallback(gate, STATUS, &notified)
        check: STATUS == CL_SUBMITTED || notified.count == 0
      - <<: *open
        wait: notified.count > 0
        check: [notified.count == 1, notified.object == gate, "is_told(notified.status, STATUS)"]

  - name: several on one event
    steps:
      - *pending
      - call: clSetEventCallback(done, CL_COMPLETE, &first)
      - call: clSetEventCallback(done, CL_COMPLETE, &second, user_data = NULL)
      - call: clSetEventCallback(done, CL_COMPLETE, &third)
      - *open
      - call: clFinish()
        wait: first.count > 0 && second.count > 0 && third.count > 0
        check: first.count + second.count + third.count == 3

  - name: after the event's last release
    steps:
      - *pending
      - call: clSetEventCallback(done, CL_COMPLETE, &notified)
      - call: clReleaseEvent(done)
      - *open
      - call: clFinish()
        wait: notified.count == 1

  - name: the data has arrived by then
    rule: [clSetEventCallback, execution-model-sync]
    buffers: {data: "int[1 << 18] = i"}
    host: {got: "int[1 << 18]"}
    steps:
      - call: clEnqueueReadBuffer(queue, data, CL_FALSE, ptr = got, event = &done)
      - call: clSetEventCallback(done, CL_COMPLETE, &notified)
      - call: clFlush()
        wait: notified.count > 0
        expect: {got: data}

  - name: no event
    call: clSetEventCallback(NULL, CL_COMPLETE, &notified)
    error: CL_INVALID_EVENT

  - name: no function
    call: clSetEventCallback(gate, CL_COMPLETE, NULL)
    error: CL_INVALID_VALUE

  - name: a status that has no callbacks
    matrix:
      STATUS: [CL_QUEUED, -1]
    call: clSetEventCallback(gate, STATUS, &notified)
    error: CL_INVALID_VALUE
