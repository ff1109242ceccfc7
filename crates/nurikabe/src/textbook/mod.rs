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

mod size;

use itertools::Itertools;
use pencilsat_cnf::amo::every_pair;
use pencilsat_cnf::unary::Unary;
use pencilsat_cnf::{Cnf, Emitted, Lit, VariableRange};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, Grid, Puzzle, SHADED, Shape};

use crate::board::Nurikabe;
pub use size::{estimate, exact_size};

/// Which area some layers are for: the island of a clue, or the sea.
type Area = Option<Cell>;

pub fn encode(puzzle: &Puzzle, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let (slots, puzzle) = (puzzle.slots(), puzzle.derived(Nurikabe::new));
    let (shape, islands) = (puzzle.shape(), &puzzle.islands);
    let answer = AnswerLits::allocate(cnf, slots, &Candidates::all(slots))?;
    let sea = Grid::from_fn(shape, |cell| answer.get(shape.index(cell), SHADED));

    cnf.origin("the islands");
    cnf.group("one-owner");
    let owners = cnf.variables_in_a_row(shape.area() * islands.len(), |index| {
        let (cell, clue) = (shape.cell(index / islands.len()), islands[index % islands.len()].clue);
        format!("own({cell},{clue}): {cell} belongs to the clue at {clue}")
    })?;
    let own = |cell: Cell, island: usize| owners.at(shape.index(cell) * islands.len() + island);
    for cell in shape.cells() {
        let states =
            (0..islands.len()).map(|island| own(cell, island)).chain([sea[cell]]).collect_vec();
        cnf.origin(cell);
        cnf.clause(states.iter().copied())?;
        every_pair(cnf, &states)?;
    }

    cnf.origin("the sea");
    cnf.group("no-pool");
    shape.squares().try_for_each(|square| cnf.clause(square.map(|cell| !sea[cell])))?;

    cnf.origin("the islands");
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
        cnf.origin(format_args!("the island of {}", island.clue));
        cnf.group("clue");
        cnf.clause([member[island.clue]])?;
        if island.sized {
            cnf.group("island-size");
            exactly_sequential(cnf, member.values(), island.max_size)?;
        }
        cnf.group("island-connected");
        let start = layer(cnf, shape, Some(island.clue), 0)?;
        for cell in shape.cells().filter(|&cell| cell != island.clue) {
            cnf.clause([!start.at(shape.index(cell))])?;
        }
        within_steps(
            cnf,
            Some(island.clue),
            &member,
            start,
            island.max_size.min(shape.area()) - 1,
        )?;
    }

    cnf.origin("the sea");
    cnf.group("sea-connected");
    let start = first_of(cnf, &sea)?;
    within_steps(cnf, None, &sea, start, puzzle.max_sea().saturating_sub(1))?;
    Ok(answer)
}

fn layer(cnf: &mut Cnf, shape: Shape, area: Area, d: usize) -> Emitted<VariableRange> {
    cnf.variables_in_a_row(shape.area(), |index| match (shape.cell(index), area) {
        (cell, Some(clue)) => format!(
            "near({cell},{clue},{d}): {cell} is joined to the clue at {clue} in at most {d} steps"
        ),
        (cell, None) => {
            format!("wet({cell},{d}): {cell} is joined to the first sea cell in at most {d} steps")
        }
    })
}

/// Requires each member to be at most `steps` steps, over members, from a cell of `start`.
fn within_steps(
    cnf: &mut Cnf,
    area: Area,
    member: &Grid<Lit>,
    start: VariableRange,
    steps: usize,
) -> Emitted {
    let shape = member.shape();
    let mut reached = start;
    for d in 1..=steps {
        let before = std::mem::replace(&mut reached, layer(cnf, shape, area, d)?);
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

/// Variables of which only the one at the first sea cell can hold.
fn first_of(cnf: &mut Cnf, sea: &Grid<Lit>) -> Emitted<VariableRange> {
    let first = layer(cnf, sea.shape(), None, 0)?;
    let mut any_before = Lit::FALSE;
    for (index, (cell, &lit)) in sea.iter().enumerate() {
        cnf.clause([!first.at(index), lit])?;
        cnf.clause([!first.at(index), !any_before])?;
        let any = cnf.variable(format_args!("seen({cell}): {cell} or a cell before it is sea"))?;
        cnf.clause([!lit, any])?;
        cnf.clause([!any_before, any])?;
        any_before = any;
    }
    Ok(first)
}

/// Exactly `count` of `lits`, by a sequential counter (Sinz, 2005).
///
/// With s(i, k) for "at least k of the first i hold", s(i, k) ↔ s(i−1, k) ∨ (s(i−1, k−1) ∧ xᵢ).
/// That is n·count variables and four clauses for each.
fn exactly_sequential(cnf: &mut Cnf, lits: &[Lit], count: usize) -> Emitted {
    if count > lits.len() {
        return cnf.clause([]);
    }
    let mut before = Unary::constant(0);
    for &lit in lits {
        let after = Unary::new(cnf, 0..=count, format_args!("{before} + [{}]", lit.named()))?;
        for k in 1..=count {
            let (reached, had, one_short) =
                (after.at_least(k), before.at_least(k), before.at_least(k - 1));
            cnf.clause([!had, reached])?;
            cnf.clause([!one_short, !lit, reached])?;
            cnf.clause([!reached, had, lit])?;
            cnf.clause([!reached, one_short])?;
        }
        cnf.clause([!before.at_least(count), !lit])?;
        before = after;
    }
    cnf.clause([before.at_least(count)])
}
