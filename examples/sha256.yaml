# yaml-language-server: $schema=../schema/spec.json
description: SHA-256 of every length up to 130 bytes, which meets each way to pad, against Python's hashlib.
source_file: sha256.cl
# Where a trusted implementation exists, call it. The function gets NumPy arrays, and writes into the `host` one.
reference_file: sha256.py
let: {COUNT: 131, ROOM: 130}
buffers:
  messages: uchar[COUNT][ROOM] = random()
  lengths: uint[COUNT] = i
  digests: uchar[COUNT][32]
host:
  want: uchar[COUNT][32]
steps:
  - reference: hash_each(want, messages, lengths)
  - run: sha256(digests, messages, lengths, uint(ROOM))
    global: COUNT
    expect:
      digests: result(want)
