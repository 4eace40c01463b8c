import json
from dataclasses import replace

import pytest
from conftest import TOPICS, bar, quick_model, run_cli, topical_documents, write_documents
from hypothesis import given, settings
from hypothesis import strategies as st

import kbpredict
from kbpredict.evaluate.calibration import calibrate
from kbpredict.evaluate.thumbs import Hands
from kbpredict.modelfile.runfolder import STARTER
from kbpredict.predict.step import Step

WORDS = st.sampled_from(
    ["I", "we", "saw", "the", "Zorblat", "teh", "film", "it’s", ".", "👍", "\n", "", "naïve", "a@b.org"]
)
TEXTS = st.lists(WORDS, max_size=150).map(" ".join)


def test_the_starter_model_fits_in_8_mb():
    assert STARTER.stat().st_size <= 8_000_000


def test_a_reply_says_what_kind_each_suggestion_is(starter):
    assert {(s.kind, s.replaces) for s in starter.suggest("see you ").suggestions} == {("next", "")}
    assert starter.suggest("see you tomor").suggestions[0].kind == "completion"
    reply = starter.suggest("I'll be tehre")
    best = reply.suggestions[0]
    assert (best.text, best.kind, best.replaces, reply.autocorrect) == (
        "there",
        "correction",
        "tehre",
        "there",
    )
    assert best.probability > 0.9


@pytest.mark.parametrize(
    ("text", "meant"),
    [("see you tonorr", "tomorrow"), ("it is very imoort", "important"), ("it was definately", "definitely"),
     ("happy birhtdsy", "birthday"), ("see you tommorow", "tomorrow"), ("I did'nt", "didn't")],
)  # fmt: skip
def test_half_typed_and_twice_mistyped_words_are_corrected(starter, text, meant):
    assert bar(starter, text)[0] == meant


def test_corrections_are_ranked_in_context(starter):
    assert bar(starter, "I want to go hpme")[0] == "home"
    assert bar(starter, "thank you very mjch")[0] == "much"
    assert bar(starter, "a cup of coffee and a piece of cqke")[0] == "cake"
    assert bar(starter, "I had a great tlme")[0] == "time"


@pytest.mark.parametrize(
    ("options", "text", "meant"),
    [
        ({"layout": "qwerty"}, "tip", "top"),
        ({"layout": "qwerty"}, "xoo", "zoo"),
        ({"language": "de"}, "xoo", "yoo"),
        ({"language": "fr"}, "xoo", "woo"),
        ({"layout": "ЙЦУКЕН"}, "кпт", "кот"),
    ],
)
def test_the_nearer_key_of_the_layout_wins(tmp_path, options, text, meant):
    (tmp_path / "words.txt").write_text("top\ntap\nzoo\nyoo\nwoo\nкот\nкут\n", encoding="utf-8")
    model = quick_model(tmp_path, [["hello there"]], words=tmp_path / "words.txt", public=True, **options)
    assert bar(kbpredict.Predictor(model), text)[0] == meant


def test_a_layout_is_a_small_file(tmp_path):
    (tmp_path / "abc.toml").write_text('rows = ["abcdefghi", "jklmnopqr", "stuvwxyz"]')
    (tmp_path / "words.txt").write_text("bat\nrat\n")
    options = {"words": tmp_path / "words.txt", "layout": str(tmp_path / "abc.toml")}
    predictor = kbpredict.Predictor(quick_model(tmp_path, [["hello there"]], **options))
    assert (bar(predictor, "cat")[0], bar(predictor, "qat")[0]) == ("bat", "rat")


@given(st.text("abcdefghilmnoprstu", max_size=7), st.integers(0, 30))
def test_any_number_of_slots_gives_the_head_of_one_ranking(starter, typed, k):
    few, many = (starter.suggest(f"we went to the {typed}", slots).suggestions for slots in (k, 40))
    assert [s.text for s in few] == [s.text for s in many[:k]]
    assert len({s.text for s in many}) == len(many)
    assert [s.probability for s in many] == sorted((s.probability for s in many), reverse=True)
    assert sum(s.probability for s in many) <= 1.001


