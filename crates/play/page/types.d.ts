/** A slot's value, or its pencil marks. An open slot with none has `[]`. */
type Entry = number | number[];
type Change = [slot: number, entry: Entry];
type Counts = [deductions: number, guesses: number, backtracks: number];

interface Slot {
  kind: "number" | "shade" | "line" | "wall" | "pick";
  /** Cells go by their numbers in reading order. */
  cells: number[];
  given: number | null;
  least: number;
  most: number;
}

interface Cell {
  row: number;
  col: number;
  x: number;
  y: number;
  width: number;
  height: number;
  slot: number | null;
  clues: string;
  is_outside: boolean;
}

interface Board {
  genre: string;
  rules: string;
  text: string;
  warning: string | null;
  rows: number;
  cols: number;
  width: number;
  height: number;
  is_brickwork: boolean;
  cells: Cell[];
  slots: Slot[];
}

interface Remark {
  label: string;
  text: string;
  details: string[];
  at_stake: number[];
  evidence: number[];
}

/** What Undo takes back. */
interface Move {
  changes: [slot: number, before: Entry, after: Entry][];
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
}

interface SavedGame {
  entries: Entry[];
  past: Move[];
  future: Move[];
  run: Run | null;
  cursor: number;
}

interface Shelved {
  id: string;
  genre: string;
  text: string;
}

interface Shelf {
  genres: { name: string; usual_size: string | null }[];
  grades: string[];
  inputs: Shelved[];
  examples: Shelved[];
}

interface View {
  svg: string;
  faults: { text: string; cells: number[] }[];
  finished: boolean;
}

interface Hint {
  remark: Remark;
  marks: Change[];
  changes: Change[];
}

interface Trace {
  steps: { remark: Remark; changes: Change[]; counts: Counts }[];
  ending: Remark;
  /** Whether the steps reach an answer, or show that there is none. */
  is_settled: boolean;
}

interface Size {
  name: string;
  summary: string;
  size: { variables: number; clauses: number; bytes: number } | null;
  is_too_large: boolean;
}

/** The reply of each route under `/internal`. */
interface Replies {
  shelf: Shelf;
  open: Board;
  generate: Board;
  view: View;
  hint: Hint;
  trace: Trace;
  answer: number[];
  verdict: string;
  sizes: Size[];
}
