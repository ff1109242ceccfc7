//! The page that goes with a submission: what the families are, and which instances they have.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::{Expected, Instance, Manifest};

pub const FILE: &str = "FAMILIES.md";

const ABOUT: &str = "\
Each formula encodes a pencil puzzle, with nothing deduced beforehand. Its comments hold the puzzle,
its parameters and the meaning of its variables, so `pencilsat decode FILE RESULT` turns a solver's
model into a checked grid. A file's name starts with its GBD hash, and the `.yml` file of the same
name is its BenchExec task. `manifest.json` says for each instance how its verdict is known.
";

/// `families` has each family's description.
pub fn write(manifest: &Manifest, families: &BTreeMap<String, String>) -> String {
    let Manifest { written_by, seed, instances, .. } = manifest;
    let count =
        |expected| instances.iter().filter(|instance| instance.expected == expected).count();
    let preset = manifest
        .preset
        .as_ref()
        .map(|preset| format!(" and the preset `{preset}`"))
        .unwrap_or_default();
    let mut page = format!(
        "# Pencil puzzles as SAT benchmarks\n\nWritten by {written_by} with the seed {seed}{preset}. \
         Instances: {} in all, {} satisfiable, {} unsatisfiable.\n\n{ABOUT}",
        instances.len(),
        count(Expected::Sat),
        count(Expected::Unsat),
    );
    if instances.iter().any(|instance| instance.scrambled) {
        page += "\nVariables are renamed and negated at random, and clauses and literals are shuffled.\n";
    }
    for (family, description) in families {
        page += &format!("\n## `{family}`\n\n{description}\n\n");
        page += "| Instance | Genre | Parameters | Variables | Clauses | Verdict |\n|---|---|---|--:|--:|---|\n";
        page.extend(instances.iter().filter(|instance| instance.family == *family).map(row));
    }
    page
}

fn row(instance: &Instance) -> String {
    let Instance { name, genre, variables, clauses, .. } = instance;
    let (parameters, verdict) = (parameters(&instance.parameters), instance.expected.name());
    format!("| `{name}` | {genre} | {parameters} | {variables} | {clauses} | {verdict} |\n")
}

/// As an order has them: `size=4x3,rooms=6`.
pub fn parameters(parameters: &Map<String, Value>) -> String {
    let setting = |(key, value): (&String, &Value)| match value {
        Value::String(text) => format!("{key}={text}"),
        number => format!("{key}={number}"),
    };
    parameters.iter().map(setting).join(",")
}
