//! Puzzles with exactly one answer, for any genre that has a [`Generator`].
//!
//! The genre drafts a puzzle around a planted answer, and three passes improve it:
//!
//! 1. Settle: revise the draft where deduction gets stuck, until deduction fills the board. That
//!    proves that there is no other answer.
//! 2. Thin: take out each clue that it can do without.
//! 3. Harden: revise it further, until no easier grade than the wanted one settles it.
//!
//! No SAT solver takes part, and effort is counted in steps. So a seed gives the same puzzle
//! everywhere, and a request that cannot be met gives up at the same point.

mod grade;
mod harden;
mod judge;
mod wrong_clue;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Failure, Generator, Guessing, Random, branch};
use pencilsat_puzzle::limits::MAX_SIDE;
use pencilsat_puzzle::{Puzzle, Shape, Value};
use rand::prelude::*;

use crate::{ErrorKind, Result};
pub use grade::Grade;
use judge::Judge;
pub use wrong_clue::{WithWrongClue, with_wrong_clue};

/// Each revision is judged on the whole board, so the time grows with the square of the area.
pub const MAX_CELLS: usize = 2_500;

/// How many drafts in a row a genre may fail to start. A random search often fails by chance.
const FALSE_STARTS: usize = 8;
/// How many revisions, for each cell, may bring no progress before a draft is dropped.
const PATIENCE_PER_CELL: usize = 30;
/// While settling, a revision that leaves one more candidate is kept with this chance.
const SETBACK: f64 = 0.8;
/// Revisions go to the first so many open cells, so that what is settled grows from the top.
const FOCUS: usize = 30;
/// A beginner needs more clues than the basic rules do, so only this percentage of them may go.
const THINNED_IF_EASY: usize = 55;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub generator: &'static Generator,
    pub size: Shape,
    /// Without one, any grade that needs no trial will do.
    pub grade: Option<Grade>,
}

impl Request {
    /// Whether it asks for a grade that only a long search finds.
    fn is_rare(&self) -> bool {
        let is_possible = matches!(self.generator.guessing, Guessing::Rare { least_area } if self.size.area() >= least_area);
        is_possible && self.grade == Some(Grade::Guessing)
    }
}

#[derive(Clone, Debug)]
pub struct Generated {
    pub puzzle: Puzzle,
    /// The only answer. It has passed the rule checker.
    pub answer: Vec<Value>,
    pub grade: Grade,
}

/// The chance for the puzzle with this `number` among those of a `seed`. Each number has a stream
/// of its own, so that puzzles can be made in any order.
pub fn random(seed: u64, number: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(number);
    random
}

pub fn generate(request: Request, random: &mut Random, deadline: &Deadline) -> Result<Generated> {
    GeneratorRun::new(request, random, deadline)?.next_puzzle().map(|(_, generated)| generated)
}

struct GeneratorRun<'a> {
    request: Request,
    random: &'a mut Random,
    deadline: &'a Deadline,
    judge: Judge<'a>,
}

impl<'a> GeneratorRun<'a> {
    fn new(request: Request, random: &'a mut Random, deadline: &'a Deadline) -> Result<Self> {
        if request.size.rows.saturating_mul(request.size.cols) > MAX_CELLS {
            return Err(ErrorKind::GaveUp
                .because(format!("a board of more than {MAX_CELLS} cells would take too long")));
        }
        if request.size.rows.max(request.size.cols) > MAX_SIDE {
            return Err(ErrorKind::GaveUp
                .because(format!("a board may have at most {MAX_SIDE} cells a side")));
        }
        let is_offered = |grade| Grade::made_by(request.generator).contains(&grade);
        if !request.grade.is_none_or(is_offered) && !request.is_rare() {
            let (genre, grades) =
                (request.generator.genre.name, Grade::made_by(request.generator).join(", "));
            return Err(ErrorKind::GaveUp.because(format!(
                "no {genre} of this size that needs a guess can be made: its grades are {grades}"
            )));
        }
        let words =
            format!("{} {}", request.generator.genre.name, request.grade.map_or("", Grade::name));
        branch(random, request.size, words.bytes().map(usize::from));
        Ok(GeneratorRun { request, random, deadline, judge: Judge::new(request, deadline) })
    }

