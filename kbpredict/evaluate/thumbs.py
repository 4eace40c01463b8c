"""A typist with inexact thumbs who never looks at the bar, and the words that autocorrect leaves wrong."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kbpredict.corpus.words import APOSTROPHES, WordRules, is_letter
from kbpredict.evaluate.typist import comparable, percent
from kbpredict.modelfile.model import Layout
from kbpredict.predict.autocorrect import Decision
from kbpredict.predict.predictor import Predictor
from kbpredict.predict.reply import Tap
from kbpredict.predict.text.casing import starts_sentence

# In key widths and heights, as in recorded taps.
_SCATTER, _LEAN, _SPACE_SCATTER = (0.27, 0.18), 0.07, (0.8, 0.2)
_SPACE_AIM, _HIGH_SPACE_AIM, _AIMS_HIGH = 0.42, 0.0, 0.08  # below the bar's top edge; the share of messages
_CAREFUL = 1 / 3  # of the scatter
_MISSED, _EXTRA, _SWAPPED, _NO_APOSTROPHE = 0.006, 0.003, 0.002, 0.5

Taps = list[Tap | None]


class Press(NamedTuple):
    key: str  # what a keyboard without autocorrect puts in
    tap: Tap | None = None


class Hands:
    """Taps on a layout, without shift. What has no key of its own is typed exactly."""

    def __init__(self, layout: Layout, rules: WordRules) -> None:
        self._rules = rules
        self._rows = [
            {key: (indent + column, float(line)) for column, key in enumerate(row)}
            for line, (row, indent) in enumerate(zip(layout.keys, layout.indents, strict=True))
        ]
        self._centres = {key: centre for row in self._rows for key, centre in row.items()}
        across = [self._centres[key][0] for key in layout.above_space if key in self._centres]
        self._space_bar = (min(across) - 0.5, max(across) - 0.5) if across else None

    def presses(self, message: str) -> list[Press]:
        """The message seeds its own typos."""
        rng = random.Random(message)
        lean_x, lean_y = rng.gauss(0, _LEAN), rng.gauss(0, _LEAN)
        depth = _HIGH_SPACE_AIM if rng.random() < _AIMS_HIGH else _SPACE_AIM

        def touch(aim: Tap, scatter: Tap = _SCATTER) -> Press:
            return self._press(rng.gauss(aim[0] + lean_x, scatter[0]), rng.gauss(aim[1] + lean_y, scatter[1]))

        made: list[Press] = []
        for before, character in zip(f" {message}", message, strict=False):
            small = character if character.islower() else self._rules.fold(character)
            if is_letter(character) and (aim := self._centres.get(small)):
                made += [] if rng.random() < _MISSED else [touch(aim)]
                if rng.random() < _EXTRA:
                    made.append(touch((aim[0] + rng.choice((-1, 1)), aim[1])))
                if is_letter(before) and rng.random() < _SWAPPED:
                    made[-2:] = reversed(made[-2:])
            elif character == " " and self._space_bar and self._rules.fold(before) in self._centres:
                left, right = self._space_bar
                made.append(touch((0.3 * left + 0.7 * right, len(self._rows) - 0.5 + depth), _SPACE_SCATTER))
            elif not (character in APOSTROPHES and before.isalpha() and rng.random() < _NO_APOSTROPHE):
                made.append(Press(character))
        return made

    def careful_taps(self, text: str) -> Taps:
        """For its last word. They all fall on the right keys."""
        rng, rules = random.Random(text), self._rules
        word = rules.word_being_typed(text.split()[-1])
        across, down = (_CAREFUL * scatter for scatter in _SCATTER)
        aims = (self._centres.get(rules.fold(character)) for character in word)
        return [aim and (rng.gauss(aim[0], across), rng.gauss(aim[1], down)) for aim in aims]

    def _press(self, x: float, y: float) -> Press:
        if self._space_bar and y >= len(self._rows) - 0.5 and self._space_bar[0] <= x <= self._space_bar[1]:
            return Press(" ")
        row = self._rows[min(max(round(y), 0), len(self._rows) - 1)]
        return Press(min(row, key=lambda key: abs(row[key][0] - x)), (x, y))


def type_presses(presses: Sequence[Press], rules: WordRules, finish: Callable[[str, Taps], str]) -> str:
    """`finish` is given the text and the last word's taps wherever a word ends, and returns the text."""
    text, word, taps = "", "", Taps()
    for key, tap in [*presses, Press("")]:
        if key and (rules.is_one_word(word + key) or (word and rules.is_one_word(f"{word}{key}a"))):
            if not (word or rules.verbatim) and starts_sentence(
                tokens := rules.split(text[-80:]), len(tokens), rules
            ):
                key = rules.capitalise(key)
            word, taps = word + key, taps + [tap] * len(key)
        else:
            text, word, taps = (finish(text + word, taps) if word else text) + key, "", []
    return text


def corrected(text: str, decision: Decision, rules: WordRules) -> str:
    """The text once its last word has ended."""
    if decision.revision:
        return text.removesuffix(decision.revision.replaces) + decision.revision.text
    if decision.autocorrect:
        return text.removesuffix(rules.word_being_typed(text.split()[-1])) + decision.autocorrect
    return text


def is_changed(before: str, after: str) -> bool:
    """Mending only case or an apostrophe is no change."""
    return comparable(before).replace("'", "") != comparable(after).replace("'", "")


def word_errors(text: str, meant: str, rules: WordRules, spelled: Callable[[str], str] = comparable) -> int:
    """The fewest words to put in, take out or change."""

    def words(message: str) -> Iterator[str]:
        return (spelled(message[start:end]) for start, end in rules.word_spans(message))

    right = list(words(meant))
    costs = list(range(len(right) + 1))
    for word in words(text):
        diagonal, costs[0] = costs[0], costs[0] + 1
        for at, other in enumerate(right, 1):
            diagonal, costs[at] = costs[at], min(diagonal + (word != other), costs[at] + 1, costs[at - 1] + 1)
    return costs[-1]


class Thumbs:
    def __init__(self, predictor: Predictor) -> None:
        self._predictor, self._rules = predictor, predictor.rules
        self._hands = Hands(predictor.model.layout, predictor.rules)
        self._tally: Counter[str] = Counter()

    def type(self, message: str) -> None:
        rules, presses = self._rules, self._hands.presses(message)
        raw = type_presses(presses, rules, lambda text, _: text)
        final = type_presses(
            presses, rules, lambda text, taps: corrected(text, self._predictor.decide(text, taps), rules)
        )
        self._tally.update(
            words=len(rules.word_spans(message)),
            raw_errors=word_errors(raw, message, rules),
            word_errors=word_errors(final, message, rules),
            errors_with_case=word_errors(final, message, rules, lambda word: word.replace("’", "'")),
        )

    def figures(self) -> dict[str, float]:
        names = ("raw_errors", "word_errors", "errors_with_case")
        return {name: percent(self._tally[name], self._tally["words"]) for name in names}
