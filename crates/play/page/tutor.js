// Hint, Step, Run, Solve and Reset. The library sends the steps, and they are played as moves.

import { button, element, input, isCancelled, showTrouble } from "./dom.js";
import { isSame } from "./game.js";
import { search } from "./library.js";
import { endingAdvice, hintAdvice, plainRemark, stepRemark } from "./remarks.js";

/** The milliseconds between steps at the lowest speed. Each notch halves them. */
const SLOWEST = 2400;

/**
 * @param {import("./game.js").Game} game
 * @param {AbortSignal} signal Ends it.
 */
export function offerSolver(game, signal) {
  const { subject } = game;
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
    element("panel").classList.toggle("running", running);
    // A screen reader could not keep up.
    element("spoken").ariaLive = running ? "off" : "polite";
  }

  /** @param {() => void} move */
  function asSolver(move) {
    isMoving = true;
    move();
    isMoving = false;
    const { at_stake = [], edges = [] } = game.remark ?? {};
    const cells = [...at_stake, ...edges.flatMap(([slot]) => game.board.slots[slot].cells)];
    if (cells.length > 0) game.reveal(cells[0]);
  }

  const showSpeaker = () => element("panel").classList.toggle("solver-speaks", isMoving);

  /** @param {Advice} advice */
  const say = (advice) => asSolver(() => game.advise(advice));

  /**
   * @param {Run} run
   * @param {AbortSignal} signal
   */
  async function traceOf({ start: entries }, signal) {
    const start = JSON.stringify(entries);
    if (fetched?.start !== start) {
      fetched = { start, trace: await search("trace", { ...subject, entries }, signal) };
    }
    return fetched.trace;
  }

  /**
   * The run that the last move belongs to, or a new one from the board as it is.
   * @param {AbortSignal} signal
   */
  async function resume(signal) {
    const { run, past, entries } = game.state;
    const progress = past.at(-1)?.progress;
    if (run && progress?.run === run.id) {
      const trace = await traceOf(run, signal);
      // The release that stored the game may have taken other steps.
      const reached = [...run.start];
      for (const { changes } of stepsOf(trace).slice(0, progress.taken)) {
        for (const [slot, entry] of changes) reached[slot] = entry;
      }
      if (isSame(reached, entries)) return { run, trace, taken: progress.taken };
    }
    const id = (run?.id ?? 0) + 1;
    const fresh = { id, start: [...entries], counts: game.counts, restsOnGuess: game.hasGuess };
    const trace = await traceOf(fresh, signal);
    return { run: (game.state.run = fresh), trace, taken: 0 };
  }

  /**
   * Takes up to `count` steps as one move, and returns the last of them.
   * @param {Awaited<ReturnType<typeof resume>>} position
   * @param {number} count
   */
  function take({ run, trace, taken }, count) {
    const steps = stepsOf(trace).slice(taken, taken + count);
    const last = steps.at(-1);
    if (!last) return undefined;
    const { step } = last;
    const solver = {
      counts: /** @type {Counts} */ (last.counts.map((count, index) => count + run.counts[index])),
      remark: stepRemark(game.board, step),
      progress: { run: run.id, taken: taken + steps.length },
    };
    // An answer bears out every guess.
    const confirmed = step.kind === "answer" ? [...game.state.entries.entries()] : [];
    const isGuessing = run.restsOnGuess || step.depth > 0 || step.kind === "guess";
    const changes = [...confirmed, ...steps.flatMap(({ changes }) => changes)];
    asSolver(() => game.play(changes, solver, isGuessing && step.kind !== "answer"));
    return step;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} Whether more may follow.
   */
  async function step(signal) {
    const position = await resume(signal);
    const taken = take(position, 1);
    if (!taken) say(endingAdvice(game, position.trace));
    return Boolean(taken) && taken?.kind !== "answer";
  }

  /** @param {AbortSignal} signal */
  async function run(signal) {
    setRunning(true);
    try {
      while (!signal.aborted && (await step(signal))) {
        await pause(SLOWEST / 2 ** input("speed").valueAsNumber, signal);
      }
    } finally {
      setRunning(false);
    }
  }

  /**
   * Steps that reach no answer are not taken, as they would leave a dead end on the board.
   * @param {AbortSignal} signal
   */
  async function solve(signal) {
    const position = await resume(signal);
    const ending = endingAdvice(game, position.trace);
    const { label } = ending.remark;
    if (label === "finished" && take(position, Infinity)) return;
    if (label === "finished" || label === "unsat") return say(ending);
    const answer = await search("answer", subject, signal);
    const text =
      label === "mistake"
        ? "This answer replaces your entries, which had a mistake."
        : "The SAT solver found this answer.";
    const remark = plainRemark("answer", text);
    asSolver(() => game.play([...answer.entries()], { remark }));
  }

  /** @param {AbortSignal} signal */
  async function hint(signal) {
    say(
      hintAdvice(game, await search("hint", { ...subject, entries: game.state.entries }, signal)),
    );
  }

  function follow() {
    const { remark, changes } = game.advice ?? {};
    const erases = remark?.label === "mistake" || remark?.label === "wrong-guess";
    game.play(changes ?? [], undefined, game.hasGuess && !erases);
  }

  /** @param {unknown} error */
  function fail(error) {
    // An old hint must not pass for the reply.
    if (game.advice && !isCancelled(error)) asSolver(() => game.advise(null));
    showTrouble(error);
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
        await action(signal).catch(fail);
        button(id).ariaBusy = "false";
      });
    };
    button(id).addEventListener("click", press, { signal });
  }

  onPress("hint", hint);
  onPress("step", step);
  onPress("run", run);
  onPress("solve", solve);
  button("follow").addEventListener("click", follow, { signal });
  button("reset").addEventListener(
    "click",
    () => game.play([...game.blank().entries()], { counts: [0, 0, 0] }),
    { signal },
  );
  game.addEventListener("change", () => isMoving || callOff());
  for (const type of ["change", "cursor"]) game.addEventListener(type, showSpeaker);
  showSpeaker();
  document.addEventListener("dialog", callOff, { signal });
  button("stop").addEventListener("click", callOff, { signal });
  signal.addEventListener("abort", callOff);
}

/** @param {Trace} trace */
const stepsOf = (trace) => ("steps" in trace ? trace.steps : []);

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
