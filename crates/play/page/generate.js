// Asking a generator for a puzzle.

import { offerDialog } from "./dialog.js";
import { button, capitalised, element, input, select, titleOf, write } from "./dom.js";
import { ask } from "./library.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  "": "Whatever comes, short of trial and guessing. This is the quickest to make.",
  easy: "The simplest rules fill it in, a cell at a time.",
  medium: "It needs the usual patterns and pencil marks too.",
  hard: "It needs the most advanced techniques, but no trial.",
  expert: "Somewhere you must try a value, and follow it to a dead end.",
  extreme: "Even trying one value at a time gets stuck, so you must guess.",
};

/** A smaller board has no room for most grades: the first is for easy, the second for the rest. */
const LEAST_SIDES = [4, 6];

/**
 * @param {Catalogue} catalogue
 * @param {(id: string, board: Board) => void} show
 * @param {() => { board?: Board, source: string | null }} current With the rule file to generate from, if it is the user's.
 */
export function offerGenerating(catalogue, show, current) {
  const [genre, grade] = [select("generate-genre"), select("generate-grade")];
  const [size, seed] = [input("generate-size"), input("generate-seed")];
  const shipped = catalogue.genres
    .filter(({ usual_size }) => usual_size)
    .sort((a, b) => a.name.localeCompare(b.name));
  /** @type {Pick<Catalogue["genres"][number], "name" | "usual_size" | "difficulties">[]} */
  let genres = shipped;
  /** @type {string | null} */
  let source = null;
  const explain = () => {
    const side = Math.min(...(size.value.match(/\d+/g) ?? []).map(Number));
    for (const option of [...grade.options].slice(1)) {
      option.disabled = side < LEAST_SIDES[option.value === "easy" ? 0 : 1];
    }
    const isTooSmall = grade.selectedOptions[0].disabled;
    const tooSmall = "The board is too small for that. Choose a larger one, or Any.";
    grade.setCustomValidity(isTooSmall ? tooSmall : "");
    write(element("generate-meaning"), isTooSmall ? tooSmall : MEANINGS[grade.value]);
  };
  const suggest = () => {
    const { usual_size, difficulties } = genres[genre.selectedIndex];
    const chosen = grade.value;
    size.value = usual_size ?? "";
    grade.replaceChildren(
      new Option("Any", ""),
      ...difficulties.map((name) => new Option(capitalised(name), name, false, name === chosen)),
    );
    explain();
  };
  genre.addEventListener("change", suggest);
  grade.addEventListener("change", explain);
  size.addEventListener("input", explain);
  button("generate").addEventListener("click", () => {
    const [{ board, source: own }, before] = [current(), genre.value];
    // The open puzzle's variants stay.
    const name = own
      ? "these rules"
      : [board?.genre, ...(board?.text.split("\n")[0].split(" + ").slice(1) ?? [])].join(" + ");
    const open = {
      name,
      usual_size: `${board?.rows}x${board?.cols}`,
      difficulties: Object.keys(MEANINGS).slice(1, -1),
    };
    [genres, source] = [own || name.includes("+") ? [open, ...shipped] : shipped, own];
    genre.replaceChildren(
      ...genres.map((it) => new Option(titleOf(it.name), it.name, false, it.name === name)),
    );
    if (genre.value !== before) suggest();
    seed.valueAsNumber = Math.ceil(Math.random() * 99999);
  });
  offerDialog("generate", async (signal) => {
    const form = {
      genre: genre.value,
      source: genre.selectedIndex === 0 ? source : null,
      size: size.value,
      difficulty: grade.value || null,
      seed: seed.valueAsNumber,
    };
    const board = await ask("generate", form, signal);
    const words = [`${board.rows}x${board.cols}`, form.difficulty, `seed ${form.seed}`];
    show(words.filter(Boolean).join(", "), board);
  });
}
