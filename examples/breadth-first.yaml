# yaml-language-server: $schema=../schema/spec.json
description: A breadth-first search, one launch for each level, against a reference in C.
reference_file: breadth-first.c
source: |
  // Each work-item takes one node from the list of those found, and appends the neighbours that it is first to reach.
  kernel void expand(global int *depth, global int *found, global int *found_count, global const int *links,
                     int degree, int level) {
    int node = found[get_global_id(0)];
    for (int link = 0; link < degree; link++) {
      int neighbour = links[node * degree + link];
      if (atomic_cmpxchg(&depth[neighbour], -1, level) == -1) found[atomic_inc(found_count)] = neighbour;
    }
  }
let: {NODES: 500, DEGREE: 3}
buffers:
  links: int[NODES][DEGREE] = random(0, NODES - 1)
  depth: int[NODES] = if(i == 0, 0, -1)
  found: int[NODES] = 0
  found_count: int[1] = 1
host:
  want: int[NODES]
procedures:
  expand_nodes(first, end, to_level):
    - run: expand(depth, found, found_count, links, int(DEGREE), int(to_level))
      offset: first
      global: end - first
      local: 1
steps:
  - reference: depths(want, links, int(NODES), int(DEGREE))
  - let: {expanded: 0, level: 0}
  # Only the device knows how many levels there are, so the loop asks it before each turn.
  - while: expanded < result(found_count)[0]
    # What a turn binds ends with the turn, unless it is carried.
    carry: [expanded, level]
    steps:
      - let:
          known: result(found_count)[0]
      - do: expand_nodes(expanded, known, level + 1)
      - let: {expanded: known, level: level + 1}
  # Work-items race for their places in `found`, but the depths are the same whoever wins.
  - expect:
      depth: result(want)
    check:
      - expanded == count(each >= 0 for each in result(want))
      - level == max(result(want)) + 1
