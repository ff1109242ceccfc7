//! The sea: no pool, and connected.

use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::Grid;

use crate::board::Nurikabe;

pub fn encode(cnf: &mut Cnf, puzzle: &Nurikabe, land: &Grid<Lit>) -> Emitted {
    let shape = land.shape();
    cnf.group("no-pool");
    shape.squares().try_for_each(|square| cnf.clause(square.map(|cell| land[cell])))?;

    cnf.group("sea-connected");
    let exact = puzzle.islands.iter().all(|island| island.sized);
    if exact && puzzle.max_sea() > 1 {
        for cell in shape.cells() {
            cnf.implies_any(!land[cell], shape.neighbours(cell).map(|next| !land[next]))?;
        }
    }
    let mut graph = Connectivity::new(land.values().iter().map(|&land| !land).collect());
    shape.edges().for_each(|(a, b)| graph.join(shape.index(a), shape.index(b), Lit::TRUE));
    cnf.connected(graph)
}
