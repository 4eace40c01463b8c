"""The layout of a run folder, and finding the model that a user names."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kbpredict.atomic import PARTIAL_SUFFIX, write_atomically
from kbpredict.errors import KbpredictError
from kbpredict.modelfile.bundle import newer_format
from kbpredict.modelfile.model import MODEL_FILE, Model
from kbpredict.paths import StrPath

MODEL_NAME, EXPORTED_MODEL, SECOND_MODEL = "model.safetensors", "Model", "Also"
STARTER = Path(__file__).parents[1] / "starter" / MODEL_NAME
_FORMAT, _VERSION = "kbpredict run", 1


class RunFolder:
    """Each stage's result is one file, replaced in one move."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.marker = self.path / "run.json"
        self.corpus = self.path / "corpus.safetensors"
        self.categories = self.path / "categories.safetensors"
        self.embeddings = self.path / "embeddings.safetensors"
        self.model = self.path / MODEL_NAME
        self.trained = self.path / "trained.safetensors"
        self.others = self.path / "other-models"
        self.dev = self.path / "dev.safetensors"
        self.unfinished_embeddings = self.path / "unfinished-embeddings.safetensors"
        self.unfinished_model = self.path / "unfinished-model.safetensors"
        self.coreml = self.path / "coreml"
        self._lock = self.path / ".kbpredict-lock"

    def check(self) -> None:
        if not self.marker.is_file():
            problem = "is not a kbpredict run" if self.path.exists() else "does not exist"
            raise KbpredictError(f"{self.path} {problem}; make a run with kbpredict build or kbpredict lsm")
        try:
            marker = json.loads(self.marker.read_bytes())
            if marker["format"] == _FORMAT and marker["version"] > _VERSION:
                raise newer_format(self.path, marker["version"], _VERSION)
            if marker != {"format": _FORMAT, "version": _VERSION}:
                raise ValueError(marker)
        except (ValueError, KeyError, TypeError) as error:
            raise KbpredictError(
                f"{self.marker} is damaged, or is not kbpredict's; to use its model, name {self.model}"
            ) from error

    def check_writable(self) -> None:
        """A run, an empty folder or nothing at all."""
        if self.marker.exists():
            return self.check()
        harmless = {self._lock.name, self.marker.name + PARTIAL_SUFFIX, ".DS_Store"}
        if self.path.exists() and not (
            self.path.is_dir() and {p.name for p in self.path.iterdir()} <= harmless
        ):
            raise KbpredictError(
                f"{self.path} holds something other than a kbpredict run; choose an empty folder"
            )

    def check_free(self) -> None:
        """Before a long read, whose result could not be stored."""
        self.check_writable()
        if self.marker.exists():
            with self.writing():
                pass

    @contextmanager
    def writing(self) -> Iterator[None]:
        from filelock import FileLock, Timeout  # slow to import, and suggest never needs it

        self.check_writable()
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self._lock, timeout=0):
                if not self.marker.exists():
                    write_atomically(
                        self.marker, json.dumps({"format": _FORMAT, "version": _VERSION}).encode()
                    )
                yield
        except Timeout as error:
            raise KbpredictError(
                f"another kbpredict is working on {self.path}; wait for it to end"
            ) from error


def open_model(name: StrPath | None = None) -> Model:
    return MODEL_FILE.read(model_path(name))


def second_model_path(name: StrPath | None) -> Path | None:
    """An export keeps its second language in a folder beside the first one's model file."""
    path = model_path(name).parent / SECOND_MODEL / MODEL_NAME
    return path if path.is_file() else None


def model_path(name: StrPath | None) -> Path:
    """Of a run folder, an exported folder or a model file. None, or "starter", is the English model."""
    if name is None or (str(name) == "starter" and not Path(name).exists()):
        return STARTER
    run = RunFolder(name)
    if not run.path.is_dir():
        return run.path
    if (exported := run.path / EXPORTED_MODEL / MODEL_NAME).is_file() and not run.marker.exists():
        return exported
    if run.marker.exists() or not run.model.exists():
        run.check()
    if not run.model.exists():
        raise KbpredictError(f"{run.path} has no finished model yet; run kbpredict train-lm {run.path}")
    return run.model
