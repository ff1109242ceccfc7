//! The one table of tuning options. None of them changes a verdict. Work is counted in steps of a few nanoseconds, so that runs repeat.

// Turns between a tuned deducer, the kernel and a SAT solver.

/// A tuned deducer's turn, for each slot. It settles nearly every published puzzle within that.
pub const TUNED_WORK_PER_SLOT: u64 = 5000;
/// On a large board it seldom recovers from a wrong guess, so its turn is at most this and a little for each slot.
pub const LARGE_BOARD_WORK: u64 = 10_000_000;
pub const WORK_PER_FURTHER_SLOT: u64 = 300;
/// The kernel's first turn: about what it takes to build a formula and load it.
pub const SEARCH_HEAD_START: u64 = 40_000_000;
pub const SEARCH_WORK_PER_SLOT: u64 = 50_000;
/// A slot counts once for each so many of its values.
pub const VALUES_PER_SLOT: usize = 32;
/// The SAT solver's first turn, in those of the others. A tuned deducer does not learn, so it is the less likely to finish.
pub const SAT_SHARES: u64 = 1;
pub const SAT_SHARES_AFTER_TUNED: u64 = 6;
/// How often a SAT solver on a second thread is asked whether it is done.
pub const WORK_BETWEEN_POLLS: u64 = 5_000_000;
/// With this many slots open, an explanation's guesses follow answers that the kernel has found.
pub const LOOSE_BOARD: usize = 100;
/// With this many, a board most likely has many answers, and what counts is to reach one. A tuned deducer leaves that to the kernel.
pub const WIDE_OPEN: usize = 400;
/// With this many slots, a search is judged by how much it has filled in.
pub const LARGE_BOARD: usize = 2000;

// Explanations that go through cases.

/// How many suppositions are tried for one step, with how much work each, and how many dead ends a step may have.
pub const SUPPOSITIONS_TO_SPLIT: usize = 24;
pub const WORK_FOR_CASES: u64 = 3_000_000;
pub const MOST_CASES: u64 = 50;
/// The work that may go into finding the few rules that such a step needs, and what it is charged for each compiling.
pub const WORK_FOR_A_REASON: u64 = 50_000_000;
pub const COMPILING: u64 = 300_000;
pub const COMPILING_PER_SLOT: u64 = 1000;

// Connectivity in a SAT solver. Cuts pay only while the puzzle is easy.

pub const ROUNDS_OF_CUTS: u64 = 64;
pub const CONFLICTS_WITH_CUTS: u64 = 2000;
pub const WORK_PER_VARIABLE_AND_ROUND: u64 = 100;
pub const MOST_CLAUSES_TO_EXPAND: u64 = 500_000;

// Propagation. What looks at the whole board must be paid for by other work.

pub const WORK_PER_SWEPT_PART: u64 = 200;
/// How many times its own work must pay for a search for cut vertices, and at most for a refutation that found nothing.
pub const CUT_PRICE: u64 = 10;
pub const MOST_REFUTATION_PRICE: u64 = 8;
/// For each slot. An easy puzzle is over by then.
pub const WORK_BEFORE_REFUTING: u64 = 100;

// Learning.

/// How far back the clauses behind a literal are followed, to see whether the other literals imply it.
pub const MINIMISING_DEPTH: usize = 12;
/// The room for learned clauses grows by this at each reduction, and by one for so many words of the board.
pub const MORE_ROOM: usize = 100;
pub const WORDS_PER_KEPT_CLAUSE: usize = 3;
/// So many more decisions than ever before count as progress, after which restarts and room begin anew.
pub const LEVELS_OF_PROGRESS: usize = 20;
/// A restart drops more decisions once its interval is this many times the shortest.
pub const RESTARTS_PER_DEPTH: u64 = 64;
/// It also drops the decisions on slots that took part in one of so many latest conflicts.
pub const HOT_CONFLICTS: u64 = 50;

// Backtracking, where reasons name nearly every slot, as in a magic square.

