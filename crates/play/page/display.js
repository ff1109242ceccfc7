// Keeps the picture, and what is said of it, in step with the game.

import { Cells } from "./cells.js";
import {
  button,
  capitalised,
  element,
  find,
  make,
  notify,
  pictureOf,
  showTrouble,
  write,
} from "./dom.js";
import { edgeMark } from "./edges.js";
import { ask, search } from "./library.js";
import { isNested } from "./remarks.js";
import { holdMargins } from "./margins.js";

const MAX_FAULTS_TOLD = 3;

/**
 * @param {import("./pencil.js").Pencil} pencil
 * @param {AbortSignal} signal Ends it.
 */
export function display(pencil, signal) {
  const { game } = pencil;
  const cells = new Cells(pencil);
  let [isAsking, isStale] = [false, false];
  /** @type {(() => void) | null} */
  let copyMargins = holdMargins(game.board, signal);

  // Moves that come while a picture is on its way share the next one.
  async function redraw() {
    isStale = true;
    if (isAsking) return;
    isAsking = true;
    element("board").ariaBusy = "true";
    try {
      while (isStale) {
        isStale = false;
        const view = await (game.board.source ? search : ask)("view", question(game), signal);
        showView(game, view);
        cells.describe(view);
        copyMargins?.();
        copyMargins = null;
      }
    } catch (error) {
      if (signal.aborted) return;
      // The picture is no longer that of the entries, so nothing may be said of it.
      showState("stale", "");
      showTrouble(error);
    }
    isAsking = false;
    element("board").ariaBusy = "false";
  }

  function refresh() {
    const unkept = "The browser has no room to keep your entries.";
    write(element("trouble"), "");
    notify("");
    makeRoomForNotes(pencil);
    write(element("warning"), game.isKept ? "" : unkept);
    showSolver(game);
    void redraw();
  }

  element("picture").replaceChildren();
  element("text").textContent = game.board.text;
  showState("", "");
  game.addEventListener("change", refresh);
  game.addEventListener("answers", () => game.looksComplete && redraw());
  game.addEventListener("cursor", () => cells.showCursor(true));
  game.addEventListener("notes", () => makeRoomForNotes(pencil));
  game.addEventListener("reveal", (event) =>
    cells.reveal(/** @type {CustomEvent} */ (event).detail),
  );
  refresh();
}

/**
 * A board of long numbers grows while it has pencil marks, so that those can be read.
 * @param {import("./pencil.js").Pencil} pencil
 */
function makeRoomForNotes({ game, takesNotes }) {
  const hasMarks = game.state.entries.some((entry) => Array.isArray(entry) && entry.length > 0);
  const isLong = game.cellKind === "number" && game.board.slots.some(({ most }) => most > 9);
  element("game").classList.toggle("roomy", isLong && (takesNotes || hasMarks));
}

/** @param {import("./game.js").Game} game */
function question({ subject, state, advice, remark, looksComplete }) {
  const entries = [...state.entries];
  for (const [slot, marks] of advice?.marks ?? []) entries[slot] = marks;
  const { at_stake, evidence } = remark ?? {};
  return { ...subject, entries, at_stake, evidence, is_complete: looksComplete };
}

/**
 * @param {import("./game.js").Game} game
 * @param {View} view
 */
function showView(game, { svg, faults, are_certain, finished }) {
  element("picture").replaceChildren(pictureOf(svg));
  const told = [...new Set(faults.map((fault) => `${capitalised(fault.message)}.`))];
  if (told.length > MAX_FAULTS_TOLD) {
    told.splice(MAX_FAULTS_TOLD, Infinity, `And ${told.length - MAX_FAULTS_TOLD} more.`);
  }
  if (finished) showState("finished", "Solved! Every rule holds.");
  else if (!are_certain) showState("broken", `As it stands, this is no answer. ${told.join(" ")}`);
  else if (told.length > 0) showState("broken", told.join(" "));
  else if (game.hasBlanks && game.markCount > 0 && !game.remark)
    showState("", "Not solved yet. If you are done, Check shows why.");
  else showState("", "");
}

/**
 * @param {"finished" | "broken" | "stale" | ""} state
 * @param {string} text
 */
function showState(state, text) {
  element("game").dataset.state = state;
  write(element("state"), text);
}

/** @param {import("./game.js").Game} game */
function showSolver({ board, remark, counts, advice, state, hasGuess }) {
  element("remark").hidden = !remark;
  element("messages").scrollTop = 0;
  write(element("remark-label"), remark?.label ?? "");
  write(element("remark-text"), remark?.text ?? "");
  element("remark-details").hidden = !remark?.details.length;
  if (remark?.details.some(isNested)) element("remark-details").setAttribute("open", "");
  const item = (/** @type {string} */ text) =>
    make("li", isNested(text) ? { class: "nested" } : {}, text.trim());
  find("#remark-details ol", HTMLElement).replaceChildren(...(remark?.details ?? []).map(item));
  element("edge-marks").replaceChildren(
    ...(remark?.edges ?? []).map(([slot, isCross]) => edgeMark(board, slot, isCross)),
  );
  element("guess-key").hidden = !hasGuess;
  button("follow").hidden = !advice?.changes.length;
  write(button("follow"), advice?.action ?? "");
  ["deductions", "guesses", "backtracks"].forEach((id, index) =>
    write(element(id), counts[index].toLocaleString("en")),
  );
  button("undo").ariaDisabled = String(state.past.length === 0);
  button("redo").ariaDisabled = String(state.future.length === 0);
}
