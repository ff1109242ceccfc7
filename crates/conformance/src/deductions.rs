//! The rules of deduction, and the solver and the presolve that use them.

use itertools::{Itertools, iproduct};
use pencilsat_engine::{Method, Result, Settings};
use pencilsat_puzzle::counter::{Counter, Progress};
use pencilsat_puzzle::deduction::{Deducer, Level, Purpose};
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Schedule, Value};
use rand::prelude::*;

use crate::{Case, formulas};

fn candidates(deducer: &dyn Deducer, slots: usize) -> Vec<Vec<Value>> {
    let of_slot = |slot| {
        let mut values = Vec::new();
        deducer.candidates(slot, &mut values);
        values
    };
    (0..slots).map(of_slot).collect()
}

/// No rule removes a value that an answer uses, none fires above its level, and each finding follows from its premises.
pub fn rules(case: &Case, random: &mut Random) -> Result<()> {
    let levels = [Level::Basic, Level::Intermediate, Level::Advanced];
    for (level, purpose) in iproduct!(levels, [Purpose::Search, Purpose::Explain]) {
        let mut deducer = case.puzzle.deducer(purpose);
        wander(&mut *deducer, level, case, &case.answers.iter().collect_vec(), random)?;
        let stats = deducer.stats();
        for (rule, &times) in stats.rules.iter().zip(&stats.fired) {
            ensure!(times == 0 || rule.level <= level, "{} fired at the {level} level", rule.name);
        }
    }
    Ok(())
}

/// Each answer that has a finding's premises has its conclusion too.
fn follow_from_premises(deducer: &mut dyn Deducer, Case { puzzle, answers }: &Case) -> Result<()> {
    for finding in deducer.stats().findings.drain(..) {
        let Some(premises) = &finding.premises else { continue };
        let is_exception = |answer: &&Vec<Value>| {
            premises.iter().all(|fact| fact.holds_in(answer)) && !finding.holds_in(answer)
        };
        if let Some(answer) = answers.iter().find(is_exception) {
            let sentence = finding.in_words(puzzle.slots());
            ensure!(
                false,
                "{answer:?} has the premises {premises:?} of this step, but not its conclusion: {sentence}"
            );
        }
    }
    Ok(())
}

/// Makes random choices, right and wrong, and holds each fixpoint against the answers that fit them.
fn wander(
    deducer: &mut dyn Deducer,
    level: Level,
    case: &Case,
    answers: &[&Vec<Value>],
    random: &mut Random,
) -> Result<()> {
    let (slots, outcome) = (case.puzzle.slots().len(), deducer.propagate(level, u64::MAX));
    follow_from_premises(deducer, case)?;
    if outcome.is_err() {
        ensure!(
            answers.is_empty(),
            "the {level} rules find a contradiction where there is an answer"
        );
        return Ok(());
    }
    let before = candidates(deducer, slots);
    for (answer, slot) in iproduct!(answers, 0..slots) {
        ensure!(
            before[slot].contains(&answer[slot]),
            "the {level} rules take {} from slot {slot}",
            answer[slot]
        );
    }
    let mark = deducer.mark();
    for _ in 0..if answers.len() > 1 { 2 } else { 1 } {
        let Some(slot) = (0..slots).filter(|&slot| before[slot].len() > 1).choose(random) else {
            break;
        };
        let (value, keep) =
            (before[slot][random.random_range(0..before[slot].len())], random.random());
        let fitting =
            answers.iter().copied().filter(|answer| (answer[slot] == value) == keep).collect_vec();
        match if keep { deducer.assign(slot, value) } else { deducer.exclude(slot, value) } {
            Ok(()) => wander(deducer, level, case, &fitting, random)?,
            Err(_) => ensure!(fitting.is_empty(), "a choice that an answer has is refused"),
        }
        deducer.stats().findings.clear();
        deducer.undo(mark);
        ensure!(candidates(deducer, slots) == before, "undoing does not restore the candidates");
    }
    Ok(())
}

/// Scattered slots of an answer give the rules positions that they would never deduce their way to.
pub fn revealed_answers(Case { puzzle, answers }: &Case, random: &mut Random) -> Result<()> {
    for (_, level, purpose) in
        iproduct!(0..20, [Level::Basic, Level::Advanced], [Purpose::Search, Purpose::Grade])
    {
        let Some(answer) = answers.iter().choose(random) else { break };
        let (mut deducer, mut outcome) = (puzzle.deducer(purpose), Ok(()));
        let chances = [random.random_range(0.0..0.7), random.random_range(0.0..0.3)];
        for (slot, &value) in answer.iter().enumerate() {
            if deducer.value(slot).is_none() && random.random_bool(chances[usize::from(value > 0)])
            {
                outcome = outcome.and_then(|()| deducer.assign(slot, value));
            }
        }
        let outcome = outcome.and_then(|()| deducer.propagate(level, u64::MAX));
        let is_kept = candidates(&*deducer, answer.len())
            .iter()
            .zip(answer)
            .all(|(left, value)| left.contains(value));
        ensure!(
            outcome == Ok(true) && is_kept,
            "the {level} rules contradict a part of the answer {answer:?}"
        );
    }
    Ok(())
}

/// The propagation solver finds exactly the answers at every level.
pub fn search(case: &Case, _: &mut Random) -> Result<()> {
    Level::ALL.into_iter().try_for_each(|rules| {
        let settings = Settings { method: Method::Propagation, rules, ..Settings::default() };
        case.expect_from(&format!("propagation with the {rules} rules"), &settings)
    })
}

/// The presolve loses and adds nothing, wherever its budget ends.
pub fn presolve(case: &Case, random: &mut Random) -> Result<()> {
    // The encodings from the literature are slow on larger boards.
    let encodings = case
        .puzzle
        .genre
        .encodings()
        .filter(|encoding| encoding.is_compact() || case.puzzle.slots().len() <= 16);
    for (encoding, round) in iproduct!(encodings, 0..5) {
        let settings = Settings {
            encoding: Some(encoding.name.into()),
            method: Method::named(Method::names().choose(random).unwrap_or_default())?,
            lazy: random.random(),
            second_core: round == 4 && cfg!(not(target_family = "wasm")),
            schedule: Schedule::hurried(random.random()),
            presolve_budget: (round > 0).then(|| 2f64.powf(random.random_range(0.0..16.0)) as u64),
            ..Settings::default()
        };
        case.expect_from(&format!("the {} encoding after a presolve", encoding.name), &settings)?;
        if round < 2 && case.answers.len() < 20 {
            formulas::export(case, &settings, None)?;
        }
    }
    Ok(())
}

/// Counting by components, which no rule checker follows, gives the number of answers.
pub fn count(Case { puzzle, answers }: &Case, _: &mut Random) -> Result<()> {
    if let Some(mut counter) = Counter::new(puzzle.model()) {
        let (counted, wanted) = (counter.advance(u64::MAX), answers.len());
        ensure!(
            counted == Progress::Counted(wanted.into()),
            "it has {wanted} answers, but the counter says {counted:?}"
        );
    }
    Ok(())
}
