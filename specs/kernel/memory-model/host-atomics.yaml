description: >-
  The host and a running kernel share atomics in fine-grained memory: neither loses the other's updates, and each sees
  what the other published. Neither waits for the other without a bound.
rule: [shared-virtual-memory, CL_DEVICE_SVM_ATOMICS]
requires:
  - has("CL2.0") || has("CL3.0")
  - has("__opencl_c_atomic_scope_all_devices")
  - (device.svm_capabilities & CL_DEVICE_SVM_ATOMICS) != 0
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  #define RELAXED memory_order_relaxed, memory_scope_all_svm_devices
  // Works on cells[0] until the host sets cells[1], or its patience ends.
  kernel void contend(global atomic_uint *cells, global atomic_uint *started, int how) {
    uint turns = 0, taken = 0;
    atomic_store_explicit(started, 1, RELAXED);
    for (; turns < 1000 || turns < 200000 && atomic_load_explicit(&cells[1], RELAXED) == 0; turns++) {
      if (how == 0) atomic_fetch_add_explicit(cells, 3, RELAXED);
      if (how == 1) atomic_fetch_sub_explicit(cells, 3, RELAXED);
      if (how == 2) taken += atomic_exchange_explicit(cells, 0, RELAXED);
      if (how == 3) {
        uint old = atomic_load_explicit(cells, RELAXED);
        taken += atomic_compare_exchange_strong_explicit(cells, &old, old + 3, memory_order_relaxed, RELAXED);
      }
      if (how == 4) atomic_fetch_xor_explicit(cells, 1u << 31, RELAXED);
    }
    atomic_store_explicit(&cells[2], turns, RELAXED);
    atomic_store_explicit(&cells[3], taken, RELAXED);
  }
  #if ${if(has("__opencl_c_atomic_order_acq_rel"), 1, 0)}
  // Answers each question that comes in time with its square.
  kernel void answer(global atomic_uint *asked, global atomic_uint *answered, global uint *letters, int count) {
    int patience = 2000000;
    for (int nth = 0; nth < count; nth++) {
      while (atomic_load_explicit(asked, memory_order_acquire, memory_scope_all_svm_devices) <= nth) {
        if (--patience < 0) return;
      }
      letters[nth] *= letters[nth];
      atomic_store_explicit(answered, nth + 1, memory_order_release, memory_scope_all_svm_devices);
    }
  }
  #endif
let:
  SHARED: CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS
  TIMES: 1000000
procedures:
  start(kernel):
    - call: clEnqueueNDRangeKernel(queue, kernel, global_work_size = [1])
    - call: clFlush()
  # Gives the kernel a moment to get there.
  linger(flag, least):
    - let: {tries: 0, now: 0}
    - while: now < least && tries < 200
      carry: [tries, now]
      steps:
        - atomic: loaded = fetch_add(flag[0], 0, times = 1000)
          let: {tries: tries + 1, now: loaded}
cases:
  - name: no update is lost
    matrix:
      # What the cell must hold, after the host has added 1 to it many times.
      HOW, TOTAL:
        add: [0, TIMES + 3 * turns]
        subtract: [1, TIMES - 3 * turns]
        exchange: [2, TIMES - taken]
        compare: [3, TIMES + 3 * taken]
        xor: [4, TIMES + (turns << 31)]
    svm:
      cells: uint[4] = 0 with SHARED
      started: uint[1] = 0 with SHARED
    steps:
      - call: contend = clCreateKernel(program, "contend")
      - call: clSetKernelArgSVMPointer(contend, 0, cells)
      - call: clSetKernelArgSVMPointer(contend, 1, started)
      - call: clSetKernelArg(contend, 2, arg_value = int(HOW))
      - do: start(contend)
      - do: linger(started, 1)
      - atomic: fetch_add(cells[0], 1, times = TIMES)
      - atomic: store(cells[1], 1)
      - call: clFinish()
        let: {turns: "result(cells)[2]", taken: "result(cells)[3]"}
        check: turns >= 1000
        expect: {"cells[0]": uint(TOTAL)}
  - name: messages pass both ways
    rule: [memory-ordering-rules, CL_DEVICE_SVM_ATOMICS]
    requires: has("__opencl_c_atomic_order_acq_rel")
    svm:
      asked: uint[1] = 0 with SHARED
      answered: uint[1] = 0 with SHARED
      letters: uint[64] = 0 with SHARED
    steps:
      - call: answer = clCreateKernel(program, "answer")
      - call: clSetKernelArgSVMPointer(answer, 0, asked)
      - call: clSetKernelArgSVMPointer(answer, 1, answered)
      - call: clSetKernelArgSVMPointer(answer, 2, letters)
      - call: clSetKernelArg(answer, 3, arg_value = int(64))
      # The first question is there from the start, so at least that one gets an answer.
      - atomic: store(letters[0], 2)
      - atomic: store(asked[0], 1)
      - do: start(answer)
      - for: nth in 0..63
        steps:
          - do: linger(answered, nth + 1)
          - when: now > nth
            atomic: letter = load(letters[nth])
            check: letter == (nth + 2) * (nth + 2)
          - atomic: store(letters[nth + 1], nth + 3)
          - atomic: store(asked[0], nth + 2)
      - call: clFinish()
        let: {count: "result(answered)[0]"}
        check: count >= 1
        expect:
          letters: (i + 2) * if(i < count, i + 2, 1)
