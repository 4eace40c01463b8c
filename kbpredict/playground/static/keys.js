// The keys on the screen.

import { byId, element } from "./dom.js";
import { Touches } from "./touches.js";

const DOUBLE_TAP_MS = 400;
const ENDS_SIGNS = [" ", "\n", "'", "’"];

export class Keys {
  #setup;
  #typing;
  #capitalises;
  #shift = "off"; // or "on" or "locked"
  #lastShiftTime = -Infinity;
  #page = "letters"; // or "signs" or "more_signs"
  #before = null;
  #keys = [];
  #shiftButton;

  constructor(setup, typing) {
    [this.#setup, this.#typing] = [setup, typing];
    this.#capitalises = !setup.verbatim && Object.entries(setup.capitals).some(([small, big]) => small !== big);
    this.#draw();
    new Touches(byId("keys"), {
      keys: () => this.#keys,
      showPressed: (key) => this.#showPressed(key),
      offer: (letters) => this.#offer(letters),
    });
  }

  /** Unless it is locked, shift goes on at the start of a sentence, and off anywhere else. */
  follow(before) {
    if (before === this.#before) return;
    this.#before = before;
    byId("held").hidden = true;
    if (this.#shift === "locked") return;
    const bare = before.replace(/["'”’)\]]*\s+$/u, "");
    const stopped = bare.slice(-20).match(/([\p{L}\p{M}\p{N}]+)\.$/u)?.[1].toLowerCase();
    const goesOn = bare.endsWith("..") || this.#setup.abbreviations.includes(stopped);
    const ended = bare !== before && this.#setup.sentenceEnds.includes(bare.at(-1)) && !goesOn;
    this.#setShift(this.#capitalises && (ended || /(^|\n) *$/.test(before)) ? "on" : "off");
  }

  turnTo(page) {
    if (page === this.#page) return;
    this.#page = page;
    this.#draw();
  }

  #setShift(shift) {
    this.#shift = shift;
    const { labels } = this.#setup.keycaps;
    const [textContent, ariaLabel] = shift === "locked" ? ["⇪", labels.caps_lock] : ["⇧", labels.shift];
    Object.assign(this.#shiftButton, { textContent, ariaLabel, ariaPressed: shift !== "off" });
    for (const { button, text } of this.#keys) if (text) button.textContent = this.#label(text);
  }

  #label(letter) {
    const capitals = { off: {}, on: this.#setup.capitals, locked: this.#setup.lockedCapitals }[this.#shift];
    return capitals[letter] ?? letter;
  }

  #draw() {
    const { labels } = this.#setup.keycaps;
    this.#keys = [];
    const backspace = this.#control("⌫", () => this.#typing.backspace(), { actsAtOnce: true, repeats: true });
    const newLine = this.#control(labels.return, () => this.#type("\n"));
    const space = this.#key(labels.space, { press: () => this.#type(" "), slide: (steps) => this.#slide(steps) });
    backspace.ariaLabel = labels.backspace;
    space.className = "space";
    const bottom = row(10, this.#pageKey(this.#page === "letters" ? "signs" : "letters"), space, newLine);
    bottom.style.setProperty("--width", 2);
    const rows = this.#page === "letters" ? this.#letterRows(backspace, bottom) : this.#signRows(backspace);
    byId("keys").replaceChildren(...rows, bottom);
    this.#setShift(this.#shift);
  }

  /** Shift and backspace flank the last row where it leaves them room, and otherwise the bottom one. */
  #letterRows(backspace, bottom) {
    const { rows, indents } = this.#setup;
    const left = Math.min(...indents);
    const columns = Math.max(...rows.map((letters, y) => indents[y] - left + letters.length));
    const lines = rows.map((letters, y) => {
      const line = row(columns, ...letters.map((letter, i) => this.#textKey(letter, [indents[y] + i, y])));
      line.style.setProperty("--indent", indents[y] - left);
      return line;
    });
    this.#shiftButton = this.#control("⇧", () => this.#pressShift(), { actsAtOnce: true });
    const indent = indents.at(-1) - left;
    const room = [indent, columns - indent - rows.at(-1).length];
    const flanked = Math.min(...room) >= 1 ? lines.at(-1) : bottom;
    [this.#shiftButton, backspace].forEach((button, side) => {
      button.style.setProperty("--width", flanked === bottom ? 1.25 : room[side]);
    });
    flanked.style.setProperty("--indent", 0);
    flanked.prepend(this.#shiftButton);
    flanked.append(backspace);
    return lines;
  }

  #signRows(backspace) {
    const rows = this.#setup.keycaps[this.#page].map((signs) => signs.split(" ").map((sign) => this.#textKey(sign)));
    rows.at(-1).unshift(this.#pageKey(this.#page === "signs" ? "more_signs" : "signs"));
    rows.at(-1).push(backspace);
    return rows.map((buttons) => row(buttons.length, ...buttons));
  }

  /** Out of the tab order: whoever has a Tab key has these keys too. */
  #key(label, behaviour) {
    const button = element("button", { tabIndex: -1 }, label);
    this.#keys.push({ button, ...behaviour });
    return button;
  }

  #control(label, press, behaviour) {
    return Object.assign(this.#key(label, { press, ...behaviour }), { className: "control" });
  }

  #pageKey(page) {
    const button = this.#control(this.#setup.keycaps.labels[page], () => this.turnTo(page));
    button.ariaLabel = { letters: "Letters", signs: "Digits and signs", more_signs: "More signs" }[page];
    return button;
  }

  #textKey(text, place) {
    const press = (tap) => this.#type(this.#label(text), tap);
    return this.#key(text, { text, place, more: this.#setup.held[text], press });
  }

  #type(text, tap) {
    this.#lastShiftTime = -Infinity;
    if (ENDS_SIGNS.includes(text)) this.turnTo("letters");
    this.#typing.type(text, tap);
  }

  #pressShift() {
    const now = performance.now();
    const isDoubleTap = now - this.#lastShiftTime <= DOUBLE_TAP_MS;
    this.#lastShiftTime = isDoubleTap || this.#shift === "locked" ? -Infinity : now;
    this.#setShift(isDoubleTap ? "locked" : this.#shift === "off" ? "on" : "off");
  }

  #slide(steps) {
    this.#typing.moveCursor(this.#setup.keycaps.right_to_left ? -steps : steps);
  }

  #showPressed(key) {
    for (const { button } of this.#keys) button.classList.toggle("pressed", button === key?.button);
    const popUp = byId("pop-up");
    popUp.hidden = !key?.text;
    if (popUp.hidden) return;
    const { offsetLeft, offsetTop, offsetWidth, textContent } = key.button;
    popUp.textContent = textContent;
    popUp.style.setProperty("--x", `${offsetLeft + offsetWidth / 2}px`);
    popUp.style.setProperty("--y", `${offsetTop}px`);
  }

  #offer(letters) {
    const button = (label, onclick, more) => element("button", { tabIndex: -1, onclick, ...more }, label);
    const keys = letters.map((letter) => this.#label(letter)).map((label) => button(label, () => this.#type(label)));
    const close = button("×", () => (byId("held").hidden = true), { ariaLabel: "Close" });
    byId("held").style.setProperty("--columns", Math.max(10, Math.min(12, keys.length + 1)));
    byId("held").replaceChildren(...keys, close);
    byId("held").hidden = false;
  }
}

function row(columns, ...buttons) {
  const line = element("div", {}, ...buttons);
  line.style.setProperty("--columns", columns);
  return line;
}
