//! A puzzle's answers, one after another.
//!
//! Up to three searches take turns, since they fail on different puzzles: a genre's tuned deducer, the kernel, and a SAT solver. Each
//! starts from what the one before has left, and only once that has had its chance. Most puzzles are settled before a formula could
//! be loaded. Work is counted in steps, so that runs repeat.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::{Level, Purpose};
use pencilsat_puzzle::{Candidates, Puzzle, Value, tuning};

use crate::compile::cuts_refused;
use crate::kernel_search::KernelSearch;
use crate::propagation::{Halt, Propagation};
use crate::sat_search::{Background, Found, SatSearch};
use crate::seen::Seen;
use crate::{Effort, Error, Method, Result, Settings};

/// After so many answers one search goes on alone, so that no more need be remembered.
const MAX_SEEN: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Rules,
    Kernel,
    Sat,
}

/// Each answer once, and each checked against the rules. It ends after an error.
pub struct Answers<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    deadline: &'a Deadline,
    /// The propagation solver, as the backend or over a tuned deducer.
    rules: Option<Box<Propagation<'a>>>,
    kernel: Option<Box<KernelSearch<'a>>>,
    sat: Option<SatSearch<'a>>,
    background: Option<Background>,
    turn: Turn,
    /// Whether the search that has the turn keeps it for good.
    is_alone: bool,
    /// The work of one turn.
    share: u64,
    rounds: u64,
    /// What the kernel may yet spend before a formula is built.
    head_start: u64,
    skips_kernel: bool,
    /// The fewest open slots at the end of a turn, for the rules and for the kernel.
    least_open: [usize; 2],
    /// What has been returned while searches take turns, since each may find it again.
    seen: Seen,
    ended: bool,
}

