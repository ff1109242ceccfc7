//! The `compact` encoding. Call the cells of one line that hold one number twins.
//!
//! ```text
//! at most one ¬shaded(c)      over each set of twins
//! ```
//!
//! The rest is [`shading::sparse`]. Two implied unit clauses come first, because they settle many
//! of the others before a solver has stored them. One of two twins is shaded, so a cell between
//! them is not. One of two neighbouring twins is unshaded, so any further twin is shaded.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, cardinality};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, Rules};

use super::Hitori;
use crate::shared::shading;

/// A line, a number in it, and a cell that holds that number.
type Entry = (usize, usize, Cell);

pub fn encode(puzzle: &Hitori, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let answer = AnswerLits::allocate(cnf, &puzzle.slots, known)?;
    let mut shaded = shading::lits(puzzle.shape(), &answer);
    let entries = entries(puzzle);
    let twins = entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|twins| twins.len() > 1);

    let mut settle = |rule, cell: Cell, is_shaded: bool| {
        let lit = std::mem::replace(&mut shaded[cell], Lit::constant(is_shaded));
        cnf.group(rule);
        cnf.clause([if is_shaded { lit } else { !lit }])
    };
    for twins in twins.clone() {
        let cells = twins.iter().map(|&(.., cell)| cell);
        let gap = |&(a, b): &(Cell, Cell)| (b.row - a.row) + (b.col - a.col);
        for (a, b) in cells.clone().tuple_windows().filter(|pair| gap(pair) == 2) {
            let between = Cell { row: a.row.midpoint(b.row), col: a.col.midpoint(b.col) };
            settle("between-twins", between, false)?;
        }
        if let Some((a, b)) = cells.clone().tuple_windows().find(|pair| gap(pair) == 1) {
            cells.filter(|&c| c != a && c != b).try_for_each(|c| settle("third-twin", c, true))?;
        }
    }

    cnf.group("no-repeat");
    for twins in twins {
        cardinality::at_most_one(cnf, twins.iter().map(|&(.., cell)| !shaded[cell]))?;
    }
    shading::sparse(cnf, &shaded)?;
    Ok(answer)
}

/// Each number in its row and in its column, sorted so that twins are together.
fn entries(puzzle: &Hitori) -> Vec<Entry> {
    let mut entries = Vec::with_capacity(2 * puzzle.slots.len());
    for (line, cells) in puzzle.shape().lines().enumerate() {
        let start = entries.len();
        entries.extend(cells.iter().filter_map(|&c| Some((line, puzzle.numbers[c].number()?, c))));
        entries[start..].sort_by_key(|&(_, number, _)| number);
    }
    entries
}
