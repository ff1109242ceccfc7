use clap::Args;
use itertools::Itertools;
use pencilsat_cnf::{Choice, Listing, Part};
use pencilsat_core::{RuleFile, registry};
use pencilsat_engine::Result;
use pencilsat_engine::encoder::parts_of;
use pencilsat_puzzle::Genre;
use serde_json::{Map, Value, json};

use crate::read_options::is_rule_file;
use crate::report::{Console, Exit, Report};
use crate::table::{Entry, Format, Table};

#[derive(Args)]
pub struct EncodingsArgs {
    /// Only this genre, or that of a rule file
    genre: Option<String>,
}

impl EncodingsArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let genres = match &self.genre {
            Some(path) if is_rule_file(path) => vec![RuleFile::load(path)?.0],
            Some(name) => vec![registry::find(name)?],
            None => registry::genres().iter().map(|genre| genre.whole()).collect(),
        };
        match console.look.json {
            true => genres
                .iter()
                .for_each(|genre| console.print(Report::json("", Exit::Done, &record(genre)))),
            false => console.print(Report::text("", Exit::Done, text(&genres))),
        }
        Ok(())
    }
}

fn record(genre: &'static Genre) -> Value {
    let by_part = |value: fn(&Listing) -> Value| -> Map<_, _> {
        let entry = |part: Part| (part.name().into(), part.choices().iter().map(value).collect());
        parts_of(genre).into_iter().map(entry).collect()
    };
    let about = |&Listing { choice, name, summary, source }: &Listing| json!({ "name": name, "summary": summary, "source": source, "exportable": choice != Choice::LazyCuts });
    json!({
        "genre": genre.name, "encodings": genre.encodings().map(|encoding| encoding.name).collect_vec(),
        "parts": by_part(|listed| listed.name.into()), "choices": by_part(about),
    })
}

fn text(genres: &[&'static Genre]) -> String {
    let mut encodings = Table::new(["genre", "encoding", "parts", "what it does"]);
    for &genre in genres {
        for encoding in genre.encodings() {
            let parts = parts_of(genre)
                .iter()
                .filter(|_| encoding.is_compact())
                .map(|part| part.name())
                .join(", ");
            encodings.rows.push(
                [genre.name, encoding.name, &parts, encoding.summary].map(Entry::text).into(),
            );
        }
    }
    let mut text = encodings.render(Format::Text);
    let parts = Part::ALL
        .into_iter()
        .filter(|part| genres.iter().any(|genre| parts_of(genre).contains(part)));
    let parts = parts.collect_vec();
    for part in &parts {
        text += &format!("\n{}: {}\n", part.name(), part.summary());
        for Listing { name, summary, source, .. } in part.choices() {
            text += &format!("  {name:19} {summary} ({source})\n");
        }
    }
    let example = parts
        .iter()
        .take(2)
        .map(|part| format!("+{}={}", part.name(), part.choices()[1].name))
        .join("");
    text + &format!(
        "\nChoose with --encoding compact{example}. A part that is not chosen has a default, which may depend on size.\n\
         With opb, knf or mzn in place of compact, the same model is written as OPB, KNF or MiniZinc.\n"
    )
}
