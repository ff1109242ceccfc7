import { display } from "./display.js";
import { button, element, showTrouble, titleOf } from "./dom.js";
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
  void showFormulas(board.text, signal);
  watchGame(board.text, () => pencil.game.catchUp(), signal);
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
ask("catalogue", {})
  .then((catalogue) => offerPuzzles(catalogue, start))
  .catch(showTrouble)
  .finally(() => element("loading").remove());
