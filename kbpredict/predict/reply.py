"""What a predictor is told of a touch, and what it answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from kbpredict.errors import KbpredictError

# In key widths and heights. The centre of `layout.keys[y][i]` is `(layout.indents[y] + i, y)`.
Tap = tuple[float, float]


def as_taps(points: Iterable[Tap | None]) -> list[Tap | None]:
    """From any pairs of numbers, such as an array's rows."""

    def tap(x: float, y: float) -> Tap:
        return float(x + 0), float(y + 0)  # float() alone would take a string

    try:
        return [None if point is None else tap(*point) for point in points]
    except (TypeError, OverflowError) as error:
        raise KbpredictError(
            "taps must be a list of (x, y) in numbers, or None for an unknown one"
        ) from error


@dataclass(frozen=True)
class Suggestion:
    """`text` takes the place of `replaces`, which is the end of the text before the cursor."""

    text: str
    kind: Literal["next", "completion", "correction"]
    replaces: str
    probability: float


@dataclass(frozen=True)
class Revision:
    """`text` takes the place of `replaces`: the word before, a space and the current word."""

    replaces: str
    text: str


@dataclass(frozen=True)
class Phrase:
    """Two words or more. `text` takes the place of `replaces`, as a suggestion's does."""

    text: str
    replaces: str
    probability: float


@dataclass(frozen=True)
class Reply:
    """If the word ends now, apply `revision`, or else put `autocorrect` in the word's place."""

    suggestions: list[Suggestion]
    autocorrect: str | None = None
    revision: Revision | None = None
    phrases: list[Phrase] = field(default_factory=list)
    emoji: list[str] = field(default_factory=list)
