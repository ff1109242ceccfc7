//! So many different puzzles of one genre. One that is a repeat, or that gives up, is replaced by a later one of the seed.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pencilsat_core::{GenerateRequest, Generated, Solver};
use pencilsat_engine::{ErrorKind, Result};

use crate::report::quantity;
use crate::{interrupt, ordered};

/// After so many in a row, there are taken to be no more.
const MOST_REPEATS: usize = 200;
const MOST_FAILURES: usize = 3;

/// The requests are taken in turn. `deliver` gets each puzzle with its id and its time, and at last why there are too few, if there are.
pub fn make(
    solver: &Solver,
    requests: &[GenerateRequest],
    count: u64,
    threads: usize,
    mut deliver: impl FnMut(&str, Result<(Generated, Duration)>) + Send,
) {
    let turn = |number: u64| ((number - 1) % requests.len() as u64) as usize;
    let mut lacking: Vec<u64> = (0..requests.len() as u64)
        .map(|at| (count + requests.len() as u64 - 1 - at) / requests.len() as u64)
        .collect();
    let (mut seen, mut misses, mut next) = (HashSet::new(), vec![(0, 0); requests.len()], 1);
    let has_ended: Vec<_> = requests.iter().map(|_| AtomicBool::new(false)).collect();
    while lacking.iter().any(|&own| own > 0) && !interrupt::is_cancelled() {
        // A round asks for no more than is lacking, so that the puzzles do not depend on the number of threads.
        let (mut asked, total) = (lacking.clone(), lacking.iter().sum::<u64>());
        let numbers = (next..).filter(move |&number| {
            let left = &mut asked[turn(number)];
            std::mem::replace(left, left.saturating_sub(1)) > 0
        });
        let numbers = numbers
            .take(total as usize)
            .filter(|&number| !has_ended[turn(number)].load(Ordering::Relaxed));
        let work = |number: u64| {
            let (request, start) = (requests[turn(number)].clone().number(number), Instant::now());
            (number, request.id(), solver.generate(&request).map(|made| (made, start.elapsed())))
        };
        let take = |(number, id, made): (u64, String, Result<(Generated, Duration)>)| {
            let (at, (repeats, failures)) = (turn(number), &mut misses[turn(number)]);
            next = number + 1;
            let error = match made {
                _ if lacking[at] == 0 => return,
                Ok(made) if seen.insert(made.0.puzzle().to_string()) => {
                    (lacking[at], *repeats, *failures) = (lacking[at] - 1, 0, 0);
                    return deliver(&id, Ok(made));
                }
                Ok(_) if *repeats < MOST_REPEATS => return *repeats += 1,
                Ok(_) => {
                    let found = quantity(seen.len() as u64, "puzzle", "different puzzles");
                    ErrorKind::GaveUp.because(format!("there seem to be only {found} of this kind, as {MOST_REPEATS} more were all repeats"))
                }
                Err(error)
                    if count > 1
                        && error.kind() == ErrorKind::GaveUp
                        && error.setting() != Some("size")
                        && *failures + 1 < MOST_FAILURES =>
                {
                    return *failures += 1;
                }
                Err(error) => error,
            };
            lacking[at] = 0;
            has_ended[at].store(true, Ordering::Relaxed);
            deliver(&id, Err(error));
        };
        ordered::map(
            numbers.take_while(|_| !interrupt::is_cancelled()),
            threads,
            work,
            |_| 1 << 16,
            take,
        );
    }
}
