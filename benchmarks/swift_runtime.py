"""The Swift runtime beside Python's, in one run: agreement, speed, start-up and memory. For Linux.

python benchmarks/swift_runtime.py DATA [--package DIR] [--text chat/test.txt] [--messages N]
"""

import argparse
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from pipe import PYTHON, Pipe

import kbpredict
from kbpredict.corpus.sources import read_documents
from kbpredict.evaluate.mistypist import Mistypist
from kbpredict.evaluate.typist import Typist
from kbpredict.predict.autocorrect import Decision
from kbpredict.predict.predictor import Predictor
from kbpredict.predict.reply import Reply, Suggestion, Tap

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--package", type=Path, help="export and build here, and keep it for the next run")
parser.add_argument("--text", default="chat/test.txt")
parser.add_argument("--messages", type=int, help="only the first so many")
arguments = parser.parse_args()

EMPTY_PROGRAM = 'import Foundation\nwhile readLine() != nil { _ = write(1, "{}\\n", 3) }\n'
messages = [m for document in read_documents([arguments.data / arguments.text]) for m in document]
messages = messages[: arguments.messages]


class Remote(Predictor):
    """Asks a pipe, and notes each request with the words that it got."""

    def __init__(self, command: Sequence[str | Path]) -> None:
        super().__init__()
        self.pipe, self.log = Pipe(command), list[tuple[dict[str, Any], list[str]]]()

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        reply = self.pipe.ask(request)
        self.log.append((request, [suggestion["text"] for suggestion in reply.get("suggestions", [])]))
        return reply

    def suggest(
        self, text: str, k: int = 3, context: Sequence[str] = (), taps: object = None, **more: bool
    ) -> Reply:
        reply = self.ask({"text": text, "k": k})
        return Reply([Suggestion(**suggestion) for suggestion in reply["suggestions"]], reply["autocorrect"])

    def decide(self, text: str, taps: Sequence[Tap | None] | None = None) -> Decision:
        """Not compared."""
        return Decision()

    def type(self, mode: str) -> str:
        typist = Mistypist(self, 3) if mode == "typos" else Typist(self, 3)
        for message in messages:
            typist.type(message)
            if mode == "learning":
                self.ask({"learn": message})
        figures = typist.figures()
        times = [
            ms for ms, (request, _) in zip(self.pipe.milliseconds, self.log, strict=True) if "text" in request
        ]
        name = "typo_top1" if mode == "typos" else "keystroke_savings"
        return (
            f"{name} {figures[name]}, p50 {median(times):.3f} ms, p99 {quantiles(times, n=100)[98]:.2f} ms, "
            f"peak {self.pipe.close():.1f} MB"
        )


def build(package: Path) -> Path:
    """The exported package, with two more programs."""
    kbpredict.export_coreml(None, package, backend="portable")
    manifest = package / "Package.swift"
    programs = {"reopen": Path(__file__).with_name("reopen.swift").read_text(), "empty": EMPTY_PROGRAM}
    for name, source in programs.items():
        (package / "Sources" / name).mkdir(exist_ok=True)
        (package / "Sources" / name / "main.swift").write_text(source)
        needs = '["KBPredictModel"]' if name == "reopen" else "[]"
        target = f'package.targets.append(.executableTarget(name: "{name}", dependencies: {needs}))\n'
        manifest.write_text(manifest.read_text().replace(target, "") + target)
    subprocess.run(["swift", "build", "--quiet", "-c", "release"], cwd=package, check=True)
    return package / ".build/release"


def compare(swift: Sequence[Path], mode: str) -> None:
    python, replay = Remote(PYTHON), Remote(swift)
    print(f"{mode:<9} Python  {python.type(mode)}\n{'':<9} Swift   {Remote(swift).type(mode)}")
    for request, _ in python.log:
        replay.ask(request)
    replay.pipe.close()
    same = [ours == theirs for ours, theirs in zip(python.log, replay.log, strict=True) if "text" in ours[0]]
    print(f"{'':<9} the same three for {sum(same):,} of {len(same):,} requests", flush=True)


package = arguments.package or Path(tempfile.mkdtemp())
try:
    built = build(package)
    print(f"an empty Foundation program: peak {Pipe([built / 'empty']).close():.1f} MB")
    starts = []
    for _ in range(9):
        (started := Pipe([built / "kbpredict-pipe"])).close()
        starts.append(1000 * started.first_reply)
    print(f"first suggestion: median {median(starts):.0f} ms, slowest {max(starts):.0f} ms", flush=True)
    for mode in ("plain", "learning", "typos"):
        compare([built / "kbpredict-pipe"], mode)
    subprocess.run([built / "reopen", arguments.data / "chat/small.txt"], check=True)
finally:
    if not arguments.package:
        shutil.rmtree(package)
