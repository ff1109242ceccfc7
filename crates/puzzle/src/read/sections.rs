//! Files whose parts have headings, such as janko.at's `[problem]`, `[areas]` and `[solution]`, or a
//! plain `Solution:` below the grid.

use itertools::Itertools;

use super::{Fault, prose};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Problem,
    Regions,
    Solution,
    Other,
}

fn section(line: &str) -> Option<Section> {
    let word = prose::words(line).exactly_one().ok().filter(|word| word.len() <= 10)?;
    match &*word.to_lowercase() {
        "problem" if prose::numbers(line).next().is_none() => Some(Section::Problem),
        "areas" | "rooms" | "regions" | "cages" => Some(Section::Regions),
        "solution" | "solutions" | "solved" | "answer" | "lösung" => Some(Section::Solution),
        "moves" | "end" => Some(Section::Other),
        _ => None,
    }
}

/// The lines that matter to a reader.
pub struct Parts<'a> {
    /// Lines that are known to be no rows. They may give the size.
    pub heading: Vec<&'a str>,
    /// The rows, and whatever else stands among them.
    pub body: Vec<&'a str>,
}

pub fn of_puzzle<'a>(lines: &[&'a str], has_regions: bool) -> Result<Parts<'a>, Fault<'a>> {
    let start = lines.iter().position(|line| section(line) == Some(Section::Problem));
    let (heading, rest) = start.map_or((&[][..], lines), |at| (&lines[..at], &lines[at + 1..]));
    let (mut body, mut regions, mut current) = (Vec::new(), Vec::new(), Section::Problem);
    for &line in rest {
        let starts_puzzle = || {
            prose::words(line)
                .take(1)
                .any(|word| prose::is_one_of(word, &["puzzle", "problem", "begin"]))
        };
        match (section(line), current) {
            (Some(Section::Problem), _) => return Err(second_puzzle(line)),
            (Some(Section::Regions), _) if !has_regions => {
                return Err(Fault::at(line, "this genre has no regions: is it a variant?"));
            }
            (Some(Section::Regions), _) => {
                current = Section::Regions;
                regions.push(&line[..0]);
            }
            (Some(next), _) => current = next,
            (None, Section::Problem) => body.push(line),
            (None, Section::Regions) => regions.push(line),
            (None, _) if starts_puzzle() => return Err(second_puzzle(line)),
            (None, _) => {}
        }
    }
    body.append(&mut regions);
    Ok(Parts { heading: heading.to_vec(), body })
}

/// An answer is the solution's section, if there is one.
pub fn of_answer<'a>(lines: &[&'a str]) -> Parts<'a> {
    let start = lines.iter().position(|line| section(line) == Some(Section::Solution));
    let rest = &lines[start.map_or(0, |at| at + 1)..];
    let body = rest.iter().copied().take_while(|line| section(line) != Some(Section::Other));
    Parts { heading: Vec::new(), body: body.collect() }
}

fn second_puzzle(line: &str) -> Fault<'_> {
    Fault::at(line, "a second puzzle starts here: give each a file of its own")
}