@given(st.sampled_from(["together", "probably", "something", "understand", "computer"]), st.integers(0, 5))
def test_completions_keep_their_order_from_one_letter_to_the_next(starter, word, letters):
    def completions(typed):
        return [w for w in bar(starter, f"it is {typed}", 8) if w.startswith(longer) and w != longer]

    longer = word[: letters + 1]
    still_fitting = completions(word[:letters])
    assert completions(longer)[: len(still_fitting)] == still_fitting


@settings(max_examples=25)
@given(TEXTS, TEXTS, TEXTS)
def test_editing_in_the_middle_gives_the_same_reply_as_typing_afresh(starter, starter_model, start, old, new):
    starter.suggest(f"{start} {old}")
    assert starter.suggest(f"{start} {new}") == kbpredict.Predictor(starter_model).suggest(f"{start} {new}")


def test_the_network_takes_no_more_steps_for_a_key_after_a_long_text(pupil, monkeypatch):
    steps, advance = [], Step.advance
    monkeypatch.setattr(Step, "advance", lambda *arguments: steps.append(1) or advance(*arguments))
    text = "we went to the shop and " * 20_000
    pupil.suggest(text)
    assert len(steps) < 130
    steps.clear()
    for word in ["then", "we", "all", "went", "home"] * 60:
        pupil.suggest(text := f"{text}{word} ")
    assert len(steps) < 1.25 * 300


@given(st.text(st.characters() | st.sampled_from("ab '’\n.\u0301\u200d\ud800"), max_size=30))
def test_any_text_gets_a_reply_that_replaces_only_its_end(starter, text):
    assert all(text.endswith(s.replaces) for s in starter.suggest(text, 3, [text]).suggestions)
    assert sum(starter.next_letters(text).values()) == pytest.approx(1)


def test_the_next_letters_follow_the_likely_words(starter):
    assert starter.next_letters("thank yo")["u"] > 0.95
    assert sum(map(starter.next_letters("thank you").get, " .,?")) > 0.9
    assert next(iter(starter.next_letters("thank you very "))) == "m"
    assert all(starter.next_letters("a zxq")[letter] > 0 for letter in "abcdefghijklmnopqrstuvwxyz")


def test_what_was_said_earlier_raises_its_words(starter, pupil):
    earlier = "The plumber came about the leak."
    assert "plumber" not in bar(starter, "I will pay the pl")
    assert "plumber" in bar(starter, f"{earlier}\nI will pay the pl")
    assert "plumber" in bar(starter, "I will pay the pl", context=[earlier])
    pupil.learn(earlier)
    assert "plumber" in bar(pupil, "I will pay the pl")


def test_a_new_name_in_the_field_is_offered_again_but_a_slip_is_not(starter):
    assert bar(starter, "I saw Oyelaran and called Oyel")[0] == "Oyelaran"
    assert "freind" not in bar(starter, "my freind and your frei")


def test_blocking_can_be_replaced_or_switched_off(tmp_path):
    def offered(text, *options):
        return run_cli("suggest", "--text", text, "-k", 5, *options).stdout.split()

    (tmp_path / "block.txt").write_text("# ours\r\nTomorrow\r\n\r\nbrocc*\r\n", encoding="utf-8-sig")
    assert "shit" in offered("oh shi", "--no-block")
    assert "shit" in offered("oh shi", "--block", tmp_path / "block.txt")
    assert not {"tomorrow", "tomorrow's"} & set(offered("see you tomor", "--block", tmp_path / "block.txt"))
    assert "broccoli" not in offered("I eat brocc", "--block", tmp_path / "block.txt")


def test_the_english_block_list_does_not_censor_other_languages(tmp_path):
    swedish = kbpredict.Predictor(quick_model(tmp_path, [["det är slut"]], language="sv", public=True))
    assert bar(swedish, "det är slu") == ["slut"]


