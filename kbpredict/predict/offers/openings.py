"""Where in the text before the cursor a stored text may have been begun."""

from collections.abc import Iterator
from typing import NamedTuple

from kbpredict.predict.learning.sentences import LONGEST_SENTENCE

LINE_BREAKS = "\n\r\u2028\u2029"


class Opening(NamedTuple):
    typed: str  # an end of the text, exactly as it stands there
    starts_clause: bool  # no word stands directly before it


def openings(text: str) -> Iterator[Opening]:
    """From after each space of the line, and from past any quote or bracket. The longest comes first."""
    tail = text[-LONGEST_SENTENCE - 1 :]
    line = tail[max(map(tail.rfind, LINE_BREAKS)) + 1 :]
    is_open, starts_clause = len(line) <= LONGEST_SENTENCE, True
    for at, letter in enumerate(line):
        if letter.isspace():
            is_open = True
            continue
        if is_open:
            yield Opening(line[at:], starts_clause)
        is_open = is_open and not letter.isalnum()
        starts_clause = letter in ".!?,;:…" or (starts_clause and not letter.isalnum())
