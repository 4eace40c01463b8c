"""A typist who never misses a suggestion, and what the suggestions save them."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from kbpredict.corpus.words import WordRules
from kbpredict.predict.reply import Phrase, Reply


class Suggester(Protocol):
    """A Predictor, or something simpler to hold one against."""

    rules: WordRules

    def suggest(self, text: str, k: int, context: Sequence[str]) -> Reply: ...


class TypedWord(NamedTuple):
    """`message[start:end]`, of which `letters` were typed: all of them, if it was never offered.

    A phrase that was picked counts as one.
    """

    start: int
    end: int
    letters: int
    saved: int
    savable: int
    seconds: list[float]  # for each request


def comparable(word: str) -> str:
    """A typist takes a suggestion in any case and with either apostrophe, whatever the language."""
    return word.translate({ord("’"): "'", ord("İ"): "i", ord("ı"): "i"}).lower()


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


class Typist:
    """With `suggest_phrases`, which takes the predictor's place, the best phrase has the last slot."""

    def __init__(
        self, predictor: Suggester, slots: int, suggest_phrases: Callable[..., Reply] | None = None
    ) -> None:
        self._predictor, self._slots = predictor, slots
        self._suggest, self._has_phrases = suggest_phrases or predictor.suggest, bool(suggest_phrases)
        self._tally: Counter[str] = Counter()
        self._seconds: list[float] = []

    def type(self, message: str, context: Iterable[str] = ()) -> list[TypedWord]:
        self._tally["characters"] += len(message)
        spans, said = self._predictor.rules.word_spans(message), tuple(context)
        typed: list[TypedWord] = []
        self._tally.update(
            words=len(spans), savable=sum(_savable(message, start, end) for start, end in spans)
        )
        for start, end in spans:
            if not typed or start >= typed[-1].end:
                typed.append(self._type_word(message, start, end, said))
        return typed

    def figures(self) -> dict[str, float]:
        tally = self._tally
        p50, p99 = np.percentile(self._seconds or [0.0], [50, 99]).tolist()
        return {
            "words": tally["words"],
            "top1": percent(tally["first"], tally["words"]),
            f"top{self._slots}": percent(tally["predicted"], tally["words"]),
            "keystroke_savings": percent(tally["saved"], tally["characters"]),
            "ceiling": percent(tally["savable"], tally["characters"]),
            "right_case": percent(tally["right_case"], tally["picked"]),
            "steadiness": percent(tally["stayed"], tally["could_stay"]),
            "p50_ms": round(1000 * p50, 3),
            "p99_ms": round(1000 * p99, 3),
        } | (
            {"phrases_shown": tally["phrases_shown"], "phrases_picked": tally["phrases_picked"]}
            if self._has_phrases
            else {}
        )

    def _type_word(self, message: str, start: int, end: int, context: tuple[str, ...]) -> TypedWord:
        before, word, savable = message[:start], message[start:end], _savable(message, start, end)
        wanted, asked = comparable(word), len(self._seconds)
        previous: list[str] = []
        for letters in range(len(word)):
            began = time.perf_counter()
            reply = self._suggest(before + word[:letters], self._slots, context)
            self._seconds.append(time.perf_counter() - began)
            bar = [comparable(suggestion.text) for suggestion in reply.suggestions]
            for phrase in reply.phrases[:1]:
                self._tally["phrases_shown"] += 1
                del bar[self._slots - 1 :]
                if (stop := self._end_of(phrase, message, start + letters)) is not None:
                    savable = _savable(message, start, stop)
                    unbegun = len(self._predictor.rules.word_spans(message[start:stop])) - (letters > 0)
                    self._tally.update(
                        phrases_picked=1, saved=savable - letters, predicted=unbegun, first=unbegun
                    )
                    return TypedWord(start, stop, letters, savable - letters, savable, self._seconds[asked:])
            fitting = [w for w in previous if len(w) > letters and w.startswith(comparable(word[:letters]))]
            self._tally.update(could_stay=len(fitting), stayed=sum(w in bar for w in fitting))
            if wanted in bar:
                picked = reply.suggestions[bar.index(wanted)].text
                self._tally.update(
                    picked=1,
                    saved=savable - letters,
                    predicted=letters == 0,
                    first=letters == 0 and bar[0] == wanted,
                    right_case=picked.replace("’", "'") == word.replace("’", "'"),
                )
                return TypedWord(start, end, letters, savable - letters, savable, self._seconds[asked:])
            previous = bar
        return TypedWord(start, end, len(word), 0, savable, self._seconds[asked:])

    def _end_of(self, phrase: Phrase, message: str, cursor: int) -> int | None:
        """If the message goes on with just those words."""
        start = cursor - len(phrase.replaces)
        end = start + len(phrase.text)
        splits_word = any(a < end < b for a, b in self._predictor.rules.word_spans(message))
        return end if comparable(message[start:end]) == comparable(phrase.text) and not splits_word else None


def _savable(message: str, start: int, end: int) -> int:
    """A pick costs one key, and brings the space."""
    return end - start + message.startswith(" ", end) - 1
