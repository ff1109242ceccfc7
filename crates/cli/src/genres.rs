//! `genres`: the genres and variants that are shipped, and their rule files.

use clap::Args;
use itertools::Itertools;
use pencilsat_core::registry;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::{Genre, Source, library};
use serde_json::{Value, json};

use crate::report::{Console, Exit, Report};

#[derive(Args)]
pub struct GenresArgs {
    /// Print the rule file of this genre or variant, as a start for your own
    name: Option<String>,
    /// Print its example puzzle instead
    #[arg(long, requires = "name")]
    example: bool,
}

impl GenresArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let genres = || registry::genres().iter().sorted_by_key(|genre| genre.name);
        let reports = match (&self.name, console.look.json) {
            (Some(name), is_json) => vec![self.one(name, is_json)?],
            (None, true) => {
                let records = genres()
                    .map(|genre| of_genre(genre))
                    .chain(library::VARIANTS.iter().map(of_variant));
                records.map(|record| Report::json("", Exit::Done, &record)).collect()
            }
            (None, false) => {
                let line =
                    |name: &str, rest: String| format!("  {name:18} {rest}").trim_end().to_owned();
                let genres = genres()
                    .map(|genre| line(genre.name, genre.notation.names.join(", ")))
                    .join("\n");
                let sentence = |own: &Source| {
                    own.summary().split_inclusive(". ").next().unwrap_or_default().to_owned()
                };
                let variants =
                    library::VARIANTS.iter().map(|own| line(own.name(), sentence(own))).join("\n");
                vec![Report::text(
                    "",
                    Exit::Done,
                    format!(
                        "Genres, and their other names:\n{genres}\n\nVariants, which a first line adds as in `sudoku + diagonal`:\n{variants}\n\n\
                     `pencilsat genres NAME` prints a rule file, and with --example a puzzle.\n"
                    ),
                )]
            }
        };
        reports.into_iter().for_each(|report| console.print(report));
        Ok(())
    }

    fn one(&self, name: &str, is_json: bool) -> Result<Report> {
        let (mut record, source) =
            match (registry::find(name), library::called(&library::VARIANTS, name)) {
                (Ok(genre), _) => (of_genre(genre), genre.source),
                (_, Some(variant)) => (of_variant(variant), Some(variant)),
                (Err(error), None) => return Err(error),
            };
        let example = || {
            library::EXAMPLES
                .get_file(format!("{}.txt", record["genre"].as_str()?))?
                .contents_utf8()
        };
        let (text, example) =
            (source.map(|own| own.text), source.and_then(|own| own.example).or_else(example));
        if is_json {
            (record["rule_file"], record["example"]) = (json!(text), json!(example));
            return Ok(Report::json("", Exit::Done, &record));
        }
        let (found, what) = if self.example {
            (example, "example")
        } else {
            (text, "rule file, as it is written in Rust")
        };
        let found =
            found.ok_or_else(|| ErrorKind::Input.because(format!("{name} has no {what}")))?;
        Ok(Report::text("", Exit::Done, found.to_owned()))
    }
}

fn of_genre(genre: &Genre) -> Value {
    let on_puzzlink = genre.notation.pzpr.map(|pzpr| pzpr.names[0]);
    json!({ "genre": genre.name, "names": genre.notation.names, "puzz_link": on_puzzlink, "rules": genre.summary() })
}

fn of_variant(variant: &Source) -> Value {
    json!({ "variant": variant.name(), "names": variant.heading.names[1..], "rules": variant.summary() })
}
