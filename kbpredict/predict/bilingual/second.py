"""The second language's predictor, which works for the first one's."""

from collections.abc import Sequence
from copy import copy

from kbpredict.modelfile.model import Model
from kbpredict.paths import StrPath
from kbpredict.predict.bilingual.models import on_keys_of
from kbpredict.predict.bilingual.replies import contenders, mixed_letters, mixed_reply
from kbpredict.predict.bilingual.weights import Language, LanguageWeights
from kbpredict.predict.decoding.decoder import Candidates
from kbpredict.predict.learning.learner import Learner
from kbpredict.predict.predictor import Predictor
from kbpredict.predict.reply import Reply, Tap


class SecondLanguage(Predictor):
    """Only the first is taught, and this one reads the same memory.

    It keeps no reference to the first: that cycle would hold both models' weights in memory.
    """

    def __init__(self, first: Predictor, model: Model, block: list[str]) -> None:
        self._learner = first._learner
        super().__init__(on_keys_of(first.model, model), block=block)
        first._filter.second = self._filter
        self.weights = LanguageWeights(*(Language(p.model, p._mixture, p._decoder) for p in (first, self)))

    def suggest_with(
        self, first: Predictor, text: str, k: int, context: Sequence[str], taps: Sequence[Tap | None] | None
    ) -> Reply:
        both = (first, self)
        cursors = [each._reader.cursor(text) for each in both]
        if any(cursor.is_private for cursor in cursors):
            return Reply([])
        words = [each._typed(cursor, context) for each, cursor in zip(both, cursors, strict=True)]

        def ask(number: int, elsewhere: float) -> tuple[Candidates, Reply]:
            predictor, cursor, typed = both[number], cursors[number], words[number]
            found = predictor._candidates(typed, cursor.may_correct, k, taps, elsewhere)
            return found, predictor._reply(cursor, typed, found)

        return mixed_reply(self.weights, words, k, ask)

    def next_letters_with(self, first: Predictor, text: str, context: Sequence[str]) -> dict[str, float]:
        both = (first, self)
        cursors = [each._reader.cursor(text) for each in both]
        words = [each._typed(cursor, context) for each, cursor in zip(both, cursors, strict=True)]
        return mixed_letters(self.weights, words, lambda n: both[n]._next_letters(cursors[n], context))

    def likelier_than(self, first: Predictor, text: str, context: Sequence[str]) -> bool:
        """For the word at the end of the text."""
        words = [each._typed(each._reader.cursor(text), context) for each in (first, self)]
        return contenders(self.weights, words)[0][0] == 1

    def follow(self) -> None:
        """Take in what the memory has learned, and leave its list of changes for the first."""
        memory = self._learner.memory
        changed = copy(memory.changed)
        super()._refresh()
        memory.changed = changed
        self.weights.update(memory.recent)

    def _open_learner(self, user: StrPath | None) -> Learner:
        return self._learner

    def _catch_up(self) -> bool:
        """The first does, for both."""
        return False

    def _refresh(self) -> None:
        """The first calls `follow`."""
