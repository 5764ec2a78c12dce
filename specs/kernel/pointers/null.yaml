description: A null pointer of any address space equals 0 and no variable's address, not even the first in local memory.
rule: c:address-space-qualifiers
source: |
  constant int fixed = 1;
  #define ASK(SPACE, address) { \
      SPACE int *none = 0, *some = address, *either = is_null ? none : some; \
      *out++ = (int4)(!none, some != 0, either == 0, (SPACE char *)either == (SPACE char *)0); \
    }
  kernel void ask(global int4 *out, global int *far, local int *argument) {
    local int near;
    int mine, is_null = get_global_id(0);
    out += 5 * is_null;
    ASK(global, far) ASK(local, argument) ASK(local, &near) ASK(private, &mine) ASK(constant, &fixed)
  }
buffers:
  out: int4[2][5]
  far: int[1] = 0
run: ask(out, far, local(int[1]))
global: 2
expect:
  out: int4(1, 1, i, i)
