description: The extended copies move lines and planes between rectangles of different pitches.
rule: c:extended-async-copies
requires: has("cl_khr_extended_async_copies")
source: |
  // 4 by 5 (by 3) elements go from (1, 1) of x, through local memory, to (0, 1) of out.
  kernel void lines(global const short *x, global short *out) {
    local short room[64];
    event_t done = async_work_group_copy_2D2D(room, 2, x, 11, sizeof(short), 4, 5, 10, 6, 0);
    wait_group_events(1, &done);
    done = async_work_group_copy_2D2D(out, 7, room, 2, sizeof(short), 4, 5, 6, 7, 0);
    wait_group_events(1, &done);
  }
  kernel void planes(global const short *x, global short *out) {
    local short room[128];
    event_t done = async_work_group_copy_3D3D(room, 2, x, 11, sizeof(short), 4, 5, 3, 10, 80, 6, 33, 0);
    wait_group_events(1, &done);
    done = async_work_group_copy_3D3D(out, 7, room, 2, sizeof(short), 4, 5, 3, 6, 33, 7, 49, 0);
    wait_group_events(1, &done);
  }
matrix:
  KERNEL, PLANES: [[lines, 1], [planes, 3]]
buffers:
  x: short[4][8][10] = random()
  out: short[4][7][7] = -1
run: ${KERNEL}(x, out)
global: 8
local: 8
expect:
  out: if(i < PLANES && j >= 1 && j <= 5 && k < 4, x[i][j][k + 1], -1)
