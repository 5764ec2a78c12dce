description: >-
  A CL_COMPLETE callback is also called, once, when its event ends in an error, and receives an error as the status.
rule: clSetEventCallback
requires: opencl >= 1.1
timeout: 20s
setup:
  - call: gate = clCreateUserEvent()

cases:
  - name: a user event
    steps:
      - call: clSetEventCallback(gate, CL_COMPLETE, &notified)
      - call: clSetUserEventStatus(gate, -5)
        wait: notified.count > 0
        check: &once [notified.count == 1, notified.status == -5, notified.object == gate]

  - name: a user event that has already failed
    steps:
      - call: clSetUserEventStatus(gate, -5)
      - call: clSetEventCallback(gate, CL_COMPLETE, &notified)
        wait: notified.count > 0
        check: *once

  - name: a command that waits for it
    buffers: &data {data: "int[4] = i"}
    steps:
      - &waiting
        call: clEnqueueReadBuffer(queue, data, CL_FALSE, event_wait_list = gate, event = &ended)
      - call: clSetEventCallback(ended, CL_COMPLETE, &notified)
      - &fail
        call: clSetUserEventStatus(gate, -5)
      - &await
        call: clWaitForEvents(event_list = ended)
        error: any
      - wait: notified.count > 0
        check: [notified.count == 1, notified.status < 0, notified.object == ended]

  - name: a command that has already failed
    description: >-
      Once a command is terminated, what any call in its context does is the driver's choice, so no callback need come.
    tags: [advisory]
    buffers: *data
    steps:
      - *waiting
      - *fail
      - *await
      - call: clSetEventCallback(ended, CL_COMPLETE, &notified)
        error: any
        check: notified.count == 0 || notified.count == 1 && notified.object == ended
