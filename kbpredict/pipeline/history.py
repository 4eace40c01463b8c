"""Learning from a user's past messages."""

from dataclasses import dataclass

from kbpredict.corpus.formats.messages import OWNER
from kbpredict.corpus.formats.recognise import FORMATS
from kbpredict.corpus.reader import Reader
from kbpredict.corpus.sources import read_documents
from kbpredict.errors import KbpredictError
from kbpredict.paths import StrPath, Text, as_paths
from kbpredict.predict.predictor import Predictor

_SENDERS_NAMED = 20
_BACKUPS = {FORMATS["sms"], FORMATS["imessage"]}
_NOTES = {FORMATS["plain"], FORMATS["prose"]}


@dataclass(frozen=True)
class Learned:
    """`sender` is None for a text that names none. `reading` says what was read and what was left out."""

    messages: int
    sender: str | None
    reading: list[str]


def learn(
    text: Text,
    user: StrPath,
    model: StrPath | None = None,
    *,
    also: StrPath | None = None,
    encoding: str | None = None,
    column: str | None = None,
    sender: str | None = None,
    format: str | None = None,
) -> Learned:
    """What others wrote must not become the user's own, so a text with several senders needs `sender`.

    A phone's backup marks its owner's messages, and then those are taken.
    """
    predictor, paths = Predictor(model, user, also=also), as_paths(text)

    def read(sender: str | None) -> tuple[list[str], Reader]:
        reader = Reader(
            encoding or "utf-8", column, sender, predictor.model.verbatim, format, keeps_copies=True
        )
        return [message for document in read_documents(paths, reader) for message in document], reader

    messages, reader = read(sender)
    if sender is None and (sender := _implied_sender(reader)):
        messages, reader = read(sender)
    predictor.learn_all(messages)
    return Learned(len(messages), sender or next(iter(reader.senders), None), reader.report())


def _implied_sender(reader: Reader) -> str | None:
    """None if all that was read is the user's."""
    formats, has_owner = set(reader.findings.formats), OWNER in reader.senders
    has_backup = not formats.isdisjoint(_BACKUPS)
    if len(reader.senders) <= 1:
        if has_backup and reader.senders and not has_owner:
            raise KbpredictError("this backup has only messages that you received, so nothing was learned")
        return None
    # In any other chat beside a backup, the user goes by another name.
    if has_owner and (not has_backup or formats <= _BACKUPS | _NOTES):
        return OWNER
    names = ", ".join(repr(name[:40]) for name, _ in reader.senders.most_common(_SENDERS_NAMED))
    raise KbpredictError(
        f"this text has several senders; give --sender with your names, with | between them, of {names}"
    )
