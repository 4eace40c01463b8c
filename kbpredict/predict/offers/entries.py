"""What the user added whole, such as `cup of tea` or an address, and their shortcuts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from kbpredict.corpus.secrets import is_secret
from kbpredict.corpus.words import WordRules
from kbpredict.predict.learning.candidate_filter import CandidateFilter
from kbpredict.predict.learning.memory import Memory
from kbpredict.predict.offers.openings import openings
from kbpredict.predict.ranking.word_table import WordTable
from kbpredict.predict.reply import Reply, Suggestion
from kbpredict.predict.text.field import Cursor

_SHORT_ENTRY = 3  # characters; any longer one waits for its second
_SLOTS_FOR_EACH = 3  # while only its first word is begun
_LOOK_BACK = 200  # characters, for a blocked phrase


class Entries:
    def __init__(self, rules: WordRules, candidate_filter: CandidateFilter) -> None:
        self._rules, self._filter = rules, candidate_filter
        self._memory, self._table = Memory(), WordTable([])

    def update(self, memory: Memory) -> None:
        self._memory, self._table = memory, WordTable(sorted(memory.whole))

    def added_to(self, reply: Reply, text: str, cursor: Cursor, slots: int) -> Reply:
        if self._table.words:
            reply = self._with_completions(reply, text, cursor, slots)
        if self._memory.shortcuts and (expansion := self._expansion(text, cursor)):
            others = [other for other in reply.suggestions if other.text != expansion]
            first = Suggestion(expansion, "correction", cursor.typed, 1.0)
            return replace(reply, suggestions=[first, *others][:slots], autocorrect=expansion, revision=None)
        return reply

    def _with_completions(self, reply: Reply, text: str, cursor: Cursor, slots: int) -> Reply:
        """An entry takes the last slot while its first word is typed, and the first from its next word on."""
        fold, words = self._rules.fold, reply.suggestions
        for typed, _ in openings(text):
            start = fold(typed)
            keys = self._table.words[slice(*self._table.span(start))]
            if any(not key[len(start) : len(start) + 1].isalnum() for key in keys):  # its word is no typo
                is_case = reply.autocorrect and fold(reply.autocorrect) == fold(cursor.typed)
                is_case = is_case and not any(is_secret(key.partition(" ")[0]) for key in keys)
                reply = replace(reply, autocorrect=reply.autocorrect if is_case else None, revision=None)
            is_sure = not words or (typed != cursor.typed and " " not in typed) or len(typed.split()) > 1
            room = (max(1, slots - 1) if is_sure else (slots + 1) // _SLOTS_FOR_EACH) if slots else 0
            if entries := list(islice(self._fitting(keys, text, typed), room)):
                others = [other for other in words if other.text not in entries][: slots - len(entries)]
                chance = (others[0 if is_sure else -1].probability if others else 1.0) / len(entries)
                found = [Suggestion(entry, "completion", typed, chance) for entry in entries]
                return replace(reply, suggestions=found + others if is_sure else others + found)
        return reply

    def _fitting(self, keys: list[str], text: str, typed: str) -> Iterator[str]:
        for key in keys:
            if len(typed) > 1 or len(key) <= _SHORT_ENTRY:
                entry = self._shown(self._memory.whole[key], text, typed)
                if entry and entry != typed:
                    yield entry

    def _expansion(self, text: str, cursor: Cursor) -> str | None:
        entry = self._memory.shortcuts.get(self._rules.fold(cursor.typed))
        if entry is None or cursor.is_private or cursor.before.endswith(("#", "@", "/")):
            return None
        is_alone = any(opening.typed == cursor.typed for opening in openings(text))
        return self._shown(entry, text, cursor.typed) if is_alone else None

    def _shown(self, entry: str, text: str, typed: str) -> str | None:
        """A typed capital carries over, but not to an address. None if the entry ends a blocked phrase."""
        line = self._rules.split(text[: -len(typed)][-_LOOK_BACK:].rpartition("\n")[2])
        if self._filter.has_blocked_phrase(self._rules.split(entry), line):
            return None
        first = entry.partition(" ")[0]
        is_capitalised = typed[0].isupper() and first.islower() and not is_secret(first)
        return self._rules.capitalise(entry) if is_capitalised and not self._rules.verbatim else entry
