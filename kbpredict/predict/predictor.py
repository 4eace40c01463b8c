"""Everything that a suggestion bar does."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from os import PathLike
from pathlib import Path

from kbpredict.corpus.words import WITHHELD
from kbpredict.errors import KbpredictError
from kbpredict.modelfile.model import Model
from kbpredict.paths import StrPath
from kbpredict.predict.autocorrect import Autocorrect, Decision
from kbpredict.predict.bilingual.models import open_models
from kbpredict.predict.decoding.decoder import Candidates, Decoder, Query
from kbpredict.predict.decoding.next_letters import MARKS, next_letters, with_marks
from kbpredict.predict.decoding.revision import Reviser
from kbpredict.predict.learning.blocklist import Blocklist, read_blocklist
from kbpredict.predict.learning.candidate_filter import CandidateFilter
from kbpredict.predict.learning.learner import LONGEST_MESSAGE, Learner, ModelChecks
from kbpredict.predict.learning.listing import read_words
from kbpredict.predict.learning.user_calibration import margin_of
from kbpredict.predict.learning.user_words import UserWords
from kbpredict.predict.offers.emoji import Emoji
from kbpredict.predict.offers.entries import Entries
from kbpredict.predict.offers.phrases import Phrases
from kbpredict.predict.place import Place, TypedWord
from kbpredict.predict.ranking.distribution import Distribution, ScoredLexicon
from kbpredict.predict.ranking.mixture import Mixture
from kbpredict.predict.reply import Reply, Suggestion, Tap, as_taps
from kbpredict.predict.speller import Speller
from kbpredict.predict.text.casing import Capital, Casing
from kbpredict.predict.text.field import Cursor, FieldReader

_OPENINGS, _OPENING_LETTERS = 12, 5  # messages begin alike, so those distributions are worth keeping


class Predictor:
    """A reply depends on the request and on what has been learned, and on nothing else.

    `model` is a run folder or a model file; the default is the English starter model.
    `user` is a file that keeps what is learned. `block`, a list or a file, replaces the model's words
    that are not volunteered; an empty list switches blocking off. Use one thread at a time.
    `also` is the model of a second language, to be typed beside the first.
    """

    def __init__(
        self,
        model: Model | StrPath | None = None,
        user: StrPath | None = None,
        block: StrPath | Iterable[str] | None = None,
        also: Model | StrPath | None = None,
    ) -> None:
        model, self.also = open_models(model, also)
        self.model = model
        self.rules = model.rules
        self._reader = FieldReader(self.rules)
        self._mixture = Mixture(model, self._reader.fold)
        self._decoder = Decoder(model, self._mixture)
        self._learner = self._open_learner(user)
        if isinstance(block, str | PathLike):
            block = read_blocklist(Path(block), self.rules)
        block = [*model.blocked, *(self.also.blocked if self.also else ())] if block is None else list(block)
        blocked = Blocklist(block, self.rules)
        self._filter = CandidateFilter(model, self._mixture, self._learner, blocked)
        reviser = Reviser(self._decoder.space, self._mixture)
        speller = Speller(model, self._mixture, self._decoder.parts, self._filter)
        self._autocorrect = Autocorrect(reviser, self._filter, speller, self._reader.fold, model.tuning)
        self._entries, self._emoji = Entries(self.rules, self._filter), Emoji(model, self._filter)
        self._phrases = Phrases(self._mixture, self._filter, self._autocorrect, model.tuning)
        # Not a method: the cycle would keep the weights in memory after the last reference has gone.
        read_place = partial(Place, self._reader, self._mixture, self._decoder, self._learner)
        self._latest = lru_cache(maxsize=1)(read_place)
        self._opening = lru_cache(maxsize=_OPENINGS)(read_place)
        self._second = None
        if self.also:
            from kbpredict.predict.bilingual.second import SecondLanguage  # which is a Predictor itself

            self._second = SecondLanguage(self, self.also, block)
        self._refresh()

    def suggest(
        self,
        text: str,
        k: int = 3,
        context: Sequence[str] = (),
        taps: Sequence[Tap | None] | None = None,
        *,
        phrases: bool = False,
        emoji: bool = False,
    ) -> Reply:
        """Up to `k` words for the `text` before the cursor. `context` is earlier messages, oldest first.

        `taps` has a touch point, or None, for each character of the current word. Any other number of
        them is ignored. The reply has `phrases` and `emoji` only if they are asked for.
        """
        if k < 0:
            raise KbpredictError("k must be 0 or more")
        taps = None if taps is None else as_taps(taps)
        cursor = self._reader.cursor(text)
        if cursor.is_private:
            return self._entries.added_to(Reply([]), text, cursor, k)
        slots = max(k, int(phrases or emoji))  # both start from the likeliest word
        if self._second:
            reply = self._second.suggest_with(self, text, slots, context, taps)
        else:
            typed = self._typed(cursor, context)
            reply = self._reply(cursor, typed, self._candidates(typed, cursor.may_correct, slots, taps))
        if phrases or emoji:
            own = self._likelier(text, context)
            typed, memory = own._typed(own._reader.cursor(text), context), self._learner.memory
            best = [(own.rules.fold(word.text), word.probability) for word in reply.suggestions[:1]]
            reply = replace(
                reply,
                suggestions=reply.suggestions[:k],
                phrases=own._phrases.after(text, typed, best, memory) if phrases else [],
                emoji=own._emoji.after(typed, best, memory) if emoji else [],
            )
        return self._entries.added_to(reply, text, cursor, k)

    def _reply(self, cursor: Cursor, typed: TypedWord, candidates: Candidates) -> Reply:
        suggestions = [
            Suggestion(
                self._autocorrect.shown(word, typed),
                "next"
                if not typed.folded
                else "completion"
                if self.rules.continues(word, typed.folded)
                else "correction",
                cursor.typed,
                probability,
            )
            for word, probability in candidates.ranked
        ]
        if typed.folded and cursor.may_correct:
            decision = self._autocorrect.decide(typed, candidates)
            return Reply(suggestions, decision.autocorrect, decision.revision)
        self._autocorrect.prepare(typed.place.previous)
        return Reply(suggestions)

    def decide(self, text: str, taps: Sequence[Tap | None] | None = None) -> Decision:
        """Autocorrect's part of `suggest` alone, with its confidence, for measuring and calibrating."""
        cursor = self._reader.cursor(text)
        if cursor.is_private or not cursor.may_correct or not cursor.typed:
            return Decision()
        if self._second:  # which has no one confidence
            reply = self.suggest(text, 0, (), taps)
            return Decision(reply.autocorrect, reply.revision)
        typed = self._typed(cursor, ())
        return self._autocorrect.decide(typed, self._candidates(typed, True, 0, taps))

    def next_letters(self, text: str, context: Sequence[str] = ()) -> dict[str, float]:
        """Small letters and . , ? summing to 1, likeliest first. A space is any other end of a word."""
        cursor = self._reader.cursor(text)
        if self._second and not cursor.is_private:
            return self._second.next_letters_with(self, text, context)
        return self._next_letters(cursor, context)

    def _next_letters(self, cursor: Cursor, context: Sequence[str]) -> dict[str, float]:
        distribution = Distribution([]) if cursor.is_private else self._place(cursor, context).distribution
        typed = self.rules.fold(cursor.typed[-2:] if cursor.is_private else cursor.typed)
        if typed and not cursor.is_private:
            distribution = self._mixture.with_reserve(distribution)
        letters = next_letters(distribution, typed, self._decoder.spelling, self.model.tuning.unknown_rate)
        if self.rules.verbatim:  # to which a mark is a letter like any other
            return letters
        tokens = (
            [WITHHELD] if cursor.is_private else self._place(cursor, context).tokens + [typed] * bool(typed)
        )
        follows_mark = not typed and cursor.before.endswith(tuple(self.model.layout.keycaps.word_ends))
        return with_marks(
            letters, self._mixture.network.of_marks(tokens, MARKS), follows_mark, self.model.tuning
        )

    def tokenize(self, text: str) -> tuple[list[str], list[int]]:
        """The folded tokens, with secrets withheld, and the ids that the network reads for them."""
        if len(text) > LONGEST_MESSAGE:
            raise KbpredictError(f"a text to tokenize may have {LONGEST_MESSAGE:,} characters at most")
        tokens = list(map(self.rules.fold, self._reader.split(text)))
        return tokens, [piece for token in tokens for piece in self._mixture.network.encode(token)]

    def learn(self, message: str) -> None:
        """Learn from a message that the user sent. Never pass the text of a secure field."""
        with self._teaching(message):
            self._learner.learn(message, self._model_checks(), self._margin_of_last_word)

    def learn_all(self, messages: Iterable[str]) -> None:
        """Learn from many past messages, oldest first, with one write to the user file."""
        with self._teaching():
            self._learner.learn_all(map(self._turn_to, messages), self._model_checks())

    def add(self, word: str, shortcut: str | None = None) -> None:
        """Offer this word, phrase or address whole, and never correct it. Typing `shortcut` puts it in."""
        with self._teaching(word):
            self._learner.add(word, shortcut)

    def undo(self, typed: str) -> None:
        """The user undid the correction of this word. Its capital may have been the sentence's."""
        with self._teaching(typed):
            self._learner.undo(typed, self._filter.needs_capitals)

    def forget(self, word: str) -> None:
        """Never offer or learn this word, phrase or emoji again, until added. A shortcut is just removed."""
        with self._teaching(word):
            self._learner.forget(word, self._filter.is_in_model)

    def import_words(self, file: StrPath) -> None:
        """Merge in another user file, an exported list of words, or a plain list with an entry a line."""
        other = read_words(Path(file))
        with self._teaching():
            self._learner.merge(other, self._filter.is_in_model)

    def words(self) -> UserWords:
        return self._learner.words()

    def _likelier(self, text: str, context: Sequence[str]) -> "Predictor":
        """The one for the current word's language."""
        return self._second if self._second and self._second.likelier_than(self, text, context) else self

    def _catch_up(self) -> bool:
        return self._learner.catch_up()

    def _open_learner(self, user: StrPath | None) -> Learner:
        return Learner(self.rules, None if user is None else Path(user))

    def _turn_to(self, lesson: str) -> str:
        """A lesson is split and folded by the rules of its own language."""
        if self._second and lesson:
            self._learner.use_rules(self._second.weights.rules_of(lesson[:LONGEST_MESSAGE]))
        return lesson

    @contextmanager
    def _teaching(self, lesson: str = "") -> Iterator[None]:
        try:
            self._turn_to(lesson)
            yield
        finally:
            self._refresh()

    def _model_checks(self) -> ModelChecks:
        return ModelChecks(self._filter.may_be_typo, self._is_typo, self._filter.is_in_lexicon)

    def _refresh(self) -> None:
        self._needed_margin = self._learner.memory.calibration.needed_margin(self.model.tuning)
        self._entries.update(self._learner.memory)
        if self._second:
            self._second.follow()
            self._learner.use_rules(self.rules)
        self._mixture.personal.update(self._learner.memory)
        self._latest.cache_clear()
        self._opening.cache_clear()

    def _place(self, cursor: Cursor, context: Sequence[str]) -> Place:
        said = (context,) if isinstance(context, str) else tuple(context)
        if not (cursor.before or cursor.typed) and self._catch_up():
            self._refresh()
        if len(cursor.before) <= _OPENING_LETTERS and not said:
            return self._opening(cursor.before, said)
        return self._latest(cursor.before, said)

    def _typed(self, cursor: Cursor, context: Sequence[str]) -> TypedWord:
        place = self._place(cursor, context)
        casing = Casing.of(self.rules, place.field.line, cursor.typed, place.field.apostrophe)
        return TypedWord(cursor.typed, self._reader.fold(cursor.typed), place, casing)

    def _candidates(
        self,
        typed: TypedWord,
        may_correct: bool,
        slots: int,
        taps: Sequence[Tap | None] | None,
        elsewhere: float = 0.0,
    ) -> Candidates:
        found = self._search(typed, may_correct, slots, taps, elsewhere)
        # The user's messages show what autocorrect would do to their words without taps, and no more.
        needed = 0 if taps and any(taps) else self._needed_margin
        return (
            replace(found, correction=None) if needed and 0 < self._margin(typed, found) <= needed else found
        )

    def _margin(self, typed: TypedWord, found: Candidates) -> int:
        """0 if there is no correction, or if it only mends accents and apostrophes."""
        is_change = found.correction and not self.rules.differ_in_marks(typed.folded, found.correction)
        return margin_of(found.confidence) if is_change else 0

    def _margin_of_last_word(self, text: str) -> int:
        cursor = self._reader.cursor(text)
        if cursor.is_private or not cursor.may_correct or not cursor.typed:
            return 0
        own = self._likelier(text, ())
        typed = own._typed(own._reader.cursor(text), ())
        return own._margin(typed, own._search(typed, True, 0, None, 0.0))

    def _search(
        self,
        typed: TypedWord,
        may_correct: bool,
        slots: int,
        taps: Sequence[Tap | None] | None,
        elsewhere: float,
    ) -> Candidates:
        letters, place = typed.folded, typed.place

        def allowed(word: str) -> bool:
            if (word == letters or typed.casing.all_capitals) and not self._autocorrect.changes(word, typed):
                return False  # the word as typed is worth a slot only to mend its case
            return self._filter.may_offer(word, begun=bool(letters), line=place.field.line)

        if not letters:
            return self._decoder.complete(place.distribution, Query(letters, allowed, slots))
        is_name = typed.casing.capital is Capital.NAME
        distribution, beam = place.search(is_name)
        if not may_correct:
            return self._decoder.complete(distribution, Query(letters, allowed, slots))
        taps = (
            self._decoder.space.errors.usable(letters, taps) if len(letters) == len(typed.spelled) else None
        )
        query = Query(
            letters, allowed, slots, taps, is_name, self._autocorrect.is_protected(typed), elsewhere
        )
        return self._decoder.decode(distribution, beam, query, place.tokens)

    def _is_typo(self, word: str, is_name: bool) -> bool:
        if self._second and self._second._is_typo(word, is_name):
            return True
        anywhere = Distribution([ScoredLexicon(self._mixture.lexicon, self._mixture.frequency)])
        if is_name:
            anywhere = self._mixture.after_capital(anywhere)
        query = Query(word, self._filter.may_offer, is_name=is_name)
        candidates = self._decoder.decode(anywhere, self._decoder.beam(anywhere, (), is_name), query, None)
        return candidates.doubt > self.model.tuning.typo_doubt
