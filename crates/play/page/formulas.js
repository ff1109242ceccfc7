// Below the board: the size of each formula, and a way to download it.

import { element, make, notify, showTrouble, write } from "./dom.js";
import { search, stoppable } from "./library.js";
import { formula } from "./transport.js";

/** The milliseconds that a browser has to start saving a file. */
const SAVING = 60_000;

const BYTES = new Intl.NumberFormat("en", {
  notation: "compact",
  style: "unit",
  unit: "byte",
  unitDisplay: "narrow",
});

/**
 * @param {Subject} puzzle
 * @param {AbortSignal} signal Ends it.
 */
export async function showFormulas(puzzle, signal) {
  element("sizes").replaceChildren();
  write(element("formula-size"), "");
  try {
    const sizes = await search("sizes", puzzle, signal);
    const { variables, clauses } = sizes[0].size ?? {};
    const told = `As CNF it has ${variables?.toLocaleString("en")} variables and ${clauses?.toLocaleString("en")} clauses. The DIMACS is below.`;
    write(element("formula-size"), sizes[0].size ? told : "");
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
 * @param {Subject} puzzle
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
    stoppable(
      (signal) => formula(JSON.stringify({ ...puzzle, encoding: name }), signal),
      signal,
    ).then((blob) => save(blob, file), showTrouble),
  );
  const figures = [
    size.variables.toLocaleString("en"),
    size.clauses.toLocaleString("en"),
    is_too_large ? `${bytes}, too large` : download,
  ];
  return make("tr", {}, heading, ...figures.map((figure) => make("td", {}, figure)));
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING);
  notify(`Downloaded ${name}.`);
}
