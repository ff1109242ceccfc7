import { display } from "./display.js";
import { button, showTrouble, titleOf } from "./dom.js";
import { showFormulas } from "./formulas.js";
import { Game } from "./game.js";
import { showHelp } from "./help.js";
import { followKeys } from "./keys.js";
import { ask } from "./library.js";
import { Pencil } from "./pencil.js";
import { offerPuzzles } from "./picker.js";
import { followPointer } from "./pointer.js";
import { keep, recall, watchGame } from "./storage.js";
import { offerSolver } from "./tutor.js";
import { showVerdict } from "./verdict.js";

/** Removes the listeners and requests of the open puzzle. */
let sitting = new AbortController();

/** @param {Board} board */
function start(board) {
  sitting.abort();
  sitting = new AbortController();
  const [pencil, { signal }] = [new Pencil(new Game(board)), sitting];
  document.title = `${titleOf(board.genre)} · pencilsat`;
  display(pencil, signal);
  showHelp(pencil.game);
  followPointer(pencil, signal);
  followKeys(pencil, signal);
  offerSolver(pencil.game, signal);
  showVerdict(pencil.game, signal);
  void showFormulas(pencil.game.subject, signal);
  watchGame(pencil.game.key, () => pencil.game.catchUp(), signal);
}

/** A tap outside an open menu closes it, and does nothing else. */
function shieldPopovers() {
  let isSwallowed = false;
  /** @param {MouseEvent} event */
  const swallow = (event) => {
    if (event.type === "pointerdown") {
      const open = document.querySelector(":popover-open");
      isSwallowed = open instanceof HTMLElement && !event.composedPath().includes(open);
      if (isSwallowed && open instanceof HTMLElement) open.hidePopover();
    }
    // A click that comes from a key has no count.
    if (!isSwallowed || (event.type === "click" && event.detail === 0)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"]))
    addEventListener(type, swallow, true);
}

/** The system's theme holds until the user chooses one. */
function offerThemes() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (theme = recall("theme") ?? (system.matches ? "dark" : "light")) => {
    document.documentElement.dataset.theme = theme;
    button("theme").ariaPressed = String(theme === "dark");
  };
  button("theme").addEventListener("click", () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    keep("theme", theme);
    apply(theme);
  });
  system.addEventListener("change", () => apply());
  apply();
}

offerThemes();
shieldPopovers();
ask("catalogue", {})
  .then((catalogue) => offerPuzzles(catalogue, start))
  .catch(showTrouble);