/// Choosing a slot looks at all open ones, which on a larger board costs too much.
pub const MOST_SLOTS_TO_BACKTRACK: usize = 1100;
/// Its turns are this many times as long as those of learning.
pub const BACKTRACKING_PER_LEARNING: u64 = 4;
/// What a slot's constraint weighs, in failures of the slot.
pub const FAILURES_PER_CONSTRAINT: usize = 5;
/// Under this many decisions it would never get back to the first, so it restarts, at intervals that grow after so many.
pub const DEEP_PILE: usize = 12;
pub const RESTARTS_PER_GROWTH: u64 = 32;

// Decomposition: the work for each slot after which a constraint gives way to its clauses.

pub const PATIENCE_WITH_SHAPES: u64 = 500;
pub const PATIENCE_WITH_COUNTS: u64 = 5000;
/// The same for constraints that are added only to a slow search.
pub const PATIENCE_WITH_ADDITIONS: u64 = 2000;
/// The reasons of a shorter count are short enough as they are.
pub const LONGEST_PLAIN_COUNT: usize = 20;

// Belief propagation settles in a few rounds. It is followed at the first restarts, and then at one in as many.

pub const ROUNDS_OF_BELIEF: u64 = 10;
pub const RESTARTS_OF_BELIEF: u64 = 8;
/// The share of the open slots that it decides. On the rest it is often wrong.
pub const PERCENT_BELIEVED: usize = 40;

// The linear relaxation gets one step for so much work of the search, within these bounds.

pub const WORK_PER_RELAXATION_STEP: u64 = 6;
/// A fact about a slot takes a term for each of its values, so rows can be far larger than their constraints.
pub const MOST_RELAXED_TERMS: usize = 4_000_000;
pub const LEAST_RELAXATION: u64 = 1_000_000;
pub const LONGEST_RELAXATION: u64 = 100_000_000;

/// The options that decide when a search turns to its rarer means. Tests shorten them, so that small boards get there too.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The conflicts between restarts, at least.
    pub restart_interval: u64,
    /// How many of the latest decisions a restart drops.
    pub restart_depth: usize,
    /// How many learned clauses are kept at first.
    pub first_room: usize,
    /// Before this many conflicts, it does not pay to minimise clauses.
    pub short_search: u64,
    /// A longer jump would undo much unrelated work, so it goes back one level only.
    pub longest_jump: usize,
    pub work_before_relaxing: u64,
    /// The first turn of backtracking.
    pub first_turn: u64,
    /// How many answers are ruled out by clauses, which take memory but leave the search free to restart.
    pub answers_by_clauses: u64,
    /// A decomposition with more clauses is not made.
    pub most_clauses: u64,
    /// No constraint waits longer for its decomposition, in work for each slot.
    pub most_patience: u64,
}

impl Schedule {
    pub const USUAL: Schedule = Schedule {
        restart_interval: 50,
        restart_depth: 30,
        first_room: 1000,
        short_search: 60,
        longest_jump: 30,
        work_before_relaxing: 4_000_000,
        first_turn: 45_000_000,
        answers_by_clauses: 4,
        most_clauses: 5_000_000,
        most_patience: u64::MAX,
    };

    /// All that a long search comes to happens within a few conflicts. Each byte of `seed` sets a field.
    pub fn hurried(seed: u64) -> Schedule {
        let [a, b, c, d, e, f, g, h] = seed.to_le_bytes().map(|byte| byte % 4);
        Schedule {
            restart_interval: 1 + u64::from(a),
            restart_depth: 1 + usize::from(b),
            first_room: c.into(),
            short_search: u64::from(a + b) % 2,
            longest_jump: f.into(),
            work_before_relaxing: 1000 * u64::from(d),
            first_turn: 1 << (4 * e),
            answers_by_clauses: 2 * u64::from(g),
            most_clauses: if seed.is_multiple_of(7) { 10 } else { Schedule::USUAL.most_clauses },
            most_patience: 10 * u64::from(h),
        }
    }
}
