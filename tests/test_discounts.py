import random

import pytest
from conftest import bar, quick_model, write_documents

import kbpredict
from kbpredict import Predictor, TextOptions


def chats(seed, count=40):
    rng = random.Random(seed)
    places = ["home", "home", "work", "school"]
    return [[f"see you at {rng.choice(places)}" for _ in range(5)] for _ in range(count)]


def model_of(folder, sources, **options):
    files = [write_documents(folder / f"{number}.txt", source) for number, source in enumerate(sources)]
    kbpredict.lsm(files, folder / "run", TextOptions("en", **options))
    return Predictor(kbpredict.train_lm(folder / "run", steps=150))


CAMP_IN_ONE_SOURCE = [[["see you at camp"] * 5] * 80, *(chats(seed, 25) for seed in range(4))]


def test_a_word_that_one_source_repeats_does_not_lead_but_is_still_completed(tmp_path):
    predictor = model_of(tmp_path, CAMP_IN_ONE_SOURCE, public=True)
    assert set(bar(predictor, "see you at ")) == {"home", "work", "school"}
    assert bar(predictor, "see you at ca")[0] == "camp"


def test_a_word_that_a_few_documents_repeat_does_not_lead(tmp_path):
    documents = [["see you at camp"] * 150] * 3 + chats(1, 100)
    predictor = Predictor(quick_model(tmp_path, documents, 150, language="en", public=True))
    assert bar(predictor, "see you at ")[0] == "home"


@pytest.mark.parametrize(
    ("sources", "options"),
    [
        ([[["see you at camp"] * 5] * 100, chats(1, 20), chats(2, 20)], {"public": True}),
        (CAMP_IN_ONE_SOURCE, {"personal": True}),
    ],
)
def test_the_main_source_and_a_personal_model_keep_their_words(tmp_path, sources, options):
    assert bar(model_of(tmp_path, sources, **options), "see you at ")[0] == "camp"


def test_an_unlisted_word_near_a_much_likelier_listed_one_is_never_offered(tmp_path):
    right = ["definitely", "tomorrow", "until", "necessary", "because"]
    wrong = ["definatly", "definatley", "tommorow", "untill", "neccesary", "becuase"]
    (tmp_path / "words.txt").write_text("\n".join([*right, "it", "is"]))
    documents = [[f"it is {word}" for word in right]] * 200 + [
        [f"it is {w}" for w in [*wrong, "defenestrated"]]
    ] * 4
    predictor = Predictor(
        quick_model(tmp_path, documents, language="en", public=True, words=tmp_path / "words.txt")
    )
    offered = {word.lower() for typed in ["", *wrong] for word in bar(predictor, f"it is {typed[:-1]}", 50)}
    assert offered >= {*right, "defenestrated"} and offered.isdisjoint(wrong)
