//! `generate`.

use crate::*;

const SMALL: [(&str, &str); 14] = [
    ("kakuro", "7x8"),
    ("nurikabe", "6x7"),
    ("choco-banana", "5x6"),
    ("knossos", "5x6"),
    ("hitori", "5x6"),
    ("masyu", "6x7"),
    ("sudoku", "6x6"),
    ("killer-sudoku", "6x6"),
    ("heyawake", "6x7"),
    ("nonogram", "6x7"),
    ("minesweeper", "5x6"),
    ("tents", "6x7"),
    ("slitherlink", "4x5"),
    ("akari", "6x7"),
];

fn generate(arguments: &str) -> Vec<Value> {
    Desk::new().records(&format!("generate {arguments}"), 0)
}

fn board(record: &Value) -> Vec<Vec<&str>> {
    text(&record["puzzle"])
        .lines()
        .skip(1)
        .take_while(|row| !row.is_empty())
        .map(|row| row.split_whitespace().collect())
        .collect()
}

#[track_caller]
fn assert_unique(record: &Value) {
    let solution = second_opinion().solve(&text(&record["puzzle"]).parse().unwrap()).unwrap();
    assert_eq!(solution.status(), Status::Unique, "{record}");
    assert_eq!(json!(solution.answer().unwrap().rows()), record["answer"]);
}

#[test]
fn each_genre_gives_different_puzzles_of_the_size_with_one_answer() {
    for (genre, size) in SMALL {
        let records = generate(&format!("{genre} --size {size} --count 5"));
        assert_eq!(records.iter().map(|record| &record["puzzle"]).unique().count(), 5);
        for record in &records {
            let shape = text(&record["puzzle"]).parse::<pencilsat::Puzzle>().unwrap().0.shape();
            assert_eq!(shape.to_string(), size);
            assert_unique(record);
        }
    }
}

/// Users rely on seeds. A change to a generator or to the rules of deduction may change them
/// between releases, but nothing else may: not the machine, the build's features or the threads.
#[test]
fn a_seed_gives_the_same_puzzles_everywhere() {
    let mut made = String::new();
    for (genre, size) in SMALL {
        let run = |options| {
            Desk::new().output(&format!("generate {genre} --size {size} {options}"), 0, "")
        };
        let three = run("--seed 7 --count 3 --jobs 3");
        assert_eq!(three, run("--seed 7 --count 3 --jobs 1"));
        assert!(three.starts_with(&run("--seed 7")) && !three.starts_with(&run("--seed 8")));
        made += &(three + "\n");
    }
    if std::env::var_os("PENCILSAT_REPIN").is_some() {
        fs::write(fixture("seed-7.txt"), &made).unwrap();
    }
    let pinned = fs::read_to_string(fixture("seed-7.txt")).unwrap();
    assert!(
        made == pinned,
        "if seeds are meant to change, run this with PENCILSAT_REPIN=1\n{made}"
    );
}

/// The share of the places at which two boards have the same word.
fn likeness(a: &str, b: &str) -> f64 {
    let rows = a.lines().zip(b.lines());
    let pairs =
        rows.flat_map(|(a, b)| a.split_whitespace().zip(b.split_whitespace())).collect_vec();
    pairs.iter().filter(|(a, b)| a == b).count() as f64 / pairs.len() as f64
}

#[test]
fn different_requests_plant_unrelated_answers() {
    let answers = |request: &str, options: &[&str]| {
        let records = options.iter().flat_map(|option| generate(&format!("{request} {option}")));
        let rows = |record: Value| record["answer"].as_array().unwrap().iter().map(text).join("\n");
        records.map(rows).collect_vec()
    };
    let options = ["", "--difficulty basic", "--difficulty trial", "--seed 2"];
    for (a, b) in answers("sudoku --count 3", &options).iter().tuple_combinations() {
        assert!(likeness(a, b) < 0.4, "{a}\n\n{b}");
    }
    let layouts = answers("kakuro --size 12", &["", "--difficulty basic", "--difficulty advanced"]);
    assert!(layouts.iter().map(|rows| rows.replace(char::is_numeric, ".")).all_unique());
}

