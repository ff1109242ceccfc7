//! Sparse shading, as in Hitori and Heyawake: shaded cells share no edge, and the others are
//! connected.
//!
//! Colour the board like a chessboard. Shaded cells can cut it only by a diagonal chain, which
//! keeps to one colour and parts the cells of the other. So the unshaded cells are connected exactly
//! if, for each colour, all its cells are connected through the unshaded cells of the other:
//!
//! ```text
//! ¬shaded(c) ∨ ¬shaded(c′)             for neighbours
//! ⋁ ¬shaded(c′) over c's neighbours    the shortest chains
//! each colour is connected             where ¬shaded(c) joins c's neighbours
//! ```
//!
//! Every vertex of those two graphs is always active, so a cut names the cells of a chain and
//! nothing else.

use itertools::Itertools;
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::{AnswerLits, Cell, Grid, SHADED, Shape};

/// The literal "this cell is shaded" of each cell.
pub fn lits(shape: Shape, answer: &AnswerLits) -> Grid<Lit> {
    Grid::from_fn(shape, |cell| answer.get(shape.index(cell), SHADED))
}

pub fn sparse(cnf: &mut Cnf, shaded: &Grid<Lit>) -> Emitted {
    let shape = shaded.shape();
    cnf.group("shaded-apart");
    shape.edges().try_for_each(|(a, b)| cnf.clause([!shaded[a], !shaded[b]]))?;

    cnf.group("unshaded-connected");
    if shape.area() > 3 {
        for cell in shape.cells() {
            cnf.clause(shape.neighbours(cell).map(|next| !shaded[next]))?;
        }
    }
    for colour in 0..2 {
        // Two cells in reading order hold one of each colour, so halving numbers a colour's cells.
        let vertex = |cell: Cell| shape.index(cell) / 2;
        let has_colour = |cell: &Cell| (cell.row + cell.col) % 2 == colour;
        let mut graph =
            Connectivity::new(vec![Lit::TRUE; shape.cells().filter(has_colour).count()]);
        for cell in shape.cells().filter(|cell| !has_colour(cell)) {
            let around = [(-1, 0), (0, 1), (1, 0), (0, -1)]
                .map(|(down, right)| shape.step(cell, down, right));
            for (a, b) in around.into_iter().flatten().tuple_windows() {
                graph.join(vertex(a), vertex(b), !shaded[cell]);
            }
        }
        cnf.connected(graph.drawn_at(shape.cells().filter(has_colour).map(|c| (c.row, c.col))))?;
    }
    Ok(())
}
