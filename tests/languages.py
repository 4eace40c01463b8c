"""For both runtimes' tests: Welsh text, and Northern Sami with its own layout and a very long word list."""

import itertools

SAMI_LAYOUT = """rows = ["ášertyuiop", "asdfghjkl", "žčcvbnm"]
inside_words = ":"

[long_press]
n = "ŋ"
"""
MESSAGES = [
    "Are you coming over for dinner tonight?",
    "I think we should leave before it starts to rain.",
    "Thanks for the help, I'll call you on Monday.",
    "Where did you put the keys to the car?",
    "That sounds like a great idea to me.",
    "Let me know when you get home from work.",
    "We're running late because of the traffic.",
    "Could you pick up some milk and bread?",
]
SAMI = [
    "Son bargá NRK:s dál.",
    "Mun oasttán jieŋa odne.",
    "Mun oasttán jiela odne.",
    "Dat lea ođđa girji.",
    "Son dadjá: boađe diibmu 10:30 deike.",
    "Mun hálan samegiela.",
]
WELSH = [
    "Diolch yn fawr am y croeso.",
    "Dw i wedi bod yn y gwaith heddiw.",
    "Mae hi wedi mynd i Gaerdydd.",
    "Wyt ti eisiau paned o de?",
    "Roedd y tywydd yn braf ddoe, sef dydd Llun.",
    "Mae angen i ni fynd i'r siop.",
    "Dw i ddim yn gwybod pam.",
    "Bore da, sut wyt ti heddiw?",
    "Mae hi mor hapus bod y plant yma.",
]


def sami_options(folder):
    (layout := folder / "se.toml").write_text(SAMI_LAYOUT, encoding="utf-8")
    syllables = ["ba", "ge", "ki", "lo", "mu", "ri", "vi", "ŋa", "čá", "žu"]
    forms = [*map("".join, itertools.product(syllables, repeat=5)), "Guovdageaidnu", "sámegiela"]
    (words := folder / "words.txt").write_text("\n".join(forms), encoding="utf-8")
    return {"public": True, "language": "se", "layout": str(layout), "words": words}
