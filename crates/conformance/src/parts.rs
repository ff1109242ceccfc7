//! Each choice of each part, and the names of the variables that it brings.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Parts};
use pencilsat_engine::dimacs::Export;
use pencilsat_engine::encoder::{Encoder, Selection, parts_of};
use pencilsat_engine::{Method, Result, Settings};
use pencilsat_puzzle::generator::Random;
use pencilsat_sat::EMBEDDED;
use rand::prelude::*;

use crate::{Case, formulas};

/// Enumerating a file's models is slow, so a board with more answers is solved but not exported.
const MAX_EXPORTED_ANSWERS: usize = 6;

/// Each choice by itself finds exactly the answers, embedded and exported.
pub fn each_choice(case: &Case, random: &mut Random) -> Result<()> {
    let genre = case.puzzle.genre;
    let selection =
        Selection { names: vec!["compact".into()], varied: parts_of(genre), programs: Vec::new() };
    selection
        .encoders(genre)?
        .into_iter()
        .skip(1)
        .try_for_each(|encoder| check(case, encoder, false, random))
}

/// So do choices for all parts at once, on what a presolve that is cut short leaves.
pub fn mixed_choices(case: &Case, random: &mut Random) -> Result<()> {
    let genre = case.puzzle.genre;
    let parts = parts_of(genre).into_iter().fold(Parts::default(), |parts, part| {
        parts.with(part, &part.choices()[random.random_range(0..part.choices().len())])
    });
    check(case, Encoder::named(genre, Some(&format!("compact{parts}")))?, true, random)
}

fn check(case: &Case, encoder: Encoder, presolve: bool, random: &mut Random) -> Result<()> {
    let backend = EMBEDDED[random.random_range(0..EMBEDDED.len())];
    let (who, has_cuts) =
        (format!("{} on {}", encoder.name(), backend.name), encoder.parts().has_cuts());
    let settings = Settings {
        encoder: Some(encoder),
        method: Method::Embedded(backend),
        presolve,
        presolve_budget: Some(2f64.powf(random.random_range(0.0..12.0)) as u64),
        ..Settings::default()
    };
    case.expect_from(&who, &settings)?;
    if !has_cuts && case.answers.len() <= MAX_EXPORTED_ANSWERS {
        formulas::export(case, &settings, None)?;
        names(case, &settings)?;
    }
    Ok(())
}

/// The readable form of each encoding.
pub fn readable(case: &Case, _: &mut Random) -> Result<()> {
    case.puzzle.genre.encodings().try_for_each(|encoding| {
        names(
            case,
            &Settings {
                encoding: Some(encoding.name.into()),
                presolve: false,
                ..Settings::default()
            },
        )
    })
}

/// Each variable has a name of its own and a source, and each of ours a meaning.
fn names(case: &Case, settings: &Settings) -> Result<()> {
    let export = Export::new(&case.puzzle, settings, &Deadline::never(), None)?;
    let (map, encoder) = (export.readable()?.map()?, export.encoder());
    let who = format!("in the readable {} encoding", encoder.name());
    let twice = map.iter().map(|entry| &entry.name).duplicates().next();
    ensure!(twice.is_none(), "{who}, two variables are called {}", twice.into_iter().format(""));
    for entry in &map {
        let is_told =
            !entry.constraint.is_empty() && (encoder.is_foreign() || !entry.meaning.is_empty());
        ensure!(is_told, "{who}, {} has no meaning or no source", entry.name);
    }
    Ok(())
}
