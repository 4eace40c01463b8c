"""Every form of a dictionary as a Bloom filter, which says that a word is right without listing it."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

HASHES = 7
MOST_FORMS = 1_500_000
_BITS_PER_FORM = 11  # then one typo in 200 is taken for a form


@dataclass(frozen=True)
class Forms:
    """Bit i is `bits[i // 8] >> i % 8 & 1`."""

    bits: np.ndarray
    sample: list[str]  # of the valid forms that the text lacks, on which a build measures autocorrect

    @classmethod
    def of(cls, words: Collection[str], sample: list[str]) -> "Forms":
        first, step = np.fromiter(map(_hashes, words), (np.int64, 2), len(words)).T
        is_set = np.zeros(8 * (64 + len(words) * _BITS_PER_FORM // 8), bool)
        for number in range(HASHES):
            is_set[(first + number * step) % len(is_set)] = True
        return cls(np.packbits(is_set, bitorder="little"), sample)

    def __contains__(self, word: str) -> bool:
        """Of a folded word."""
        (first, step), bits = _hashes(word), self.bits.data
        places = ((first + number * step) % (8 * len(bits)) for number in range(HASHES))
        return all(bits[place >> 3] >> (place & 7) & 1 for place in places)


def _hashes(word: str) -> tuple[int, int]:
    """By the one hash that both runtimes have already."""
    letters = word.encode(errors="replace")
    return zlib.crc32(letters), zlib.crc32(letters[::-1] + b" ")
