"""Whether a slot for phrases pays: python benchmarks/phrases.py MODEL TEXT [--words N] [--learn]"""

import argparse
import json
from pathlib import Path

from kbpredict import Predictor
from kbpredict.corpus.sources import read_documents
from kbpredict.evaluate.figures import measure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("text", type=Path)
parser.add_argument("--words", type=int, default=3_000)
parser.add_argument("--learn", action="store_true")
arguments = parser.parse_args()

messages, words = list[str](), 0
for message in (message for document in read_documents([arguments.text]) for message in document):
    if words < arguments.words:
        messages, words = [*messages, message], words + len(message.split())
for phrases in (False, True):
    figures = measure(
        Predictor(arguments.model), messages, learn=arguments.learn, typos=False, phrases=phrases
    )
    wanted = ("words", "keystroke_savings", "phrases_shown", "phrases_picked", "p50_ms", "p99_ms")
    print(json.dumps({"phrases": phrases} | {name: figures[name] for name in wanted if name in figures}))
