"""Continuations of two words or more: the user's own sentences, and what the model is sure of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kbpredict.modelfile.tuning import Tuning
from kbpredict.predict.autocorrect import Autocorrect
from kbpredict.predict.learning.candidate_filter import CandidateFilter
from kbpredict.predict.learning.memory import Memory
from kbpredict.predict.offers.openings import openings
from kbpredict.predict.place import Place, TypedWord
from kbpredict.predict.ranking.mixture import Mixture
from kbpredict.predict.reply import Phrase
from kbpredict.predict.text.casing import starts_sentence

MOST_PHRASES = 3
_HABIT, _OPENING_WORDS = 3, 2  # a sentence sent so often is offered after so many words, however unlikely


class Phrases:
    def __init__(
        self, mixture: Mixture, candidate_filter: CandidateFilter, autocorrect: Autocorrect, tuning: Tuning
    ) -> None:
        self._mixture, self._filter, self._tuning = mixture, candidate_filter, tuning
        self._shown = autocorrect.shown

    def after(
        self, text: str, typed: TypedWord, ranked: Sequence[tuple[str, float]], memory: Memory
    ) -> list[Phrase]:
        """`ranked` has the likeliest words. The user's sentences come first."""
        found: dict[str, Phrase] = {}
        rules, line = typed.casing.rules, typed.place.field.line
        for phrase in [*self._sent(text, typed, memory), *self._predicted(typed, ranked, memory)]:
            if len(found) < MOST_PHRASES and self._filter.may_volunteer(rules.split(phrase.text), line):
                found.setdefault(rules.fold(phrase.text), phrase)
        return list(found.values())

    def _sent(self, text: str, typed: TypedWord, memory: Memory) -> Iterator[Phrase]:
        line, sentences = typed.place.field.line, memory.sentences.entries
        begun = [opening.typed for opening in openings(text) if opening.starts_clause]
        if not text[-1:].strip() and starts_sentence(line, len(line), typed.casing.rules):
            begun.append("")
        for start in begun:
            done = start.split()
            replaces = done.pop() if start[-1:].strip() else ""
            prefix = typed.casing.rules.fold(" ".join([*done, replaces]))
            fitting = [(key, entry) for key, entry in reversed(sentences.items()) if key.startswith(prefix)]
            total = sum(count for _, (count, _) in fitting) + self._tuning.sentence_prior
            for key, (count, spelling) in sorted(fitting, key=lambda item: -item[1][0]):
                is_habit = count >= _HABIT and len(start.split()) >= _OPENING_WORDS
                if not is_habit and (count < 2 or count / total < self._tuning.least_phrase):
                    break
                if len(rest := (spelling or key).split(" ")[len(done) :]) > 1:
                    yield Phrase(typed.casing.apply(" ".join(rest)), replaces, count / total)

    def _predicted(
        self, typed: TypedWord, ranked: Sequence[tuple[str, float]], memory: Memory
    ) -> Iterator[Phrase]:
        """Of the likeliest word's continuations, the one that is expected to save the most keys."""
        place, least = typed.place, self._tuning.least_phrase
        for first, probability in ranked[:1]:
            if (
                probability < least
                or self._mixture.status(first) is None
                or not first.startswith(typed.folded)
            ):
                return
            if first not in place.continuations:
                place.continuations[first] = list(self._continuations(place, first, memory))
            sure = [
                (words, p * probability)
                for words, p in place.continuations[first]
                if p * probability >= least
            ]
            if sure:
                words, chance = max(sure, key=lambda option: option[1] * (len(option[0]) - len(first)))
                yield Phrase(self._shown(words, typed), typed.spelled, chance)

    def _continuations(self, place: Place, first: str, memory: Memory) -> Iterator[tuple[str, float]]:
        """Greedily: ever longer runs of words, each with its probability given the first."""
        field, words, probability = place.field, [first], 1.0
        while len(words) < self._tuning.longest_phrase:
            longer = replace(field, line=field.line + words, earlier=field.earlier + words)
            probability *= self._mixture.network.chance_of_a_word(self._mixture.tokens(longer))
            if probability < self._tuning.least_phrase:
                return
            chance, word = max(
                (lexicon.probabilities.item(at := lexicon.probabilities.argmax()), lexicon.table.words[at])
                for lexicon in self._mixture.distribution(longer, memory)[0].lexicons
            )
            probability *= chance
            if probability < self._tuning.least_phrase or not self._filter.may_offer(
                word, False, longer.line
            ):
                return
            words.append(word)
            yield " ".join(words), probability
