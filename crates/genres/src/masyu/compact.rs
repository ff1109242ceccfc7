//! The `compact` encoding.
//!
//! For a pearl and a direction d, near(d) is the link that leaves it and far(d) the next one on.
//!
//! ```text
//! white:   near(d) → near(−d)         ¬(near(d) ∧ far(d) ∧ far(−d))
//! black:   near(d) ↔ ¬near(−d)        near(d) → far(d)
//! ```
//!
//! The rest is [`single_loop`], which visits each pearl.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, single_loop};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, DRAWN, Rules};

use super::{Masyu, Pearl};

pub fn encode(puzzle: &Masyu, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let shape = puzzle.shape();
    let answer = AnswerLits::allocate(cnf, &puzzle.slots, known)?;
    let link = |a: Cell, b: Cell| answer.get(shape.edge_index(a, b), DRAWN);

    for (cell, &pearl) in
        puzzle.pearls.iter().filter(|&(_, &pearl)| matches!(pearl, Pearl::White | Pearl::Black))
    {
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
    single_loop(cnf, &on, shape.cells().map(|cell| (cell.row, cell.col)), &edges.collect_vec())?;
    Ok(answer)
}
