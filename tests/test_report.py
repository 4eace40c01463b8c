import hashlib
import random
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from conftest import assert_refused, quick_model, run_cli, topical_documents, write_documents

import kbpredict
from kbpredict.modelfile.model import MODEL_FILE
from kbpredict.report.intervals import Ratio, difference

SCRIPT = """so</span></title><script>alert("it's")</script> <img src> &amp;"""
HOSTILE_NAME = """<script>document.title="run"<b> 'a' &amp; "b\""""
RARE = "zanzibarq"


def documents_with_rare_words(count=60):
    """Every document has a word of its own, so the dev text has some whichever are held out."""
    return [
        [*document, f"We saw {RARE}{chr(97 + number // 26)}{chr(97 + number % 26)} there."]
        for number, document in enumerate(topical_documents(count))
    ]


def report(runs, folder, **options):
    return kbpredict.write_report(runs, folder / "report.html", **options)


def figure(pattern, text):
    return float(re.search(pattern, text).group(1).replace(",", "").replace("−", "-"))


def rewrite_history(run, folder, losses=None, epochs=None):
    copy = shutil.copytree(run, folder / "copy")
    model = MODEL_FILE.read(copy / "model.safetensors")
    model.training["epochs"] = epochs or model.training["epochs"]
    model.training["checks"] = [
        {"steps": i + 1, "dev_loss": loss} for i, loss in enumerate(losses or [4, 3, 2, 1])
    ]
    MODEL_FILE.write(copy / "model.safetensors", model)
    return copy


@pytest.fixture
def show(browser):
    """Opens a report, and fails the test if the page asks for anything or is refused anything."""
    context, events = browser.new_context(), []
    context.on("request", lambda request: request.is_navigation_request() or events.append(request.url))
    context.on("console", lambda message: events.append(message.text))

    def show(file):
        page = context.new_page()
        page.goto(file.as_uri())
        return page

    yield show
    context.close()
    assert not events


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    (folder / "block.txt").write_text("guitar\n")
    run = quick_model(folder, documents_with_rare_words(), block=folder / "block.txt").parent
    kbpredict.train_embeddings(run, steps=30)
    return run


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    return quick_model(tmp_path_factory.mktemp("public"), documents_with_rare_words(), public=True).parent


@pytest.fixture(scope="module")
def fresh_text(tmp_path_factory):
    """The topics' words in sentences that no run has seen."""
    rng = random.Random(1)
    words = " ".join(message for document in topical_documents(6) for message in document).split()
    documents = [[" ".join(rng.sample(words, 9)) for _ in range(2)] for _ in range(22)]
    return write_documents(tmp_path_factory.mktemp("fresh") / "fresh.txt", documents)


def test_the_command_writes_one_page_with_the_verdict_first_and_leaves_the_run_alone(run, tmp_path, show):
    def digests():
        return {p: hashlib.sha256(p.read_bytes()).digest() for p in run.rglob("*") if p.is_file()}

    before, file = digests(), tmp_path / "page.html"
    result = run_cli("report", run, "-o", file)
    assert result.returncode == 0, result.stderr
    assert digests() == before
    assert list(tmp_path.iterdir()) == [file]
    assert str(run.parent) not in file.read_text("utf-8")

    page = show(file)
    assert page.locator("h2").first.inner_text() == "Verdict"
    assert "points more than a word-frequency list" in page.inner_text(".lead")
    assert page.locator("svg.line").count() == 2
    assert all(chart.get_attribute("aria-label") for chart in page.locator("svg[role=img]").all())
    assert "garlic" in page.inner_text(".categories")
    assert page.locator(".messages").count() == 0
    assert "default-src 'none'" in page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")


def test_the_figures_are_those_of_evaluate_and_perplexity(either_run, fresh_text, tmp_path, show):
    verdict = show(report(either_run, tmp_path, text=fresh_text)).inner_text(".verdict")
    figures = kbpredict.keystrokes(either_run, fresh_text)
    assert figure(r"saves ([\d.]+)%", verdict) == pytest.approx(figures["keystroke_savings"], abs=0.06)
    assert figure(r"possible ([\d.]+)%", verdict) == pytest.approx(figures["ceiling"], abs=0.06)
    perplexity = kbpredict.perplexity(either_run, fresh_text).perplexity
    assert figure(r"Perplexity\s+([\d.,]+)", verdict) == pytest.approx(perplexity, rel=1e-3, abs=0.06)
    size = (either_run / "model.safetensors").stat().st_size
    assert figure(r"([\d.]+) MB", verdict) == pytest.approx(size / 1e6, abs=0.006)


def test_the_frequency_list_offers_the_commonest_completions(tmp_path, show):
    counts = {"the": 32, "they": 16, "then": 8, "there": 4, "theory": 2, "apple": 1}
    words = [word for word, count in counts.items() for _ in range(count)]
    model = quick_model(tmp_path, [[" ".join(words)]], public=True)
    text = write_documents(tmp_path / "typed.txt", [["they there apple theory"]])
    verdict = show(report(model, tmp_path, text=text)).inner_text(".verdict")
    # Picked after no letter, "the", "a" and "theo"; the last has no space to gain.
    assert figure(r"Frequency list\s+([\d.]+)%", verdict) == round(100 * (4 + 2 + 4 + 1) / 23, 1)


