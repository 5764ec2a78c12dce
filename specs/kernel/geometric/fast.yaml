description: The fast_ geometric functions are within about 8192 ulp, where the sum of squares is a normal float.
rule: [c:geometric-functions, c:table-ulp-float-math]
matrix:
  N: [1, 2, 3, 4]
requires: [opencl >= 1.1, device.profile == "FULL_PROFILE"]
source_file: kernels.cl
options: -I .. -DT=float -DFAST
buffers:
  a: vec(float, N)[256] = random(-8, 8) * exp2(i % 64 - 32)
  b: vec(float, N)[256] = random(-8, 8)
  number: float[256]
  vector: vec(float, N)[256]
global: 256
cases:
  - name: fast_length
    run: fast_length_${N}(number, a)
    expect:
      number: length(a[i]) within 8191.5 + N ulp

  - name: fast_distance
    run: fast_distance_${N}(number, a, b)
    expect:
      number: distance(a[i], b[i]) within 8191.5 + 2 * N ulp

  - name: fast_normalize
    run: fast_normalize_${N}(vector, a)
    expect:
      vector: normalize(a[i]) within 8192 + N ulp

  - name: fast_normalize of zero
    buffers:
      a: vec(float, N)[256] = 0
    run: fast_normalize_${N}(vector, a)
    expect:
      vector: 0 within 0 ulp
