description: Lengths, distances and directions are within their bounds, and neither overflow nor underflow on the way.
rule: [c:geometric-functions, c:relative-error-as-ulps]
matrix:
  T: [float, double, half]
  N: [1, 2, 3, 4]
requires:
  - opencl >= 1.1
  - has(T)
  - (if(T == half, device.half_fp_config, device.single_fp_config) & CL_FP_INF_NAN) != 0
  - device.profile == "FULL_PROFILE"
timeout: 5m
source_file: kernels.cl
options: -I .. -DT=${T}
let:
  V: vec(T, N)
  # The bounds date from OpenCL 2.2. Before it, only a gross error fails.
  slack: if(opencl >= 2.2, 1, 16)
  length_ulps: if(T == float, 2.75 + 0.5 * N, if(T == double, 5.5 + N, 0.25 + 0.5 * N))
  distance_ulps: 2 * N + if(T == float, 2.5, if(T == double, 5.5, 0))
  normalize_ulps: N + if(T == float, 2, if(T == double, 4.5, 1))
buffers:
  a: V[256] = random(-8, 8)
  b: V[256] = random(-8, 8)
  number: T[256]
  vector: V[256]
global: 256
cases:
  - &length
    name: length
    run: length_${N}(number, a)
    expect:
      number: length(a[i]) within slack * length_ulps ulp

  - &distance
    name: distance
    run: distance_${N}(number, a, b)
    expect:
      number: distance(a[i], b[i]) within slack * distance_ulps ulp

  - &normalize
    name: normalize
    run: normalize_${N}(vector, a)
    expect:
      vector: normalize(a[i]) within slack * normalize_ulps ulp

  - <<: *length
    name: length of huge and tiny vectors
    buffers: &extreme
      # Their squares are outside the type's range.
      a: V[256] = random(1, 4) * if(i % 2 == 0, T.max / 32, -64 / T.max)
      b: V[256] = random(1, 4) * if(i % 2 == 0, T.min / 32, 64 / T.max)

  - {<<: *distance, name: distance of huge and tiny vectors, buffers: *extreme}
  - {<<: *normalize, name: normalize of huge and tiny vectors, buffers: *extreme}

  - name: normalize leaves zeros as they are
    rule: c:additional-requirements-beyond-c99-tc2
    buffers:
      a: V[256] = if((i >> lane) % 2 == 0, 0.0, -0.0)
    run: normalize_${N}(vector, a)
    expect:
      vector: a[i]

  - <<: *normalize
    name: normalize of infinities and NaNs
    description: Infinite lanes count as 1 and the others as 0. One NaN spoils every lane.
    rule: c:additional-requirements-beyond-c99-tc2
    buffers:
      a: V[256] = [3, inf, -inf, nan][(i >> (2 * lane)) % 4]
