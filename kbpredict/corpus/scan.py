"""One pass over the text, turning it into arrays of ids."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from kbpredict.corpus.names import Names
from kbpredict.corpus.ordinary import ordinary_words
from kbpredict.corpus.ragged import BLOCK, Ragged, spooled
from kbpredict.corpus.reader import Reader
from kbpredict.corpus.scripts import unspaced_share
from kbpredict.corpus.secrets import chunks_of, is_secret
from kbpredict.corpus.sources import Source
from kbpredict.corpus.words import END_OF_MESSAGE, WITHHELD, WordRules

END_ID, WITHHELD_ID = 0, 1
_LONGEST_MESSAGE = 1_000  # words; a longer line is cut up, so that a part of it can be held out


@dataclass(frozen=True)
class Scan:
    """The text without its secrets, as runs of non-space characters, each cut into spelled tokens."""

    chunks: list[str]
    spellings: list[str]
    messages: Ragged  # chunks
    cuts: Ragged  # each chunk's spellings
    line_of: np.ndarray
    document_of: np.ndarray
    weight_of: np.ndarray
    source_of_document: np.ndarray
    chat_of: np.ndarray  # each message's conversation, or -1 outside chats and mail
    unspaced: float  # the share of the letters that are written without spaces

    def text(self, message: int) -> str:
        start, end = self.messages.offsets[message : message + 2]
        return " ".join(self.chunks[i] for i in self.messages.values[start : end - 1])

    def blocks(self) -> Iterator[tuple[slice, Ragged]]:
        """Some messages at a time, as spellings."""
        return ((rows, self.cuts.spell(block)) for rows, block in self.messages.blocks())


def scan(sources: Iterable[Source], rules: WordRules, reader: Reader, keep_names: bool = False) -> Scan:
    """Each distinct chunk is examined once, which is most of the speed."""
    chunk_ids = _numbering()
    lengths, line_of, document_of, weight_of = array("i", [0]), array("i"), array("i"), array("f")
    source_of_document = array("i")

    def blocks() -> Iterator[np.ndarray]:
        values, lines = array("i"), count()
        documents = (
            (place, source.weight, document)
            for place, source in enumerate(sources)
            for document in source.documents(reader)
        )
        for number, (place, weight, document) in enumerate(documents):
            source_of_document.append(place)
            for message, line in zip(document, lines, strict=False):
                chunks = message.split() if rules.verbatim else chunks_of(message)
                for start in range(0, len(chunks), _LONGEST_MESSAGE):
                    part = chunks[start : start + _LONGEST_MESSAGE]
                    values.extend(map(chunk_ids.__getitem__, part))
                    values.append(END_ID)
                    lengths.append(len(part) + 1)
                    line_of.append(line)
                    document_of.append(number)
                    weight_of.append(weight)
                if len(values) > BLOCK:
                    yield np.asarray(values)
                    values = array("i")
        yield np.asarray(values)

    messages = Ragged(spooled(blocks()), np.cumsum(lengths, dtype=np.int64))
    reader.finish()

    names = Names(() if keep_names else reader.findings.people, rules, ordinary_words(rules))
    chunks = [c if rules.verbatim else WITHHELD if is_secret(c) else names.withhold(c) for c in chunk_ids]
    spelling_ids = _numbering()
    cuts = Ragged.of([spelling_ids[s] for s in rules.split(c)] if c else [END_ID] for c in chunks)
    unspaced = 0.0 if rules.verbatim else unspaced_share(chunk_ids, messages.count(len(chunks)).tolist())
    lines, documents, weights, origins = map(
        np.asarray, (line_of, document_of, weight_of, source_of_document)
    )
    chats = np.array([-1 if c is None else c for c in reader.conversation_of()], np.int32)[documents]
    return Scan(
        chunks, list(spelling_ids), messages, cuts, lines, documents, weights, origins, chats, unspaced
    )


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count(2).__next__, {END_OF_MESSAGE: END_ID, WITHHELD: WITHHELD_ID})
