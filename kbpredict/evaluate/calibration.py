"""Setting a model's constants on its dev text: the trigram's weight, then autocorrect's threshold."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from kbpredict.evaluate.thumbs import Hands, Taps, corrected, is_changed, type_presses, word_errors
from kbpredict.modelfile.model import Model, WordStatus
from kbpredict.predict.predictor import Predictor
from kbpredict.predict.ranking.network_model import NetworkModel
from kbpredict.predict.ranking.ngram_model import NgramModel
from kbpredict.predict.ranking.word_table import WordTable

MOST_CHANGED, _MOST_FORMS_CHANGED = 0.005, 0.01
FEWEST_WORDS, FEWEST_TAPPED_WORDS = 1_000, 600
_THRESHOLDS = (0.8, 0.85, 0.9, 0.95, 0.98)
_TAPPED_THRESHOLDS = (*_THRESHOLDS, 0.995, 0.999, 0.9999, 0.99999)  # taps make a real typo far plainer
# Counts, not seconds, so that a busy machine gives the same answer.
_MIXING_WORDS, _AUTOCORRECT_WORDS, _THUMBED_WORDS = 2_500, 20_000, 300
_MOST_UNLISTED, _LISTED_SAMPLE = 500, 600


@dataclass(frozen=True)
class AutocorrectTrial:
    """At the threshold chosen, or else the strictest.

    About `changed` of `words` right words were changed. Of `thumbed` words typed with inexact thumbs,
    `raw_errors` were wrong without autocorrect, and `word_errors` with it. Of `forms` valid words of a
    dictionary that the text lacks, `forms_changed` were changed. If `tapped`, right words had careful taps.
    """

    words: int
    changed: int
    thumbed: int
    raw_errors: int
    word_errors: int
    forms: int
    forms_changed: int
    tapped: bool


class _Effect(NamedTuple):
    """A correction, which is made at thresholds up to its confidence, and the wrong words that it adds."""

    confidence: float
    errors: float


def calibrate(model: Model, messages: Sequence[str]) -> tuple[Model, AutocorrectTrial]:
    """`messages` are held out, with their unknown words in place. Too few leave a base model's verdict.

    Of the thresholds that change few right words, the one that leaves inexact thumbs the fewest errors wins.
    If none is safe without taps, one may be with them, and it is then for words with taps alone.
    """
    rules, table = model.rules, WordTable(model.lexicon.words)
    found = [table.find(rules.fold(m[start:end])) for m in messages for start, end in rules.word_spans(m)]
    unknown_rate = (1 + found.count(None)) / (2 + len(found))
    base, off = model.tuning, replace(model.tuning, autocorrect_threshold=None, tapped_threshold=None)
    off = replace(off, unknown_rate=unknown_rate)

    eager = Predictor(replace(model, tuning=replace(off, autocorrect_threshold=_THRESHOLDS[0])))
    best, trial = _choose(eager, table, messages, base.autocorrect_threshold, tapped=False)
    inherited = base.tapped_threshold or base.autocorrect_threshold
    if best is None and (inherited or trial.words >= FEWEST_TAPPED_WORDS):
        eager = Predictor(replace(model, tuning=replace(off, tapped_threshold=_THRESHOLDS[0])))
        with_taps, tapped_trial = _choose(eager, table, messages, inherited, tapped=True)
        if with_taps:
            return replace(model, tuning=replace(off, tapped_threshold=with_taps)), tapped_trial
    return replace(model, tuning=replace(off, autocorrect_threshold=best)), trial


def _choose(
    eager: Predictor, table: WordTable, messages: Sequence[str], inherited: float | None, tapped: bool
) -> tuple[float | None, AutocorrectTrial]:
    """`inherited` is the base model's threshold."""
    model, thresholds = eager.model, _TAPPED_THRESHOLDS if tapped else _THRESHOLDS
    changes = partial(_changes, eager, Hands(model.layout, model.rules) if tapped else None)
    words, harms = _harms(model, changes, table, _shuffled(messages))
    thumbed, raw_errors, helps = _helps(eager, _shuffled(messages))
    forms = model.forms.sample if model.forms else []
    changed_forms = changes(_in_sentences(forms, _shuffled(messages)))

    def trial(threshold: float) -> AutocorrectTrial:
        changed, added = (sum(e.errors for e in each if e.confidence >= threshold) for each in (harms, helps))
        errors, lost = max(0, raw_errors + round(added)), sum(each >= threshold for each in changed_forms)
        return AutocorrectTrial(words, round(changed), thumbed, raw_errors, errors, len(forms), lost, tapped)

    def is_safe(threshold: float) -> bool:
        changed = trial(threshold).changed
        if words < (FEWEST_TAPPED_WORDS if tapped else FEWEST_WORDS):
            return threshold == inherited and changed <= MOST_CHANGED * words
        # A standard error of margin, since dev text is only a sample.
        return changed + math.sqrt(changed + 1) <= MOST_CHANGED * words

    safe = list(filter(is_safe, thresholds))
    safe = [each for each in safe if trial(each).forms_changed <= _MOST_FORMS_CHANGED * len(forms)] or safe[
        -1:
    ]
    # A stricter threshold must gain more than one word, which could be chance.
    best = min(safe, key=lambda each: trial(each).word_errors + safe.index(each), default=None)
    return best, trial(best or thresholds[-1])


