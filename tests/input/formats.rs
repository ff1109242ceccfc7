//! The formats of other programs, and the notations that only some genres have.

use pencilsat::{Solver, Status};

use crate::*;

fn example(genre: &str) -> Puzzle {
    examples().find(|puzzle| puzzle.genre() == genre).unwrap()
}

fn packed(text: &str) -> String {
    text.chars().filter(|c| c.is_ascii_digit() || *c == '.').collect()
}

fn answer(puzzle: &Puzzle) -> String {
    let solution = Solver::new().solve(puzzle).unwrap();
    assert_eq!(solution.status(), Status::Unique, "{puzzle}");
    solution.answer().unwrap().to_string()
}

#[test]
fn a_sudoku_on_one_line_may_have_company() {
    let puzzle = example("sudoku");
    let (line, solution) = (packed(&puzzle.to_string()), packed(&answer(&puzzle)));
    let zeros = line.replace('.', "0");
    // Every other open cell has been filled in, and the rest have pencil marks.
    let progress = |(at, cell): (usize, char)| match cell {
        '.' => ["0b", "b6"][at % 2].to_owned(),
        given => format!("0{given}"),
    };
    let wiki = "https://www.sudokuwiki.org/sudoku.htm?bd=";
    let rows =
        |cells: &str| (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect::<String>();
    let texts = [
        format!("{line} ED=7.1/1.2/1.2"),
        format!("0a1b2c3d4e5f {zeros}  2.5"),
        format!("{line}# 4# from my notebook"),
        format!("{line}:1:{solution}"),
        format!("id,solution,puzzle,clues\n7,\"{solution}\",\"{line}\",27\n"),
        format!("quizzes;solutions\r\n{zeros};{solution}\r\n"),
        format!("{wiki}{zeros}"),
        format!("{wiki}S9B{}", line.chars().enumerate().map(progress).collect::<String>()),
        format!("#A me\n[Puzzle]\n{}[State]\n{}", rows(&line), rows(&solution)),
        format!("[Properties]\nAuthor=me\n[Puzzle]\n{}[PencilMarks]\n12,,3\n", rows(&line)),
    ];
    assert_read(&reader(""), &puzzle.to_string(), &texts.each_ref().map(String::as_str));
    let regions = "111222333".repeat(3) + &"444555666".repeat(3) + &"777888999".repeat(3);
    let cases = [
        (&*format!("{line} {regions}"), "jigsaw regions"),
        (&format!("6.1E+74,{solution}"), "a spreadsheet has made a number"),
        (&format!("{},{solution}", &zeros[6..]), "has lost cells"),
        (&format!("{line} toroidal"), "the variant `toroidal`"),
        (&format!("{line}\n{}", rows(&zeros)), "line 2, column 1"),
        (&format!("https://www.sudokuwiki.org/sudokux.aspx?bd={zeros}"), "is for a variant"),
        (&format!("{wiki}{}", &zeros[1..]), "expected 81 cells"),
        (
            &format!("[Puzzle]\n{}[Regions]\n{}", rows(&line), rows(&regions)),
            "may change the puzzle",
        ),
    ];
    assert_refused(&reader(""), &cases);
}

#[test]
fn letters_stand_for_numbers_as_the_board_shows() {
    let board = |side: usize, first: &[&str], empty: &str, gap: &str| {
        let cell =
            |row: usize, col: usize| first.get(col).copied().filter(|_| row == 0).unwrap_or(empty);
        let row = |row| (0..side).map(|col| cell(row, col)).collect::<Vec<_>>().join(gap) + "\n";
        (0..side).map(row).collect::<String>()
    };
    let expected = format!("sudoku\n{}", board(16, &["1", "10", "11", "16"], ".", " "));
    let texts = [
        board(16, &["0", "9", "A", "F"], ".", ""),
        board(16, &["0", "9", "a", "f"], "*", " "),
        board(16, &["1", "A", "B", "G"], "0", ","),
        board(16, &["1", "A", "B", "G"], "x", " "),
        format!("A hard one\n{}", board(16, &["A", "J", "K", "P"], "-", "")),
        format!("{} 9.5", board(16, &["1", "A", "B", "G"], ".", "").replace('\n', "")),
    ];
    assert_read(&reader("sudoku"), &expected, &texts.each_ref().map(String::as_str));
    let expected = format!("sudoku\n{}", board(25, &["1", "24", "25"], ".", " "));
    assert_read(&reader("sudoku"), &expected, &[&board(25, &["A", "X", "Y"], ".", "")]);
    let cases = [
        (&*board(16, &["0", "G"], ".", ""), "`G` would be the number 17"),
        (&board(16, &["12", "A"], ".", " "), "`12` stands among numbers that are letters"),
    ];
    assert_refused(&reader("sudoku"), &cases);

    let expected = "hitori\n1 2 3 4 5 6 7 8 9 10 11\n11 10 9 8 7 6 5 4 3 2 1\n";
    let texts =
        ["123456789ab\nba987654321", "Monday\n1 2 3 4 5 6 7 8 9 A B\nB A 9 8 7 6 5 4 3 2 1"];
    assert_read(&reader("hitori"), expected, &texts);
    assert_refused(&reader("hitori"), &[("12\n2a", "`a` would be the number 10")]);
}

const KILLER: &str =
    "killer-sudoku\n10 . . .\n10 . . .\n10 . . .\n10 . . .\n\n1 1 1 1\n2 2 2 2\n3 3 3 3\n4 4 4 4\n";
const GIVENS: &str = "\ngivens\n1 2 . .\n. . . 2\n. . 4 .\n. 3 . .\n";

#[test]
fn game_ids_are_told_apart_by_their_cells() {
    let page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";
    let texts =
        ["2x2:1b4b1b2b4b1", "solo:2x2db:1b4b1b2b4b1", &format!("{page}/solo.html#2x2:1b4b1b2b4b1")];
    assert_read(&reader(""), "sudoku\n1 . . 4\n. . 1 .\n. 2 . .\n4 . . 1\n", &texts);
    assert_read(&reader(""), "hitori\n1 2 3\n3 3 1\n", &["3x2:123331", "3x2dk:123331"]);
    assert_read(
        &reader(""),
        "masyu\nw . .\n. . b\n",
        &["3x2:WdB", &format!("{page}/pearl.html#3x2dt:WdB")],
    );
    let id = "2x2k:1_2e2b4b3b,l____________,10c10c10c10c";
    assert_read(&reader(""), &format!("{KILLER}{GIVENS}"), &[id, &id.replace(',', "%2C")]);
    let cases = [
        ("3x2:1zi", "boxes that are 3 tall and 2 wide"),
        ("2x2x:1o", "diagonals"),
        ("4j:1o,l____________", "jigsaw regions"),
        ("3x3#12345", "a seed"),
        ("3x2:WdBa", "goes on after its 6 cells"),
        ("singles:3x2:12333", "has 5 of 6 cells"),
        ("2x2k:p,l___,10c10c10c10c", "do not fit the board"),
        ("3x2:a1b2a", "give the genre"),
    ];
    assert_refused(&reader(""), &cases);
}

#[test]
fn a_killer_sudoku_may_have_givens() {
    let text = format!("{KILLER}{GIVENS}");
    let texts =
        [&*text, &text.replace(' ', ",").replace('.', ""), &text.replace("givens", "[Givens]")];
    assert_read(&reader(""), &text, &texts);
    assert_eq!(answer(&text.parse().unwrap()), "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n");
    let lettered = "12.. aaaa\n...2 bbbb\n..4. cccc\n.3.. dddd\na=10 b=10 c=10 d=10\n";
    assert_eq!(answer(&lettered.parse().unwrap()), answer(&text.parse().unwrap()));
    let cases = [
        (&*text.replace("givens\n", ""), "a third grid needs a line above it"),
        (&lettered.replace("d=", "e="), "no cell is in the cage `e`"),
        (&lettered.replace("d=", "a="), "has a sum already"),
    ];
    assert_refused(&reader(""), &cases);
}

#[test]
fn cage_codes_give_sums_and_cages() {
    let code = |cell: usize| [3 * 256 + 7, 3 * 256 + 7, 9 * 256].get(cell).copied().unwrap_or(cell);
    let string: String = (0..81).map(|cell| format!("{}:", code(cell))).collect();
    let rest = ". . . . . . . . .\n".repeat(8);
    let expected = format!("killer-sudoku\n3 . 9 . . . . . .\n{rest}\n1 1 2 . . . . . .\n{rest}");
    assert_read(&reader(""), &expected, &[&format!("3x3::k:{string}")]);
    let cases =
        [(&*format!("3x3:d:k:{string}"), "(diagonals)"), (&format!("3x3::k:1:{string}"), "has 82")];
    assert_refused(&reader(""), &cases);
}

#[test]
fn an_equation_may_stand_in_a_column() {
    let texts = [
        "AB + C + DE == FG",
        "  AB\n   C\n+ DE\n----\n  FG\n====",
        "My sum\n\n  A B\n+   C\n+ D E\n-----\n  F G",
        "AB +\n C +\nDE\n--\nFG",
        " AB\n  C\n DE +\n---\n FG",
        " AB\n+ C\n+DE\n=FG",
        ",A,B\n,,C\n+,D,E\n-,-,-\n,F,G",
    ];
    assert_read(&reader("cryptarithm"), "cryptarithm\nAB + C + DE = FG\n", &texts);
    let texts = [
        "AB*4=CA",
        "AB×4=CA",
        "ab x 4 = ca",
        " AB\n× 4\n---\n CA",
        " AB\nx 4\n---\n CA",
        " A B\nX  4\n----\n C A",
    ];
    assert_read(&reader("cryptarithm"), "cryptarithm\nAB * 4 = CA\n", &texts);
    assert_read(
        &reader(""),
        "cryptarithm\nI + BB = ILL\n",
        &["I + BB == ILL", "   I\n+ BB\n----\n ILL"],
    );
    let cases = [
        ("Easy\n  AB\n+ DE\n----\n  FG", "expected a sign between `Easy` and `AB`"),
        ("  AB\n   C\n- DE\n----\n  FG", "expected a sign between `AB` and `C`"),
        (" AB\ntimes C\n---\n DE", "line 2"),
        (" AB\n÷ C\n---\n DE", "division"),
        ("  AB\n* CD\n----\n  EF\n GH\n----\n IJK", "long multiplication"),
        ("A + B = C\nwhere A = 1", "line 2"),
    ];
    assert_refused(&reader("cryptarithm"), &cases);
}

#[test]
fn products_are_counted_as_by_brute_force() {
    type Holds = fn([u32; 4]) -> bool;
    let cases: [(&str, Holds); 4] = [
        ("AB * C = DA", |[a, b, c, d]| a * d > 0 && (10 * a + b) * c == 10 * d + a),
        ("AB * AB = CDB", |[a, b, c, d]| a * c > 0 && (10 * a + b).pow(2) == 100 * c + 10 * d + b),
        ("A * B * C = 12 * D", |[a, b, c, d]| a * b * c == 12 * d),
        ("AB - C * D = 4 * A + B", |[a, _, c, d]| a > 0 && 6 * a == c * d),
    ];
    for (equation, holds) in cases {
        let digits = (0..10_000).map(|number| [1, 10, 100, 1000].map(|unit| number / unit % 10));
        let differ = |digits: &[u32; 4]| (1..4).all(|i| !digits[..i].contains(&digits[i]));
        let expected = digits.filter(differ).filter(|&digits| holds(digits)).count() as u64;
        let found = Solver::new().count(&equation.parse().unwrap(), 10_000).unwrap().found();
        assert!(found == expected && found > 0, "{equation}: {found}, not {expected}");
    }
}
