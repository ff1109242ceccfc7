//! `.xlsx` and `.ods` files.

mod files;

use files::{archive, ods, xlsx};

use crate::*;

/// Each id with its puzzle or its error, which must be the same for both formats.
fn read(reader: &Reader, sheets: &[(&str, &str)]) -> Vec<(String, String)> {
    let [first, second] = [xlsx(sheets), ods(sheets)].map(|bytes| {
        let text = |puzzle: Result<Puzzle, pencilsat::Error>| {
            puzzle.map_or_else(|error| error.to_string(), |puzzle| puzzle.to_string())
        };
        reader.read("w", &bytes[..]).map(|(id, puzzle)| (id, text(puzzle))).collect::<Vec<_>>()
    });
    assert_eq!(first, second);
    first
}

/// The puzzle or the error of a workbook with one sheet.
fn only(reader: &Reader, rows: &str) -> String {
    read(reader, &[("Sheet1", rows)]).swap_remove(0).1
}

#[track_caller]
fn assert_starts(found: String, start: &str) {
    assert!(found.starts_with(start), "{found}");
}

#[test]
fn each_genre_comes_back_from_a_sheet() {
    for puzzle in examples() {
        let text = puzzle.to_string();
        let sheet = [("Sheet1", &*text.replace(' ', ","))];
        // A board with no dot does not show where it ends.
        let shape = puzzle.0.shape();
        let sized = reader("").size(shape.rows, shape.cols);
        let found = read(&reader(""), &sheet).remove(0).1;
        match found.contains("give the size") && !text.contains('.') {
            true => assert_eq!(read(&sized, &sheet)[0].1, text),
            false => assert_eq!(found, text),
        }
    }
}

#[test]
fn a_board_of_blank_cells_needs_its_size_unless_it_is_a_sudoku() {
    let sheet = [("Nurikabe", ",,\n,2,\n,,")];
    assert!(read(&reader(""), &sheet)[0].1.contains("the board may be larger: give the size"));
    assert_eq!(read(&reader("").size(3, 3), &sheet)[0].1, "nurikabe\n. . .\n. 2 .\n. . .\n");
    let expected = "sudoku\n1 . . 4\n. . 1 .\n. . . .\n4 . . 1\n";
    for rows in ["1,,,4\n,,1\n\n4,,,1", "My first\n\n,1,,,4\n,,,1\n\n,4,,,1"] {
        assert_eq!(read(&reader("sudoku"), &[("Sheet1", rows)])[0].1, expected);
    }
    assert!(
        read(&reader("sudoku"), &[("Sheet1", "1,,3\n,,1\n2,,\n,,")])[0].1.contains("give the size")
    );
}

#[test]
fn each_sheet_is_a_puzzle_but_for_a_solution() {
    let sheets = [
        ("One", "1,2"),
        ("Empty", ""),
        ("Notes", "Made in 2025,by me"),
        ("Two", "2,1"),
        ("Solution", "#,."),
    ];
    let expected = [("w:One", "hitori\n1 2\n"), ("w:Two", "hitori\n2 1\n")];
    assert_eq!(
        read(&reader("hitori"), &sheets),
        expected.map(|(id, text)| (id.into(), text.into()))
    );
}

#[test]
fn a_hidden_sheet_is_passed_over() {
    let sheets = [("Draft (hidden)", "1,1"), ("Final", "1,2")];
    assert_eq!(read(&reader("hitori"), &sheets), [("w".into(), "hitori\n1 2\n".into())]);
    let bytes = ods(&sheets);
    let reading = reader("hitori").readings("w", &bytes[..]).next().unwrap().1.unwrap();
    assert_eq!(reading.passed_over()[0].text(), "the hidden sheet Draft (hidden)");
}

#[test]
fn a_cell_is_never_split_or_joined() {
    let board = "nurikabe\n2 . .\n. . .\n2 . .\n";
    assert_eq!(only(&reader("nurikabe").size(3, 3), "2\n\n2"), board);
    assert_starts(only(&reader("nurikabe"), "2 .,.\n. .,.\n2 .,."), "cell A1: ");
    assert_starts(only(&reader("nurikabe"), ".,.,.\n.,1;2,.\n.,.,."), "cell B2: ");
    // One column may hold text that was pasted in.
    for rows in ["2 . .\n. . .\n2 . .", ",2..\n,...\n,2..", "2 . .¶. . .¶2 . .", "0200\n0000"] {
        let expected = if rows.starts_with('0') { "nurikabe\n. 2 . .\n. . . .\n" } else { board };
        assert_eq!(only(&reader("nurikabe"), rows), expected);
    }
}

#[test]
fn a_cell_whose_value_is_not_known_is_refused() {
    for (cell, cause) in [
        ("{formula}", "its formula has no stored value"),
        ("{error}", "it holds the error `#DIV/0!`"),
        ("6.014e80", "a spreadsheet keeps only 15 digits of a number"),
        ("3{concealed}", "its format does not show its value"),
        ("{date}", "the spreadsheet has made a date or a time of this"),
        ("3{covered}", "a merged cell covers this part of the board"),
        ("{covered}", "a merged cell covers this part of the board"),
    ] {
        let rows = format!("1,,,4\n,,1,\n,{cell},,\n4,,,1");
        assert_starts(only(&reader("sudoku"), &rows), &format!("cell B3: {cause}"));
    }
    let cause = "cell A3: this part of the board is hidden";
    assert_starts(only(&reader("sudoku"), "1,,,4\n,,1,\n{hidden},,,\n4,,,1"), cause);
    assert_starts(only(&reader("nurikabe"), "102\n300"), "cell A1: a spreadsheet drops the zeros");
    assert_starts(
        only(&reader("nurikabe").size(3, 3), ",whte\n1\n,,2"),
        "cell B1: `whte` is no cell",
    );
}

