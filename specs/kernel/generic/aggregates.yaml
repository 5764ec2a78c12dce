description: Structs and unions are read, written and copied through generic pointers, and can hold such pointers.
import: spaces.yaml
source: |
  ${prelude}
  typedef struct { char tag; short row[5]; int3 lanes; } Record;
  typedef union { uint word; uchar bytes[4]; float real; } Word;
  typedef struct { char tag; int *at; } Link;
  typedef struct { int value; } Cell;

  APART void assign(Record *to, const Record *from) { *to = *from; }
  APART void clear(Record *record) { *record = (Record){0}; }
  KERNEL(structs) {
    CHOOSE(Record)
    Record given = {id, {1, 2, 3, 4, 5}, (int3)(6, 7, 8)}, back;
    assign(chosen, &given);
    chosen->row[id % 5] += 10;
    chosen->lanes.zx = (int2)(80, 60);
    assign(&back, chosen);
    vstore3((int3)(NAMED(tag), NAMED(row[id % 5]), back.lanes.z + back.lanes.y), 0, out + 4 * id);
    clear(chosen);
    out[4 * id + 3] = NAMED(row[4]) + NAMED(lanes.z);
  }
  KERNEL(unions) {
    CHOOSE(Word)
    chosen->real = 1.0f;
    chosen->bytes[1] = id;
    vstore4((int4)(chosen->word, NAMED(word), chosen->bytes[3], NAMED(bytes[1])), id, out);
  }
  KERNEL(members) {
    CHOOSE(Cell)
    int other = 5;
    union { int *words; uchar *bytes; } either = {&chosen->value};
    Link links[2] = {{1, &chosen->value}, {2, &other}}, copy = links[id & 1];
    int **indirect = &links[id / 6].at;
    **indirect = 100 + id;
    *copy.at += 20;
    vstore4((int4)(NAMED(value), other, *either.words, *links[1].at), id, out);
  }
buffers:
  out: int4[6]
global: 6
local: 1
cases:
  - name: structs
    run: structs(out, room)
    expect: {out: "int4(i, 11 + i % 5, 87, 0)"}
  - name: unions
    requires: device.endian_little
    run: unions(out, room)
    expect: {out: "int4(0x3f800000 + 256 * i, 0x3f800000 + 256 * i, 0x3f, i)"}
  - name: pointers as members
    run: members(out, room)
    expect: {out: "if(lane % 2 == 0, 120 + i - 20 * (i % 2), 5 + 20 * (i % 2))"}
