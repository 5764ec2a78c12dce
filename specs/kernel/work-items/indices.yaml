description: >-
  An index that is made from the id reaches the right element, also where it seems to rise by one from each work-item to
  the next, but wraps, jumps or falls within a group. A compiler that joins the accesses of neighbours must see that.
rule: [c:work-item-functions, c:explicit-casts, c:operators-indirection]
requires: opencl >= 1.1
source: |
  typedef struct { int before; int4 lanes; int after; } Record;
  kernel void reach(global int *out, global int *scattered, global const int *x, global const Record *records,
                    int shift, int trips) {
    int id = get_global_id(0), count = get_global_size(0);
    global const int *middle = x + 512;
    global int *to = out + id;
    #define PUT(value) *to = (value), to += count
    PUT(x[(uchar)(id + shift)]);
    PUT(middle[as_char((uchar)(id + shift))]);
    PUT(x[(ushort)(id + 65533) % 1024]);
    PUT(x[(uint)id + (uint)-shift + 2u * shift]);
    PUT(x[(id + shift) & 63]);
    PUT(x[(uchar)(trips > 1 ? id + shift : id + 1)]);
    PUT(x[clamp(id - 5, 0, 250)]);
    PUT(x[id ^ 1]);
    PUT(middle[shift - id]);
    PUT((middle + id)[-1] - (middle + id)[-300]);

    // The index passes through a loop before and after it is narrowed.
    int wide = id, total = 0;
    uchar narrow = id;
    for (int trip = 0; trip < trips; trip++) total += x[(uchar)wide] + x[narrow], wide += shift, narrow += 7;
    PUT(total);
    PUT(x[(uchar)wide]);

    // One part of an address differs between work-items, and the other does not.
    PUT(((global const int *)&records[id % 8].lanes)[trips]);
    PUT(((global const int *)&records[trips].lanes)[id % 4]);
    PUT((records + 2 + id % 4)[-2].after);
    int4 four = (int4)(id, -id, 2 * id, shift) & 255;
    PUT(middle[four.x] + middle[four.y] + middle[four.z] + middle[four.w]);

    if (id < 256) scattered[(uchar)(id + shift)] = id;
  }
types:
  Record: struct { int before; int4 lanes; int after; }
let: {SHIFT: 125, TRIPS: 3}
buffers:
  x: int[1024] = random(-1000000, 1000000)
  records: Record[8] = random()
  out: int[16][320]
  scattered: int[256]
run: reach(out, scattered, x, records, int(SHIFT), int(TRIPS))
global: 320
expect:
  out[0]: x[uchar(j + SHIFT)]
  out[1]: x[512 + char(j + SHIFT)]
  out[2]: x[ushort(j + 65533) % 1024]
  out[3]: x[j + SHIFT]
  out[4]: x[(j + SHIFT) % 64]
  out[5]: x[uchar(j + SHIFT)]
  out[6]: x[clamp(j - 5, 0, 250)]
  out[7]: x[j ^ 1]
  out[8]: x[512 + SHIFT - j]
  out[9]: x[511 + j] - x[212 + j]
  out[10]: sum(x[uchar(j + n * SHIFT)] + x[uchar(j + 7 * n)] for n in 0..TRIPS)
  out[11]: x[uchar(j + TRIPS * SHIFT)]
  out[12]: records[j % 8].lanes.w
  out[13]: records[TRIPS].lanes[j % 4]
  out[14]: records[j % 4].after
  out[15]: x[512 + uchar(j)] + x[512 + uchar(-j)] + x[512 + uchar(2 * j)] + x[512 + SHIFT]
  scattered: uchar(i - SHIFT)