#[test]
fn a_cell_is_read_as_it_is_shown() {
    let rows = "My first,{covered}\n1,0{concealed},.\n.,2{computed},0\n{date}";
    assert_eq!(only(&reader("slitherlink"), rows), "slitherlink\n1 . .\n. 2 0\n");
    assert_eq!(only(&reader("nurikabe"), "2{padded}\n100{padded}"), "nurikabe\n. . . 2\n. 1 . .\n");
}

#[test]
fn what_other_programs_store_for_no_value_is_refused() {
    let sheet = [("Sudoku", "1,,,4\n,,1,\n,0{computed},,\n4,,,1")];
    let cause = |bytes: Vec<u8>| reader("").read("w", &bytes[..]).next().unwrap().1.unwrap_err();
    let uncalculated =
        files::edited(&xlsx(&sheet), "</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>");
    assert_starts(cause(uncalculated).to_string(), "cell B3: its formula has no stored value");
    let failed = files::edited(&ods(&sheet), "<text:p>0<", "<text:p>Err:502<");
    assert_starts(cause(failed).to_string(), "cell B3: it holds the error `Err:502`");
}

#[test]
fn a_colour_is_never_lost_silently() {
    let cause = "cell C1: only its colour tells it from A1: write what the colour stands for";
    assert_starts(only(&reader("akari"), ".,1{black},{black}\n.,.,."), cause);
    let plain = only(&reader("akari").plain_rules(true), ".,1{black},{black}\n.,.,.");
    assert_eq!(plain, "akari\n. 1 .\n. . .\n");
    // In a row and a column that have no text, and so are not stored.
    let beyond = only(&reader("akari").size(3, 3), "My first\n,1\n\n,,{black}");
    assert_starts(beyond, "cell C4: only its colour tells it from A2");

    let diagonal = "1{black},,,\n,{black},,\n,,{black},\n,,,1{black}";
    let cause = "cell B2: only its colour tells it from B1, which may ask for other rules";
    assert_starts(only(&reader("sudoku"), diagonal), cause);
}

#[test]
fn colours_that_only_decorate_are_harmless() {
    let walls = "Akari{black},{black}\n.{white},1{black},#{black}\n.,.,.";
    assert_eq!(only(&reader(""), walls), "akari\n. 1 #\n. . .\n");
    let boxes = "1{black},{black},,4\n{black},{black},1,\n,1,{black},{black}\n4,,2{black},{black}";
    assert_eq!(only(&reader("sudoku"), boxes), "sudoku\n1 . . 4\n. . 1 .\n. 1 . .\n4 . 2 .\n");
}

#[test]
fn a_variant_may_be_named_by_a_cell_a_sheet_or_the_notes() {
    let board = "1,,,\n\n\n,,,1";
    let titled = format!(",,Argyle Sudoku\n{board}");
    for (sheets, start) in [
        (&[("Sheet1", &*titled)][..], "cell C1: `Argyle` may ask"),
        (&[("Argyle Sudoku", board)], "the sheet \"Argyle Sudoku\": `Argyle` may ask"),
        (&[("Sudoku X", board)], "the sheet's name: the variant `X`"),
        (
            &[("One", board), ("Notes", "Equal digits may not touch")],
            "the sheet \"Notes\": `touch`",
        ),
    ] {
        assert_starts(read(&reader("sudoku"), sheets).swap_remove(0).1, start);
        assert_starts(
            read(&reader("sudoku").plain_rules(true), sheets).swap_remove(0).1,
            "sudoku\n1 .",
        );
    }
}

#[test]
fn an_answer_that_is_shaded_by_colour_is_refused() {
    let answer = |bytes: Vec<u8>| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("w");
        std::fs::write(&path, bytes).unwrap();
        let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_pencilsat"));
        let ran = check.args(["check", "--genre", "hitori"]).args([&path, &path]).output().unwrap();
        (ran.status.code(), String::from_utf8(ran.stderr).unwrap())
    };
    for write in [xlsx, ods] {
        let with = |solution| answer(write(&[("One", "1,1\n2,3"), ("Solution", solution)]));
        assert_eq!(with("#{black},1\n2,3").0, Some(0));
        let (code, message) = with("1{black},1\n2,3");
        assert!(code == Some(2) && message.contains("write `#` in each shaded cell"), "{message}");
    }
}

#[test]
fn what_is_no_workbook_is_named() {
    let whole = xlsx(&[("Sheet1", "1")]);
    let far = xlsx(&[("Sheet1", &format!("1{}{}1", "\n".repeat(300_000), ",".repeat(25)))]);
    let cases = [
        (&whole[..whole.len() / 2], "the workbook is damaged"),
        (&archive([("a.txt".into(), "hitori\n1".into())]), "unpack it"),
        (b"\xd0\xcf\x11\xe0", "save it as `.xlsx`"),
        (&far, "the sheet reaches row 300001"),
        (&files::edited(&whole, "</worksheet>", ""), "the workbook is damaged"),
        (&files::edited(&whole, "r='A1'", "r='1A'"), "there is no cell 1A"),
    ];
    for (bytes, words) in cases {
        let error = reader("hitori").read("w", bytes).next().unwrap().1.unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
