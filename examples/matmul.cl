// c = a * b, a TILE x TILE block for each work-group. The sizes are multiples of TILE.
kernel void matmul(global const float *a, global const float *b, global float *c, int depth) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  int x = get_local_id(0), y = get_local_id(1);
  int column = get_global_id(0), row = get_global_id(1), columns = get_global_size(0);
  float total = 0;
  for (int base = 0; base < depth; base += TILE) {
    a_tile[y][x] = a[row * depth + base + x];
    b_tile[y][x] = b[(base + y) * columns + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int p = 0; p < TILE; p++)
      total += a_tile[y][p] * b_tile[p][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * columns + column] = total;
}
