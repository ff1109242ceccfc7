//! `solve --why`.

use crate::*;

fn why(puzzle: &str, code: i32) -> Value {
    let desk = Desk::new();
    desk.write("draft", puzzle);
    desk.records("solve --why draft", code)[0]["why"].take()
}

fn has_answer(puzzle: &str) -> bool {
    second_opinion().solve_first(&puzzle.parse().unwrap()).unwrap().answer().is_some()
}

/// The stored corner cases of all genres that have this status.
fn corner_cases(status: &str) -> Vec<String> {
    let files = ["corners-kakuro-nurikabe.jsonl", "corners-other.jsonl"];
    let cases =
        files.iter().flat_map(|name| json_lines(&fs::read_to_string(fixture(name)).unwrap()));
    cases
        .filter(|case| case["status"] == status)
        .map(|case| text(&case["puzzle"]).to_owned())
        .collect()
}

/// The puzzle without one clue of a conflict.
fn without(puzzle: &str, clue: &Value) -> String {
    let mut lines = puzzle
        .lines()
        .map(|line| line.split_whitespace().map(str::to_owned).collect_vec())
        .collect_vec();
    let [row, col] = [0, 1].map(|axis| clue["cell"][axis].as_u64().unwrap() as usize);
    let keeps_its_place = ["nurikabe", "knossos"].contains(&lines[0][0].as_str());
    let cell = &mut lines[row][col - 1];
    *cell = match (text(&clue["clue"]).split_once(' '), cell.split_once('\\')) {
        (Some((sum, "down")), Some((down, across))) if sum == down => format!("\\{across}"),
        (Some((sum, "across")), Some((down, across))) if sum == across => format!("{down}\\"),
        _ => {
            assert_eq!(clue["clue"], *cell);
            if keeps_its_place { "?" } else { "." }.to_owned()
        }
    };
    lines.iter().map(|line| line.join(" ")).join("\n")
}

#[test]
fn a_conflict_has_no_answer_and_needs_each_of_its_clues() {
    let mut drafts = corner_cases("unsat");
    for genre in ["kakuro", "nurikabe", "choco-banana", "knossos", "hitori", "masyu", "sudoku"] {
        drafts.extend(suite::puzzles_of(&suite::small(&format!("{genre}-changed"))));
    }
    drafts.extend(
        [
            "heyawake\n2 . 2\n. . .\n\na a b\na a b",
            "killer-sudoku\n3 . 3 .\n. . . .\n. . . .\n7 . . .\n\na a b b\n. . . .\n. . . .\nc c . .",
            "magic-square\n1 . .\n. 5 .\n. . 9",
            "pair-sums\n3 .\n. 4 .",
        ]
        .map(String::from),
    );
    let mut named = 0;
    for draft in drafts {
        let why = why(&draft, 1);
        let Some(clues) = why["conflict"].as_array() else {
            assert!(draft.starts_with("hourglass") || draft.starts_with("cryptarithm"), "{draft}");
            continue;
        };
        let reduced = text(&why["puzzle"]);
        assert!(why["complete"] == true && !has_answer(reduced), "{draft}");
        assert!(clues.iter().all(|clue| has_answer(&without(reduced, clue))), "{draft}\n{why}");
        named += clues.len();
    }
    assert!(named > 40, "only {named} clues were named");
}

#[test]
fn the_clues_are_named_in_words() {
    let desk = Desk::new();
    for (draft, expected) in [
        ("kakuro\n\\ 4\\ 16\\\n\\3 . .\n\\17 . .", "    16 down at r1c3\n    3 across at r2c1\n"),
        (
            "nurikabe\n1 . . . 1\n. . . . .\n. . 4 . 2\n. . . . .\n2 . . . 1",
            "others say:\n    2 at r3c5\n",
        ),
        ("nurikabe\n1 2\n. .", "the layout of the board allows no answer"),
        ("cryptarithm\nA + A = AA", "cryptarithm has no clues that can be left out"),
    ] {
        desk.write("draft", draft);
        desk.output("solve --why draft", 1, expected);
    }
}

#[test]
fn the_open_cells_are_those_in_which_the_answers_differ() {
    let mut drafts = corner_cases("multiple");
    drafts.extend(suite::puzzles_of(
        "--family kakuro-planted:size=6x6,givens=15 --family nurikabe-planted:size=7x7 --count 6",
    ));
    let mut compared = 0;
    for draft in drafts {
        let (puzzle, mut answers) = (draft.parse::<Puzzle>().unwrap(), Vec::new());
        let count = Solver::new()
            .for_each_answer(&puzzle, 2000, |answer| answers.push(answer.rows()))
            .unwrap();
        // In the other genres, a word of an answer's text is not a slot.
        if !count.is_exact()
            || answers.len() < 2
            || ["knossos", "masyu", "hourglass", "cryptarithm"].contains(&puzzle.genre())
        {
            continue;
        }
        let words = |rows: &[String]| {
            let rows = (1..).zip(rows).flat_map(|(row, text)| {
                (1..).zip(text.split(' ')).map(move |(col, word)| ([row, col], word.to_owned()))
            });
            rows.collect_vec()
        };
        let first = words(&answers[0]);
        let differing =
            answers.iter().flat_map(|answer| words(answer)).filter(|word| !first.contains(word));
        let open: Vec<[usize; 2]> = differing.map(|(cell, _)| cell).sorted().dedup().collect();
        assert_eq!(why(&draft, 0)["cells"], json!(open), "{draft}");
        compared += 1;
    }
    assert!(compared >= 15, "only {compared} drafts were compared");
}

#[test]
fn edges_rows_and_letters_can_be_open_too() {
    assert_eq!(why("knossos\n6 . 6\n. 6 .", 0)["open"].as_array().map(Vec::len), Some(7));
    assert_eq!(why("hourglass 12\n2 2\n8\n2 4", 0)["open"], json!(["row1"]));
    assert_eq!(why("cryptarithm\nA + B = CD", 0)["open"], json!(["A", "B", "D"]));
}

#[test]
fn shared_cells_are_drawn_and_open_ones_marked() {
    let desk = Desk::new();
    desk.write("fine", "nurikabe\n3 . .\n. . .\n1 . 1");
    desk.write("open", "nurikabe\n2 .\n. .");
    desk.output("solve --why open", 0, "│ 2 [ ]│\n│[ ]███│");
    desk.output(
        "solve --why open",
        0,
        "the answers differ in 2 cells, and all share the other 2\n  open: r1c2 r2c1\n",
    );
    assert!(desk.records("solve --why fine", 0)[0].get("why").is_none());
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let desk = Desk::new();
    // Deduction finds two answers with no formula, which is then over the limit.
    desk.write("draft", "nurikabe\n. . . .\n. 3 . .\n. . . .\n. . . 3");
    let printed = desk.output("solve --why --max-clauses 1 draft", 3, "are not settled; gave up");
    assert!(!printed.contains('█'), "{printed}");
    assert_eq!(desk.records("solve --why --max-clauses 1 draft", 3)[0]["why"]["complete"], false);
}
