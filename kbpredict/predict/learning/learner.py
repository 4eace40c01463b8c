"""Teaching the predictor: what of a message is learned, and keeping it in the user file."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from kbpredict.corpus.passwords import PasswordWatch
from kbpredict.corpus.secrets import could_be_password, is_small_quantity, withhold_long_numbers
from kbpredict.corpus.words import END_OF_MESSAGE, LONGEST_WORD, SHORTEST_PART, WITHHELD, WordRules, is_word
from kbpredict.errors import KbpredictError
from kbpredict.predict.learning.memory import MOST_CHOSEN, Memory, Sighting
from kbpredict.predict.text.casing import starts_sentence

LONGEST_MESSAGE = 20_000  # characters
# JSON can carry half an emoji, and a file cannot. It becomes a character that is no token, as in Swift.
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_SEARCHES = 100  # for one message; any further new word is taken for a typo until it is sent again


@dataclass(frozen=True)
class UserWords:
    """`learned` is most used first."""

    added: list[str]
    learned: list[str]
    forgotten: list[str]


class Learner:
    def __init__(self, rules: WordRules, path: Path | None) -> None:
        self._rules = rules
        self._file = None
        if path is not None:
            from kbpredict.predict.learning.user_file import UserFile  # its lock is slow to import

            self._file = UserFile(path)
        self._unsaved = Memory()
        self._passwords = PasswordWatch(wary=True)  # a password may come as a message of its own

    @property
    def memory(self) -> Memory:
        return self._file.memory if self._file else self._unsaved

    def use_rules(self, rules: WordRules) -> None:
        """For the next lesson, where there are two languages."""
        self._rules = rules

    def catch_up(self) -> bool:
        """Whether another process had changed the user file."""
        if self._file is None or self._file.is_current():
            return False
        with self._changing():
            return True

    def learn(
        self,
        message: str,
        may_be_typo: Callable[[str], bool],
        is_typo: Callable[[str, bool], bool],
        is_known: Callable[[str], bool],
    ) -> None:
        """`is_typo`, which is slow, is asked of each new folded word, and whether it is written as a name.

        A word with a clitic is learned without it, unless it `is_known` whole.
        """
        if len(message) > LONGEST_MESSAGE:
            raise KbpredictError(f"a message to learn may have {LONGEST_MESSAGE:,} characters at most")
        message = _SURROGATE.sub("\u2060", message)
        lines = (
            self._passwords.withhold(withhold_long_numbers(line).split()) for line in message.splitlines()
        )
        tokens = [token for chunks in lines for token in [END_OF_MESSAGE, *self._tokens(chunks)]][1:]
        with self._changing():
            sightings: list[Sighting] = []
            doubts: dict[str, bool] = {}
            for at, spelling in enumerate(tokens):
                word = self._rules.fold(spelling)
                clitic, stem = self._rules.split_clitic(word)
                if is_split := len(stem) >= SHORTEST_PART and bool(clitic) and not is_known(word):
                    sightings.append(Sighting(clitic))
                    word, spelling = stem, spelling[len(clitic) :]
                if not is_word(spelling) or self.memory.has_forgotten(word):
                    sightings.append(Sighting(WITHHELD if any(map(str.isalnum, word)) else word))
                    continue
                shouted = len(spelling) > 1 and spelling.isupper() and tokens[at - 1].isupper()
                telling = not shouted and (is_split or not starts_sentence(tokens, at, self._rules))
                if word not in doubts and word not in self.memory.words and may_be_typo(word):
                    doubts[word] = len(doubts) >= _MOST_SEARCHES or is_typo(
                        word, telling and spelling[0].isupper()
                    )
                sightings.append(Sighting(word, spelling, telling, doubts.get(word, False)))
            if any(sighting.spelling for sighting in sightings):
                self.memory.learn(sightings)
                if self._file:
                    self._file.append(sightings)

    def add(self, text: str) -> None:
        spellings = self._parts(text)
        if self._is_never_stored(text):
            raise KbpredictError("that looks like a password or a number, and those are never stored")
        with self._choosing(lambda: len(self.memory.added), "added"):
            for spelling in spellings:
                self.memory.add(self._rules.fold(spelling), spelling)

    def forget(self, text: str, model_has: Callable[[str], bool]) -> None:
        """What could be a password is not even kept as forgotten, unless the model could offer it."""
        spellings = self._parts(text)
        with self._choosing(lambda: len(self.memory.forgotten), "forgotten"):
            for spelling in spellings:
                word = self._rules.fold(spelling)
                self.memory.forget(word)
                if self._is_never_stored(spelling) and not model_has(word):
                    self.memory.forgotten.remove(word)

    def words(self) -> UserWords:
        memory = self.memory
        learned = [e for word, e in memory.words.items() if not e.on_probation and word not in memory.added]
        return UserWords(
            sorted(memory.added.values()),
            [entry.spelling for entry in sorted(learned, key=lambda entry: -entry.count)],
            sorted(memory.forgotten),
        )

    def _changing(self) -> AbstractContextManager[None]:
        return self._file.locked() if self._file else nullcontext()

    @contextmanager
    def _choosing(self, chosen: Callable[[], int], how: str) -> Iterator[None]:
        with self._changing():
            if chosen() >= MOST_CHOSEN:
                raise KbpredictError(f"{MOST_CHOSEN:,} words have been {how}, which is the limit")
            yield
            if self._file:
                self._file.rewrite()

    def _is_never_stored(self, text: str) -> bool:
        return WITHHELD in self._tokens(withhold_long_numbers(text).split())

    def _tokens(self, chunks: list[str]) -> Iterator[str]:
        """Stricter than training: one sighting is enough to be offered, and a short number may be a PIN."""
        for chunk in chunks:
            for token in [WITHHELD] if could_be_password(chunk) else self._rules.split(chunk):
                is_number = sum(map(str.isnumeric, token)) > min(1, len(token) - 1)
                is_kept = len(token) <= LONGEST_WORD and (not is_number or is_small_quantity(chunk))
                yield token if is_kept else WITHHELD

    def _parts(self, text: str) -> list[str]:
        """A hyphenated word is typed part by part, and offered whole too."""
        start = text[: 4 * LONGEST_WORD]
        parts = list(map(self._rules.split, [start] if "-" in self._rules.joiners else start.split("-")))
        if not all(len(part) == 1 and is_word(part[0]) and len(part[0]) <= LONGEST_WORD for part in parts):
            raise KbpredictError(f"{text[:60]!r} is not one word of at most {LONGEST_WORD} letters")
        whole = "-".join(words := [part[0] for part in parts])
        return [*words, whole] if len(words) > 1 and len(whole) <= LONGEST_WORD else words
