"""The headline figures, with no data but the default corpus. `make bench` runs this.

python benchmarks/headline.py [--minutes 5]

It builds a model, and types the conversations that the build never saw. The starter has read the
whole default corpus, so only its speed is given.
"""

import argparse
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from pipe import PYTHON, Pipe

import kbpredict
from kbpredict.corpus.reader import Reader
from kbpredict.corpus.sources import DEFAULT_RECIPE, read_documents

TEST_EVERY, TEST_MESSAGES, TIMED_MESSAGES = 100, 1_000, 60

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--minutes", type=float, default=5)
minutes = parser.parse_args().minutes


def write(path: Path, documents: list[list[str]]) -> Path:
    path.write_text("\n\n".join("\n".join(messages) for messages in documents), encoding="utf-8")
    return path


def time_keys(name: str, command: Sequence[str | Path], messages: list[str]) -> None:
    pipe = Pipe(command)
    for message in messages:
        for end in range(len(message)):
            pipe.ask({"text": message[:end]})
    p50, p99 = median(pipe.milliseconds), quantiles(pipe.milliseconds, n=100)[98]
    print(f"  {name:<22}p50 {p50:.2f} ms, p99 {p99:.2f} ms, first reply {pipe.first_reply:.2f} s", flush=True)
    pipe.close()


conversations = read_documents([DEFAULT_RECIPE], Reader())
unseen = list(islice((m for each in conversations[::TEST_EVERY] for m in each), TEST_MESSAGES))
del conversations[::TEST_EVERY]
with tempfile.TemporaryDirectory() as scratch:
    folder, began = Path(scratch), time.monotonic()
    options = kbpredict.TextOptions(language="en", format="plain")
    built = kbpredict.build(
        write(folder / "train.txt", conversations), folder / "run", options, minutes=minutes
    )
    print(f"Built in {time.monotonic() - began:.0f} s: {built.model_file.stat().st_size / 1e6:.1f} MB")
    print(f"On {len(unseen):,} unseen messages, as docs/figures.md defines each figure:", flush=True)
    test = write(folder / "test.txt", [unseen])
    for name, value in kbpredict.keystrokes(built.model_file, test, format="plain").items():
        print(f"  {name:<22}{value}")

    print("The time of a key, through the pipe:")
    runtimes: dict[str, Sequence[str | Path]] = {"Python": PYTHON}
    if shutil.which("swift"):
        kbpredict.export_coreml(None, package := folder / "package", backend="portable")
        subprocess.run(["swift", "build", "--quiet", "-c", "release"], cwd=package, check=True)
        runtimes["Swift"] = [package / ".build/release/kbpredict-pipe"]
    for runtime, command in runtimes.items():
        time_keys(f"{runtime}, this model", [*command, built.model_file], unseen[:TIMED_MESSAGES])
        time_keys(f"{runtime}, the starter", command, unseen[:TIMED_MESSAGES])
