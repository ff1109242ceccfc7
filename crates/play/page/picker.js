// Choosing a puzzle: from the lists, by pasting, or from a generator.

import { button, capitalised, find, input, make, messageOf, select, showTrouble } from "./dom.js";
import { ask } from "./server.js";
import { keep, noteOpened, recall } from "./storage.js";

/** @param {string} genre */
export const titleOf = (genre) => genre.split("-").map(capitalised).join(" ");

/** @param {{ name: string }} genre */
const genreOption = ({ name }) => new Option(titleOf(name), name);

/**
 * @param {Catalogue} catalogue
 * @param {(board: Board) => void} start
 */
export async function offerPuzzles(catalogue, start) {
  /** @type {NamedPuzzle[]} */
  let listed = [];
  let latest = 0;

  /** @param {string} genre */
  function groupsOf(genre) {
    const offered = new Set([...catalogue.inputs, ...catalogue.examples].map(({ text }) => text));
    const recent = (recall("recent") ?? []).filter(({ text }) => !offered.has(text));
    const examples = catalogue.examples.toSorted((a, b) => a.id.localeCompare(b.id));
    const groups = Object.entries({ Yours: catalogue.inputs, Examples: examples, Recent: recent });
    return groups.map(([label, puzzles]) => ({
      label,
      puzzles: puzzles.filter((puzzle) => puzzle.genre === genre),
    }));
  }

  /**
   * @param {string} id
   * @param {Board} board
   */
  function show(id, board) {
    const { genre, text } = board;
    noteOpened({ id, genre, text });
    const groups = groupsOf(genre).filter(({ puzzles }) => puzzles.length > 0);
    listed = groups.flatMap(({ puzzles }) => puzzles);
    const lists = groups.map(({ label, puzzles }) =>
      make("optgroup", { label }, ...puzzles.map(({ id }) => new Option(id))),
    );
    select("puzzle").replaceChildren(...lists);
    const named = listed.findIndex((puzzle) => puzzle.text === text && puzzle.id === id);
    select("puzzle").selectedIndex =
      named >= 0 ? named : listed.findIndex((puzzle) => puzzle.text === text);
    select("genre").value = genre;
    start(board);
  }

  /** @param {NamedPuzzle} puzzle */
  async function open({ id, text }) {
    const turn = ++latest;
    const board = await ask("open", { text });
    if (turn === latest) show(id, board);
  }

  /** @param {string} genre */
  const firstOf = (genre) =>
    recall("recent")?.find((puzzle) => puzzle.genre === genre) ??
    groupsOf(genre).flatMap(({ puzzles }) => puzzles)[0];

  select("genre").replaceChildren(...catalogue.genres.map(genreOption));
  offerList("genre", () => open(firstOf(select("genre").value)));
  offerList("puzzle", () => open(listed[select("puzzle").selectedIndex]));
  offerPasting(catalogue, show);
  offerGenerating(catalogue, show);

  // A reload goes back to the last puzzle, and a new command to its own first.
  const [launched, usual] = [catalogue.inputs.at(0), firstOf(catalogue.genres[0].name)];
  const isNew = launched && launched.text !== recall("launched");
  keep("launched", launched?.text ?? "");
  await open(isNew ? launched : (recall("recent")?.at(0) ?? launched ?? usual)).catch(() =>
    open(catalogue.examples[0]),
  );
}

/**
 * @param {string} id
 * @param {() => Promise<void>} action
 */
function offerList(id, action) {
  const list = select(id);
  let [before, isByPointer] = [0, false];
  list.addEventListener("focus", () => (before = list.selectedIndex));
  list.addEventListener("pointerdown", () => (isByPointer = true));
  list.addEventListener("keydown", () => (isByPointer = false));
  list.addEventListener("change", async () => {
    try {
      await action();
      before = list.selectedIndex;
      // The next key is meant for the board, unless keys are what is moving through the list.
      if (isByPointer) list.blur();
    } catch (error) {
      list.selectedIndex = before;
      showTrouble(error);
    }
  });
}

/**
 * @param {Catalogue} catalogue
 * @param {(id: string, board: Board) => void} show
 */
function offerPasting(catalogue, show) {
  select("paste-genre").replaceChildren(
    new Option("As the text says", ""),
    ...catalogue.genres.map(genreOption),
  );
  offerDialog("paste", async (signal) => {
    const pasted = {
      text: find("#paste-text", HTMLTextAreaElement).value,
      genre: select("paste-genre").value || null,
      size: input("paste-size").value || null,
      across_first: input("paste-across").checked,
    };
    const board = await ask("open", pasted, signal);
    find("#paste-dialog form", HTMLFormElement).reset();
    show(
      `${board.rows}x${board.cols}, pasted ${new Date().toLocaleString([], { dateStyle: "short", timeStyle: "short" })}`,
      board,
    );
  });
}

/**
 * @param {Catalogue} catalogue
 * @param {(id: string, board: Board) => void} show
 */
function offerGenerating(catalogue, show) {
  const [genre, grade] = [select("generate-genre"), select("generate-grade")];
  const [size, seed] = [input("generate-size"), input("generate-seed")];
  const genres = catalogue.genres.filter(({ usual_size }) => usual_size);
  const suggest = () => {
    const { usual_size, difficulties } = genres[genre.selectedIndex];
    const chosen = grade.value;
    size.value = usual_size ?? "";
    grade.replaceChildren(
      new Option("Any", ""),
      ...difficulties.map((name) => new Option(capitalised(name), name, false, name === chosen)),
    );
  };
  genre.replaceChildren(...genres.map(genreOption));
  genre.addEventListener("change", suggest);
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
    show(
      [form.size, form.difficulty, `seed ${form.seed}`].filter(Boolean).join(", "),
      await ask("generate", form, signal),
    );
  });
}

/**
 * The dialog stays open, with the reason, if its action fails.
 * @param {string} id
 * @param {(signal: AbortSignal) => Promise<void>} action
 */
function offerDialog(id, action) {
  const dialog = find(`#${id}-dialog`, HTMLDialogElement);
  const trouble = find(`#${id}-dialog .trouble`, HTMLElement);
  const submit = find(`#${id}-dialog [type=submit]`, HTMLButtonElement);
  button(id).addEventListener("click", () => {
    trouble.textContent = "";
    dialog.showModal();
  });
  find(`#${id}-dialog [type=button]`, HTMLButtonElement).addEventListener("click", () =>
    dialog.close(),
  );
  dialog.addEventListener("submit", (event) => {
    const work = new AbortController();
    event.preventDefault();
    dialog.addEventListener("close", () => work.abort(), { once: true });
    [submit.disabled, trouble.textContent] = [true, ""];
    action(work.signal)
      .then(
        () => dialog.close(),
        (error) => (trouble.textContent = messageOf(error)),
      )
      .finally(() => (submit.disabled = false));
  });
}
