description: >-
  A live handle of another kind is no valid object, and is refused. Drivers and the specification's readers differ on
  whether a driver must notice.
tags: [advisory]
rule: ${CALL}
buffers:
  data: int[4] = 0
matrix:
  CALL, ARGUMENTS, ERROR:
    device: [clGetDeviceInfo, "device = context, param_name = CL_DEVICE_TYPE", CL_INVALID_DEVICE]
    context: [clGetContextInfo, "context = queue, param_name = CL_CONTEXT_REFERENCE_COUNT", CL_INVALID_CONTEXT]
    queue: [clGetCommandQueueInfo, "command_queue = context, param_name = CL_QUEUE_CONTEXT", CL_INVALID_COMMAND_QUEUE]
    memory: [clGetMemObjectInfo, "memobj = queue, param_name = CL_MEM_SIZE", CL_INVALID_MEM_OBJECT]
    program: [clGetProgramInfo, "program = data, param_name = CL_PROGRAM_CONTEXT", CL_INVALID_PROGRAM]
    kernel: [clGetKernelInfo, "kernel = data, param_name = CL_KERNEL_CONTEXT", CL_INVALID_KERNEL]
    event: [clGetEventInfo, "event = data, param_name = CL_EVENT_COMMAND_TYPE", CL_INVALID_EVENT]
    sampler: [clGetSamplerInfo, "sampler = data, param_name = CL_SAMPLER_CONTEXT", CL_INVALID_SAMPLER]
call: ${CALL}(${ARGUMENTS})
error: ERROR
