"""Finding forgotten phrases among the tokens of a text."""

from collections.abc import Iterable

from kbpredict.corpus.words import WordRules, is_word


class PhraseMatcher:
    """Of the folded `texts`, it looks only for those with several tokens."""

    def __init__(self, texts: Iterable[str], rules: WordRules) -> None:
        self._phrases = [_trimmed(tokens) for text in texts if len(tokens := rules.split(text)) > 1]

    def matches(self, tokens: list[str], earlier: int = 0) -> bool:
        """A phrase counts only if it ends after the first `earlier` tokens."""
        ends = range(earlier + 1, len(tokens) + 1)
        return any(tokens[:end][-len(phrase) :] == phrase for phrase in self._phrases for end in ends)


def _trimmed(tokens: list[str]) -> list[str]:
    """A phrase is the same whatever marks stand around it. A single word keeps them, as in C++."""
    words = [at for at, token in enumerate(tokens) if is_word(token)]
    return tokens[words[0] : words[-1] + 1] if len(words) > 1 else tokens
