"""The playground follows the key traces that the Swift keyboard is held to. Their replies are scripted."""

import json

import pytest
from playgrounds import serving

import kbpredict
from kbpredict.export.sources import SWIFT
from kbpredict.playground.answers import Answers
from kbpredict.predict.reply import Phrase, Reply, Revision, Suggestion

TRACES = json.loads((SWIFT / "Tests/key_traces.json").read_text(encoding="utf-8"))
# In the page, since a round trip for each touch would take most of a minute.
HANDS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const field = document.getElementById("field");
  const named = {
    "<space>": "space", "<return>": "return", "<backspace>": "⌫", "<signs>": "123", "<more_signs>": "#+=",
  };
  const shift = () => all("#keys [aria-pressed]")[0];
  const find = (name) =>
    all("#keys button").find((key) => key.textContent.toLowerCase() === (named[name] ?? name));
  const fingers = [];
  const touch = (type, name, point) => document.getElementById("keys").dispatchEvent(
    new PointerEvent(type, { bubbles: true, pointerId: 10 + fingers.indexOf(name), ...point }));
  const wait = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  const settle = async () => { do await wait(0); while (all("#slots")[0].ariaBusy === "true"); };
  const down = (name, [across, below] = [0, 0]) => {
    const { x, y, width, height } = (name === "<shift>" ? shift() : find(name)).getBoundingClientRect();
    const point = { clientX: x + (0.5 + across) * width, clientY: y + (0.5 + below) * height };
    fingers.push(name);
    touch("pointerdown", name, point);
    return point;
  };
  const up = (name) => touch("pointerup", name);
  const cells = () => (all("#held").length ? all("#held button").slice(0, -1) : all("#bar button"));
  const actions = {
    down, up, wait,
    async keys(names) {
      for (const name of names.split(" ").flatMap((name) => (name[0] === "<" ? name : [...name]))) {
        down(name), up(name);
        if (name !== "<shift>") await settle();
      }
    },
    touch: (name, { off }) => (down(name, off), up(name)),
    hold: async (name) => (down(name), await wait(0.5), up(name)),
    slide(steps) {
      const { clientX, clientY } = down("<space>");
      touch("pointermove", "<space>", { clientX: clientX + 12.5 * steps, clientY });
      up("<space>");
    },
    choose: (title) => cells().find((cell) => cell.textContent === title).click(),
    paste(text) {
      field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
      field.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
    },
  };
  window.play = async (step) => {
    await settle();
    const [name] = Object.keys(step);
    await actions[name](step[name], name === "touch" ? step : undefined);
    await settle();
    const before = field.value.slice(0, field.selectionStart), after = field.value.slice(field.selectionEnd);
    return {
      text: after ? `${before}|${after}` : before,
      bar: cells().map((cell) => cell.textContent).filter(Boolean),
      highlighted: all("#slots .autocorrect")[0]?.textContent ?? null,
      shift: shift()?.textContent === "⇪" ? "locked" : shift()?.ariaPressed === "true" ? "on" : "off",
      page: shift() ? "letters" : find("<more_signs>") ? "signs" : "more_signs",
      popUp: all("#pop-up")[0]?.textContent ?? null,
    };
  };
}"""


class Scripted(kbpredict.Predictor):
    def suggest(self, text, k=3, context=(), taps=None, **_):
        self.taps = [tap and [round(tap[0], 1), round(tap[1], 1)] for tap in taps]
        script, word = TRACES["replies"].get(text, {}), self.rules.word_being_typed(text.split(" ")[-1])
        suggestions = [
            Suggestion(offered, "completion", word, 0.1) for offered in script.get("suggestions", [])
        ]
        revision = Revision(*script["revision"]) if "revision" in script else None
        phrases = [Phrase(offered, word, 0.5) for offered in script.get("phrases", [])]
        return Reply(suggestions, script.get("autocorrect"), revision, phrases, script.get("emoji", []))


@pytest.fixture(scope="module")
def playground(browser):
    with serving() as server:
        yield browser.new_page(), server.url


@pytest.mark.parametrize("name", TRACES["traces"])
def test_the_playground_follows_the_trace(playground, starter_model, name):
    (page, url), predictor = playground, Scripted(starter_model)
    answers = Answers(predictor, "", None)
    page.unroute_all()
    page.route("**/predictor", lambda route: route.fulfill(json=answers.to(route.request.post_data_json)))
    page.goto(url)
    page.evaluate(HANDS)
    for step in TRACES["traces"][name]:
        shown = page.evaluate("step => play(step)", step)
        shown |= {"taps": predictor.taps, "taught": predictor.words().added}
        expected = {key: value for key, value in list(step.items())[1:] if key != "off"}
        assert {key: shown[key] for key in expected} == expected, step
