//! The propagation solver: deduce until nothing follows, then guess, and backtrack on a
//! contradiction. The rules come from the genre; trial, guessing and tracing are written here once.

mod cases;
mod chains;
mod guide;
mod step;
mod trial;

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::{Contradiction, Deducer, Finding, Level, Mark, Purpose, Rule};
use pencilsat_puzzle::{Candidates, Puzzle, Value, tuning};

use crate::{Error, Result};
use cases::{CASES, Cases};
pub use step::Step;
use trial::Trials;

pub const TRIAL: Rule = Rule { name: "trial", level: Level::Trial };
const CHECKER: Rule = Rule { name: "checker", level: Level::Basic };

/// The clock is read once in this much work, which is some tens of microseconds.
pub(crate) const CLOCK_INTERVAL: u64 = 1 << 15;

/// What the rule checker costs, in steps of work.
pub(crate) const CHECK_PER_CELL: u64 = 100;

const MAX_RECENT_CONFLICTS: usize = 8;

/// Why the solver cannot go on from where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Contradiction,
    OutOfWork,
    OutOfTime,
}

impl From<Contradiction> for Halt {
    fn from(_: Contradiction) -> Halt {
        Halt::Contradiction
    }
}

type Flow<T = ()> = std::result::Result<T, Halt>;

/// What a search has done.
#[derive(Clone, Debug, Default)]
pub struct Counters {
    /// How often a rule narrowed a slot, not counting what was only tried.
    pub deductions: u64,
    pub guesses: u64,
    pub backtracks: u64,
    /// The steps of the longest chain.
    pub longest_chain: usize,
    /// The deductions by rule.
    pub fired: Vec<(Rule, u64)>,
    /// The share of the slots that had a value before any guess. A refutation settles them all.
    pub share_before_guess: f64,
}

struct Guess {
    before: Mark,
    slot: usize,
    value: Value,
}

pub struct Propagation<'a> {
    puzzle: &'a Puzzle,
    deducer: Box<dyn Deducer + 'a>,
    level: Level,
    deadline: Deadline,
    next_clock: u64,
    /// The work at which to stop.
    budget: u64,
    guesses: Vec<Guess>,
    /// Where the latest guess, or its reversal, was made.
    focus: Option<Mark>,
    /// The slots at which the latest contradictions showed, the very latest last. Going back to
    /// them first gets quickly past the guesses that had nothing to do with it.
    recent_conflicts: Vec<usize>,
    /// Every slot before this has a value.
    first_open: usize,
    /// Whether the board is full, and must be left before the search goes on.
    at_answer: bool,
    /// Whether the latest move was a guess, and not the reversal of one.
    fresh: bool,
    trials: Trials,
    cases: Cases,
    /// Whether it tells chains from trials, which takes a deducer that can trace.
    has_chains: bool,
    /// While this is set, it is out of work rather than make its first guess on a wide open board. There the guess that led to a
    /// contradiction is often far down the stack, and backtracking would try all the later ones first.
    pub(crate) avoids_wide_open: bool,
    /// Answers that it has yet to reach, and that its guesses lead to.
    guide: Vec<Vec<Value>>,
    counters: Counters,
    listener: Option<&'a mut dyn FnMut(Step)>,
    slots: Vec<usize>,
    values: Vec<Value>,
}

