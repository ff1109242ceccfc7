//! The solver's candidates as pencil marks, which never widen what the player has.

use pencilsat_puzzle::Value;

use crate::view::{Entry, Position};

/// The entry once the solver has only these candidates `left`, or has none to tell.
///
/// The player's marks may lack the right number, so the last of them stays a mark.
pub fn narrowed(entry: &Entry, left: &[Value]) -> Entry {
    match (entry, left) {
        (_, &[value]) => Entry::Value(value),
        (Entry::Open(marks), [_, ..]) if !marks.is_empty() => {
            Entry::Open(marks.iter().copied().filter(|mark| left.contains(mark)).collect())
        }
        (Entry::Open(_), []) => entry.clone(),
        _ => Entry::Open(left.to_vec()),
    }
}

/// The rows, runs and other sets of slots in which no number repeats.
///
/// The solver strikes one number at a time, but a player pencils in none that such a set already holds.
pub struct Peers {
    sets: Vec<Vec<usize>>,
    sets_of_slot: Vec<Vec<usize>>,
}

impl Peers {
    pub fn new(position: &Position) -> Peers {
        let sets: Vec<_> = position.puzzle.0.model().distinct_sets().map(<[_]>::to_vec).collect();
        let mut sets_of_slot = vec![Vec::new(); position.filled.len()];
        for (index, set) in sets.iter().enumerate() {
            set.iter().for_each(|&slot| sets_of_slot[slot].push(index));
        }
        Peers { sets, sets_of_slot }
    }

    /// What to write for a slot of this `board`: its entry without the marks that its peers hold.
    pub fn tidied(&self, slot: usize, board: &[Entry]) -> Entry {
        let Entry::Open(marks) = &board[slot] else { return board[slot].clone() };
        let mut free = marks.clone();
        for &peer in self.sets_of_slot[slot].iter().flat_map(|&set| &self.sets[set]) {
            if let Entry::Value(held) = board[peer] {
                free.retain(|&mark| mark != held);
            }
        }
        // No mark at all would read as a cell that may be anything.
        Entry::Open(if free.is_empty() { marks.clone() } else { free })
    }
}
