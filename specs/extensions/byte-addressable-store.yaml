description: >-
  Work-items that store to neighbouring bytes or shorts at once do not disturb each other, or the bytes between.
rule: [c:cl_khr_byte_addressable_store, cl_khr_byte_addressable_store]
requires: has("cl_khr_byte_addressable_store")
source: |
  #pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable
  typedef struct { uchar first, kept; ushort last; } Record;
  kernel void scatter(global uchar *bytes, global ushort *shorts, global Record *records, global uchar *copies) {
    local uchar room[16];
    size_t id = get_global_id(0), me = get_local_id(0);
    // Neighbours in memory are written from different work-groups.
    size_t at = me * get_num_groups(0) + get_group_id(0);
    if (at % 7 != 0) bytes[at] = at, shorts[at] = 3 * at;
    if (at % 2 == 0) records[at / 2].first = at;
    else records[at / 2].last = at;
    room[me] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    copies[id] = room[get_local_size(0) - 1 - me];
  }
let:
  GROUP: min(16, min(device.max_work_group_size, device.max_work_item_sizes[0]))
  N: 256 * GROUP
types:
  Record: struct { uchar first; uchar kept; ushort last; }
buffers:
  bytes: uchar[N] = random()
  shorts: ushort[N] = random()
  records: Record[N / 2] = Record(0, 77, 0)
  copies: uchar[N] = 0
run: scatter(bytes, shorts, records, copies)
global: N
local: GROUP
expect:
  bytes: if(i % 7 == 0, bytes[i], uchar(i))
  shorts: if(i % 7 == 0, shorts[i], 3 * i)
  records: Record(uchar(2 * i), 77, 2 * i + 1)
  copies: uchar(i / GROUP * GROUP + GROUP - 1 - i % GROUP)
