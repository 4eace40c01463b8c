"""How often each source is read, fitted on dev texts."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kbpredict.corpus.corpus import Corpus
from kbpredict.corpus.reader import Document
from kbpredict.corpus.scan import END_ID, WITHHELD_ID
from kbpredict.corpus.sources import read_documents

ORDER, ROUNDS = 3, 60


@dataclass(frozen=True)
class Mix:
    """One epoch has `tokens`, and reads no source more than `most` times.

    With a `tilt` of 0 the sources count by their sizes, and with 1 by their fitted shares. The dev texts
    have no text messages, so the written sources can be given a `least_written_share` each.
    """

    tokens: float
    tilt: float
    most: float
    least_written_share: float = 0.0


def weighted(corpus: Corpus, files: list[Path], dev: Path, mix: Mix) -> Corpus:
    """`files` are the corpus's sources, and `dev` is a folder of texts."""
    sources = source_of(corpus)
    sizes = np.bincount(sources, corpus.messages.lengths)
    shares = mixture_shares(corpus, [read_documents([path]) for path in sorted(dev.iterdir())])
    shares = np.maximum(shares, [mix.least_written_share * ("written" in file.parts[-3:]) for file in files])
    weights = epochs(shares, sizes, mix)
    for row in zip((file.stem for file in files), sizes, shares, weights, strict=True):
        print("{:24} {:11,.0f} tokens, share {:5.1%}, {:.2f} epochs".format(*row), flush=True)
    return replace(corpus, weight_of=weights[sources].astype(np.float32))


def source_of(corpus: Corpus) -> np.ndarray:
    """For each message."""
    assert corpus.source_of_document is not None
    return corpus.source_of_document[corpus.document_of_section[corpus.section_of]]


def mixture_shares(corpus: Corpus, dev_texts: list[list[Document]]) -> np.ndarray:
    """Each source's share in the mixture of their trigram models that suits a dev text, by EM.

    The result is the mean over the dev texts, so that a short one counts as much as a long one.
    """
    ids = {token: number for number, token in enumerate(corpus.vocabulary)}
    streams = [
        [
            ids.get(token, WITHHELD_ID)
            for document in documents
            for message in document
            for token in (*corpus.rules.tokens(message), "")
        ]
        for documents in dev_texts
    ]
    dev, sources = np.concatenate(streams), source_of(corpus)
    likelihoods = np.array(
        [
            trigram_probabilities(
                corpus.messages.take(np.flatnonzero(sources == source)).values, dev, len(ids)
            )
            for source in range(sources.max() + 1)
        ]
    )
    fitted = []
    for part in np.split(likelihoods, np.cumsum(list(map(len, streams)))[:-1], axis=1):
        shares = np.ones(len(part))
        for _ in range(ROUNDS):
            joint = shares[:, None] * part
            shares = (joint / joint.sum(axis=0)).mean(axis=1)
        fitted.append(shares)
    return np.mean(fitted, axis=0)


def trigram_probabilities(text: np.ndarray, dev: np.ndarray, vocabulary: int) -> np.ndarray:
    """Witten-Bell's smoothing, with the number of a context's followers guessed from its count."""
    keys, wanted = np.zeros(len(text), np.int64), np.zeros(len(dev), np.int64)
    probabilities, contexts = np.full(len(dev), 1 / vocabulary), np.full(len(dev), len(text))
    for back in range(ORDER):
        keys, wanted = keys * vocabulary + np.roll(text, back), wanted * vocabulary + np.roll(dev, back)
        rising = np.sort(keys)
        counts = rising.searchsorted(wanted, "right") - rising.searchsorted(wanted)
        followers = 1 + 2.5 * contexts**0.7 if back else 5_000
        probabilities = (counts + followers * probabilities) / (contexts + followers)
        contexts = np.where(np.roll(dev, 1) == END_ID, 0, np.roll(counts, 1)) if back else np.roll(counts, 1)
    return probabilities


def epochs(shares: np.ndarray, sizes: np.ndarray, mix: Mix) -> np.ndarray:
    """How often to read each source, by bisection."""
    wanted = (shares / sizes) ** mix.tilt
    low, high = 1e-9, 1e12
    for _ in range(ROUNDS):
        middle = (low * high) ** 0.5
        is_short = np.minimum(middle * wanted, mix.most) @ sizes < mix.tokens
        low, high = (middle, high) if is_short else (low, middle)
    return np.minimum(low * wanted, mix.most)
