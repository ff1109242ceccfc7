//! Solvers ranked as in the SAT Competition.

use itertools::Itertools;

use pencilsat_cnf::Format;

use super::{Entrant, Results, Status};
use crate::Instance;

#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub solver: String,
    /// The values that its instances share, such as their family, if they were grouped.
    pub group: Vec<String>,
    /// From 1 in its group. There is none if it was wrong, or was never seen to find a model.
    pub rank: Option<usize>,
    pub instances: usize,
    pub sat: usize,
    pub unsat: usize,
    /// Of those, the ones whose proof a checker accepted.
    pub verified: usize,
    pub unknown: usize,
    pub errors: usize,
    /// Instances with no run under this limit.
    pub missing: usize,
    /// Each instance that it got wrong, and how.
    pub wrong: Vec<(String, String)>,
    /// The seconds for each solved instance, the fastest first.
    pub times: Vec<f64>,
    /// On the solved instances, if it told them for each.
    pub conflicts: Option<u64>,
    /// The mean time, with twice the limit for each instance that is not solved.
    pub par2: f64,
    /// On all its runs here, if that is known of any.
    pub peak_bytes: Option<u64>,
}

/// Group by group, and in each the best first. Those with no rank come last, and of them the wrong ones.
pub fn standings(
    solvers: &[String],
    instances: &[&Instance],
    group_of: impl Fn(&Instance) -> Vec<String>,
    results: &Results,
    limit: f64,
) -> Vec<Standing> {
    let mut groups = instances.iter().copied().into_group_map_by(|instance| group_of(instance));
    // A shard may have no instance, and its solvers are listed all the same.
    groups.extend(instances.is_empty().then(Default::default));
    let mut all = Vec::new();
    for (group, members) in groups.iter().sorted_by_key(|(group, _)| *group) {
        let of_solver = |solver: &String| {
            let own = members
                .iter()
                .copied()
                .filter(|instance| takes(solver, instance, instances))
                .collect_vec();
            (members.is_empty() || !own.is_empty()).then(|| standing(solver, &own, results, limit))
        };
        let flaws = |own: &Standing| (!own.wrong.is_empty(), !results.has_model_by(&own.solver));
        let sorted = solvers
            .iter()
            .filter_map(of_solver)
            .sorted_by(|a, b| flaws(a).cmp(&flaws(b)).then(a.par2.total_cmp(&b.par2)));
        all.extend((1..).zip(sorted).map(|(place, own)| Standing {
            group: group.clone(),
            rank: (flaws(&own) == (false, false)).then_some(place),
            ..own
        }));
    }
    all
}

/// Whether the solver of this name runs on one of `all` instances.
pub fn takes(solver: &str, instance: &Instance, all: &[&Instance]) -> bool {
    let reads = Entrant::reads(solver);
    reads.takes(instance.format(), true)
        || reads.takes(instance.format(), all.iter().any(|other| other.format() == Format::Cnf))
}

fn standing(solver: &str, instances: &[&Instance], results: &Results, limit: f64) -> Standing {
    let mut standing =
        Standing { solver: solver.to_owned(), instances: instances.len(), ..Standing::default() };
    let mut conflicts = Vec::new();
    if let Some(record) = results.failed_control(solver) {
        standing.wrong.push((
            "a small satisfiable control".into(),
            record.reason.clone().unwrap_or_default(),
        ));
    }
    for &instance in instances {
        let Some((record, status)) = results
            .get(solver, instance)
            .and_then(|record| Some((record, record.status_within(limit)?)))
        else {
            standing.missing += 1;
            continue;
        };
        standing.peak_bytes = standing.peak_bytes.max(record.peak_bytes);
        // If the manifest has no verdict, another solver's checked model settles it.
        let has_model = || results.of(instance).any(|other| other.status == Status::Sat);
        match status {
            Status::Unsat if has_model() => standing.wrong.push((
                instance.name.clone(),
                "it says unsat, but another run found a model".into(),
            )),
            Status::Sat | Status::Unsat => {
                *if status == Status::Sat { &mut standing.sat } else { &mut standing.unsat } += 1;
                standing.verified += usize::from(record.verified_by.is_some());
                standing.times.push(record.seconds);
                conflicts.push(record.conflicts);
            }
            Status::Wrong => standing
                .wrong
                .push((instance.name.clone(), record.reason.clone().unwrap_or_default())),
            Status::Unknown => standing.unknown += 1,
            Status::Error => standing.errors += 1,
        }
    }
    standing.conflicts = conflicts.into_iter().reduce(|a, b| Some(a?.saturating_add(b?))).flatten();
    standing.times.sort_by(f64::total_cmp);
    let penalty = 2.0 * limit * (instances.len() - standing.times.len()) as f64;
    standing.par2 = (standing.times.iter().sum::<f64>() + penalty) / instances.len().max(1) as f64;
    standing
}
