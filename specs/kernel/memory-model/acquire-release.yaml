description: Whoever acquires what another released also sees all that came before the release.
import: litmus.yaml
rule: memory-ordering-rules
requires: has("__opencl_c_atomic_order_acq_rel")
texts:
  tests: |
    case 0:
      if (role == 0) { *plain = 7; STORE(x, 1, release); }
      else if ((a = LOAD(x, acquire)) == 1) b = *plain;
      break;
    case 1:
      // The early load leaves the old value in any cache.
      if (role == 0) { STORE(y, 1, relaxed); STORE(x, 1, release); }
      else { c = LOAD(y, relaxed); a = LOAD(x, acquire); b = LOAD(y, relaxed); }
      break;
    case 2:
      if (role == 0) { a = LOAD(x, acquire); STORE(y, 1, release); }
      else { b = LOAD(y, acquire); STORE(x, 1, release); }
      break;
    case 3:
      if (role == 0) { STORE(y, 1, relaxed); STORE(x, 1, release); }
      else { a = LOAD(x, acquire); STORE(y, 2, relaxed); }
      break;
    case 4:
      if (role == 0) { *plain = 7; STORE(x, 1, release); }
      else if (role == 1) { if ((a = LOAD(x, acquire)) == 1) STORE(y, 1, release); }
      else if ((b = LOAD(y, acquire)) == 1) c = *plain;
      break;
    case 5:
      if (role == 0) { *plain = 7; STORE(x, 1, release); }
      else if (role == 1) a = ADD(x, 2, relaxed);
      else if ((b = LOAD(x, acquire)) % 2 == 1) c = *plain;
      break;
    case 6:
      if (role == 0) { *plain = 7; a = ADD(x, 1, acq_rel); if (a != 0) c = LOAD(y, relaxed); }
      else { STORE(y, 1, relaxed); b = ADD(x, 1, acq_rel); if (b != 0) d = *plain; }
      break;
    case 7: {
      // A lock that is tried once.
      int old = 0, got = 0;
      if (atomic_compare_exchange_strong_explicit(x, &old, 1, memory_order_acquire, memory_order_relaxed, SCOPE)) {
        got = ++*plain;
        STORE(x, 0, release);
      }
      if (role == 0) a = got;
      else b = got;
      break;
    }
cases:
  - name: message passing
    let: {TEST: 0}
    forbidden: ["not is_in(a, 0, 1)", a == 1 && b != 7, x != 1]
  - name: a message that was read before
    let: {TEST: 1}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, 1) && is_in(c, 0, b))", a == 1 && b == 0]
  - name: load buffering
    let: {TEST: 2}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, 1))", a == 1 && b == 1, x != 1 || y != 1]
  - name: a later store wins
    let: {TEST: 3}
    forbidden: ["not (is_in(a, 0, 1) && is_in(y, 1, 2))", a == 1 && y != 2]
  - name: a message is handed on
    let: {TEST: 4, ROLES: 3}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, a))", b == 1 && c != 7, y != a]
  - name: a release sequence
    let: {TEST: 5, ROLES: 3}
    forbidden: ["not (is_in(a, 0, 1) && is_in(b, 0, 3))", b % 2 == 1 && c != 7, x != 1 + 2 * a]
  - name: the last to arrive sees all
    let: {TEST: 6}
    forbidden: not (a == 1 && b == 0 && c == 1 || a == 0 && b == 1 && d == 7)
  - name: a lock
    let: {TEST: 7}
    forbidden: ["not (min(a, b) >= 0 && max(a, b) == min(a, b) + 1 && max(a, b) <= 2)", x != 0]
