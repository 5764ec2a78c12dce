description: All sequentially consistent operations and fences fall into one order, whichever atomics they touch.
import: litmus.yaml
rule: memory-ordering-rules
requires:
  - has("__opencl_c_atomic_order_seq_cst")
  # On buffers, earlier versions promise the single order only at the device's scope.
  - opencl >= 3.0 || "${SCOPE}" == "device"
let:
  HAS_FENCE: >-
    opencl < 3.0 || (device.atomic_fence_capabilities & NEEDED) == NEEDED
  NEEDED: >-
    CL_DEVICE_ATOMIC_ORDER_SEQ_CST | if(IS_ACROSS == 0, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP,
    if("${SCOPE}" == "device", CL_DEVICE_ATOMIC_SCOPE_DEVICE, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES))
texts:
  tests: |
    case 0:
      if (role == 0) { STORE(x, 1, seq_cst); a = LOAD(y, seq_cst); }
      else { STORE(y, 1, seq_cst); b = LOAD(x, seq_cst); }
      break;
    case 1:
      if (role == 0) { STORE(x, 1, seq_cst); STORE(y, 2, seq_cst); }
      else { STORE(y, 1, seq_cst); STORE(x, 2, seq_cst); }
      break;
    case 2:
      if (role == 0) { STORE(x, 1, seq_cst); STORE(y, 1, seq_cst); }
      else { STORE(y, 2, seq_cst); a = LOAD(x, seq_cst); }
      break;
    case 3:
      if (role < 2) STORE(role == 0 ? x : y, 1, seq_cst);
      else if (role == 2) { a = LOAD(x, seq_cst); b = LOAD(y, seq_cst); }
      else { c = LOAD(y, seq_cst); d = LOAD(x, seq_cst); }
      break;
    case 4:
      if (role == 0) { *plain = 7; STORE(x, 1, seq_cst); }
      else if ((a = LOAD(x, seq_cst)) == 1) b = *plain;
      break;
    #if ${if(HAS_FENCE, 1, 0)}
    case 5:
      if (role == 0) { STORE(x, 1, relaxed); FENCE(seq_cst); a = LOAD(y, relaxed); }
      else { STORE(y, 1, relaxed); FENCE(seq_cst); b = LOAD(x, relaxed); }
      break;
    #endif
    #if ${if("${SCOPE}" == "device", 1, 0)}
    case 6:
      if (role == 0) { atomic_store(x, 1); a = atomic_load(y); }
      else { atomic_store(y, 1); b = atomic_load(x); }
      break;
    #endif
cases:
  - name: store buffering
    let: {TEST: 0}
    forbidden: &buffered ["not (is_in(a, 0, 1) && is_in(b, 0, 1))", a == 0 && b == 0, x != 1 || y != 1]
  - name: stores in opposite orders
    let: {TEST: 1}
    forbidden: ["not (is_in(x, 1, 2) && is_in(y, 1, 2))", x == 1 && y == 1]
  - name: the last store precedes a load
    let: {TEST: 2}
    forbidden: ["not (is_in(a, 0, 1) && is_in(y, 1, 2))", y == 2 && a == 0]
  - name: readers agree on independent stores
    let: {TEST: 3, ROLES: 4}
    forbidden: ["min(a, b) < 0 || min(c, d) < 0 || max(a, b) > 1 || max(c, d) > 1", a > b && c > d]
  - name: message passing
    let: {TEST: 4}
    forbidden: ["not is_in(a, 0, 1)", a == 1 && b != 7, x != 1]
  - name: store buffering with fences
    rule: [memory-ordering-rules, c:fences]
    requires: HAS_FENCE
    let: {TEST: 5}
    forbidden: *buffered
  - name: the order is the default
    rule: c:order-and-consistency
    where: '"${SCOPE}" == "device"'
    let: {TEST: 6}
    forbidden: *buffered
