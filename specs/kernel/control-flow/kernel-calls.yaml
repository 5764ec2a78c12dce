description: A kernel that others call can still be launched itself, and only then its attributes bind.
rule: c:kernel-or-kernel
source: |
  typedef struct { char scale; int offset; } Line;
  kernel __attribute__((reqd_work_group_size(1, 1, 1)))
  void inner(global int *x, constant int *table, Line line, short2 extra) {
    size_t id = get_global_id(0);
    line.offset += table[id];
    x[id] = x[id] * line.scale + line.offset + extra.y;
  }
  void through(global int *x, constant int *table, Line line) { inner(x, table, line, (short2)(0, 100)); }
  kernel void outer(constant int *table, global int *x, global int *y, Line line) {
    through(x, table, line);
    for (int trip = 0; trip < line.scale; trip++) inner(y, table + 1, line, (short2)(0));
  }
types:
  Line: struct { char scale; int offset; }
buffers:
  x: int[4] = 1 + i
  y: int[4] = 5 + i
  table: int[5] = 10 * i
global: 4
cases:
  - name: the caller
    run: outer(table, x, y, Line(2, 7))
    local: min(2, device.max_work_group_size)
    expect:
      x: 2 * x[i] + 107 + table[i]
      y: 4 * y[i] + 3 * (7 + table[i + 1])
  - name: the one that is called
    run: inner(x, table, Line(-3, 7), short2(0, -50))
    local: 1
    expect:
      x: -3 * x[i] - 43 + table[i]
