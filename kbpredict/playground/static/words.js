// The user's own words: listing, teaching and forgetting them.

import { byId, complain, element, isolated, say } from "./dom.js";
import { ask, teach } from "./predictor.js";

const [MOST_LEARNED, MOST_CHOSEN] = [6, 100];
const GROUPS = { added: "Taught", shortcuts: "Shortcuts", learned: "Learned", forgotten: "Forgotten" };

export class Words {
  #changed;
  #latest = null;

  constructor(changed) {
    this.#changed = changed;
    byId("teaching").onsubmit = async (event) => {
      event.preventDefault();
      const [input, short, action] = [byId("word"), byId("shortcut"), event.submitter.value];
      const [word, shortcut] = [input.value, (action === "add" && short.value.trim()) || null];
      if ((await this.#teach(action, word.trim(), shortcut)) && input.value === word) input.value = short.value = "";
    };
  }

  async show() {
    const asked = (this.#latest = ask({ words: true }).catch((error) => complain(byId("taught"), error)));
    const words = await asked;
    if (!words || asked !== this.#latest) return;
    words.shortcuts = Object.keys(words.shortcuts ?? {});
    const groups = Object.keys(GROUPS).filter((group) => words[group].length);
    byId("words").replaceChildren(...groups.flatMap((group) => this.#group(group, words[group])));
  }

  #group(group, words) {
    const [action, verb, sign] = group === "forgotten" ? ["add", "Teach", "+"] : ["forget", "Forget", "×"];
    const buttons = words.slice(0, group === "learned" ? MOST_LEARNED : MOST_CHOSEN).map((word) => {
      const onclick = () => {
        byId("words").focus(); // this button is about to go
        this.#teach(action, word);
      };
      return element("button", { ariaLabel: `${verb} ${word}`, onclick }, isolated(word), ` ${sign}`);
    });
    const more = words.length - buttons.length;
    const rest = more ? [element("small", {}, `and ${more} more`)] : [];
    return [element("dt", {}, GROUPS[group]), element("dd", {}, ...buttons, ...rest)];
  }

  async #teach(action, word, shortcut = null) {
    const taught = teach({ [action]: word, shortcut });
    this.#changed();
    try {
      await taught;
    } catch (error) {
      complain(byId("taught"), error);
      return false;
    }
    say(byId("taught"), isolated(word), action === "add" ? " will be offered." : " will not be offered again.");
    this.show();
    return true;
  }
}
