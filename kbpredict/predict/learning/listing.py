"""A user's words as lines of text, to read, edit and carry elsewhere."""

from collections.abc import Iterator
from pathlib import Path

from kbpredict.atomic import write_atomically
from kbpredict.corpus.textfile import read_lines
from kbpredict.errors import KbpredictError
from kbpredict.predict.learning.memory import Memory
from kbpredict.predict.learning.user_words import UserWords

_LARGEST_FILE = 20_000_000  # bytes


def listing(words: UserWords) -> Iterator[str]:
    for group in ("added", "learned", "forgotten"):
        yield from (f"{group}\t{word}" for word in getattr(words, group))
    yield from (f"shortcut\t{shortcut}\t{text}" for shortcut, text in words.shortcuts.items())


def check_replaceable(path: Path, user: Path) -> None:
    """A list may replace only an empty file or an earlier list."""
    starts = (b"added\t", b"learned\t", b"forgotten\t", b"shortcut\t")
    start = b""
    if path.exists():
        with path.open("rb") as file:
            start = file.read(16)
    if (start and not start.startswith(starts)) or path.resolve() == user.resolve():
        raise KbpredictError(f"{path} holds something other than a list of words; choose another name")


def write_words(path: Path, words: UserWords) -> None:
    write_atomically(path, "".join(f"{line}\n" for line in listing(words)).encode(), mode=0o600)


def read_words(path: Path) -> Memory | UserWords:
    """A user file, or the lines of `listing`. A line without a tab is an entry to add."""
    from kbpredict.predict.learning.user_file import is_user_file, read_memory  # its lock is slow to import

    if not path.is_file():
        raise KbpredictError(f"{path}: no such file")
    if path.stat().st_size > _LARGEST_FILE:
        raise KbpredictError(f"{path} is over {_LARGEST_FILE // 10**6} MB, too large for a user's words")
    if is_user_file(path):
        return read_memory(path)
    words = UserWords([], [], [])
    for number, line in enumerate(read_lines(path), 1):
        match [cell.strip() for cell in line.split("\t") if cell.strip()]:
            case []:
                pass
            case [entry] if not entry.startswith(("{", "<")):
                words.added.append(entry)
            case [group, entry] if group.lower() in ("added", "learned", "forgotten"):
                getattr(words, group.lower()).append(entry)
            case [group, shortcut, entry] if group.lower() == "shortcut":
                words.shortcuts[shortcut] = entry
            case _:
                raise KbpredictError(
                    f"{path}, line {number}: give one entry a line, or what `kbpredict words --export` wrote"
                )
    if words == UserWords([], [], []):
        raise KbpredictError(f"{path} has no words to import")
    return words
