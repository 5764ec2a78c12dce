"""The reference for sha256.yaml."""

import hashlib

import numpy


def hash_each(want: numpy.ndarray, messages: numpy.ndarray, lengths: numpy.ndarray) -> None:
    for digest, message, length in zip(want, messages, lengths):
        digest[:] = list(hashlib.sha256(message[:length].tobytes()).digest())