    /// Works on one draft after another, until one comes off or the judge has had enough.
    fn next_puzzle(&mut self) -> Result<(AnyDraft, Generated)> {
        loop {
            let mut draft = self.start()?;
            let (wanted, usual) = (self.request.grade, self.request.generator.usual_level);
            let hardest = wanted.unwrap_or(Grade::Rules(usual));
            if hardest == Grade::Rules(Level::Basic) {
                draft = draft.eased(self.random, self.deadline).unwrap_or(draft);
            }
            let Some(draft) = self.settle(draft, hardest.level().min(usual))? else {
                continue;
            };
            let mut draft = self.thin(draft, hardest)?;
            if let Some(wanted) = wanted {
                let Some(harder) = self.harden(draft, wanted)? else { continue };
                draft = harder;
            }
            let generated = self.judge.certify(&*draft)?;
            if wanted.is_none_or(|wanted| wanted == generated.grade) {
                return Ok((draft, generated));
            }
        }
    }

    fn start(&mut self) -> Result<AnyDraft> {
        let (Request { generator, size, .. }, mut tries) = (self.request, 1..FALSE_STARTS);
        loop {
            self.judge.charge_for_start()?;
            match (generator.start)(size, self.random, self.deadline) {
                Ok(draft) => return Ok(draft),
                Err(Failure::Stopped(stop)) => return Err(stop.into()),
                Err(_) if tries.next().is_some() => {}
                Err(Failure::Unmet(why)) => return Err(ErrorKind::GaveUp.because(why)),
            }
        }
    }

    /// A draft that the rules up to `level` fill in.
    fn settle(&mut self, mut draft: AnyDraft, level: Level) -> Result<Option<AnyDraft>> {
        let mut ambiguity = self.judge.ambiguity(&*draft, level)?;
        let mut progress = Progress::new(self.request.size);
        while let Some(&near) =
            ambiguity.cells[..ambiguity.cells.len().min(FOCUS)].choose(self.random)
        {
            check_clock(self.deadline)?;
            if progress.has_stalled(ambiguity.candidates) {
                return Ok(None);
            }
            let Some(revised) = draft.revised(near, self.random) else { continue };
            let revised_ambiguity = self.judge.ambiguity(&*revised, level)?;
            if (ambiguity.candidates..revised_ambiguity.candidates)
                .all(|_| self.random.random_bool(SETBACK))
            {
                (draft, ambiguity) = (revised, revised_ambiguity);
            }
        }
        Ok(Some(draft))
    }

    fn thin(&mut self, mut draft: AnyDraft, hardest: Grade) -> Result<AnyDraft> {
        let mut spare = draft.spare_clues(self.random);
        if hardest == Grade::Rules(Level::Basic) {
            spare.truncate(spare.len() * THINNED_IF_EASY / 100);
        }
        for cell in spare {
            if let Some(thinner) = draft.without(cell)
                && self.judge.settles(&*thinner, hardest)?
            {
                draft = thinner;
            }
        }
        Ok(draft)
    }
}

/// Tells when a search for a low cost has gone too long without a new best.
struct Progress {
    best: usize,
    idle: usize,
    patience: usize,
}

impl Progress {
    fn new(size: Shape) -> Progress {
        Progress { best: usize::MAX, idle: 0, patience: PATIENCE_PER_CELL * size.area() }
    }

    fn has_stalled(&mut self, cost: usize) -> bool {
        self.idle = if cost < self.best { 0 } else { self.idle + 1 };
        self.best = self.best.min(cost);
        self.idle > self.patience
    }
}
