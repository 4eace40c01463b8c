"""The beam search over the lexicons' tries. Each key extends it by one column of hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kbpredict.modelfile.tuning import Tuning
from kbpredict.predict.decoding.column import BOUND, Column, History, Hypothesis
from kbpredict.predict.decoding.error_model import ErrorModel, Press
from kbpredict.predict.decoding.word_parts import Heads
from kbpredict.predict.ranking.distribution import ScoredLexicon
from kbpredict.predict.ranking.ngram_model import NgramModel
from kbpredict.predict.ranking.word_table import shared_length
from kbpredict.predict.reply import Tap

Readings = dict[tuple[str, ...], float]  # the score of each run of words that the keys may stand for


@dataclass(frozen=True)
class SearchSpace:
    """What every search of one predictor shares."""

    errors: ErrorModel
    ngrams: NgramModel
    frequency: np.ndarray
    after_space: (
        ScoredLexicon  # the n-grams' lexicon, scored without context, to look ahead inside a run of words
    )
    tuning: Tuning


class Beam:
    """The search for one word, after the tokens `before`. Columns are kept, so a key costs one step.

    A search has a floor, below which it drops a hypothesis. Each floor has its own columns, so that
    what was asked before never changes an answer.

    `lexicons` are scored in context. The first has the n-grams' words; a run of words may also go on
    in any of `own`. A first word gains `smoothing` times its frequency. After an elision, the search
    enters the stems of `heads`.
    """

    def __init__(
        self,
        space: SearchSpace,
        lexicons: Sequence[ScoredLexicon],
        before: Sequence[str],
        own: Sequence[ScoredLexicon] = (),
        smoothing: float = 0.0,
        heads: Heads | None = None,
    ) -> None:
        self.heads = heads
        self._space, self._before, self._smoothing = space, tuple(before[-2:]), smoothing
        self._after_space = [space.after_space, *own]
        self._keys: list[tuple[str, Tap | None]] = []
        self.presses: list[Press] = []
        self._start = sorted(
            ((each.top, 1.0, "", History((), each)) for each in lexicons), key=BOUND, reverse=True
        )
        self._columns: dict[float, list[list[Hypothesis]]] = {}  # for each floor

    def type(self, keys: Sequence[tuple[str, Tap | None]]) -> None:
        """These are now the word's letters and their taps."""
        shared = shared_length(keys, self._keys)
        for columns in self._columns.values():
            del columns[shared + 1 :]
        self._keys = list(keys)
        self.presses[shared:] = [self._space.errors.press(*key) for key in keys[shared:]]

    def hypotheses(self, floor: float) -> list[Hypothesis]:
        """Those above `floor` that explain every key, best first."""
        columns = self._columns.setdefault(floor, [self._start])
        while len(columns) <= len(self.presses):
            columns.append(self._extend(columns, floor))
        return columns[-1]

    def readings(self, floor: float) -> Readings:
        """All that the keys may stand for if the word ends here, perhaps a letter short."""
        tuning, omission = self._space.tuning, self._space.errors.omission
        found: Readings = {}
        for bound, score, prefix, history in self.hypotheses(floor):
            if bound <= floor:
                break
            if not prefix:
                continue
            table = history.lexicon.table
            endings = [] if (place := table.find(prefix)) is None else [(place, 1.0)]
            for letter, place in table.fork(prefix).endings:
                chance = tuning.undoubled_letter if prefix[-1] == letter else omission[letter]
                if bound * chance > floor:
                    endings.append((place, chance))
            for place, chance in endings:
                if (total := score * chance * self._probability(place, history)) > floor:
                    words = (*history.words, history.head + table.words[place])
                    found[words] = max(total, found.get(words, 0.0))
                    floor = max(floor, total * tuning.reading_margin)
        return found

    def _extend(self, columns: list[list[Hypothesis]], floor: float) -> list[Hypothesis]:
        tuning, errors, at = self._space.tuning, self._space.errors, len(columns) - 1
        press, previous = self.presses[at], self.presses[at - 1] if at else None
        size, width = tuning.tapped_beam_size, tuning.tapped_beam_width
        if press.offset is None:
            size, width = tuning.beam_sizes[min(at, len(tuning.beam_sizes) - 1)], tuning.beam_width
        # Runs of short words fit almost any keys, so they have places of their own.
        words = Column(errors.omission, tuning, size, width, floor)
        runs = Column(errors.omission, tuning, tuning.run_beam_size, tuning.run_beam_width, floor)
        extra = errors.insertion(press.letter, previous.letter if previous else "")
        for bound, score, prefix, history in columns[-1]:
            column = runs if history.words else words
            if bound > column.floor:
                column.match(score, prefix, history, press.likelihood)
                if bound * extra > column.floor:
                    column.add(bound * extra, score * extra, prefix, history)
                words.floor = max(words.floor, runs.top * width)
                runs.floor = max(runs.floor, words.top * tuning.run_beam_width)
        # The costlier steps come after the floors have risen.
        for bound, score, prefix, history in columns[-1]:
            column = runs if history.words else words
            if bound * tuning.undoubled_letter > column.floor:
                column.skip(score, prefix, history, press)
        self._apply_spelling_rules(words, columns)
        if self.heads:
            self._enter_stems(words, self.heads, at + 1)
        if previous:
            self._explain_two_keys(words, runs, columns[-2], previous, press)
            self._close_words(runs, columns[-1], press)
        return sorted(words.best() + runs.best(), key=BOUND, reverse=True)

    def _explain_two_keys(
        self, words: Column, runs: Column, sources: list[Hypothesis], first: Press, second: Press
    ) -> None:
        """They were swapped, or the first was a stray touch on the way to the second."""
        swapped, extra = self._space.tuning.swapped, self._space.errors.insertion(first.letter, second.letter)
        for bound, score, prefix, history in sources:
            column = runs if history.words else words
            if bound * extra > column.floor:
                column.match(score * extra, prefix, history, second.likelihood)
            if bound * swapped <= column.floor:
                continue
            for peak, letter, longer in history.lexicon.arcs(prefix):
                if score * swapped * peak <= column.floor:
                    break
                if (so_far := score * swapped * second.likelihood[letter]) * peak > column.floor:
                    column.match(so_far, longer, history, first.likelihood)

    def _close_words(self, column: Column, sources: list[Hypothesis], press: Press) -> None:
        """The key was meant for the space bar, or no key was and this one begins the next word."""
        tuning, top = self._space.tuning, self._space.after_space.top
        closed: dict[tuple[str, ...], tuple[float, float]] = {}
        for bound, score, prefix, history in sources:
            # Whoever has missed the space bar once is likely to miss it again.
            again = tuning.space_missed_again if history.words else 1.0
            hit = min(1.0, press.space * (1.0 if history.is_glued else again))
            omitted = tuning.missed_space * (again if history.is_glued else 1.0) * press.letter.isalpha()
            if not prefix or bound * max(hit, omitted) * top <= column.floor:
                continue
            if (place := history.lexicon.table.find(prefix)) is not None:
                words, so_far = (
                    (*history.words, history.head + prefix),
                    score * self._probability(place, history),
                )
                known = closed.get(words, (0.0, 0.0))
                closed[words] = max(known[0], so_far * hit), max(known[1], so_far * omitted)
        for words, (by_key, by_none) in closed.items():
            for lexicon in self._after_space:
                if by_key * lexicon.top > column.floor:
                    column.add(by_key * lexicon.top, by_key, "", History(words, lexicon))
                if by_none * lexicon.top > column.floor:
                    column.match(by_none, "", History(words, lexicon, is_glued=True), press.likelihood)

    def _enter_stems(self, column: Column, heads: Heads, keys: int) -> None:
        if elision := heads.elision("".join(letter for letter, _ in self._keys[:keys])):
            head, weight = elision
            for lexicon in heads.stems.lexicons:
                if weight * lexicon.top > column.floor:
                    column.add(weight * lexicon.top, weight, "", History((), lexicon, head=head))

    def _apply_spelling_rules(self, column: Column, columns: list[list[Hypothesis]]) -> None:
        letters = "".join(letter for letter, _ in self._keys[: len(columns)])
        for meant, typed, chance in self._space.errors.rules_by_last_letter.get(letters[-1], ()):
            for bound, score, prefix, history in columns[-len(typed)] if letters.endswith(typed) else ():
                if bound * chance <= column.floor:
                    break
                if history.words or meant[0] not in history.lexicon.table.fork(prefix).letters:
                    continue
                if (reach := score * chance * history.lexicon.peak_of(prefix + meant)) > column.floor:
                    column.add(reach, score * chance, prefix + meant, history)

    def _probability(self, place: int, history: History) -> float:
        lexicon, space = history.lexicon, self._space
        probability = lexicon.probabilities.item(place)
        if not probability:
            return 0.0
        if not history.words:  # a mistyped word is often a surprising one
            is_main = lexicon.table is space.after_space.table
            return probability + (self._smoothing * space.frequency.item(place) if is_main else 0.0)
        is_known_pair = False
        if lexicon is space.after_space:
            probability, is_known_pair = space.ngrams.look_up((self._before + history.words)[-2:], place)
        # Two words that were never seen together are more likely one new word.
        return (
            probability * space.tuning.unseen_pair if history.is_glued and not is_known_pair else probability
        )
