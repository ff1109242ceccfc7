// From the library's steps and hints to what the page shows of them.

import { cellNumbers, isEdge } from "./geometry.js";

/**
 * A remark that points at no cell.
 * @param {string} label
 * @param {string} text
 * @returns {Remark}
 */
export const plainRemark = (label, text) => ({
  label,
  text,
  details: [],
  at_stake: [],
  evidence: [],
});

/** @param {string} detail One that starts with a space is a step within the trial before it. */
export const isNested = (detail) => detail.startsWith(" ");

/**
 * @param {Board} board
 * @param {[slot: number, isBlank: boolean][]} changes
 * @returns {Pick<Remark, "at_stake" | "edges">}
 */
function atStake({ slots }, changes) {
  const inCells = changes.filter(([slot]) => !isEdge(slots[slot].kind));
  return {
    at_stake: inCells.flatMap(([slot]) => slots[slot].cells),
    edges: changes.filter(([slot]) => isEdge(slots[slot].kind)),
  };
}

/**
 * @param {Board} board
 * @param {Step} step
 * @param {Step[]} [preparation] The earlier steps that it rests on.
 * @returns {Remark}
 */
export function stepRemark(board, step, preparation = []) {
  // A trial's own sentence gives its dead end.
  const chain = (/** @type {Step} */ { refutation = [] }) =>
    refutation.slice(0, -1).map(({ text }) => text);
  const earlier = preparation.flatMap((own) => [own.text, ...chain(own).map((text) => ` ${text}`)]);
  const trial = preparation.findLast(({ refutation }) => refutation);
  const slots = new Map(board.slots.map(({ name }, slot) => [name, slot]));
  const isBlank = (/** @type {string[]} */ values) =>
    ["absent", "open", "0"].includes(values.join());
  const marks = atStake(
    board,
    step.changes.map(({ slot, values }) => [slots.get(slot) ?? 0, isBlank(values)]),
  );
  // The cells beside each line that it argues from would make one block.
  const tells = (/** @type {number} */ cell) =>
    !marks.edges?.length || board.cells[cell].clues !== "";
  return {
    label: `${step.rule ?? step.kind}${trial ? ` after a ${trial.rule}` : ""}`,
    text: step.text,
    details: [...earlier, ...chain(step)],
    evidence: cellNumbers(board, step.evidence).filter(tells),
    ...marks,
  };
}

/**
 * @param {Remark} remark
 * @returns {Advice}
 */
export const plainAdvice = (remark) => ({ remark, marks: [], changes: [], action: "" });

/**
 * A wrong entry that rests on the solver's own guess is no mistake of the player's.
 * @param {import("./game.js").Game} game
 * @param {HintReply} reply
 * @returns {Advice}
 */
export function hintAdvice({ board, state: { guessed } }, { hint, marks, changes }) {
  if (hint.hint === "mistake" && changes.some(([slot]) => slot in guessed)) {
    const text = "The solver's guess leads to a dead end.";
    return {
      ...plainAdvice(plainRemark("wrong-guess", text)),
      changes: Object.entries(guessed).map(([slot, firm]) => [Number(slot), firm]),
      action: "Take it back",
    };
  }
  const remark = hint.step
    ? stepRemark(board, hint.step, hint.preparation)
    : {
        ...plainRemark(hint.hint, hint.text),
        ...atStake(
          board,
          changes.map(([slot, entry]) => [slot, entry === 0]),
        ),
      };
  return { remark, marks, changes, action: hint.hint === "mistake" ? "Erase it" : "Fill it in" };
}

/**
 * What follows the last step.
 * @param {import("./game.js").Game} game
 * @param {Trace} trace
 */
export function endingAdvice(game, trace) {
  if ("hint" in trace) return hintAdvice(game, trace);
  /** @type {(label: string, text: string) => Advice} */
  const ending = (label, text) => plainAdvice(plainRemark(label, text));
  if (trace.solution.answer) return ending("finished", "The answer is complete and right.");
  if (trace.solution.status === "unsat") return ending("unsat", "This puzzle has no answer.");
  return ending(
    "gave-up",
    `The steps end here, after ${trace.steps.length}. Solve hands the rest to the SAT solver.`,
  );
}
