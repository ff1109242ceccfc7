//! Something stray anywhere in a good file gives the same puzzle or a refusal, and never another puzzle.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::rewritten::{board, rewrite, tries};
use crate::*;

const WORDS: [&str; 12] =
    ["7", "12", "whte", "four", "4or5", "r1c2=3", "a=6", "?!", "(3)", "1.5", "+2", "#N/A"];

/// What parts the cells of a row.
fn separator(row: &str) -> &'static str {
    [" | ", "|", ", ", ",", ";", "\t", " "].into_iter().find(|gap| row.contains(gap)).unwrap_or("")
}

/// The lines with one thing added. A well-formed row or clue that is added to a board of no stated
/// size makes a good file of another puzzle, so each stray is marked in some way: it makes a row too
/// long, it is no cell, or it stands apart.
fn with_stray(lines: &[&str], rows: &[&str], width: usize, rng: &mut ChaCha8Rng) -> String {
    let (row, word) = (*rows.choose(rng).unwrap(), *WORDS.choose(rng).unwrap());
    let (gap, at) = (separator(row), rng.random_range(0..=lines.len()));
    let itself = lines.iter().position(|line| line.as_ptr() == row.as_ptr());
    let index = itself.or(lines.iter().rposition(|&line| line == row)).unwrap();
    let mut lines: Vec<String> = lines.iter().map(|&line| line.into()).collect();
    let mut cells: Vec<&str> = row.split(gap).collect();
    let place = rng.random_range(0..cells.len());
    let labels = |row: &&str| row.replace(|c: char| !" ,;|\t\"".contains(c), "K");
    match rng.random_range(0..7) {
        0 => lines.insert(at, word.into()),
        1 => {
            cells.insert(place, word);
            lines[index] = cells.join(gap);
        }
        2 => {
            cells[place] = WORDS[2..].choose(rng).unwrap();
            lines[index] = cells.join(gap);
        }
        3 => lines.insert(at, format!("{row}{gap}{word}{gap}{word}")),
        // Rows that make one square are taken as that, whatever blank lines stand among them.
        4 if rows.len() + 1 != width => lines.push(format!("\n{row}")),
        5 => {
            // Where `-` is an empty cell, a line of dashes would be a good row.
            let rule = if rows.concat().contains('-') { "======" } else { "------" };
            let parting = *["", "\n\n", rule, "The next one"].choose(rng).unwrap();
            let other: Vec<&str> = rows.iter().rev().copied().collect();
            lines.push(format!("{parting}\n{}", other.join("\n")));
        }
        _ => lines
            .insert(at, format!("\n{}\n", rows.iter().map(labels).collect::<Vec<_>>().join("\n"))),
    }
    lines.join("\n")
}

/// Checks many strays in one good text, and returns how many were refused.
fn check(reader: &Reader, text: &str, rows: &[&str], rng: &mut ChaCha8Rng) -> usize {
    let expected = reader.parse(text).unwrap_or_else(|error| panic!("{text}\n{error}")).to_string();
    let width = expected.lines().nth(1).unwrap().split(' ').count();
    let is_refused = |_: &usize| {
        let changed = with_stray(&text.lines().collect::<Vec<_>>(), rows, width, rng);
        let Ok(puzzle) = reader.parse(&changed) else { return true };
        assert!(
            puzzle.to_string() == expected,
            "{changed}\nis misread as\n{puzzle}\nand not\n{expected}"
        );
        false
    };
    (0..20).filter(is_refused).count()
}

#[test]
fn in_a_table() {
    let rng = &mut ChaCha8Rng::seed_from_u64(11);
    let rounds = 25 * std::env::var("PENCILSAT_SOAK").map_or(1, |times| times.parse().unwrap());
    for genre in Puzzle::genres().filter(|genre| {
        !["pair-sums", "hourglass", "cryptarithm", "nonogram", "kenken"].contains(genre)
    }) {
        // Among fewer rows, one that is too long does not stand out.
        if board(genre, 4, rng).grids[0].len() < 4 {
            continue;
        }
        let (mut refused, rounds) = (0, tries(genre, rounds));
        for _ in 0..rounds {
            let board = board(genre, 4, rng);
            for text in [board.text(), rewrite(&board, rng)] {
                // Any word is a label, so only the clues can show a slip.
                let height = board.grids[0].len();
                let below = board.grids[1..].iter().map(|grid| grid.len() + 1).sum();
                let rows: Vec<&str> = text.lines().rev().skip(below).take(height).collect();
                refused += check(&reader(genre), &text, &rows, rng);
            }
        }
        assert!(refused >= 20 * rounds, "{genre}: {refused}");
    }
}

