description: >
  A pointer keeps its target on the way to the generic address space and back, through functions and integers, and
  compares with named and null pointers as its target says.
import: spaces.yaml
rule: [c:the-generic-address-space, c:addr-spaces-conversions]
source: |
  ${prelude}
  typedef struct { int row[4]; } Row;
  APART void *erase(void *pointer) { return pointer; }
  APART int *from_global(global int *pointer) { return pointer; }
  APART int *from_local(local int *pointer) { return pointer; }
  APART int *from_private(private int *pointer) { return pointer; }
  APART global int *as_global(int *pointer) { return (global int *)pointer; }
  APART local int *as_local(int *pointer) { return (local int *)pointer; }
  APART private int *as_private(int *pointer) { return (private int *)pointer; }

  KERNEL(round_trips) {
    CHOOSE(Row)
    for (int at = 0; at < 4; at++) far->row[at] = 100 + at, near->row[at] = 200 + at, mine->row[at] = 300 + at;
    int *second = (int *)erase(chosen) + 1;
    int named = id % 3 == 0 ? *as_global(second) : id % 3 == 1 ? *as_local(second) : *as_private(second);
    int *all[3] = {from_global(far->row), from_local(near->row), from_private(mine->row)};
    vstore4((int4)(named, all[id % 3][2], *(int *)((uintptr_t)second + 2 * sizeof(int)),
                   *(const volatile int *)((char *)second - sizeof(int))), id, out);
  }
  KERNEL(comparisons) {
    CHOOSE(Row)
    int *start = erase(chosen), *inside = chosen->row + id % 4;
    vstore4((int4)((start == far->row) + 2 * (start == near->row) + 4 * (start == mine->row),
                   (far->row != start) + 2 * (near->row != start) + 4 * (mine->row != start),
                   (inside > start + 1) + 2 * (inside <= start) + 4 * (start != NULL), inside - start), id, out);
  }
  // A null pointer need not have the same bits in each address space.
  KERNEL(nulls) {
    int id = get_global_id(0);
    int *none = erase(NULL);
    vstore4((int4)(from_global(NULL) == NULL && !as_global(none), from_local(NULL) == NULL && !as_local(none),
                   from_private(NULL) == NULL && !as_private(none), from_local(NULL) == from_global(NULL)), id, out);
  }
buffers:
  out: int4[6]
global: 6
local: 1
cases:
  - name: round trips
    run: round_trips(out, room)
    expect: {out: "100 * (i % 3 + 1) + (lane + 1) % 4"}
  - name: comparisons
    run: comparisons(out, room)
    expect: {out: "int4(1 << i % 3, 7 - (1 << i % 3), [6, 4, 5, 5][i % 4], i % 4)"}
  - name: null pointers
    run: nulls(out, room)
    expect: {out: 1}
