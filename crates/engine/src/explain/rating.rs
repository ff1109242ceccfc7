//! How hard a puzzle is: its grade, and a number that also tells puzzles of one grade apart.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::Puzzle;
use pencilsat_puzzle::deduction::Level;

use crate::generate::Grade;
use crate::propagation::{Halt, Propagation};
use crate::{Error, Result};

/// So many deductions of a grade's own level put a puzzle in the middle of that grade.
const MIDDLING: [u64; 4] = [200, 20, 10, 5];
/// The same for the slots that are left to guess at.
const MIDDLING_OPEN: u64 = 50;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// That of the weakest level of rules which settles it without a guess.
    pub grade: Grade,
    /// In hundredths. The grades begin at 100, 200 and so on.
    pub difficulty: u64,
    pub work: u64,
}

pub fn rate(puzzle: &Puzzle, deadline: &Deadline) -> Result<Rating> {
    let (mut work, mut open) = (0, 0);
    let difficulty = |rank: usize, count: u64, middling: u64| {
        100 * (rank as u64 + 1) + 100 * count / (count + middling)
    };
    for level in Level::ALL {
        let mut solver = Propagation::with_chains(puzzle, level, deadline)?;
        let outcome = solver.deduce();
        (work, open) = (work + solver.work(), solver.open_slots());
        match outcome {
            Ok(()) if open > 0 => {}
            Ok(()) | Err(Halt::Contradiction) => {
                let hardest =
                    solver.counters().fired.into_iter().filter(|own| own.0.level == level);
                let difficulty = difficulty(
                    level as usize,
                    hardest.map(|own| own.1).sum(),
                    MIDDLING[level as usize],
                );
                return Ok(Rating { grade: Grade::Rules(level), difficulty, work });
            }
            Err(_) => return Err(Error::stopped(deadline)),
        }
    }
    Ok(Rating {
        grade: Grade::Guessing,
        difficulty: difficulty(MIDDLING.len(), open as u64, MIDDLING_OPEN),
        work,
    })
}
