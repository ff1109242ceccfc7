//! Sparse shading, as in Hitori and Heyawake: shaded cells share no edge, and the others are
//! connected.
//!
//! ```text
//! ¬shaded(c) ∨ ¬shaded(c′)             for neighbours
//! ⋁ ¬shaded(c′) over c's neighbours    implied on all but the tiniest boards
//! the unshaded cells are connected
//! ```

use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::{AnswerLits, Grid, SHADED, Shape};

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
    let mut graph = Connectivity::new(shaded.values().iter().map(|&shaded| !shaded).collect());
    shape.edges().for_each(|(a, b)| graph.join(shape.index(a), shape.index(b), Lit::TRUE));
    cnf.connected(graph)
}
