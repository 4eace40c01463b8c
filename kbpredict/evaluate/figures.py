"""All the figures of one predictor on one text."""

import unicodedata
from collections.abc import Iterable
from functools import partial

from kbpredict.evaluate.mistypist import Mistypist
from kbpredict.evaluate.thumbs import Thumbs
from kbpredict.evaluate.typist import Typist
from kbpredict.predict.learning.learner import LONGEST_MESSAGE
from kbpredict.predict.predictor import Predictor


def measure(
    predictor: Predictor,
    messages: Iterable[str],
    slots: int = 3,
    learn: bool = False,
    typos: bool = True,
    phrases: bool = False,
) -> dict[str, float]:
    """Type each message into an empty field. With `learn`, the predictor learns it afterwards."""
    typist = Typist(predictor, slots, partial(predictor.suggest, phrases=True) if phrases else None)
    mistypist, thumbs = Mistypist(predictor, slots), Thumbs(predictor)
    for message in messages:
        message = unicodedata.normalize("NFC", message)
        typist.type(message)
        if typos:
            mistypist.type(message)
            thumbs.type(message)
        if learn:
            predictor.learn(message[:LONGEST_MESSAGE])
    return typist.figures() | (mistypist.figures() | thumbs.figures() if typos else {})