#[test]
fn families_with_other_parameters_are_unrelated() {
    let clues = |order: &str| {
        let puzzle = suite::puzzles_of(&format!("--family {order}")).remove(0);
        let rows = puzzle.lines().enumerate();
        let cells = rows.flat_map(|(row, line)| {
            line.split_whitespace().enumerate().map(move |(col, word)| (row, col, word.to_owned()))
        });
        cells.filter(|(_, _, word)| word.contains(char::is_numeric)).collect_vec()
    };
    for (one, other) in [
        ("kakuro-planted:size=4x30", "kakuro-planted:size=5x30"),
        ("kakuro-planted:givens=0", "kakuro-planted:givens=1"),
        ("nurikabe-planted:size=20,largest=999", "nurikabe-planted:size=20,largest=1000"),
        ("kakuro-rooms:rooms=10", "kakuro-rooms:rooms=11"),
        ("kakuro-rooms:rooms=10", "kakuro-rooms-changed:rooms=10"),
    ] {
        let (a, b) = (clues(one), clues(other));
        let shared = a.iter().filter(|clue| b.contains(clue)).count();
        // The sums of a staircase are all near the middle, so half of them agree by chance.
        assert!(4 * shared < 3 * a.len(), "{one} and {other} share {shared} of {} clues", a.len());
    }
}

#[test]
fn the_difficulty_is_the_grade_that_explain_gives() {
    let desk = Desk::new();
    for (request, grades) in [
        ("kakuro --size 8x8", "basic intermediate advanced trial"),
        ("nurikabe --size 7x7", "basic intermediate advanced trial guessing"),
        ("choco-banana --size 6x6", "basic intermediate advanced trial"),
        ("knossos --size 6x6", "basic intermediate advanced trial"),
        ("hitori", "basic intermediate advanced"),
        ("heyawake --size 8x8", "basic intermediate advanced trial"),
        ("masyu --size 8x8", "basic intermediate advanced trial"),
        ("sudoku", "basic intermediate advanced trial"),
        ("killer-sudoku", "basic intermediate advanced"),
        ("nonogram --size 10", "basic intermediate advanced trial"),
        ("minesweeper --size 7", "basic intermediate advanced trial"),
        ("tents", "basic intermediate advanced trial"),
        ("slitherlink --size 6", "basic intermediate advanced trial"),
        ("akari --size 8", "basic intermediate advanced trial"),
    ] {
        for grade in grades.split(' ') {
            let record = &generate(&format!("{request} --difficulty {grade}"))[0];
            desk.write("puzzle", text(&record["puzzle"]));
            assert_eq!(desk.records("explain puzzle", 0)[0]["grade"], grade, "{record}");
            assert_eq!(record["grade"], grade);
            assert_unique(record);
        }
    }
}

#[test]
fn kakuro_is_symmetric_and_connected_with_runs_of_2_to_9_and_no_givens() {
    for record in ["3x3", "4x9", "8x8", "6x16", "12x12"]
        .iter()
        .flat_map(|size| generate(&format!("kakuro --size {size} --count 2")))
    {
        let board = board(&record);
        let (rows, cols) = (board.len(), board[0].len());
        assert!(board.iter().flatten().all(|&cell| cell == "." || cell.contains('\\')));
        let white = (0..rows)
            .cartesian_product(0..cols)
            .filter(|&(row, col)| board[row][col] == ".")
            .collect_vec();
        assert!(
            white.iter().all(|&(row, col)| white.contains(&(rows - row, cols - col))),
            "{record}"
        );

        let columns =
            (0..cols).map(|col| board.iter().map(|row| row[col]).collect_vec()).collect_vec();
        for run in board.iter().chain(&columns).flat_map(|line| line.split(|&cell| cell != ".")) {
            assert!(matches!(run.len(), 0 | 2..=9), "{record}");
        }
        let mut reached = vec![white[0]];
        while let Some(&next) = white.iter().find(|cell| {
            !reached.contains(cell)
                && reached
                    .iter()
                    .any(|other| cell.0.abs_diff(other.0) + cell.1.abs_diff(other.1) == 1)
        }) {
            reached.push(next);
        }
        assert_eq!(reached.len(), white.len(), "{record}");
    }
}

#[test]
fn nurikabe_is_no_field_of_ones_and_twos() {
    for record in generate("nurikabe --size 10x10 --count 5") {
        let sizes: Vec<usize> =
            board(&record).iter().flatten().flat_map(|cell| cell.parse()).collect();
        let small = sizes.iter().filter(|&&size| size <= 2).count();
        assert!(5 * small <= 3 * sizes.len() && sizes.iter().any(|&size| size >= 5), "{sizes:?}");
    }
}

