import json
import pipes
import subprocess
import sys

import pytest
from conftest import assert_refused, run_cli
from golden import answers, approximately, exchanges
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from kbpredict.cli.prompt import Prompt

COMMAND = [sys.executable, "-m", "kbpredict", "suggest", "--json"]


def serve(*lines):
    requests = b"".join(
        (line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines
    )
    result = subprocess.run(COMMAND, input=requests, capture_output=True, check=True)
    assert not result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_request_gets_its_reply():
    corrected, learned, recalled, letters, forgot, listed = serve(
        {"text": "I'll be tehre", "k": 1},
        {"learn": "hi Thandiwe"},
        {"text": "hi Thand", "context": ["an earlier message"]},
        {"text": "thank yo", "k": 0, "letters": True},
        {"forget": "hi"},
        {"words": True},
    )
    assert corrected["suggestions"][0].pop("probability") > 0.9
    assert corrected == {
        "suggestions": [{"text": "there", "kind": "correction", "replaces": "tehre"}],
        "autocorrect": "there",
    }
    assert learned == forgot == {"ok": True}
    assert recalled["suggestions"][0]["text"] == "Thandiwe"
    assert letters["suggestions"] == [] and letters["letters"]["u"] > 0.9
    assert listed == {"added": [], "learned": ["Thandiwe"], "forgotten": ["hi"]}


def test_a_bad_line_gets_an_error_and_the_next_is_served():
    bad = [
        *(b"", b"not json", b"\xff\xfe", b"[" * 100_000, b"[1]", b"{}", b"x" * (3 << 20)),
        *({"text": "a", "k": k} for k in ("3", -1, 1.5, True, None)),
        *({"text": "a", "context": context} for context in ("a", [1])),
        *(
            {"text": 5},
            {"learn": None},
            {"forget": " "},
            {"add": "on my way", "shortcut": "o m w"},
            {"learn": "on my way", "shortcut": "omw"},
            {"text": "a", "emoji": 1},
            {"add": "\ud800"},
            {"text": "a", "learn": "a"},
        ),
        {"learn": "word " * 20_000},
    ]
    *errors, last = serve(*bad, {"text": "thank y"})
    assert [list(reply) for reply in errors] == [["error"]] * len(bad)
    assert last["suggestions"][0]["text"] == "you"


def test_a_long_request_is_refused_before_it_ends_and_the_next_is_served():
    pipes.assert_long_requests_are_refused(COMMAND)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_lesson_that_could_not_be_saved_is_not_kept(tmp_path):
    pipes.assert_failed_writes_change_nothing(COMMAND, tmp_path / "mine.kbuser")


def test_a_link_to_a_new_user_file_is_followed(tmp_path):
    pipes.assert_a_link_to_a_new_user_file_is_followed(COMMAND, tmp_path)


@pytest.mark.parametrize("content", ["", "\ufeff# none yet\r\n , ;\n"])
def test_an_empty_block_file_does_not_switch_blocking_off(tmp_path, content):
    (tmp_path / "block.txt").write_text(content, encoding="utf-8")
    assert_refused(run_cli("suggest", "--block", tmp_path / "block.txt", "--text", "a"), "--no-block")


def test_huge_and_odd_texts_are_answered():
    long_field, long_word, surrogate, taught, many = serve(
        {"text": "so it goes " * 90_000 + "thank y"},
        {"text": "a" * 10_000},
        {"text": "\ud800 thank y"},
        {"learn": "\ud800 " + "b" * 10_000},
        {"text": "zy", "k": 10**12},
    )
    assert long_field["suggestions"][0]["text"] == surrogate["suggestions"][0]["text"] == "you"
    assert long_word == {"suggestions": [], "autocorrect": None}
    assert taught == {"ok": True}
    assert len(many["suggestions"]) > 3


def test_the_live_prompt_accepts_corrects_and_undoes(pupil):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        prompt = Prompt(pupil, 3)

        def typed(text):
            keys.send_text(text)
            return prompt.read_message()

        assert typed("see you tomor\t\r") == "see you tomorrow "
        assert typed("I'll be tehre soon\r") == "I'll be there soon"
        assert typed("I'll be tehre \x7f soon, tehre \r") == "I'll be tehre soon, tehre "
        assert typed("\x04") is None


def test_the_golden_requests_get_the_golden_replies(pupil):
    for exchange in exchanges():
        assert answers(pupil, [exchange["request"]]) == [approximately(exchange["reply"])], exchange[
            "request"
        ]
