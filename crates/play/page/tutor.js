// Hint, Step, Run, Solve and Reset. The library sends the steps, and they are played as moves.

import { button, element, input, showTrouble } from "./dom.js";
import { endingRemark, hintRemark, plainRemark, stepRemark } from "./remarks.js";
import { ask } from "./server.js";

/** The milliseconds between steps at the lowest speed. Each notch halves them. */
const SLOWEST = 2400;

/**
 * @param {import("./game.js").Game} game
 * @param {AbortSignal} signal Ends it.
 */
export function offerSolver(game, signal) {
  const puzzle = game.board.text;
  /** @type {{ start: string, trace: Trace } | null} */
  let fetched = null;
  /** A move of the player's, or Pause, calls off whatever the solver is doing. */
  let errand = new AbortController();
  let [isMoving, isRunning] = [false, false];
  let queue = Promise.resolve();

  function callOff() {
    errand.abort();
    errand = new AbortController();
    setRunning(false);
  }

  /** @param {boolean} running */
  function setRunning(running) {
    isRunning = running;
    button("run").textContent = running ? "Pause" : "Run";
    // A screen reader could not keep up.
    element("remark").ariaLive = running ? "off" : "polite";
  }

  /** @param {() => void} move */
  function asSolver(move) {
    isMoving = true;
    move();
    isMoving = false;
  }

  /** @param {Remark} remark */
  const say = (remark) => asSolver(() => game.advise({ remark, marks: [], changes: [] }));

  /**
   * The run that the last move belongs to, or a new one from the board as it is.
   * @param {AbortSignal} signal
   */
  async function resume(signal) {
    const { state } = game;
    const progress = state.past.at(-1)?.progress;
    const current = progress?.run === state.run?.id ? state.run : null;
    const run = current ?? {
      id: (state.run?.id ?? 0) + 1,
      start: [...state.entries],
      counts: game.counts,
    };
    const start = JSON.stringify(run.start);
    if (fetched?.start !== start) {
      fetched = { start, trace: await ask("trace", { puzzle, entries: run.start }, signal) };
    }
    state.run = run;
    return { run, trace: fetched.trace, taken: (current && progress?.taken) ?? 0 };
  }

  /**
   * Takes up to `count` steps as one move, and tells how it stands then.
   * @param {number} count
   * @param {AbortSignal} signal
   */
  async function advance(count, signal) {
    const { run, trace, taken } = await resume(signal);
    const all = "steps" in trace ? trace.steps : [];
    const ending = endingRemark(game.board, trace);
    const steps = all.slice(taken, taken + count);
    const last = steps.at(-1);
    if (last) {
      const counts = /** @type {Counts} */ (
        last.counts.map((count, index) => count + run.counts[index])
      );
      const solver = {
        counts,
        remark: stepRemark(game.board, last.step),
        progress: { run: run.id, taken: taken + steps.length },
      };
      asSolver(() =>
        game.play(
          steps.flatMap((step) => step.changes),
          solver,
        ),
      );
    }
    const isOver = taken + steps.length >= all.length;
    if (isOver && last?.step.kind !== "answer" && (!last || count > 1)) say(ending);
    return { isOver: isOver && (!last || last.step.kind === "answer"), ending };
  }

  /** @param {AbortSignal} signal */
  async function run(signal) {
    setRunning(true);
    try {
      while (!signal.aborted && !(await advance(1, signal)).isOver) {
        await pause(SLOWEST / 2 ** input("speed").valueAsNumber, signal);
      }
    } finally {
      setRunning(false);
    }
  }

  /** @param {AbortSignal} signal */
  async function solve(signal) {
    const { ending } = await advance(Infinity, signal);
    if (ending.label === "finished" || ending.label === "unsat") return;
    const answer = await ask("answer", { puzzle }, signal);
    const text =
      ending.label === "mistake"
        ? "This answer replaces your entries, which had a mistake."
        : "The SAT solver found this answer.";
    const remark = plainRemark("answer", text);
    asSolver(() => game.play([...answer.entries()], { remark }));
  }

  /** @param {AbortSignal} signal */
  async function hint(signal) {
    const reply = await ask("hint", { puzzle, entries: game.state.entries }, signal);
    asSolver(() => game.advise({ ...reply, remark: hintRemark(game.board, reply) }));
  }

  /**
   * Presses are served in turn, so that none is lost while the library works.
   * @param {string} id
   * @param {(signal: AbortSignal) => Promise<unknown>} action
   */
  function onPress(id, action) {
    const press = () => {
      const wasRunning = isRunning;
      if (wasRunning) callOff();
      if (wasRunning && id === "run") return;
      const { signal } = errand;
      queue = queue.then(async () => {
        if (signal.aborted) return;
        button(id).ariaBusy = "true";
        await action(signal).catch(showTrouble);
        button(id).ariaBusy = "false";
      });
    };
    button(id).addEventListener("click", press, { signal });
  }

  onPress("hint", hint);
  onPress("step", (signal) => advance(1, signal));
  onPress("run", run);
  onPress("solve", solve);
  button("follow").addEventListener("click", () => game.play(game.advice?.changes ?? []), {
    signal,
  });
  button("reset").addEventListener(
    "click",
    () => game.play([...game.blank().entries()], { counts: [0, 0, 0] }),
    { signal },
  );
  game.addEventListener("change", () => isMoving || callOff());
  signal.addEventListener("abort", callOff);
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal Cuts it short.
 * @returns {Promise<unknown>}
 */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    signal.addEventListener("abort", resolve, { once: true });
    setTimeout(resolve, milliseconds);
  });
}
