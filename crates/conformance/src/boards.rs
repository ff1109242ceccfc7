//! Tiny boards of a genre: its samples, and a random walk from each.
//!
//! A step changes a word or two of the text. What the reader refuses is dropped, so the walk needs to know
//! nothing of the genre. It goes on only from boards that have an answer, as nearly all others have none.

use std::collections::HashSet;

use itertools::Itertools;
use pencilsat_engine::generate::random;
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Genre, Puzzle, Unreadable};
use rand::prelude::*;

use crate::{Case, MAX_ANSWERS, brute_force};

/// How many boards are wanted with no answer, with one, and with several. A rule file gets half as many, as all share one compiler.
const OF_EACH_KIND: usize = 40;
/// How many are still wanted once brute force has had its runs.
const OF_EACH_KIND_IF_LARGE: usize = 3;
const MAX_STEPS: usize = 1500;
/// Of a rule file, on all boards together.
const MAX_RUNS: usize = 20_000;

/// The same on every run.
pub fn cases(genre: &'static Genre) -> Result<Vec<Case>> {
    let refuse = |cause: String| ErrorKind::Input.because(cause);
    let samples = genre.sample_texts();
    let sample = |(number, text): (usize, &String)| {
        let place = format!("sample {number} of {}", genre.name);
        let puzzle = read(genre, text).map_err(|error| error.within(&place))?;
        brute_force::solve(puzzle.clone(), brute_force::MAX_RUNS, &mut 0).or_else(|| brute_force::solve_roughly(puzzle)).ok_or_else(|| refuse(format!("{place} has over {MAX_ANSWERS} answers, or too many open slots for brute force: make it smaller")))
    };
    let mut cases: Vec<Case> = (1..).zip(&samples).map(sample).try_collect()?;
    if cases.iter().all(|case| case.answers.is_empty()) {
        return Err(refuse(format!("{} needs a sample that has an answer", genre.name)));
    }

    let (headings, mut walks): (Vec<_>, Vec<_>) = samples
        .iter()
        .filter_map(|own| own.split_once('\n'))
        .map(|(heading, body)| (heading, words(body, genre.rule_file.is_some())))
        .unzip();
    let pool = walks
        .concat()
        .into_iter()
        .filter(|word| !word.trim().is_empty())
        .chain([".".into()])
        .unique()
        .collect_vec();
    let mut seen: HashSet<String> = cases.iter().map(|case| case.puzzle.text()).collect();
    let mut wanted = if genre.rule_file.is_some() { OF_EACH_KIND / 2 } else { OF_EACH_KIND };
    let (mut found, mut runs, random) = ([0; 3], 0, &mut random(1, 1));
    for walk in (0..walks.len()).cycle().take(MAX_STEPS) {
        let changed = (0..random.random_range(1..=2))
            .fold(walks[walk].clone(), |words, _| step(words, &pool, random));
        let new = read(genre, &format!("{}\n{}", headings[walk], changed.concat()))
            .ok()
            .filter(|puzzle| seen.insert(puzzle.text()));
        let is_rough = runs > MAX_RUNS;
        let Some(case) = new.and_then(|puzzle| match is_rough {
            true => brute_force::solve_roughly(puzzle),
            false => brute_force::solve(puzzle, MAX_RUNS / 20, &mut runs),
        }) else {
            continue;
        };
        let kind = case.answers.len().min(2);
        if kind > 0 {
            walks[walk] = changed;
        }
        // Boards with no answer are common, and should come from all along the walk.
        if found[kind] < wanted && (kind > 0 || random.random_ratio(1, 3)) {
            found[kind] += 1;
            cases.push(case);
        }
        if runs > MAX_RUNS {
            wanted = OF_EACH_KIND_IF_LARGE;
        }
        if found.iter().all(|&count| count >= wanted) {
            break;
        }
    }
    Ok(cases)
}

fn read(genre: &'static Genre, text: &str) -> Result<Puzzle> {
    Puzzle::parse(text, &[genre]).map_err(|mut error| {
        if let Unreadable::Text(error) = &mut error {
            error.line = error.line.max(2) - 1;
        }
        Error::from(error)
    })
}

/// Runs of digits, runs of small letters, and all other characters one by one; or else all between two spaces.
fn words(text: &str, are_whole: bool) -> Vec<String> {
    let joins = |a: &char, b: &char| {
        are_whole && !a.is_whitespace() && !b.is_whitespace()
            || a.is_ascii_digit() && b.is_ascii_digit()
            || a.is_lowercase() && b.is_lowercase()
    };
    text.chars().collect_vec().chunk_by(joins).map(String::from_iter).collect()
}

/// Moves a number up or down, swaps two words, or replaces one.
fn step(mut words: Vec<String>, pool: &[String], random: &mut Random) -> Vec<String> {
    let places = words.iter().positions(|word| !word.trim().is_empty()).collect_vec();
    let [here, there] = [(); 2].map(|()| places[random.random_range(0..places.len())]);
    let tag = words[here].trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
    match (random.random_range(0..5), words[here][..words[here].len() - tag.len()].parse::<u128>())
    {
        (0 | 1, Ok(number)) => {
            words[here] =
                number.saturating_add_signed([-2, -1, 1, 2][random.random_range(0..4)]).to_string()
                    + &tag
        }
        (2, _) => words.swap(here, there),
        (3, _) => words[here] = ".".into(),
        _ => words[here].clone_from(&pool[random.random_range(0..pool.len())]),
    }
    words
}
