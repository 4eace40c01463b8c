"""What the page asks of the predictor."""

import unicodedata
from dataclasses import asdict
from typing import Any

import numpy as np

from kbpredict.errors import KbpredictError
from kbpredict.modelfile.model import Model, WordStatus
from kbpredict.playground.brackets import Brackets
from kbpredict.playground.drift import Drift
from kbpredict.predict.learning.learner import LONGEST_MESSAGE
from kbpredict.predict.predictor import Predictor
from kbpredict.predict.protocol import answer
from kbpredict.predict.ranking.word_table import WordTable
from kbpredict.predict.text.field import FieldReader

_SLOTS, _CANDIDATES = 3, 6
_COMMONEST_WORDS = 50


class Answers:
    """Use one thread at a time."""

    def __init__(self, predictor: Predictor, name: str, user: str | None) -> None:
        model = predictor.model
        self._predictor, self._name, self._user = predictor, name, user
        self._reader, self._lexicon = FieldReader(model.rules), WordTable(model.lexicon.words)
        self._drift = Drift(model, model.topics) if model.topics else None
        self._brackets = Brackets(predictor) if model.weights.phrases else None

    def setup(self) -> dict[str, Any]:
        model, rules = self._predictor.model, self._predictor.rules
        layout = model.layout
        letters = [key for group in (*layout.keys, *layout.held.values()) for key in group]
        return {
            "name": self._name,
            "user": self._user,
            "language": model.language,
            "direction": _direction(model),
            "rows": layout.keys,
            "indents": layout.indents,
            "held": layout.held,
            "capitals": {letter: rules.capitalise(letter) for letter in letters},
            "lockedCapitals": {
                letter: rules.upper(letter) if letter[1:] else rules.capitalise(letter) for letter in letters
            },
            "keycaps": asdict(layout.keycaps),
            "sentenceEnds": sorted(rules.sentence_ends),
            "abbreviations": sorted(rules.abbreviations),
            "verbatim": rules.verbatim,
            "autocorrects": model.tuning.autocorrects,
            "longestMessage": LONGEST_MESSAGE,
        }

    def to(self, request: Any) -> dict[str, Any]:
        """The predictor's own protocol. A reply to `text` also says why.

        The page cannot tell where the current word starts, so its `taps` are for any end of the text.
        """
        if not isinstance(request, dict):
            raise KbpredictError("a request must be a JSON object")
        if isinstance(text := request.get("text"), str) and isinstance(taps := request.get("taps"), list):
            count = len(self._reader.cursor(text).typed)
            request = request | {"taps": ([None] * count + taps)[len(taps) :]}
        reply = answer(self._predictor, request | {"k": _SLOTS})
        if "learned" in reply:  # the words that are new to the model are the ones worth seeing
            reply["learned"].sort(key=self._is_in_lexicon)
        return reply | self._why(request) if "text" in request else reply

    def _is_in_lexicon(self, word: str) -> bool:
        return self._lexicon.find(self._reader.fold(word)) is not None

    def _why(self, request: dict[str, Any]) -> dict[str, Any]:
        text, context = request["text"], request.get("context", [])
        cursor = self._reader.cursor(text)
        field = self._reader.read(cursor.before, context)
        return {
            "word": cursor.typed,
            "candidates": answer(
                self._predictor, request | {"k": _CANDIDATES, "phrases": False, "emoji": False}
            )["suggestions"],
            "categories": self._drift and list(map(asdict, self._drift.after(field.earlier))),
            "brackets": self._brackets and list(map(asdict, self._brackets.of(field))),
        }


def _direction(model: Model) -> str:
    """From the words themselves, since a model need not name its language."""
    lexicon = model.lexicon
    offered = np.flatnonzero(lexicon.status != WordStatus.HIDDEN)
    commonest = offered[np.argsort(lexicon.frequency[offered])[:_COMMONEST_WORDS]]
    leftward = sum(unicodedata.bidirectional(lexicon.words[place][0]) in ("R", "AL") for place in commonest)
    return "rtl" if 2 * leftward > len(commonest) else "ltr"
