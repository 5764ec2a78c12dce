description: Fences give relaxed atomics the order of a release and an acquire.
import: litmus.yaml
rule: [memory-ordering-fence, c:fences]
requires: >-
  opencl < 3.0 || IS_ACROSS == 0 || (device.atomic_fence_capabilities &
  if("${SCOPE}" == "device", CL_DEVICE_ATOMIC_SCOPE_DEVICE, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)) != 0
texts:
  tests: |
    case 0:
      if (role == 0) { *plain = 7; FENCE(release); STORE(x, 1, relaxed); }
      else if ((a = LOAD(x, relaxed)) == 1) { FENCE(acquire); b = *plain; }
      break;
    case 1:
      // The early load leaves the old value in any cache.
      if (role == 0) { STORE(y, 1, relaxed); FENCE(release); STORE(x, 1, relaxed); }
      else { c = LOAD(y, relaxed); a = LOAD(x, relaxed); FENCE(acquire); b = LOAD(y, relaxed); }
      break;
    case 2:
      if (role == 0) { a = LOAD(x, relaxed); FENCE(acq_rel); STORE(y, 1, relaxed); }
      else { b = LOAD(y, relaxed); FENCE(acq_rel); STORE(x, 1, relaxed); }
      break;
    case 3:
      if (role == 0) { *plain = 7; FENCE(release); STORE(x, 1, relaxed); }
      else if (role == 1) { if ((a = LOAD(x, relaxed)) == 1) { FENCE(acq_rel); STORE(y, 1, relaxed); } }
      else if ((b = LOAD(y, relaxed)) == 1) { FENCE(acquire); c = *plain; }
      break;
    case 4:
      if (role == 0) { *plain = 7; FENCE(release); STORE(x, 1, relaxed); }
      else if (role == 1) a = ADD(x, 2, relaxed);
      else if ((b = LOAD(x, relaxed)) % 2 == 1) { FENCE(acquire); c = *plain; }
      break;
    #if ${if(has("__opencl_c_atomic_order_acq_rel"), 1, 0)}
    case 5:
      if (role == 0) { *plain = 7; FENCE(release); STORE(x, 1, relaxed); }
      else if ((a = LOAD(x, acquire)) == 1) b = *plain;
      break;
    case 6:
      if (role == 0) { *plain = 7; STORE(x, 1, release); }
      else if ((a = LOAD(x, relaxed)) == 1) { FENCE(acquire); b = *plain; }
      break;
    #endif
cases:
  - name: message passing
    let: {TEST: 0}
    forbidden: &message ["not is_in(a, 0, 1)", a == 1 && b != 7, x != 1]
  - name: a message that was read before
    let: {TEST: 1}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, 1) && is_in(c, 0, b))", a == 1 && b == 0]
  - name: load buffering
    let: {TEST: 2}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, 1))", a == 1 && b == 1, x != 1 || y != 1]
  - name: a message is handed on
    let: {TEST: 3, ROLES: 3}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, a))", b == 1 && c != 7, y != a]
  - name: a release sequence
    let: {TEST: 4, ROLES: 3}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, 3))", b % 2 == 1 && c != 7, x != 1 + 2 * a]
  - name: a fence meets an acquiring load
    requires: has("__opencl_c_atomic_order_acq_rel")
    let: {TEST: 5}
    forbidden: *message
  - name: a releasing store meets a fence
    requires: has("__opencl_c_atomic_order_acq_rel")
    let: {TEST: 6}
    forbidden: *message
