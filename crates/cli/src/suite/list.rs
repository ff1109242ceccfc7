//! `suite --list`: the families with their parameters, and the presets.

use itertools::Itertools;
use pencilsat_puzzle::Shape;
use pencilsat_suite::{Family, Preset};
use serde_json::json;

use super::presets::{PRESETS, families};
use crate::report::{Exit, Look, Report};

pub fn list(look: Look) -> Report {
    let family = |family: Family| {
        let size = family
            .usual_size()
            .map(|Shape { rows, cols }| (format!("size={rows}x{cols}"), String::new()));
        let (name, mut keys) = (family.name(), Vec::from_iter(size));
        keys.extend(family.parameters().iter().map(|parameter| {
            let (least, most) = parameter.range.clone().into_inner();
            (
                format!("{}={}", parameter.name, parameter.usual),
                format!("{}, {least} to {most}", parameter.meaning),
            )
        }));
        if let Family::Generated(..) = family {
            keys.push(("difficulty".into(), "a grade, as for `generate`".into()));
        }
        if look.json {
            let keys = keys.iter().map(|(key, _)| key).collect_vec();
            return format!(
                "{}\n",
                json!({ "family": name, "keys": keys, "description": family.description() })
            );
        }
        let about = indented(&family.description());
        let keys = keys
            .iter()
            .map(|(key, meaning)| format!("    {key:14}{meaning}").trim_end().to_owned());
        format!("{name}\n{about}\n{}\n\n", keys.format("\n"))
    };
    let preset = |Preset { name, summary, orders }: &Preset| match look.json {
        true => {
            format!("{}\n", json!({ "preset": name, "description": summary, "families": orders }))
        }
        false => format!("--preset {name}\n  {summary}\n    {}\n\n", orders.join("\n    ")),
    };
    // For people, one genre's generated families stand for all.
    let all = families();
    let first = all.generated[0].name;
    let is_shown = |own: &Family| {
        look.json || !matches!(own, Family::Generated(genre, _) if genre.name != first)
    };
    let others = (!look.json).then(|| {
        format!("Every genre has those three families: put its name in the place of `{first}`.\n\n")
    });
    let text: String = all
        .iter()
        .filter(is_shown)
        .map(family)
        .chain(others)
        .chain(PRESETS.iter().map(preset))
        .collect();
    Report::text("listed", Exit::Done, text.trim_end().to_owned() + "\n")
}

/// A paragraph in indented lines.
fn indented(paragraph: &str) -> String {
    let words = paragraph.split(' ').map(|word| format!("  {word}"));
    let mut lines = words.coalesce(|line, word| {
        if line.len() + word.len() <= 100 { Ok(line + &word[1..]) } else { Err((line, word)) }
    });
    lines.join("\n")
}
