// Choosing a puzzle: from the lists, from a link, or in a dialog.

import { element, make, messageOf, select, showTrouble, titleOf } from "./dom.js";
import { offerGenerating } from "./generate.js";
import { ask } from "./library.js";
import { linkedPuzzle, offerLink, putInAddress } from "./link.js";
import { offerPasting } from "./paste.js";
import { keep, noteOpened, recall } from "./storage.js";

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
    putInAddress(text);
    start(board);
  }

  /** @param {{ id?: string, text: string }} puzzle */
  async function open({ id, text }) {
    const turn = ++latest;
    const board = await ask("open", { text });
    const known = [...(recall("recent") ?? []), ...catalogue.inputs, ...catalogue.examples];
    const name = id ?? known.find((puzzle) => puzzle.text === board.text)?.id;
    if (turn === latest) show(name ?? `${board.rows}x${board.cols}, from a link`, board);
  }

  /** @param {() => unknown} otherwise What to do if the address has no puzzle that opens. */
  async function followLink(otherwise) {
    try {
      const text = linkedPuzzle();
      await (text === null ? otherwise() : open({ text }));
    } catch (error) {
      await otherwise();
      showTrouble(`This is not the link's puzzle. ${messageOf(error).split("\n")[0]}`);
    }
  }

  /** @param {string} genre */
  const firstOf = (genre) =>
    recall("recent")?.find((puzzle) => puzzle.genre === genre) ??
    groupsOf(genre).flatMap(({ puzzles }) => puzzles)[0];

  select("genre").replaceChildren(
    ...catalogue.genres.map(({ name }) => new Option(titleOf(name), name)),
  );
  offerList("genre", () => open(firstOf(select("genre").value)));
  offerList("puzzle", () => open(listed[select("puzzle").selectedIndex]));
  offerPasting(catalogue, show);
  offerGenerating(catalogue, show);
  offerLink();
  addEventListener("hashchange", () => followLink(() => putInAddress(element("text").textContent)));

  // A new command goes to its own first puzzle, and a new tab to the last that was played.
  const [launched, usual] = [catalogue.inputs.at(0), firstOf(catalogue.genres[0].name)];
  const isNew = launched && launched.text !== recall("launched");
  keep("launched", launched?.text ?? "");
  const first = isNew ? launched : (recall("recent")?.at(0) ?? launched ?? usual);
  await followLink(() => open(first).catch(() => open(catalogue.examples[0])));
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
