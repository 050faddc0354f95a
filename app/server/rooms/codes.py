"""A secret gives a room's fingerprint, and that gives its code, so even a new server knows a room's host."""

import hashlib

ALPHABET = "ACDEFHJKMNPRTVWXY34679"  # without 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G and U
LENGTH = 6


def fingerprint_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def code_of(fingerprint: str) -> str:
    """Slow on purpose: codes are few, and a quick hash would let anyone search for a secret that gives a known one."""
    digest = hashlib.scrypt(fingerprint.encode(), salt=b"shrinkage-lab room", n=1 << 14, r=8, p=1, dklen=8)
    number, base = int.from_bytes(digest), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))
