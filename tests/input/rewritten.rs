//! Random boards of every genre, written in the standard form, as URLs, and in random notations.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::*;

type Rows = Vec<Vec<String>>;

pub struct Board {
    pub heading: String,
    pub grids: Vec<Rows>,
}

impl Board {
    pub fn text(&self) -> String {
        let grid = |rows: &Rows| rows.iter().map(|row| row.join(" ") + "\n").collect::<String>();
        format!("{}\n{}", self.heading, self.grids.iter().map(grid).collect::<Vec<_>>().join("\n"))
    }
}

fn fill(
    lengths: impl IntoIterator<Item = usize>,
    mut cell: impl FnMut(usize, usize) -> String,
) -> Rows {
    let row = |(row, length)| (0..length).map(|col| cell(row, col)).collect();
    lengths.into_iter().enumerate().map(row).collect()
}

/// The genres that are only a rule file share one reader, so each needs fewer boards.
pub fn tries(genre: &str, usual: usize) -> usize {
    let is_file = pencilsat_core::registry::find(genre).unwrap().samples.is_empty();
    if is_file { usual / 5 } else { usual }
}

/// A board that is well formed, with sides from `least` up. It need not have an answer.
pub fn board(genre: &str, least: usize, rng: &mut ChaCha8Rng) -> Board {
    let (rows, cols) = (rng.random_range(least..10), rng.random_range(least..10));
    let largest = *[9, 9, 40, 1200, 100_000].choose(rng).unwrap();
    let mut sparse = |lengths: Vec<usize>, least: usize, most: usize| {
        fill(lengths, |row, col| {
            if row + col == 0 || rng.random_bool(0.3) {
                rng.random_range(least..=most).to_string()
            } else {
                ".".into()
            }
        })
    };
    // Blocks of cells, numbered in reading order, with a clue in the first cell at most.
    let rooms = |cols: usize| {
        fill(vec![cols; rows], |row, col| (row / 2 * cols.div_ceil(3) + col / 3 + 1).to_string())
    };
    let in_corners = |clues: Rows| {
        let lengths: Vec<usize> = clues.iter().map(Vec::len).collect();
        fill(
            lengths,
            |row, col| if row % 2 + col % 3 == 0 { clues[row][col].clone() } else { ".".into() },
        )
    };
    let mut heading = genre.to_owned();
    let grids = match genre {
        "nurikabe" | "choco-banana" | "knossos" => vec![sparse(vec![cols; rows], 1, largest)],
        "sudoku" | "magic-square" => vec![sparse(vec![rows; rows], 1, rows)],
        "pair-sums" => vec![sparse(vec![cols, cols + 1], 1, cols)],
        "heyawake" => vec![in_corners(sparse(vec![cols; rows], 0, largest)), rooms(cols)],
        "killer-sudoku" => vec![in_corners(sparse(vec![rows; rows], 1, 45)), rooms(rows)],
        "hitori" => vec![fill(vec![cols; rows], |_, _| rng.random_range(1..=largest).to_string())],
        "masyu" => vec![fill(vec![cols; rows], |_, _| {
            [".", ".", "w", "b"].choose(rng).unwrap().to_string()
        })],
        "minesweeper" => vec![sparse(vec![cols; rows], 0, 8)],
        "slitherlink" | "akari" => vec![sparse(vec![cols; rows], 0, 4)],
        "tents" => vec![fill(vec![cols + 1; rows + 1], |row, col| match (row, col) {
            (0, 0) => "+".into(),
            (0, _) | (_, 0) => rng.random_range(0..=largest).to_string(),
            _ => [".", ".", "T"].choose(rng).unwrap().to_string(),
        })],
        "nonogram" => {
            let lengths = [rows, cols]
                .map(|lines| (0..lines).map(|_| rng.random_range(1..3)).collect::<Vec<_>>());
            let grids =
                lengths.map(|lengths| fill(lengths, |_, _| rng.random_range(1..20).to_string()));
            return Board { heading, grids: grids.into() };
        }
        "kakuro" => vec![kakuro(rows + 1, cols + 1, rng)],
        "hourglass" => {
            heading += &format!(" {largest}");
            vec![fill((1..=rows).rev().chain(2..=cols), |_, _| {
                rng.random_range(0..=largest).to_string()
            })]
        }
        "cryptarithm" => {
            let mut word = || (0..cols).map(|_| rng.random_range('A'..='H')).collect::<String>();
            vec![vec![vec![word(), "+".into(), word(), "=".into(), word()]]]
        }
        // Its example, with some clues copied to other cells.
        _ => {
            let example = pencilsat_core::registry::find(genre).unwrap().sample_texts().remove(0);
            let (first, grids) = example.split_once('\n').unwrap();
            let label = |word: &str| (word.as_bytes()[0] - b'a' + 1).to_string();
            let mut grids: Vec<Rows> = grids
                .split("\n\n")
                .map(|grid| {
                    grid.lines()
                        .map(|row| row.split_whitespace().map(String::from).collect())
                        .collect()
                })
                .collect();
            for rooms in grids.iter_mut().skip(1).filter(|grid| grid[0][0] == "a") {
                rooms
                    .iter_mut()
                    .flatten()
                    .filter(|word| word.starts_with(char::is_lowercase))
                    .for_each(|word| *word = label(word));
            }
            let (rows, cols) = (grids[0].len(), grids[0][0].len());
            let [near, far] = [0, rows - 1].map(|row| usize::from(grids[0][row][0] == "+"));
            let places = || {
                (near..rows - far)
                    .flat_map(move |row| (near..cols - far).map(move |col| (row, col)))
            };
            let clues: Vec<_> = places()
                .map(|(row, col)| grids[0][row][col].clone())
                .filter(|word| word != ".")
                .collect();
            let density = if least == 1 && rng.random() { 0.0 } else { 0.4 };
            for (row, col) in places() {
                let Some(clue) = clues
                    .choose(rng)
                    .filter(|_| grids[0][row][col] == "." && rng.random_bool(density))
                else {
                    continue;
                };
                let mut denser = Board { heading: first.into(), grids: grids.clone() };
                denser.grids[0][row][col].clone_from(clue);
                // Some genres refuse a clue in some places.
                if denser.text().parse::<Puzzle>().is_ok() {
                    grids = denser.grids;
                }
            }
            let bare = Board { heading, grids };
            let is_bare = bare.text().parse::<Puzzle>().is_ok();
            return if is_bare { bare } else { Board { heading: first.into(), ..bare } };
        }
    };
    // Without its size, a column of numbers is taken for packed rows.
    if cols == 1 && rows > 1 && grids[0].iter().all(|row| row.len() == 1) {
        heading += &format!(" {rows}x1");
    }
    Board { heading, grids }
}

