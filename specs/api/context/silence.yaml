description: A context's error callback is not called by the ordinary lives of its objects, which have no errors.
rule: clCreateContext
requires: opencl >= 1.2
timeout: 30s
host:
  sent: int[16] = i
steps:
  - call: own = clCreateContext(pfn_notify = &complaints)
  - call: commands = clCreateCommandQueue(own, device)
  - call: data = clCreateBuffer(own, CL_MEM_COPY_HOST_PTR, host_ptr = sent)
  - call: unused = clCreateUserEvent(own)
  - call: clSetUserEventStatus(unused, CL_COMPLETE)
  - call: clReleaseEvent(unused)
    check: complaints.count == 0
  - call: gate = clCreateUserEvent(own)
  - call: clEnqueueFillBuffer(commands, data, int(7), event_wait_list = [gate], event = &filled)
  - call: clSetUserEventStatus(gate, CL_COMPLETE)
  - call: clReleaseEvent(gate)
  - call: clReleaseEvent(filled)
  - call: clFinish(commands)
    check: complaints.count == 0
  - call: part = clCreateSubBuffer(data, buffer_create_info = cl_buffer_region(0, 16))
  - call: mapped = clEnqueueMapBuffer(commands, part)
    expect: {mapped: 7}
  - call: clEnqueueUnmapMemObject(commands, part, mapped)
  - call: clFinish(commands)
  - call: clReleaseMemObject(data)
  - call: clReleaseMemObject(part)
    check: complaints.count == 0
  - call: unbuilt = clCreateProgramWithSource(own, strings = ["kernel void idle() {}"])
  - call: clReleaseProgram(unbuilt)
  - call: clReleaseCommandQueue(commands)
    check: complaints.count == 0
