//! The ways to give a few cells digits that add up to a total.

use itertools::Itertools;
use pencilsat_puzzle::Store;
use pencilsat_puzzle::constraints::subsets::ones;

/// The search gives up if the cells but the last have more choices than this.
const MAX_CHOICES: usize = 7_000;

/// A cell, and 1 if it is added or -1 if it is taken away.
pub type Term = (usize, i64);

/// For each term, the digits that some filling from the candidates gives it. There is no answer if that takes too long.
pub fn supported(
    terms: &[Term],
    total: i64,
    must_differ: impl Fn(usize, usize) -> bool,
    store: &mut Store,
) -> Option<Vec<u64>> {
    let candidates = terms.iter().map(|&(cell, _)| store.bits(cell, 0)).collect_vec();
    let choices = candidates
        .iter()
        .rev()
        .skip(1)
        .map(|bits| bits.count_ones() as usize)
        .fold(1, usize::saturating_mul);
    if choices > MAX_CHOICES {
        return None;
    }
    store.spend(6 * choices);
    let rivals = |later: usize| {
        (0..later).filter(|&earlier| must_differ(terms[earlier].0, terms[later].0)).collect()
    };
    let rivals = (0..terms.len()).map(rivals).collect();
    let mut search = Search {
        terms,
        candidates,
        rivals,
        digits: vec![0; terms.len()],
        supported: vec![0; terms.len()],
    };
    search.fill(0, total);
    Some(search.supported)
}

struct Search<'a> {
    terms: &'a [Term],
    candidates: Vec<u64>,
    /// For each term, the earlier ones that it must differ from.
    rivals: Vec<Vec<usize>>,
    digits: Vec<usize>,
    supported: Vec<u64>,
}

impl Search<'_> {
    /// Returns whether the terms from `next` on can make the `rest`.
    fn fill(&mut self, next: usize, rest: i64) -> bool {
        let Some(&(_, sign)) = self.terms.get(next) else { return rest == 0 };
        let mut left = self.rivals[next]
            .iter()
            .fold(self.candidates[next], |left, &rival| left & !(1 << self.digits[rival]));
        if next + 1 == self.terms.len() {
            left &= u32::try_from(sign * rest)
                .ok()
                .and_then(|digit| 1u64.checked_shl(digit))
                .unwrap_or(0);
        }
        let mut usable = 0;
        for digit in ones(left) {
            self.digits[next] = digit;
            usable |= u64::from(self.fill(next + 1, rest - sign * digit as i64)) << digit;
        }
        self.supported[next] |= usable;
        usable != 0
    }
}
