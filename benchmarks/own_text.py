"""Learning from a user's own text: python benchmarks/own_text.py MODEL changed|time TEXT

changed: the percent of TEXT's words that autocorrect would change, as each message is typed and then learned.
time: the processor time of `kbpredict learn` on the first 30,000 messages of TEXT.
"""

import argparse
import json
import tempfile
import time
from itertools import islice
from pathlib import Path

import kbpredict
from kbpredict.evaluate.thumbs import corrected, is_changed
from kbpredict.evaluate.typist import percent

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("figure", choices=["changed", "time"])
parser.add_argument("text", type=Path)
arguments = parser.parse_args()
with arguments.text.open(encoding="utf-8") as lines:
    messages = list(islice(filter(None, map(str.strip, lines)), 30_000))

if arguments.figure == "changed":
    predictor, changes = kbpredict.Predictor(arguments.model), list[bool]()
    for message in messages:
        for text in (message[:end] for _, end in predictor.rules.word_spans(message)):
            changes.append(is_changed(text, corrected(text, predictor.decide(text), predictor.rules)))
        predictor.learn(message)
    print(json.dumps({"words": len(changes), "autocorrect_changed": percent(sum(changes), len(changes))}))
else:
    with tempfile.TemporaryDirectory() as scratch:
        (past := Path(scratch, "messages.txt")).write_text("\n".join(messages), encoding="utf-8")
        learned = kbpredict.learn(past, user := Path(scratch, "user"), arguments.model)
        seconds, size = round(time.process_time(), 1), user.stat().st_size
    print(json.dumps({"messages": learned.messages, "seconds": seconds, "bytes": size}))
