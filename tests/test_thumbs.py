"""Correcting what inexact thumbs type: taps, runs of words, case, and the word before."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from conftest import bar
from golden import answers
from hypothesis import given, settings
from hypothesis import strategies as st
from languages import MESSAGES

import kbpredict
from kbpredict.evaluate.thumbs import Hands, corrected, type_presses, word_errors
from kbpredict.export.generated import generated_files
from kbpredict.predict.decoding.beam import Beam
from kbpredict.predict.step import Step

ROWS = [("qwertyuiop", 0), ("asdfghjkl", 0.5), ("zxcvbnm", 1.5)]
CENTRES = {key: (indent + x, y) for y, (row, indent) in enumerate(ROWS) for x, key in enumerate(row)}


def exact(text):
    return [CENTRES.get(letter.lower()) for letter in text.split()[-1]]


def ended(predictor, text, taps=None):
    return corrected(text, predictor.suggest(text, taps=taps), predictor.rules)


@pytest.mark.parametrize("with_taps", [False, True])
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Inlikentobplay", "I like to play"),
        ("so whatareyou", "so what are you"),
        ("the enviroment", "the environment"),
        ("it is definately", "it is definitely"),
        ("see you tpmprriw", "see you tomorrow"),
        ("Tehre", "There"),
        ("I want ti", "I want to"),
        ("that would br", "that would be"),
        ("thanks alot", "thanks a lot"),
        ("and then i", "and then I"),
        ("see you on friday", "see you on Friday"),
        ("my new iphone", "my new iPhone"),
        ("Were going", "We're going"),
        ("Its a", "It's a"),
        ("I’m sure. Lets go", "I’m sure. Let’s go"),
        ("I ha e", "I have"),
    ],
)
def test_a_word_that_ends_is_mended(starter, text, meant, with_taps):
    assert ended(starter, text, exact(text) if with_taps else None) == meant


@pytest.mark.parametrize(
    "text",
    [
        "hey wyd",
        "he has rizz",
        "I saw cath",
        "they were going",
        "on its way",
        "we march",
        "heyyyyyyyyyyy",
        "OK THX",
    ],
)
def test_what_is_typed_exactly_stays(starter, text):
    assert ended(starter, text, exact(text)) == text


def test_the_side_of_the_key_that_was_hit_decides(starter):
    def leaning(by):
        taps = exact("hpt")
        taps[1] = (taps[1][0] + by, 0)
        return starter.decide("it is too hpt", taps)

    assert leaning(-0.45).autocorrect == "hot"
    assert leaning(-0.45).confidence > leaning(0).confidence
    near_i, near_o = ([CENTRES["l"], (x, 0.55), CENTRES["v"], CENTRES["e"]] for x in (7.05, 7.95))
    first = [starter.suggest("we lkve", taps=taps).suggestions[0].text for taps in (near_i, near_o)]
    assert first == ["live", "love"]


def test_taps_mend_a_listed_word_that_letters_alone_would_leave(starter):
    taps = exact("food")
    taps[0] = (3.98, 1)
    assert starter.suggest("have a food").autocorrect is None
    assert starter.suggest("have a food", taps=taps).autocorrect == "good"


def test_a_revision_replaces_the_end_of_the_text_and_may_mend_both_words(starter):
    reply = starter.suggest("Hello. Were goimg")
    assert (reply.revision.replaces, reply.revision.text) == ("Were goimg", "We're going")
    assert reply.autocorrect == "going"
    [answer] = answers(starter, [{"text": "Were going"}])
    assert answer["revision"] == {"replaces": "Were going", "text": "We're going"}
    assert all(
        starter.suggest(text).revision is None for text in ("Were  going", "Were\ngoing", "#Were going")
    )


def test_undoing_ends_a_revision_or_a_capital(pupil):
    pupil.undo("Were")
    for _ in range(3):
        pupil.undo("friday")
    assert pupil.suggest("Were going").revision is None
    assert pupil.suggest("on friday").autocorrect is None


def test_a_run_of_words_may_hold_the_users_own_but_no_forgotten_one(pupil):
    pupil.add("Thandiwe")
    pupil.forget("play")
    assert bar(pupil, "I will callnthandiwe")[0] == "call Thandiwe"
    assert not any("play" in words.split() for words in bar(pupil, "Inlikentobplay", 10))


def test_a_model_without_a_threshold_revises_nothing(starter_model):
    model = replace(starter_model, tuning=replace(starter_model.tuning, autocorrect_threshold=None))
    assert [ended(kbpredict.Predictor(model), text) for text in ("Were going", "i")] == ["Were going", "i"]


def test_inexact_thumbs_are_left_with_few_wrong_words(tmp_path):
    (tmp_path / "t.txt").write_text("\n".join(MESSAGES))
    figures = kbpredict.keystrokes(None, tmp_path / "t.txt")
    assert figures["raw_errors"] > 25
    assert figures["word_errors"] <= figures["errors_with_case"] < 6


def test_word_errors_count_words_put_in_taken_out_and_changed(starter):
    assert word_errors("i seenyou the tomorrow, ok", "I see you tomorrow OK", starter.rules) == 2
    assert word_errors("", "one two", starter.rules) == 2


@settings(max_examples=20)
@given(st.sampled_from(MESSAGES), st.integers(0, 1000))
def test_key_by_key_gives_the_same_reply_as_the_whole_word_at_once(starter, starter_model, message, seed):
    afresh = kbpredict.Predictor(starter_model) if seed % 4 == 0 else None

    def finish(text, taps):
        whole = (afresh or starter).suggest(text, taps=taps)
        starter.suggest(text + "zq", taps=[*taps, None, None])
        for typed in range(1, len(taps) + 1):
            reply = starter.suggest(text[: len(text) - len(taps) + typed], taps=taps[:typed])
        assert reply == whole
        return text

    presses = Hands(starter_model.layout, starter.rules).presses(message[:24] + " " * seed)
    type_presses(presses[:24], starter.rules, finish)


def test_a_key_extends_the_beam_by_one_step(pupil, monkeypatch):
    text = "whatareyoudoingtonight"
    pupil.suggest(text[:-1])
    steps, extend = [], Beam._extend
    monkeypatch.setattr(Beam, "_extend", lambda *arguments: steps.append(1) or extend(*arguments))
    assert bar(pupil, text)[0] == "what are you doing tonight"
    assert len(steps) <= 2  # one for each depth of search


def test_the_network_rescores_a_close_choice_in_a_few_steps(starter_model, monkeypatch):
    def probabilities(**tuning):
        predictor = kbpredict.Predictor(
            replace(starter_model, tuning=replace(starter_model.tuning, **tuning))
        )
        predictor.suggest("I will ")
        steps.clear()
        return {s.text: s.probability for s in predictor.suggest("I will fomthat").suggestions}

    steps, logits = [], Step.logits
    monkeypatch.setattr(Step, "logits", lambda *arguments: steps.append(1) or logits(*arguments))
    by_ngrams = probabilities(rescoring_margin=1e-6, most_rescored=1)
    assert not steps
    rescored = probabilities(rescoring_margin=1e-6, most_rescoring_passes=2)
    assert 0 < len(steps) <= 2
    assert rescored != pytest.approx(by_ngrams, rel=1e-4)


@pytest.mark.parametrize("length", [48, 49, 96, 200])
def test_a_long_run_of_letters_takes_a_bounded_search(starter, monkeypatch, length):
    steps, extend = [], Beam._extend
    monkeypatch.setattr(Beam, "_extend", lambda *arguments: steps.append(1) or extend(*arguments))
    for letters in ("inanitis", "жизнь"):
        reply = starter.suggest((letters * 40)[:length], taps=[(4, 1)] * length)
        assert all(0 <= suggestion.probability <= 1 for suggestion in reply.suggestions)
    assert len(steps) <= (4 * length if length <= 48 else 0)


@pytest.mark.parametrize(
    "taps",
    [
        [],
        [(4, 0)],
        [(4, 0)] * 9,
        [None] * 5,
        [(1e308, -1e308)] * 5,
        [(math.nan, math.inf)] * 5,
        [(40, 9)] * 5,
    ],
)
def test_taps_that_cannot_be_the_words_are_ignored(starter, taps):
    assert starter.suggest("I'll be tehre", taps=taps) == starter.suggest("I'll be tehre")


@pytest.mark.parametrize(
    "taps",
    ["1", "{}", "[1]", "[[1]]", "[[1, 2, 3]]", '[[1, "2"]]', "[[true, 2]]", "[[NaN, 2]]", "[[1e999, 2]]"],
)
def test_taps_of_the_wrong_type_get_an_error(starter, taps):
    [answer] = answers(starter, [{"text": "a", "taps": json.loads(taps)}])
    assert "taps must be" in answer["error"]


@pytest.mark.parametrize("taps", [5, "teh", [1, 2, 3], [(1,)] * 3, [("1", "2")] * 3, [(10**400, 0)] * 3])
def test_taps_of_the_wrong_type_are_refused_by_the_api(starter, taps):
    with pytest.raises(kbpredict.KbpredictError, match="taps must be"):
        starter.suggest("teh", taps=taps)


def test_taps_may_be_an_array(starter):
    taps = [(4.0, 0.0), (2.0, 0.25), (5.5, 1.0)]
    assert starter.suggest("teh", taps=np.array(taps)) == starter.suggest("teh", taps=taps)


def test_swift_has_pythons_constants():
    for path, source in generated_files().items():
        assert path.read_text(encoding="utf-8") == source, "run python -m kbpredict.export.generated"
