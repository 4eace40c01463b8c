"""The names of a chat's participants, which never ship."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from kbpredict.corpus.words import SHORTEST_PART, WITHHELD, WordRules, is_word, without_marks

_PARTICLES = frozenset(
    {"de", "del", "der", "den", "di", "da", "do", "du", "la", "le", "van", "von", "el", "al", "bin"}
)
_NEVER_NAMES = frozenset({"the", "and", "of", "for", "you", "your", "me", "my", "our"})
_NEVER_NAMES |= {"die", "das", "und", "les", "los", "las", "het"}
_SLAVIC = "a u e y i o ie em om ou oj ej owi ovi ova ovou ovej ove ovy ego emu"
_CYRILLIC = "а я у ю е ы и і о ои еи ою ею ом ем ым им ов ова ову ові еві ина ину ин ого ому"
_FINNISH = "n a lle lla lta sta ssa ksi in ille illa ilta ista ia"
# Case endings of names, without accents. They follow the name, or take the place of its last vowel.
_ENDINGS = {
    **dict.fromkeys(["pl", "cs", "sk", "sl", "hr", "bs"], _SLAVIC),
    **dict.fromkeys(["ru", "uk", "be", "bg", "mk"], _CYRILLIC),
    "sr": f"{_SLAVIC} {_CYRILLIC}",
    "fi": _FINNISH,
    "et": "le lt ga st ks l",
    "hu": "t et ot nak nek val vel hoz hez tol rol nal nel ert",
    "tr": "a e i ı u ya ye yi yı yu in ın un nin nın nun da de ta te dan den tan ten la le yla yle",
    "lt": "ai os ui ei es",
    "el": "η α ο ου ε σ",
}
_LONGEST_ENDING = 4
_LAST_VOWEL = re.compile("(?<=...)(?:[aeioyаяеиоьαη]|[οηα]σ)$")
_SURE_STEM = 5  # letters; a shorter one with an ending is often another word, unless it has a capital


class Names:
    """`is_ordinary` says of a folded word that it is mostly no name, like "will" or "work"."""

    def __init__(self, people: Iterable[str], rules: WordRules, is_ordinary: Callable[[str], bool]) -> None:
        self._rules = rules = replace(rules, inside_words="")  # so that Anna:s and Anna-Liisa hold a name
        parts = {part for person in people for part in _parts(person, rules)}
        self._always = {self._key(part) for part in parts if not is_ordinary(rules.fold(part))}
        self._with_a_capital = {self._key(part) for part in parts}
        self._is_ordinary = is_ordinary
        self._stems = self._always | {_LAST_VOWEL.sub("", key) for key in self._always}
        language = rules.primary_language
        endings = _ENDINGS.get(language, "") if language else f"{_SLAVIC} {_CYRILLIC} {_FINNISH}"
        self._endings = frozenset(endings.split())

    def cover(self, spelling: str) -> bool:
        """Also after a clitic, with an ending, or without its accents."""
        if not self._with_a_capital:
            return False
        word = self._rules.fold(spelling)
        rests = (spelling[len(clitic) :] for clitic in self._rules.clitics if word.startswith(clitic))
        return self._is_name(spelling) or any(len(r) >= SHORTEST_PART and self._is_name(r) for r in rests)

    def _is_name(self, spelling: str) -> bool:
        keys = {self._key(spelling), self._key(spelling.replace("’", "'").rpartition("'")[0])}
        has_capital = spelling[:1].isupper()
        if not keys.isdisjoint(self._with_a_capital if has_capital else self._always):
            return True
        is_inflected = self._is_inflected(self._key(spelling), 3 if has_capital else _SURE_STEM)
        return is_inflected and not self._is_ordinary(self._rules.fold(spelling))

    def withhold(self, message: str) -> str:
        parts, done = [], 0
        for start, end in self._rules.word_spans(message) if self._with_a_capital else []:
            if self.cover(message[start:end]):
                parts += [message[done:start], WITHHELD]
                done = end
        return "".join([*parts, message[done:]])

    def _is_inflected(self, key: str, shortest_stem: int) -> bool:
        if key.endswith("s") and len(key) > shortest_stem and key[:-1] in self._always:
            return True
        cuts = range(max(shortest_stem, len(key) - _LONGEST_ENDING), len(key))
        return any(key[cut:] in self._endings and key[:cut] in self._stems for cut in cuts)

    def _key(self, word: str) -> str:
        return without_marks(self._rules.fold(word))


def _parts(person: str, rules: WordRules) -> list[str]:
    """Without initials, nor the likes of "van" and "de"."""
    words = [word for word in rules.split(re.sub(r"\d", " ", person)) if is_word(word) and len(word) > 1]
    return [word for word in words if not (word in _PARTICLES or word.lower() in _NEVER_NAMES)]
