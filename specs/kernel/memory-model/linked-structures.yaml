description: Lists and trees in shared virtual memory mean the same to the host and to kernels, also across allocations.
rule: [shared-virtual-memory, CL_KERNEL_EXEC_INFO_SVM_PTRS]
matrix:
  FLAGS: {coarse: CL_MEM_READ_WRITE, fine: CL_MEM_SVM_FINE_GRAIN_BUFFER}
requires: has("CL2.0") || has("CL3.0")
options: -cl-std=${if(has("CL3.0"), "CL3.0", "CL2.0")}
source: |
  typedef struct Node { global struct Node *left, *right; int key; } Node;
  // Gives the turns that lead to each key, as the bits after a leading 1.
  kernel void search(global Node *root, global int *paths) {
    int key = get_global_id(0), path = 1;
    global Node *at = root;
    for (; at && at->key != key; at = key < at->key ? at->left : at->right) path = 2 * path + (key > at->key);
    paths[key] = at ? path : 0;
  }
  // Reverses each of the lists that start at the heads' `right`.
  kernel void reverse(global Node *heads) {
    global Node *head = &heads[get_global_id(0)], *done = 0;
    for (global Node *at = head->right, *next; at; done = at, at = next) {
      next = at->right;
      at->right = done;
    }
    head->right = done;
  }
types:
  Node: struct { pointer left; pointer right; int key; }
procedures:
  launch(kernel, reached, count):
    - call: clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value = reached)
    - call: clEnqueueNDRangeKernel(queue, kernel, global_work_size = [count])
    - call: clFinish()
cases:
  - name: a kernel searches the host's tree
    description: Node n has the children 2n and 2n + 1, which lie in two allocations, so its number is also its path.
    functions:
      depth(n): 31 - clz(uint(n))
      key_of(n): (2 * (n - (1 << depth(n))) + 1) << (5 - depth(n))
    svm:
      root: Node[1] with FLAGS
      lefts: Node[32] with FLAGS
      rights: Node[32] with FLAGS
    buffers:
      paths: int[65]
    steps:
      - write:
          root: Node(address(lefts[1]), address(rights[1]), 32)
          lefts[1..16]: Node(address(lefts[2 * i]), address(rights[2 * i]), key_of(2 * i))
          rights[1..16]: Node(address(lefts[2 * i + 1]), address(rights[2 * i + 1]), key_of(2 * i + 1))
          lefts[16..32]: Node(NULL, NULL, key_of(2 * i))
          rights[16..32]: Node(NULL, NULL, key_of(2 * i + 1))
      - call: search = clCreateKernel(program, "search")
      - call: clSetKernelArgSVMPointer(search, 0, root)
      - call: clSetKernelArg(search, 1, arg_value = paths)
      - do: launch(search, [address(lefts[0]), address(rights[0])], 65)
        expect:
          paths: sum(if(key_of(n) == i, n, 0) for n in 1..64)
  - name: the host follows a kernel's lists
    svm:
      heads: Node[8] with FLAGS
      nodes: Node[64] with FLAGS
    steps:
      - write:
          heads: Node(NULL, address(nodes[i]), -i)
          nodes[0..56]: Node(NULL, address(nodes[i + 8]), i)
          nodes[56..64]: Node(NULL, NULL, i)
      - call: reverse = clCreateKernel(program, "reverse")
      - call: clSetKernelArgSVMPointer(reverse, 0, heads)
      - do: launch(reverse, [address(nodes[0])], 8)
        expect:
          heads: Node(NULL, address(nodes[56 + i]), -i)
          nodes[0..8]: Node(NULL, NULL, i)
          nodes[8..64]: Node(NULL, address(nodes[i - 8]), i)
