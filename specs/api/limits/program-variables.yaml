description: A variable at program scope may be as large as the device reports, up to the 64 MiB that this asks for.
import: scarcity.yaml
rule: CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE
requires: has("__opencl_c_program_scope_global_variables")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
let:
  SIZE: min(device.max_global_variable_size, 64 << 20)
source: |
  global uchar store[${SIZE}];
  kernel void swap(global const uint *places, global uchar *values) {
    size_t id = get_global_id(0);
    uchar old = store[places[id]];
    store[places[id]] = values[id];
    values[id] = old;
  }
buffers:
  places: uint[64] = (SIZE - 1) * i / 63
  values: uchar[64] = 1 + i
steps:
  - call: swap = clCreateKernel(program, "swap")
  - call: clSetKernelArg(swap, 0, arg_value = places)
  - call: clSetKernelArg(swap, 1, arg_value = values)
  - do: launch_if_there_is_room(swap, [64], NULL)
    expect: {values: 0}
  - do: launch_if_there_is_room(swap, [64], NULL)
    expect: {values: 1 + i}
