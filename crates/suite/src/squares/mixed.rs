//! A partial Latin square that need not have a completion, but shows no plain reason why not.

use itertools::{Itertools, iproduct};
use pencilsat_cnf::{Deadline, Emitted, check_clock};
use pencilsat_puzzle::generator::Random;
use rand::prelude::*;

use super::Partial;
use super::grids::MOVES_PER_CELL;

/// As a set of 64 bits holds the symbols.
pub const MAX_ORDER: usize = 64;

#[derive(Clone)]
struct Mixing {
    cells: Partial,
    /// The symbols that each row lacks, and each column.
    lacking: [Vec<u64>; 2],
}

/// Changes the givens at random, until each symbol is given equally often. It then goes on until each hole has two
/// candidates, and each lacking symbol two places in its line, or for as long again.
pub fn mix(cells: Partial, random: &mut Random, deadline: &Deadline) -> Emitted<Partial> {
    let n = cells.len();
    let all = u64::MAX >> (MAX_ORDER - n);
    let mut square =
        Mixing { cells: vec![vec![None; n]; n], lacking: [vec![all; n], vec![all; n]] };
    iproduct!(0..n, 0..n).for_each(|(r, c)| square.put((r, c), cells[r][c]));
    for _ in 0..4 * MOVES_PER_CELL * n * n {
        check_clock(deadline)?;
        square.balance(random);
        square.swap(random);
    }
    let mut narrow = square.narrow();
    for _ in 0..MOVES_PER_CELL * n * n {
        check_clock(deadline)?;
        if let Some((a, b)) = square.swap(random).filter(|_| narrow > 0) {
            match square.narrow() {
                now if now <= narrow => narrow = now,
                _ => square.exchange(a, b),
            }
        }
        if narrow == 0 {
            break;
        }
    }
    Ok(square.cells)
}

impl Mixing {
    fn put(&mut self, (r, c): (usize, usize), symbol: Option<usize>) {
        let old = std::mem::replace(&mut self.cells[r][c], symbol);
        let change = old.into_iter().chain(symbol).fold(0, |bits, own| bits ^ 1 << own);
        self.lacking[0][r] ^= change;
        self.lacking[1][c] ^= change;
    }

    fn exchange(&mut self, a: (usize, usize), b: (usize, usize)) {
        let (first, second) = (self.cells[a.0][a.1], self.cells[b.0][b.1]);
        self.put(a, second);
        self.put(b, first);
    }

    /// Tries to replace a given with a symbol that is given less often.
    fn balance(&mut self, random: &mut Random) {
        let [r, c, new] = [(); 3].map(|()| random.random_range(0..self.cells.len()));
        let lacks =
            |symbol: usize| self.lacking[0].iter().filter(|&row| row >> symbol & 1 == 1).count();
        let fits = (self.lacking[0][r] & self.lacking[1][c]) >> new & 1 == 1;
        if self.cells[r][c].is_some_and(|old| fits && lacks(new) > lacks(old)) {
            self.put((r, c), Some(new));
        }
    }

    /// Tries to swap two givens of one line.
    fn swap(&mut self, random: &mut Random) -> Option<((usize, usize), (usize, usize))> {
        let [line, first, second] = [(); 3].map(|()| random.random_range(0..self.cells.len()));
        let across = usize::from(random.random::<bool>());
        let [a, b] = [first, second].map(|at| if across == 1 { (line, at) } else { (at, line) });
        let fits = |symbol: usize, at: usize| self.lacking[across][at] >> symbol & 1 == 1;
        (fits(self.cells[a.0][a.1]?, second) && fits(self.cells[b.0][b.1]?, first)).then(|| {
            self.exchange(a, b);
            (a, b)
        })
    }

    /// How far holes and lacking symbols fall short of two ways each.
    fn narrow(&self) -> u32 {
        let (n, mut short) = (self.cells.len(), 0);
        // The symbols that have a place in each line, and those that have two.
        let mut places = [vec![(0, 0); n], vec![(0, 0); n]];
        for (r, row) in self.cells.iter().enumerate() {
            for c in row.iter().positions(Option::is_none) {
                let candidates: u64 = self.lacking[0][r] & self.lacking[1][c];
                short += 2u32.saturating_sub(candidates.count_ones());
                for (lines, at) in places.iter_mut().zip([r, c]) {
                    lines[at] = (lines[at].0 | candidates, lines[at].1 | lines[at].0 & candidates);
                }
            }
        }
        let lines = places.iter().flatten().zip(self.lacking.iter().flatten());
        let missed = |(&(one, two), lacking): (&(u64, u64), &u64)| {
            (lacking & !one).count_ones() + (lacking & !two).count_ones()
        };
        short + lines.map(missed).sum::<u32>()
    }
}
