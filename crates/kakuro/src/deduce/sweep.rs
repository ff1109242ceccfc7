//! A search begins with sweeps over all runs, which settle most published puzzles.
//!
//! Most of a queue's time goes to branches that the processor cannot predict. Here runs of one length follow each other, and no
//! branch depends on a digit.

use pencilsat_puzzle::constraints::digit_sets::{self, Digits};
use pencilsat_puzzle::deduction::Agenda;

use crate::board::{Kakuro, Run};

/// Once fewer runs than one in so many have changed, a queue is faster.
const SPARSE: usize = 64;

type Pass = fn(&Kakuro, &[usize], &mut [Digits], &mut [bool]);
const PASSES: [Pass; 9] = [
    pass::<1>, pass::<2>, pass::<3>, pass::<4>, pass::<5>, pass::<6>, pass::<7>, pass::<8>,
    pass::<9>,
];

/// Narrows some runs of `N` cells that have a sum.
fn pass<const N: usize>(
    puzzle: &Kakuro,
    runs: &[usize],
    digits: &mut [Digits],
    is_stale: &mut [bool],
) {
    for &index in runs {
        let run = &puzzle.runs[index];
        let (Some(cells), Some(sum)) = (puzzle.cells(run).first_chunk::<N>(), run.sum) else {
            continue;
        };
        let before = cells.map(|cell| digits[cell]);
        let left = digit_sets::narrow_exactly(before, sum);
        for (place, &cell) in cells.iter().enumerate() {
            digits[cell] = left[place];
            is_stale[puzzle.runs_of[cell][1 - run.way as usize]] |= left[place] != before[place];
        }
        is_stale[index] = false;
    }
}

/// The digits that are left, and the runs to look at again. A contradiction is left for the rules to find.
pub fn sweep(puzzle: &Kakuro, mut digits: Vec<Digits>) -> Option<(Vec<Digits>, Agenda)> {
    let usable = |run: &Run| {
        run.sum.map_or(Digits::ALL, |sum| digit_sets::usable(puzzle.cells(run).len(), sum))
    };
    let of_run: Vec<_> = puzzle.runs.iter().map(usable).collect();
    for (digits, &[across, down]) in digits.iter_mut().zip(&puzzle.runs_of) {
        *digits = *digits & of_run[across] & of_run[down];
    }
    let (order, starts) = by_length(puzzle);
    let (mut is_stale, mut due, mut looks) =
        (vec![true; order.len()], vec![0; order.len()], usize::MAX);
    while looks > order.len() / SPARSE {
        looks = 0;
        for (pass, bounds) in PASSES.iter().zip(starts[1..].windows(2)) {
            let mut count = 0;
            for &run in &order[bounds[0]..bounds[1]] {
                (due[count], count) = (run, count + usize::from(is_stale[run]));
            }
            pass(puzzle, &due[..count], &mut digits, &mut is_stale);
            looks += count;
        }
    }
    let mut stale = Agenda::empty(order.len());
    (0..order.len()).filter(|&run| is_stale[run]).for_each(|run| stale.push(run));
    (!digits.contains(&Digits::NONE)).then_some((digits, stale))
}

/// The runs, and where those of each length start. One that is too long or has no sum counts as of length 0.
fn by_length(puzzle: &Kakuro) -> (Vec<usize>, [usize; 11]) {
    let class =
        |run: &Run| run.sum.map(|_| puzzle.cells(run).len()).filter(|&len| len <= 9).unwrap_or(0);
    let (mut order, mut starts) = (vec![0; puzzle.runs.len()], [0; 11]);
    puzzle.runs.iter().for_each(|run| starts[class(run)] += 1);
    (1..starts.len()).for_each(|len| starts[len] += starts[len - 1]);
    for (index, run) in puzzle.runs.iter().enumerate().rev() {
        starts[class(run)] -= 1;
        order[starts[class(run)]] = index;
    }
    (order, starts)
}
