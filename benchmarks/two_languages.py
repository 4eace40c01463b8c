"""The starter and a Welsh model together, beside each alone, on their sentences shuffled.

python benchmarks/two_languages.py DATA WELSH [--dev] [--messages N] [--swift]

WELSH is a run built from DATA/languages/cy/train.txt. --swift, for Linux, also builds the exported package.
"""

import argparse
import random
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from pipe import Pipe

import kbpredict
from kbpredict.corpus.sources import read_documents
from kbpredict.evaluate.mistypist import corrected
from kbpredict.evaluate.thumbs import Thumbs
from kbpredict.evaluate.typist import Typist, percent
from kbpredict.modelfile.runfolder import open_model
from kbpredict.pipeline.finished import dev_text
from kbpredict.predict.predictor import Predictor

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("welsh", type=Path)
parser.add_argument("--dev", action="store_true", help="dev text, for choosing constants")
parser.add_argument("--messages", type=int, default=550, help="of each language")
parser.add_argument("--swift", action="store_true")
arguments = parser.parse_args()

EMPTY_PROGRAM = 'import Foundation\nwhile readLine() != nil { _ = write(1, "{}\\n", 3) }\n'
Messages = list[tuple[str, str]]  # each one's language and text
models = {"English": open_model(), "Welsh": open_model(arguments.welsh)}


def shuffled() -> Messages:
    data, rng = arguments.data, random.Random(0)
    texts = {
        "English": read_documents(
            [data / "typing" / ("everyday_dev.txt" if arguments.dev else "everyday.txt")]
        ),
        "Welsh": dev_text(arguments.welsh, models["Welsh"])
        if arguments.dev
        else read_documents([data / "languages/cy/test.txt"]),
    }
    messages = []
    for language, documents in texts.items():
        own = [(language, message) for document in documents for message in document]
        messages += rng.sample(own, min(len(own), arguments.messages))
    return rng.sample(messages, len(messages))


def predictors(together: bool) -> dict[str, Predictor]:
    if together:
        return dict.fromkeys(models, Predictor(models["English"], also=models["Welsh"]))
    return {language: Predictor(model) for language, model in models.items()}


def typed(messages: Messages, together: bool, learn: bool) -> dict[str, dict[str, float]]:
    by_language = predictors(together)
    typists = {language: Typist(predictor, 3) for language, predictor in by_language.items()}
    for language, message in messages:
        typists[language].type(message)
        if learn:
            by_language[language].learn(message)
    return {language: typist.figures() for language, typist in typists.items()}


def autocorrected(messages: list[str], predictor: Predictor) -> tuple[float, float]:
    """The percent of words that it changes when typed exactly, and that it leaves wrong after thumbs."""
    thumbs, rules, changed = Thumbs(predictor), predictor.rules, []
    for message in messages:
        thumbs.type(message)
        for _, end in rules.word_spans(message):
            changed.append(corrected(message[:end], predictor.decide(message[:end]), rules) != message[:end])
    return percent(sum(changed), len(changed)), thumbs.figures()["word_errors"]


def in_python(messages: Messages) -> None:
    print("each row: its own model alone, then both models")
    for learn in (False, True):
        alone, both = (typed(messages, together, learn) for together in (False, True))
        for language in models:
            names = ["keystroke_savings"] + (
                [] if learn else ["right_case", "steadiness", "p50_ms", "p99_ms"]
            )
            pairs = ", ".join(f"{name} {alone[language][name]} {both[language][name]}" for name in names)
            print(f"{language}, {both[language]['words']} words{', learning' * learn}: {pairs}", flush=True)
    for language in models:
        own = [message for its, message in messages if its == language]
        changed, wrong = zip(
            *(autocorrected(own, predictors(t)[language]) for t in (False, True)), strict=True
        )
        print(f"{language}: autocorrect changes {changed}, thumbs' word_errors {wrong}", flush=True)


def in_swift(messages: Messages, package: Path) -> None:
    """Every key of every message, which is then learned."""
    kbpredict.export_coreml(None, package, also=arguments.welsh, backend="portable")
    subprocess.run(["swift", "build", "--quiet", "-c", "release"], cwd=package, check=True)
    (package / "empty.swift").write_text(EMPTY_PROGRAM)
    subprocess.run(["swiftc", "-O", "empty.swift"], cwd=package, check=True)
    pipe, python, same = Pipe([package / ".build/release/kbpredict-pipe"]), predictors(True)["English"], []
    for _, message in messages:
        for text in (message[:end] for end in range(len(message) + 1)):
            theirs = [suggestion["text"] for suggestion in pipe.ask({"text": text})["suggestions"]]
            same.append(theirs == [suggestion.text for suggestion in python.suggest(text).suggestions])
        pipe.ask({"learn": message})
        python.learn(message)
    print(f"Swift: the same three as Python for {sum(same):,} of {len(same):,} requests")
    p50, over_empty = median(pipe.milliseconds), pipe.close() - Pipe([package / "empty"]).close()
    print(f"Swift: p50 {p50:.2f} ms, peak {over_empty:.1f} MB over an empty program")


in_python(shuffled())
if arguments.swift:
    with tempfile.TemporaryDirectory() as scratch:
        in_swift(shuffled(), Path(scratch))
