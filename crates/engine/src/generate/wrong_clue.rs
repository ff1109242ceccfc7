//! Puzzles with no answer, for a reason that is not plain to see.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::Puzzle;
use pencilsat_puzzle::deduction::{Level, Purpose};
use pencilsat_puzzle::generator::Random;

use super::{GeneratorRun, Judge, Request, Setter};
use crate::Result;
use crate::propagation::{Halt, Propagation};

/// How many slips are tried on one puzzle.
const SLIPS: usize = 60;
/// In some genres the basic rules notice every slip. So after this many puzzles, any will do.
const PUZZLES_FOR_A_SUBTLE_SLIP: usize = 8;

#[derive(Clone, Debug)]
pub struct WithWrongClue {
    pub puzzle: Puzzle,
    /// What was changed, in words.
    pub change: String,
}

/// A generated puzzle with a slip in its clues. The basic rules seldom notice it, and the
/// propagation solver has searched all that is left. Of several such slips, it is the one that took
/// most work to refute.
pub fn with_wrong_clue(
    request: &Request,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<WithWrongClue> {
    request.begin(random)?;
    let Some(generator) = request.generator() else {
        let mut setter = Setter::new(request, random, deadline)?;
        return first_refuted(Judge::new(request, deadline), || {
            setter.next_puzzle().map(|made| setter.slips(&made.puzzle, SLIPS))
        });
    };
    let mut run = GeneratorRun::new(generator, request, random, deadline)?;
    first_refuted(Judge::new(request, deadline), || {
        let (draft, _) = run.next_puzzle()?;
        let slips = (0..SLIPS).filter_map(|_| draft.with_wrong_clue(run.random));
        Ok(slips.map(|(board, change)| (Puzzle::new(request.genre, board), change)).collect())
    })
}

/// `slips` gives those of one further puzzle.
fn first_refuted(
    mut judge: Judge,
    mut slips: impl FnMut() -> Result<Vec<(Puzzle, String)>>,
) -> Result<WithWrongClue> {
    let mut tried = 0;
    loop {
        tried += 1;
        let mut refuted = Vec::new();
        for (puzzle, change) in slips()? {
            let (reply, solver) =
                judge.ask(&puzzle, Purpose::Grade, Level::Basic, Propagation::deduce)?;
            let is_plain =
                reply == Err(Halt::Contradiction) || solver.values().all(|value| value.is_some());
            if is_plain && tried <= PUZZLES_FOR_A_SUBTLE_SLIP {
                continue;
            }
            if let (Ok(None), mut solver) =
                judge.ask(&puzzle, Purpose::Search, Level::Trial, Propagation::next_answer)?
            {
                refuted.push((solver.work(), WithWrongClue { puzzle: puzzle.clone(), change }));
            }
        }
        if let Some((_, hardest)) = refuted.into_iter().max_by_key(|&(work, _)| work) {
            return Ok(hardest);
        }
    }
}