#[test]
fn what_cannot_be_made_gives_up() {
    for (request, reason) in [
        ("kakuro --size 2x9", "no connected pattern"),
        ("kakuro --size 3x12", "no connected pattern"),
        ("kakuro --size 3x3 --difficulty trial", "budget of steps"),
        ("nurikabe --size 1x1 --difficulty trial", "budget of steps"),
        ("nurikabe --size 4000000000x4000000000", "too long"),
        ("nurikabe --size 40x40 --timeout 0", "time"),
        ("hitori --size 1x601", "600 cells a side"),
        ("knossos --size 1x2500", "600 cells a side"),
        ("masyu --size 601x2", "600 cells a side"),
        ("sudoku --difficulty guessing", "its grades are basic, intermediate, advanced, trial\n"),
        ("killer-sudoku --size 4x6", "is a square"),
        ("sudoku --size 4x6", "is a square"),
    ] {
        let output = Desk::new().command(&format!("generate {request}")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(3) && output.stdout.is_empty(), "{request}: {said}");
        assert!(said.starts_with("gave up") && said.contains(reason), "{request}: {said}");
    }
    assert_eq!(Desk::new().records("generate masyu --size 1x5", 3)[0]["status"], "unknown");
}

#[test]
fn a_run_of_failed_starts_does_not_end_an_ordinary_request() {
    // With this seed, the first three searches for a shading fail.
    let records = Desk::new().records("generate choco-banana --size 10x10 --seed 12", 0);
    assert_eq!(records[0]["status"], "unique");
}

#[test]
fn bad_options_are_refused() {
    for options in ["--size 0x5", "--size 5x", "--size big", "--count 0", "--difficulty tricky"] {
        Desk::new().output(&format!("generate kakuro {options}"), 2, "invalid value");
    }
    Desk::new().output("generate crossword", 2, "crossword");
}

#[test]
fn a_folder_gets_puzzles_that_solve_and_answers_that_check() {
    let desk = Desk::new();
    assert_eq!(
        desk.output("generate knossos --size 4 --count 2 --seed 5 --out-dir book", 0, "written to"),
        ""
    );
    desk.output("solve book", 0, "2 unique");
    desk.output("check book/knossos-4x4-5-2.txt book/knossos-4x4-5-2.answer", 0, "");
}

#[test]
fn genres_and_difficulties_are_taken_in_turn() {
    let records = generate("hitori sudoku --difficulty easy,Hard,medium --count 4");
    let made = records
        .iter()
        .map(|record| format!("{} {}", text(&record["genre"]), text(&record["grade"])));
    let wanted = ["hitori", "sudoku"].iter().cartesian_product([
        "basic",
        "advanced",
        "intermediate",
        "basic",
    ]);
    assert_eq!(
        made.collect_vec(),
        wanted.map(|(genre, grade)| format!("{genre} {grade}")).collect_vec()
    );
    assert_eq!(generate("hitori --difficulty easy,medium").len(), 2);
}

#[test]
fn an_easy_sudoku_has_many_givens_and_needs_no_pencil_marks() {
    let desk = Desk::new();
    for record in generate("sudoku --difficulty easy --count 10") {
        assert!(
            board(&record).concat().iter().filter(|&&cell| cell != ".").count() >= 37,
            "{record}"
        );
        desk.write("puzzle", text(&record["puzzle"]));
        assert!(!desk.output("explain puzzle", 0, "(easy)").contains("pencil"), "{record}");
    }
}

#[test]
fn tiny_boards_of_each_genre_are_made_or_given_up() {
    for (genre, _) in SMALL {
        let records = ["1x1", "1x4", "2x2", "3x3", "4x4"].map(|size| {
            Desk::new().run(&format!("generate {genre} --size {size} --json")).record()
        });
        let made = records.iter().filter(|record| record["status"] != "unknown").collect_vec();
        assert!(!made.is_empty(), "{genre} gave up on every size");
        made.into_iter().for_each(assert_unique);
    }
}

#[test]
fn a_picture_becomes_a_nonogram_and_is_said_to_be_unique_or_not() {
    let desk =
        Desk::with(&[("arch", "###\n#.#\n"), ("dots.csv", "1,0\n0,1\n"), ("words", "# q\n# #\n")]);
    assert_eq!(
        desk.output("generate nonogram --picture arch", 0, "unique"),
        "nonogram\n3\n1 1\n\n2\n1\n2\n"
    );
    let record = &desk.records("generate nonogram --picture dots.csv", 1)[0];
    assert_eq!(
        (text(&record["status"]), text(&record["puzzle"])),
        ("multiple", "nonogram\n1\n1\n\n1\n1\n")
    );
    assert_eq!(record["mend"]["changes"].as_array().unwrap().len(), 2);
    desk.run("generate nonogram --picture words").expect(2, "line 1");
    desk.run("generate akari --picture arch").expect(2, "only for nonogram");
}

/// Release 0.1.0 made these readily. The seeds are ones for which today's search is short.
#[test]
fn a_rare_grade_is_made_on_request() {
    for request in ["hitori --seed 7", "knossos --seed 9"] {
        let [record] = &generate(&format!("{request} --difficulty guessing"))[..] else { panic!() };
        assert_eq!(record["grade"], "guessing");
        assert_unique(record);
    }
}
