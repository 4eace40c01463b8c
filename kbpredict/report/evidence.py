"""What the training history and a bounded sample of the training text say about a model's limits."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from kbpredict.corpus.corpus import Corpus
from kbpredict.corpus.ragged import Ragged
from kbpredict.corpus.scan import WITHHELD_ID
from kbpredict.report.counting import Bigram
from kbpredict.report.intervals import Difference, difference
from kbpredict.report.keys import type_text
from kbpredict.report.losses import Losses, score
from kbpredict.report.subject import Subject
from kbpredict.report.text import MeasuredText, bounded

_MOST_COUNTED_TOKENS = 4_000_000
_MOST_SPELLED_TOKENS = 300_000
_COINCIDENCE = 8  # tokens; people do write the same short messages
_COPIED = 0.8

Ending = Literal["time", "epochs", "overfitting", "unknown"]


@dataclass(frozen=True)
class Evidence:
    """`curve` has the words that a bigram counted and the keystrokes that it saved, for three sizes."""

    epochs: float
    training_perplexity: float
    dev_perplexity: float
    curve: list[tuple[int, float]]
    last_doubling: Difference
    counted_share: float

    @property
    def gap(self) -> float:
        return self.dev_perplexity / self.training_perplexity


@dataclass(frozen=True)
class Overlap:
    """`share` of the text's longer messages were found in the sample of the training text."""

    share: float
    is_training_text: bool


class TrainingSample:
    """Whole sections in a random order, so that any beginning of the sample is a fair one too."""

    def __init__(self, subject: Subject, corpus: Corpus) -> None:
        self._subject, self._corpus = subject, corpus
        firsts = np.searchsorted(corpus.section_of, np.arange(len(corpus.document_of_section) + 1))
        rows = Ragged(np.arange(len(corpus.section_of)), firsts).take(
            corpus.sampled_sections(_MOST_COUNTED_TOKENS)
        )
        self._messages, self._firsts = corpus.messages.take(rows.values), rows.offsets

    def overlap(self, text: MeasuredText) -> Overlap:
        corpus, values = self._corpus, self._messages.values
        id_of = {token: i for i, token in enumerate(corpus.vocabulary)}
        longer = [
            np.array([id_of.get(token, WITHHELD_ID) for token in tokens], values.dtype).tobytes()
            for tokens in map(corpus.rules.tokens, text.messages)
            if len(tokens) >= _COINCIDENCE
        ]
        trained = (
            values[start : end - 1].tobytes() for start, end in pairwise(self._messages.offsets.tolist())
        )
        found = set(longer).intersection(trained)
        share = sum(message in found for message in longer) / max(len(longer), 1)
        return Overlap(share, bool(text.files) and (share >= _COPIED or _was_read(self._subject, text)))

    def evidence(self, text: MeasuredText, on_text: Losses) -> Evidence:
        subject, corpus, values = self._subject, self._corpus, self._messages.values
        places = np.array([subject.table.find(token) or 0 for token in corpus.vocabulary], np.int32)
        parts = [values[: max(1, len(values) // divisor)] for divisor in (4, 2, 1)]
        typings = type_text([Bigram(subject, places[part]) for part in parts], text.messages)
        dev = bounded(subject.dev)[0]
        return Evidence(
            epochs=subject.model.training["epochs"],
            training_perplexity=score(subject.model, self._documents()).perplexity,
            dev_perplexity=(on_text if dev == text.documents else score(subject.model, dev)).perplexity,
            curve=[
                (int(corpus.is_word[p].sum()), t.saved.value) for p, t in zip(parts, typings, strict=True)
            ],
            last_doubling=difference(typings[2].saved, typings[1].saved, text.unit_of),
            counted_share=len(values) / len(corpus.messages.values),
        )

    def _documents(self) -> list[list[str]]:
        """Text again, to be sampled as the dev text is."""
        vocabulary, values, offsets = self._corpus.vocabulary, self._messages.values, self._messages.offsets
        sections = np.searchsorted(offsets[self._firsts], _MOST_SPELLED_TOKENS) + 1
        documents = [
            [
                " ".join(vocabulary[i] for i in values[a : b - 1])
                for a, b in pairwise(offsets[first : last + 1])
            ]
            for first, last in pairwise(self._firsts[:sections])
        ]
        return bounded(documents)[0]


def ending(subject: Subject, evidence: Evidence | None) -> Ending:
    """Training cools down after two checks that are no better than the best, and then checks once more."""
    losses = [check["dev_loss"] for check in subject.model.training.get("checks", [])][:-1]
    if len(losses) > 2 and min(losses[-2:]) >= min(losses[:-2]):
        return "overfitting"
    if evidence is None:
        return "unknown"
    return "epochs" if evidence.epochs >= 0.98 * subject.model.training["plan"]["most_epochs"] else "time"


def _was_read(subject: Subject, text: MeasuredText) -> bool:
    """Whether a file of the text is one that the run trained on. A sample of a large corpus would miss it."""
    assert subject.inputs
    origin = subject.inputs.origin
    dev, sender = origin["options"]["dev"], origin["options"]["sender"]
    if sender and text.sender and sender.casefold() != text.sender.casefold():
        return False
    return any(
        str(file) in origin["stamps"] and not (dev and file.is_relative_to(Path(dev))) for file in text.files
    )
