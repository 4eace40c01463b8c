"""Teaching the predictor: from sent messages, and by the user's own wish."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kbpredict.corpus.emoji import is_emoji
from kbpredict.corpus.secrets import is_secret
from kbpredict.corpus.words import LONGEST_WORD, POSSESSIVE, SHORTEST_PART, WITHHELD, WordRules, is_word
from kbpredict.errors import KbpredictError
from kbpredict.predict.learning.memory import MOST_CHOSEN, Entry, Memory
from kbpredict.predict.learning.sentences import LONGEST_SENTENCE
from kbpredict.predict.learning.sieve import SURROGATE, Sieve
from kbpredict.predict.learning.sighting import Sighting
from kbpredict.predict.text.casing import starts_sentence

LONGEST_MESSAGE = 20_000  # characters
# For one message, and for many at once. Any further new word is taken for a typo until it is sent again.
_MOST_SEARCHES, _MOST_SEARCHES_IN_BULK = 100, 2_000
_UNDOS_TO_KEEP_SMALL = 3  # a backspace after "I" is mostly just a backspace

WordTest = Callable[[str], bool]


class Knowledge(NamedTuple):
    """What the model says of a folded word. `is_typo` is slow, and is told if it is written as a name."""

    may_be_typo: WordTest
    is_typo: Callable[[str, bool], bool]
    is_in_lexicon: WordTest


@dataclass(frozen=True)
class UserWords:
    """`learned` is most used first."""

    added: list[str]
    learned: list[str]
    forgotten: list[str]
    shortcuts: dict[str, str] = field(default_factory=dict)

    def as_json(self) -> dict[str, object]:
        return {name: part for name, part in vars(self).items() if part or name != "shortcuts"}


class Learner:
    def __init__(self, rules: WordRules, path: Path | None) -> None:
        self._rules, self._sieve = rules, Sieve(rules)
        self._file = None
        if path is not None:
            from kbpredict.predict.learning.user_file import UserFile  # its lock is slow to import

            self._file = UserFile(path)
        self._unsaved = Memory()

    @property
    def memory(self) -> Memory:
        return self._file.memory if self._file else self._unsaved

    def use_rules(self, rules: WordRules) -> None:
        """For the next lesson, where there are two languages."""
        self._rules = self._sieve.rules = rules

    def catch_up(self) -> bool:
        """Whether another process had changed the user file."""
        if self._file is None or self._file.is_current():
            return False
        with self._file.locked():
            return True

    def learn(self, message: str, model: Knowledge, margin: Callable[[str], int]) -> None:
        """`margin`, which is slow too, is autocorrect's for the last word of a text."""
        if len(message) > LONGEST_MESSAGE:
            raise KbpredictError(f"a message to learn may have {LONGEST_MESSAGE:,} characters at most")
        tokens = self._sieve.message(message)
        with self._file.locked() if self._file else nullcontext():
            sightings = self._sightings(tokens, model)
            text, searches = "", 0
            for at, sighting in enumerate(sightings):
                token = sighting.spelling or sighting.token or "\n"
                text += token if sighting.is_attached else f" {token}"
                if sighting.spelling and searches < _MOST_SEARCHES and model.may_be_typo(sighting.token):
                    sightings[at], searches = sighting._replace(margin=margin(text)), searches + 1
            if any(sighting.spelling or is_emoji(sighting.token) for sighting in sightings):
                self.memory.learn(sightings)
                if self._file:
                    self._file.append(sightings)

    def learn_all(self, messages: Iterable[str], model: Knowledge) -> None:
        """The search for typos waits until the end, when most new words have come again or been pruned."""
        with self._rewriting():
            memory, hasty = self.memory, model._replace(is_typo=lambda _word, _is_name: True)
            for message in messages:
                tokens = self._sieve.message(message[:LONGEST_MESSAGE])
                memory.learn(self._sightings(tokens, hasty))
            doubted = ((word, entry) for word, entry in reversed(memory.words.items()) if entry.on_probation)
            for word, entry in islice(doubted, _MOST_SEARCHES_IN_BULK):
                entry.on_probation = model.is_typo(word, entry.lead > 0 and entry.spelling[0].isupper())
            memory.changed = None

    def add(self, text: str, shortcut: str | None = None) -> None:
        with self._rewriting():
            self._add(text, shortcut)

    def undo(self, typed: str, needs_capitals: WordTest) -> None:
        """Unlike `add`, it may come by accident, so it stores no secret."""
        if not self._is_plain_word(word := self._rules.fold(typed)) or self._sieve.is_never_learned(typed):
            raise KbpredictError(
                "only the correction of one word can be undone, and a password or a number is never stored"
            )
        with self._rewriting():
            memory = self.memory
            undos = memory.undone.pop(word, 0) + 1
            if needs_capitals(word) and undos < _UNDOS_TO_KEEP_SMALL:
                if len(memory.undone) < MOST_CHOSEN:
                    memory.undone[word] = undos
            elif word not in memory.shortcuts:
                self._add(self._rules.lower(word))

    def forget(self, text: str, model_has: WordTest) -> None:
        with self._rewriting():
            self._forget([text], model_has)

    def merge(self, other: Memory | UserWords, model_has: WordTest) -> None:
        """Where one side has added what the other has forgotten, this side's wish stays."""
        wishes = other if isinstance(other, UserWords) else _listed(other)
        with self._rewriting():
            memory = self.memory
            own = memory.added.keys() | memory.whole.keys() | memory.shortcuts.keys()
            whole, shortcuts = dict(memory.whole), dict(memory.shortcuts)
            memory.merge(other if isinstance(other, Memory) else self._memory_of(other.learned))
            self._forget([text for text in wishes.forgotten if self._key(text) not in own], model_has)
            is_forgotten = self._mentions(set(memory.forgotten))
            memory.erase(is_forgotten)
            memory.whole, memory.shortcuts = whole, shortcuts
            for text in wishes.added:
                if self._key(text) not in own and not is_forgotten(text):
                    self._add(text)
            for shortcut, text in wishes.shortcuts.items():
                if self._key(shortcut) not in shortcuts and not is_forgotten(text):
                    self._add(text, shortcut)

    def words(self) -> UserWords:
        return _listed(self.memory)

    @contextmanager
    def _rewriting(self) -> Iterator[None]:
        with self._file.locked() if self._file else nullcontext():
            yield
            if self._file:
                self._file.rewrite()

    def _sightings(self, sieved: list[tuple[str, bool]], model: Knowledge) -> list[Sighting]:
        memory, tokens = self.memory, [token for token, _ in sieved]
        sightings, doubts = list[Sighting](), dict[str, bool]()
        for at, (spelling, is_attached) in enumerate(sieved):
            word, is_first = self._rules.fold(spelling), starts_sentence(tokens, at, self._rules)
            clitic, stem = self._rules.split_clitic(word)
            if clitic and len(stem) >= SHORTEST_PART and not model.is_in_lexicon(word):  # it is learned alone
                sightings.append(Sighting(clitic, is_attached=is_attached, starts_sentence=is_first))
                word, spelling, is_attached, is_first = stem, spelling[len(clitic) :], True, False
            if memory.has_forgotten(word) or not is_word(spelling):
                is_kept = not memory.has_forgotten(word) and not any(map(str.isalnum, word))
                sightings.append(Sighting(word if is_kept else WITHHELD, is_attached=is_attached))
                continue
            shouted = len(spelling) > 1 and spelling.isupper() and tokens[at - 1].isupper()
            telling = not shouted and not is_first
            if word not in doubts and word not in memory.words and model.may_be_typo(word):
                doubts[word] = len(doubts) >= _MOST_SEARCHES or model.is_typo(
                    word, telling and spelling[0].isupper()
                )
            sightings.append(
                Sighting(word, spelling, telling, doubts.get(word, False), is_attached, is_first)
            )
        return sightings

    def _add(self, text: str, shortcut: str | None = None) -> None:
        memory, text = self.memory, _entry(text)
        key = self._key(text)
        shortcut = shortcut and shortcut.strip()
        if shortcut is not None and not (self._rules.is_one_word(shortcut) and len(shortcut) <= LONGEST_WORD):
            raise KbpredictError(f"a shortcut must be one word of at most {LONGEST_WORD} letters")
        if len(memory.added) + len(memory.whole) + len(memory.shortcuts) >= MOST_CHOSEN:
            raise KbpredictError(f"{MOST_CHOSEN:,} words have been added, which is the limit")
        if shortcut is not None:
            memory.shortcuts[self._rules.fold(shortcut)] = text
        if self._is_plain_word(text):
            memory.add(key, self._rules.split(text)[0])
        else:
            memory.forgotten.discard(key)
            memory.whole[key] = text

    def _forget(self, texts: Iterable[str], model_has: WordTest) -> None:
        """What could be a password is not even kept as forgotten, unless the model could offer it."""
        memory, listed, unlisted = self.memory, set[str](), set[str]()
        for text in map(_entry, texts):
            if memory.shortcuts.pop(key := self._key(text), None) is not None:
                continue
            if self._sieve.is_never_learned(text) and not model_has(key):
                unlisted.add(key)
                continue
            # Anne-Marie was learned as two words, but mother-in-law must not cost the user "in".
            parts = [] if " " in key else self._rules.split(key)
            listed |= {key, *(part for part in parts if is_word(part) and not model_has(part))}
        if len(memory.forgotten | listed) > MOST_CHOSEN:
            raise KbpredictError(f"{MOST_CHOSEN:,} words have been forgotten, which is the limit")
        memory.forgotten |= listed
        memory.forget(listed | unlisted)
        memory.erase(self._mentions(listed | unlisted))

    def _key(self, text: str) -> str:
        tokens = self._rules.split(text)
        return self._rules.fold(tokens[0] if len(tokens) == 1 else text)

    def _mentions(self, keys: set[str]) -> WordTest:
        """Whether a text is one of these, or has one among its words. An address has no words."""
        runs = Runs(keys, self._rules)

        def mentions(text: str) -> bool:
            tokens = self._rules.tokens(" ".join(chunk for chunk in text.split() if not is_secret(chunk)))
            return (
                self._key(text) in keys
                or any(keys & {t, t.removesuffix(POSSESSIVE), self._rules.split_clitic(t)[1]} for t in tokens)
                or runs.are_found(tokens)
            )

        return mentions

    def _is_plain_word(self, text: str) -> bool:
        tokens = self._sieve.tokens(text)
        return (
            len(tokens) == 1
            and is_word(tokens[0])
            and (self._rules.verbatim or self._rules.is_one_word(text))
        )

    def _memory_of(self, words: list[str]) -> Memory:
        """Each counts as sent once. The first is the most used, and so the last to be pruned."""
        fit = filter(self._is_plain_word, reversed(words))
        return Memory({self._rules.fold(word): Entry(1, word, 1, False) for word in fit})


