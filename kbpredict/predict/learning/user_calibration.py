"""Calibrating autocorrect on the user's own messages, as a build does on its dev text.

A sent word that autocorrect would have changed counts as a false correction. The margin that a correction
needs rises until few of those remain. A typo that the higher margin lets through cannot raise it further.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from kbpredict.modelfile.tuning import Tuning
from kbpredict.predict.learning.occurrence import Occurrence

_WINDOW = 3_000  # words
_LEAST_DOUBT = 1e-12


def margin_of(confidence: float) -> int:
    """The correction's probability over the typed word's, in decibels."""
    return int(10 * math.log10(max(1.0, confidence / max(1 - confidence, _LEAST_DOUBT))))


@dataclass
class UserCalibration:
    words: int = 0  # sent so far
    kept: list[tuple[int, int]] = field(default_factory=list)  # each false correction's position and margin

    def note(self, message: Sequence[Occurrence]) -> None:
        for occurrence in message:
            self.words += bool(occurrence.spelling)
            if occurrence.margin:
                self.kept.append((self.words, occurrence.margin))
        self.kept = [(number, margin) for number, margin in self.kept if number > self.words - _WINDOW]

    def needed_margin(self, tuning: Tuning) -> int:
        """A correction must have more than this."""
        allowed = max(tuning.few_kept_words, int(tuning.kept_word_share * min(self.words, _WINDOW)))
        margins = sorted((margin for _, margin in self.kept), reverse=True)
        return min(margins[allowed], tuning.highest_margin) if allowed < len(margins) else 0
