description: >-
  A kernel reads and writes shared virtual memory at the host's addresses, also through pointers stored in it.
rule: [shared-virtual-memory, clSetKernelArgSVMPointer]
matrix:
  GRAIN, FLAGS: [[coarse, CL_MEM_READ_WRITE], [fine, CL_MEM_SVM_FINE_GRAIN_BUFFER]]
requires: opencl >= 2.0
source: |
  typedef struct Node { global struct Node *next; int value; } Node;
  kernel void add(global int *x, global const int *y) { x[get_global_id(0)] += y[get_global_id(0)]; }
  kernel void walk(global Node *node, global int *out) {
    for (; node; node = node->next) *out++ = node->value;
  }
  kernel void chain(global Node *nodes) { nodes[get_global_id(0)].next = &nodes[3 - get_global_id(0)]; }
types:
  Node: struct { pointer next; int value; }
cases:
  - name: beside-a-buffer
    svm: {x: "int[64] = random(-1000, 1000) with FLAGS"}
    buffers: {y: "int[64] = random(-1000, 1000)"}
    run: add(x, y)
    global: 64
    expect: {x: "x[i] + y[i]"}
  - name: inner-pointers
    svm: {x: "int[64] = random(-1000, 1000) with FLAGS"}
    run: add(address(x[3]), address(x[41]))
    global: 20
    expect: {x: "if(i >= 3 && i < 23, x[i] + x[i + 38], x[i])"}
  - name: list-from-the-host
    svm: {nodes: "Node[4] with FLAGS"}
    buffers: {out: "int[4]"}
    write:
      nodes: Node(address(nodes[2]), 10), Node(NULL, 11), Node(address(nodes[3]), 12), Node(address(nodes[1]), 13)
    run: walk(nodes, out)
    expect: {out: [10, 12, 13, 11]}
  - name: list-from-the-device
    svm: {nodes: "Node[4] = Node(NULL, i) with FLAGS"}
    run: chain(nodes)
    global: 4
    expect:
      nodes: Node(address(nodes[3 - i]), i)