impl<'a> Propagation<'a> {
    /// A solver that uses the rules up to `level`, and tells `listener` of each step.
    pub fn new(
        puzzle: &'a Puzzle,
        level: Level,
        deadline: &Deadline,
        listener: Option<&'a mut dyn FnMut(Step)>,
    ) -> Result<Propagation<'a>> {
        // Trial finds all that a chain does, and only a listener would know the difference.
        let mut solver = match listener.is_some() || level < Level::Trial {
            true => Propagation::with_chains(puzzle, level, deadline)?,
            false if deadline.has_passed() => return Err(Error::stopped(deadline)),
            false => Propagation::over(puzzle, puzzle.deducer(Purpose::Grade), level, deadline),
        };
        solver.deducer.stats().tracing = listener.is_some();
        Ok(Propagation { listener, ..solver })
    }

    /// A silent solver that goes just as an explanation does.
    pub fn with_chains(
        puzzle: &'a Puzzle,
        level: Level,
        deadline: &Deadline,
    ) -> Result<Propagation<'a>> {
        if deadline.has_passed() {
            return Err(Error::stopped(deadline));
        }
        let mut deducer = puzzle.deducer(Purpose::Explain);
        deducer.stats().tracing = false;
        Ok(Propagation { has_chains: true, ..Propagation::over(puzzle, deducer, level, deadline) })
    }

    pub fn over(
        puzzle: &'a Puzzle,
        deducer: Box<dyn Deducer + 'a>,
        level: Level,
        deadline: &Deadline,
    ) -> Propagation<'a> {
        Propagation {
            puzzle,
            deducer,
            level,
            deadline: deadline.clone(),
            next_clock: CLOCK_INTERVAL,
            budget: u64::MAX,
            guesses: Vec::new(),
            focus: None,
            recent_conflicts: Vec::new(),
            first_open: 0,
            at_answer: false,
            fresh: false,
            trials: Trials::default(),
            cases: Cases::default(),
            has_chains: false,
            avoids_wide_open: false,
            guide: Vec::new(),
            counters: Counters::default(),
            listener: None,
            slots: Vec::new(),
            values: Vec::new(),
        }
    }

    /// The next answer, which has passed the rule checker, or `None` if there is no other.
    /// When it is out of work, it can be allowed more and called again.
    pub fn next_answer(&mut self) -> Flow<Option<Vec<Value>>> {
        let mut state =
            if std::mem::take(&mut self.at_answer) { Err(Halt::Contradiction) } else { Ok(()) };
        loop {
            state = match state.and_then(|()| self.deduce()) {
                Ok(()) => match self.choose()? {
                    Some(choice) => self.guess(choice),
                    None => match self.answer() {
                        Some(answer) => {
                            self.guide.retain(|own| *own != answer);
                            return Ok(Some(answer));
                        }
                        None => Err(Halt::Contradiction),
                    },
                },
                Err(Halt::Contradiction) => match self.guesses.pop() {
                    Some(guess) => self.reverse(guess),
                    None => {
                        self.report();
                        self.at_answer = true;
                        return Ok(None);
                    }
                },
                Err(halt) => return Err(halt),
            };
        }
    }

    /// Applies the rules until none applies, without guessing.
    pub fn deduce(&mut self) -> Flow {
        let result = self.propagate(self.present_level());
        self.report();
        result?;
        self.sweep_chains(self.level.min(Level::Advanced))?;
        while self.level == Level::Trial && self.open_slot().is_some() {
            self.try_values()?;
            if self.open_slot().is_none() || !self.split_into_cases()? {
                break;
            }
        }
        Ok(())
    }

    /// Leaves some slots only the candidates that a player has noted.
    pub fn strike(&mut self, marks: &[(usize, Vec<Value>)]) -> Flow {
        for (slot, left) in marks {
            self.load_candidates(*slot);
            let mut struck = self.values.clone();
            struck.retain(|value| !left.contains(value));
            if struck.len() == self.values.len() {
                return Err(Halt::Contradiction);
            }
            struck.into_iter().try_for_each(|value| self.deducer.exclude(*slot, value))?;
        }
        Ok(())
    }

    /// Takes what is `filled` in as given. No rule may have been applied yet.
    pub fn assume(&mut self, filled: &[Option<Value>]) -> Flow {
        // What the clues settled from the start is no news if it is filled in.
        let is_news = |found: &Finding| found.changes.iter().all(|c| filled[c.slot].is_none());
        self.deducer.stats().findings.retain(is_news);
        for (slot, value) in filled.iter().enumerate().filter_map(|(slot, &v)| Some((slot, v?))) {
            self.load_candidates(slot);
            match self.values[..] {
                _ if !self.values.contains(&value) => return Err(Halt::Contradiction),
                [_] => {}
                _ => self.deducer.assign(slot, value)?,
            }
        }
        Ok(())
    }

    pub fn values(&self) -> impl Iterator<Item = Option<Value>> {
        (0..self.puzzle.slots().len()).map(|slot| self.deducer.value(slot))
    }

    pub fn open_slots(&self) -> usize {
        self.values().filter(Option::is_none).count()
    }

    /// Skips the costly rules that can only show that there is no answer.
    pub fn expect_answer(&mut self) {
        self.deducer.stats().expects_answer = true;
    }

    /// Lets it do this much more work.
    pub fn allow(&mut self, work: u64) {
        self.budget = self.work().saturating_add(work);
    }

    /// The candidates that hold without a guess. Every answer not yet returned lies within them.
    ///
    /// The guesses are taken back, so the search may return an answer again.
    pub fn known(&mut self) -> Candidates {
        if let Some(first) = self.guesses.drain(..).next() {
            self.deducer.undo(first.before);
            (self.first_open, self.focus) = (0, None);
        }
        Candidates::left_by(&*self.deducer, self.puzzle.slots())
    }

    pub fn counters(&mut self) -> Counters {
        if self.counters.guesses == 0 {
            self.counters.share_before_guess =
                if self.at_answer { 1.0 } else { self.share_fixed() };
        }
        let stats = self.deducer.stats();
        let mut fired: Vec<_> =
            stats.rules.iter().copied().zip(stats.fired.iter().copied()).collect();
        let count = |rule: Rule| self.trials.by_level[rule.level as usize];
        fired.extend(
            self.chain_rules()
                .filter(|_| self.has_chains)
                .chain([TRIAL])
                .map(|rule| (rule, count(rule))),
        );
        fired.extend(self.has_cases().then_some((CASES, self.cases.refuted)));
        fired.retain(|(rule, _)| rule.level <= self.level);
        Counters {
            deductions: fired.iter().map(|(_, times)| times).sum(),
            fired,
            ..self.counters.clone()
        }
    }

    fn share_fixed(&self) -> f64 {
        self.values().flatten().count() as f64 / self.puzzle.slots().len().max(1) as f64
    }

    pub fn work(&mut self) -> u64 {
        self.deducer.stats().work
    }

    /// The hardest rules that follow a supposition. A model's advanced techniques look ahead themselves, which within a
    /// trial is slow, and too much to follow.
    fn supposing_level(&self) -> Level {
        self.level.min(if self.puzzle.genre.has_tuned_rules() {
            Level::Advanced
        } else {
            Level::Intermediate
        })
    }

    fn present_level(&self) -> Level {
        if self.guesses.is_empty() { self.level } else { self.supposing_level() }
    }

    fn propagate(&mut self, level: Level) -> Flow {
        while !self.deducer.propagate(level, self.budget.min(self.next_clock))? {
            if self.work() >= self.budget {
                return Err(Halt::OutOfWork);
            }
            // On a large board, findings must not pile up. Those of a trial are its own.
            if self.deducer.stats().counting {
                self.report();
            }
            self.read_clock()?;
        }
        Ok(())
    }

    fn read_clock(&mut self) -> Flow {
        if self.work() >= self.next_clock {
            if self.deadline.has_passed() {
                return Err(Halt::OutOfTime);
            }
            self.next_clock = self.work() + CLOCK_INTERVAL;
        }
        Ok(())
    }

    fn open_slot(&mut self) -> Option<usize> {
        let slots = self.puzzle.slots().len();
        self.first_open = (self.first_open..slots)
            .find(|&slot| self.deducer.value(slot).is_none())
            .unwrap_or(slots);
        (self.first_open < slots).then_some(self.first_open)
    }

    /// What to guess: the slot of a recent conflict, the one that trials found most telling, or else one with few
    /// candidates. Slots near the last guess come first, so that a wrong guess is found out before
    /// others pile up on it.
    fn choose(&mut self) -> Flow<Option<(usize, Value)>> {
        let Some(first) = self.open_slot() else { return Ok(None) };
        if let Some(&slot) =
            self.recent_conflicts.iter().rfind(|&&slot| self.deducer.value(slot).is_none())
        {
            self.load_candidates(slot);
            return Ok(Some((slot, self.values[0])));
        }
        if let Some(choice) =
            self.trials.best.take().filter(|choice| self.deducer.value(choice.slot).is_none())
        {
            self.load_candidates(choice.slot);
            if self.values.contains(&choice.value) {
                return Ok(Some((choice.slot, choice.value)));
            }
        }
        self.load_surroundings(self.focus);
        let mut best = (usize::MAX, first);
        for slot in std::mem::take(&mut self.slots).into_iter().chain([first]) {
            self.load_candidates(slot);
            if (2..best.0).contains(&self.values.len()) {
                best = (self.values.len(), slot);
            }
        }
        self.load_candidates(best.1);
        Ok(Some((best.1, self.values[0])))
    }

    fn guess(&mut self, choice: (usize, Value)) -> Flow {
        if self.counters.guesses == 0 {
            self.counters.share_before_guess = self.share_fixed();
            if self.avoids_wide_open && self.open_slots() >= tuning::WIDE_OPEN {
                return Err(Halt::OutOfWork);
            }
            self.find_guide();
        }
        let (slot, value) = self.guided(choice);
        self.counters.guesses += 1;
        self.fresh = true;
        let before = self.deducer.mark();
        self.guesses.push(Guess { before, slot, value });
        self.focus = Some(before);
        self.tell(|| Step::Guess { slot, value });
        Ok(self.deducer.assign(slot, value)?)
    }

    /// Takes back a guess, and rules its value out.
    fn reverse(&mut self, Guess { before, slot, value }: Guess) -> Flow {
        self.report();
        self.counters.backtracks += 1;
        if std::mem::take(&mut self.fresh) {
            self.remember(slot);
        }
        self.slots.clear();
        self.deducer.changed(before, &mut self.slots);
        self.first_open = self.slots.iter().fold(self.first_open, |first, &slot| first.min(slot));
        self.deducer.undo(before);
        self.focus = Some(before);
        let left = self.without(slot, value);
        self.tell(|| Step::Backtrack { slot, value, left });
        Ok(self.deducer.exclude(slot, value)?)
    }

    fn remember(&mut self, slot: usize) {
        self.recent_conflicts.retain(|&other| other != slot);
        self.recent_conflicts.push(slot);
        if self.recent_conflicts.len() > MAX_RECENT_CONFLICTS {
            self.recent_conflicts.remove(0);
        }
    }

    /// The full board, if the rule checker accepts it.
    fn answer(&mut self) -> Option<Vec<Value>> {
        let mut answer = Vec::with_capacity(self.puzzle.slots().len());
        answer.extend(self.values().flatten());
        let broken = self.puzzle.check(&answer).into_iter().next();
        self.at_answer = broken.is_none();
        if !self.at_answer {
            // Where the rules miss much, this is most of the search, and the clock must be read.
            self.deducer.stats().work += CHECK_PER_CELL * self.puzzle.shape().area() as u64;
        }
        self.tell(|| match broken {
            Some(broken) => {
                Step::DeadEnd(Finding::new(CHECKER, (broken.message, broken.cells), None, None))
            }
            None => Step::Answer,
        });
        self.at_answer.then_some(answer)
    }

    fn load_candidates(&mut self, slot: usize) {
        self.values.clear();
        self.deducer.candidates(slot, &mut self.values);
    }

    /// Lists the slots that changed since `mark`, and those near them.
    fn load_surroundings(&mut self, mark: Option<Mark>) {
        self.slots.clear();
        if let Some(mark) = mark {
            self.deducer.changed(mark, &mut self.slots);
        }
        for index in 0..self.slots.len() {
            self.deducer.nearby(self.slots[index], &mut self.slots);
        }
    }

    /// The slot's other candidates, if anyone is listening.
    fn without(&self, slot: usize, value: Value) -> Vec<Value> {
        let mut left = Vec::new();
        if self.listener.is_some() {
            self.deducer.candidates(slot, &mut left);
            left.retain(|&other| other != value);
        }
        left
    }

    fn tell(&mut self, step: impl FnOnce() -> Step) {
        if let Some(listener) = &mut self.listener {
            listener(step());
        }
    }

    /// Passes the deducer's findings on.
    fn report(&mut self) {
        let findings = self.deducer.stats().findings.drain(..);
        if let Some(listener) = &mut self.listener {
            findings.for_each(|finding| listener(finding.into()));
        }
    }
}
