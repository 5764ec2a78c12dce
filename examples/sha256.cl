// The first 32 bits of the fractions of the square roots and cube roots of the first primes.
constant uint square_roots[8] = {
  0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};
constant uint cube_roots[64] = {
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

uint right(uint word, uint places) { return rotate(word, 32 - places); }

// A message is followed by a one bit, by zeros, and at the very end by its number of bits. It is shorter than 512 MiB.
uint padded_byte(global const uchar *message, uint length, uint padded_length, uint at) {
  uint from_end = padded_length - 1 - at;
  if (at < length) return message[at];
  if (at == length) return 0x80;
  return from_end < 4 ? (length * 8 >> from_end * 8) & 0xff : 0;
}

// Each work-item hashes one message. They lie `room` bytes apart.
kernel void sha256(global uchar *digests, global const uchar *messages, global const uint *lengths, uint room) {
  const size_t item = get_global_id(0);
  const uint length = lengths[item], padded_length = (length + 8) / 64 * 64 + 64;
  uint8 state = vload8(0, square_roots);

  for (uint block = 0; block < padded_length; block += 64) {
    uint words[64] = {0};
    for (uint at = 0; at < 64; at++)
      words[at / 4] = words[at / 4] << 8 | padded_byte(messages + item * room, length, padded_length, block + at);
    for (int at = 16; at < 64; at++) {
      uint early = words[at - 15], late = words[at - 2];
      words[at] = words[at - 16] + (right(early, 7) ^ right(early, 18) ^ early >> 3) + words[at - 7] +
                  (right(late, 17) ^ right(late, 19) ^ late >> 10);
    }
    uint8 v = state;
    for (int turn = 0; turn < 64; turn++) {
      uint choice = bitselect(v.s6, v.s5, v.s4), majority = bitselect(v.s0, v.s1, v.s0 ^ v.s2);
      uint mixed = v.s7 + (right(v.s4, 6) ^ right(v.s4, 11) ^ right(v.s4, 25)) + choice + cube_roots[turn] + words[turn];
      uint first = mixed + (right(v.s0, 2) ^ right(v.s0, 13) ^ right(v.s0, 22)) + majority;
      v = (uint8)(first, v.s012, v.s3 + mixed, v.s456);
    }
    state += v;
  }

  uint digest[8];
  vstore8(state, 0, digest);
  for (int at = 0; at < 32; at++) digests[item * 32 + at] = digest[at / 4] >> (24 - at % 4 * 8);
}
