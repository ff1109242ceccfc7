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
 */
export function offerGenerating(catalogue, show) {
  const [genre, grade] = [select("generate-genre"), select("generate-grade")];
  const [size, seed] = [input("generate-size"), input("generate-seed")];
  const genres = catalogue.genres.filter(({ usual_size }) => usual_size);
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
  genre.replaceChildren(...genres.map(({ name }) => new Option(titleOf(name), name)));
  genre.addEventListener("change", suggest);
  grade.addEventListener("change", explain);
  size.addEventListener("input", explain);
  suggest();
  button("generate").addEventListener("click", () => {
    const current = genres.findIndex(({ name }) => name === select("genre").value);
    if (current >= 0 && current !== genre.selectedIndex) {
      genre.selectedIndex = current;
      suggest();
    }
    seed.valueAsNumber = Math.ceil(Math.random() * 99999);
  });
  offerDialog("generate", async (signal) => {
    const form = {
      genre: genre.value,
      size: size.value,
      difficulty: grade.value || null,
      seed: seed.valueAsNumber,
    };
    const board = await ask("generate", form, signal);
    const words = [`${board.rows}x${board.cols}`, form.difficulty, `seed ${form.seed}`];
    show(words.filter(Boolean).join(", "), board);
  });
}
