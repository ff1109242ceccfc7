//! A few changes of a draft's clues that leave it exactly one answer.
//!
//! It is a beam search. Each round tries the single moves near the fault, and goes on from the boards with the fewest
//! answers. A draft with no answer also starts from a copy in which the clues at fault are made true of some answer. At the
//! end, each change that can be spared is taken back, and each pair that one change can replace.
//!
//! Only the propagation solver takes part, and effort is counted in steps, so a draft is always mended in the same way.

mod picture;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::deduction::{Level, Purpose};
use pencilsat_puzzle::{Board, Cell, Clue, ClueAt, Grid, Puzzle, Value};
use rand::prelude::*;

use super::edits::{Edit, Editor};
use crate::answers::search_level;
use crate::generate::{Request, Symmetry, Theme, random, setter};
use crate::propagation::{Halt, Propagation};
use crate::{Error, ErrorKind, Result, Settings};

/// How many boards a round goes on from, while less than `THOROUGH` is spent. Then it is one.
const BEAM: usize = 4;
/// Answers are counted up to this number, on this many boards of a round.
const MAX_COUNTED: usize = 200;
const BOARDS_COUNTED: usize = 30;
const ORDERS_PER_SUSPECT: usize = 20;

// In steps of work.
const SETUP_PER_CELL: u64 = 150;
const QUESTION_PER_CELL: u64 = 20_000;
const ANSWER_PER_CELL: u64 = 30;
/// For the moves from one board.
const ROUND: u64 = 120_000_000;
const THOROUGH: u64 = 500_000_000;
const BUDGET: u64 = 3_000_000_000;

#[derive(Clone, Debug)]
pub struct Mended {
    pub puzzle: Puzzle,
    /// Its only answer, which has passed the rule checker.
    pub answer: Vec<Value>,
    pub alterations: Vec<Alteration>,
}

/// What has become of the clues in one place.
#[derive(Clone, Debug)]
pub struct Alteration {
    pub cell: Cell,
    /// Such as "at r1c2".
    pub place: String,
    pub from: Vec<Clue>,
    pub to: Vec<Clue>,
}

/// What a search has shown of a board.
#[derive(Clone)]
struct Probe {
    puzzle: Puzzle,
    /// The first two.
    answers: Vec<Vec<Value>>,
    count: usize,
    /// Whether there are no others.
    is_complete: bool,
    /// The candidates that deduction leaves, beyond one a slot.
    open: usize,
}

impl Probe {
    fn is_unique(&self) -> bool {
        self.count == 1 && self.is_complete
    }
}

/// Changes nothing in a cell that `is_fixed`. The beam search takes a plain request in a genre that it knows, and the
/// setter any other. A symmetry that the draft has is kept, if that can be.
pub fn mend(
    draft: &Puzzle,
    is_fixed: &Grid<bool>,
    request: &Request,
    seed: Option<u64>,
    deadline: &Deadline,
) -> Result<Mended> {
    let by_setter = |request: &Request| {
        let random = &mut random(seed.unwrap_or(1), 1);
        request
            .begin(random)
            .and_then(|()| setter::mend(draft, is_fixed, request, random, deadline))
    };
    let is_plain = request.grade.is_none() && request.theme.symmetry.is_none() && seed.is_none();
    let by_beam = (is_plain && draft.genre.erased.is_some() || draft.genre.source.is_none())
        .then(|| by_beam(draft, is_fixed, deadline))
        .transpose()?;
    let places = |puzzle: &Puzzle| puzzle.board().cells.map(|clue| !clue.is_empty());
    let kept = Symmetry::of(&places(draft)).filter(|&own| {
        request.theme.symmetry.is_none()
            && by_beam.as_ref().is_none_or(|found| !own.holds_in(&places(&found.puzzle)))
    });
    let symmetric = kept.and_then(|own| {
        by_setter(&Request {
            theme: Theme { symmetry: Some(own), ..Theme::default() },
            ..request.clone()
        })
        .ok()
    });
    symmetric.or(by_beam).map_or_else(|| by_setter(request), Ok)
}