impl<'a> Answers<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        settings: &'a Settings,
        deadline: &'a Deadline,
    ) -> Result<Answers<'a>> {
        let encoder = settings.encoder_for(puzzle.genre)?;
        settings.expect_format(encoder.format())?;
        if encoder.parts().has_cuts() && !settings.is_incremental() {
            return Err(cuts_refused("an external solver's formula"));
        }
        if deadline.has_passed() {
            return Err(Error::stopped(deadline));
        }
        let rules = match settings.method {
            Method::Propagation => Some(Propagation::new(puzzle, settings.rules, deadline, None)?),
            _ if !settings.presolve => None,
            _ => puzzle.tuned_deducer(Purpose::Search).map(|tuned| {
                let mut rules = Propagation::over(puzzle, tuned, settings.rules, deadline);
                rules.avoids_wide_open = true;
                rules
            }),
        };
        let slots = puzzle.slots().len() as u64 + 1;
        let share = (tuning::TUNED_WORK_PER_SLOT * slots)
            .min(tuning::LARGE_BOARD_WORK + tuning::WORK_PER_FURTHER_SLOT * slots);
        Ok(Answers {
            puzzle,
            settings,
            deadline,
            turn: match rules {
                Some(_) => Turn::Rules,
                None if settings.presolve => Turn::Kernel,
                None => Turn::Sat,
            },
            rules: rules.map(Box::new),
            kernel: None,
            sat: None,
            background: None,
            is_alone: !settings.presolve || matches!(settings.method, Method::Propagation),
            share: settings.presolve_budget.unwrap_or(share),
            rounds: 0,
            head_start: 0,
            skips_kernel: false,
            least_open: [usize::MAX; 2],
            seen: Seen::default(),
            ended: false,
        })
    }

    /// Those whose values are all among the `known` candidates.
    pub fn within(
        puzzle: &'a Puzzle,
        known: &Candidates,
        settings: &'a Settings,
        deadline: &'a Deadline,
    ) -> Result<Answers<'a>> {
        Ok(Answers {
            rules: None,
            kernel: Some(Box::new(KernelSearch::new(
                puzzle,
                Some(known),
                settings.schedule,
                deadline,
            ))),
            turn: Turn::Kernel,
            head_start: tuning::SEARCH_HEAD_START,
            ..Answers::new(puzzle, settings, deadline)?
        })
    }

    pub fn effort(&mut self) -> Effort {
        let method = &self.settings.method;
        Effort {
            engine: Some(if self.turn == Turn::Sat {
                method.name()
            } else {
                self.settings.first_engine()
            }),
            propagation: self
                .rules
                .as_mut()
                .filter(|_| matches!(method, Method::Propagation))
                .map(|rules| rules.counters()),
            loading_time: self.sat.as_ref().map(|sat| sat.loading_time),
            conflicts: self.sat.as_mut().and_then(SatSearch::conflicts),
        }
    }

    fn advance(&mut self) -> Result<Option<Vec<Value>>> {
        loop {
            let found = match self.turn {
                Turn::Rules => self.rules_turn(),
                Turn::Kernel => self.kernel_turn(),
                Turn::Sat => self.sat_turn(),
            };
            match found? {
                Found::One(answer) if self.seen.contains(&answer) => {}
                Found::One(answer) => {
                    // A search that is left alone never repeats itself, so only what came before that is remembered.
                    if !self.is_alone {
                        self.seen.insert(&answer);
                        self.is_alone = self.seen.len() >= MAX_SEEN;
                    }
                    return Ok(Some(answer));
                }
                Found::NoMore => return Ok(None),
                Found::Paused => self.pass_turn(),
            }
        }
    }

    fn pass_turn(&mut self) {
        self.turn = match self.turn {
            turn if self.is_alone => turn,
            Turn::Rules => Turn::Kernel,
            Turn::Kernel => Turn::Sat,
            _ if self.rules.is_some() => Turn::Rules,
            _ => Turn::Kernel,
        };
        if self.turn == Turn::Sat && self.sat.is_some() {
            (self.share, self.rounds) =
                (self.share.saturating_add(self.share / 4 + 1), self.rounds + 1);
        }
    }

    /// A search that is getting somewhere is left to go on: each answer earns it a new share, and so does filling an eighth of what was open.
    fn rules_turn(&mut self) -> Result<Found<Vec<Value>>> {
        let Some(rules) = &mut self.rules else { return Ok(Found::Paused) };
        loop {
            rules.allow(if self.is_alone { u64::MAX } else { self.share });
            if let Some(found) = outcome(rules.next_answer(), self.deadline)? {
                return Ok(found);
            }
            let open = rules.open_slots();
            if open >= self.least_open[0] - self.least_open[0] / 8 {
                rules.avoids_wide_open = false;
                return Ok(Found::Paused);
            }
            self.least_open[0] = open;
        }
    }

    /// On a large board, it goes on for as long as each share leaves fewer slots open.
    fn kernel_turn(&mut self) -> Result<Found<Vec<Value>>> {
        let Answers { puzzle, settings, deadline, .. } = *self;
        let kernel = self.kernel.get_or_insert_with(|| {
            let known = self.rules.as_mut().map(|rules| rules.known());
            let kernel = KernelSearch::new(puzzle, known.as_ref(), settings.schedule, deadline);
            let (open, least) = if known.is_some() {
                (kernel.open_slots(), 0)
            } else {
                // A formula has a variable for each value, so it takes longer to build for slots that have many.
                (
                    puzzle
                        .slots()
                        .iter()
                        .map(|slot| slot.domain.values().len().div_ceil(tuning::VALUES_PER_SLOT))
                        .sum(),
                    tuning::SEARCH_HEAD_START,
                )
            };
            // What a tuned deducer leaves of a board that is not wide open is hard, and on clauses alone a SAT solver is better at that.
            self.skips_kernel =
                known.is_some() && open < tuning::WIDE_OPEN && kernel.decomposes_at_once();
            self.head_start = settings
                .presolve_budget
                .unwrap_or(least + tuning::SEARCH_WORK_PER_SLOT * open as u64);
            Box::new(kernel)
        });
        while !self.skips_kernel {
            if let Some(found) = outcome(
                kernel.next_answer(if self.is_alone {
                    u64::MAX
                } else {
                    self.share.max(self.head_start)
                }),
                deadline,
            )? {
                return Ok(found);
            }
            let open = kernel.open_slots();
            if open >= self.least_open[1] || puzzle.slots().len() < tuning::LARGE_BOARD {
                self.head_start = 0;
                break;
            }
            self.least_open[1] = open;
        }
        Ok(Found::Paused)
    }

    fn sat_turn(&mut self) -> Result<Found<Vec<Value>>> {
        let Answers { puzzle, settings, deadline, .. } = *self;
        if self.sat.is_none() && self.background.is_none() {
            match self.kernel.as_mut().map(|kernel| kernel.known()) {
                Some(known) if settings.second_core => {
                    (self.background, self.share) = (
                        Some(Background::start(puzzle, known, settings, deadline)?),
                        tuning::WORK_BETWEEN_POLLS,
                    );
                }
                known => self.sat = Some(SatSearch::new(puzzle, known, settings, deadline)?),
            }
        }
        // The longer a puzzle lasts, the likelier it is that the SAT solver will settle it.
        let shares =
            if self.rules.is_some() { tuning::SAT_SHARES_AFTER_TUNED } else { tuning::SAT_SHARES }
                + self.rounds;
        match (&mut self.sat, &mut self.background) {
            (Some(sat), _) => {
                sat.next_answer((!self.is_alone).then(|| self.share.saturating_mul(shares)))
            }
            (_, background) => background.as_mut().map_or(Ok(Found::Paused), Background::poll),
        }
    }
}

