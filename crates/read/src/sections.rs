//! Files whose parts have headings, such as janko.at's `[problem]`, `[areas]` and `[solution]`, or a
//! plain `Solution:` below the grid.

use itertools::Itertools;

use crate::regions::starts_borders;
use crate::{Fault, Notation, Outline, Sheet, names, prose};

/// In the standard form, the line above a grid of given digits that is not the first grid.
pub const GIVENS: &str = "givens";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Problem,
    Regions,
    Givens,
    Borders,
    Layer,
    Solution,
    Moves,
    End,
}

fn section(line: &str) -> Option<Section> {
    let word = prose::words(line).exactly_one().ok().filter(|word| word.len() <= 10)?;
    let (numbers, is_bracketed) = (prose::numbers(line).count(), line.trim().starts_with('['));
    match &*word.to_lowercase() {
        _ if numbers > 1 || line.matches('.').count() > 1 => None,
        "problem" if numbers == 0 => Some(Section::Problem),
        "areas" | "rooms" | "regions" | "cages" => Some(Section::Regions),
        GIVENS => Some(Section::Givens),
        "solution" | "solutions" | "solved" | "answer" | "lösung" => Some(Section::Solution),
        "moves" if is_bracketed => Some(Section::Moves),
        "moves" | "end" => Some(Section::End),
        _ => None,
    }
}

pub fn is_solution_heading(line: &str) -> bool {
    section(line) == Some(Section::Solution)
}

/// The lines that matter to the table reader.
#[derive(Clone, Default)]
pub struct Parts<'a> {
    /// Lines that are known to be no rows. They may give the size.
    pub heading: Vec<&'a str>,
    /// The rows, and whatever else stands among them.
    pub body: Vec<&'a str>,
}

/// The lines of a puzzle's file, but for those after its `[end]`.
#[derive(Default)]
pub struct Sections<'a> {
    pub board: Parts<'a>,
    /// The headings of the board's sections.
    pub headings: Vec<&'a str>,
    /// A heading and the lines below it.
    pub givens: Option<(&'a str, Vec<&'a str>)>,
    pub borders: Option<(&'a str, Vec<&'a str>)>,
    /// The same for each further layer, with its name.
    pub layers: Vec<(&'static str, &'a str, Vec<&'a str>)>,
    pub solution: Vec<&'a str>,
    pub moves: Vec<&'a str>,
}

