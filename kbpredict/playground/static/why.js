// The side panel's account of a reply.

import { byId, element, isolated, say } from "./dom.js";

const percent = (share) => (share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);

function row(share, ...label) {
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", `${100 * share}%`);
  return element("li", {}, element("span", {}, ...label), bar, element("span", { className: "share" }, percent(share)));
}

export function showWhy({ candidates, correction, categories, brackets }, autocorrects) {
  byId("candidates").replaceChildren(
    ...candidates.map(({ text, kind, probability }) =>
      row(probability, isolated(text), " ", element("small", {}, kind === "next" ? "" : kind)),
    ),
  );
  if (correction) say(byId("correction"), "A space corrects ", isolated(correction.replaces), " to ", isolated(correction.text), ".");
  else if (!candidates.length) say(byId("correction"), "There is nothing to suggest here.");
  else say(byId("correction"), autocorrects ? "A space corrects nothing here." : "This model has autocorrect off.");

  byId("categories").replaceChildren(
    ...(categories ?? []).map(({ words, share, clues }) =>
      row(share, isolated(words.slice(0, 4).join(", ")), element("small", {}, "from ", isolated(clues.join(", ")))),
    ),
  );
  if (!categories) say(byId("no-category"), "This model holds no semantic categories.");
  else say(byId("no-category"), categories.length ? "" : "No word so far points to a category.");

  byId("phrasing").hidden = !brackets;
  byId("phrases").replaceChildren(
    ...(brackets ?? []).map(({ words, ended }) => element("span", {}, `[${words.join(" ")}${ended ? "]" : " …"}`)),
  );
}
