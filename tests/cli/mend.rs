//! `generate --from`, and the same changes in `solve --why`.

use crate::*;

const OPEN: &str = "nurikabe\n. . . . .\n. 5 . . .\n. . . . .\n. . . 4 .\n. . . . .\n";

/// The words of a puzzle's first grid, each with its cell.
fn words(puzzle: &str) -> Vec<([usize; 2], &str)> {
    let rows = puzzle.lines().enumerate().skip(1).take_while(|(_, row)| !row.is_empty());
    rows.flat_map(|(row, text)| {
        (1..).zip(text.split_whitespace()).map(move |(col, word)| ([row, col], word))
    })
    .collect()
}

/// The cells that differ, once the mended puzzle is seen to be unique and to differ just where it says.
#[track_caller]
fn mend(draft: &str, options: &str) -> Vec<[usize; 2]> {
    let desk = Desk::with(&[("draft", draft)]);
    let record = desk.records(&format!("generate --from draft {options}"), 0).remove(0);
    let mended = text(&record["puzzle"]);
    let solution = second_opinion().solve(&mended.parse().unwrap()).unwrap();
    assert_eq!(
        (solution.status(), json!(solution.answer())),
        (Status::Unique, record["answer"].clone())
    );
    let changes = record["changes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|change| !text(&change["text"]).contains("given"));
    let differing = words(draft)
        .into_iter()
        .zip_eq(words(mended))
        .filter(|(a, b)| a != b)
        .map(|(a, _)| a.0)
        .collect_vec();
    assert_eq!(
        json!(differing),
        json!(changes.map(|change| &change["cell"]).dedup().collect_vec()),
        "{record}"
    );
    differing
}

#[test]
fn one_wrong_clue_takes_no_more_changes_than_made_it() {
    for (genre, most) in [
        ("kakuro", 2),
        ("nurikabe", 2),
        ("choco-banana", 1),
        ("knossos", 1),
        ("hitori", 1),
        ("masyu", 1),
        ("sudoku", 1),
        ("heyawake", 1),
        ("minesweeper", 1),
        ("slitherlink", 1),
        ("akari", 1),
    ] {
        for draft in suite::puzzles_of(&suite::small(&format!("{genre}-changed"))) {
            assert!((1..=most).contains(&mend(&draft, "").len()), "{draft}");
        }
    }
}

#[test]
fn drafts_with_many_answers_or_with_clues_that_touch_are_mended() {
    assert_eq!(mend(OPEN, "").len(), 1);
    // A 4x4 Sudoku needs four givens.
    assert_eq!(mend("sudoku\n. . . .\n. . . .\n. . . .\n. . . .", "").len(), 4);
    assert!(mend("nurikabe\n1 2 . .\n. . . .\n. . 1 1", "").len() <= 3);
    assert!(mend("magic-square\n. . .\n. . .\n. . .", "").len() <= 2);
    assert!(
        !Desk::new()
            .pipe("generate --from -", "hitori\n1 1\n1 1")
            .expect(0, "after")
            .stdout
            .contains('0')
    );
    assert!(mend(NURIKABE, "").is_empty());
}

#[test]
fn fixed_cells_stay() {
    assert!(
        mend(OPEN, "--fixed r1c1-r3c5,r5c1")
            .iter()
            .all(|&[row, col]| row > 3 && [row, col] != [5, 1])
    );
    assert!(mend(OPEN, "--fixed clues").iter().all(|cell| ![[2, 2], [4, 4]].contains(cell)));
    assert!(mend(OPEN, "--fixed blanks").iter().all(|cell| [[2, 2], [4, 4]].contains(cell)));
    // With no digit to be given, two sums change.
    assert_eq!(mend("kakuro\n\\ 5\\ 5\\\n\\5 . .\n\\5 . .", "--fixed blanks").len(), 2);

    let desk = Desk::with(&[("draft", OPEN), ("sum", "cryptarithm\nA + B = CD")]);
    desk.output("generate --from draft --fixed clues,blanks", 3, "is fixed");
    desk.output(
        "solve --why draft --fixed clues,blanks",
        0,
        "not mended: every cell that could change is fixed",
    );
    desk.output("generate --from draft --fixed r6c1", 2, "r6c1 is not on a board of 5x5");
    desk.output("generate --from draft --fixed A1", 2, "expected a cell such as r2c5");
    desk.output("generate --from sum", 2, "no clues that can be changed");
    desk.output("generate --from missing", 2, "missing");
}

#[test]
fn why_suggests_what_generate_makes() {
    let desk = Desk::with(&[("draft.txt", OPEN)]);
    let (suggested, made) = (
        &desk.records("solve --why draft.txt", 0)[0]["mend"],
        &desk.records("generate --from draft.txt", 0)[0],
    );
    assert_eq!([&suggested["changes"], &suggested["puzzle"]], [&made["changes"], &made["puzzle"]]);
    desk.output(
        "solve --why draft.txt",
        0,
        &format!("    {}\n", text(&made["changes"][0]["text"])),
    );
    desk.output("generate --from draft.txt --out-dir out", 0, "after 1 change");
    desk.output("check out/draft-mended.txt out/draft-mended.answer", 0, "");
}

#[test]
fn clues_in_the_margins_are_mended() {
    for (genre, most) in [("tents", 2), ("nonogram", 1)] {
        for draft in suite::puzzles_of(&suite::small(&format!("{genre}-changed"))) {
            let record =
                Desk::with(&[("draft", &draft)]).records("generate --from draft", 0).remove(0);
            let mended = second_opinion().solve(&text(&record["puzzle"]).parse().unwrap()).unwrap();
            assert_eq!(mended.status(), Status::Unique);
            assert!((1..=most).contains(&record["changes"].as_array().unwrap().len()), "{record}");
        }
    }
}
