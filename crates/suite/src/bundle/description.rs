//! The page that goes with a submission: what the families are, and which instances they have.

use std::collections::BTreeMap;

use itertools::Itertools;
use pencilsat_engine::latex;
use serde_json::{Map, Value};

use crate::{Expected, Instance, Manifest};

pub const MARKDOWN_FILE: &str = "FAMILIES.md";
pub const PAPER_FILE: &str = "FAMILIES.tex";

const ABOUT: &str = "\
Each formula encodes a pencil puzzle, with nothing deduced beforehand. Its comments hold the puzzle,
its parameters and the meaning of its variables, so `pencilsat decode FILE RESULT` turns a solver's
model into a checked grid. A file's name starts with its GBD hash, and the `.yml` file of the same
name is its BenchExec task. `manifest.json` says for each instance how its verdict is known.
";

const SCRAMBLED: &str =
    "Variables are renamed and negated at random, and clauses and literals are shuffled.";
const TITLE: &str = "Pencil puzzles as SAT benchmarks";
const HEAD: [&str; 6] = ["Instance", "Genre", "Parameters", "Variables", "Clauses", "Verdict"];

/// The paragraphs before the first family. Backticks mark code.
fn introduction(manifest: &Manifest) -> Vec<String> {
    let Manifest { written_by, seed, instances, .. } = manifest;
    let count =
        |expected| instances.iter().filter(|instance| instance.expected == expected).count();
    let preset = manifest
        .preset
        .as_ref()
        .map(|preset| format!(" and the preset `{preset}`"))
        .unwrap_or_default();
    let first = format!(
        "Written by {written_by} with the seed {seed}{preset}. Instances: {} in all, {} satisfiable, {} unsatisfiable.",
        instances.len(),
        count(Expected::Sat),
        count(Expected::Unsat),
    );
    let scrambled = instances.iter().any(|instance| instance.scrambled).then(|| SCRAMBLED.into());
    [first, ABOUT.trim_end().into()].into_iter().chain(scrambled).collect()
}

fn rows(manifest: &Manifest, family: &str) -> impl Iterator<Item = [String; HEAD.len()]> {
    manifest.instances.iter().filter(move |instance| instance.family == family).map(|instance| {
        let Instance { name, genre, variables, clauses, .. } = instance;
        let measured = instance.measured.as_ref();
        let (parameters, verdict) = (parameters(&instance.parameters), instance.expected.name());
        [
            format!("`{name}`"),
            genre.clone(),
            parameters,
            variables.to_string(),
            clauses.to_string(),
            verdict.to_owned()
                + &measured
                    .map(|own| format!(", in {:.1} s by {}", own.seconds, own.solver))
                    .unwrap_or_default(),
        ]
    })
}

/// `families` has each family's description.
pub fn markdown(manifest: &Manifest, families: &BTreeMap<String, String>) -> String {
    let mut page = format!("# {TITLE}\n\n{}\n", introduction(manifest).join("\n\n"));
    for (family, description) in families {
        page += &format!(
            "\n## `{family}`\n\n{description}\n\n| {} |\n|---|---|---|--:|--:|---|\n",
            HEAD.join(" | ")
        );
        page.extend(rows(manifest, family).map(|row| format!("| {} |\n", row.join(" | "))));
    }
    page
}

/// A paper in the style of the SAT Competition's proceedings, with the author left to be filled in.
pub fn paper(manifest: &Manifest, families: &BTreeMap<String, String>) -> String {
    let text = |text: &str| {
        // A space at the start of a piece is no indent.
        let escape = |piece: &str| {
            format!("{}{}", if piece.starts_with(' ') { " " } else { "" }, latex(piece))
        };
        let pieces = text.split('`').map(escape).enumerate();
        pieces
            .map(
                |(index, piece)| {
                    if index % 2 == 1 { format!("\\texttt{{{piece}}}") } else { piece }
                },
            )
            .join("")
    };
    let mut paper = format!(
        "\\documentclass[conference]{{IEEEtran}}\n\\title{{{TITLE}}}\n\\author{{}}\n\\begin{{document}}\n\\maketitle\n\\sloppy\n\n{}\n",
        introduction(manifest).iter().map(|paragraph| text(paragraph)).join("\n\n")
    );
    for (family, description) in families {
        paper += &format!("\n\\section{{{}}}\n\n{}\n\n", latex(family), text(description));
        // The start of a file's hash stands for its long name. Unlike a table, lines go on in the next column.
        let own = manifest.instances.iter().filter(|instance| instance.family == *family);
        for (instance, [_, _, parameters, variables, clauses, verdict]) in
            own.zip(rows(manifest, family))
        {
            let about = [parameters.replace(',', ", "), instance.encoding.clone()]
                .into_iter()
                .filter(|text| !text.is_empty());
            paper += &format!(
                "{{\\footnotesize\\noindent\\hangindent=1em\\texttt{{{}}}: {}; {variables} variables, {clauses} clauses; {}.\\par}}\n",
                &instance.hash[..8],
                about.map(|text| latex(&text)).join(", "),
                latex(&verdict)
            );
        }
    }
    paper + "\n\\end{document}\n"
}

/// As an order has them: `size=4x3,rooms=6`.
pub fn parameters(parameters: &Map<String, Value>) -> String {
    let setting = |(key, value): (&String, &Value)| match value {
        Value::String(text) => format!("{key}={text}"),
        number => format!("{key}={number}"),
    };
    parameters.iter().map(setting).join(",")
}
