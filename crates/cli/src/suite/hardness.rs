//! Finds instances that take a solver a given time, by trying them.
//!
//! Times vary widely among instances of one size. So after each that is too easy the next is a step larger, and after each
//! that is too hard a step smaller, which keeps the search where about half are on either side.

use std::collections::HashMap;
use std::time::Duration;

use pencilsat_engine::{ErrorKind, Result};
use pencilsat_suite::bench::{Entrant, Status};
use pencilsat_suite::{Measurement, Order, Problem};

use crate::args::parse_limit;
use crate::bench::{OneSolver, progress, referee};
use crate::interrupt;
use crate::report::{Console, Report};

/// The tries in all, and more for each instance that is wanted.
const TRIES: u64 = 40;
const TRIES_FOR_EACH: u64 = 20;

#[derive(Clone, Copy)]
pub struct Hardness {
    least: Duration,
    most: Duration,
}

pub struct Search<'a> {
    pub hardness: Hardness,
    pub entrant: &'a Entrant,
    pub encoding: Option<&'a String>,
    pub seed: u64,
    pub scrambled: bool,
}

pub fn parse(text: &str) -> std::result::Result<Hardness, &'static str> {
    let ends = text.split_once("..").and_then(|(least, most)| {
        crate::args::parse_seconds(least).ok().zip(parse_limit(most).ok())
    });
    let ends = ends.filter(|(least, most)| least < most);
    ends.map(|(least, most)| Hardness { least, most })
        .ok_or("expected a range of seconds, such as 10..60")
}

impl Search<'_> {
    /// As many as the first of the `ladder` counts, each with its number. The steps are those of a range if there are several
    /// orders, and none if it has a size of its own. Falling short is reported.
    pub fn find(
        &self,
        ladder: &[Order],
        console: &mut Console,
    ) -> Result<Vec<(Order, u64, Measurement)>> {
        let (first, Hardness { least, most }) = (&ladder[0], self.hardness);
        let (wanted, referee) = (first.count.unwrap_or(1), referee(".".as_ref(), most, 1));
        let encoder = OneSolver::encoder(self.entrant, first, self.encoding)?;
        let at = |step: isize| match ladder {
            [only] if only.size.is_none() || step == 0 => only.stepped(step),
            [_] => None,
            _ => ladder.get(usize::try_from(step).ok()?).cloned(),
        };
        let (mut step, mut numbers, mut found) = (0, HashMap::new(), Vec::new());
        let tries = TRIES.saturating_add(TRIES_FOR_EACH.saturating_mul(wanted));
        for _ in (0..tries).take_while(|_| !interrupt::is_cancelled()) {
            let mut order = at(step).expect("it only goes to steps that there are");
            let number = *numbers.entry(step).and_modify(|number| *number += 1).or_insert(1);
            let problem = match Problem::ordered(&order, self.seed, number, &interrupt::deadline())
            {
                // The family has no board of this size.
                Err(error) if step != 0 && error.kind() == ErrorKind::Input => {
                    step -= step.signum();
                    continue;
                }
                made => made?,
            };
            let record =
                referee.try_out(self.entrant, (&problem, &encoder), self.seed, self.scrambled)?;
            let seconds = record.cpu_seconds.unwrap_or(record.seconds);
            console.print(progress(&record, &format!("[{}/{wanted}]", found.len()), console.look));
            let next = match record.status {
                Status::Wrong | Status::Error => return Err(OneSolver::fault(&record)),
                _ if record.status == Status::Unknown || seconds > most.as_secs_f64() => step - 1,
                _ if seconds < least.as_secs_f64() => step + 1,
                _ => {
                    order.encoding = Some(encoder.name());
                    found.push((order, number, Measurement { solver: record.solver, seconds }));
                    step
                }
            };
            step = if at(next).is_some() { next } else { step };
            if found.len() as u64 == wanted {
                return Ok(found);
            }
        }
        let cause = format!(
            "{}: only {} of {tries} instances took that long",
            first.family.name(),
            found.len()
        );
        console.print(Report::failure(console.look, None, &ErrorKind::GaveUp.because(cause)));
        Ok(found)
    }
}
