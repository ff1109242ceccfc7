// From the library's steps and hints to what the page shows of them.

import { cellNumbers } from "./geometry.js";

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

/**
 * @param {Board} board
 * @param {Step} step
 * @param {Step[]} [preparation] If there is any, it is listed in place of a trial's steps.
 * @returns {Remark}
 */
export function stepRemark(board, step, preparation = []) {
  // A trial's own sentence gives its dead end.
  const before = preparation.length > 0 ? preparation : (step.refutation?.slice(0, -1) ?? []);
  const changed = new Set(step.changes.map(({ slot }) => slot));
  return {
    label: step.rule ?? step.kind,
    text: step.text,
    details: before.map(({ text }) => text),
    at_stake: board.slots.filter(({ name }) => changed.has(name)).flatMap(({ cells }) => cells),
    evidence: cellNumbers(board, step.evidence),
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
  const at_stake = changes.flatMap(([slot]) => board.slots[slot].cells);
  const remark = hint.step
    ? stepRemark(board, hint.step, hint.preparation)
    : { ...plainRemark(hint.hint, hint.text), at_stake };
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
