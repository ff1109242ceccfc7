//! The rules, from the simplest up.

use itertools::Itertools;
use pencilsat_puzzle::constraints::digit_sets::{self, Digits};
use pencilsat_puzzle::deduction::{Contradiction, Deduced, Why};
use pencilsat_puzzle::words;

use super::{
    BLOCK_SUM, BLOCK_TOTAL, CANDIDATE_SETS, DIGIT_SETS, KakuroDeducer, NO_REPEAT, REQUIRED_DIGIT,
    RUN_CONSISTENCY, orders,
};
use crate::blocks;
use crate::board::{Kakuro, Run};
use crate::totals::Totals;

/// Well under a millisecond.
const TOTALLING_STEPS: usize = 20_000;

/// What remains to be filled of at most nine cells.
struct Gap {
    len: usize,
    cells: [u32; 9],
    digits: [Digits; 9],
    /// What the open cells must add up to.
    sum: Option<usize>,
    /// The digits that some open cell can hold.
    anywhere: Digits,
    placed: Digits,
}

impl Gap {
    #[inline]
    fn new(cells: &[usize], sum: Option<usize>, digits: &[Digits]) -> Gap {
        let mut gap = Gap {
            len: 0,
            cells: [0; 9],
            digits: [Digits::NONE; 9],
            sum,
            anywhere: Digits::NONE,
            placed: Digits::NONE,
        };
        let mut placed = 0;
        for &cell in cells {
            match digits[cell].single() {
                Some(digit) => {
                    (placed, gap.placed) = (placed + usize::from(digit), gap.placed | digits[cell])
                }
                None => {
                    (gap.cells[gap.len], gap.digits[gap.len]) = (cell as u32, digits[cell]);
                    gap.anywhere = gap.anywhere | digits[cell];
                    gap.len += 1;
                }
            }
        }
        // A sum that is overshot wraps round to one that no set has.
        gap.sum = sum.map(|sum| sum.wrapping_sub(placed));
        gap
    }

    fn open(&self) -> impl Iterator<Item = (usize, Digits)> {
        (0..self.len).map(|index| (self.cells[index] as usize, self.digits[index]))
    }

    /// The sets in which each open cell finds a digit, and each digit a cell.
    #[inline]
    fn sets(&self) -> impl Iterator<Item = Digits> {
        let fits = |set: &Digits| {
            set.is_within(self.anywhere) && self.digits[..self.len].iter().all(|d| d.meets(*set))
        };
        digit_sets::sets(self.len, self.sum).iter().copied().filter(fits)
    }
}

fn about(puzzle: &Kakuro, run: &Run, predicate: &str) -> Why {
    (
        format!("{}{predicate}", puzzle.name(run)),
        puzzle.cells(run).iter().map(|&cell| puzzle.cell(cell)).collect(),
    )
}

