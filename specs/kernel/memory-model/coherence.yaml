description: >-
  Even relaxed operations on one atomic are indivisible, and all work-items agree on one order of its changes.
import: litmus.yaml
rule: memory-ordering-rules
texts:
  tests: |
    case 0:
      if (role == 0) { STORE(x, 1, relaxed); STORE(x, 2, relaxed); }
      else { a = LOAD(x, relaxed); b = LOAD(x, relaxed); }
      break;
    case 1:
      if (role == 0) { STORE(x, 1, relaxed); a = LOAD(x, relaxed); }
      else { STORE(x, 2, relaxed); b = LOAD(x, relaxed); }
      break;
    case 2:
      if (role == 0) { a = LOAD(x, relaxed); STORE(x, 1, relaxed); }
      else { b = LOAD(x, relaxed); STORE(x, 2, relaxed); }
      break;
    case 3:
      if (role < 2) STORE(x, role + 1, relaxed);
      else if (role == 2) { a = LOAD(x, relaxed); b = LOAD(x, relaxed); }
      else { c = LOAD(x, relaxed); d = LOAD(x, relaxed); }
      break;
    case 4:
      if (role == 0) a = SWAP(x, 1, relaxed);
      else b = SWAP(x, 2, relaxed);
      break;
    case 5:
      if (role == 0) a = ADD(x, 1, relaxed);
      else STORE(x, 2, relaxed);
      break;
    case 6: {
      int old = 0;
      atomic_compare_exchange_strong_explicit(x, &old, role + 1, memory_order_relaxed, memory_order_relaxed, SCOPE);
      if (role == 0) a = old;
      else b = old;
      break;
    }
cases:
  - name: two loads never go back
    let: {TEST: 0}
    forbidden: [a < 0, b < a, b > 2, x != 2]
  - name: a load follows its own store
    let: {TEST: 1}
    forbidden: ["not (is_in(a, 1, 2) && is_in(b, 1, 2) && is_in(x, 1, 2))", a == 2 && x != 2, b == 1 && x != 1]
  - name: a store follows its own load
    let: {TEST: 2}
    forbidden: [a != 0 && (a != 2 || x != 1), b != 0 && (b != 1 || x != 2), "not is_in(x, 1, 2)"]
  - name: two readers agree
    let: {TEST: 3, ROLES: 4}
    forbidden:
      - not (is_in(a, 0, 2) && is_in(b, 0, 2) && is_in(c, 0, 2) && is_in(d, 0, 2) && is_in(x, 1, 2))
      - a != 0 && b == 0 || c != 0 && d == 0
      - a == x && b != x || c == x && d != x
  - name: one exchange sees the other
    let: {TEST: 4}
    forbidden: not (a == 0 && b == 1 && x == 2 || a == 2 && b == 0 && x == 1)
  - name: no store splits an addition
    let: {TEST: 5}
    forbidden: not (a == 0 && x == 2 || a == 2 && x == 3)
  - name: one comparison wins
    let: {TEST: 6}
    forbidden: not (a == 0 && b == 1 && x == 1 || a == 2 && b == 0 && x == 2)
