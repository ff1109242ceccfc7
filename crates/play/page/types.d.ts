/** A slot's value, or its pencil marks. An open slot with none has `[]`. */
type Entry = number | number[];
type Change = [slot: number, entry: Entry];
type Counts = [deductions: number, guesses: number, backtracks: number];

/** As the library writes a cell: counted from 1. */
type Pair = [row: number, col: number];

interface Slot {
  /** As steps call it, such as `r1c2`. */
  name: string;
  kind: "number" | "shade" | "symbol" | "pick" | "line" | "bridge" | "wall" | "fence";
  /** Cells go by their numbers in reading order. */
  cells: number[];
  given: number | null;
  /** The side of its one cell, if it lies on the border of the board. */
  border: "up" | "right" | "down" | "left" | null;
  /** Whether its least value stands for nothing at all. */
  has_blank: boolean;
  least: number;
  most: number;
}

/** A part of the picture. */
interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Cell extends Frame {
  row: number;
  col: number;
  slot: number | null;
  clues: string;
  is_outside: boolean;
}

interface Board {
  genre: string;
  rules: string;
  text: string;
  rows: number;
  cols: number;
  width: number;
  height: number;
  is_brickwork: boolean;
  has_margins: boolean;
  /** A clue that has no cell, such as a total. */
  caption: string | null;
  /** The values in its cells, unless those are plain numbers or shading. */
  symbols: { word: string; name: string; picture: string }[] | null;
  /** The text of the user's own rule file. Only then are there `layers` to put clues in. */
  source: string | null;
  layers: { name: string; help: string; clues: string[] }[];
  cells: Cell[];
  slots: Slot[];
}

/** What the page shows of a step or a hint. Stored games have it. */
interface Remark {
  label: string;
  text: string;
  details: string[];
  at_stake: number[];
  evidence: number[];
  edges?: [slot: number, isCross: boolean][];
}

/** What `SavedGame.guessed` has for a slot before a move, and after it. */
type GuessChange = [slot: number, before: Entry | null, after: Entry | null];

/** What Undo takes back. */
interface Move {
  changes: [slot: number, before: Entry, after: Entry][];
  guessed?: GuessChange[];
  /** The solver's, in all, once this move is made. */
  counts: Counts;
  remark?: Remark;
  /** For the solver's moves: the run, and how many of its steps are taken. */
  progress?: { run: number; taken: number };
}

/** The solver's steps are not stored, as the same start gives them again. */
interface Run {
  id: number;
  start: Entry[];
  counts: Counts;
  restsOnGuess?: boolean;
}

interface SavedGame {
  entries: Entry[];
  /** The slots that rest on a guess of the solver's, each with its entry from before. */
  guessed: Record<number, Entry>;
  past: Move[];
  future: Move[];
  run: Run | null;
  cursor: number;
}

interface NamedPuzzle {
  id: string;
  genre: string;
  text: string;
  source?: string;
}

/** How a request names its puzzle. */
interface Subject {
  puzzle: string;
  source: string | null;
}

/** A rule file that the user writes, and its puzzle. The id is the time at which it was begun. */
interface Draft {
  id: string;
  source: string;
  puzzle: string;
}

/** Where a clue is put: `right` and `down` are from the cell's middle, in cells. */
interface Click {
  layer: number;
  cell: number;
  right: number;
  down: number;
  clue: string;
}

interface Catalogue {
  genres: {
    name: string;
    names: string[];
    rules: string;
    has_file: boolean;
    usual_size: string | null;
    difficulties: string[];
  }[];
  /** The example of each. */
  variants: (NamedPuzzle & { rules: string })[];
  inputs: NamedPuzzle[];
  examples: NamedPuzzle[];
}

interface View {
  svg: string;
  faults: { message: string; cells: Pair[] }[];
  /** If not, they hold only while the open slots stay blank. */
  are_certain: boolean;
  finished: boolean;
}

/** The library's results, as the commands print them with `--json`. */
interface Step {
  kind: string;
  rule: string | null;
  depth: number;
  text: string;
  evidence: Pair[];
  changes: { slot: string; values: string[] }[];
  refutation?: Step[];
}

interface Hint {
  hint: "step" | "guess" | "mistake" | "finished" | "unsat";
  text: string;
  step?: Step;
  preparation?: Step[];
}

interface Solution {
  status: "unique" | "multiple" | "solved" | "unsat" | "unknown";
  answer?: string[];
  other?: string[];
  reason?: string;
}

interface HintReply {
  hint: Hint;
  marks: Change[];
  changes: Change[];
}

interface Advice {
  remark: Remark;
  marks: Change[];
  changes: Change[];
  /** The name of the button that makes the changes. */
  action: string;
}

/** The steps and where they end, or the hint that says why there are none. */
type Trace =
  { steps: { step: Step; changes: Change[]; counts: Counts }[]; solution: Solution } | HintReply;

interface Size {
  name: string;
  summary: string;
  size: { variables: number; clauses: number; bytes: number } | null;
  file: string;
  is_too_large: boolean;
}

/** What each `transport.js` has. Requests are JSON. */
type Send = (route: string, body: string, signal?: AbortSignal) => Promise<string>;
type Formula = (body: string, signal: AbortSignal) => Promise<Blob>;

/** The handler's reply on each route. */
interface Replies {
  catalogue: Catalogue;
  open: Board;
  generate: Board;
  draft: Board;
  source: string;
  picture: string;
  view: View;
  hint: HintReply;
  trace: Trace;
  answer: number[];
  verdict: Solution & { values: number[][]; difficulty?: string | null; svg?: string };
  why: { summary: string[]; open: string[] | null; clues: string[]; marks: Frame[] } | null;
  sizes: Size[];
}
