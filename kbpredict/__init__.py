"""Turn text into a next-word predictor for an iOS keyboard.

Names are imported on first use, so that a Predictor never brings in torch.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kbpredict.errors import KbpredictError
    from kbpredict.lm.options import ModelOptions
    from kbpredict.phrases.classifier import Classifier
    from kbpredict.phrases.task import train_classifier
    from kbpredict.pipeline.commands import build, embeddings, lsm, pack, train_embeddings, train_lm
    from kbpredict.pipeline.finished import export_coreml, keystrokes, perplexity
    from kbpredict.pipeline.history import learn
    from kbpredict.pipeline.options import TextOptions
    from kbpredict.pipeline.reading import read_corpus
    from kbpredict.predict.predictor import Predictor
    from kbpredict.progress import Progress
    from kbpredict.report.write import write_report
    from kbpredict.semantics.options import EmbeddingOptions

__all__ = [
    "Classifier",
    "EmbeddingOptions",
    "KbpredictError",
    "ModelOptions",
    "Predictor",
    "Progress",
    "TextOptions",
    "build",
    "embeddings",
    "export_coreml",
    "keystrokes",
    "learn",
    "lsm",
    "pack",
    "perplexity",
    "read_corpus",
    "train_classifier",
    "train_embeddings",
    "train_lm",
    "write_report",
]

_MODULE_OF = {
    "Classifier": "phrases.classifier",
    "EmbeddingOptions": "semantics.options",
    "KbpredictError": "errors",
    "ModelOptions": "lm.options",
    "Predictor": "predict.predictor",
    "Progress": "progress",
    "TextOptions": "pipeline.options",
    "learn": "pipeline.history",
    "read_corpus": "pipeline.reading",
    "train_classifier": "phrases.task",
    "write_report": "report.write",
    **dict.fromkeys(
        ["build", "embeddings", "lsm", "pack", "train_embeddings", "train_lm"], "pipeline.commands"
    ),
    **dict.fromkeys(["export_coreml", "keystrokes", "perplexity"], "pipeline.finished"),
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'kbpredict' has no attribute {name!r}")
    return getattr(importlib.import_module(f"kbpredict.{_MODULE_OF[name]}"), name)
