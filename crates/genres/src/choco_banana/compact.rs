//! The `compact` encoding.
//!
//! An area is a rectangle exactly if no 2x2 block has three of its cells. Call a block with three
//! unshaded cells a bend. From a bottom right corner of an area that has one, steps up and left
//! lead to a cell of a bend, so the rule needs no general connectivity:
//!
//! ```text
//! no 2x2 block has exactly three shaded cells
//! bent(c) → ¬shaded(c) ∧ (c is in a bend ∨ bent(above c) ∨ bent(left of c))
//! ¬shaded(c) ∧ shaded(below c) ∧ shaded(right of c) → bent(c)
//! ```
//!
//! A shaded clue n chooses one of the rectangles of n cells around it. An unshaded one is the root
//! of an [area](crate::shared::area) of n cells, which takes in each unshaded neighbour. Neither holds another number.

use itertools::{Itertools, iproduct};
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, Grid, Rules};

use super::ChocoBanana;
use crate::shared::area::{Areas, Member};
use crate::shared::clue::Clue;
use crate::shared::shading;

pub fn encode(puzzle: &ChocoBanana, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let answer = AnswerLits::allocate(cnf, &puzzle.slots, known)?;
    let shaded = shading::lits(puzzle.shape(), &answer);
    shaded_rectangles(cnf, &shaded)?;
    no_unshaded_rectangles(cnf, &shaded)?;
    let mut areas = Areas::new(puzzle.shape());
    for (cell, size) in puzzle.clues.iter().filter_map(|(cell, clue)| Some((cell, clue.number()?)))
    {
        shaded_clue(cnf, &puzzle.clues, &shaded, cell, size)?;
        unshaded_clue(cnf, &mut areas, &puzzle.clues, &shaded, cell, size)?;
    }
    Ok(answer)
}

fn shaded_rectangles(cnf: &mut Cnf, shaded: &Grid<Lit>) -> Emitted {
    cnf.group("shaded-rectangle");
    for square in shaded.shape().squares() {
        for last in square {
            cnf.clause(square.map(|cell| if cell == last { shaded[cell] } else { !shaded[cell] }))?;
        }
    }
    Ok(())
}

fn no_unshaded_rectangles(cnf: &mut Cnf, shaded: &Grid<Lit>) -> Emitted {
    cnf.group("unshaded-bends");
    let shape = shaded.shape();
    // Each block's literal is kept at its bottom right cell.
    let (mut bends, mut bent) = (Grid::filled(shape, Lit::FALSE), Grid::filled(shape, Lit::FALSE));
    for square in shape.squares() {
        let (bend, cells) = (cnf.variable()?, square.map(|cell| shaded[cell]));
        cnf.implies_any(bend, cells)?;
        cells.iter().tuple_combinations().try_for_each(|(&a, &b)| cnf.clause([!bend, !a, !b]))?;
        bends[square[3]] = bend;
    }
    for cell in shape.cells() {
        let at =
            |grid: &Grid<Lit>, (down, right)| shape.step(cell, down, right).map(|next| grid[next]);
        let own = cnf.variable()?;
        let blocks = iproduct!(0..2, 0..2).filter_map(|step| at(&bends, step));
        let before = [(-1, 0), (0, -1)].into_iter().filter_map(|step| at(&bent, step));
        cnf.implies_any(own, blocks.chain(before))?;
        cnf.clause([!own, !shaded[cell]])?;
        let after = [(1, 0), (0, 1)].into_iter().filter_map(|step| at(shaded, step));
        cnf.clause(after.map(|shaded| !shaded).chain([shaded[cell], own]))?;
        bent[cell] = own;
    }
    Ok(())
}

fn shaded_clue(
    cnf: &mut Cnf,
    clues: &Grid<Clue>,
    shaded: &Grid<Lit>,
    clue: Cell,
    size: usize,
) -> Emitted {
    cnf.group("rectangle-size");
    let shape = shaded.shape();
    // The ranges of a given length that hold one position and end within a limit.
    let spans = |length: usize, holding: usize, limit: usize| {
        let starts = (holding + 1).saturating_sub(length)
            ..(holding + 1).min((limit + 1).saturating_sub(length));
        starts.map(move |start| start..start + length)
    };
    let mut choices = Vec::new();
    for height in (1..=size.min(shape.rows)).filter(|&height| size.is_multiple_of(height)) {
        for (rows, cols) in iproduct!(
            spans(height, clue.row, shape.rows),
            spans(size / height, clue.col, shape.cols)
        ) {
            cnf.check_clock()?;
            let inside = iproduct!(rows.clone(), cols.clone()).map(|(row, col)| Cell { row, col });
            if !inside.clone().all(|cell| clues[cell].allows(size)) {
                continue;
            }
            let chosen = cnf.variable()?;
            choices.push(chosen);
            for cell in inside {
                cnf.clause([!chosen, shaded[cell]])?;
                let outside = |next: &Cell| !rows.contains(&next.row) || !cols.contains(&next.col);
                shape
                    .neighbours(cell)
                    .filter(outside)
                    .try_for_each(|next| cnf.clause([!chosen, !shaded[next]]))?;
            }
        }
    }
    cnf.implies_any(shaded[clue], choices)
}

fn unshaded_clue(
    cnf: &mut Cnf,
    areas: &mut Areas,
    clues: &Grid<Clue>,
    shaded: &Grid<Lit>,
    clue: Cell,
    size: usize,
) -> Emitted {
    let shape = shaded.shape();
    cnf.group("area-size");
    // One or two cells make a rectangle.
    if !(3..=shape.area()).contains(&size) {
        return cnf.clause([shaded[clue]]);
    }
    cnf.group("area-spreads");
    let area =
        areas.around(cnf, (clue, !shaded[clue]), size - 1, |cell| clues[cell].allows(size))?;
    for &Member { cell, own, .. } in area.members() {
        cnf.clause([!own, !shaded[cell]])?;
        shape
            .neighbours(cell)
            .try_for_each(|next| cnf.clause([!own, shaded[next], area.holds(next)]))?;
    }
    cnf.group("area-connected");
    area.connect(cnf)?;
    cnf.group("area-size");
    area.require_size(cnf, size)
}
