# A kernel with one argument of each kind, and two values for each. It reports what it received.
library: true
source: |
  typedef struct { char tag; int body[9]; int tail; } Record;
  kernel void gather(global int *out, global const int *plain, local volatile int *first, char small,
                     constant int *table, float4 vector, local volatile int *second, Record record, int words) {
    for (int n = 0; n < words; n++) first[n] = n + 1;
    for (int n = 0; n < words; n++) second[n] = -n;
    int intact = 0;
    for (int n = 0; n < words; n++) intact += first[n] == n + 1 && second[n] == -n;
    out[0] = plain ? plain[1] : -1;
    out[1] = small;
    out[2] = table[2];
    out[3] = vector.x + 10 * vector.w;
    out[4] = record.tag + 10 * record.body[8] + 1000 * record.tail;
    out[5] = intact;
  }
types:
  Record: struct { char tag; int body[9]; int tail; }
let:
  # Two local arrays of this many words fit any device. If either has less room, they overlap.
  ROOM: min(1024, device.local_mem_size / 16)
  OLD: int[6] = 11, -3, 22, 41, 3211, ROOM / 2
  NEW: int[6] = 31, 5, 42, 85, 6524, ROOM
  old_record: Record(1, [0, 0, 0, 0, 0, 0, 0, 0, 21], 3)
  new_record: Record(4, [0, 0, 0, 0, 0, 0, 0, 0, 52], 6)
buffers:
  out: int[6]
  other_out: int[6]
  old_plain: int[4] = 10 + i
  old_table: int[4] = 20 + i
  new_plain: int[4] = 30 + i
  new_table: int[4] = 40 + i
procedures:
  set_old(subject):
    - call: clSetKernelArg(subject, 0, arg_value = out)
    - call: clSetKernelArg(subject, 1, arg_value = old_plain)
    - call: clSetKernelArg(subject, 2, 2 * ROOM, NULL)
    - call: clSetKernelArg(subject, 3, arg_value = char(-3))
    - call: clSetKernelArg(subject, 4, arg_value = old_table)
    - call: clSetKernelArg(subject, 5, arg_value = float4(1, 2, 3, 4))
    - call: clSetKernelArg(subject, 6, 2 * ROOM, NULL)
    - call: clSetKernelArg(subject, 7, arg_value = old_record)
    - call: clSetKernelArg(subject, 8, arg_value = int(ROOM / 2))
  # Backwards, since the order must not matter.
  set_new(subject):
    - call: clSetKernelArg(subject, 8, arg_value = int(ROOM))
    - call: clSetKernelArg(subject, 7, arg_value = new_record)
    - call: clSetKernelArg(subject, 6, 4 * ROOM, NULL)
    - call: clSetKernelArg(subject, 5, arg_value = float4(5, 6, 7, 8))
    - call: clSetKernelArg(subject, 4, arg_value = new_table)
    - call: clSetKernelArg(subject, 3, arg_value = char(5))
    - call: clSetKernelArg(subject, 2, 4 * ROOM, NULL)
    - call: clSetKernelArg(subject, 1, arg_value = new_plain)
    - call: clSetKernelArg(subject, 0, arg_value = other_out)
  launch(subject):
    - call: clEnqueueNDRangeKernel(queue, subject, global_work_size = [1])
  hold(subject):
    - call: clEnqueueNDRangeKernel(queue, subject, global_work_size = [1], event_wait_list = [gate])
