//! The cells whose fact holds are connected through their edges. There may be none.
//!
//! It is lowered by [`Connectivity`], in advance or as cuts. The propagator floods out from one such
//! cell, and the fact is false wherever the flood cannot get.

use pencilsat_board::Grid;
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Emitted, Lit};

use super::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::propagation::{Reason, Store, Technique, Watches};
use crate::{Fact, Lowering};

const CUT_OFF: Technique = Technique::intermediate("cut-off");

pub struct Connected {
    members: Grid<Fact>,
}

impl Connected {
    pub fn cells(members: Grid<Fact>) -> Connected {
        Connected { members }
    }
}

impl Lower for Connected {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let shape = self.members.shape();
        let mut graph =
            Connectivity::new(self.members.values().iter().map(|&fact| to.lit(fact)).collect());
        shape.edges().for_each(|(a, b)| graph.join(shape.index(a), shape.index(b), Lit::TRUE));
        to.cnf.connected(graph.drawn_at(shape.cells().map(|cell| (cell.row, cell.col))))
    }
}

impl Propagate for Connected {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        watches.global_part();
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let shape = self.members.shape();
        store.spend(10 * shape.area());
        let Some((start, &fact)) = self.members.iter().find(|&(_, &fact)| store.is_true(fact))
        else {
            return Ok(());
        };
        // The premises are the flood's start, and what stops it.
        let (mut is_seen, mut stack, mut premises) =
            (Grid::filled(shape, false), vec![start], vec![fact]);
        is_seen[start] = true;
        while let Some(cell) = stack.pop() {
            for next in
                shape.neighbours(cell).filter(|&next| !std::mem::replace(&mut is_seen[next], true))
            {
                match store.is_false(self.members[next]) {
                    true => premises.push(!self.members[next]),
                    false => stack.push(next),
                }
            }
        }
        let unseen = self.members.iter().filter(|&(cell, _)| !is_seen[cell]);
        let reason = |store: &Store| {
            let text =
                format!("{} must be in one piece, and from {start} it is walled in", store.name());
            Reason::new(premises, text)
        };
        store.infer_all(unseen.map(|(_, &fact)| !fact), &CUT_OFF, reason).map(drop)
    }
}
