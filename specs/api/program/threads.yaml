description: Threads of one context may build programs and make kernels at the same time.
rule: _multiple_host_threads
timeout: 2m
requires: [opencl >= 1.1, device.compiler_available]
texts:
  placing: kernel void place(global int *out, int at) { out[at] = VALUE; }
buffers:
  out: int[4] = 0
cases:
  - name: each builds, with the options of just one other
    steps:
      - for: thread in 0..4
        threads: true
        steps:
          - call: made = clCreateProgramWithSource(strings = [placing])
          - call: clBuildProgram(made, options = "-D VALUE=${7 + thread % 2}")
          - run: place(out, int(thread))
            program: made
      - expect: {out: 7 + i % 2}

  - name: all make and release kernels of one program
    steps:
      - call: made = clCreateProgramWithSource(strings = [placing])
      - call: clBuildProgram(made, options = "-D VALUE=7")
      - for: thread in 0..4
        threads: true
        steps:
          - for: turn in 0..200
            steps:
              - call: place = clCreateKernel(made, "place")
              - call: clReleaseKernel(place)
      # This is refused if the program has lost count.
      - call: clBuildProgram(made, options = "-D VALUE=8")
      - run: place(out, int(2))
        program: made
        expect: {out: [0, 0, 8, 0]}
