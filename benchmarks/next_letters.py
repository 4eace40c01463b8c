"""Bits per character of `next_letters`: python benchmarks/next_letters.py MODEL TEXT [--words N]

Each message is scored from an empty field, in small letters. A character that is no letter, apostrophe,
space, full stop, comma or question mark is read but not scored, and so is one that has no probability.
"""

import argparse
import json
import math
from pathlib import Path

from kbpredict import Predictor
from kbpredict.corpus.sources import read_documents

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("text", type=Path)
parser.add_argument("--words", type=int, default=1_000)
arguments = parser.parse_args()

predictor = Predictor(arguments.model)
costs, words, characters, impossible = list[float](), 0, 0, 0
for message in (message for document in read_documents([arguments.text]) for message in document):
    if words >= arguments.words:
        break
    words, characters = words + len(message.split()), characters + len(message)
    for at, letter in enumerate(map(predictor.rules.fold, message)):
        if letter.isalpha() or letter in " '.,?":
            if probability := predictor.next_letters(message[:at]).get(letter):
                costs.append(-math.log2(probability))
            else:
                impossible += 1
figures = {"characters": characters, "scored": len(costs), "without_probability": impossible}
print(json.dumps(figures | {"bits_per_character": round(sum(costs) / len(costs), 3)}))