impl Iterator for Answers<'_> {
    type Item = Result<Vec<Value>>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = if self.ended { None } else { self.advance().transpose() };
        self.ended = !matches!(found, Some(Ok(_)));
        found
    }
}

/// There is none if the search is out of work.
fn outcome(
    answer: std::result::Result<Option<Vec<Value>>, Halt>,
    deadline: &Deadline,
) -> Result<Option<Found<Vec<Value>>>> {
    match answer {
        Ok(answer) => Ok(Some(answer.map_or(Found::NoMore, Found::One))),
        Err(Halt::OutOfWork) => Ok(None),
        Err(_) => Err(Error::stopped(deadline)),
    }
}

/// Trial costs a propagation for each candidate. Where slots have many, a model's propagators
/// get further by guessing.
pub(crate) fn search_level(puzzle: &Puzzle, settings: &Settings) -> Level {
    let is_wide = puzzle.slots().first().is_some_and(|slot| slot.domain.values().len() > 2);
    if is_wide && !puzzle.genre.has_tuned_rules() { Level::Advanced } else { settings.rules }
}

/// The candidates that the presolve leaves without guessing. Every answer lies within them.
pub fn presolved(puzzle: &Puzzle, settings: &Settings, deadline: &Deadline) -> Result<Candidates> {
    let slots = puzzle.slots();
    if !settings.presolve {
        return Ok(Candidates::all(slots));
    }
    let deducer = puzzle.deducer(Purpose::Search);
    let mut presolver = Propagation::over(puzzle, deducer, settings.rules, deadline);
    // A file is written once and solved many times, so it is worth more work.
    let share =
        settings.presolve_budget.unwrap_or(tuning::TUNED_WORK_PER_SLOT * (slots.len() as u64 + 1));
    presolver.allow(share.saturating_mul(10));
    match presolver.deduce() {
        Err(Halt::OutOfTime) => Err(Error::stopped(deadline)),
        Err(Halt::Contradiction) => {
            let mut nothing = Candidates::all(slots);
            (0..slots.len()).for_each(|slot| nothing.retain(slot, |_| false));
            Ok(nothing)
        }
        Ok(()) | Err(Halt::OutOfWork) => Ok(presolver.known()),
    }
}