impl<const TRACE: bool> KakuroDeducer<'_, TRACE> {
    pub(super) fn no_repeat(&mut self, cell: usize) -> Deduced {
        let (puzzle, digit) = (self.puzzle, self.digits[cell]);
        for run in puzzle.runs_of[cell].map(|run| &puzzle.runs[run]) {
            self.stats.work += puzzle.cells(run).len() as u64;
            for &other in puzzle.cells(run).iter().filter(|&&other| other != cell) {
                self.narrow(other, !digit, NO_REPEAT, || {
                    let (name, place) = (puzzle.name(run), puzzle.cell(cell));
                    (format!("{name} has its {} in {place}", digit.sum()), vec![place])
                })?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn narrow_at_once(&mut self, index: usize) -> Deduced {
        let run = &self.puzzle.runs[index];
        let cells = self.puzzle.cells(run);
        self.stats.work += 8 + 8 * cells.len() as u64;
        let Some(sum) = run.sum.filter(|_| cells.len() <= 9) else {
            self.digit_sets(index)?;
            let placed = cells.iter().copied().filter(|&cell| self.digits[cell].single().is_some());
            self.placed.extend(placed.map(|cell| cell as u32));
            return Ok(());
        };
        let left = digit_sets::narrow(cells.len(), |place| self.digits[cells[place]], sum);
        for (&cell, left) in cells.iter().zip(left) {
            if left.is_empty() {
                return Err(Contradiction);
            } else if left != self.digits[cell] {
                self.set(cell, left);
            }
        }
        Ok(())
    }

    pub(super) fn digit_sets(&mut self, run: usize) -> Deduced {
        let (puzzle, run) = (self.puzzle, &self.puzzle.runs[run]);
        if puzzle.cells(run).len() > 9 {
            return self.refute(DIGIT_SETS, || {
                about(puzzle, run, " has more cells than there are digits")
            });
        }
        let gap = Gap::new(puzzle.cells(run), run.sum, &self.digits);
        let sets = || {
            digit_sets::sets(gap.len, gap.sum).iter().copied().filter(|set| !set.meets(gap.placed))
        };
        self.keep_sets(run, &gap, sets, DIGIT_SETS, "")
    }

    pub(super) fn candidate_sets(&mut self, run: usize) -> Deduced {
        let run = &self.puzzle.runs[run];
        let gap = Gap::new(self.puzzle.cells(run), run.sum, &self.digits);
        self.keep_sets(
            run,
            &gap,
            || gap.sets(),
            CANDIDATE_SETS,
            ", with the candidates that its cells have left,",
        )
    }

    #[inline]
    fn keep_sets<I>(
        &mut self,
        run: &Run,
        gap: &Gap,
        sets: impl Fn() -> I,
        rule: usize,
        given: &str,
    ) -> Deduced
    where
        I: Iterator<Item = Digits>,
    {
        let puzzle = self.puzzle;
        self.stats.work += 8 + 4 * gap.len as u64;
        let Some(usable) = sets().reduce(|all, set| all | set) else {
            return self
                .refute(rule, || about(puzzle, run, &format!("{given} has no set of digits")));
        };
        let why = || {
            let sets = sets().map(|set| set.iter().join("+")).sorted().join(" or ");
            let need = if gap.placed.is_empty() { "needs" } else { "still needs" };
            about(puzzle, run, &format!("{given} {need} {sets}"))
        };
        gap.open().try_for_each(|(cell, _)| self.narrow(cell, usable, rule, why))
    }

    pub(super) fn required_digit(&mut self, run: usize) -> Deduced {
        let (puzzle, run) = (self.puzzle, &self.puzzle.runs[run]);
        let gap = Gap::new(puzzle.cells(run), run.sum, &self.digits);
        self.stats.work += 8 + 4 * gap.len as u64;
        let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
        for (_, digits) in gap.open() {
            (once, twice) = (once | digits, twice | (once & digits));
        }
        let lone = gap.sets().fold(once & !twice, |required, set| required & set);
        for (cell, digits) in gap.open() {
            for digit in (digits & lone).iter() {
                let why = || {
                    about(
                        puzzle,
                        run,
                        &format!(
                            " needs the digit {digit}, which only {} can hold",
                            puzzle.cell(cell)
                        ),
                    )
                };
                self.narrow(cell, Digits::only(digit), REQUIRED_DIGIT, why)?;
            }
        }
        Ok(())
    }

    pub(super) fn run_consistency(&mut self, run: usize) -> Deduced {
        let (puzzle, run) = (self.puzzle, &self.puzzle.runs[run]);
        let gap = Gap::new(puzzle.cells(run), run.sum, &self.digits);
        if self.is_searching && gap.len <= 2 {
            return Ok(());
        }
        self.keep_orders(&gap, RUN_CONSISTENCY, || {
            let choices = gap.open().map(|(cell, digits)| {
                format!("{} ({})", puzzle.cell(cell), words::or(digits.iter()))
            });
            let total = gap.sum.map(|sum| format!(" that add up to {sum}")).unwrap_or_default();
            about(
                puzzle,
                run,
                &format!(" needs different digits{total} from {}", words::and(choices)),
            )
        })
    }

    pub(super) fn block_sum(&mut self, index: usize) -> Deduced {
        let (puzzle, joint) = (self.puzzle, &self.blocks.joints[index]);
        let gap = Gap::new(&joint.cells, Some(joint.sum as usize), &self.digits);
        let why = (TRACE && self.stats.tracing).then(|| {
            let cells = joint.cells.iter().map(|&cell| puzzle.cell(cell)).collect_vec();
            (
                format!(
                    "{} {} = {}",
                    self.blocks.arguments[index],
                    cells.iter().join(" + "),
                    joint.sum
                ),
                cells,
            )
        });
        self.keep_orders(&gap, BLOCK_SUM, || why.clone().unwrap_or_default())
    }

    /// Keeps the digits that some way to fill the whole gap uses.
    fn keep_orders(&mut self, gap: &Gap, rule: usize, why: impl Fn() -> Why) -> Deduced {
        if gap.len == 0 && gap.sum.is_some_and(|sum| sum != 0) {
            return self.refute(rule, why);
        }
        self.stats.work += 8 + 12 * gap.len.saturating_sub(2) as u64 * gap.anywhere.len() as u64;
        let usable = orders::usable(&gap.digits[..gap.len], gap.sum);
        gap.open()
            .zip(usable)
            .try_for_each(|((cell, _), usable)| self.narrow(cell, usable, rule, &why))
    }

    /// Searches the open cells for blocks, if nothing is guessed and much has changed since the
    /// last search. Returns whether it did.
    pub(super) fn find_blocks(&mut self) -> Deduced<bool> {
        let (puzzle, now) = (self.puzzle, self.trail.len());
        let due = self.blocks.searched_at.is_none_or(|then| now > then + puzzle.places.len() / 8);
        if !due || self.blocks.floor.is_some() {
            return Ok(false);
        }
        self.blocks.searched_at = Some(now);
        if self.is_full() {
            return Ok(false);
        }
        self.stats.work += 8 * puzzle.places.len() as u64;
        let forest = blocks::Forest::new(puzzle, |cell| self.digits[cell].single());
        for joint in forest.joints() {
            if joint.cells.is_empty() && joint.sum != 0 {
                return self.refute(BLOCK_SUM, || {
                    let (_, cells) = about(puzzle, &puzzle.runs[joint.run], "");
                    (forest.argument(&joint), cells)
                });
            }
            self.blocks.of_cell.resize(puzzle.places.len(), Vec::new());
            let Some(&first) = joint.cells.first() else { continue };
            if self.blocks.of_cell[first]
                .iter()
                .all(|&known| self.blocks.joints[known].cells != joint.cells)
            {
                joint
                    .cells
                    .iter()
                    .for_each(|&cell| self.blocks.of_cell[cell].push(self.blocks.joints.len()));
                self.blocks.arguments.extend(TRACE.then(|| forest.argument(&joint)));
                self.blocks.joints.push(joint);
                self.blocks.stale.push_new();
            }
        }
        Ok(true)
    }

    pub(super) fn is_full(&self) -> bool {
        self.digits.iter().all(|digits| digits.single().is_some())
    }

    /// It looks at the whole board, so it is used only the first time that the other rules are stuck. It goes a little way
    /// at a time, and returns whether it has more to do.
    pub(super) fn block_total(&mut self) -> Deduced<bool> {
        let is_due = !std::mem::replace(&mut self.blocks.has_totalled, true)
            && !self.stats.expects_answer
            && self.blocks.floor.is_none()
            && !self.is_full();
        let mut conflict = None;
        if is_due {
            conflict = self.totals.insert(Totals::new(self.puzzle)).begin(&self.digits);
        }
        let Some(totals) = &mut self.totals else { return Ok(false) };
        let before = if is_due { 0 } else { totals.steps };
        let conflict = conflict.or_else(|| totals.balance(totals.steps + TOTALLING_STEPS));
        self.stats.work += (totals.steps - before) as u64;
        self.totals.take_if(|totals| conflict.is_some() || totals.is_done());
        conflict.map_or(Ok(self.totals.is_some()), |why| self.refute(BLOCK_TOTAL, || why))
    }
}
