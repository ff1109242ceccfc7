//! One place where a technique may apply, given as a function. It follows from the rules, and has no clauses.

use pencilsat_cnf::Emitted;

use super::{Lower, Propagate};
use crate::Lowering;
use crate::deduction::Deduced;
use crate::kernel::{Store, Technique, Watches};

/// What a call costs at least, in steps of work.
const CALL: usize = 20;

pub struct Application<F> {
    technique: Technique,
    watched: Vec<usize>,
    looks_further: bool,
    apply: F,
}

impl<F> Application<F> {
    pub fn new(
        technique: &Technique,
        watched: impl IntoIterator<Item = usize>,
        looks_further: bool,
        apply: F,
    ) -> Application<F> {
        Application {
            technique: *technique,
            watched: Vec::from_iter(watched),
            looks_further,
            apply,
        }
    }
}

impl<F> Lower for Application<F> {
    fn lower(&self, _: &mut Lowering) -> Emitted {
        Ok(())
    }
}

impl<F: Fn(&mut Store) -> Deduced<bool>> Propagate for Application<F> {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        watches.part_for(&self.technique, self.watched.iter().copied());
        if self.looks_further {
            watches.sweep_last();
        }
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        store.spend(CALL + 4 * self.watched.len());
        (self.apply)(store).map(drop)
    }
}
