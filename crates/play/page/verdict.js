// Beside the board: how many answers the puzzle has. For a draft, also why that is not one.

import { button, capitalised, element, make, pictureOf, place, showTrouble, write } from "./dom.js";
import { edgeMark } from "./edges.js";
import { isEdge } from "./geometry.js";
import { search } from "./library.js";

/**
 * @param {import("./game.js").Game} game
 * @param {AbortSignal} signal Ends it.
 */
export function showVerdict(game, signal) {
  async function load() {
    show("", "");
    element("marks").replaceChildren();
    element("answers").replaceChildren();
    try {
      const verdict = await search("verdict", game.subject, signal);
      game.learn(verdict.values);
      if (verdict.svg) element("answers").replaceChildren(pictureOf(verdict.svg));
      show(verdict.status, inWords(verdict));
      if (verdict.status === "multiple" || verdict.status === "unsat") {
        showReason(game.board, await search("why", game.subject, signal));
      }
    } catch (error) {
      if (signal.aborted) return;
      if (element("verdict").dataset.status === "") show("missing", "Its answers were not sought.");
      button("retry").hidden = false;
      showTrouble(error);
    }
  }

  /** @type {(id: string, action: () => unknown) => void} */
  const onPress = (id, action) => button(id).addEventListener("click", action, { signal });
  onPress("first-answer", () => game.play([...game.answers[0].entries()]));
  onPress("second-answer", () => game.play([...game.answers[1].entries()]));
  onPress("show-marks", () => showMarks(element("marks").hidden));
  onPress("mend", () => button("edit").click());
  onPress("retry", load);
  void load();
}

/**
 * @param {Solution["status"] | "missing" | ""} status
 * @param {string} text
 */
function show(status, text) {
  element("verdict").dataset.status = status;
  write(element("verdict-text"), text);
  write(element("verdict-reason"), "");
  button("first-answer").hidden = button("second-answer").hidden = status !== "multiple";
  button("mend").hidden = status !== "multiple" && status !== "unsat";
  button("show-marks").hidden = button("retry").hidden = true;
}

/** @param {Replies["verdict"]} verdict */
function inWords({ status, reason, difficulty }) {
  return {
    unique: `It has exactly one answer${difficulty ? `, and is ${difficulty}` : ""}.`,
    multiple: "It has more than one answer.",
    solved: `It has an answer, but whether it has more is not settled: ${reason}.`,
    unsat: "It has no answer.",
    unknown: `No answer was found: ${reason}.`,
  }[status];
}

/**
 * @param {Board} board
 * @param {Replies["why"]} why
 */
function showReason(board, why) {
  if (!why) return;
  const sentence = [
    why.summary.map(capitalised).join(". "),
    why.clues.join(why.clues.some((own) => own.includes(",")) ? "; " : ", "),
  ]
    .filter(Boolean)
    .join(" ");
  write(element("verdict-reason"), `${sentence}.`);
  const names = new Set(why.open);
  const open = board.slots.flatMap((slot, index) =>
    names.has(slot.name) ? [{ ...slot, index }] : [],
  );
  const areEdges = open.some(({ kind }) => isEdge(kind));
  const over = (/** @type {Frame} */ frame) => place(make("div", {}), frame, board);
  const marks = areEdges
    ? open.map(({ kind, cells, index }) =>
        isEdge(kind) ? edgeMark(board, index, false) : over(board.cells[cells[0]]),
      )
    : why.marks.map(over);
  element("marks").replaceChildren(...marks);
  button("show-marks").hidden = marks.length === 0;
  // Marks everywhere would tell nothing.
  showMarks(marks.length < (areEdges ? board.slots : board.cells).length);
}

/** @param {boolean} areShown */
function showMarks(areShown) {
  element("marks").hidden = !areShown;
  button("show-marks").ariaPressed = String(areShown);
}
