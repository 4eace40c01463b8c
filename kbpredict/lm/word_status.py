"""Telling a text's words from its misspellings."""

from collections.abc import Container, Iterator, Mapping, Set
from itertools import combinations, groupby

import numpy as np

from kbpredict.corpus.words import WordRules, is_word, without_marks
from kbpredict.modelfile.model import WordStatus

_TRUSTED_COUNT = 2.5
_TWIN_RATIO, _GLUED_RATIO = 3, 300
_LONG_TYPO_RATIO, _TWO_TYPOS_RATIO = 5, 30
_LONG_WORD = 7  # letters; words so long are seldom alike by chance, but their ends may be inflections
_TYPO_RATIO, _COMMONEST_TYPO = 400, 5e-6  # a word more common than this is slang, however near another


def find_twins(counts: Mapping[str, float], listed: Set[str]) -> list[tuple[str, str]]:
    """Each unlisted token that is a listed word without its marks, with that word.

    A missing apostrophe often makes a word of its own, so there the counts must agree.
    """
    marked = (word for word in sorted(listed) if not (word.isascii() and word.isalpha()))
    return [
        (bare, word)
        for word in marked
        if (bare := without_marks(word)) in counts
        and bare not in listed
        and ("'" not in word or _TWIN_RATIO * counts[word] > counts[bare])
    ]


def judge_words(
    counts: Mapping[str, float], listed: Set[str], names: Container[str], rules: WordRules
) -> np.ndarray:
    """The status of each token. Only a word list can show that a word of the text is wrong."""
    misspelt = {
        bare for bare, word in find_twins(counts, listed) if _TWIN_RATIO * counts[word] > counts[bare]
    }
    contractions = {without_marks(word) for word in listed if "'" in word}
    nearest: dict[str, str] = {}
    likeliest: dict[str, float] = {}  # the count of the commonest listed word with this outline
    for word in sorted(listed, key=lambda word: (counts[word], word)):
        if counts[word] > 2 * _LONG_TYPO_RATIO and word.isalpha():
            nearest |= dict.fromkeys(_neighbourhood(word), word)
            likeliest |= dict.fromkeys(_outlines(word), counts[word])
    slang_count = _COMMONEST_TYPO * sum(counts.values())

    def status(word: str, count: float) -> int:
        if not is_word(word) or not (rules.verbatim or any(map(str.isalpha, word))):
            return WordStatus.HIDDEN
        if word in listed or (not listed and count > _TRUSTED_COUNT):
            return WordStatus.TRUSTED
        if word in misspelt:
            return WordStatus.MISSPELT
        return WordStatus.HIDDEN if word not in names and is_typo(word, count) else WordStatus.SEEN

    def is_typo(word: str, count: float) -> bool:
        if "'" in word:
            return without_marks(word) in contractions  # is'nt
        halves = ((word[:cut], word[cut:]) for cut in range(1, len(word)))
        if any(
            all(half in listed and counts[half] > _GLUED_RATIO * count for half in pair) for pair in halves
        ):
            return True
        ends_swapped = [word[:-3] + word[-2] + word[-3] + word[-1]] if len(word) >= _LONG_WORD else []
        outlines = (outline for each in (word, *ends_swapped) for outline in _outlines(each))
        if any(likeliest.get(outline, 0) > _TWO_TYPOS_RATIO * count for outline in outlines):
            return True
        for near in {nearest[key] for key in _neighbourhood(word) if key in nearest}:
            swapped = sorted(near) == sorted(word)
            differs_inside = len(word) >= _LONG_WORD and near[-3:] == word[-3:]
            is_long_typo = (swapped and len(word) > 4) or differs_inside
            if is_long_typo and near[0] == word[0] and counts[near] > _LONG_TYPO_RATIO * count:
                return True
            if (count < slang_count or (swapped and len(word) > 2)) and counts[near] > _TYPO_RATIO * count:
                return True
        return False

    return np.array([status(word, count) for word, count in counts.items()], np.uint8)


def _neighbourhood(word: str) -> Iterator[str]:
    """Two words one typo apart share one of these."""
    yield word
    yield from (word[:i] + word[i + 1 :] for i in range(len(word)))


def _outlines(word: str) -> Iterator[str]:
    """Two words share one of these if they differ in doubled letters and, if long, in a few inner ones."""
    single = "".join(letter for letter, _ in groupby(word))
    if len(single) > 3:
        yield single
    if len(word) >= _LONG_WORD - 1:
        inner = single[2:-2]
        for left_out in range(1, 3 if len(single) > _LONG_WORD else 2):
            for kept in combinations(inner, max(0, len(inner) - left_out)):
                yield single[:2] + "".join(kept) + single[-2:]
