# fuzz: kernels
# symptom: crashed
# feature: 16-bit integer
# feature: 8-bit integer
# feature: addition
# feature: argument by value
# feature: comparison
# feature: loop
# feature: union
description: A loop's counter may be used after the loop, both as a number and in a comparison.
rule: c:the-opencl-c-programming-language
source: |
  typedef union { uchar bytes[8]; short halves[4]; } Word;
  kernel void count(global uchar *copy, global const uchar *in, global int *out, global Word *word,
                    int end, int start) {
    int at = start;
    do {
      copy[at] = in[0];
    } while (at++, at < end);
    Word made;
    for (int k = 0; k < 8; k++) made.bytes[k] = k ? 0 : 128;
    made.bytes[3] = at <= 0;
    out[0] = at;
    word[0] = made;
  }
buffers:
  copy: uchar[1] = 77
  in: uchar[1] = 11
  out: int[1] = 77
  word: uchar[8] = 77
run: count(copy, in, out, word, int(0), int(0))
global: 1
local: 1
expect:
  copy: 11
  out: 1
  word: [128, 0, 0, 0, 0, 0, 0, 0]
