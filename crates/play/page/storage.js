// What the browser keeps between visits. Later releases must still read these keys.

const PREFIX = "pencilsat-1:";
const MAX_UNPLAYED = 30;

/**
 * @typedef {object} Kept
 * @property {NamedPuzzle[]} recent The puzzles that were opened, the latest first.
 * @property {string} launched The first input of the `play` command that was last seen.
 * @property {Draft[]} drafts The rule files that the user has written, the latest first.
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

/**
 * What a puzzle's game is stored under.
 * @param {{ text: string, source?: string | null }} puzzle
 */
export const keyOf = ({ text, source }) => (source ? `${source}\f${text}` : text);

/**
 * Only puzzles that were merely looked at ever leave the list.
 * @param {NamedPuzzle} puzzle
 */
export function noteOpened(puzzle) {
  const recent = [
    puzzle,
    ...(recall("recent") ?? []).filter((other) => keyOf(other) !== keyOf(puzzle)),
  ];
  const forgotten = recent.filter((other) => !hasGame(keyOf(other))).slice(MAX_UNPLAYED);
  const kept = recent.filter((opened) => !forgotten.includes(opened));
  withRoom(() => keep("recent", kept));
}

/** @param {string} puzzle */
export function hasGame(puzzle) {
  try {
    return localStorage.getItem(`${PREFIX}game:${puzzle}`) !== null;
  } catch {
    return false;
  }
}

/** @param {SavedGame} game */
const withoutMoves = (game) => ({ ...game, past: [], future: [], run: null });

/**
 * Tries to store something. While there is no room, the oldest games give up their moves to undo.
 * @param {() => boolean} store
 */
function withRoom(store) {
  if (store()) return true;
  return (recall("recent") ?? [])
    .toReversed()
    .map(keyOf)
    .some((key) => {
      const game = get(`game:${key}`);
      return game && set(`game:${key}`, withoutMoves(game)) && store();
    });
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
  set(`game:${puzzle}`, game) || withRoom(() => set(`game:${puzzle}`, withoutMoves(game)));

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
