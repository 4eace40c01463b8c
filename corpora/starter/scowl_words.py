"""Print the starter model's word list, with counts: SCOWL (Debian's `scowl` package) and extra_words.txt.

python corpora/starter/scowl_words.py /usr/share/dict/scowl corpora/data > words.txt

SCOWL has no counts, only levels of commonness, so each level gets one. British spellings are listed
as rare, so that they are left alone. Possessives are left out: the predictor knows their stems.
Of the rarer levels, only longer words that the text has are listed: short ones are mostly typos there.
"""

import re
import sys
from pathlib import Path

COUNT_OF_LEVEL = {10: 600, 20: 80, 35: 8, 40: 4, 50: 1, 55: 1, 60: 1}
RARER_LEVELS = {55, 60}
CONTRACTED = {"he", "here", "how", "it", "let", "she", "that", "there", "what", "where", "who"}
NEARLY_ALWAYS_TYPOS = {"cant", "hes", "shes", "whats", "wont", "ti"}
NEARLY_ALWAYS_TYPOS |= {"Br", "Ge", "Ir", "Nd", "Ne", "Se", "Si", "Th", "Ti"}  # not the elements

in_text = set()
for path in Path(sys.argv[2]).glob("*.txt"):
    in_text.update(re.findall(r"\b[a-z]{5,}\b", " ".join(set(path.read_text(encoding="utf-8").split()))))

for level, count in COUNT_OF_LEVEL.items():
    for variety in ("english", "american", "british"):
        for path in sorted(Path(sys.argv[1]).glob(f"{variety}-*.{level}")):
            for word in path.read_text(encoding="utf-8").split():
                if level in RARER_LEVELS and word not in in_text:
                    continue
                if word not in NEARLY_ALWAYS_TYPOS and (not word.endswith("'s") or word[:-2] in CONTRACTED):
                    print(word, 1 if variety == "british" else count)
for word in Path(__file__).with_name("extra_words.txt").read_text(encoding="utf-8").split():
    print(word, COUNT_OF_LEVEL[40])
