"""Messages packed end to end into windows, with no padding."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kbpredict.corpus.corpus import Corpus
from kbpredict.corpus.ragged import Ragged
from kbpredict.corpus.sharing import STEPS_PER_NAT, TokenLimits
from kbpredict.corpus.tokenizer import START
from kbpredict.training.peers import ALONE, Peers

_PIECES_PER_SHUFFLE = 1_000_000


@dataclass(frozen=True)
class TrainingText:
    """Tokens are spelled in pieces only as they are read. `piece_counts` is of one epoch."""

    corpus: Corpus
    piece_counts: np.ndarray
    limits: TokenLimits | None  # None if the text is no secret

    @classmethod
    def of(cls, corpus: Corpus) -> "TrainingText":
        piece_counts = corpus.token_pieces.count(len(corpus.tokenizer), corpus.weighted_counts)
        return cls(corpus, piece_counts, None if corpus.conversation_of is None else TokenLimits.of(corpus))

    @property
    def pieces_per_epoch(self) -> float:
        return float(self.piece_counts.sum())

    def weights(self, positions: np.ndarray) -> np.ndarray:
        """What the tokens there count for, up to FULL_WEIGHT."""
        discounts = self.corpus.discounts[positions]
        return discounts if self.limits is None else np.minimum(discounts, self.limits.weights[positions])

    def windows(
        self, rows: int, length: int, carry: float, rng: np.random.Generator, peers: Peers = ALONE
    ) -> Iterator[np.ndarray]:
        """Endless (5, length, rows) inputs, targets, sections and two limits. A row goes on where it stopped.

        The share `carry` of messages follow their own document's last one. Before any other the
        input is START, from which the model learns to forget, as it must for an empty field.
        Peers with the same `rng` share each epoch out among them.
        """
        pending = np.empty((5, 0), np.int32)
        for part in self._epochs(carry, rng, peers):
            pending = np.concatenate([pending, part], axis=1)
            steps = pending.shape[1] // (rows * length)
            block, pending = np.split(pending, [steps * rows * length], axis=1)
            block = block.reshape(5, rows, steps, length)
            for step in range(steps):
                yield block[:, :, step].transpose(0, 2, 1).astype(np.int64, order="C")

    def _epochs(self, carry: float, rng: np.random.Generator, peers: Peers) -> Iterator[np.ndarray]:
        corpus, count, dealt = self.corpus, len(self.corpus.messages), 0
        while True:
            cut = (np.diff(corpus.section_of, prepend=-1) != 0) | (rng.random(count) >= carry)
            firsts = np.flatnonzero(cut)
            runs = Ragged(corpus.messages.values, corpus.messages.offsets[np.append(firsts, count)])
            copies = (corpus.weight_of[firsts] + rng.random(len(firsts))).astype(int)
            order = rng.permutation(np.repeat(np.arange(len(firsts)), copies))
            own, dealt = order[(peers.rank - dealt) % peers.count :: peers.count], dealt + len(order)
            for part in np.array_split(
                own, 1 + int(self.pieces_per_epoch / peers.count // _PIECES_PER_SHUFFLE)
            ):
                tokens = runs.take(part)
                targets = corpus.token_pieces.spell(tokens)
                inputs = np.roll(targets.values, 1)
                inputs[targets.offsets[:-1]] = START
                sections = np.repeat(corpus.section_of[firsts[part]], targets.lengths)
                yield np.stack(
                    [inputs, targets.values, sections, *self._limits(tokens, runs.positions(part))]
                )

    def _limits(self, tokens: Ragged, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By piece. A word's surprisal goes to its first piece, less that of the rest, which spell it."""
        lengths = self.corpus.token_pieces.lengths[tokens.values]
        surprisals = np.zeros(lengths.sum(), np.int32)
        weights = np.repeat(self.weights(positions), lengths)
        if self.limits is None:
            return weights, surprisals
        of_words = self.limits.surprisals[positions]
        of_first_pieces = np.maximum(of_words - self._spelling_surprisals[tokens.values], of_words > 0)
        surprisals[np.cumsum(lengths) - lengths] = of_first_pieces
        return weights, surprisals

    @cached_property
    def _spelling_surprisals(self) -> np.ndarray:
        """Of each token, given its first piece."""
        pieces = self.corpus.token_pieces
        share = (self.corpus.weighted_counts + 1e-9) / (
            self.piece_counts[pieces.values[pieces.offsets[:-1]]] + 1e-9
        )
        return (-STEPS_PER_NAT * np.log(share)).astype(np.int32)