def test_withheld_words_are_counted_and_shown_only_when_asked_for(private, tmp_path, show):
    file = report(private, tmp_path)
    assert RARE not in file.read_text("utf-8")
    assert figure(r"Different words: (\d+)", show(file).inner_text(".lacking")) >= 3
    assert RARE in show(report(private, tmp_path, samples=True)).inner_text(".lacking")


def test_a_public_run_lists_what_it_lacks_of_its_own_dev_text_alone(public, private, tmp_path):
    assert RARE in report(public, tmp_path).read_text("utf-8")
    text = write_documents(tmp_path / "Chat with Quillon.txt", [["Tell Quillon about the soup."]])
    assert "quillon" not in report(public, tmp_path, text=text).read_text("utf-8").lower()
    page = report([public, private], tmp_path).read_text("utf-8")
    assert set(re.findall(rf"{RARE}\w+", page)) <= set(kbpredict.Predictor(public).model.lexicon.words)


def test_a_personal_models_words_are_shown_only_when_asked_for(public, tmp_path):
    run = shutil.copytree(public, tmp_path / "run")
    MODEL_FILE.write(run / "model.safetensors", replace(kbpredict.Predictor(run).model, personal=True))
    telling = re.compile(f"{RARE}|Marta|violin|garlic|passport")
    assert not telling.search(report(run, tmp_path).read_text("utf-8"))
    assert telling.search(report(run, tmp_path, samples=True).read_text("utf-8"))


def test_samples_mark_the_saved_letters_and_hold_no_secret(run, tmp_path, show):
    messages = ["Thank you very much, Quillon", "Write to hushhush@example.org about the soup"]
    file = report(run, tmp_path, text=write_documents(tmp_path / "t.txt", [messages]), samples=True)
    page = show(file)
    assert page.locator(".messages span").all_inner_texts() == messages[:1]
    marked = page.locator(".messages mark").all_inner_texts()
    assert marked[1:] == ["you", "very", "much"]
    assert "hushhush" not in page.inner_text("body")


def test_blocked_words_stay_off_the_map_and_the_categories(private, tmp_path, show):
    page = show(report(private, tmp_path))
    for part in (".map", ".categories"):
        assert "violin" in page.text_content(part)
        assert "guitar" not in page.text_content(part)
    assert "newer than the model" in page.inner_text(".topics")
    assert (
        len(set(page.eval_on_selector_all(".map path", "all => all.map(p => getComputedStyle(p).fill)"))) > 2
    )


def test_markup_in_a_corpus_a_message_and_a_name_stays_text(tmp_path, show):
    documents = [*topical_documents(60), *[[SCRIPT] * 4] * 20]
    run = quick_model(tmp_path, documents, verbatim=True).parent.rename(tmp_path / HOSTILE_NAME)
    kbpredict.train_embeddings(run, steps=30)
    messages = [SCRIPT, "שלום <b>עולם</b> and the soup"]
    text = write_documents(tmp_path / "typed.txt", [messages])
    for runs in (run, [run, run / "model.safetensors"]):
        page = show(report(runs, tmp_path, text=text, samples=True))
        assert page.locator("script, img, .messages b").count() == 0
        assert HOSTILE_NAME in page.title()
        assert HOSTILE_NAME in page.locator("h1, h2").all_inner_texts()
        assert set(page.locator(".messages span").all_inner_texts()) == set(messages)
        assert page.locator(".messages span:dir(rtl)").first.inner_text() == messages[1]
        for part in (".map", ".categories"):
            assert "<script>" in page.text_content(part)


def test_the_page_fits_a_phone_and_follows_its_theme(private, public, tmp_path, show):
    page = show(report([private, public], tmp_path, samples=True))
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light


def test_runs_side_by_side_have_an_interval_for_each_difference(
    run, private, public, fresh_text, tmp_path, show
):
    page = show(report([run, run / "model.safetensors", private], tmp_path, text=fresh_text))
    same, other, _ = page.locator("#differences tr:has(td)").all()
    saved, _, perplexity = same.locator("td").all_inner_texts()[:3]
    assert saved.split() == ["+0.00", "may", "be", "chance", "+0.00", "to", "+0.00"]
    assert "+0.0 to +0.0" in perplexity
    change, low, high = (
        figure("(.*)", n) for n in re.findall(r"[+−][\d.]+", other.locator("td").first.inner_text())
    )
    first, last = (kbpredict.keystrokes(r, fresh_text)["keystroke_savings"] for r in (run, private))
    assert change == pytest.approx(last - first, abs=0.02)
    assert low < change < high
    assert "by document" in page.inner_text("footer")
    assert "not comparable" in show(report([private, public], tmp_path)).inner_text("#differences")


