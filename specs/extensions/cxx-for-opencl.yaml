description: >-
  A device with cl_ext_cxx_for_opencl builds kernels that use the features of C++, in the version that it reports.
rule: cl_ext_cxx_for_opencl
requires: has("cl_ext_cxx_for_opencl")
options: -cl-std=CLC++
source: |
  namespace shapes {
  template <typename T, int N> struct Row {
    T cells[N];
    constexpr Row(T first) : cells() { for (int n = 0; n < N; n++) cells[n] = first + n; }
    template <typename F> T fold(F step) const {
      T total = 0;
      for (auto cell : cells) total = step(total, cell);
      return total;
    }
  };
  struct Base { int kept = 5; int get() const { return kept; } };
  struct Derived : Base { Derived operator+(int more) const { Derived sum = *this; sum.kept += more; return sum; } };
  }
  struct Counter { int &count; Counter(int &to) : count(to) { count += 1; } ~Counter() { count *= 10; } };
  int space_of(global int *) { return 1; }
  int space_of(local int *) { return 2; }

  kernel void features(global int *out, int start) {
    local int near;
    int count = start;
    { Counter outer(count), inner(count); }
    out[0] = shapes::Row<int, 4>(start).fold([start](int total, int cell) { return start * total + cell; });
    out[1] = (shapes::Derived() + start).get();
    out[2] = count;
    out[3] = 10 * space_of(out) + space_of(&near);
  }
  kernel void version(global int *out) { out[0] = __OPENCL_CPP_VERSION__; }
buffers:
  out: int[4] = 0
cases:
  - name: templates, lambdas, classes and overloading
    run: features(out, int(2))
    expect: {out: "((2 * 2 + 3) * 2 + 4) * 2 + 5, 7, 400, 12"}

  - name: the version
    rule: [CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT, cl_ext_cxx_for_opencl]
    let:
      VERSION: device.cxx_for_opencl_numeric_version_ext
    run: version(out)
    expect: {"out[0]": 100 * (VERSION >> 22) + 10 * ((VERSION >> 12) & 0x3FF)}
