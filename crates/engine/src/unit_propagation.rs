//! How much of a puzzle unit propagation alone settles, which is a measure of an encoding's strength.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, Formula, Lit, paced};
use pencilsat_puzzle::Puzzle;

use crate::compile::Recipe;
use crate::{Result, Settings};

/// The number of slots that are left one value. A contradiction settles every slot.
pub fn fixed_slots(puzzle: &Puzzle, settings: &Settings, deadline: &Deadline) -> Result<usize> {
    let (formula, compiled) = Recipe::new(puzzle, settings)?.build(deadline)?;
    let slots = 0..puzzle.slots().len();
    let Some(is_false) = falsified(&formula, compiled.variables, deadline)? else {
        return Ok(slots.len());
    };
    let is_left = |lit: Lit| lit.dimacs().is_none_or(|literal| !is_false[code(literal)]);
    Ok(slots
        .filter(|&slot| {
            compiled.lits.options(slot).filter(|&(_, lit)| is_left(lit)).exactly_one().is_ok()
        })
        .count())
}

fn code(literal: i32) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

/// For each literal's code, whether it must be false, unless there is a contradiction.
fn falsified(formula: &Formula, variables: u32, deadline: &Deadline) -> Emitted<Option<Vec<bool>>> {
    // The clauses of each literal lie in one vector. Its entry starts as their end, and is stepped down.
    let mut starts = vec![0u32; 2 * variables as usize + 3];
    for clause in paced(formula.iter(), deadline) {
        clause?.iter().for_each(|&literal| starts[code(literal)] += 1);
    }
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    let mut occurrences = vec![0; starts[starts.len() - 1] as usize];
    // Each clause has the number of its literals that are not yet false, and those combined by xor.
    let (mut open, mut units) = (Vec::with_capacity(formula.len()), Vec::new());
    for clause in paced(formula.iter(), deadline) {
        let clause = clause?;
        for &literal in clause {
            starts[code(literal)] -= 1;
            occurrences[starts[code(literal)] as usize] = open.len() as u32;
        }
        open.push((clause.len() as u32, clause.iter().fold(0, |all, literal| all ^ literal)));
        units.extend(clause.iter().copied().exactly_one());
    }
    let mut is_false = vec![false; starts.len()];
    while let Some(unit) = units.pop() {
        if is_false[code(unit)] {
            return Ok(None);
        }
        if std::mem::replace(&mut is_false[code(-unit)], true) {
            continue;
        }
        for clause in paced(
            occurrences[starts[code(-unit)] as usize..starts[code(-unit) + 1] as usize].iter(),
            deadline,
        ) {
            let (count, rest) = &mut open[*clause? as usize];
            (*count, *rest) = (*count - 1, *rest ^ -unit);
            units.extend((*count == 1).then_some(*rest));
        }
    }
    Ok(Some(is_false))
}
