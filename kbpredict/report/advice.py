"""Whether more text or more minutes would help. docs/report.md has the rules."""

from dataclasses import dataclass

from kbpredict.report.evidence import Ending, Evidence
from kbpredict.report.subject import Subject

_WIDE_GAP = 1.3  # dev perplexity over training perplexity
_FEW_EPOCHS = 2
_WORTHWHILE_GAIN, _COSTLY_LACK = 0.25, 2.0  # points of keystrokes saved

_ENDINGS: dict[Ending, str] = {
    "time": "Training ended when its time ran out.",
    "epochs": "Training ended at its limit of epochs, not for lack of time.",
    "overfitting": "Training was cut short, because dev loss had stopped falling.",
    "unknown": "Training ended on its time or its limit of epochs; dev loss did not stop it.",
}


@dataclass(frozen=True)
class Advice:
    question: str
    answer: str
    reason: str
    facts: list[str]


def advise(subject: Subject, ending: Ending, evidence: Evidence | None, lacking: float) -> list[Advice]:
    """`lacking` is the share of all keys, in per cent, that is lost to words outside the lexicon."""
    text_facts = [f"Words that the lexicon lacks cost {lacking:.1f} points."]
    time_facts = [_ENDINGS[ending]]
    if evidence:
        text_facts.insert(0, _curve_fact(evidence))
        time_facts.append(
            f"It trained for about {evidence.epochs:.{1 if evidence.epochs >= 1 else 2}f} epochs."
        )
    if evidence and subject.dev_is_held_out:
        time_facts.append(
            f"Perplexity is {evidence.training_perplexity:,.1f} on training text and "
            f"{evidence.dev_perplexity:,.1f} on dev text: {evidence.gap:.2f} times as high."
        )
    return [
        Advice("Would more text help?", *_more_text(subject, ending, evidence, lacking), text_facts),
        Advice("Would more minutes help?", *_more_minutes(subject, ending, evidence), time_facts),
    ]


def _more_text(
    subject: Subject, ending: Ending, evidence: Evidence | None, lacking: float
) -> tuple[str, str]:
    if subject.dev_is_held_out is False:
        return "Yes", "There was too little even to hold some out."
    if evidence is None:
        if ending == "overfitting":
            return "Yes", "The network had learned all that it could from this text."
        return "Cannot tell", "That needs the text that the model was trained on."
    if lacking >= _COSTLY_LACK:
        return "Yes", "Many keys go to words that the lexicon lacks, and more text brings more words."
    if evidence.epochs < 1:
        return "Not yet", "The network has not read all the text that it has. Give it more minutes first."
    if evidence.gap >= _WIDE_GAP:
        return "Yes", "The network knows its training text far better than new text."
    gain = evidence.last_doubling
    if gain.sign > 0 and gain.value >= _WORTHWHILE_GAIN:
        if evidence.epochs < _FEW_EPOCHS:
            return (
                "Yes, with more minutes",
                "Counting still gains from text, but the network needs time to read it.",
            )
        return "Yes", "The network has read this text several times, and counting still gains from more."
    if gain.interval is None or gain.interval[1] >= 2 * _WORTHWHILE_GAIN:
        return "Cannot tell", "The measured text is too short to show a gain or to rule one out."
    return "Hardly", "More of the same text adds little. Text of another kind may."


def _more_minutes(subject: Subject, ending: Ending, evidence: Evidence | None) -> tuple[str, str]:
    if ending == "overfitting":
        return "No", "The network had begun to memorise its text."
    if ending == "epochs":
        return "No", "A longer run would stop at the same number of epochs."
    if evidence is None:
        return "Cannot tell", "That needs the text that the model was trained on."
    if not subject.dev_is_held_out:
        return "Cannot tell", "With no text held out, learning looks the same as memorising."
    if evidence.epochs < _FEW_EPOCHS:
        return "Yes", "Time ran out before the network had read its text twice."
    if evidence.gap < _WIDE_GAP:
        return "Yes", "Time ran out while what the network learned still carried over to new text."
    return (
        "A little",
        "Time ran out, but the network already fits its training text far better than new text.",
    )


def _curve_fact(evidence: Evidence) -> str:
    gain, (_, (half, _), (whole, _)) = evidence.last_doubling, evidence.curve
    fact = f"Going from {half:,} to {whole:,} words gains a bigram {gain.value:+.1f} points"
    if gain.interval:
        fact += f" (95% interval {gain.interval[0]:+.1f} to {gain.interval[1]:+.1f})"
    if evidence.counted_share < 1:
        fact += f". That is {evidence.counted_share:.0%} of the text, so doubling all of it would gain less"
    return fact + "."
