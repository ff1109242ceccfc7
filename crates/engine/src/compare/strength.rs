//! How much of a puzzle unit propagation alone settles, which is a measure of an encoding's strength.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, Formula, Lit, paced};
use pencilsat_puzzle::{AnswerLits, Puzzle, Value};
use rand::prelude::*;

use crate::compile::Compiled;
use crate::generate::random;

/// The percentages of the open slots that a partial answer gives.
pub const REVEALED: [usize; 4] = [10, 25, 50, 75];
/// How many partial answers of each size are tried.
const SAMPLES: u64 = 5;

#[derive(Clone, Copy)]
pub struct Strength {
    /// The share of all slots that are left one value. A contradiction settles every slot.
    pub on_blank: f64,
    /// For each of [`REVEALED`], the mean share of the slots that the partial answer leaves open.
    pub on_partial: Option<[f64; REVEALED.len()]>,
}

/// The partial answers are parts of `answer`, and depend on the `seed` but not on the formula.
pub fn measure(
    puzzle: &Puzzle,
    (formula, compiled): (&Formula, &Compiled),
    answer: Option<&[Value]>,
    seed: u64,
    deadline: &Deadline,
) -> Emitted<Strength> {
    let (occurrences, lits) =
        (Occurrences::new(formula, compiled.variables, deadline)?, &compiled.lits);
    let mut blank = State::new(formula, compiled.variables);
    blank.propagate(&occurrences, deadline)?;
    let on_blank = blank.share_fixed(lits, &(0..puzzle.slots().len()).collect_vec());
    let Some(answer) = answer else { return Ok(Strength { on_blank, on_partial: None }) };

    let mut sums = [0.0; REVEALED.len()];
    for sample in 0..SAMPLES {
        let mut open = puzzle.slots().iter().positions(|slot| slot.given.is_none()).collect_vec();
        open.shuffle(&mut random(seed, sample));
        let mut state = blank.clone();
        for (sum, percent) in sums.iter_mut().zip(REVEALED) {
            let (given, rest) = open.split_at(open.len() * percent / 100);
            for &slot in given {
                // The other values are ruled out too, so that an encoding of "one value" makes no difference.
                let facts = lits
                    .options(slot)
                    .map(|(value, lit)| if value == answer[slot] { lit } else { !lit });
                state.units.extend(facts.filter_map(Lit::dimacs));
            }
            state.propagate(&occurrences, deadline)?;
            *sum += state.share_fixed(lits, rest);
        }
    }
    Ok(Strength { on_blank, on_partial: Some(sums.map(|sum| sum / SAMPLES as f64)) })
}

fn code(literal: i32) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

/// The clauses of each literal, in one vector.
struct Occurrences {
    starts: Vec<u32>,
    clauses: Vec<u32>,
}

impl Occurrences {
    fn new(formula: &Formula, variables: u32, deadline: &Deadline) -> Emitted<Occurrences> {
        // A literal's entry starts as the end of its clauses, and is stepped down.
        let mut starts = vec![0u32; 2 * variables as usize + 3];
        for clause in paced(formula.iter(), deadline) {
            clause?.iter().for_each(|&literal| starts[code(literal)] += 1);
        }
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut clauses = vec![0; starts[starts.len() - 1] as usize];
        for (index, clause) in (0..).zip(paced(formula.iter(), deadline)) {
            for &literal in clause? {
                starts[code(literal)] -= 1;
                clauses[starts[code(literal)] as usize] = index;
            }
        }
        Ok(Occurrences { starts, clauses })
    }

    fn of(&self, literal: i32) -> &[u32] {
        &self.clauses[self.starts[code(literal)] as usize..self.starts[code(literal) + 1] as usize]
    }
}

#[derive(Clone)]
struct State {
    /// For each clause, the number of its literals that are not yet false, and those combined by xor.
    open: Vec<(u32, i32)>,
    is_false: Vec<bool>,
    /// Literals that must hold, and have not been propagated.
    units: Vec<i32>,
    is_refuted: bool,
}

impl State {
    fn new(formula: &Formula, variables: u32) -> State {
        let open = formula.iter().map(|clause| {
            (clause.len() as u32, clause.iter().fold(0, |all, literal| all ^ literal))
        });
        let open = open.collect_vec();
        let units = open.iter().filter(|clause| clause.0 == 1).map(|clause| clause.1).collect();
        State { open, is_false: vec![false; 2 * variables as usize + 2], units, is_refuted: false }
    }

    fn propagate(&mut self, occurrences: &Occurrences, deadline: &Deadline) -> Emitted {
        for step in paced(0u64.., deadline) {
            let (_, Some(unit)) = (step?, self.units.pop()) else { break };
            self.is_refuted |= self.is_false[code(unit)];
            if self.is_refuted || std::mem::replace(&mut self.is_false[code(-unit)], true) {
                continue;
            }
            for &clause in occurrences.of(-unit) {
                let (count, rest) = &mut self.open[clause as usize];
                (*count, *rest) = (*count - 1, *rest ^ -unit);
                self.units.extend((*count == 1).then_some(*rest));
            }
        }
        Ok(())
    }

    fn share_fixed(&self, lits: &AnswerLits, slots: &[usize]) -> f64 {
        if self.is_refuted || slots.is_empty() {
            return 1.0;
        }
        let is_left = |&(_, lit): &(Value, Lit)| {
            lit.dimacs().is_none_or(|literal| !self.is_false[code(literal)])
        };
        let is_fixed = |&&slot: &&usize| lits.options(slot).filter(is_left).exactly_one().is_ok();
        slots.iter().filter(is_fixed).count() as f64 / slots.len() as f64
    }
}
