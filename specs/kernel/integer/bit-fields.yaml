description: The extended bit operations reverse bits, and insert and extract every field that fits, empty ones too.
rule: c:extended-bit-operations
matrix:
  T, SIGNED, UNSIGNED:
    - [char, char, uchar]
    - [uchar, char, uchar]
    - [short, short, ushort]
    - [ushort, short, ushort]
    - [int, int, uint]
    - [uint, int, uint]
    - [long, long, ulong]
    - [ulong, long, ulong]
requires:
  - has(T)
  - has("cl_khr_extended_bit_ops")
options: -I .. -DT=${T}
source: |
  #include "widths.h"
  #define INSERT(N, F) F(GET(N, a), GET(N, b), FIRST(N, offset), FIRST(N, count))
  #define EXTRACT(N, F) F(GET(N, a), FIRST(N, offset), FIRST(N, count))
  #define FIELD global const uint *offset, global const uint *count

  UNARY(bit_reverse)
  WIDE_KERNEL insert(global T *out, global const T *a, global const T *b, FIELD) {
    FILL(out, INSERT, bitfield_insert)
  }
  WIDE_KERNEL extract_signed(global ${SIGNED} *out, global const T *a, FIELD) {
    FILL(out, EXTRACT, bitfield_extract_signed)
  }
  WIDE_KERNEL extract_unsigned(global ${UNSIGNED} *out, global const T *a, FIELD) {
    FILL(out, EXTRACT, bitfield_extract_unsigned)
  }
let:
  widths: [1, 2, 3, 4, 8, 16]
buffers:
  a: T[2400] = edges(0)
  offsets: uint[2400] = if(i % 5 == 0, 0, random(0, T.bits))
  counts: uint[2400] = if(i % 7 == 0, T.bits - offsets[i], random(0, T.bits - offsets[i]))
  out: T[6][2400]
global: 2400
local: 1
cases:
  - name: bit_reverse
    run: test_bit_reverse(out, a)
    expect:
      out: bit_reverse(a[j])

  - name: bitfield_insert
    buffers:
      b: T[2400] = random()
    run: insert(out, a, b, offsets, counts)
    expect:
      out: bitfield_insert(a[j], b[j], offsets[j - j % widths[i]], counts[j - j % widths[i]])

  - name: bitfield_extract_signed
    buffers:
      out: SIGNED[6][2400]
    run: extract_signed(out, a, offsets, counts)
    expect:
      out: bitfield_extract_signed(a[j], offsets[j - j % widths[i]], counts[j - j % widths[i]])

  - name: bitfield_extract_unsigned
    buffers:
      out: UNSIGNED[6][2400]
    run: extract_unsigned(out, a, offsets, counts)
    expect:
      out: bitfield_extract_unsigned(a[j], offsets[j - j % widths[i]], counts[j - j % widths[i]])
