description: With system SVM, a kernel uses any memory of the host, by an argument or by a pointer that it finds there.
rule: [shared-virtual-memory, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM]
requires:
  - has("CL2.0") || has("CL3.0")
  - (device.svm_capabilities & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  typedef struct { global const int *from; global int *to; } Job;
  kernel void raise(global uchar *bytes) { bytes[2 * get_global_id(0)] += 1; }
  kernel void work(global const Job *jobs) {
    Job job = jobs[get_global_id(0)];
    *job.to = 3 * *job.from;
  }
  #if ${if(has("__opencl_c_atomic_scope_all_devices"), 1, 0)}
  kernel void count(global atomic_uint *total) {
    for (int turn = 0; turn < 1000; turn++) {
      atomic_fetch_add_explicit(total, 1, memory_order_relaxed, memory_scope_all_svm_devices);
    }
  }
  #endif
types:
  Job: struct { pointer from; pointer to; }
procedures:
  start(name, pointer_argument, count):
    - call: made = clCreateKernel(program, name)
    - call: clSetKernelArgSVMPointer(made, 0, pointer_argument)
    - call: clEnqueueNDRangeKernel(queue, made, global_work_size = [count])
    - call: clFlush()
cases:
  - name: an argument at an odd address, across pages
    host:
      bytes: uchar[10000] = random(0, 200)
    steps:
      - do: start("raise", address(bytes[3]), 4990)
      - call: clFinish()
        expect:
          bytes: bytes[i] + if(i >= 3 && i < 9983 && i % 2 == 1, 1, 0)
  - name: pointers that the driver was never told of
    host:
      from: int[64] = random(-1000, 1000)
      to: int[65] = -1
      jobs: Job[64]
    steps:
      - write: {jobs: "Job(address(from[i]), address(to[63 - i]))"}
      - do: start("work", jobs, 64)
      - call: clFinish()
        expect:
          to: if(i < 64, 3 * from[63 - i], -1)
  - name: atomics together with the host
    requires:
      - has("__opencl_c_atomic_scope_all_devices")
      - (device.svm_capabilities & CL_DEVICE_SVM_ATOMICS) != 0
    host:
      total: uint[1] = 0
    steps:
      - do: start("count", total, 64)
      - atomic: fetch_add(total[0], 1, times = 1000000)
      - call: clFinish()
        expect: {total: 1064000}
