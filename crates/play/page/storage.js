// What the browser keeps between visits. Later releases must still read these keys.

const PREFIX = "pencilsat-1:";
const MAX_GAMES = 30;

/**
 * @typedef {object} Kept
 * @property {NamedPuzzle[]} recent The puzzles that have a game, the latest first.
 * @property {string} launched The first input of the `play` command that was last seen.
 * @property {"light" | "dark"} theme
 */

/** @param {string} key */
function get(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} False if the storage is full or turned off.
 */
function set(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {<Key extends keyof Kept>(key: Key) => Kept[Key] | null} */
export const recall = get;
/** @type {<Key extends keyof Kept>(key: Key, value: Kept[Key]) => boolean} */
export const keep = set;

/** @param {NamedPuzzle} puzzle */
export function noteOpened(puzzle) {
  const recent = [puzzle, ...(recall("recent") ?? []).filter(({ text }) => text !== puzzle.text)];
  for (const { text } of recent.splice(MAX_GAMES)) set(`game:${text}`, null);
  keep("recent", recent);
}

/**
 * @param {string} puzzle
 * @returns {SavedGame | null}
 */
export function recallGame(puzzle) {
  const game = get(`game:${puzzle}`);
  // Version 1 has no `guessed`.
  return game && { guessed: {}, ...game };
}

/**
 * Where there is no room for the whole game, the entries alone are kept.
 * @param {string} puzzle
 * @param {SavedGame} game
 */
export const keepGame = (puzzle, game) =>
  set(`game:${puzzle}`, game) ||
  set(`game:${puzzle}`, { ...game, past: [], future: [], run: null });

/**
 * @param {string} puzzle
 * @param {() => void} listener Called when another tab has moved in this puzzle.
 * @param {AbortSignal} signal Ends it.
 */
export function watchGame(puzzle, listener, signal) {
  addEventListener("storage", ({ key }) => key === `${PREFIX}game:${puzzle}` && listener(), {
    signal,
  });
}
