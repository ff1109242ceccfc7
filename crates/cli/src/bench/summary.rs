//! What `bench` prints: a line for each run, and a row for each solver.

use std::time::Duration;

use itertools::{Itertools, chain};
use pencilsat_suite::Instance;
use pencilsat_suite::bench::{Record, Results, Standing, Status};
use serde_json::json;

use crate::report::{Exit, Look, Report, duration, printable, quantity};
use crate::table::{Entry, Format, Table};

fn time(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

pub fn progress(record: &Record, counter: &str, look: Look) -> Report {
    let colour = match record.status {
        Status::Sat | Status::Unsat => Exit::Done,
        Status::Unknown => Exit::GaveUp,
        Status::Wrong | Status::Error => Exit::Negative,
    };
    let run = format!("{counter} {} on {}", record.solver, record.instance);
    let reason = record.reason.as_ref().map(|reason| format!(", {reason}")).unwrap_or_default();
    let stderr = look.headline(
        &run,
        colour,
        record.status.name(),
        &format!("{reason} ({})", duration(time(record.seconds))),
    );
    Report { stderr, ..Report::text(record.status.name(), Exit::Done, String::new()) }
}

/// Running out of time is what benchmarks are for, so only a fault sets the exit status.
pub fn table(
    standings: &[Standing],
    keys: &[String],
    (instances, results): (&[&Instance], &Results),
    limit: f64,
    look: Look,
    format: Format,
) -> Report {
    let exit = standings.iter().map(|standing| match standing {
        Standing { errors: 1.., .. } => Exit::BadInput,
        Standing { wrong, .. } if !wrong.is_empty() => Exit::Negative,
        _ => Exit::Done,
    });
    let faults = standings.iter().flat_map(|Standing { solver, wrong, .. }| {
        wrong.iter().map(move |(instance, how)| {
            printable(&format!("wrong: {solver} on {instance}: {how}")) + "\n"
        })
    });
    let unranked =
        standings.iter().filter(|own| own.unsat > 0 && own.wrong.is_empty() && own.rank.is_none());
    let unranked = unranked.map(|own| &own.solver).unique().map(|solver| {
        printable(&format!("not ranked: {solver} was never seen to find a model")) + "\n"
    });
    let stdout = match (look.json, format) {
        (true, _) => standings.iter().map(|standing| record(standing, keys, limit)).join(""),
        (false, Format::Csv) => rows(standings, keys).render(format),
        (false, _) => {
            let setup = setup(standings, instances, results);
            let instances = quantity(instances.len() as u64, "instance", "instances");
            let note = format!(
                "{instances}, {limit} s each. PAR-2 is the mean time, with twice the limit for an unsolved one."
            );
            let remarks = chain([note], setup).map(|line| {
                format.remark(&line) + if format == Format::Markdown { "\n" } else { "" }
            });
            format!("{}\n{}", rows(standings, keys).render(format), remarks.format(""))
        }
    };
    Report {
        spooled: None,
        outcome: "ranked",
        exit: exit.max().unwrap_or_default(),
        stdout,
        stderr: faults.chain(unranked).collect(),
    }
}

/// A line for each version of each solver, and for each machine.
fn setup(standings: &[Standing], instances: &[&Instance], results: &Results) -> Vec<String> {
    let solvers = standings.iter().map(|standing| &standing.solver).unique();
    let records = solvers
        .flat_map(|solver| instances.iter().filter_map(|own| results.get(solver, own)))
        .collect_vec();
    let programs =
        records.iter().filter_map(|own| Some((&own.solver, own.program.as_ref()?))).unique();
    let machines = records.iter().filter_map(|own| own.machine.as_ref()).unique();
    let programs = programs.map(|(solver, program)| format!("{solver}: {program}"));
    programs.chain(machines.map(|machine| format!("Machine: {machine}"))).collect()
}

const COUNTS: [&str; 7] = ["solved", "sat", "unsat", "unknown", "wrong", "errors", "missing"];

fn counts(standing: &Standing) -> [usize; COUNTS.len()] {
    let Standing { sat, unsat, unknown, errors, missing, ref wrong, .. } = *standing;
    [sat + unsat, sat, unsat, unknown, wrong.len(), errors, missing]
}

/// `keys` say what the instances were grouped by.
fn rows(standings: &[Standing], keys: &[String]) -> Table {
    let mut table = Table::new(chain!(
        keys.iter().map(|key| &**key),
        ["solver"],
        COUNTS,
        ["PAR-2", "conflicts", "verified", "unverified", "peak MB", "rank"]
    ));
    for standing in standings {
        let names = chain(&standing.group, [&standing.solver]).map(Entry::text);
        let counts = counts(standing).map(|count| Entry::count(count as u64));
        let scores = [
            Entry::Time(time(standing.par2)),
            standing.conflicts.map(Entry::count).into(),
            Entry::count(standing.verified as u64),
            Entry::count((standing.unsat - standing.verified) as u64),
            standing.peak_bytes.map(|bytes| Entry::count(bytes.div_ceil(1_000_000))).into(),
            standing.rank.map_or(Entry::Qualified("none", Box::new(Entry::None)), |rank| {
                Entry::count(rank as u64)
            }),
        ];
        table.rows.push(
            chain!(names.pad_using(keys.len() + 1, |_| Entry::None), counts, scores).collect(),
        );
    }
    table
}

fn record(standing: &Standing, keys: &[String], limit: f64) -> String {
    let mut record =
        json!({ "solver": standing.solver, "instances": standing.instances, "limit": limit });
    keys.iter().zip(&standing.group).for_each(|(key, value)| record[key] = json!(value));
    for (name, count) in COUNTS.into_iter().zip(counts(standing)) {
        record[name] = count.into();
    }
    record["par2"] = standing.par2.into();
    record["conflicts"] = standing.conflicts.into();
    record["verified"] = standing.verified.into();
    record["unverified"] = (standing.unsat - standing.verified).into();
    record["peak_bytes"] = standing.peak_bytes.into();
    record["rank"] = standing.rank.into();
    format!("{record}\n")
}
