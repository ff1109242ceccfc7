// Below the board: the verdict, and the size of each formula with a link to it.

import { element, make, showTrouble } from "./dom.js";
import { ask } from "./server.js";

const BYTES = new Intl.NumberFormat("en", {
  notation: "compact",
  style: "unit",
  unit: "byte",
  unitDisplay: "narrow",
});

/**
 * @param {Board} board
 * @param {AbortSignal} signal Ends it.
 */
export function showFacts({ text: puzzle }, signal) {
  element("text").textContent = puzzle;
  element("verdict").textContent = "";
  element("sizes").replaceChildren();
  ask("verdict", { puzzle }, signal).then(
    (verdict) => (element("verdict").textContent = inWords(verdict)),
    showTrouble,
  );
  ask("sizes", { puzzle }, signal).then(
    (sizes) => element("sizes").replaceChildren(...sizes.map((size) => row(puzzle, size))),
    showTrouble,
  );
}

/** @param {Replies["verdict"]} verdict */
function inWords({ status, reason, grade }) {
  return {
    unique: `It has exactly one answer${grade ? `, and the grade “${grade}”` : ""}.`,
    multiple: "It has more than one answer.",
    solved: `It has an answer, but whether it has more is not settled: ${reason}.`,
    unsat: "It has no answer.",
    unknown: `No answer was found: ${reason}.`,
  }[status];
}

/**
 * @param {string} puzzle
 * @param {Size} encoding
 */
function row(puzzle, { name, summary, size, is_too_large }) {
  const heading = make("th", { scope: "row", title: `It ${summary}.` }, name);
  if (!size) return make("tr", {}, heading, make("td", { colspan: "3" }, "not measured in time"));
  const href = `internal/dimacs?${new URLSearchParams({ encoding: name, puzzle })}`;
  const bytes =
    size.bytes < 1e9
      ? BYTES.format(size.bytes)
      : `${Math.round(size.bytes / 1e9).toLocaleString("en")}GB`;
  const link = make(
    "a",
    { href, download: "", "aria-label": `Download ${name} as DIMACS, ${bytes}` },
    `↓ ${bytes}`,
  );
  const figures = [
    size.variables.toLocaleString("en"),
    size.clauses.toLocaleString("en"),
    is_too_large ? `${bytes}, too large` : link,
  ];
  return make("tr", {}, heading, ...figures.map((figure) => make("td", {}, figure)));
}
