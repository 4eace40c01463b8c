"""Splitting a sent message into tokens, with a placeholder for each that must not be stored."""

import re
from collections.abc import Iterator

from kbpredict.corpus.passwords import PasswordWatch
from kbpredict.corpus.secrets import could_be_password, is_small_quantity, withhold_long_numbers
from kbpredict.corpus.words import END_OF_MESSAGE, LONGEST_WORD, WITHHELD, WordRules

# JSON can carry half an emoji, and a file cannot. It becomes a character that is no token, as in Swift.
SURROGATE = re.compile("[\ud800-\udfff]")


class SecretFilter:
    """Stricter than training: a word is offered after one message, and a short number may be a PIN."""

    def __init__(self, rules: WordRules) -> None:
        self.rules = rules
        self._passwords = PasswordWatch(wary=True)  # a password may come as a message of its own

    def message(self, message: str) -> list[tuple[str, bool]]:
        """Each spelled token, and whether it is attached to the one before."""
        tokens = []
        for line in SURROGATE.sub("\u2060", message).splitlines():
            tokens.append((END_OF_MESSAGE, False))
            for chunk in self._passwords.withhold(withhold_long_numbers(line).split()):
                tokens += [(token, at > 0) for at, token in enumerate(self._split(chunk))]
        return tokens[1:]

    def tokens(self, text: str) -> list[str]:
        """Of a text that is no message."""
        return [token for chunk in withhold_long_numbers(text).split() for token in self._split(chunk)]

    def is_never_learned(self, text: str) -> bool:
        return WITHHELD in self.tokens(text)

    def _split(self, chunk: str) -> Iterator[str]:
        for token in [WITHHELD] if could_be_password(chunk) else self.rules.split(chunk):
            is_number = sum(map(str.isnumeric, token)) > min(1, len(token) - 1)
            is_kept = len(token) <= LONGEST_WORD and (not is_number or is_small_quantity(chunk))
            yield token if is_kept else WITHHELD
