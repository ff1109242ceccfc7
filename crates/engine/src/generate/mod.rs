//! Puzzles with exactly one answer, from a genre's own [`Generator`] or from its rule file by the setter.
//!
//! A generator drafts a puzzle around a planted answer, and three passes improve it:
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
pub(crate) mod setter;
mod symmetry;
mod wrong_clue;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Failure, Generator, Guessing, Random, branch};
use pencilsat_puzzle::limits::MAX_SIDE;
use pencilsat_puzzle::{Genre, Grid, Planted, Puzzle, Shape, Value};
use rand::prelude::*;

use crate::{ErrorKind, Result};
pub use grade::Grade;
use judge::Judge;
use setter::Setter;
pub use setter::{At, Spot, Spots};
pub use symmetry::Symmetry;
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

#[derive(Clone, Debug)]
pub struct Request {
    pub genre: &'static Genre,
    pub size: Shape,
    /// Without one, any grade that needs no trial will do.
    pub grade: Option<Grade>,
    pub theme: Theme,
}

/// What a setter asks of a puzzle's looks.
#[derive(Clone, Debug, Default)]
pub struct Theme {
    pub symmetry: Option<Symmetry>,
    /// The cells that have clues.
    pub pattern: Option<Grid<bool>>,
    /// Some values of the answer.
    pub part: Planted,
}

impl Request {
    pub fn new(genre: &'static Genre) -> Request {
        Request { genre, size: genre.usual_size(), grade: None, theme: Theme::default() }
    }

    /// The genre's own generator, unless there is a theme, which only the setter follows. Black cells with sums come by half turns anyway.
    fn generator(&self) -> Option<&'static Generator> {
        let Theme { symmetry, pattern, part } = &self.theme;
        let has_sums = || self.genre.as_stated().is_some_and(|own| own.1.declared.has_sums);
        let is_plain = symmetry.is_none_or(|own| own == Symmetry::HALF_TURN && has_sums());
        self.genre.generator.filter(|_| is_plain && pattern.is_none() && part.is_empty())
    }

    /// Whether it asks for a grade that only a long search finds.
    fn is_rare(&self) -> bool {
        let guessing = self.genre.generator.map(|own| own.guessing);
        let is_possible = matches!(guessing, Some(Guessing::Rare { least_area }) if self.size.area() >= least_area);
        is_possible && self.grade == Some(Grade::Guessing)
    }

    /// Refuses what cannot be met on the face of it, and moves `random` on to the request's own numbers.
    pub(crate) fn begin(&self, random: &mut Random) -> Result<()> {
        let of_size = |cause: String| Err(ErrorKind::GaveUp.because(cause).with_setting("size"));
        if self.size.rows.saturating_mul(self.size.cols) > MAX_CELLS {
            return of_size(format!("a board of more than {MAX_CELLS} cells would take too long"));
        }
        if self.size.rows.max(self.size.cols) > MAX_SIDE {
            return of_size(format!("a board may have at most {MAX_SIDE} cells a side"));
        }
        let refuse = |cause: String| Err(ErrorKind::Input.because(cause));
        let Theme { symmetry, pattern, .. } = &self.theme;
        if let Some(own) = symmetry.filter(|own| !own.fits(self.size)) {
            return refuse(format!("the symmetry {} needs a square board", own.name));
        }
        match (pattern, symmetry) {
            (Some(own), _) if own.shape() != self.size => {
                return refuse(format!(
                    "the pattern is {}, but the board is {}",
                    own.shape(),
                    self.size
                ));
            }
            (Some(own), Some(symmetry)) if !symmetry.holds_in(own) => {
                return refuse(format!("the pattern lacks the symmetry {}", symmetry.name));
            }
            _ => {}
        }
        let words = format!("{} {}", self.genre.name, self.grade.map_or("", Grade::name));
        branch(random, self.size, words.bytes().map(usize::from));
        Ok(())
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

pub fn generate(request: &Request, random: &mut Random, deadline: &Deadline) -> Result<Generated> {
    request.begin(random)?;
    match request.generator() {
        Some(generator) => {
            Ok(GeneratorRun::new(generator, request, random, deadline)?.next_puzzle()?.1)
        }
        None => Setter::new(request, random, deadline)?.next_puzzle(),
    }
}

/// Some board of the request's genre and size, for reading a part of an answer.
pub fn any_board(request: &Request) -> Result<Puzzle> {
    let (random, never) = (&mut random(1, 1), Deadline::never());
    request.begin(random)?;
    Setter::new(request, random, &never)?.any_board()
}

struct GeneratorRun<'a> {
    generator: &'static Generator,
    request: &'a Request,
    random: &'a mut Random,
    deadline: &'a Deadline,
    judge: Judge<'a>,
}

impl<'a> GeneratorRun<'a> {
    fn new(
        generator: &'static Generator,
        request: &'a Request,
        random: &'a mut Random,
        deadline: &'a Deadline,
    ) -> Result<Self> {
        let is_offered = |grade| Grade::made_in(request.genre).contains(&grade);
        if !request.grade.is_none_or(is_offered) && !request.is_rare() {
            let (genre, grades) = (request.genre.name, Grade::made_in(request.genre).join(", "));
            return Err(ErrorKind::GaveUp.because(format!(
                "no {genre} of this size that needs a guess can be made: its grades are {grades}"
            )));
        }
        Ok(GeneratorRun {
            generator,
            request,
            random,
            deadline,
            judge: Judge::new(request, deadline),
        })
    }

    /// Works on one draft after another, until one comes off or the judge has had enough.
    fn next_puzzle(&mut self) -> Result<(AnyDraft, Generated)> {
        loop {
            let mut draft = self.start()?;
            let (wanted, usual) = (self.request.grade, self.generator.usual_level);
            let hardest = wanted.unwrap_or(Grade::Rules(usual));
            if hardest == Grade::Rules(Level::Basic) {
                draft = draft.eased(self.random, self.deadline).unwrap_or(draft);
            }
            self.judge.is_grading = false;
            let Some(draft) = self.settle(draft, hardest.level().min(usual))? else {
                continue;
            };
            self.judge.is_grading = true;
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
        let (generator, size, mut tries) = (self.generator, self.request.size, 1..FALSE_STARTS);
        loop {
            self.judge.charge_for_start()?;
            match (generator.start)(size, self.random, self.deadline) {
                Ok(draft) => return Ok(draft),
                Err(Failure::Stopped(stop)) => return Err(stop.into()),
                Err(_) if tries.next().is_some() => {}
                Err(Failure::Unmet(why)) => {
                    return Err(ErrorKind::GaveUp.because(why).with_setting("size"));
                }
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
