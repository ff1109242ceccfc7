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
 * @param {Board} board
 * @param {HintReply} reply
 * @returns {Remark}
 */
export function hintRemark(board, { hint, changes }) {
  if (hint.step) return stepRemark(board, hint.step, hint.preparation);
  const at_stake = changes.flatMap(([slot]) => board.slots[slot].cells);
  return { ...plainRemark(hint.hint, hint.text), at_stake };
}

/**
 * What follows the last step.
 * @param {Board} board
 * @param {Trace} trace
 */
export function endingRemark(board, trace) {
  if ("hint" in trace) return hintRemark(board, trace);
  if (trace.solution.answer) return plainRemark("finished", "The answer is complete and right.");
  if (trace.solution.status === "unsat") return plainRemark("unsat", "This puzzle has no answer.");
  return plainRemark(
    "gave-up",
    `The steps end here, after ${trace.steps.length}. Solve hands the rest to the SAT solver.`,
  );
}
