//! One closed loop through neighbouring points of a grid. It is not empty, and never touches itself.

mod lower;
mod parity;
mod propagate;

use pencilsat_board::{Cell, Grid, Shape};

use crate::Fact;
use propagate::Chains;

pub struct SingleLoop {
    /// Whether the loop must pass through each point.
    required: Grid<bool>,
    /// For each pair of neighbours in the order of [`Shape::edges`], their indices and "the loop
    /// links them".
    links: Vec<(usize, usize, Fact)>,
    chains: Chains,
}

impl SingleLoop {
    /// Each link must be about a slot of its own.
    pub fn new(required: Grid<bool>, link: impl Fn(Cell, Cell) -> Fact) -> SingleLoop {
        let shape: Shape = required.shape();
        let mut links = Vec::with_capacity(2 * shape.area());
        links.extend(shape.edges().map(|(a, b)| (shape.index(a), shape.index(b), link(a, b))));
        SingleLoop { required, links, chains: Chains::default() }
    }
}
