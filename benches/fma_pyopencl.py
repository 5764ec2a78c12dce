"""The work of fma.yaml, as one would write it with PyOpenCL and NumPy."""

import sys

import numpy as np
import pyopencl as cl

COUNT = 1 << 24
SOURCE = """
kernel void apply(global const float *a, global const float *b, global float *out) {
  size_t i = get_global_id(0);
  out[i] = fma(a[i], b[i], 1.0f);
}
"""


def main() -> int:
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    program = cl.Program(context, SOURCE).build()
    generator = np.random.default_rng(0)
    a, b = (generator.random(COUNT, dtype=np.float32) * 2 - 1 for _ in range(2))
    out = np.empty_like(a)
    inputs = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data) for data in (a, b)]
    result = cl.Buffer(context, cl.mem_flags.READ_WRITE, out.nbytes)
    program.apply(queue, (COUNT,), None, *inputs, result)
    cl.enqueue_copy(queue, out, result)
    expected = a.astype(np.float64) * b + 1
    return 0 if np.all(np.abs(out - expected) <= np.spacing(expected.astype(np.float32))) else 1


if __name__ == "__main__":
    sys.exit(main())
