//! The kinds of constraint. Each folder has one: what it means, its lowering to clauses, and its
//! propagator with its sentences.

mod all_different;
mod application;
pub(crate) mod areas;
mod bands;
mod blocks;
mod cardinality;
mod clauses;
mod connected;
mod distinct_sum;
mod equation;
mod leading;
mod lighting;
mod one_of_sets;
mod own_sizes;
mod pairing;
mod rectangles;
mod single_loop;
mod sparse_shading;
mod sum;
mod tabled;

pub use all_different::{AllDifferent, subsets};
pub(crate) use application::Application;
pub use areas::{Area, Areas, Flood, Polyominoes, Room, Rooms};
pub use bands::Bands;
pub use blocks::{Blocks, Line};
pub use cardinality::{Cardinality, Count};
pub use clauses::Clauses;
pub use connected::Connected;
pub use distinct_sum::{DistinctSum, Gap, digit_sets};
pub use equation::{Digit, Equation, Product};
pub use leading::Leading;
pub use lighting::Lighting;
pub use own_sizes::OwnSizes;
pub use pairing::Pairing;
pub use rectangles::{NoRectangles, RectangleSize};
pub use single_loop::SingleLoop;
pub use sparse_shading::{Cut, Group, Needs, SparseShading};
pub use sum::Sum;
pub use tabled::{Table, Tabled};

use pencilsat_board::Value;
use pencilsat_cnf::{Cnf, Emitted};

use crate::deduction::Deduced;
use crate::kernel::{Inference, Store, Watches};
use crate::{Candidates, Fact, Lowering, Relaxation, Slot};

/// A relation among some slots, which can be both lowered and propagated.
pub trait Constraint: Lower + Propagate {}

impl<T: Lower + Propagate> Constraint for T {}

pub trait Lower {
    /// Removes values that the clues alone rule out, so that they get no variable. This is one look
    /// at the constraint, and no presolve. `cnf` is there for its limits.
    fn narrow(&self, _slots: &[Slot], _candidates: &mut Candidates, _cnf: &Cnf) -> Emitted {
        Ok(())
    }

    /// Writes clauses that allow exactly the values that the constraint does, among those that
    /// [`Lower::narrow`] has left.
    fn lower(&self, to: &mut Lowering) -> Emitted;

    /// For how many of the puzzle's constraints it stands.
    fn size(&self) -> usize {
        1
    }

    /// The slots to which it gives different values, if it plainly does.
    fn distinct(&self) -> &[usize] {
        &[]
    }
}

/// How a search does best with a constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    Learn,
    /// Its reasons name nearly all its slots, so there is little to learn from them.
    Backtrack,
    /// Its lowering takes the propagator's place after so much work for each slot. With 0, the propagator is not used at all.
    Decompose {
        after: u64,
    },
}

impl Strategy {
    pub(crate) fn decomposes(self) -> bool {
        matches!(self, Strategy::Decompose { .. })
    }
}

/// A propagator never removes a value that the constraint supports. It need not find every
/// contradiction, as a full board goes to the rule checker.
pub trait Propagate {
    /// Asks to be woken by changes, and takes any memory that must be undone with the board.
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store);

    /// Reacts at once to a change of the slot that it watches under this `tag`. A slot that has a
    /// value from the start counts as changed.
    fn notice(&mut self, _tag: usize, _store: &mut Store) -> Deduced {
        Ok(())
    }

    /// Examines one of its parts, once no change is left to notice. Each part is examined at the start.
    fn propagate(&mut self, _part: usize, _store: &mut Store) -> Deduced {
        Ok(())
    }

    /// Gives premises that imply what one of its calls concluded. The fewer they are, the more the search learns. If it returns false, the
    /// call is made again for the [reasons](crate::Reason) that it has for a reader. Where it has none, the premises are all decisions.
    fn explain(&mut self, _inference: &mut Inference) -> bool {
        false
    }

    /// Looks at the whole board for a contradiction that the propagator is slow to find. If there is one, it gives facts that
    /// hold now, but never all in an answer. A search that learns asks for this once it has met many conflicts.
    fn refute(&mut self, _store: &mut Store) -> Option<Vec<Fact>> {
        None
    }

    /// States the counts and sums that follow from it.
    fn relax(&self, _rows: &mut Relaxation) {}

    /// One step of belief propagation: multiplies the odds that each of its slots is 1 by what the ways to meet it say of that, in place
    /// of what it said before. Returns whether it has anything to say.
    fn weigh(&mut self, _odds: &mut [f64], _store: &mut Store) -> bool {
        false
    }

    /// The value that a search should try first in a slot that has not had one.
    fn suggest(&self, _slot: usize, _store: &Store) -> Option<Value> {
        None
    }

    /// In a constraint that suggests values: whether a search should leave this slot until all others have theirs.
    fn postpones(&self, _slot: usize, _store: &Store) -> bool {
        false
    }

    fn strategy(&self) -> Strategy {
        Strategy::Learn
    }

    /// For counting: a tag for each of the smaller constraints that together say the same. A constraint may have such
    /// factors only if its propagator finds every contradiction on a full board.
    fn factors(&self) -> Option<Vec<usize>> {
        None
    }

    /// The slots that a factor is about.
    fn scope(&self, _factor: usize) -> Vec<usize> {
        Vec::new()
    }

    /// After propagation, appends all that a factor still asks of its open slots, apart from their candidates. Returns false if it is
    /// met whichever they take.
    fn residue(&self, _factor: usize, _store: &Store, _key: &mut Vec<u64>) -> bool {
        true
    }
}
