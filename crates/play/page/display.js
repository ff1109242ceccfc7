// Keeps the picture, and what is said of it, in step with the game.

import { Cells } from "./cells.js";
import { button, capitalised, element, find, make, showTrouble, write } from "./dom.js";
import { cellNumbers, isEdge } from "./geometry.js";
import { ask } from "./server.js";

const MAX_FAULTS_TOLD = 3;

/**
 * @param {import("./pencil.js").Pencil} pencil
 * @param {AbortSignal} signal Ends it.
 */
export function display(pencil, signal) {
  const { game } = pencil;
  const cells = new Cells(pencil);
  let [isAsking, isStale] = [false, false];

  // Moves that come while a picture is on its way share the next one.
  async function refresh() {
    showSolver(game);
    isStale = true;
    if (isAsking) return;
    isAsking = true;
    element("board").ariaBusy = "true";
    try {
      while (isStale) {
        isStale = false;
        const entries = [...game.state.entries];
        for (const [slot, marks] of game.advice?.marks ?? []) entries[slot] = marks;
        const { at_stake, evidence } = game.remark ?? {};
        const view = await ask(
          "view",
          { puzzle: game.board.text, entries, at_stake, evidence },
          signal,
        );
        showView(view);
        cells.describe(
          new Set(view.faults.flatMap((fault) => cellNumbers(game.board, fault.cells))),
        );
        write(
          element("trouble"),
          game.isKept
            ? (game.board.warning ?? "")
            : "The browser has no room to keep your entries.",
        );
      }
    } catch (error) {
      showTrouble(error);
    }
    isAsking = false;
    if (!signal.aborted) element("board").ariaBusy = "false";
  }

  const scroller = element("scroller");
  const sizing = new ResizeObserver(() => {
    const fits =
      scroller.scrollWidth <= scroller.clientWidth && scroller.clientHeight < innerHeight;
    element("board").classList.toggle(
      "paints",
      fits && (game.kind === "shade" || isEdge(game.kind)),
    );
  });
  sizing.observe(scroller);
  signal.addEventListener("abort", () => sizing.disconnect());
  element("picture").replaceChildren();
  element("rules").textContent = game.board.rules;
  game.addEventListener("change", refresh);
  game.addEventListener("cursor", () => cells.showCursor(true));
  void refresh();
}

/** @param {View} view */
function showView({ svg, faults, finished }) {
  element("picture").replaceChildren(
    new DOMParser().parseFromString(svg, "image/svg+xml").documentElement,
  );
  element("board").classList.toggle("finished", finished);
  const told = [...new Set(faults.map((fault) => `${capitalised(fault.message)}.`))];
  const more = told.length > MAX_FAULTS_TOLD ? ` And ${told.length - MAX_FAULTS_TOLD} more.` : "";
  const state = element("state");
  state.className = finished ? "finished" : told.length > 0 ? "broken" : "";
  write(
    state,
    finished ? "Solved! Every rule holds." : told.slice(0, MAX_FAULTS_TOLD).join(" ") + more,
  );
}

/** @param {import("./game.js").Game} game */
function showSolver({ remark, counts, advice, state }) {
  write(element("remark-label"), remark?.label ?? "");
  write(element("remark-text"), remark?.text ?? "");
  element("remark-details").hidden = !remark?.details.length;
  find("#remark-details ol", HTMLElement).replaceChildren(
    ...(remark?.details ?? []).map((text) => make("li", {}, text)),
  );
  button("follow").hidden = !advice?.changes.length;
  write(button("follow"), remark?.label === "mistake" ? "Erase it" : "Fill it in");
  ["deductions", "guesses", "backtracks"].forEach((id, index) =>
    write(element(id), counts[index].toLocaleString("en")),
  );
  button("undo").ariaDisabled = String(state.past.length === 0);
  button("redo").ariaDisabled = String(state.future.length === 0);
}
