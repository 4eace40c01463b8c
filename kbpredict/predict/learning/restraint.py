"""Calibrating autocorrect on the user's own messages, as a build does on its dev text.

A sent word that autocorrect would have changed was kept against it. The margin that a correction needs rises
until few of those would be changed. A typo that slips under the margin cannot raise it further.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from kbpredict.modelfile.tuning import Tuning
from kbpredict.predict.learning.sighting import Sighting

_WINDOW = 3_000  # words
_LEAST_DOUBT = 1e-12


def margin_of(confidence: float) -> int:
    """The correction's probability over the typed word's, in decibels."""
    return int(10 * math.log10(max(1.0, confidence / max(1 - confidence, _LEAST_DOUBT))))


@dataclass
class Restraint:
    words: int = 0  # sent so far
    kept: list[tuple[int, int]] = field(default_factory=list)  # each one's number among those, and margin

    def note(self, message: Sequence[Sighting]) -> None:
        for sighting in message:
            self.words += bool(sighting.spelling)
            if sighting.margin:
                self.kept.append((self.words, sighting.margin))
        self.kept = [(number, margin) for number, margin in self.kept if number > self.words - _WINDOW]

    def needed_margin(self, tuning: Tuning) -> int:
        """A correction must have more than this."""
        allowed = max(tuning.few_kept_words, int(tuning.kept_word_share * min(self.words, _WINDOW)))
        margins = sorted((margin for _, margin in self.kept), reverse=True)
        return min(margins[allowed], tuning.highest_margin) if allowed < len(margins) else 0
