// Below the board: the size of each formula, and a way to download it.

import { element, make, showTrouble } from "./dom.js";
import { search, stoppable } from "./library.js";
import { formulaUrl } from "./transport.js";

const BYTES = new Intl.NumberFormat("en", {
  notation: "compact",
  style: "unit",
  unit: "byte",
  unitDisplay: "narrow",
});

/**
 * @param {string} puzzle
 * @param {AbortSignal} signal Ends it.
 */
export async function showFormulas(puzzle, signal) {
  element("sizes").replaceChildren();
  try {
    const sizes = await search("sizes", { puzzle }, signal);
    element("sizes").replaceChildren(...sizes.map((size) => row(puzzle, size, signal)));
  } catch (error) {
    if (signal.aborted) return;
    const again = make("button", { class: "link" }, "Measure the formulas");
    again.addEventListener("click", () => showFormulas(puzzle, signal));
    element("sizes").replaceChildren(make("tr", {}, make("td", { colspan: "4" }, again)));
    showTrouble(error);
  }
}

/**
 * @param {string} puzzle
 * @param {Size} encoding
 * @param {AbortSignal} signal
 */
function row(puzzle, { name, summary, size, file, is_too_large }, signal) {
  const heading = make("th", { scope: "row", title: `It ${summary}.` }, name);
  if (!size) return make("tr", {}, heading, make("td", { colspan: "3" }, "not measured in time"));
  const bytes =
    size.bytes < 1e9
      ? BYTES.format(size.bytes)
      : `${Math.round(size.bytes / 1e9).toLocaleString("en")}GB`;
  const label = `Download ${name} as DIMACS, ${bytes}`;
  const download = make("button", { class: "link", "aria-label": label }, `↓ ${bytes}`);
  download.addEventListener("click", () =>
    stoppable((signal) => formulaUrl(puzzle, name, signal), signal).then(
      (href) => make("a", { href, download: file }).click(),
      showTrouble,
    ),
  );
  const figures = [
    size.variables.toLocaleString("en"),
    size.clauses.toLocaleString("en"),
    is_too_large ? `${bytes}, too large` : download,
  ];
  return make("tr", {}, heading, ...figures.map((figure) => make("td", {}, figure)));
}
