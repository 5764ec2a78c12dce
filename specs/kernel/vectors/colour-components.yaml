description: From OpenCL C 3.0, r, g, b and a name the same components as x, y, z and w.
rule: c:vector-components
requires: has("CL3.0")
options: -cl-std=CL3.0
source: |
  kernel void recolour(global int4 *x) {
    x[0] = x[0].abgr;
    x[1].rb = x[1].ag;
  }
buffers:
  x: int4[2] = 1, 2, 3, 4, 5, 6, 7, 8
run: recolour(x)
expect:
  x: 4, 3, 2, 1, 8, 6, 6, 8