def test_autocorrect_is_calibrated_on_unknown_words_too(tmp_path):
    def threshold(name, **options):
        return kbpredict.Predictor(
            quick_model(tmp_path / name, topical_documents(400), steps=100, public=True, **options)
        ).model.tuning.autocorrect_threshold

    # A doubled letter looks like a slip to any network, however few steps there was time for.
    stems = " ".join(TOPICS.values()).split()
    inventive = [
        [*document, f"I really like the {stem[:2] + stem[1:]}."]
        for document, stem in zip(topical_documents(len(stems), seed=1), stems, strict=True)
    ]
    assert threshold("settled") is not None
    assert threshold("inventive", dev=write_documents(tmp_path / "dev.txt", inventive)) is None


def test_a_model_without_a_threshold_corrects_but_never_autocorrects(starter_model):
    model = replace(starter_model, tuning=replace(starter_model.tuning, autocorrect_threshold=None))
    reply = kbpredict.Predictor(model).suggest("I'll be tehre")
    assert (reply.suggestions[0].text, reply.autocorrect) == ("there", None)


def test_too_little_dev_text_for_plain_words_can_show_that_tapped_ones_are_safe(starter_model):
    off = replace(starter_model, tuning=replace(starter_model.tuning, autocorrect_threshold=None))
    messages = ["thank you very much for coming to see us today"] * 70
    tuning = calibrate(off, messages)[0].tuning
    assert tuning.autocorrect_threshold is None and tuning.tapped_threshold
    assert not calibrate(off, messages[:50])[0].tuning.autocorrects


def test_a_tapped_threshold_corrects_only_words_whose_keys_all_have_taps(starter_model):
    tuning = replace(starter_model.tuning, autocorrect_threshold=None, tapped_threshold=0.9)
    predictor = kbpredict.Predictor(replace(starter_model, tuning=tuning))
    hands = Hands(starter_model.layout, starter_model.rules)

    def autocorrect(text, untapped=0):
        taps = hands.careful_taps(text)
        reply = predictor.suggest(text, taps=[None] * untapped + taps[untapped:])
        return reply.revision or reply.autocorrect

    assert [autocorrect("see you tomorrpw", untapped) for untapped in (0, 1, 8)] == ["tomorrow", None, None]
    assert autocorrect("see you tömorrow") is autocorrect("Were going") is None


def test_evaluate_counts_keystrokes_as_a_perfect_typist_spends_them(run, tmp_path):
    # Tell is offered at once and saves 4, Marta 5 and about 4, having no space after it. Qq saves none of 1.
    (tmp_path / "t.txt").write_text("Tell Marta about\nQq\n")
    figures = json.loads(run_cli("evaluate", run, tmp_path / "t.txt", "--json", "--slots", 5).stdout)
    assert figures["keystroke_savings"] == round(100 * 13 / 18, 2)
    assert figures["ceiling"] == round(100 * 14 / 18, 2)
    assert (figures["words"], figures["top5"], figures["right_case"]) == (4, 75, 100)


def test_evaluate_reports_what_autocorrect_mends_and_harms(tmp_path):
    (tmp_path / "t.txt").write_text("thank you very much for coming today\nI'll be tehre\n")
    figures = kbpredict.keystrokes(None, tmp_path / "t.txt")
    assert figures["autocorrect_changed"] == 10
    assert figures["typos"] == 6 and figures["autocorrect_mended"] >= 50


def test_nearly_every_slip_of_a_common_word_is_offered_its_correction(tmp_path):
    lines = [
        "thank you very much for coming today",
        "would you like something to drink",
        "what time does it start",
    ]
    (tmp_path / "t.txt").write_text(
        "\n".join(line + ending for line in lines for ending in ("", ".", "!", "?"))
    )
    assert kbpredict.keystrokes(None, tmp_path / "t.txt")["typo_top3"] > 90
