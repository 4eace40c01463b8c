"""Opening two models, and fitting the second to the first."""

from dataclasses import replace

from kbpredict.errors import KbpredictError
from kbpredict.modelfile.model import Model
from kbpredict.modelfile.runfolder import open_model, second_model_path
from kbpredict.paths import StrPath


def open_models(model: Model | StrPath | None, also: Model | StrPath | None) -> tuple[Model, Model | None]:
    """Without `also`, an exported folder brings its own second model. An empty name is none."""
    first = model if isinstance(model, Model) else open_model(model)
    if also is None and not isinstance(model, Model):
        also = second_model_path(model)
    if not also:
        return first, None
    second = also if isinstance(also, Model) else open_model(also)
    if first.verbatim or second.verbatim:
        raise KbpredictError("a model built with --verbatim cannot be one of two languages; build it without")
    return first, second


def on_keys_of(first: Model, second: Model) -> Model:
    """The second language is typed on the first one's keys, unless it has another script."""
    keys, own_keys = ({key for row in model.layout.keys for key in row} for model in (first, second))
    if 2 * len(keys & own_keys) < len(own_keys):
        return second
    return replace(second, layout=replace(first.layout, inside_words=second.layout.inside_words))