class Runs:
    """Those of some folded texts that have several tokens, to be looked for among others."""

    def __init__(self, texts: Iterable[str], rules: WordRules) -> None:
        self._runs = [tokens for text in texts if len(tokens := rules.split(text)) > 1]

    def are_found(self, tokens: list[str], earlier: int = 0) -> bool:
        """Only where one ends after the first `earlier` tokens."""
        ends = range(earlier + 1, len(tokens) + 1)
        return any(tokens[:end][-len(run) :] == run for run in self._runs for end in ends)


def _entry(text: str) -> str:
    """With single spaces."""
    entry = " ".join(unicodedata.normalize("NFC", text[:LONGEST_SENTENCE]).split())
    is_damaged = SURROGATE.search(entry) or any(c < " " or c == WITHHELD for c in entry)
    if is_damaged or not entry or len(text) > LONGEST_SENTENCE:
        raise KbpredictError(
            f"{text[:60]!r} is not a word or a phrase of at most {LONGEST_SENTENCE} characters"
        )
    return entry


def _listed(memory: Memory) -> UserWords:
    learned = [e for word, e in memory.words.items() if not e.on_probation and word not in memory.added]
    return UserWords(
        sorted([*memory.added.values(), *memory.whole.values()]),
        [entry.spelling for entry in sorted(learned, key=lambda entry: -entry.count)],
        sorted(memory.forgotten),
        dict(sorted(memory.shortcuts.items())),
    )