fn by_beam(draft: &Puzzle, is_fixed: &Grid<bool>, deadline: &Deadline) -> Result<Mended> {
    let Some(blank) = draft.genre.erased else {
        return Err(ErrorKind::Input
            .because(format!("{} has no clues that can be changed one by one", draft.genre.name)));
    };
    let mut search = Search { draft, editor: Editor::new(draft, is_fixed), deadline, spent: 0 };
    let first = search.probe(draft.board().clone(), 2, 100)?;
    let found = match first.count {
        _ if first.is_unique() => Some(first),
        _ if search.editor.places.is_empty() => {
            return Err(ErrorKind::GaveUp.because("every cell that could change is fixed"));
        }
        count => match draft.genre.of_picture {
            Some(of_picture) => search.redraw(first, of_picture, is_fixed)?,
            None => {
                let found = if count == 0 {
                    search.mend_unsolvable(first, blank)?
                } else {
                    search.narrow(vec![first])?
                };
                found.map(|found| search.shorten(found)).transpose()?
            }
        },
    };
    let Probe { puzzle, mut answers, .. } = found
        .ok_or_else(|| ErrorKind::GaveUp.because("no changes were found that leave one answer"))?;
    let alteration = |Edit { at, .. }| Alteration {
        cell: at.cell(),
        place: match at {
            ClueAt::Cell(cell) => format!("at {cell}"),
            ClueAt::Down(cell) => format!("down at {cell}"),
            ClueAt::Across(cell) => format!("across at {cell}"),
            ClueAt::Given(cell) => format!("as a given at {cell}"),
            ClueAt::Row(row) => format!("for row {}", row + 1),
            ClueAt::Column(col) => format!("for column {}", col + 1),
        },
        from: draft.board().all_at(at),
        to: puzzle.board().all_at(at),
    };
    let alterations = search.editor.edits(puzzle.board()).into_iter().map(alteration).collect();
    Ok(Mended { alterations, puzzle, answer: answers.swap_remove(0) })
}

struct Search<'a> {
    draft: &'a Puzzle,
    editor: Editor<'a>,
    deadline: &'a Deadline,
    spent: u64,
}

fn edited(board: &Board, edits: impl IntoIterator<Item = Edit>) -> Board {
    let mut board = board.clone();
    edits.into_iter().for_each(|Edit { at, clue }| board.set(at, clue));
    board
}

