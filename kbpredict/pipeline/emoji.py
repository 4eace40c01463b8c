"""Giving a model emoji, from CLDR's annotations."""

from itertools import compress
from pathlib import Path

from kbpredict.corpus.emoji import read_annotations, shows_feeling
from kbpredict.corpus.words import WordRules
from kbpredict.modelfile.model import EmojiTable, Lexicon, log_decode

_COMMON_WORD, _LARGE_LEXICON = 1.2e-3, 5_000  # in a small one, every word is common


def emoji_table(annotations: Path, rules: WordRules) -> EmojiTable:
    found = read_annotations(annotations, rules)
    return EmojiTable(list(found), list(map(" ".join, found.values())))


def suited_to(table: EmojiTable, lexicon: Lexicon) -> EmojiTable:
    """The commonest words keep only feelings: "can" seldom means a tin."""
    is_common = (log_decode(lexicon.frequency) > _COMMON_WORD) & (len(lexicon.words) >= _LARGE_LEXICON)
    common = set(compress(lexicon.words, is_common))
    kept = {
        word: " ".join(filter(shows_feeling, emoji.split())) if word in common else emoji
        for word, emoji in zip(table.words, table.emoji, strict=True)
    }
    return EmojiTable([word for word in kept if kept[word]], list(filter(None, kept.values())))