#[test]
fn in_any_other_form() {
    let rng = &mut ChaCha8Rng::seed_from_u64(12);
    let line = "12.......".repeat(9);
    let sdk = format!("[Puzzle]\n{}", "1.2......\n".repeat(9));
    let texts = [
        "pair-sums\n. 5 .\n1 . . 2",
        "hourglass 16\n2 6 1\n3 4\n8\n2 4\n1 1 5",
        "cryptarithm\nSOLVE + LOOPS = PENCIL",
        "cryptarithm\n   SOLVE\n+  LOOPS\n--------\n  PENCIL",
        "https://puzz.link/p?nurikabe/3/3/3k1g1",
        "pzprv3\nnurikabe\n2\n3\n3 . .\n. . 1",
        "pzprv3\nhitori\n2\n3\n1 2 3\n3 3 1\n. . .\n. # .",
        "3x2:WdB",
        "12.. aaaa\n...2 bbbb\n..4. cccc\n.3.. dddd\na=10 b=10 c=10 d=10",
        &line,
        &sdk,
    ];
    for text in texts {
        let expected = text.parse::<Puzzle>().unwrap().to_string();
        let lines: Vec<&str> = text.lines().collect();
        let strays = [
            "Four",
            "4or5?",
            "1.5",
            "× Q Q!",
            ". 2 . 1 . 3 .",
            "ABBA\nABBA\nBAAB\nBAAB",
            "\n1 2 3\n3 1 2\n2 3 1",
        ];
        for (at, stray) in (0..=lines.len()).flat_map(|at| strays.map(|stray| (at, stray))) {
            let mut changed: Vec<String> = lines.iter().map(|&line| line.into()).collect();
            match changed.get_mut(at).filter(|_| rng.random()) {
                Some(line) => *line += &format!(" {stray}"),
                None => changed.insert(at, stray.into()),
            }
            let changed = changed.join("\n");
            let found = changed.parse::<Puzzle>().map(|puzzle| puzzle.to_string());
            assert!(
                found.as_ref().ok().is_none_or(|found| *found == expected),
                "{changed}\n{found:?}"
            );
            // A second grid is never passed over.
            assert!(found.is_err() || !stray.contains('\n'), "{changed}");
        }
    }
}

/// Each of these was found by a longer run of the tests above.
#[test]
fn rare_strays_are_refused() {
    for (genre, text) in [
        ("masyu", "four w w . b\n. . b b\n. . w w"),
        ("masyu", "wb..w\n#N/A.bbbw\nw.bww"),
        ("masyu", "rows: 2\ncolumns: 3\n\t\t\nw\t\tb\n\n\tw\t"),
        ("sudoku", "1\t\t\t\n\t\t2\t\n3\n\t1\t\t\n\t\t\t4"),
        ("nurikabe", "3 3\n1\t\t\n7\n\t2\t\n\t\t"),
        ("nurikabe", "|8||5|\n||8||\nwhte||5|||"),
        (
            "magic-square",
            "Puzzle 7\n\n|1 | 4 |  | |\n| | 1 |  | |\n|4 |  | 4 | |\n| |  | 4or5 |  | |",
        ),
        // A word in a packed row.
        ("nurikabe", "1.2.\n..3.\n.1..\nfour..2"),
        ("masyu", "bfourww__w\nw___bbw\n_b___w_"),
        // A row that passes for a size, or for a total.
        ("sudoku", "4,4,,\n,4,,1\n1,,,4\n3,1,,\n\n,4,,1"),
        ("nurikabe", "8 _ (3) _ 4\n5 _ 2 7\n_ _ _ _\n4 _ _ _"),
        ("masyu", "_ _ 12 _ w _\n_ w _ b _\n_ w b _ w\nb _ _ b _"),
        ("minesweeper", "_,7,_,7,7\n2x3\n8,_,4\n2,_,_"),
        ("slitherlink", "4 4\n3\t7\t\t\t\n\t\t\t\n\t1\t\t\n\t\t\t"),
        // Blanks that make up for a row too many, or for one that is too long.
        ("minesweeper", "4x5\n8\t\t\t\n\t\t1\t\n7\n\t2\t\t\n\t\t\t\n\t\t\t"),
        ("tents", "3x4\n+\t1\t0\n1\t\tT\n7\n0\t\t\n0\t\t"),
        ("tents", "+\t1\t0\n1\t\tT\n0\t\t\n7"),
        ("tents", "+\t1\t7\t0\n1\t\tT\n0\t\t\n0\tT\t"),
        ("nurikabe", "2 3\n1,,\n,2,\n\n,,"),
        ("killer-sudoku", "9\t\t\n\t\t\n7\n\t\t\n\n1\t1\t1\n1\t1\t1\n2\t2\t2"),
        ("kakuro", "x\t3/\t4/\n/3\t-\t-\n/4\t-\t-\t7\t7\nx\tx\tx"),
    ] {
        assert!(reader(genre).parse(text).is_err(), "{text}");
    }
}
