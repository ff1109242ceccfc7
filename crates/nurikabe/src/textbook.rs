//! The `textbook` encoding: every variable that the rules could need, for every cell.
//!
//! For a cell c with neighbours N(c), and an island i with the clue nᵢ:
//!
//! ```text
//! sea(c)        c is shaded
//! own(c, i)     c belongs to island i
//! near(c, i, d) c is joined to i's clue within i by at most d steps, for d < nᵢ
//! wet(c, d)     c is joined to the first sea cell within the sea by at most d steps, for d < L
//!
//! exactly one of sea(c), own(c, 1), …, own(c, K)
//! own(clue of i, i)
//! ¬sea(a) ∨ ¬sea(b) ∨ ¬sea(c) ∨ ¬sea(d)                 for each 2x2 block
//! ¬own(c, i) ∨ ¬own(c′, j)                              for c′ ∈ N(c) and i ≠ j
//! Σ own(c, i) = nᵢ                                      by a sequential counter
//! near(c, i, d) → own(c, i) ∧ ⋁ near(c′, i, d − 1)      over c′ ∈ N(c) ∪ {c}
//! own(c, i) → near(c, i, nᵢ − 1),  near(c, i, 0) only for the clue
//! ```
//!
//! and the same layers for `wet`, where L is the sea's size. A `?` clue has no counter, and as many
//! layers as the other clues leave cells.

use itertools::Itertools;
use pencilsat_cnf::cardinality::{at_most_one_pairwise, exactly_sequential};
use pencilsat_cnf::{Cnf, Emitted, Lit, VariableRange};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, Estimate, Grid, Puzzle, SHADED, Shape};

use crate::board::Nurikabe;

pub fn encode(puzzle: &Puzzle, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let (slots, puzzle) = (puzzle.slots(), puzzle.derived(Nurikabe::new));
    let (shape, islands) = (puzzle.shape(), &puzzle.islands);
    let answer = AnswerLits::allocate(cnf, slots, &Candidates::all(slots))?;
    let sea = Grid::from_fn(shape, |cell| answer.get(shape.index(cell), SHADED));

    cnf.group("one-owner");
    let owners = cnf.variables_in_a_row(shape.area() * islands.len())?;
    let own = |cell: Cell, island: usize| owners.at(shape.index(cell) * islands.len() + island);
    for cell in shape.cells() {
        let states =
            (0..islands.len()).map(|island| own(cell, island)).chain([sea[cell]]).collect_vec();
        cnf.clause(states.iter().copied())?;
        at_most_one_pairwise(cnf, &states)?;
    }

    cnf.group("no-pool");
    shape.squares().try_for_each(|square| cnf.clause(square.map(|cell| !sea[cell])))?;

    cnf.group("islands-apart");
    let (all, others) = (0..islands.len(), islands.len().saturating_sub(1) as u64);
    for (a, b) in shape.edges() {
        let occurrences = all.clone().flat_map(|i| [(!own(a, i), others), (!own(b, i), others)]);
        cnf.family(islands.len() as u64 * others, occurrences, |cnf| {
            let mut pairs = all.clone().cartesian_product(all.clone()).filter(|(i, j)| i != j);
            pairs.try_for_each(|(i, j)| cnf.clause([!own(a, i), !own(b, j)]))
        })?;
    }

    for (index, island) in islands.iter().enumerate() {
        let member = Grid::from_fn(shape, |cell| own(cell, index));
        cnf.group("clue");
        cnf.clause([member[island.clue]])?;
        if island.sized {
            cnf.group("island-size");
            exactly_sequential(cnf, member.values(), island.max_size)?;
        }
        cnf.group("island-connected");
        let start = cnf.variables_in_a_row(shape.area())?;
        for cell in shape.cells().filter(|&cell| cell != island.clue) {
            cnf.clause([!start.at(shape.index(cell))])?;
        }
        within_steps(cnf, &member, start, island.max_size.min(shape.area()) - 1)?;
    }

    cnf.group("sea-connected");
    let start = first_of(cnf, sea.values())?;
    within_steps(cnf, &sea, start, puzzle.max_sea().saturating_sub(1))?;
    Ok(answer)
}

/// Requires each member to be at most `steps` steps, over members, from a cell of `start`.
fn within_steps(cnf: &mut Cnf, member: &Grid<Lit>, start: VariableRange, steps: usize) -> Emitted {
    let shape = member.shape();
    let mut reached = start;
    for _ in 0..steps {
        let before = std::mem::replace(&mut reached, cnf.variables_in_a_row(shape.area())?);
        for (index, (cell, &is_member)) in member.iter().enumerate() {
            let sources =
                shape.neighbours(cell).chain([cell]).map(|from| before.at(shape.index(from)));
            cnf.implies_any(reached.at(index), sources)?;
            cnf.clause([!reached.at(index), is_member])?;
        }
    }
    member
        .values()
        .iter()
        .enumerate()
        .try_for_each(|(index, &lit)| cnf.clause([!lit, reached.at(index)]))
}

/// Variables of which only the one at the first true literal can hold.
fn first_of(cnf: &mut Cnf, lits: &[Lit]) -> Emitted<VariableRange> {
    let first = cnf.variables_in_a_row(lits.len())?;
    let mut any_before = Lit::FALSE;
    for (index, &lit) in lits.iter().enumerate() {
        cnf.clause([!first.at(index), lit])?;
        cnf.clause([!first.at(index), !any_before])?;
        let any = cnf.variable()?;
        cnf.clause([!lit, any])?;
        cnf.clause([!any_before, any])?;
        any_before = any;
    }
    Ok(first)
}

/// The usual back-of-the-envelope size of this encoding, which charges the counters and the layers
/// of an island four clauses a cell and step between them. A `?` counts as 1.
pub fn estimate(puzzle: &Nurikabe) -> Estimate {
    let Shape { rows, cols } = puzzle.shape();
    let [cells, edges, blocks, islands, land, sea] = [
        rows * cols,
        rows * (cols - 1) + cols * (rows - 1),
        (rows - 1) * (cols - 1),
        puzzle.islands.len(),
        puzzle.min_land,
        puzzle.max_sea(),
    ]
    .map(|count| count as u128);
    let one_owner = cells * (1 + islands * (islands + 1) / 2);
    let apart = edges * islands * islands.saturating_sub(1);
    Estimate {
        variables: cells * (1 + islands + 2 * land + sea),
        clauses: one_owner
            + blocks
            + apart
            + cells * (4 * land + islands)
            + 2 * cells * sea
            + cells
            + 1,
    }
}
