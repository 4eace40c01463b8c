"""How a folded word is written at one place, before the sentence and the typed letters have their say."""

from collections.abc import Mapping, Sequence

from kbpredict.modelfile.model import Model
from kbpredict.predict.decoding.word_parts import WordParts
from kbpredict.predict.learning.candidate_filter import CandidateFilter
from kbpredict.predict.ranking.mixture import Mixture
from kbpredict.predict.ranking.word_table import WordTable


class Speller:
    def __init__(
        self, model: Model, mixture: Mixture, parts: WordParts | None, candidate_filter: CandidateFilter
    ) -> None:
        self._rules, self._mixture, self._parts, self._filter = model.rules, mixture, parts, candidate_filter
        cases, self._typed_small = model.cases, model.tuning.typed_small
        self._cases = WordTable(cases.keys if cases else [])
        self._weights: list[int] = cases.weights.tolist() if cases else []

    def has_two_spellings(self, word: str) -> bool:
        return self._cases.find(word) is not None

    def spelling(
        self, word: str, tokens: Sequence[str], names: Mapping[str, str], is_typed_small: bool
    ) -> str:
        """Of a word, or several with spaces between, after these folded tokens."""
        rules = self._rules
        if " " in word:
            first, rest = word.split(" ", 1)
            between = "-" if self._filter.is_hyphenated(first, rest.partition(" ")[0]) else " "
            start = self.spelling(first, tokens, names, is_typed_small)
            return start + between + self.spelling(rest, [first], names, True)
        usual = self._filter.spelling(word, names)
        if self._weights and self.has_two_spellings(word):
            before = tokens[-1] if tokens else ""
            places = map(self._cases.find, (word, f"{before} ", f"{before} {word}"))
            small, weight = rules.lower(word), sum(self._weights[at] for at in places if at is not None)
            if usual in (word, small, rules.capitalise(small)) and not self._filter.has_own_capitals(word):
                return rules.capitalise(small) if weight > is_typed_small * self._typed_small else small
        if self._parts and usual == word and self._mixture.place(word) is None:
            clitic, stem = rules.split_clitic(word)
            if clitic:
                return clitic + self._filter.spelling(stem, names)
            last = None if self._mixture.reserved_spelling(word) else self._parts.last_part(word)
            if last and rules.orthography.has_capital_nouns and self._filter.spelling(last, {})[:1].isupper():
                return rules.capitalise(word)
        return usual
