// Puts the page together.

import { byId, complain, element, isolated, say } from "./dom.js";
import { Keys } from "./keys.js";
import { fetchSetup } from "./predictor.js";
import { Typing } from "./typing.js";
import { showWhy } from "./why.js";
import { Words } from "./words.js";

const SPEAK_AFTER_MS = 700; // or a screen reader would talk over every letter
const [field, status, slots] = [byId("field"), byId("status"), [...byId("slots").children]];
const [typedWord, emoji] = [byId("typed-word"), byId("emoji")];
let speaking = 0;

function showSlots(reply) {
  const offered = (reply?.suggestions ?? []).map(({ text }) => text);
  const correction = reply?.correction;
  typedWord.hidden = !correction;
  typedWord.textContent = correction ? `“${correction.replaces}”` : "";
  typedWord.ariaLabel = correction ? `Keep ${correction.replaces}` : null;
  emoji.textContent = reply?.emoji[0] ?? "";
  emoji.hidden = !emoji.textContent;
  slots.forEach((slot, i) => {
    slot.textContent = offered[i] ?? "";
    slot.ariaLabel = offered[i] ?? "No suggestion";
    slot.ariaDisabled = !offered[i];
    slot.classList.toggle("autocorrect", Boolean(offered[i]) && offered[i] === correction?.text);
  });
  byId("slots").ariaBusy = false;
  const spoken = offered.map((text, i) => `${i + 1} ${text}`);
  if (!emoji.hidden) spoken.push(`4 ${emoji.textContent}`);
  if (correction) spoken.push(`space corrects to ${correction.text}`);
  speaking = setTimeout(() => (byId("spoken").textContent = spoken.join(", ")), SPEAK_AFTER_MS);
}

function showSavings({ saved, characters }) {
  byId("percent").textContent = `${Math.round((100 * saved) / (characters || 1))}%`;
  byId("tally").textContent = `${saved} of ${characters}`;
}

function describe({ name, user, language, direction, longestMessage }) {
  byId("model").textContent = name;
  document.title = `${name} · kbpredict`;
  if (user) say(byId("storage"), "Kept in ", isolated(user), ".");
  else say(byId("storage"), "Nothing is stored: what you teach lasts until this tab is closed or the playground stops.");
  for (const part of document.querySelectorAll(".written")) Object.assign(part, { dir: direction, lang: language ?? "" });
  byId("compose").dir = direction;
  Object.assign(field, { maxLength: longestMessage, disabled: false });
  // A touch screen's own keyboard would cover this one.
  if (matchMedia("(pointer: coarse)").matches) field.inputMode = "none";
}

function listen(typing) {
  slots.forEach((slot, i) => {
    slot.onclick = () => {
      typing.pick(i);
      field.focus();
    };
  });
  emoji.onclick = () => {
    typing.pickEmoji();
    field.focus();
  };
  typedWord.onclick = () => {
    typing.keepTypedWord();
    field.focus();
  };
  byId("compose").onsubmit = (event) => {
    event.preventDefault();
    typing.send();
    field.focus();
  };
  byId("board").onmousedown = (event) => {
    event.preventDefault(); // the cursor stays in the field
    field.focus({ preventScroll: true });
  };
  field.onkeydown = (event) => {
    if (event.isComposing || event.keyCode === 229) return; // Safari ends a composition before its Enter
    const slot = ["Digit1", "Digit2", "Digit3"].indexOf(event.code);
    if (event.key === "Enter" && !event.shiftKey) typing.send();
    else if (slot >= 0 && event.ctrlKey && !event.altKey) typing.pick(slot);
    else if (event.code === "Digit4" && event.ctrlKey && !event.altKey) typing.pickEmoji();
    else if (event.key === "Escape" && !typedWord.hidden) typing.keepTypedWord();
    else return;
    event.preventDefault();
  };
}

function start(setup) {
  describe(setup);
  const words = new Words(() => typing.refresh());
  const typing = new Typing(field, setup, {
    keyPressed: () => say(status),
    edited(before, savings) {
      clearTimeout(speaking);
      byId("slots").ariaBusy = true;
      keys.follow(before);
      showSavings(savings);
    },
    answered(reply) {
      showSlots(reply);
      if (reply) showWhy(reply, setup.autocorrects);
    },
    corrected(typed, into, canUndo) {
      say(status, "Corrected ", isolated(typed), " to ", isolated(into), canUndo ? ". Backspace undoes it." : ".");
    },
    picked: () => keys.turnTo("letters"),
    sent(message) {
      keys.turnTo("letters");
      byId("sent").append(element("p", {}, message));
      byId("sent").scrollTop = byId("sent").scrollHeight;
    },
    taught: () => words.show(),
    failed: (error) => complain(status, error),
  });
  const keys = new Keys(setup, typing);
  listen(typing);
  words.show();
  typing.refresh();
  field.focus();
}

fetchSetup().then(start, (error) => complain(status, error));
