"""What the starter's scripts share: reading its text, and writing its files."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from kbpredict.corpus.sources import find_sources
from kbpredict.lm.network import LanguageModel
from kbpredict.lm.weights import quantise
from kbpredict.modelfile.model import MODEL_FILE
from kbpredict.modelfile.runfolder import STARTER, RunFolder
from kbpredict.pipeline.inputs import Inputs, read_inputs
from kbpredict.pipeline.options import TextOptions
from kbpredict.pipeline.packing import pack_model
from kbpredict.pipeline.trained import TRAINED_FILE, TrainedModel
from kbpredict.progress import Progress
from kbpredict.training.loop import as_arrays

HERE = Path(__file__).parent
BROAD_TEXT = [HERE / "sources.toml"]
ALL_TEXT = [*BROAD_TEXT, HERE / "written" / "finishing"]
WORDS = HERE.parent / "data" / "words.txt"
MEGABYTES = 6.5  # Swift stays within 18 MB after learning, and an export with Core ML alone within 8 MB


class Printed(Progress):
    last = ""

    def note(self, line: str) -> None:
        print(line, flush=True)

    def advance(self, task: str, done: float, seconds_left: float, status: str = "") -> None:
        if (now := f"{done:.0%} {status}") != self.last:
            self.last = now
            self.note(now)


def files_of(paths: list[Path]) -> list[Path]:
    return [source.path for source in find_sources(paths) if source.path]


def read_text(paths: list[Path], dev: Path, emoji: Path | None = None) -> Inputs:
    """Copied messages and the words of one conversation are left out. Its phrases are no secret, and stay."""
    options = TextOptions(language="en", format="plain", words=WORDS, dev=dev, emoji=emoji)
    inputs = read_inputs(paths, options, {"options": {"words": str(WORDS)}}, None)
    return replace(inputs, corpus=replace(inputs.corpus, conversation_of=None))


def write_starter(trained: TrainedModel, network: LanguageModel, held_out: list[str]) -> None:
    """The packed model, and beside this file the float16 weights with all the tables."""
    floats = {name: array.astype(np.float16) for name, array in as_arrays(network.state_dict()).items()}
    # Packing takes its weights from `floats`, so the copy beside the tables is as small as it can be.
    model = replace(trained.model, weights=quantise(network, 4, 4))
    TRAINED_FILE.write(RunFolder(HERE).trained, trained := replace(trained, model=model, floats=floats))
    MODEL_FILE.write(STARTER, pack_model(model, trained.network(), MEGABYTES, held_out, Printed()))