pub fn of_puzzle<'a>(lines: &[&'a str], notation: &Notation) -> Result<Sections<'a>, Fault<'a>> {
    let (mut found, mut regions, mut current) = (Sections::default(), Vec::new(), Section::Problem);
    let mut rest = lines;
    if let Some(start) = lines.iter().position(|line| section(line) == Some(Section::Problem)) {
        (found.board.heading, rest) = (lines[..start].to_vec(), &lines[start + 1..]);
        found.headings.push(lines[start]);
    }
    for (index, &line) in rest.iter().enumerate() {
        let starts_puzzle = || {
            let is_start = |word| prose::is_one_of(word, &["puzzle", "problem", "begin"]);
            prose::words(line).take(1).any(is_start)
        };
        // Where the first grid holds the givens, the word is only a title.
        let heading = section(line).filter(|&next| next != Section::Givens || notation.has_givens);
        let is_borders = notation.has_regions && starts_borders(&rest[index..]);
        let layer = notation.layers.iter().find(|layer| {
            !layer.name.is_empty() && names::is_short(line) && names::are_alike(layer.name, line)
        });
        // Above the grid, it is a title.
        let layer = layer.filter(|_| {
            found.board.body.iter().any(|line| !prose::is_remark(line) && !line.trim().is_empty())
        });
        found.layers.extend(layer.map(|layer| (layer.name, line, Vec::new())));
        let heading =
            layer.map(|_| Section::Layer).or(heading).or(is_borders.then_some(Section::Borders));
        current = heading.unwrap_or(current);
        match (current, heading.is_some()) {
            (Section::Problem, true) => return Err(second_puzzle(line)),
            (Section::Problem, false) => found.board.body.push(line),
            (Section::Regions, true) if !notation.has_regions => {
                let cause = "this genre has no regions: is it a `jigsaw-sudoku`, or another genre?";
                return Err(Fault::at(line, cause));
            }
            (Section::Regions, true) => {
                found.headings.push(line);
                regions.push(&line[..0]);
            }
            (Section::Regions, false) => regions.push(line),
            (Section::Givens, _) => match &mut found.givens {
                Some((_, rows)) => rows.push(line),
                None => found.givens = Some((line, Vec::new())),
            },
            _ if starts_puzzle() => return Err(second_puzzle(line)),
            (Section::Borders, _) => match &mut found.borders {
                Some((_, rows)) => rows.push(line),
                None => found.borders = Some((line, Vec::new())),
            },
            (Section::Layer, true) => {}
            (Section::Layer, false) => {
                found.layers.last_mut().into_iter().for_each(|own| own.2.push(line))
            }
            (Section::Solution, _) => found.solution.push(line),
            (Section::Moves, _) => found.moves.push(line),
            (Section::End, _) => {}
        }
    }
    found.board.body.append(&mut regions);
    // In a spreadsheet, one blank row parts a list from the board. More are rows of the board, unless that ends in labels.
    if found.borders.is_some() || !found.layers.is_empty() {
        let body = &mut found.board.body;
        let is_blank = |line: &&&str| line.trim_matches([' ', '\t', ',', ';', '"', '|']).is_empty();
        let blank = body.iter().rev().take_while(is_blank).count();
        let bare = body.iter().rev().take_while(|line| line.trim_matches(' ').is_empty()).count();
        body.truncate(
            body.len() - if notation.has_regions { blank } else { bare.max(1).min(blank) },
        );
    }
    Ok(found)
}

/// A solution may be drawn in any way. If it has the board's width, it must also have its height:
/// more rows are another puzzle, and fewer may be the end of this one.
pub fn set_solution_aside<'a>(
    sheet: &mut Sheet<'a>,
    solution: &[&'a str],
    outline: Outline,
) -> Result<(), Fault<'a>> {
    let board = sheet.shape();
    let is_row = |line: &&&str| {
        let is_sentence =
            prose::is_prose(line) && prose::has_long_word(line) && line.trim().contains(' ');
        prose::width(line) == board.cols
            && !prose::is_drawing(line)
            && !prose::is_remark(line)
            && !is_sentence
    };
    let rows = solution.iter().skip(1).filter(is_row).count();
    // Rows that are all blank or all black look drawn, and so were not counted.
    let drawn = solution.iter().filter(|line| prose::is_drawing(line) && !line.trim().is_empty());
    let is_grid = !matches!(outline, Outline::Ragged | Outline::Equation) && board.cols > 2;
    if is_grid && rows > 0 && !(rows..=rows + drawn.count()).contains(&board.rows) {
        let cause = format!(
            "{rows} rows follow this heading, but the board has {}: give each puzzle a file of its own",
            board.rows
        );
        return Err(Fault::at(solution[0].trim(), cause));
    }
    sheet.set_aside.extend(solution);
    Ok(())
}

/// An answer is the solution's section, if there is one.
pub fn of_answer<'a>(lines: &[&'a str]) -> Parts<'a> {
    let start = lines.iter().position(|line| is_solution_heading(line));
    let rest = lines[start.map_or(0, |at| at + 1)..].iter().copied();
    let body =
        rest.take_while(|line| !matches!(section(line), Some(Section::Moves | Section::End)));
    Parts { heading: Vec::new(), body: body.collect() }
}

fn second_puzzle(line: &str) -> Fault<'_> {
    Fault::at(line, "a second puzzle starts here: give each a file of its own")
}
