//! `genres`, and files of a user's that build on the shipped ones.

use itertools::Itertools;
use serde_json::json;

use crate::{Desk, in_project};

const BLANK: &str = "1 2 . .\n3 . . .\n. . . .\n. . . .\n";

#[test]
fn genres_lists_them_and_prints_a_file_to_start_from() {
    let desk = Desk::new();
    desk.run("genres").expect(0, "gokigen naname").expect(0, "anti-knight");
    assert!(
        desk.records("genres", 0)
            .iter()
            .any(|own| own["genre"] == "hashi" && own["puzz_link"] == "hashikake")
    );
    desk.run("genres nothing").expect(2, "there is no genre");
    desk.run("genres cryptarithm").expect(2, "has no rule file");
    for name in ["nonogram", "killer-sudoku", "bridges", "kropki"] {
        desk.write("my.rules", desk.output(&format!("genres {name}"), 0, "\"\"\""));
        desk.write("p", desk.output(&format!("genres {name} --example"), 0, "\n"));
        assert_eq!(
            desk.records("solve --genre my.rules p", 0)[0]["answer"],
            desk.records("solve p", 0)[0]["answer"]
        );
    }
}

#[test]
fn a_users_file_extends_a_genre_or_is_a_variant_and_travels_with_its_formula() {
    let odd =
        "for c in cells:\n    if marked[c]:\n        rule('odd', number[c] % 2, f'{c} is odd')\n";
    let grid = "\nodd\n. . . o\n. . . .\n. . . .\n. . . .\n";
    let desk = Desk::with(&[
        ("variant.rules", &format!("variant('odd')\nmarked = clues(['o'], look='corner')\n{odd}")),
        (
            "genre.rules",
            &format!("genre('odd')\nextends('sudoku + diagonal')\nmarked = clues(['o'])\n{odd}"),
        ),
        ("variant", &format!("sudoku + odd + diagonal\n{BLANK}{grid}")),
        ("genre", &format!("odd\n{BLANK}{grid}")),
    ]);
    for kind in ["variant", "genre"] {
        let solved = &desk.records(&format!("solve --genre {kind}.rules {kind}"), 0)[0];
        assert_eq!(
            (&solved["status"], &solved["answer"][0]),
            (&json!("unique"), &json!("1 2 4 3"))
        );
        desk.run(&format!("encode --genre {kind}.rules {kind} -o f.cnf")).expect(0, "written");
        assert_eq!(desk.records("solve f.cnf", 0)[0]["answer"], solved["answer"]);
        desk.run(&format!("test {kind}.rules {kind}")).expect(0, "one answer");
    }
    desk.run("solve variant").expect(2, "there is no variant `odd`");
    desk.write("bad.rules", "genre('bad')\nextends('sudoko')\n");
    desk.run("solve --genre bad.rules genre").expect(2, "bad.rules:2");
    desk.write("bad.rules", "variant('odd')\n\nrule('odd', nubmer[cells[0]], '')\n");
    desk.run("solve --genre bad.rules variant").expect(2, "bad.rules:3");
}

#[test]
fn a_file_may_drop_a_rule_and_hints_then_lose_no_answer() {
    let desk = Desk::with(&[
        ("loose.rules", "genre('loose')\nextends('skyscrapers')\nwithout('sight')\n"),
        ("loose", "loose\n+ 2 . +\n. 2 . .\n. . . .\n+ . . +\n"),
        ("strict", "skyscrapers\n+ 2 . +\n. 2 . .\n. . . .\n+ . . +\n"),
        // Its one answer makes a detour, which a plain Numberlink is searched without.
        ("detour", "numberlink + every-cell\n1 1\n. .\n"),
    ]);
    assert_eq!(desk.records("solve --genre loose.rules loose", 0)[0]["status"], "unique");
    assert_eq!(desk.records("solve strict", 1)[0]["status"], "unsat");
    assert_eq!(desk.records("solve detour", 0)[0]["answer"], json!(["s s", "ne nw"]));
}

#[test]
fn a_list_of_variants_is_read_back() {
    let (desk, examples) = (Desk::new(), in_project("examples/variants"));
    desk.write("all.txt", desk.run(&format!("convert '{}'", examples.display())).stdout);
    let statuses = desk.records("solve all.txt", 0).into_iter().map(|own| own["status"].clone());
    assert_eq!(statuses.collect_vec(), vec![json!("unique"); examples.read_dir().unwrap().count()]);
}