def test_intervals_hold_the_true_difference_when_a_documents_messages_are_alike():
    rng, unit_of, ones = np.random.default_rng(0), np.repeat(np.arange(40), 10), np.ones(400)
    held = 0
    for _ in range(60):
        hardness, gain = rng.normal(0, 50, 400), rng.normal(1, 1, 40)[unit_of]
        low, high = difference(Ratio(hardness + gain, ones), Ratio(hardness, ones), unit_of).interval
        assert high - low < 1
        held += low < 1 < high
    assert held >= 52


def test_runs_are_not_compared_on_text_that_one_trained_on(run, private, text_file, tmp_path):
    with pytest.raises(kbpredict.KbpredictError, match="share too little dev text"):
        report([run, private], tmp_path)
    for text in (text_file, shutil.copy(text_file, tmp_path / "copy.txt")):
        with pytest.raises(kbpredict.KbpredictError, match="trained on that text"):
            report([run, private], tmp_path, text=text)


def test_figures_on_training_text_are_said_to_be(run, tmp_path, show):
    tiny = quick_model(tmp_path, [["the soup is hot", "the bread is hot"]], public=True).parent
    verdict = show(report(tiny, tmp_path)).inner_text(".verdict")
    assert "measured on training text" in verdict
    assert re.search(r"more text help\?\s+Yes", verdict)
    with pytest.raises(kbpredict.KbpredictError, match="may have trained on its dev text"):
        report([run, tiny], tmp_path)


@pytest.mark.parametrize(
    ("history", "answer", "evidence"),
    [
        ({"epochs": 0.1}, "Yes", "time ran out"),
        ({"epochs": 30}, "No", "limit of epochs"),
        ({"epochs": 0.1, "losses": [4, 3, 3.1, 3.2, 2.9]}, "No", "stopped falling"),
    ],
)
def test_more_minutes_are_advised_only_if_time_ended_training(
    private, tmp_path, show, history, answer, evidence
):
    minutes = show(report(rewrite_history(private, tmp_path, **history), tmp_path)).locator(".advice").last
    assert minutes.locator(".answer").inner_text() == answer
    assert evidence in minutes.locator("ul").inner_text()


def test_more_text_is_not_advised_before_the_network_has_read_what_it_has(run, tmp_path, show):
    assert (
        show(report(rewrite_history(run, tmp_path, epochs=0.1), tmp_path)).inner_text(".answer") == "Not yet"
    )


def test_a_model_without_its_run_needs_text_and_says_what_is_left_out(run, fresh_text, tmp_path, show):
    assert_refused(run_cli("report", run / "coreml", "-o", tmp_path / "r.html"), "give --text")
    page = show(report(run / "coreml", tmp_path, text=fresh_text))
    assert "without its run folder" in page.inner_text(".warning")
    assert page.locator(".categories, .map").count() == 0


def test_stages_that_are_missing_or_newer_than_the_model_are_left_out(private, tmp_path, show):
    copy = shutil.copytree(private, tmp_path / "run")
    (copy / "embeddings.safetensors").unlink()
    assert "no semantic embeddings" in show(report(copy, tmp_path)).inner_text(".topics")
    kbpredict.lsm(
        write_documents(tmp_path / "new.txt", [["quillon sings"]] * 5),
        copy,
        kbpredict.TextOptions(public=True),
    )
    page = show(report(copy, tmp_path))
    assert "corpus is newer than its model" in page.inner_text(".warning")
    assert "quillon" not in page.content()


def test_a_long_text_is_sampled(run, tmp_path, show):
    text = write_documents(tmp_path / "long.txt", [["Thank you very much for the"] * 5_000])
    about = show(report(run / "model.safetensors", tmp_path, text=text)).inner_text("#text")
    assert 15_000 <= figure(r"([\d,]+) words", about) < 15_500
    assert "a random sample" in about


def test_only_a_report_or_an_empty_file_is_replaced(run, tmp_path):
    mine = tmp_path / "mine.html"
    mine.write_text("<!doctype html>\nmine")
    assert_refused(run_cli("report", run, "-o", mine), "other than a kbpredict report")
    assert mine.read_text() == "<!doctype html>\nmine"
    for file, problem in ((tmp_path, "other than"), (tmp_path / "no" / "r.html", "folder does not exist")):
        with pytest.raises(kbpredict.KbpredictError, match=problem):
            kbpredict.write_report(run, file)
    mine.write_text("")
    with pytest.raises(kbpredict.KbpredictError, match="no words to type"):
        kbpredict.write_report(run, mine, text=write_documents(tmp_path / "marks.txt", [["?!"]]))
    assert "Verdict" in kbpredict.write_report(run, mine).read_text("utf-8")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "kbpredict", "report", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--samples" in result.stdout
    assert not re.search(r"\| +(torch|numpy|jinja2|sklearn)$", result.stderr, re.MULTILINE)
