//! The manual's catalogue is what the shipped files give. `PENCILSAT_BLESS=1` writes it anew.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use pencilsat::{Puzzle, Solver, Status};
use pencilsat_puzzle::{Source, library};

const OPENING: &str = "# Catalogue

Each genre and variant that is a rule file, with its example as puzzle text and as a solved picture. [Genres](genres.md) has more on their text.
This page is made from the files, by `PENCILSAT_BLESS=1 cargo test --test genres catalogue`.
";

/// A variant may be called like a genre.
fn label(source: &Source) -> String {
    let is_shared =
        source.heading.is_variant && library::GENRES.iter().any(|own| own.name() == source.name());
    format!("{}{}", source.name(), if is_shared { "-variant" } else { "" })
}

fn entry(source: &Source, pictures: &mut Vec<(String, String)>) -> String {
    let (name, example) = (source.name(), source.example.unwrap());
    let puzzle: Puzzle = example.parse().unwrap();
    let solution = Solver::new().solve(&puzzle).unwrap();
    assert_eq!(solution.status(), Status::Unique, "{name}");
    assert!(example.lines().next().unwrap().split(' ').contains(&name), "{name}");
    let label = label(source);
    pictures.push((format!("catalogue/{label}.svg"), solution.answer().unwrap().svg()));

    let folder = if source.heading.is_variant { "variants" } else { "genres" };
    let others = source.heading.names[1..].iter().filter(|own| own.len() > 1).join(", ");
    let facts = [
        Some(format!("[Rule file](../crates/rules/{folder}/{name}.rules).")),
        (!others.is_empty()).then(|| format!("Also called {others}.")),
        source.heading.on_pzpr.first().map(|own| format!("On puzz.link it is `{own}`.")),
    ];
    let facts = facts.into_iter().flatten().join(" ");
    format!(
        "\n### {label}\n\n{}\n\n{facts}\n\n```text\n{example}```\n\n![The example, solved](catalogue/{label}.svg)\n",
        source.summary()
    )
}

#[test]
fn the_catalogue_is_up_to_date() {
    let (mut page, mut files) = (OPENING.to_owned(), Vec::new());
    for (heading, sources) in [("Genres", &library::GENRES), ("Variants", &library::VARIANTS)] {
        let links =
            sources.iter().map(|own| format!("[{}](#{})", own.name(), label(own))).join(", ");
        page += &format!("\n## {heading}\n\n{links}\n");
        page.extend(sources.iter().map(|source| entry(source, &mut files)));
    }
    files.push(("catalogue.md".into(), page));
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    for (name, text) in files {
        if std::env::var_os("PENCILSAT_BLESS").is_some() {
            fs::create_dir_all(docs.join("catalogue")).unwrap();
            fs::write(docs.join(&name), &text).unwrap();
        }
        assert!(
            fs::read_to_string(docs.join(&name)).is_ok_and(|own| own == text),
            "docs/{name} is out of date"
        );
    }
}

#[test]
fn no_two_genres_share_a_name_and_no_file_is_long() {
    for sources in [&library::GENRES, &library::VARIANTS] {
        for (a, b) in sources.iter().tuple_combinations() {
            let names = |own: &Source| [&own.heading.names[..], &own.heading.on_pzpr].concat();
            let pairs = names(a).into_iter().cartesian_product(names(b));
            assert_eq!(
                pairs.filter(|(a, b)| pencilsat_puzzle::read::are_alike(a, b)).collect_vec(),
                []
            );
        }
        assert!(sources.iter().all(|own| own.text.lines().count() <= 60));
    }
}
