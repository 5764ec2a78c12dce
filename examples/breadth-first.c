// The reference for breadth-first.yaml: each node's distance from node 0, or -1 where no path leads.
// It keeps no list of nodes, so it is unlikely to share a mistake with the kernel.
void depths(int *depth, const int *links, int nodes, int degree) {
  for (int node = 0; node < nodes; node++) depth[node] = node == 0 ? 0 : -1;
  for (int level = 0; level < nodes; level++)
    for (int link = 0; link < nodes * degree; link++)
      if (depth[link / degree] == level && depth[links[link]] == -1) depth[links[link]] = level + 1;
}
