description: >-
  Storage classes, type qualifiers, enumerations and bool mean what they do in C99, and keywords have two spellings.
requires: opencl >= 1.2
source: |
  #define ID get_global_id(0)
  extern constant int declared_first[4];
  extern int doubled(int value);
  static constant int hidden[2] = {100, 200};
  static inline int negated(int value) { return -value; }
  kernel void storage_classes(global int *out) { out[ID] = doubled(declared_first[ID % 4]) + negated(hidden[ID % 2]); }
  constant int declared_first[4] = {1, 2, 3, 4};
  int doubled(int value) { return 2 * value; }

  kernel void type_qualifiers(global int *restrict out, global const volatile int *restrict x) {
    volatile int mine = x[ID];
    const int before = mine++;
    out[ID] = before + mine;
  }
  typedef enum { LOW = -2, NEXT, HIGH = 1 << 20, LAST } Level;
  kernel void enumerations(global int *out) {
    Level levels[4] = {LOW, NEXT, LAST, HIGH};
    out[ID] = levels[ID % 4];
  }
  kernel void truths(global int *out, global const int *x) {
    bool truths[4] = {x[ID] << 8, x[ID] * 0.001f, (size_t)x[ID] << (4 * sizeof(size_t)), x[ID] - 100 - (int)ID};
    out[ID] = truths[ID % 4] + true + false;
  }
  __kernel void underscores(__global int *out, __constant int *x, __local int *room) {
    __private int mine = x[ID];
    room[get_local_id(0)] = mine;
    out[ID] = room[get_local_id(0)];
  }
buffers:
  x: int[8] = 100 + i
  out: int[8]
global: 8
local: if(device.max_work_group_size >= 4, 4, 1)
cases:
  - name: storage-classes
    rule: c:storage-class-specifiers
    run: storage_classes(out)
    expect: {out: "cycle(-98, -196, -94, -192)"}
  - name: type-qualifiers
    rule: c:the-opencl-c-programming-language
    run: type_qualifiers(out, x)
    expect: {out: "2 * x[i] + 1"}
  - name: enumerations
    rule: c:the-opencl-c-programming-language
    run: enumerations(out)
    expect: {out: "cycle(-2, -1, 0x100001, 0x100000)"}
  - name: bool
    rule: c:built-in-scalar-data-types
    run: truths(out, x)
    expect: {out: "cycle(2, 2, 2, 1)"}
  - name: underscores
    rule: [c:address-space-qualifiers, c:kernel-or-kernel]
    run: underscores(out, x, local(int[4]))
    expect: {out: x}
