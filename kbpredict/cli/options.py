"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

import click

from kbpredict.lm.options import EMBEDDINGS, ENCODERS, TOKENS, USUAL_CARRY
from kbpredict.semantics.options import CELLS, CHUNKS
from kbpredict.training.budget import Budget

Decorator = Callable[[Any], Any]
T = TypeVar("T")


def options_of(kind: type[T], given: dict[str, Any]) -> T:
    """The options that are fields of this dataclass."""
    return kind(**{field.name: given[field.name] for field in fields(kind)})  # type: ignore[arg-type]


def minutes(default: float) -> Decorator:
    """The clock starts as the option is parsed, so that importing torch is inside the budget."""
    return click.option(
        "--minutes",
        type=float,
        default=default,
        show_default=True,
        callback=lambda _context, _parameter, minutes: Budget.of(minutes),
        help="The most time to take.",
    )


def _together(*parameters: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for parameter in reversed(parameters):
            command = parameter(command)
        return command

    return decorate


def _choice(name: str, choices: tuple[str, ...], purpose: str) -> Decorator:
    return click.option(
        name, type=click.Choice(choices, False), default=choices[0], show_default=True, help=purpose
    )


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
also = click.option("--also", metavar="MODEL", help="A second language, to be typed beside the first.")
encoding = click.option("--encoding", metavar="NAME", help="The text's encoding, if not UTF-8.")
seed = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="Random seed.")
dev = click.option("--dev", metavar="TEXT", help="Dev text of your own; then none is held out.")

language = click.option(
    "--language", metavar="TAG", help="A BCP 47 tag; it sets the case rules and the layout."
)
verbatim = click.option(
    "--verbatim/--no-verbatim",
    default=None,
    help="Split on spaces; clean and withhold nothing. For benchmarks.",
)
public = click.option(
    "--public/--no-public", default=None, help="The text is no secret: keep what only one conversation has."
)
personal = click.option(
    "--personal/--no-personal", default=None, help="Only you will use the model: keep your words and names."
)
steps = click.option(
    "--steps",
    type=int,
    metavar="N",
    help="Train for N steps, in place of --minutes: the same model each time.",
)
size = click.option("--size", type=float, metavar="MB", help="The model file's largest size.  [default: 8]")
device = click.option(
    "--device", metavar="NAME", help="cpu, cuda or mps.  [default: cuda if there is one, or cpu]"
)
reading = _together(
    encoding,
    click.option(
        "--column", metavar="NAME", help="The column of a table, or field of JSON, that is the text."
    ),
    click.option("--sender", metavar="NAME", help="Keep only this person's messages."),
    click.option("--format", metavar="NAME", help="Read every file with this reader, such as plain."),
)

text = _together(
    click.argument("text", nargs=-1),
    click.option("-o", "--output", "run", required=True, metavar="RUN", help="The run folder."),
    language,
    public,
    personal,
    verbatim,
    click.option(
        "--words",
        metavar="FILE",
        multiple=True,
        callback=lambda _context, _parameter, names: names or None,
        help="A trusted word list, a Hunspell .dic, an AOSP .combined, or: wordfreq. May be repeated.",
    ),
    click.option("--block", metavar="FILE", help="Words never to volunteer, in place of the default list."),
    click.option("--no-block", is_flag=True, default=None, help="Give the model no block list."),
    click.option("--layout", metavar="NAME|FILE", help="A name like azerty, or a TOML, CLDR or kbdgen file."),
    click.option("--emoji", metavar="FILE", help="CLDR's annotations in the language, for emoji by word."),
    click.option("--from", "base", metavar="MODEL", help="Continue from this model, or from: starter."),
    click.option(
        "--background",
        metavar="TEXT",
        help="Plentiful other text, to learn the vocabulary and embeddings from.",
    ),
    reading,
    dev,
    click.option(
        "--categories", type=click.IntRange(1), metavar="K", help="How many LSM categories to find."
    ),
)

embedding = _together(
    _choice("--cell", CELLS, "The embedding network's cell."),
    click.option("--layers", default=1, metavar="N", help="Its stacked layers."),
    _choice("--chunks", CHUNKS, "How much it reads at once."),
    click.option("--refine", default=0, metavar="ROUNDS", help="Cluster on its vectors, and train again."),
)

model = _together(
    click.option(
        "--embeddings",
        default=EMBEDDINGS[0],
        show_default=True,
        metavar="|".join([*EMBEDDINGS, "FILE"]),
        help="The word vectors to build on. FILE has vectors of any width, as fastText's or GloVe's text.",
    ),
    click.option("--scale", default=1.0, metavar="X", help="Multiply the starting embeddings by this."),
    click.option("--freeze", is_flag=True, help="Keep the embeddings as they start."),
    _choice("--encoder", ENCODERS, "The context encoder."),
    click.option(
        "--depth", type=int, metavar="N", help="The network's layers.  [default: by the length of training]"
    ),
    _choice("--tokens", TOKENS, "Pieces, or a closed vocabulary of words."),
    click.option("--min-count", type=int, metavar="N", help="With --tokens word, rarer words are OOV."),
    click.option("--multitask", is_flag=True, help="Predict each document's category too."),
    click.option(
        "--carry",
        type=float,
        metavar="SHARE",
        help="The share of messages trained with the state of the one before.  "
        f"[default: {USUAL_CARRY}; 1 with --multitask]",
    ),
)
