//! The steps that a walk-through would tell.

use std::collections::HashSet;

use itertools::Itertools;
use pencilsat_puzzle::Fact;
use pencilsat_puzzle::deduction::{Finding, Level, needed_for};

use crate::propagation::{Step, TRIAL};

/// For each step, whether the answer rests on it and it is either past the basic level or the first of its kind. Every guess is one too.
pub fn are_key_steps(steps: &[&Step]) -> Vec<bool> {
    let mut findings = steps.iter().map(|step| step.as_finding()).collect_vec();
    // A slot may lose a value again after a guess is taken back, so then nothing is pruned.
    if steps.iter().all(|step| step.kind() == "deduction" || **step == Step::Answer) {
        let changes = findings.iter().flat_map(|finding| &finding.changes);
        let settled = changes.filter_map(|own| {
            Some(Fact::is(own.slot, own.left.iter().copied().exactly_one().ok()?))
        });
        let answer = Finding::new(TRIAL, Default::default(), Some(settled.collect()), None);
        needed_for(&answer, findings.iter_mut());
    }
    let mut seen = HashSet::new();
    let is_key = |(step, finding): (&&Step, Finding)| match step.rule() {
        Some(rule) if step.kind() == "deduction" => {
            !finding.changes.is_empty() && (seen.insert(rule.name) || rule.level > Level::Basic)
        }
        _ => true,
    };
    steps.iter().zip(findings).map(is_key).collect()
}
