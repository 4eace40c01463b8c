"""Keeping what one visitor taught from the others, since every account of a machine can reach its ports."""

import secrets
from functools import lru_cache
from pathlib import Path

from kbpredict.playground.answers import Answers
from kbpredict.predict.predictor import Predictor

_MOST_VISITORS = 16


class Visitors:
    """A user file is for those who have `key`. Without one, each visitor's own key gets its own predictor."""

    def __init__(self, model: str | None, user: str | None, also: str | None = None) -> None:
        name = " + ".join(Path(each).resolve().name for each in (model or "starter", also) if each)
        predictor = Predictor(model, user, also=also)
        loaded, second = predictor.model, predictor.also
        self.key = secrets.token_urlsafe(16) if user else None
        self._owner = Answers(predictor, name, user) if user else None
        self._guest = lru_cache(_MOST_VISITORS)(lambda _: Answers(Predictor(loaded, also=second), name, None))

    def answers_for(self, key: str) -> Answers | None:
        if self.key is None:
            return self._guest(key)
        return self._owner if secrets.compare_digest(key.encode(), self.key.encode()) else None