fn kakuro(rows: usize, cols: usize, rng: &mut ChaCha8Rng) -> Rows {
    let mut is_white = |row, col| row > 0 && col > 0 && (row + col == 2 || rng.random_bool(0.7));
    let white: Vec<Vec<bool>> =
        (0..rows).map(|row| (0..cols).map(|col| is_white(row, col)).collect()).collect();
    fill(vec![cols; rows], |row, col| {
        let mut sum = |row: usize, col: usize| match white.get(row).and_then(|cells| cells.get(col))
        {
            Some(true) => rng.random_range(2..=45).to_string(),
            _ => String::new(),
        };
        if white[row][col] {
            ".".into()
        } else {
            format!("{}\\{}", sum(row + 1, col), sum(row, col + 1))
        }
    })
}

#[test]
fn every_genre_comes_back_from_its_text_and_its_url() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut with_urls = Vec::new();
    for genre in Puzzle::genres() {
        for _ in 0..tries(genre, 100) {
            let text = board(genre, 1, rng).text();
            let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}{error}"));
            properties::round_trips(&puzzle);
            if let Ok(url) = puzzle.url() {
                // Only these boards have their numbers in the first cells of their rooms.
                if genre == "heyawake" {
                    assert_eq!(url.parse::<Puzzle>().unwrap().to_string(), puzzle.to_string());
                }
                with_urls.push(genre);
            }
        }
    }
    with_urls.dedup();
    assert_eq!(
        with_urls.len(),
        pencilsat_core::registry::genres()
            .iter()
            .filter(|genre| genre.notation.pzpr.is_some())
            .count()
    );
}

