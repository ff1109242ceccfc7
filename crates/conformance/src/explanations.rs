//! Explanations and hints.

use itertools::{Itertools, iproduct};
use pencilsat_cnf::Deadline;
use pencilsat_engine::explain::{Hint, Replay, explain, hint};
use pencilsat_engine::propagation::Step;
use pencilsat_engine::{Method, Result, Settings, Verdict, solve};
use pencilsat_puzzle::Value;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::Random;

use crate::Case;

/// An explanation is true step by step, and counts as the silent solver does.
pub fn steps(Case { puzzle, answers }: &Case, _: &mut Random) -> Result<()> {
    let (empty, never) = (vec![None; puzzle.slots().len()], Deadline::never());
    for rules in [Level::Basic, Level::Trial] {
        let settings = Settings { method: Method::Propagation, rules, ..Settings::default() };
        let (steps, verdict) = explain(puzzle, &empty, &settings, &never, 2, usize::MAX)?;
        // The answers that fit the guesses so far, and what they were before each guess.
        let (mut fitting, mut before, mut replay) =
            (answers.iter().collect_vec(), Vec::new(), Replay::new(&empty));
        for step in &steps {
            replay.follow(step);
            match *step {
                Step::Guess { slot, value } => {
                    before.push(fitting.clone());
                    fitting.retain(|answer| answer[slot] == value);
                }
                Step::Backtrack { slot, value, .. } => {
                    fitting = before.pop().unwrap_or_default();
                    fitting.retain(|answer| answer[slot] != value);
                }
                _ => {}
            }
            let is_true = match step {
                Step::DeadEnd(_) => fitting.is_empty(),
                Step::Answer => {
                    fitting
                        == [&replay
                            .values()
                            .zip(puzzle.slots())
                            .filter_map(|(value, slot)| value.or(slot.given))
                            .collect_vec()]
                }
                _ => iproduct!(step.changes(), &fitting)
                    .all(|(change, answer)| change.left.contains(&answer[change.slot])),
            };
            let sentence = step.sentence(puzzle);
            ensure!(is_true, "this step is false: {sentence}");
            ensure!(
                !sentence.contains(['|', '…', '{']),
                "this step is not in plain words: {sentence}"
            );
        }
        let counters = |verdict: Verdict| verdict.effort.propagation.unwrap_or_default();
        let (told, silent) = (counters(verdict), counters(solve(puzzle, &settings, &never, 2)?));
        let shown =
            [replay.deductions, replay.guesses, replay.backtracks].map(|count| count as u64);
        ensure!(
            [told.deductions, told.guesses, told.backtracks] == shown
                // An explanation takes the shortest trials first, which the silent solver has no need to.
                && (rules == Level::Trial || (&told.fired, told.guesses) == (&silent.fired, silent.guesses)),
            "the explanation counts {shown:?} and {told:?}, but the solver {silent:?}"
        );
    }
    Ok(())
}

/// Following hints ends in an answer, and a wrong value is pointed out.
pub fn hints(Case { puzzle, answers }: &Case, _: &mut Random) -> Result<()> {
    let ask = |filled: &[Option<Value>]| {
        hint(puzzle, &filled.into(), &Settings::default(), &Deadline::never())
    };
    let (slots, mut filled) = (puzzle.slots(), vec![None; puzzle.slots().len()]);
    loop {
        let (before, hint) = (filled.clone(), ask(&filled)?);
        match &hint {
            Hint::Unsolvable if answers.is_empty() => return Ok(()),
            Hint::Finished => break,
            &Hint::Reveal { slot, value, .. } => filled[slot] = Some(value),
            Hint::Step { step, .. } => {
                let settled = step.changes().into_iter().filter(|change| change.left.len() == 1);
                settled.for_each(|change| filled[change.slot] = Some(change.left[0]));
            }
            _ => {}
        }
        ensure!(
            filled != before,
            "following the hints leads to this one: {}",
            hint.sentence(puzzle)
        );
    }
    ensure!(
        answers.contains(&filled.iter().flatten().copied().collect_vec()),
        "the hints end in no answer"
    );
    let mut values = (0..slots.len())
        .flat_map(|slot| slots[slot].domain.values().map(move |value| (slot, value)));
    if let Some((slot, value)) =
        values.find(|&(slot, value)| answers.iter().all(|answer| answer[slot] != value))
    {
        filled[slot] = Some(value);
        ensure!(
            ask(&filled)? == Hint::Mistake(vec![(slot, value)]),
            "no hint points out that {}",
            slots[slot].fact("cannot be", value)
        );
    }
    Ok(())
}
