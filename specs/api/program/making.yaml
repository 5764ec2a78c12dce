# Steps for making programs by calls. Each program has a kernel `mark` that stores one number.
library: true
# Some drivers take seconds for each build.
timeout: 3m
requires: device.compiler_available
buffers:
  out: int[1]
procedures:
  # Releases its kernel, so that the program can be built again.
  gives(subject, value):
    - call: marker = clCreateKernel(subject, "mark")
    - write: {out: poison}
      run: marker(out)
      expect: {out: value}
    - call: clFinish()
    - call: clReleaseKernel(marker)
  # These bind `made` and `linked`.
  create(text):
    - call: made = clCreateProgramWithSource(strings = [text])
  compile(text):
    - do: create(text)
    - call: clCompileProgram(made)
  link_gives(parts, value):
    - call: linked = clLinkProgram(input_programs = parts)
    - do: gives(linked, value)