/// The board in a notation that is chosen at random, but leaves no doubt.
pub fn rewrite(board: &Board, rng: &mut ChaCha8Rng) -> String {
    let genre = &*board.heading;
    let cells = pencilsat_core::registry::find(genre.split(' ').next().unwrap())
        .unwrap()
        .notation
        .loaded()
        .cells;
    let is_narrow = board.grids.iter().flatten().flatten().all(|cell| cell.len() == 1)
        && genre != "kakuro"
        && board.grids[0].len() > 2
        && !cells.has_letters;
    let separators = ["", " ", "   ", "\t", ",", ", ", ";", "|", " | "];
    let separator = *separators[usize::from(!is_narrow)..].choose(rng).unwrap();
    let is_clue = |text: &str| cells.symbols.iter().any(|symbol| symbol.is_written(text));
    let separator = if is_clue(separator.trim()) { " " } else { separator };
    let has_blanks = separator.contains(|c| c != ' ');
    let has_zero = pencilsat_core::registry::find(genre.split(' ').next().unwrap())
        .is_ok_and(|own| own.rule_file.is_some() && own.notation.cells.word("0").unwrap() == "0");
    let empties = ["", ".", "-", "_", "0"];
    let empty = *empties[usize::from(!has_blanks)
        ..5 - usize::from(
            has_zero
                || ["heyawake", "minesweeper", "tents", "slitherlink", "akari"].contains(&genre),
        )]
        .choose(rng)
        .unwrap();
    // Packed rows of dashes and black cells look like ruled lines.
    let has_black = board.grids[0].iter().flatten().any(|cell| cell == "#");
    let empty = if separator.is_empty() && has_black || is_clue(empty) { "." } else { empty };
    let black = *["\\", "#", "x", "*"].choose(rng).unwrap();
    let (slash, none) =
        *[("\\", ""), ("/", ""), ("/", "0"), ("-", ""), ("\\", "0")].choose(rng).unwrap();
    let quote = if separator.contains([',', ';']) && rng.random() { "\"" } else { "" };
    let cell = |cell: &String| {
        let or_none = |sum: &str| if sum.is_empty() { none.to_owned() } else { sum.to_owned() };
        let text = match cell.split_once('\\') {
            Some(("", "")) => black.into(),
            Some((down, across)) => format!("{}{slash}{}", or_none(down), or_none(across)),
            None => if cell == "." { empty } else { cell }.into(),
        };
        format!("{quote}{text}{quote}")
    };
    let frame = if separator.contains('|') { "|" } else { "" };
    let row = |row: &Vec<String>| {
        format!("{frame}{}{frame}\n", row.iter().map(cell).collect::<Vec<_>>().join(separator))
    };
    let grids: Vec<String> = board
        .grids
        .iter()
        .map(|rows| {
            match rows[0].len() == 1
                && rows[0][0].len() > 3
                && rows[0][0].starts_with(char::is_alphabetic)
            {
                // A section, which is no table.
                true => rows.iter().map(|row| row.join(" ") + "\n").collect(),
                false => rows.iter().map(row).collect(),
            }
        })
        .collect();

    let (rows, cols) = (board.grids[0].len(), board.grids[0][0].len());
    let sizes = [
        String::new(),
        format!("{rows} {cols}\n"),
        format!("{cols}x{rows}\n"),
        format!("rows: {rows}\ncolumns: {cols}\n"),
    ];
    let title = ["", "Puzzle 7 of 12\n\n", "# A remark, 2 x 2\n", &format!("{genre}\n")]
        .choose(rng)
        .unwrap()
        .to_string();
    let title = if genre.contains(' ') { format!("{genre}\n") } else { title };
    let text = format!("{title}{}{}", sizes.choose(rng).unwrap(), grids.join("\n"));
    let text = if rng.random() { text.to_uppercase() } else { text };
    text.replace('\n', ["\n", "\r\n"].choose(rng).unwrap())
}

#[test]
fn a_board_is_the_same_in_every_notation() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for genre in Puzzle::genres()
        .filter(|genre| !["pair-sums", "hourglass", "cryptarithm", "nonogram"].contains(genre))
    {
        for _ in 0..tries(genre, 300) {
            let board = board(genre, 4, rng);
            assert_read(&reader(genre), &board.text(), &[&rewrite(&board, rng)]);
        }
    }
}