impl Search<'_> {
    /// Looks for up to `wanted` answers, with so many times the usual `patience`. With none wanted, it only deduces.
    fn probe(&mut self, board: Board, wanted: usize, patience: u64) -> Result<Probe> {
        check_clock(self.deadline)?;
        let is_accepted = (self.draft.genre.notation.accepts)(&board).is_ok();
        let (cells, puzzle) = (board.shape().area() as u64, Puzzle::new(self.draft.genre, board));
        let mut probe = Probe {
            puzzle: puzzle.clone(),
            answers: Vec::new(),
            count: 0,
            is_complete: true,
            open: 0,
        };
        if !is_accepted {
            return Ok(probe);
        }
        let level =
            if wanted == 2 { search_level(&puzzle, &Settings::default()) } else { Level::Advanced };
        let mut solver =
            Propagation::over(&puzzle, puzzle.deducer(Purpose::Search), level, self.deadline);
        solver.allow(patience * QUESTION_PER_CELL * cells);
        let mut outcome = solver.deduce();
        if outcome.is_ok() {
            let known = solver.known();
            probe.open =
                (0..puzzle.slots().len()).map(|slot| known.values(slot).skip(1).count()).sum();
        }
        while outcome.is_ok() && probe.count < wanted {
            outcome = solver
                .next_answer()
                .and_then(|answer| answer.ok_or(Halt::Contradiction))
                .map(|answer| {
                    probe.answers.extend((probe.count < 2).then_some(answer));
                    probe.count += 1;
                });
        }
        self.spent +=
            solver.work() + cells * (SETUP_PER_CELL + ANSWER_PER_CELL * probe.count as u64);
        probe.is_complete = outcome == Err(Halt::Contradiction);
        if outcome == Err(Halt::OutOfTime) { Err(Error::stopped(self.deadline)) } else { Ok(probe) }
    }

    fn changes(&self, probe: &Probe) -> usize {
        self.editor.edits(probe.puzzle.board()).len()
    }

    /// The cells in which two answers differ.
    fn fault(probe: &Probe) -> Vec<Cell> {
        let [first, second] = &probe.answers[..] else { return Vec::new() };
        let slots = probe.puzzle.slots().iter().zip(first.iter().zip(second));
        slots.filter(|(_, (a, b))| a != b).flat_map(|(slot, _)| slot.place.cells()).collect()
    }

    /// The boards one move away that have an answer, the most promising first. If one is unique, it comes alone.
    fn neighbours(&mut self, board: &Board, fault: &[Cell]) -> Result<Vec<Probe>> {
        let start = self.spent;
        let distance = |at: &ClueAt| {
            let (own, few) = (at.cell(), fault.iter().take(50));
            let apart = few.map(|cell| (cell.row.abs_diff(own.row), cell.col.abs_diff(own.col)));
            // A clue for a line bears on all of it.
            let reach = |(rows, cols): (usize, usize)| match at {
                ClueAt::Across(_) | ClueAt::Row(_) => 3 * rows + cols / 9,
                ClueAt::Down(_) | ClueAt::Column(_) => 3 * cols + rows / 9,
                _ => rows + cols,
            };
            apart.map(reach).min()
        };
        let mut possible = Vec::new();
        for at in self.editor.places.iter().copied().sorted_by_cached_key(distance) {
            for edits in self.editor.moves(board, at).collect_vec() {
                let probe = self.probe(edited(board, edits.iter().copied()), 0, 1)?;
                let is_odd = !edits.iter().all(|edit| self.editor.is_usual(edit));
                possible.extend(
                    (!probe.is_complete).then_some(((edits.len(), is_odd, probe.open), edits)),
                );
            }
            if self.spent > start + ROUND / 2 {
                break;
            }
        }
        // Each kind of move gets its most promising tried before any has all.
        possible.sort_by_key(|&(key, _)| key);
        let kinds = possible.chunk_by(|(a, _), (b, _)| (a.0, a.1) == (b.0, b.1));
        let turns = kinds
            .flat_map(|kind| kind.iter().enumerate())
            .sorted_by_key(|&(place, _)| place / (4 * BOARDS_COUNTED));
        let mut solvable = Vec::new();
        for (_, (_, edits)) in turns {
            let probe = self.probe(edited(board, edits.iter().copied()), 2, 1)?;
            if probe.is_unique() {
                return Ok(vec![probe]);
            }
            solvable.extend((probe.count > 0).then_some(probe));
            if self.spent > start + ROUND && !solvable.is_empty() || self.spent > start + 3 * ROUND
            {
                break;
            }
        }
        solvable.sort_by_key(|probe| probe.open);
        Ok(solvable)
    }

    /// From boards with several answers to one with a single one.
    fn narrow(&mut self, mut beam: Vec<Probe>) -> Result<Option<Probe>> {
        let mut visited: Vec<Board> = Vec::new();
        while !beam.is_empty() && self.spent < BUDGET {
            if let Some(unique) = beam
                .iter()
                .filter(|probe| probe.is_unique())
                .min_by_key(|probe| self.changes(probe))
            {
                return Ok(Some(unique.clone()));
            }
            beam = self.fewest_answers(beam)?;
            visited.extend(beam.iter().map(|probe| probe.puzzle.board().clone()));
            let mut next = Vec::new();
            for probe in beam {
                next.extend(self.neighbours(probe.puzzle.board(), &Search::fault(&probe))?);
                if next.last().is_some_and(Probe::is_unique) {
                    break;
                }
            }
            next.retain(|probe| !visited.contains(probe.puzzle.board()));
            beam = next;
        }
        Ok(beam.into_iter().find(Probe::is_unique))
    }

    fn fewest_answers(&mut self, mut probes: Vec<Probe>) -> Result<Vec<Probe>> {
        probes.sort_by_key(|probe| probe.open);
        let mut ranked: Vec<(_, Probe)> = Vec::new();
        for probe in probes {
            if ranked.len() < BOARDS_COUNTED
                && ranked.iter().all(|(_, other)| other.puzzle.board() != probe.puzzle.board())
            {
                let counted = self.probe(probe.puzzle.board().clone(), MAX_COUNTED, 1)?;
                let count = if counted.is_complete { counted.count } else { MAX_COUNTED };
                ranked.push(((count, probe.open, self.changes(&probe)), probe));
            }
        }
        ranked.sort_by_key(|&(key, _)| key);
        Ok(ranked
            .into_iter()
            .take(if self.spent < THOROUGH { BEAM } else { 1 })
            .map(|(_, probe)| probe)
            .collect())
    }

    fn mend_unsolvable(&mut self, draft: Probe, blank: Clue) -> Result<Option<Probe>> {
        let clues =
            self.editor.places.iter().map(|&at| Edit { at, clue: self.draft.board().get(at) });
        let (mut board, mut clues) =
            (self.draft.board().clone(), clues.filter(|edit| !edit.clue.is_empty()).collect_vec());
        // Clues that keep their places when they are erased may be at fault by those alone.
        if blank != Clue::Empty {
            let places =
                clues.iter().map(|&Edit { at, .. }| Edit { at, clue: blank }).collect_vec();
            for Edit { at, .. } in self
                .put_back(&board, &places, Clue::Empty)?
                .map(|(_, misplaced)| misplaced)
                .unwrap_or_default()
            {
                board.set(at, Clue::Empty);
                clues.retain(|clue| clue.at != at);
            }
        }
        let relaxed = self.relax(&board, clues, blank)?;
        let edits = relaxed.iter().flat_map(|probe| self.editor.edits(probe.puzzle.board()));
        let fault = edits.map(|edit| edit.at.cell()).collect_vec();
        let mut beam = self.neighbours(draft.puzzle.board(), &fault)?;
        beam.extend(relaxed);
        self.spent = 0;
        self.narrow(beam)
    }

    /// Erases all clues, and puts back in this order those that leave an answer. Gives that board, and the others.
    fn put_back(
        &mut self,
        board: &Board,
        clues: &[Edit],
        blank: Clue,
    ) -> Result<Option<(Probe, Vec<Edit>)>> {
        let erased = clues.iter().map(|&Edit { at, .. }| Edit { at, clue: blank });
        let (mut best, mut batches, mut left_out) =
            (self.probe(edited(board, erased), 1, 10)?, vec![clues], Vec::new());
        while let Some(batch) = batches.pop().filter(|_| self.spent < BUDGET) {
            let probe = self.probe(edited(best.puzzle.board(), batch.iter().copied()), 1, 3)?;
            match batch.split_at(batch.len() / 2) {
                _ if probe.count > 0 => best = probe,
                ([], single) => left_out.extend(single),
                (first, second) => batches.extend([second, first]),
            }
        }
        Ok((best.count > 0 && self.spent < BUDGET).then_some((best, left_out)))
    }

    /// Keeps as many clues as it can, and makes the others true of an answer that those have.
    fn relax(&mut self, board: &Board, mut clues: Vec<Edit>, blank: Clue) -> Result<Option<Probe>> {
        let random = &mut random(1, 1);
        let Some((mut best, mut left_out)) = self.put_back(board, &clues, blank)? else {
            return Ok(None);
        };
        // A wrong clue that comes early has right ones left out in its place. So other orders are tried, with some of the
        // suspects last.
        let (end, mut idle) = (self.spent + THOROUGH, 0);
        while left_out.len() > 1 && idle < ORDERS_PER_SUSPECT * left_out.len() && self.spent < end {
            clues.shuffle(random);
            clues.sort_by_cached_key(|clue| left_out.contains(clue) && random.random());
            idle += 1;
            if let Some(other) =
                self.put_back(board, &clues, blank)?.filter(|(_, own)| own.len() <= left_out.len())
            {
                idle *= usize::from(other.1.len() == left_out.len());
                (best, left_out) = other;
            }
        }
        let answer = &best.answers[0];
        let mut board = best.puzzle.board().clone();
        for Edit { at, .. } in left_out {
            check_clock(self.deadline)?;
            // No clue is greater than a perimeter round all cells, or a sum of different digits.
            let choices =
                self.editor.choices(self.draft.board(), at, 2 * board.shape().area() + 45);
            let is_true = |edit: &Edit| {
                let puzzle = Puzzle::new(self.draft.genre, edited(&board, [*edit]));
                puzzle.slots().len() == answer.len() && puzzle.check(answer).is_empty()
            };
            let truth = choices
                .into_iter()
                .sorted_by_key(|edit| !self.editor.is_usual(edit) || edit.clue.is_empty())
                .find(is_true);
            board = edited(&board, truth);
        }
        Ok(Some(self.probe(board, 2, 10)?).filter(|probe| probe.count > 0))
    }

    /// Takes back changes, one for none or two for one, as long as the answer stays unique.
    fn shorten(&mut self, mut best: Probe) -> Result<Probe> {
        let (draft, end) = (self.draft.board(), self.spent + THOROUGH);
        'shorter: loop {
            let edits = self.editor.edits(best.puzzle.board());
            let singles = edits.iter().combinations(1).filter(|_| edits.len() > 1);
            for undone in singles.chain(edits.iter().combinations(2).filter(|_| edits.len() > 2)) {
                if self.spent > end + THOROUGH * u64::from(undone.len() == 1) {
                    break;
                }
                let back = undone.iter().map(|&&Edit { at, .. }| Edit { at, clue: draft.get(at) });
                let mut probe = self.probe(edited(best.puzzle.board(), back), 2, 1)?;
                if undone.len() == 2 && !probe.is_unique() {
                    let fault = undone
                        .iter()
                        .map(|edit| edit.at.cell())
                        .chain(Search::fault(&probe))
                        .collect_vec();
                    probe = self
                        .neighbours(probe.puzzle.board(), &fault)?
                        .into_iter()
                        .next()
                        .unwrap_or(probe);
                }
                if probe.is_unique() && self.changes(&probe) < edits.len() {
                    best = probe;
                    continue 'shorter;
                }
            }
            return Ok(best);
        }
    }
}
