//! For a search that learns: the shaded cells of the chain that a cell would close.

use super::SparseShading;
use super::propagate::{Chains, NONE};
use crate::kernel::Inference;
use crate::{Fact, SHADED};

#[derive(Clone, Copy)]
pub struct Visit {
    member: usize,
    /// The visit before it, and the member with which their path began.
    from: usize,
    corner: usize,
}

impl SparseShading {
    /// Follows the shaded cells from each corner of `cell`, until two of these searches meet.
    pub(super) fn explain_closing(&mut self, cell: usize, inference: &mut Inference) {
        let Chains { corners, visits, visit_of, .. } = &mut self.chains;
        let frame = corners.len();
        visit_of.resize(frame + 1, NONE);
        visits.push(Visit { member: cell, from: 0, corner: NONE });
        let mut from = 0;
        let met = 'search: loop {
            let Visit { member, corner, .. } = visits[from];
            for next in corners.get(member).into_iter().flatten().map(|&next| next as usize) {
                let is_shaded = || {
                    next < frame && next != cell && inference.store.is_true(Fact::is(next, SHADED))
                };
                if next != frame && !is_shaded() {
                    continue;
                }
                let corner = if from == 0 { next } else { corner };
                match visit_of[next] {
                    NONE => {
                        visit_of[next] = visits.len();
                        visits.push(Visit { member: next, from, corner });
                    }
                    other if visits[other].corner != corner => break 'search other,
                    _ => {}
                }
            }
            from += 1;
        };
        for end in [from, met] {
            let path = std::iter::successors(Some(end), |&visit| Some(visits[visit].from));
            let members = path.take_while(|&visit| visit > 0).map(|visit| visits[visit].member);
            inference.rests_on(
                members.filter(|&member| member < frame).map(|member| Fact::is(member, SHADED)),
            );
        }
        visits.drain(..).for_each(|visit| visit_of[visit.member] = NONE);
    }
}
