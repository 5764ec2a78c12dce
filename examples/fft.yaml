# yaml-language-server: $schema=../schema/spec.json
description: A fast Fourier transform of noise, against the sum that defines it.
source_file: fft.cl
options: -D BITS=${BITS}
matrix:
  BITS: [1, 4, 7]
let:
  N: 1 << BITS
  SIGNALS: 2
requires: device.max_work_group_size >= N / 2
functions:
  angle(turns): -2 * M_PI * (turns % N) / N
  # The real part of a complex number turned by an angle for part 0, and the imaginary for part 1.
  turned(z, by, part): if(part == 0, z.x * cos(by) - z.y * sin(by), z.x * sin(by) + z.y * cos(by))
  dft(samples, bin, part): sum(turned(samples[t], angle(bin * t), part) for t in 0..N)
buffers:
  signals: float2[SIGNALS][N] = normal(0, 1)
  spectra: float2[SIGNALS][N]
run: fft(spectra, signals)
global: SIGNALS * N / 2
local: N / 2
# A bin whose terms nearly cancel has a huge error in ulp, however good the kernel. What an FFT bounds is the norm of
# the whole error, which grows with the number of passes: each has a twiddle factor within 4 ulp, and a few roundings.
expect:
  spectra: dft(signals[i], j, lane) within (BITS * 8 * FLT_EPSILON) l2
