// Choosing a puzzle: from the lists, from a link, or in a dialog.

import { offerChooser } from "./chooser.js";
import {
  button,
  element,
  isCancelled,
  make,
  messageOf,
  select,
  showTrouble,
  titleOf,
  write,
} from "./dom.js";
import { offerGenerating } from "./generate.js";
import { search } from "./library.js";
import { linkedPuzzle, offerLink, putInAddress } from "./link.js";
import { offerPasting } from "./paste.js";
import { keep, keyOf, noteOpened, recall } from "./storage.js";
import { Workshop } from "./workshop.js";

/**
 * @param {Catalogue} catalogue
 * @param {(board: Board) => void} start
 */
export async function offerPuzzles(catalogue, start) {
  const examples = [
    ...catalogue.examples.toSorted((a, b) => a.id.localeCompare(b.id)),
    ...catalogue.variants,
  ];
  /** @type {NamedPuzzle[]} */
  let listed = [];
  /** @type {Board | undefined} */
  let current;
  let opening = new AbortController();
  const workshop = new Workshop(
    catalogue,
    (board, isDraft) => (isDraft ? showDraft(board) : show(nameOf(board, "draft"), board)),
    () => current,
  );

  /** @param {string} genre */
  function groupsOf(genre) {
    const offered = new Set([...catalogue.inputs, ...examples].map(keyOf));
    const recent = (recall("recent") ?? []).filter((puzzle) => !offered.has(keyOf(puzzle)));
    const groups = Object.entries({ Yours: catalogue.inputs, Examples: examples, Recent: recent });
    return groups.map(([label, puzzles]) => ({
      label,
      puzzles: puzzles.filter((puzzle) => puzzle.genre === genre),
    }));
  }

  /**
   * The name that a puzzle has had, or else one that no other has.
   * @param {Board} board
   * @param {string} origin
   */
  function nameOf(board, origin) {
    const known = [...(recall("recent") ?? []), ...catalogue.inputs, ...examples];
    const numbers = known.map(({ id }) => Number(id.split(`, ${origin} `)[1]) || 0);
    const fresh = `${board.rows}x${board.cols}, ${origin} ${Math.max(0, ...numbers) + 1}`;
    return known.find((puzzle) => keyOf(puzzle) === keyOf(board))?.id ?? fresh;
  }

  /** @param {Board} board */
  function showDraft(board) {
    current = board;
    select("puzzle").replaceChildren(new Option("draft"));
    write(button("genre"), titleOf(board.genre));
    putInAddress(board);
    start(board);
  }

  /**
   * @param {string} id
   * @param {Board} board
   */
  function show(id, board) {
    const { genre, text, source } = board;
    if (workshop.isOpen) workshop.close(false);
    noteOpened(source ? { id, genre, text, source } : { id, genre, text });
    showDraft(board);
    const groups = groupsOf(genre).filter(({ puzzles }) => puzzles.length > 0);
    listed = groups.flatMap(({ puzzles }) => puzzles);
    const lists = groups.map(({ label, puzzles }) =>
      make("optgroup", { label }, ...puzzles.map(({ id }) => new Option(id))),
    );
    select("puzzle").replaceChildren(...lists);
    const same = listed.filter((puzzle) => keyOf(puzzle) === keyOf(board));
    select("puzzle").selectedIndex = listed.indexOf(
      same.find((puzzle) => puzzle.id === id) ?? same[0],
    );
  }

  /** @param {{ id?: string, text: string, source?: string | null }} puzzle */
  async function open({ id, text, source }) {
    opening.abort();
    const { signal } = (opening = new AbortController());
    try {
      const board = await search("open", { text, source }, signal);
      show(id ?? nameOf(board, "link"), board);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** @param {() => unknown} otherwise What to do if the address has no puzzle that opens. */
  async function followLink(otherwise) {
    try {
      const linked = linkedPuzzle();
      await (linked === null ? otherwise() : open(linked));
    } catch (error) {
      await otherwise();
      const why = isCancelled(error) ? "Its rules were stopped." : messageOf(error).split("\n")[0];
      showTrouble(`This is not the link's puzzle. ${why}`);
    }
  }

  /** @param {string} genre */
  const firstOf = (genre) =>
    recall("recent")?.find((puzzle) => puzzle.genre === genre && !puzzle.source) ??
    groupsOf(genre).flatMap(({ puzzles }) => puzzles)[0];

  offerChooser(catalogue, firstOf, open);
  offerList("puzzle", () => open(listed[select("puzzle").selectedIndex]));
  offerPasting(catalogue, show, () => current);
  offerGenerating(
    catalogue,
    (id, board) => (board.source && workshop.isOpen ? workshop.take(board) : show(id, board)),
    () => ({ board: current, source: workshop.source ?? current?.source ?? null }),
  );
  offerLink();
  addEventListener("hashchange", () => followLink(() => current && putInAddress(current)));
  element("loading").remove();

  // A new command goes to its own first puzzle, and a new tab to the last that was played.
  const [launched, usual] = [catalogue.inputs.at(0), firstOf(catalogue.genres[0].name)];
  const isNew = launched && launched.text !== recall("launched");
  keep("launched", launched?.text ?? "");
  const first = isNew ? launched : (recall("recent")?.at(0) ?? launched ?? usual);
  if (await workshop.resume()) return;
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
