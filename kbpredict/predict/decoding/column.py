"""One step of the beam search: the hypotheses that explain one more key."""

from dataclasses import dataclass
from operator import itemgetter

from kbpredict.modelfile.tuning import Tuning
from kbpredict.predict.decoding.error_model import ByLetter, Press
from kbpredict.predict.ranking.distribution import ScoredLexicon

BOUND = itemgetter(0)


@dataclass(eq=False, slots=True)
class History:
    """The words that a hypothesis has closed, and the lexicon that its open word is in."""

    words: tuple[str, ...]
    lexicon: ScoredLexicon
    is_glued: bool = False  # no key stood for the last space
    head: str = ""  # an elision in front of the open word


# A bound on its final score; its score so far, without the open word's probability; that word's letters.
Hypothesis = tuple[float, float, str, History]


class Column:
    """No hypothesis at or below `floor` can be among the best."""

    def __init__(self, omission: ByLetter, tuning: Tuning, size: int, width: float, floor: float) -> None:
        self._found: dict[tuple[str, History], Hypothesis] = {}
        self._omission, self._undoubled = omission, tuning.undoubled_letter
        self._mark_left_out, self._second_typo = tuning.mark_left_out, tuning.near_key
        self._width, self._size = width, size
        self.floor, self.top = floor, 0.0

    def add(self, bound: float, score: float, prefix: str, history: History) -> None:
        found, key = self._found, (prefix, history)
        if key not in found or found[key][0] < bound:
            found[key] = (bound, score, prefix, history)
            if bound > self.top:
                self.top, self.floor = bound, max(self.floor, bound * self._width)
            if len(found) > self._size + self._size // 2:
                self._found = {hypothesis[2:]: hypothesis for hypothesis in self.best()}

    def match(self, score: float, prefix: str, history: History, likelihood: ByLetter) -> None:
        """The key stands for the next letter, or for the one after a mark that was left out."""
        limit = self.floor / score
        for peak, letter, longer in history.lexicon.arcs(prefix):
            if peak <= limit:
                return
            if peak * (chance := likelihood[letter]) > limit:
                self.add(score * chance * peak, score * chance, longer, history)
                limit = self.floor / score
            if not chance and self._omission[letter] == self._mark_left_out:
                self.match(score * self._mark_left_out, longer, history, likelihood)

    def skip(self, score: float, prefix: str, history: History, press: Press) -> None:
        """A letter was left out before the key."""
        lexicon = history.lexicon
        for peak, letter, longer in lexicon.arcs(prefix):
            if score * peak * self._undoubled <= self.floor:
                return
            so_far = score * (self._undoubled if prefix[-1:] == letter else self._omission[letter])
            if so_far * peak * (self._second_typo if press.offset is None else 1.0) > self.floor:
                self.match(so_far, longer, history, press.likelihood)
            # Too near the floor for a second typo, so only the typed letter is looked up.
            elif (
                so_far * peak > self.floor
                and (bound := so_far * lexicon.peak_of(longer + press.letter)) > self.floor
            ):
                self.add(bound, so_far, longer + press.letter, history)

    def best(self) -> list[Hypothesis]:
        ranked = sorted(self._found.values(), key=BOUND, reverse=True)
        if len(ranked) > self._size:
            self.floor = max(self.floor, ranked[self._size][0])
        return [hypothesis for hypothesis in ranked if hypothesis[0] > self.floor]
