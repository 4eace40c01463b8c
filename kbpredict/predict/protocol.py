"""The predictor behind JSON Lines: a request a line, a reply a line."""

import json
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

from kbpredict.errors import KbpredictError
from kbpredict.predict.predictor import Predictor
from kbpredict.predict.reply import Tap

LONGEST_REQUEST = 1 << 20  # bytes: a novel before the cursor, of which only the last page is read
_TEACHING = ("learn", "add", "undo", "forget")


def replies(predictor: Predictor, requests: BinaryIO, slots: int = 3) -> Iterator[str]:
    """A bad request gets an error, and the next one is served."""
    while line := requests.readline(LONGEST_REQUEST + 1):
        if len(line) > LONGEST_REQUEST and not line.endswith(b"\n"):
            yield json.dumps({"error": "a request may have 1 MB at most; send only the end of a long text"})
            while (rest := requests.readline(LONGEST_REQUEST)) and not rest.endswith(b"\n"):
                pass
            continue
        try:
            reply = answer(predictor, {"k": slots} | _parse(line))
        except (KbpredictError, OSError) as error:
            reply = {"error": str(error)}
        yield json.dumps(reply)


def answer(predictor: Predictor, request: dict[str, Any]) -> dict[str, Any]:
    actions = [key for key in ("text", "words", "tokenize", *_TEACHING) if key in request]
    if len(actions) != 1:
        raise KbpredictError(
            f"a request needs exactly one of text, {', '.join(_TEACHING)}, tokenize and words"
        )
    (action,) = actions
    if action == "words":
        return predictor.words().as_json()
    if not isinstance(text := request[action], str):
        raise KbpredictError(f"{action} must be a string")
    if action in _TEACHING:
        if (shortcut := request.get("shortcut")) is None:
            getattr(predictor, action)(text)
        elif action == "add" and isinstance(shortcut, str):
            predictor.add(text, shortcut)
        else:
            raise KbpredictError("shortcut must be a string, beside add")
        return {"ok": True}
    if action == "tokenize":
        return dict(zip(("tokens", "pieces"), predictor.tokenize(text), strict=True))

    k, context = request["k"], request.get("context", [])
    if type(k) is not int:
        raise KbpredictError("k must be a whole number")
    if not isinstance(context, list) or not all(isinstance(message, str) for message in context):
        raise KbpredictError("context must be a list of strings")
    letters, phrases, emoji = (_flag(request, name) for name in ("letters", "phrases", "emoji"))
    found = predictor.suggest(text, k, context, _taps(request.get("taps")), phrases=phrases, emoji=emoji)
    reply: dict[str, Any] = {
        "suggestions": [vars(suggestion) for suggestion in found.suggestions],
        "autocorrect": found.autocorrect,
    }
    if found.revision:
        reply["revision"] = vars(found.revision)
    if phrases:
        reply["phrases"] = [vars(phrase) for phrase in found.phrases]
    if emoji:
        reply["emoji"] = found.emoji
    return reply | {"letters": predictor.next_letters(text, context)} if letters else reply


def _flag(request: dict[str, Any], name: str) -> bool:
    if not isinstance(flag := request.get(name, False), bool):
        raise KbpredictError(f"{name} must be true or false")
    return flag


def _taps(taps: Any) -> list[Tap | None] | None:
    def is_point(tap: Any) -> bool:
        return (
            isinstance(tap, list)
            and len(tap) == 2
            and all(type(part) in (int, float) and abs(part) <= sys.float_info.max for part in tap)
        )

    if taps is None:
        return None
    if not isinstance(taps, list) or not all(tap is None or is_point(tap) for tap in taps):
        raise KbpredictError("taps must be a list of [x, y] in finite numbers, or null for an unknown one")
    return [tap and (float(tap[0]), float(tap[1])) for tap in taps]


def _parse(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise KbpredictError(f"not a line of JSON in UTF-8: {error}") from error
    if not isinstance(request, dict):
        raise KbpredictError("a request must be a JSON object")
    return request
