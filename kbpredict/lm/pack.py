"""Fitting a trained model into a size: the precision of its weights, then its words and n-grams."""

from dataclasses import replace

from kbpredict.lm.network import LanguageModel
from kbpredict.lm.prune import Pruner
from kbpredict.lm.weights import quantise
from kbpredict.modelfile.model import MODEL_FILE, Model

_PRECISIONS = ((8, 8), (4, 8), (4, 4))  # bits of the embeddings and of the layers, best first
TABLES_SHARE = 0.3  # of the size: weights lose their precision before the tables get less
_FEWEST_ENTRIES = 500
_NEAR_ENOUGH = 0.002


def packed(model: Model, network: LanguageModel, most_bytes: float) -> Model:
    """`model` with the weights of `network`. If it cannot fit, it is as small as it can be."""
    for bits in _PRECISIONS:
        whole = replace(model, weights=quantise(network, *bits))
        if size_of(whole) <= most_bytes:
            return whole
        pruner = Pruner(whole)
        if size_of(pruner.best(_FEWEST_ENTRIES)) <= (1 - TABLES_SHARE) * most_bytes:
            break
    fits, too_many = _FEWEST_ENTRIES, pruner.size + 1
    while too_many - fits > max(1, _NEAR_ENOUGH * pruner.size):
        count = (fits + too_many) // 2
        fits, too_many = (count, too_many) if size_of(pruner.best(count)) <= most_bytes else (fits, count)
    return pruner.best(fits)


def size_of(model: Model) -> int:
    return len(MODEL_FILE.to_bytes(model))


def least_bytes(network: LanguageModel) -> int:
    """A bound that is known before training."""
    return sum(parameter.numel() for parameter in network.parameters()) * min(_PRECISIONS[-1]) // 8
