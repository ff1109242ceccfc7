//! Different digits, which add up to a sum if there is one: a run of Kakuro, or a cage of Killer.

pub mod digit_sets;
mod lower;
mod narrow;
mod propagate;

pub use propagate::Gap;

/// A set of digits, with bit d for the digit d.
type Set = u32;

/// With more sets than this, it is cheaper to reason about the digits than to list the sets.
const MAX_SETS: usize = 200;

pub struct DistinctSum {
    slots: Vec<usize>,
    sum: Option<usize>,
    /// Whether it is propagated by [`digit_sets::narrow`], which has no words for what it does.
    is_narrowed_at_once: bool,
}

impl DistinctSum {
    /// The slots all hold the digits from 1 to the same number, which is at most 31.
    pub fn new(slots: impl IntoIterator<Item = usize>, sum: Option<usize>) -> DistinctSum {
        DistinctSum { slots: slots.into_iter().collect(), sum, is_narrowed_at_once: false }
    }
}

fn only(digit: usize) -> Set {
    1 << digit
}

/// Shows `visit` each set of `len` digits from `pool` with this sum. It stops, and returns false,
/// after `most` of them.
#[inline]
fn for_each_set(
    pool: Set,
    len: usize,
    sum: usize,
    mut most: usize,
    mut visit: impl FnMut(Set),
) -> bool {
    if pool < only(10) {
        let table = digit_sets::sets(len, Some(sum)).iter().map(|set| (set.bits() as Set) << 1);
        table.filter(|set| set & !pool == 0).for_each(visit);
        return true;
    }
    extend(pool, len, sum, 0, &mut |set| {
        most = most.checked_sub(1)?;
        visit(set);
        Some(())
    })
    .is_some()
}

/// Adds `len` digits from `pool` to `taken`, in every way that has this sum.
fn extend(
    pool: Set,
    len: usize,
    sum: usize,
    taken: Set,
    visit: &mut dyn FnMut(Set) -> Option<()>,
) -> Option<()> {
    let members = (1..Set::BITS as usize).filter(|&digit| pool & only(digit) != 0);
    let reach = members.clone().take(len).sum()..=members.rev().take(len).sum();
    if len > pool.count_ones() as usize || !reach.contains(&sum) {
        return Some(());
    }
    if len == 0 {
        return visit(taken);
    }
    let top = pool.ilog2() as usize;
    if let Some(rest) = sum.checked_sub(top) {
        extend(pool ^ only(top), len - 1, rest, taken | only(top), visit)?;
    }
    extend(pool ^ only(top), len, sum, taken, visit)
}
