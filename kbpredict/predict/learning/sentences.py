"""The sentences of a sent message, as they are kept to be offered again."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from kbpredict.corpus.words import END_OF_MESSAGE, SENTENCE_ENDS, WITHHELD, is_word
from kbpredict.predict.learning.occurrence import Occurrence

_FEWEST_WORDS, LONGEST_SENTENCE = 3, 240  # words; characters


def sentences_of(message: Sequence[Occurrence]) -> Iterator[tuple[str, str]]:
    """Each one folded, from its first word to its last; and as it was written, with its closing marks."""
    starts = [at for at in range(1, len(message)) if _starts_sentence(message[at - 1], message[at])]
    for start, end in pairwise([0, *starts, len(message)]):
        sentence = _before_secret(message[start:end])
        words = [at for at, occurrence in enumerate(sentence) if is_word(occurrence.token)]
        if len(words) < _FEWEST_WORDS:
            continue
        first, stop = words[0], words[-1] + 1
        key = "".join(" " * (not s.is_attached) + s.token for s in sentence[first:stop]).lstrip(" ")
        while stop < len(sentence) and sentence[stop].token in SENTENCE_ENDS:
            stop += 1
        text = "".join(" " * (not s.is_attached) + (s.spelling or s.token) for s in sentence[first:stop])
        if len(text := text.lstrip(" ")) <= LONGEST_SENTENCE:
            yield key, text


def _starts_sentence(before: Occurrence, occurrence: Occurrence) -> bool:
    return before.token == END_OF_MESSAGE or (occurrence.starts_sentence and is_word(occurrence.token))


def _before_secret(sentence: Sequence[Occurrence]) -> Sequence[Occurrence]:
    """Up to the space before it, so that 7:30 does not become 7."""
    end = next((at for at, occurrence in enumerate(sentence) if occurrence.token == WITHHELD), len(sentence))
    while 0 < end < len(sentence) and sentence[end].is_attached:
        end -= 1
    return sentence[:end]
