description: Nested structs are indexed, initialised, copied between address spaces, and passed to functions as copies.
rule: c:the-opencl-c-programming-language
types:
  Leaf: struct { char tag; int2 pair; }
  Tree: struct { short id; Leaf leaves[3]; int total; }
source: |
  typedef struct { char tag; int2 pair; } Leaf;
  typedef struct { short id; Leaf leaves[3]; int total; } Tree;
  #define ID get_global_id(0)

  kernel void index_members(global Tree *out, constant Tree *x) {
    out[ID] = x[ID];
    out[ID].total = x[ID].leaves[ID % 3].pair.y + x[ID].leaves[(ID + 1) % 3].tag;
  }
  kernel void copy_through_spaces(global Tree *out, constant Tree *x) {
    local Tree shared[4];
    Tree mine = x[ID];
    shared[ID] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = shared[3 - ID];
  }
  Tree renumbered(Tree tree, short id) { tree.id = id; tree.leaves[id % 3].tag = 0; return tree; }
  kernel void pass_copies(global Tree *out, constant Tree *x) {
    Tree mine = x[ID];
    mine.total = renumbered(mine, ID + 50).id;
    out[ID] = mine;
  }
  constant Tree planted[2] = {{1, {{2, (int2)(3, 4)}, {5, (int2)(6)}}, 7}, {.total = 8, .leaves[2].tag = 9}};
  kernel void initialise(global Tree *out, short id) {
    Tree partly = {id, {{2}}};
    out[0] = planted[ID];
    out[1] = planted[ID + 1];
    out[2] = partly;
    out[3] = (Tree){.leaves = {[1] = {.pair = (int2)(id)}}};
  }
let:
  NONE: Leaf(0, int2(0))
buffers:
  x: Tree[4] = random()
  out: Tree[4]
global: 4
local: 4
cases:
  - name: index
    write:
      x: Tree(i, [Leaf(1, int2(10, 20)), Leaf(2, int2(30, 40)), Leaf(3, int2(50, 60))], 0)
    run: index_members(out, x)
    expect:
      out: Tree(i, x[i].leaves, 20 * (i % 3 + 1) + (i + 1) % 3 + 1)
  - name: copy
    rule: c:address-space-qualifiers
    run: copy_through_spaces(out, x)
    expect:
      out: x[3 - i]
  - name: pass-and-return
    run: pass_copies(out, x)
    expect:
      out: Tree(x[i].id, x[i].leaves, i + 50)
  - name: initialise
    description: Members that an initialiser leaves out are zero.
    run: initialise(out, short(11))
    global: 1
    local: 1
    expect:
      out:
        - Tree(1, [Leaf(2, int2(3, 4)), Leaf(5, int2(6)), NONE], 7)
        - Tree(0, [NONE, NONE, Leaf(9, int2(0))], 8)
        - Tree(11, [Leaf(2, int2(0)), NONE, NONE], 0)
        - Tree(0, [NONE, Leaf(0, int2(11)), NONE], 0)
