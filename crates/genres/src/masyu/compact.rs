//! The `compact` encoding.
//!
//! For a pearl and a direction d, near(d) is the link that leaves it and far(d) the next one on.
//!
//! ```text
//! white:   near(d) → near(−d)         ¬(near(d) ∧ far(d) ∧ far(−d))
//! black:   near(d) ↔ ¬near(−d)        near(d) → far(d)
//! ```
//!
//! The rest is [`single_loop`], and one implied rule: each corner between four cells is inside the
//! loop or outside, and a link parts one from the other. That tells a solver at once that the loop
//! crosses every closed curve an even number of times.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, single_loop};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, DRAWN, Grid, Rules, Shape};

use super::{Masyu, Pearl};

pub fn encode(puzzle: &Masyu, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let shape = puzzle.shape();
    let answer = AnswerLits::allocate(cnf, &puzzle.slots, known)?;
    let link = |a: Cell, b: Cell| answer.get(shape.edge_index(a, b), DRAWN);

    for (cell, &pearl) in puzzle.pearls.iter().filter(|&(_, &pearl)| pearl != Pearl::None) {
        cnf.group(if pearl == Pearl::White { "white-pearl" } else { "black-pearl" });
        for (down, right) in [(0, 1), (1, 0)] {
            let along = |steps: isize| shape.step(cell, steps * down, steps * right);
            let [far_back, back, ahead, far_ahead] = [-2, -1, 0, 1].map(|from| {
                along(from).zip(along(from + 1)).map_or(Lit::FALSE, |(a, b)| link(a, b))
            });
            if pearl == Pearl::White {
                cnf.clause([!back, ahead])?;
                cnf.clause([!ahead, back])?;
                cnf.clause([!ahead, !far_ahead, !far_back])?;
            } else {
                cnf.clause([back, ahead])?;
                cnf.clause([!back, !ahead])?;
                cnf.clause([!back, far_back])?;
                cnf.clause([!ahead, far_ahead])?;
            }
        }
    }

    cnf.group("no-dead-end");
    let visit = |&pearl: &Pearl| if pearl == Pearl::None { cnf.variable() } else { Ok(Lit::TRUE) };
    let on: Vec<Lit> = puzzle.pearls.values().iter().map(visit).try_collect()?;
    let edges = shape.edges().map(|(a, b)| (shape.index(a), shape.index(b), link(a, b)));
    single_loop(cnf, &on, &edges.collect_vec())?;
    if std::env::var_os("NOPAR").is_none() {
        inside_or_outside(cnf, shape, link)?;
    }
    Ok(answer)
}

fn inside_or_outside(cnf: &mut Cnf, shape: Shape, link: impl Fn(Cell, Cell) -> Lit) -> Emitted {
    cnf.group("inside-or-outside");
    // The top left corner of each cell, and those beyond the last row and column.
    let mut inside = Grid::filled(Shape { rows: shape.rows + 1, cols: shape.cols + 1 }, Lit::FALSE);
    for [.., corner] in shape.squares() {
        inside[corner] = cnf.variable()?;
    }
    for (a, b) in shape.edges() {
        let (one, other) = (inside[b], inside[Cell { row: a.row + 1, col: a.col + 1 }]);
        let link = link(a, b);
        cnf.clause([!link, one, other])?;
        cnf.clause([!link, !one, !other])?;
        cnf.clause([link, !one, other])?;
        cnf.clause([link, one, !other])?;
    }
    Ok(())
}
