"""The error model: how likely each key press is, given what was meant."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from kbpredict.corpus.words import WordRules, is_letter
from kbpredict.modelfile.model import Layout
from kbpredict.modelfile.tuning import Tuning
from kbpredict.predict.ranking.word_table import shared_length
from kbpredict.predict.reply import Tap

_NEVER_CONFUSED = "iı"


class ByLetter(dict[str, float]):
    """A table that works out a letter's entry when it is first asked for."""

    __slots__ = ("_entry",)

    def __init__(self, entry: Callable[[str], float]) -> None:
        self._entry = entry

    def __missing__(self, letter: str) -> float:
        value = self[letter] = self._entry(letter)
        return value


class Press(NamedTuple):
    """Likelihoods are relative to that of `letter` having been meant, and at most 1."""

    letter: str
    likelihood: ByLetter  # of each letter having been meant
    space: float  # of a space having been
    offset: float | None  # the tap's squared distance from its key's centre, in standard deviations


class ErrorModel:
    def __init__(self, layout: Layout, rules: WordRules, tuning: Tuning) -> None:
        self._tuning = tuning
        centres = {
            key: (indent + column, float(line))
            for line, (row, indent) in enumerate(zip(layout.keys, layout.indents, strict=True))
            for column, key in enumerate(row)
        }
        held = {letter: centres[key] for key, letters in layout.held.items() for letter in letters}
        self._centres = {rules.fold(key): centre for key, centre in [*held.items(), *centres.items()]}
        self.keys = set(map(rules.fold, centres))
        self.above_space = [key for key in rules.fold(layout.above_space) if key in self._centres]
        across = [self._centres[key][0] for key in self.above_space]
        self._space_bar = (min(across), max(across), len(layout.keys) - 0.5) if across else None

        self._confusions: dict[tuple[str, str], float] = {}
        self.rules_by_last_letter: dict[str, list[tuple[str, str, float]]] = {}
        self._equivalents = {pair for pair in rules.equivalents if len(pair[1]) == 1}
        longer = [
            (meant, typed, tuning.mark_left_out) for meant, typed in rules.equivalents if len(typed) > 1
        ]
        for meant, typed, probability in [*tuning.spelling_rules, *longer]:
            if len(meant) <= 1 and len(typed) <= 1:
                self._confusions[meant, typed] = probability
            else:
                self.rules_by_last_letter.setdefault(typed[-1], []).append((meant, typed, probability))
        self.omission = ByLetter(self._omission)
        self._base = lru_cache(maxsize=1024)(rules.bare)
        self._untapped = lru_cache(maxsize=256)(self._press_of_letter)

    def is_letter(self, character: str) -> bool:
        """A finger can miss a vowel sign like any other, if it has a key."""
        return character.isalpha() or (character in self.keys and is_letter(character))

    def usable(self, letters: str, taps: Sequence[Tap | None] | None) -> list[Tap | None] | None:
        """Without those that are nowhere near their keys. None unless there is one for each letter."""
        if taps is None or len(taps) != len(letters):
            return None
        near: list[Tap | None] = []
        for tap, centre in zip(taps, map(self._centre, letters), strict=True):
            if tap is not None and centre and math.dist(tap, centre) <= self._tuning.farthest_tap:
                near.append((tap[0], tap[1]))
            else:
                near.append(None)
        return near if any(near) else None

    def press(self, letter: str, tap: Tap | None) -> Press:
        centre, tuning = self._centre(letter), self._tuning
        if tap is None or centre is None:
            return self._untapped(letter)
        (x, y), centre_of, untapped = tap, self._centre, self._untapped(letter).likelihood
        per_x, per_y, tails = tuning.tap_spread_x**-2, tuning.tap_spread_y**-2, tuning.tap_tails
        power = -(tails + 2) / 2  # Student's t in two dimensions
        offset = (x - centre[0]) ** 2 * per_x + (y - centre[1]) ** 2 * per_y
        scale = (1 + offset / tails) ** -power

        def likelihood(meant: str) -> float:
            there = centre_of(meant)
            if (
                there is None
                or there == centre
                or not untapped[meant]
                or (meant, letter) in self._equivalents
            ):
                return untapped[meant]
            distance = (x - there[0]) ** 2 * per_x + (y - there[1]) ** 2 * per_y
            return min(1.0, self._substitution(meant, letter, scale * (1 + distance / tails) ** power))

        space = 0.0
        if self._space_bar:
            left, right, top = self._space_bar
            distance = max(left - x, x - right, 0) ** 2 + max(top - y, 0) ** 2
            height = tuning.space_tap * scale
            space = min(1.0, height * (1 + distance / tuning.space_spread**2 / tails) ** power)
        return Press(letter, ByLetter(likelihood), space, offset)

    def insertion(self, letter: str, beside: str) -> float:
        """That `letter` was not meant at all, next to the typed letter `beside`, if there is one."""
        tuning = self._tuning
        if not self.is_letter(letter):
            return tuning.mark_misplaced if not self._base(letter) else 0.0
        if letter == beside:
            return tuning.doubled_letter
        near = self._untapped(letter).likelihood[beside] / tuning.near_key if beside else 0.0
        return self._confusions.get(("", letter), tuning.extra_far) + tuning.extra_near * min(1.0, near)

    def _omission(self, meant: str) -> float:
        """An accent or apostrophe left out is a habit, and far more common than a typo."""
        if not (base := self._base(meant)):
            return self._tuning.mark_left_out
        return self._confusions.get((base, ""), self._tuning.missed_letter)

    def _press_of_letter(self, letter: str) -> Press:
        tuning, here = self._tuning, self._centre(letter)

        def likelihood(meant: str) -> float:
            if meant == letter:
                return 1.0
            if (meant, letter) in self._equivalents:
                return tuning.mark_left_out
            if not (self.is_letter(letter) and self.is_letter(meant)) or {letter, meant} == set(
                _NEVER_CONFUSED
            ):
                return 0.0
            if self._base(meant) == self._base(letter):
                return tuning.mark_left_out if letter == self._base(letter) else tuning.mark_misplaced
            near = 0.0
            if here and (there := self._centre(meant)):
                distance = (here[0] - there[0]) ** 2 + tuning.row_distance * (here[1] - there[1]) ** 2
                near = tuning.near_key * math.exp(min(0.0, 1 - distance) / tuning.key_spread)
            return self._substitution(meant, letter, near)

        space = tuning.letter_for_space if letter in self.above_space else 0.0
        return Press(letter, ByLetter(likelihood), space, None)

    def _substitution(self, meant: str, typed: str, by_finger: float) -> float:
        base = self._base(meant)
        chance = by_finger + self._tuning.far_key + self._confusions.get((base, typed), 0.0)
        return chance if base == meant else chance * self._tuning.mark_left_out

    def _centre(self, letter: str) -> Tap | None:
        """An accented letter is on its base's key."""
        return self._centres.get(letter) or self._centres.get(self._base(letter))


def is_one_typo(typed: str, meant: str, tuning: Tuning) -> bool:
    """Whether they differ in one letter or by a swap or, if they are long, in one short stretch."""
    start = shared_length(typed, meant)
    end = shared_length(typed[start:][::-1], meant[start:][::-1])
    one, other = typed[start : len(typed) - end], meant[start : len(meant) - end]
    most = tuning.long_word_typo if len(typed) >= tuning.long_word else 1
    return max(len(one), len(other)) <= most or (len(one) == 2 and one == other[::-1])
