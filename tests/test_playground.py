import json
import os
import re
import shutil
import signal
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from conftest import TOPICS, assert_refused, bar, quick_model, run_cli
from playgrounds import serving
from playwright.sync_api import expect

import kbpredict
from kbpredict.evaluate.typist import Typist
from kbpredict.modelfile.model import MODEL_FILE
from kbpredict.modelfile.runfolder import open_model

MARKUP = """x<script>alert("1")</script><img/src='x'>"""
MARKUP_NAME = """<img src=x onerror="alert('1')"><script>"""
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=30_000)


def post(url, body, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
        connection.request(
            "POST", "/predictor", body if isinstance(body, bytes) else json.dumps(body), headers
        )
        response = connection.getresponse()
        return response.status, response.read().decode()


class Tab:
    """The page in a browser. While `hold` is on, the replies to its questions wait."""

    def __init__(self, page, url):
        self.page, self.problems, self.held = page, [], []
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("dialog", lambda dialog: (self.problems.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security" in line.text and self.problems.append(line.text))
        site = url.partition("#")[0]
        page.on("request", lambda request: request.url.startswith(site) or self.problems.append(request.url))
        page.goto(url)
        self.field = page.get_by_role("textbox", name="Message")
        self.slots = page.get_by_role("group", name="Suggestions").get_by_role("button")
        self.sent = page.get_by_role("log").locator("p")
        self.settle()

    def settle(self):
        expect(self.page.locator("#slots")).to_have_attribute("aria-busy", "false")

    def type(self, text):
        self.field.press_sequentially(text)
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def key(self, name):
        return self.page.locator("#keys, #held").get_by_role("button", name=name, exact=True)

    def panel(self, name):
        return self.page.get_by_role("region", name=name)

    def hold(self):
        self.holding = True
        self.page.route(
            "**/predictor", lambda route: self.held.append(route) if self.holding else route.continue_()
        )

    def release(self):
        """Newest first, and each has arrived before the next goes."""
        self.page.evaluate("fetch('/setup').then(() => {})")  # after every earlier request
        self.holding = False
        while self.held:
            route = self.held.pop()
            route.continue_()
            route.request.response().finished()
        self.page.evaluate("fetch('/setup').then(() => {})")
        self.settle()


@pytest.fixture(scope="module")
def model(run, tmp_path_factory):
    """A bare file, with autocorrect on however the build's trial went."""
    built, path = open_model(run), tmp_path_factory.mktemp("bare") / "model.safetensors"
    MODEL_FILE.write(path, replace(built, tuning=replace(built.tuning, autocorrect_threshold=0.8)))
    return path


@pytest.fixture(scope="module")
def url(model):
    """Shared, so it must not be taught anything."""
    with serving(model) as server:
        yield server.url


@pytest.fixture
def visit(browser):
    """Opens an address, or a server of its own for these arguments. No page may err or ask another origin."""
    tabs = []
    with ExitStack() as stack:

        def open_tab(place, *arguments, **device):
            address = place if isinstance(place, str) else stack.enter_context(serving(place, *arguments)).url
            tabs.append(Tab(stack.enter_context(browser.new_context(**device)).new_page(), address))
            return tabs[-1]

        yield open_tab
    assert not [problem for tab in tabs for problem in tab.problems]


@pytest.fixture(scope="module")
def hebrew_run(tmp_path_factory):
    """With markup in its text and its name, a long last row of keys, and a blocked word."""
    folder = tmp_path_factory.mktemp("hebrew")
    (folder / "keys.toml").write_text('rows = ["קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"]', encoding="utf-8")
    (folder / "blocked.txt").write_text("סוד\n", encoding="utf-8")
    lines = [f"שלום עולם {MARKUP} מה שלומך היום", "אני אוהב לחם סוד עם גבינה"]
    documents = [[lines[number % 2]] * 4 for number in range(40)]
    options = {"verbatim": True, "layout": str(folder / "keys.toml"), "block": folder / "blocked.txt"}
    return quick_model(folder, documents, **options).parent.rename(folder / MARKUP_NAME)


def test_it_opens_the_browser_stores_nothing_and_ends_quietly(model, tmp_path):
    copy = shutil.copy(model, tmp_path)
    places = dict.fromkeys(["HOME", "TMPDIR"], str(tmp_path))
    environment = os.environ | places | {"BROWSER": "echo opened %s"}
    with serving(copy, opens=True, cwd=tmp_path, env=environment) as server:
        assert server.stdout.readline() == f"opened {server.url}\n"
        assert (
            post(server.url, {"learn": "Ask Thandiwe"})[0] == post(server.url, {"add": "Zorblat"})[0] == 200
        )
        server.send_signal(signal.SIGINT)
        assert (server.wait(60), server.stderr.read()) == (0, "")
    assert list(tmp_path.iterdir()) == [Path(copy)]
    assert Path(copy).read_bytes() == model.read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_listens_on_loopback_alone_and_without_torch(model):
    with serving(model) as server:
        assert post(server.url, {"text": "I "})[0] == 200
        sockets = re.findall(
            rf"(\w+):{urlsplit(server.url).port:04X} 0+:0000 0A", Path("/proc/net/tcp").read_text()
        )
        assert sockets == ["0100007F"]
        assert "libtorch" not in Path(f"/proc/{server.pid}/maps").read_text()


def test_a_taken_port_or_a_missing_model_gets_one_line(model, url, tmp_path):
    assert_refused(run_cli("serve", model, "--no-open", "--port", urlsplit(url).port), "in use", "--port")
    assert_refused(run_cli("serve", tmp_path / "none", "--no-open", "--port", 0), "no such file")


def test_other_hosts_and_origins_are_refused(url):
    port, lesson = urlsplit(url).port, {"add": "Intruder"}
    for host in (f"other.test:{port}", f"localhost.other.test:{port}", "127.0.0.1:1"):
        assert post(url, lesson, Host=host, Origin=f"http://{host}")[0] == 403
    for origin in ("http://other.test", "http://127.0.0.1:1", "null"):
        assert post(url, lesson, Origin=origin)[0] == 403
    assert post(url, lesson, Content_Type="text/plain")[0] == 415
    status, words = post(url, {"words": True}, Host=f"localhost:{port}", Origin=f"http://localhost:{port}")
    assert (status, json.loads(words)["added"]) == (200, [])


def test_only_the_printed_address_reaches_the_user_file(model, tmp_path):
    with serving(model, "--user", tmp_path / "user") as server:
        assert post(server.url, {"add": "Zorblat"}, Playground_Key=urlsplit(server.url).fragment)[0] == 200
        for key in ({}, {"Playground_Key": "another é"}):
            status, reply = post(server.url, {"words": True}, **key)
            assert status == 403 and "Zorblat" not in reply


def test_without_a_user_file_no_visitor_sees_anothers_words(url):
    post(url, {"add": "Zorblat"}, Playground_Key="one")
    assert "Zorblat" in post(url, {"words": True}, Playground_Key="one")[1]
    assert "Zorblat" not in post(url, {"words": True}, Playground_Key="two")[1]


def test_oversized_and_malformed_requests_are_refused_and_the_next_is_served(url):
    assert post(url, b"", Content_Length="500000")[0] == 413
    for body in (b"{", b"\xff", b"[" * 100_000, [], {"text": 1}, {"text": "", "context": 1}, {"add": " "}):
        status, reply = post(url, body)
        assert (status, list(json.loads(reply))) == (400, ["error"])
    assert post(url, {"text": "a \ud800 " * 10_000})[0] == 200


def test_the_slots_and_probabilities_are_the_predictors(visit, url, model):
    tab, predictor = visit(url), kbpredict.Predictor(model)
    tab.type("I really like the p")
    reply = predictor.suggest("I really like the p", phrases=True)
    first, second, third = (suggestion.text for suggestion in reply.suggestions)
    expect(tab.slots).to_have_text([first, second, reply.phrases[0].text if reply.phrases else third])
    shares = [f"{s.probability:.1%}" for s in predictor.suggest("I really like the p", 6).suggestions[:3]]
    assert tab.panel("Candidates").locator(".share").all_text_contents()[:3] == shares
    expect(tab.panel("Phrases")).to_be_hidden()


def test_each_slot_can_be_taken_from_a_physical_keyboard_and_tab_is_not_trapped(visit, url):
    tab = visit(url)
    for slot in range(3):
        written, offered = tab.field.input_value(), tab.slots.nth(slot).text_content()
        tab.field.press(f"Control+{slot + 1}")
        expect(tab.field).to_have_value(f"{written}{offered} ")
        tab.settle()
    for control in (tab.button("Send"), *tab.slots.all(), tab.page.get_by_role("textbox", name="Word")):
        tab.page.keyboard.press("Tab")
        expect(control).to_be_focused()


def test_keystrokes_saved_are_the_typists_and_pasted_text_saves_none(visit, model):
    tab, message = visit(model), "Have you seen my trumpet? It was near the harbour"
    typist = Typist(kbpredict.Predictor(model), 3)
    typist.type(message)
    while not (written := tab.field.input_value()).startswith(message):
        start = written.rfind(" ") + 1
        word = re.match(r"\w+", message[start:])[0]
        offered = tab.slots.all_text_contents()
        if word in offered and len(written) < start + len(word):
            tab.field.press(f"Control+{offered.index(word) + 1}")
            tab.type("?" if word == "trumpet" else "")
        else:
            tab.type(message[len(written)])
    saved = round(typist.figures()["keystroke_savings"] * len(message) / 100)
    assert saved > 10
    expect(tab.page.locator("#tally")).to_have_text(f"{saved} of {len(message)}")
    for key in ("Control+a", "Control+c", "Enter", "Control+v"):
        tab.field.press(key)
    expect(tab.page.locator("#tally")).to_have_text(f"{saved} of {2 * len(message)}")


def test_a_space_corrects_and_backspace_undoes_it_for_good(visit, model):
    tab = visit(model)
    tab.type("I really like the guitsr")
    tab.type(" ")
    expect(tab.field).to_have_value("I really like the guitar ")
    tab.field.press("Backspace")
    tab.type(" and the guitsr")
    tab.type(" ")
    expect(tab.field).to_have_value("I really like the guitsr and the guitsr ")
    expect(tab.button("Forget guitsr")).to_be_visible()


def test_a_late_reply_never_replaces_a_newer_one_and_a_stale_slot_does_nothing(visit, url, model):
    tab = visit(url)
    tab.hold()
    tab.field.press_sequentially("pas")
    tab.field.press("Control+1")
    tab.slots.first.click()
    tab.release()
    expect(tab.field).to_have_value("pas")
    assert tab.slots.first.text_content() == bar(kbpredict.Predictor(model), "pas")[0] == "passport"


def test_a_typist_ahead_of_the_predictor_loses_no_correction(visit, model):
    tab = visit(model)
    tab.hold()
    tab.field.press_sequentially("I really like the guitr and the trumpwt a lot\nWe need another pancke bef")
    tab.release()
    expect(tab.sent).to_have_text(["I really like the guitar and the trumpet a lot"])
    expect(tab.field).to_have_value("We need another pancake bef")
    tab.type("ore")
    expect(tab.field).to_have_value("We need another pancake before")


def test_send_corrects_the_last_word_whether_or_not_its_reply_has_come(visit, model):
    tab = visit(model)
    tab.type("I really like the guitsr")
    tab.field.press("Enter")
    tab.hold()
    tab.field.press_sequentially("I really like the trumpwt  We need another pancke\n")
    tab.release()
    expect(tab.sent).to_have_text(
        ["I really like the guitar", "I really like the trumpet. We need another pancake"]
    )


def test_escape_keeps_the_word_as_typed_and_teaches_it(visit, model):
    tab = visit(model)
    tab.type("I really like the guitsr")
    expect(tab.button("Keep guitsr")).to_be_visible()
    tab.field.press("Escape")
    expect(tab.field).to_have_value("I really like the guitsr ")
    expect(tab.button("Forget guitsr")).to_be_visible()


def test_a_late_correction_leaves_an_edited_word_alone(visit, url):
    tab = visit(url)
    tab.hold()
    tab.field.press_sequentially("I really like the guitsr ")
    tab.field.press("Backspace")
    tab.field.press_sequentially("s")
    tab.release()
    expect(tab.field).to_have_value("I really like the guitsrs")


def test_a_late_correction_waits_for_an_input_method(visit, url):
    tab = visit(url)
    method = tab.page.context.new_cdp_session(tab.page)
    tab.hold()
    tab.field.press_sequentially("I really like the guitsr ")
    method.send("Input.imeSetComposition", {"text": "に", "selectionStart": 1, "selectionEnd": 1})
    tab.release()
    tab.field.press("Control+1")
    expect(tab.field).to_have_value("I really like the guitsr に")
    method.send("Input.insertText", {"text": "日本"})
    expect(tab.field).to_have_value("I really like the guitar 日本")


def test_suggestions_follow_the_cursor(visit, url):
    tab = visit(url)
    tab.type("my passp is")
    tab.field.press("ArrowLeft")
    expect(tab.slots).to_have_text(["", "", ""])
    tab.field.press("ArrowLeft")
    tab.field.press("ArrowLeft")
    expect(tab.slots.first).to_have_text("passport")
    tab.slots.first.click()
    tab.type("X")
    expect(tab.field).to_have_value("my passport Xis")


def test_words_are_taught_learned_and_forgotten_and_a_user_file_keeps_them(visit, model, tmp_path):
    tab = visit(model, "--user", tmp_path / "me.kbuser")
    word, words = tab.page.get_by_role("textbox", name="Word"), tab.panel("Your words")
    tab.type("Ask Thandiwe\nthe pianx")
    expect(tab.button("Forget Thandiwe")).to_be_visible()
    expect(tab.slots.first).to_have_text("piano")
    for text, action, outcome in (
        ("piano", "Forget", "not be"),
        ("pianxo", "Teach", "will be"),
        ("a" * 300, "Teach", "at most 240"),
    ):
        word.fill(text)
        tab.button(action).click()
        expect(words.get_by_role("status")).to_contain_text(outcome)
    expect(tab.slots.first).to_have_text("pianxo")
    tab.button("Forget Thandiwe").click()
    expect(tab.button("Teach thandiwe")).to_be_visible()
    kept = kbpredict.Predictor(model, tmp_path / "me.kbuser").words()
    assert (kept.added, kept.forgotten) == (["pianxo"], ["piano", "thandiwe"])
    word.fill("on my way")
    tab.page.get_by_role("textbox", name="Shortcut").fill("omw")
    tab.button("Teach").click()
    expect(tab.button("Forget omw")).to_be_visible()
    tab.type(" omw ")
    expect(tab.field).to_have_value(re.compile(" on my way $"))


def test_the_category_drifts_with_the_text_and_counts_sent_messages(visit, model):
    tab = visit(model)
    first = tab.panel("Semantic category").get_by_role("listitem").first.locator("bdi").first
    for topic, words in (("music", 3), ("kitchen", 10)):
        tab.field.fill(" ".join(TOPICS[topic].split()[:words]))
        tab.field.press("Enter")
        expect(first).to_have_text(re.compile("^(" + TOPICS[topic].replace(" ", "|") + ")"))


def test_the_panel_says_when_a_model_has_no_categories(visit, model, tmp_path):
    MODEL_FILE.write(tmp_path / "plain", replace(open_model(model), topics=None))
    expect(visit(tmp_path / "plain").panel("Semantic category")).to_contain_text("no semantic categories")


def test_a_blocked_word_tells_no_category(hebrew_run):
    model = open_model(hebrew_run)
    telling = {model.lexicon.words[place] for place in model.topics.places}
    assert "לחם" in telling
    assert "סוד" not in telling | set(" ".join(model.topics.words).split())


@pytest.mark.parametrize(
    ("lead", "phrases"), [(1e4, ["[I]", "[like]", "[soup]"]), (-1e4, ["[I like soup …"])]
)
def test_a_phrase_model_brackets_the_line_where_its_action_ends_phrases(
    visit, phrase_run, tmp_path, lead, phrases
):
    model = open_model(phrase_run)
    decided = replace(model.weights.phrases, action_bias=np.float32([lead]))
    MODEL_FILE.write(
        tmp_path / "model",
        replace(
            model, weights=replace(model.weights, layers=[replace(model.weights.layers[0], phrases=decided)])
        ),
    )
    tab = visit(tmp_path / "model")
    tab.field.fill("Another line\nI like soup an")
    expect(tab.panel("Phrases").locator("span")).to_have_text(phrases)


def test_markup_in_a_corpus_a_message_and_a_runs_name_stays_text(visit, hebrew_run):
    tab = visit(hebrew_run)
    expect(tab.page.get_by_role("banner")).to_contain_text(MARKUP_NAME)
    tab.type("x<")
    expect(tab.slots.first).to_have_text(MARKUP)
    expect(tab.panel("Candidates")).to_contain_text(MARKUP)
    tab.field.press("Control+1")
    expect(tab.panel("Semantic category")).to_contain_text(MARKUP)
    tab.field.press("Enter")
    expect(tab.sent).to_have_text([MARKUP])
    expect(tab.page.locator("body script, img")).to_have_count(0)


def test_right_to_left_at_phone_width_needs_no_sideways_scroll(visit, hebrew_run):
    tab = visit(hebrew_run, **PHONE)
    for letter in "של":
        tab.key(letter).tap()
    expect(tab.slots.first).to_have_text(re.compile("^שלו"))
    expect(tab.field).to_have_css("direction", "rtl")
    assert tab.slots.first.bounding_box()["x"] > tab.slots.last.bounding_box()["x"]
    assert tab.key("ק").bounding_box()["x"] < tab.key("פ").bounding_box()["x"]
    tab.field.fill(f"{MARKUP} {'ש' * 200}")
    tab.button("Send").tap()
    expect(tab.sent).to_have_count(1)
    tab.settle()
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 320
    boxes = [key.bounding_box() for key in tab.page.locator("#keys button").all()]
    assert all(box["width"] >= 24 and 0 <= box["x"] <= 320 - box["width"] for box in boxes)


def test_touch_types_capitals_signs_and_held_letters_and_deletes_whole_graphemes(visit, url):
    tab = visit(url, **PHONE)
    for name in ("W", "e", "space", "Shift", "M", "Digits and signs", "2", "!", "space"):
        tab.key(name).tap()
    finger, box = tab.page.context.new_cdp_session(tab.page), tab.key("E").bounding_box()
    finger.send(
        "Input.dispatchTouchEvent",
        {"type": "touchStart", "touchPoints": [{"x": box["x"] + 9, "y": box["y"] + 9}]},
    )
    expect(tab.key("É")).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.key("É").tap()
    tab.key("s").evaluate("key => key.click()")  # as a screen reader does
    expect(tab.field).to_have_value("We M2! És")
    tab.field.fill("my passp👩‍👩‍👧e\u0301")
    tab.key("Backspace").tap()
    tab.key("Backspace").tap()
    expect(tab.slots.first).to_have_text("passport")
    tab.slots.first.tap()
    expect(tab.field).to_have_value("my passport ")


def test_a_screen_reader_finds_a_name_on_every_control_and_hears_the_suggestions(visit, url):
    tab = visit(url)
    tab.type("my passp")
    expect(tab.page.locator("[aria-live=polite]")).to_contain_text("1 passport")
    nodes = tab.page.context.new_cdp_session(tab.page).send("Accessibility.getFullAXTree")["nodes"]
    names = [
        node["name"]["value"] for node in nodes if node.get("role", {}).get("value") in ("button", "textbox")
    ]
    assert len(names) > 35
    assert all(name[:1].isalpha() for name in names)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_theme_is_legible(visit, url, theme):
    def luminance(selector, style):
        colour = page.locator(selector).first.evaluate(f"part => getComputedStyle(part).{style}")
        red, green, blue = ((int(level) / 255) ** 2.2 for level in re.findall(r"\d+", colour)[:3])
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    page = visit(url, color_scheme=theme).page
    assert (luminance("body", "backgroundColor") < 0.1) == (theme == "dark")
    grounds = {
        "#help": "body",
        "#percent": "#phone",
        "#slots button": "#board",
        "#keys button": None,
        ".primary": None,
    }
    for text, ground in grounds.items():
        darker, lighter = sorted([luminance(text, "color"), luminance(ground or text, "backgroundColor")])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, text


def test_the_page_says_when_the_server_has_stopped(visit, model):
    with serving(model) as server:
        tab = visit(server.url)
    tab.type("a")
    expect(tab.panel("Phone").get_by_role("status")).to_contain_text("has stopped")
    expect(tab.slots).to_have_text(["", "", ""])
