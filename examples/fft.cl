#define N (1 << BITS)

// A work-group of N / 2 items transforms one signal of N complex numbers, in BITS passes of radix 2.
kernel void fft(global float2 *spectra, global const float2 *signals) {
  local float2 data[N];
  const int item = get_local_id(0), start = get_group_id(0) * N;

  for (int at = item; at < N; at += N / 2) {
    int reversed = 0;
    for (int bit = 0; bit < BITS; bit++) reversed = reversed << 1 | (at >> bit & 1);
    data[reversed] = signals[start + at];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int pass = 0; pass < BITS; pass++) {
    int span = 1 << pass, place = item % span, low = 2 * (item - place) + place;
    float half_turns = ldexp((float)-place, -pass), c = cospi(half_turns), s = sinpi(half_turns);
    float2 even = data[low], odd = data[low + span];
    odd = (float2)(odd.x * c - odd.y * s, odd.x * s + odd.y * c);
    data[low] = even + odd;
    data[low + span] = even - odd;
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (int at = item; at < N; at += N / 2) spectra[start + at] = data[at];
}