def _shuffled(messages: Sequence[str]) -> Iterator[str]:
    """So that the first few thousand words are a fair sample."""
    for i in np.random.default_rng(0).permutation(len(messages)):
        yield messages[i][:1000]


def with_ngram_weight(model: Model, messages: Sequence[str]) -> Model:
    """Fitted by expectation-maximisation, from a weak prior at the present weight."""
    rules, table = model.rules, WordTable(model.lexicon.words)
    network, ngrams = NetworkModel(model, table), NgramModel(model, table)
    pairs: list[tuple[float, float]] = []
    for message in _shuffled(messages):
        tokens = rules.tokens(message)
        for at, token in enumerate(tokens):
            if (place := table.find(token)) is not None and model.lexicon.status[place] != WordStatus.HIDDEN:
                before = tokens[:at]
                pairs.append((network.of_word(before, token, place), ngrams.of_word(before, place)))
        if len(pairs) >= _MIXING_WORDS:
            break
    by_network, by_ngram = np.array(pairs).reshape(-1, 2).T
    weight = prior = model.tuning.ngram_weight
    for _ in range(100):
        credit = weight * by_ngram / (weight * by_ngram + (1 - weight) * by_network + 1e-30)
        weight = (credit.sum() + 4 * prior) / (len(credit) + 4)
    return replace(model, tuning=replace(model.tuning, ngram_weight=round(float(weight), 3)))


def _harms(
    model: Model, changes: Callable[[list[str]], list[float]], table: WordTable, messages: Iterator[str]
) -> tuple[int, list[_Effect]]:
    """How many words were read, and what autocorrect does to them as they stand.

    Every word counts as right, except those that the word list shows to be misspelt. Listed words are
    seldom changed, so a sample stands for them all.
    """
    rules, statuses = model.rules, model.lexicon.status
    listed, unlisted = list[str](), list[str]()
    for message in messages:
        for start, end in rules.word_spans(message):
            place = table.find(rules.fold(message[start:end]))
            status = None if place is None else statuses[place]
            if status not in (WordStatus.MISSPELT, WordStatus.HIDDEN):
                (listed if status == WordStatus.TRUSTED else unlisted).append(message[:end])
        words = len(listed) + len(unlisted)
        if words >= _AUTOCORRECT_WORDS or (len(unlisted) >= _MOST_UNLISTED and words >= FEWEST_WORDS):
            break
    words = len(listed) + len(unlisted)

    certain, sampled, size = changes(unlisted), changes(listed[:_LISTED_SAMPLE]), _LISTED_SAMPLE
    # One chance change in a small sample must not switch autocorrect off.
    if len(certain) < MOST_CHANGED * words < len(certain) + 2 * len(sampled) * len(listed) / size:
        sampled, size = sampled + changes(listed[size : 4 * size]), 4 * size
    weight = max(1, len(listed) / size)
    return words, [_Effect(each, 1) for each in certain] + [_Effect(each, weight) for each in sampled]


def _changes(predictor: Predictor, hands: Hands | None, texts: list[str]) -> list[float]:
    """The confidence of each correction that would change a text's end. Without `hands` it has no taps."""
    decisions = [
        (text, predictor.decide(text, hands.careful_taps(text) if hands else None)) for text in texts
    ]
    rules = predictor.rules
    return [made.confidence for text, made in decisions if is_changed(text, corrected(text, made, rules))]


def _in_sentences(words: list[str], messages: Iterator[str]) -> list[str]:
    """Each word after the first half of a message."""
    starts = [m[: m.rfind(" ", 0, len(m) // 2) + 1] for m in islice(messages, len(words))] or [""]
    return [start + word for word, start in zip(words, cycle(starts))]


def _helps(predictor: Predictor, messages: Iterator[str]) -> tuple[int, int, list[_Effect]]:
    """How many words inexact thumbs typed, how many of them wrongly, and what each correction did."""
    rules, hands = predictor.rules, Hands(predictor.model.layout, predictor.rules)
    words, raw_errors, helps = 0, 0, []

    def finish(meant: str, text: str, taps: Taps) -> str:
        mended = corrected(text, decision := predictor.decide(text, taps), rules)
        if mended != text:
            added = word_errors(mended, meant, rules) - word_errors(text, meant, rules)
            helps.append(_Effect(decision.confidence, added))
        return mended

    for message in messages:
        if words >= _THUMBED_WORDS:
            break
        presses = hands.presses(message)
        words += len(rules.word_spans(message))
        raw_errors += word_errors(type_presses(presses, rules, lambda text, _: text), message, rules)
        type_presses(presses, rules, partial(finish, message))
    return words, raw_errors, helps
