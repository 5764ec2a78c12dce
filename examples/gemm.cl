// c = alpha * a * b + beta * c, where a is m by k and b is k by n.
// A work-group makes TILE by TILE results, DEPTH terms at a time. A work-item makes ROWS of them, in one column.
kernel void gemm(int m, int n, int k, float alpha, global const float *a, global const float *b, float beta,
                 global float *c) {
  local float left[TILE][DEPTH], right[DEPTH][TILE];
  const int x = get_local_id(0), y = get_local_id(1), items = TILE * TILE / ROWS;
  const int first_column = get_group_id(0) * TILE, first_row = get_group_id(1) * TILE;
  float sums[ROWS] = {0};

  for (int first_term = 0; first_term < k; first_term += DEPTH) {
    for (int at = y * TILE + x; at < TILE * DEPTH; at += items) {
      int across = at % TILE, along = at / TILE;
      int row = first_row + across, column = first_column + across, term = first_term + along;
      left[across][along] = row < m && term < k ? a[row * k + term] : 0;
      right[along][across] = column < n && term < k ? b[term * n + column] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int along = 0; along < DEPTH; along++)
      for (int own = 0; own < ROWS; own++) sums[own] += left[y * ROWS + own][along] * right[along][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (int own = 0; own < ROWS; own++) {
    int row = first_row + y * ROWS + own, column = first_column + x;
    if (row < m && column < n) c[row * n + column] = alpha * sums[own] + beta * c[row * n + column];
  }
}
